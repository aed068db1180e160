"""Lighting a torch or a lantern. It then burns down as any condition does."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from campaigns.journal.moves import Move
from campaigns.models import Campaign
from campaigns.refusals import Refusal
from rules.conditions import Unit
from rules.exploring import BURNS, LIGHTS
from rules.supplies import Supply
from scarbook.expedition.entries import Lit
from scarbook.expedition.moves.things import holder_of, use_up
from scarbook.play.models import Condition
from scarbook.play.moves import conditions
from sheets.models import DEPARTED, Item


def burning(campaign: Campaign) -> QuerySet[Condition]:
    lights = Condition.objects.filter(campaign=campaign.pk, name__in=LIGHTS)
    held = lights.filter(character__deleted=None).exclude(character__fate__in=DEPARTED)
    return held.select_related("character")


def is_lit(campaign: Campaign, **_signal: object) -> bool:
    return burning(campaign).exists()


def light(move: Move, item: Item) -> None:
    character, kind, fuel = holder_of(item), item.supply, item
    if kind is None or kind not in BURNS:
        raise Refusal(_("That is neither a torch nor a lantern."))
    if character.conditions.filter(name=kind, left__gte=BURNS[kind], unit=Unit.TURNS).exists():
        raise Refusal(_("That has only just been lit."))
    flame = character.conditions.filter(name=Supply.LANTERN, unit=Unit.TURNS).first()
    in_it = (flame.left or 0) if flame and kind is Supply.LANTERN else 0  # topping up spills none
    if kind is Supply.LANTERN and item.charges:
        conditions.lay(move, [character], kind, in_it + item.charges, Unit.TURNS)
        move.update(item, charges=None)
        move.log(Lit(who=character.name, light=kind, fuel="", left=0))
        return
    if kind is Supply.LANTERN:
        flasks = [e for e in character.items.all() if e.supply is Supply.OIL and e.is_at_hand]
        if not flasks:
            raise Refusal(_("%(name)s carries no oil.") % {"name": character.name})
        fuel = flasks[0]
    use_up(move, fuel)
    conditions.lay(move, [character], kind, in_it + BURNS[kind], Unit.TURNS)
    move.log(Lit(who=character.name, light=kind, fuel=fuel.name, left=fuel.quantity))
