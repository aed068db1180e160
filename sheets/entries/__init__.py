"""The kinds of entry about sheets."""

from sheets.entries import belongings, condition, growth

__all__ = ["belongings", "condition", "growth"]
