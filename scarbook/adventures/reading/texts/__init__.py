"""From every other format to lines."""
