"""The kinds of entry about adventures."""

from journal.facts import Count, Facts


class Shelved(Facts):
    kind = "adventure_added"

    title: str
    rooms: Count
