"""What a correction does with the log: it reads an entry's dice, and strikes entries through."""

from campaigns.journal.guard import reading_history
from campaigns.journal.models import Entry
from campaigns.journal.moves import Move
from campaigns.models import Member


@reading_history()
def standing(member: Member, kind: str, number: int) -> Entry | None:
    """Find the entry with this number, unless it is of another kind or has been undone."""
    return Entry.whole_for(member).filter(kind=kind, number=number, undone=False).first()


@reading_history()
def latest_about(entry: Entry, kind: str) -> Entry | None:
    thread = Entry.objects.filter(campaign=entry.campaign_id, about=entry.number, undone=False)
    return thread.filter(kind=kind).first()


@reading_history()
def strike(move: Move, about: int, *kinds: str) -> bool:
    """Strike through what followed from an entry, in these kinds. Tell whether there was any."""
    thread = Entry.present(move.campaign).filter(about=about, kind__in=kinds, undone=False)
    move.update_all([(entry, {"undone": True}) for entry in thread])
    return bool(thread)
