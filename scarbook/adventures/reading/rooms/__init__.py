"""From lines to rooms and other pages."""
