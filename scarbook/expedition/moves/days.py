"""A night or several: meals, wages and recovery."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from campaigns.journal.moves import Move
from campaigns.models import Campaign
from rules import treasure
from rules.conditions import Unit
from rules.consequences import Harm
from rules.supplies import Supply
from scarbook.expedition.entries import Fed, WagesPaid, WentHungry
from scarbook.expedition.models import Service
from scarbook.expedition.moves import turns
from scarbook.play.models import Condition, Consequence
from scarbook.play.moves import calls, conditions
from scarbook.treasure.moves import purses
from sheets.models import Character, Item, Wound
from sheets.moves import recovery
from sheets.moves.recovery import Recovery

HUNGRY = "hungry"


@dataclass
class Meals:
    left: dict[Item, int]
    missed: Counter[Character] = field(default_factory=Counter)

    @property
    def eaten(self) -> int:
        return sum(item.quantity - left for item, left in self.left.items())


def rations(campaign: Campaign, party: Sequence[Character]) -> list[Item]:
    """On their sheets and in the stash, but not those that were left somewhere."""
    holders = {None, *(each.pk for each in party)}
    carried = Item.present(campaign).filter(left_at="").select_related(None)
    return [e for e in carried if e.character_id in holders and e.supply is Supply.RATION]


def meals(party: Sequence[Character], stock: Sequence[Item], days: int = 1) -> Meals:
    """Each eats their own. Whoever has none gets the stash's, then those of the best supplied."""
    plan = Meals({item: item.quantity for item in stock})
    left = plan.left
    for _day in range(days):
        first = {item.character_id: item for item in reversed(stock) if left[item]}
        for each in sorted(party, key=lambda each: each.pk not in first):
            meal = first.get(each.pk) or max(
                filter(left.get, stock), key=lambda e: (not e.character_id, left[e]), default=None
            )
            if meal:
                left[meal] -= 1
            else:
                plan.missed[each] += 1
    return plan


def feed(move: Move, party: Sequence[Character], days: int) -> None:
    plan = meals(party, rations(move.campaign, party), days)
    if plan.eaten:
        move.announce(Fed(plan.eaten, sum(plan.left.values())))
    move.update_all([(item, {"quantity": left}) for item, left in plan.left.items()])
    by_days = defaultdict(list)
    for character, missed in plan.missed.items():
        by_days[missed].append(character.name)
    for missed, names in by_days.items():
        move.announce(WentHungry(names, missed))
    fed = [each for each in party if each not in plan.missed]
    conditions.end(move, Condition.present(move.campaign).filter(name=HUNGRY, character__in=fed))
    conditions.lay(move, list(plan.missed), HUNGRY)


def pay_wages(move: Move, party: Sequence[Character], days: int) -> None:
    """For as many whole days as the employer's own purse allows."""
    by_pk = {each.pk: each for each in party}  # one copy each, for an employer of several
    for service in Service.running(move.campaign).exclude(wage=0):
        employer, retainer = by_pk[service.employer_id], by_pk[service.character_id]
        affordable = treasure.in_copper(employer.coins) // (service.wage * treasure.GOLD)
        paid = min(days, affordable) * service.wage
        purses.fill(move, employer, treasure.after_paying(employer.coins, paid))
        purses.add(move, retainer, {"gp": paid})
        move.announce(WagesPaid(employer.name, retainer.name, paid, days * service.wage - paid))


def pass_days(
    move: Move,
    plans: dict[Character, Collection[Recovery]],
    days: int = 1,
    treated: Sequence[Wound] = (),
    *,
    feeds: bool = False,
    pays: bool = False,
) -> None:
    rested = [character for character, plan in plans.items() if Recovery.SPELLS in plan]
    # Yesterday's casting must not cost today's spell.
    at_stake = Consequence.objects.filter(character__in=rested, harm=Harm.SPELL, ending="")
    move.delete_all(list(at_stake))
    calls.lapse(move)
    turns.end_with_day(move)
    conditions.count_down(move, Unit.DAYS, days)
    if feeds:
        feed(move, list(plans), days)
    if pays:
        pay_wages(move, list(plans), days)
    for wound in treated:
        move.update(wound, treated=True)
    recovery.new_day(move, plans, days)
