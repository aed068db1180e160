"""How the game has played, counted in one pass over what the reader may see of the log."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet

from campaigns.models import Member
from journal.models import Entry, GameSession
from journal.sessions import entries_of
from rules import rolls, stress
from rules.consequences import Harm
from rules.rolls import D20, Opposition, Outcome
from rules.saves import Needs, Target

Facts = dict[str, Any]

KINDS = (
    *("roll", "save", "resisted", "contest", "fortune", "dice"),
    *("refused", "stress_marked", "taken", "wounded", "trauma", "tended", "new_day"),
)
ENOUGH_D20S = 5 * len(D20)
"""The chi-squared test needs about five of each face."""
UNEVEN, SUSPECT = 0.05, 0.001


@dataclass
class Statistics:
    outcomes: Counter[str] = field(default_factory=Counter)
    thresholds: Counter[tuple[int, Opposition | None]] = field(default_factory=Counter)
    veiled: int = 0
    """Rolls left out, since their odds would give a hidden score away."""
    saves: Counter[bool] = field(default_factory=Counter)
    targets: Counter[Target] = field(default_factory=Counter)
    stress: Counter[str] = field(default_factory=Counter)
    wounds: Counter[str] = field(default_factory=Counter)
    traumas: Counter[str] = field(default_factory=Counter)
    faces: Counter[int] = field(default_factory=Counter)

    def count(self, kind: str, facts: Facts) -> None:
        events = facts.get("then", ())
        match kind:
            case "roll":
                self.count_roll(facts)
            case "save" | "resisted":
                self.saves[facts["succeeds"]] += 1
                self.targets[
                    Target(facts["target"]["number"], Needs(facts["target"]["needs"]))
                ] += 1
                self.stress["reroll" if facts["again"] else "resist"] += facts["cost"]
            case "refused":
                self.stress["refuse"] += stress.REFUSE
            case "stress_marked":
                self.stress["by_hand"] += 1
            case "wounded" | "taken" if facts.get("harm", Harm.WOUND) == Harm.WOUND:
                moved = (each for each in events if each["kind"] in ("overflow", "no_box"))
                self.wounds[next(moved, facts).get("severity", "no_box")] += 1
            case "trauma":
                self.traumas[facts["source"]] += 1
        for event in events:
            if event["kind"] in ("ran_out", "trauma_offered"):
                self.traumas[event.get("source", "stress")] += 1

    def count_roll(self, facts: Facts) -> None:
        if facts["push"]:
            self.stress["push"] += stress.PUSH
        against = facts["opposition"]
        if against and against["number"] is None:
            self.veiled += 1
        else:
            self.outcomes[facts["outcome"]] += 1
            self.thresholds[facts["threshold"], against and Opposition(**against)] += 1

    def predicted(self, outcome: Outcome) -> float:
        return float(sum(rolls.odds(*set_up)[outcome] * n for set_up, n in self.thresholds.items()))

    @property
    def predicted_saves(self) -> float:
        return float(sum(target.chance * n for target, n in self.targets.items()))

    @property
    def chance_if_fair(self) -> float:
        """How often fair dice would fall at least this unevenly, by Pearson's test."""
        each = self.faces.total() / len(D20)
        return chi_squared_tail(sum((self.faces[face] - each) ** 2 / each for face in D20))

    @property
    def fairness(self) -> str:
        if self.faces.total() < ENOUGH_D20S:
            return "too_few"
        chance = self.chance_if_fair
        return "suspect" if chance < SUSPECT else "uneven" if chance < UNEVEN else "fair"


def chi_squared_tail(value: float) -> float:
    """For a d20's 19 degrees of freedom. An odd number of them has this closed form."""
    half = value / 2
    terms = (half ** (k - 0.5) / math.gamma(k + 0.5) for k in range(1, len(D20) // 2))
    return math.erfc(math.sqrt(half)) + math.exp(-half) * sum(terms)


def d20s(kind: str, facts: Facts) -> Sequence[int]:
    match kind:
        case "roll":
            return facts["own"], facts["other"]
        case "save" | "resisted":
            return [facts["face"]]
        case "contest":
            return [side["face"] for side in facts["sides"]]
        case "fortune" | "dice":
            return [die["face"] for die in facts["dice"] if die.get("sides", 20) == 20]
    return ()


def stream(entries: QuerySet[Entry]) -> Iterator[Entry]:
    # For a player, `gm_facts` is already deferred and stays so.
    return entries.only("number", "kind", "about", "undone", "facts", "gm_facts").iterator()


def standing_readings(member: Member, session: GameSession | None) -> dict[int | None, Facts]:
    """By the number of the roll. It may have been amended in a later session."""
    amended = Entry.visible_to(member).filter(kind="amended", undone=False).order_by("number")
    readings = {}
    for entry in stream(amended.filter(number__gte=session.first if session else 0)):
        facts = entry.facts_for(member)
        readings[entry.about] = {key: facts[key] for key in ("threshold", "opposition", "outcome")}
    return readings


def gather(member: Member, session: GameSession | None = None) -> Statistics:
    found, readings = Statistics(), standing_readings(member, session)
    for entry in stream(entries_of(session, member).filter(kind__in=KINDS).order_by()):
        facts = entry.facts_for(member)
        with entry.skipped_if_garbled():
            # Undone dice count: people undo bad rolls more often than good ones.
            if not facts.get("real_dice"):
                for face in d20s(entry.kind, facts):
                    found.faces[face] += 1
            if not entry.undone:
                facts.update(readings.get(entry.number, ()))
                found.count(entry.kind, facts)
    return found
