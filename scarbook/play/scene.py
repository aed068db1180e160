"""The fight as it stands. Who has acted, and against whom, is read from the round's entries,
so undoing a roll undoes that too and two rolls never lay claim to the same field."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from campaigns.journal.models import Entry
from campaigns.models import Member
from campaigns.refusals import Refusal
from foes.models import Blow, Figure, Foe
from rules import experience, foes
from scarbook.play.entries.consequences import Dealt
from scarbook.play.entries.fights import Struck
from scarbook.play.entries.rolls import Reading
from scarbook.play.models import FoeCondition
from sheets.models import Character

LOOK_BACK = 200
"""Entries, for a table that never taps Next round."""


@dataclass(frozen=True)
class Aim:
    """A target in the roll tray: one hurt figure, or whichever of a foe's unhurt ones is free."""

    key: str
    name: str
    figures: list[Figure]
    state: str = ""
    """What keeps them from attacking."""

    @property
    def fleeing(self) -> bool:
        return self.figures[0].foe.fleeing


@dataclass(frozen=True)
class Band:
    """A foe on the dashboard."""

    foe: Foe
    figures: list[Figure]
    standing: int
    unopposed: int
    morale_is_due: bool
    conditions: list[tuple[FoeCondition, int]]
    """Each with the number of standing figures that have it."""

    @property
    def is_beaten(self) -> bool:
        return not self.standing or self.foe.fleeing

    @property
    def xp(self) -> int:
        """What those of them who are defeated are worth."""
        foe = self.foe
        beaten = experience.defeated(foe.count, foe.count - self.standing, fled=foe.fleeing)
        return beaten * experience.for_foe(foe.hit_dice, foe.hd_modifier, foe.specials)


