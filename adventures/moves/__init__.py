from adventures.moves.shelf import shelve

__all__ = ["shelve"]
