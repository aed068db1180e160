"""The kinds of entry about an adventure's PDF."""

from campaigns.journal.facts import GMS_ONLY, Count, Facts


class Boxed(Facts):
    kind = "room_boxed"
    readers = GMS_ONLY

    room: str
    page: Count
    is_new: bool


class ReadAgain(Facts):
    kind = "adventure_read_again"
    readers = GMS_ONLY

    title: str
    added: Count
    changed: Count
    removed: Count


class OriginalRemoved(Facts):
    kind = "original_removed"
    readers = GMS_ONLY

    title: str
