"""The kinds of entry about people, places and threads."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from journal.facts import Event, Facts, Group
from journal.telling import bold


class OfNote(Facts):
    groups = (Group.REMARKS,)

    name: str


class NoteMade(OfNote):
    kind = "note_made"

    about: str

    def recap(self) -> Iterator[str]:
        if self.about == "thread":
            yield _("A thread opens: %(name)s.") % {"name": bold(self.name)}


class NoteHidden(OfNote):
    kind = "note_hidden"


class NoteRemoved(OfNote):
    kind = "note_removed"


class VersionRestored(OfNote):
    kind = "version_restored"


class ThreadSettled(OfNote):
    kind = "thread_settled"

    done: bool

    def recap(self) -> Iterator[str]:
        sentence = _("Done: %(name)s.") if self.done else _("Open again: %(name)s.")
        yield sentence % {"name": bold(self.name)}


class Arrived(OfNote):
    kind = "arrived"

    @property
    def whereabouts(self) -> str:
        return self.name

    def recap(self) -> Iterator[str]:
        yield _("The party comes to %(name)s.") % {"name": bold(self.name)}


class ThreadDue(Event):
    kind = "thread_due"

    name: str