class Scene:
    def __init__(self, member: Member) -> None:
        self.campaign = member.campaign
        self.foes = list(Foe.in_scene(member).defer("source"))
        self.shown = [foe for foe in self.foes if not foe.hidden]

    @cached_property
    def figures(self) -> dict[int, list[Figure]]:
        """By their foe's id."""
        foes = {foe.pk: foe for foe in self.foes}
        found: dict[int, list[Figure]] = {pk: [] for pk in foes}
        for figure in Figure.objects.filter(foe__in=foes):
            figure.foe = foes[figure.foe_id]
            found[figure.foe_id].append(figure)
        return found

    @cached_property
    def conditions(self) -> list[FoeCondition]:
        figures = {each.pk: each for own in self.figures.values() for each in own}
        found = list(FoeCondition.objects.filter(figure__in=figures))
        for condition in found:
            condition.figure = figures[condition.figure_id]
        return found

    @cached_property
    def helpless(self) -> dict[int, FoeCondition]:
        """By figure."""
        return {each.figure_id: each for each in self.conditions if each.helpless}

    def conditions_of(self, foe: Foe) -> list[tuple[FoeCondition, int]]:
        alike = defaultdict(list)
        for each in self.conditions:
            if each.figure.foe == foe and not each.figure.is_down:
                alike[each.name, each.left, each.unit].append(each)
        return [(those[0], len(those)) for those in alike.values()]

    @cached_property
    def entries(self) -> list[Entry]:
        """The standing readings of recent acts, newest first."""
        if not self.foes:
            return []
        standing = Entry.objects.filter(
            campaign=self.campaign.pk, number__gt=self.campaign.round_from, undone=False
        )
        readings: dict[int, Entry] = {}
        for entry in standing.only("number", "about", "kind", "touched", "facts", "secret")[
            :LOOK_BACK
        ]:
            facts = entry.public_facts
            if facts.is_act or isinstance(facts, Struck | Dealt):
                readings.setdefault(entry.about or entry.number, entry)
        # A roll of an earlier round is no act of this one, though it was put right in it.
        return [entry for number, entry in readings.items() if number > self.campaign.round_from]

    @cached_property
    def acted(self) -> set[int]:
        acts = [entry for entry in self.entries if entry.public_facts.is_act and not entry.secret]
        return {pk for entry in acts for pk in entry.touched_pks(Character)[:1]}

    @cached_property
    def opposed(self) -> Counter[int]:
        """How many rolls opposed each figure. A reading touches its own target first."""
        met: Counter[int] = Counter()
        for entry in self.entries:
            facts = entry.public_facts
            against = isinstance(facts, Reading) and facts.foe and facts.opposition
            if against and not against.is_save:
                met.update(entry.touched_pks(Figure)[:1])
        return met

    @cached_property
    def attackers(self) -> set[Figure]:
        """Where only so many can reach the party, those that a roll met are among them."""
        able = [
            figure
            for foe in self.foes
            for figure in self.figures[foe.pk]
            if figure.down_in in (None, self.campaign.round)
            and not (foe.fleeing or figure.pk in self.helpless)
        ]
        able.sort(key=lambda each: (each.foe.hidden, not self.opposed[each.pk], not each.is_down))
        return set(able[: self.campaign.reach])

    @cached_property
    def last_blows(self) -> dict[int, Blow]:
        """By figure, in this round. Only GMs may read them."""
        figures = {
            each.pk: each for foe in self.foes if foe.defences for each in self.figures[foe.pk]
        }
        blows = Blow.objects.filter(figure__in=figures, origin__gt=self.campaign.round_from)
        for blow in blows:
            blow.figure = figures[blow.figure_id]
        return {blow.figure_id: blow for blow in blows}

    def unopposed(self, foe: Foe) -> int:
        """Its attacks that no roll opposed and the GM has not dealt.

        One that went down in this round still lands this round's blows. One that casts or
        breathes gives up its attacks to do so.
        """
        free = sum(
            max(0, foe.attacks - self.opposed[figure.pk])
            for figure in self.figures.get(foe.pk, ())
            if figure in self.attackers
        )
        own = [each.public_facts for each in self.entries if foe.key in each.touched]
        dealt = sum(each.blows for each in own if isinstance(each, Struck))
        dealt += sum(foe.attacks for each in own if isinstance(each, Dealt))
        return 0 if foe.fleeing else max(0, free - dealt)

    @cached_property
    def morale_checks_due(self) -> int:
        side = [figure for foe in self.shown for figure in self.figures[foe.pk]]
        return foes.morale_checks_due(sum(figure.is_down for figure in side), len(side))

    @cached_property
    def bands(self) -> list[Band]:
        bands = []
        for foe in self.foes:
            standing = sum(not figure.is_down for figure in self.figures[foe.pk])
            can_break = standing and not (
                foe.hidden or foe.fleeing or foe.morale == foes.NEVER_BREAKS
            )
            due = bool(can_break) and self.morale_checks_due > foe.morale_checks
            free, conditions = self.unopposed(foe), self.conditions_of(foe)
            bands.append(Band(foe, self.figures[foe.pk], standing, free, due, conditions))
        return bands

    @property
    def blows_are_due(self) -> bool:
        return any(band.unopposed for band in self.bands if not band.foe.hidden)

    @property
    def cast(self) -> list[int]:
        """Who is in this fight, to tell it from the next."""
        return sorted(foe.pk for foe in self.shown)

    def standing(self, foe: Foe) -> list[Figure]:
        return [figure for figure in self.figures[foe.pk] if not figure.is_down]

    def covered(self, keys: list[str], most: int | None = None) -> list[Figure]:
        """Those whom a spell covers: of the foes named, first the figures that still fight."""
        figures = [each for foe in self.shown if foe.key in keys for each in self.standing(foe)]
        return sorted(figures, key=lambda each: each.pk in self.helpless)[:most]

    @cached_property
    def aims(self) -> list[Aim]:
        aims = []
        for foe in self.shown:
            standing = self.standing(foe)
            if still := [figure for figure in standing if figure.pk in self.helpless]:
                standing = [figure for figure in standing if figure not in still]
                key = still[0].key if standing else foe.key
                aims.append(Aim(key, foe.name, still, str(self.helpless[still[0].pk])))
            hurt = [figure for figure in standing if figure.taken and foe.count > 1]
            aims += [Aim(figure.key, str(figure), [figure]) for figure in hurt]
            if unhurt := [figure for figure in standing if figure not in hurt]:
                aims.append(Aim(foe.key, foe.name, unhurt))
        return sorted(aims, key=lambda aim: (aim.fleeing, bool(aim.state)))

    def aim_at(self, *keys: str) -> Aim | None:
        """The first of these that is still there to be aimed at."""
        return next((aim for key in keys for aim in self.aims if aim.key == key), None)

    def last_aim(self, character: Character) -> Aim | None:
        rolls = Entry.objects.filter(
            campaign=self.campaign, kind__in=["roll", "amended"], undone=False
        )
        recent = rolls.filter(number__gt=self.campaign.at - LOOK_BACK)
        for touched in recent.values_list("touched", flat=True) if self.aims else ():
            if (
                character.key in touched
                and (aim := self.aim_at(*touched))
                and not (aim.fleeing or aim.state)
            ):
                return aim
        return None

    def figure(self, key: str) -> Figure:
        """Whom a roll meets. A target that fell while the tray was open leaves it to a fellow."""
        figures = [figure for foe in self.shown for figure in self.figures[foe.pk]]
        meant = next((each for each in figures if key in (each.key, each.foe.key)), None)
        if meant is None:
            raise Refusal(_("That foe has left the scene."), "against")
        if key == meant.key and not meant.is_down:
            return meant
        fellows = [each for each in figures if each.foe == meant.foe]
        if len(fellows) == 1:
            return meant
        return min(
            fellows,
            key=lambda e: (e.is_down, e.pk in self.helpless, e.taken, self.opposed[e.pk]),
        )
