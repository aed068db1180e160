"""B/X's own numbers and names, with no house rules."""
