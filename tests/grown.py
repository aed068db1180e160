"""A stage that grows by whole copies of other campaigns, and a request for each of its pages."""

from dataclasses import replace

from django.db.models import F

from campaigns.accounts.access import Policy
from campaigns.accounts.models import Person
from campaigns.journal import index
from campaigns.journal.models import Entry, GameSession
from campaigns.models import Campaign, Member
from scarbook.adventures.models import Adventure
from scarbook.archive import layout
from tests.asking import Stage
from tests.routes import ROUTES

VIEWS = {name: view for name, view, _parameters in ROUTES}
ENTRY_NUMBERS = ("origin", "first", "about", "changed_at")


def is_single(model):
    """Tell whether a campaign has only one such row, as it has one stash."""
    return any(getattr(each, "fields", None) == ("campaign",) for each in model._meta.constraints)


class GrownStage(Stage):
    """The copies are its past: they take the first `room` numbers of its log."""

    def __init__(self, words, room):
        super().__init__(words, at=room)
        self.room, self.filled = room, 0
        self.session = GameSession.objects.filter(pk=self.rows[GameSession].pk)
        self.session.update(first=room + 1)

    def add_copy(self, source, sharing=(Adventure,)):
        """Copy every row and entry of another campaign. Returns the copies, by the source's keys.

        The models in `sharing` are not copied, so their children join those of the stage's own row.
        """
        source, campaign = Campaign.objects.get(pk=source.pk), self.rows[Campaign]
        assert self.filled + source.at <= self.room
        copies, entries = {source.key: campaign}, []
        sessions = GameSession.objects.filter(campaign=campaign).count() - 1
        for model in (Member, *layout.campaign_models()):
            for row in model.objects.filter(campaign=source).order_by("pk"):
                key = row.key
                if model in sharing or is_single(model):
                    copies[key] = self.rows[model]
                    continue
                if model is Member and row.is_gm:
                    copies[key] = self.gm.member
                    continue
                self.transplant(row, copies)
                if model is Member:
                    row.person = Person.objects.create(name=row.person.name)
                elif model is GameSession:
                    row.number, row.ended = row.number + sessions, True
                    self.session.update(number=F("number") + 1)
                if model is Entry:
                    entries.append(row)
                else:
                    row.save()
                    copies[key] = row
        index.store(entries)
        self.filled += source.at
        return copies

    def transplant(self, row, copies):
        """Make it a new row, which refers to the copies and to their places in the log."""

        def copied(key):
            return copies[key].key if key in copies else f"{key.partition(':')[0]}:0"

        row.pk, row._state.adding = None, True
        for field in row._meta.concrete_fields:
            if not (value := getattr(row, field.attname)):
                continue
            if field.is_relation and field.related_model is not Person:
                copy = copies.get(f"{layout.label(field.related_model)}:{value}")
                setattr(row, field.attname, copy and copy.pk)
            elif field.name.endswith(ENTRY_NUMBERS):
                setattr(row, field.name, value + self.filled)
        if isinstance(row, Entry):
            row.number, row.trail = row.number + self.filled, None
            row.touched = sorted(map(copied, row.touched))
            row.links = {name: copied(key) for name, key in row.links.items()}

    def as_each_reader(self, ask):
        """Yield a request as the GM makes it, and as a player does where a player may."""
        yield "GM", ask
        if VIEWS[ask.route].policy in (Policy.MEMBER, Policy.KEEPER):
            yield "player", replace(ask, client=self.player.client)
