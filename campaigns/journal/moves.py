"""The one door for change: a move alters rows and writes one entry, in one transaction."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from operator import itemgetter
from typing import Any, TypeVar

from django.conf import settings
from django.db import connection, models, transaction
from django.dispatch import Signal
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from campaigns.journal import index, sessions
from campaigns.journal.bulk import batches, dependent_rows, load_audiences, save_all
from campaigns.journal.facts import Event, Facts, check
from campaigns.journal.models import Entry
from campaigns.journal.stamps import Touched
from campaigns.journal.trail import Trail, Values, stored_values
from campaigns.models import Campaign, Member, Row
from campaigns.refusals import Refusal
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

    def create_all(self, rows: Sequence[Row]) -> None:
        """Store these unsaved rows of one model, in a few queries however many they are."""
        for batch in batches(rows):
            type(batch[0])._default_manager.bulk_create(batch)
            for row in batch:
                self._note(row, None, stored_values(row))

    def update(self, row: Row, **values: Any) -> None:
        """Name a foreign key by its column, as in `owner_id`."""
        self.update_all([(row, values)])

    def update_all(self, changes: Sequence[tuple[Row, Values]]) -> None:
        """Give each row of one model its values, in order, in a few queries."""
        load_audiences([row for row, _values in changes])
        written = []
        for row, values in changes:
            if changed := [name for name, value in values.items() if getattr(row, name) != value]:
                before, was_secret = stored_values(row, changed), row.is_secret
                self.trail.need(row)
                self.touched.row(row, set(changed))
                for name in changed:
                    setattr(row, name, values[name])
                self._note(row, before, stored_values(row, changed))
                if was_secret != row.is_secret:  # whatever names it comes or goes with it
                    self.touched.everywhere()
                if isinstance(row, Entry):  # so that open pages fetch it again
                    row.changed_at = self.number
                    changed.append("changed_at")
                written.append((row, changed))
        for names, alike in groupby(written, key=itemgetter(1)):
            save_all([row for row, _names in alike], names)

    def delete(self, row: Row) -> None:
        """Its children go first, each with a step in the trail, so that undo brings them back."""
        self.delete_all([row])

    def delete_all(self, rows: Sequence[Row]) -> None:
        """Delete these rows of one model, as `delete` does, in a few queries."""
        for batch in batches(rows):
            for link, children in dependent_rows(batch):
                if link.remote_field.on_delete is models.CASCADE:
                    self.delete_all(children)
                elif link.remote_field.on_delete is models.SET_NULL:
                    self.update_all([(child, {link.attname: None}) for child in children])
                else:
                    raise Refusal(_("Something else still needs that. Remove it first."))
            for row in batch:
                self._note(row, stored_values(row), None)
            type(batch[0])._default_manager.filter(pk__in=[row.pk for row in batch]).delete()
            for row in batch:
                row.pk = None  # as Django does for one row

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
        entry.trail = self.trail.dump()
        entry.touched = entry.trail["needs"]
        index.store([entry])
        self.touched.row(entry, {"facts"})
        self.campaign.stamps = self.touched.stamped(self.campaign, self.number)
        self.campaign.at = self.number
        self.campaign.save(update_fields=["at", "stamps"])
        moved.send(Move, move=self)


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
