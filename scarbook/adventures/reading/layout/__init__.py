"""From a PDF's pages to lines, in the order in which they are read."""
