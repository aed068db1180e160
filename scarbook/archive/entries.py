"""A character that came in a file."""

from sheets.entries.growth import Arrival


class Imported(Arrival):
    kind = "imported"
