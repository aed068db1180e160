"""Reading stat blocks as people paste them. Pure: no Django, no database."""

from foes.statblocks.reading import LARGEST_TEXT, Block, Doubt, Reading, TooLong, read

__all__ = ["LARGEST_TEXT", "Block", "Doubt", "Reading", "TooLong", "read"]
