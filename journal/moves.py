"""The one door for change: a move alters rows and writes one entry, in one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.conf import settings
from django.db import connection, models, transaction
from django.dispatch import Signal
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from campaigns.models import Campaign, Member, Row
from campaigns.refusals import Refusal
from journal import index, sessions
from journal.facts import Event, Facts, check
from journal.models import Entry
from journal.stamps import Touched
from journal.trail import Trail, stored_values
from rules.dice import Dice

R = TypeVar("R", bound=Row)

moved = Signal()
"""Sent with the `move`, inside its transaction, once its entry is written."""

finishing = Signal()
"""Sent with each `move` before its entry is written, so that a higher app can add to it."""

session_turns = Signal()
"""Sent with the `move` that starts, opens or ends a game session, which it may add to."""


class Move:
    """Change rows only through `create`, `update` and `delete`, which leave undo its trail."""

    def __init__(self, member: Member, dice: Dice | None = None) -> None:
        self.member = member
        self.campaign = member.campaign
        self.number = self.campaign.at + 1
        self.dice: Dice = dice or import_string(settings.DICE)()
        self.trail = Trail()
        self.touched = Touched()
        self.unseats = False
        self.is_about_the_known = False
        self.events: list[dict[str, Any]] = []
        self.gms_events: list[dict[str, Any]] = []
        self.entry = Entry(
            campaign=self.campaign,
            number=self.number,
            changed_at=self.number,
            by=member,
            author=member.person.name,
        )

    def create(self, model: type[R], **values: Any) -> R:
        row = model._default_manager.create(**{"campaign_id": self.campaign.pk, **values})
        self._note(row, None, stored_values(row))
        return row

    def update(self, row: Row, **values: Any) -> None:
        """Name a foreign key by its column, as in `owner_id`."""
        changed = [name for name, value in values.items() if getattr(row, name) != value]
        if changed:
            before, was_secret = stored_values(row, changed), row.is_secret
            self.trail.need(row)
            self.touched.row(row, set(changed))
            for name in changed:
                setattr(row, name, values[name])
            row.save(update_fields=changed)
            self._note(row, before, stored_values(row, changed))
            if was_secret != row.is_secret:  # whatever names it comes or goes with it
                self.touched.everywhere()

    def delete(self, row: Row) -> None:
        """Its children go first, each with a step in the trail, so that undo brings them back."""
        for link, child in dependent_rows(row):
            if link.remote_field.on_delete is models.CASCADE:
                self.delete(child)
            elif link.remote_field.on_delete is models.SET_NULL:
                self.update(child, **{link.attname: None})
            else:
                raise Refusal(_("Something else still needs that. Remove it first."))
        self._note(row, stored_values(row), None)
        row.delete()

    def concerns(self, *rows: Row) -> None:
        """The entry is about these rows, though it may not change them."""
        for row in rows:
            self.trail.need(row)
            self.is_about_the_known |= not row.is_secret

    def log(self, facts: Facts | str, /, about: int | None = None, **undeclared: Any) -> None:
        """Something happened in the game. A kind with no class gives its name, then its facts."""
        self.record(facts, **undeclared)
        self.entry.in_play, self.entry.about = True, about

    def log_or_record(self, facts: Facts) -> None:
        """What is also done between evenings, where it stays with the session before."""
        (self.record if sessions.is_over(sessions.latest(self.campaign)) else self.log)(facts)

    def record(self, facts: Facts | str, /, **undeclared: Any) -> None:
        """Bookkeeping: it shows in the log, but opens no game session."""
        self.entry.kind = facts if isinstance(facts, str) else facts.kind
        self.entry.facts.update(undeclared if isinstance(facts, str) else facts.stored())

    def jot(self, facts: Facts | str, /, **undeclared: Any) -> None:
        """A plain edit, folded away in the log."""
        self.record(facts, **undeclared)
        self.entry.quiet = True

    def announce(self, event: Event | str, /, **undeclared: Any) -> None:
        """Something followed by itself."""
        kind, facts = (
            (event, undeclared) if isinstance(event, str) else (event.kind, event.stored())
        )
        self.events.append({"kind": kind, **facts})

    def confide(self, event: Event) -> None:
        """Something followed that only GMs will hear of."""
        self.gms_events.append({"kind": event.kind, **event.stored()})

    def keep_secret(self, secret: bool = True) -> None:
        """Only GMs will see the entry."""
        self.entry.secret = secret

    def tell_gm(self, **facts: Any) -> None:
        self.entry.gm_facts.update(facts)

    def withhold(self, **stand_ins: Any) -> None:
        """Keep these logged facts for GMs, and give players the stand-ins."""
        self.tell_gm(**{name: self.entry.facts[name] for name in stand_ins})
        self.entry.facts.update(stand_ins)

    def _note(self, row: Row, before: dict[str, Any] | None, after: dict[str, Any] | None) -> None:
        self.trail.note(row, before, after)
        fields = set(before or after or ())
        self.unseats |= row.unseats(fields)
        self.touched.row(row, fields)
        if isinstance(row, Entry):  # so that open pages fetch it again
            Entry.objects.filter(pk=row.pk).update(changed_at=self.number)

    def finish(self) -> None:
        entry = self.entry
        if not entry.kind:
            assert not self.trail.steps, "A move that changes something must log it."
            return
        if self.trail.steps and not (self.touched.for_players or self.is_about_the_known):
            self.keep_secret()  # or its words would tell what its changes do not
        if entry.in_play and sessions.open_if_due(self.campaign, self.number):
            self.touched.everywhere()
            session_turns.send(Move, move=self)
        finishing.send(Move, move=self)
        if self.events:
            entry.facts["then"] = self.events
        if self.gms_events:
            self.tell_gm(then=self.events + self.gms_events)
        check(entry.kind, entry.facts, entry.facts | entry.gm_facts)
        entry.touched, entry.trail = self.trail.needs, self.trail.dump()
        index.store([entry])
        self.touched.row(entry, {"facts"})
        self.campaign.stamps = self.touched.stamped(self.campaign, self.number)
        self.campaign.at = self.number
        self.campaign.save(update_fields=["at", "stamps"])
        moved.send(Move, move=self)


def dependent_rows(row: Row) -> Iterator[tuple["models.ForeignKey[Any, Any]", Row]]:
    """Those that Django would change or delete with it, each with its link."""
    for relation in row._meta.get_fields(include_hidden=True):
        if (
            isinstance(relation, models.ManyToOneRel)
            and relation.on_delete is not models.DO_NOTHING
        ):
            for child in relation.field.model._default_manager.filter(**{relation.field.name: row}):
                if not isinstance(child, Row):
                    raise TypeError(f"Undo cannot bring back a {child._meta.label}: it is no Row.")
                yield relation.field, child


@contextmanager
def locked(campaign_pk: int) -> Iterator[None]:
    """One move at a time in a campaign. SQLite's immediate transaction is its own lock."""
    with transaction.atomic():
        if connection.features.has_select_for_update:
            Campaign.objects.select_for_update().filter(pk=campaign_pk).exists()
        yield


@contextmanager
def moving(member: Member, dice: Dice | None = None) -> Iterator[Move]:
    """The door, for code that is not a view. Read rows inside it, not before."""
    with locked(member.campaign_id):
        member.campaign.refresh_from_db()
        move = Move(member, dice)
        yield move
        move.finish()
