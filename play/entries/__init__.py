"""The kinds of entry that play makes."""

from play.entries import consequences, fights, rolls

__all__ = ["consequences", "fights", "rolls"]
