"""The kinds of entry about foes."""

from django.db.models import Q

from campaigns.journal.facts import Count, Event, Face, Facts, Group, Part
from campaigns.journal.telling import Story, times
from foes.telling import FOE, Fight


class Listed(Part):
    name: str
    count: Count

    def __str__(self) -> str:
        return times(self.name, self.count)


class FoesAppear(Facts):
    kind = "foes_appear"
    discloses = True
    groups = (Group.FIGHTS,)
    lasts = Q()
    corrected_by = (f"{FOE}.name", f"{FOE}.count")

    foes: list[Listed]
    unknown: bool = False
    """Its name matched nothing, so one hit die was assumed."""

    def tell(self, story: Story) -> None:
        story.thread(Fight).join(self.foes)


class FoesPrepared(Facts):
    kind = "foes_prepared"

    foes: list[Listed]
    unknown: bool = False


class FoeLeaves(Facts):
    lasts = Q()
    is_told_if_secret = True

    name: str

    def tell(self, story: Story) -> None:
        story.thread(Fight).leave(self.name)


class FoeHidden(FoeLeaves):
    kind = "foe_hidden"

    hidden: bool


class FoeRemoved(FoeLeaves):
    kind = "foe_removed"


class EncounterAdded(Facts):
    kind = "encounter_added"

    name: str


class HitsAdjusted(Facts):
    kind = "hits_adjusted"
    groups = (Group.FIGHTS,)

    foe: str
    more: bool


class FoePut(Facts):
    kind = "foe_put"
    groups = (Group.FIGHTS,)

    foe: str
    down: bool


class Soaked(Facts):
    kind = "soaked"
    groups = (Group.FIGHTS,)

    foe: str
    defence: str = ""


class GotPast(Facts):
    kind = "got_past"
    groups = (Group.FIGHTS,)

    foe: str


class MoraleChecked(Facts):
    kind = "morale"
    groups = (Group.ROLLS, Group.FIGHTS)

    foe: str
    holds: bool
    faces: list[Face] = []
    morale: Count | None = None
    assumed: bool = False


class ReactionRolled(Facts):
    kind = "reaction"
    groups = (Group.ROLLS,)

    faces: tuple[Face, ...]
    reaction: str


class FoeDown(Event):
    kind = "foe_down"

    foe: str
