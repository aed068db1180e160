"""What a mark's tray is filled in with, and what the GM had changed when it was sent."""

from collections.abc import Mapping
from random import Random
from typing import Any

from django.http import QueryDict

from campaigns.access import TableRequest
from campaigns.journal.amounts import with_dice_rolled
from campaigns.refusals import cleaned
from foes import describing
from foes.models import printed_hit_dice
from foes.views import adding
from rules.conditions import Unit
from rules.dice import RandomDice
from rules.treasure import COPPER_IN
from scarbook.adventures.marks.foes import Foes
from scarbook.adventures.marks.harm import Harm
from scarbook.adventures.marks.loot import Loot
from scarbook.adventures.models import LONGEST_GIVEN, RollTable, Room
from scarbook.adventures.reading.prose.foes import Mention
from scarbook.play.views.conditions import DurationForm
from scarbook.play.views.consequences import DealForm, level_of
from scarbook.treasure.views import stash
from scarbook.treasure.views.passing import read_coins
from sheets.models import Character

VALUABLE = ("name", "quantity", "worth")


def place_of(source: Room | RollTable) -> str:
    """Return what players may be told of where it is."""
    return source.title[:120] if isinstance(source, Room) and source.adventure.names_rooms else ""


def differences(shown: Mapping[str, str], sent: Mapping[str, Any]) -> dict[str, str]:
    typed = {
        name: str(sent.get(name, value)).strip()[:LONGEST_GIVEN] for name, value in shown.items()
    }
    return {name: value for name, value in typed.items() if value != shown[name]}


def name_of(mention: Mention) -> str:
    numbers = mention.own or mention.block
    return (numbers and numbers.name) or mention.name


def of_foes(request: TableRequest, foes: Foes) -> dict[str, str]:
    mention, block, data = foes.mention, foes.mention.block, request.POST
    shown = {"name": name_of(mention), "count": mention.count, "hit_dice": "", "armour_class": ""}
    if block and (dice := mention.hit_dice) is not None:
        shown["hit_dice"] = printed_hit_dice(dice, block.hd_modifier, block.specials)
    if block and block.armour_class is not None:
        shown["armour_class"] = str(block.armour_class)
    form = describing.FoeForm(data, prefix="0" if "read" in data else None)
    cleaned(form)
    sent = {name: data.get(form.add_prefix(name), "") for name in shown}
    count, name = describing.count_and_name(sent["name"].strip())
    count = sent["count"] or (count if name else "") or "1"
    sent |= {"name": name or sent["name"], "count": count}
    if chosen := adding.tapped(request):  # from among those that the name may mean
        sent |= {"name": chosen["name"], "hit_dice": "", "armour_class": ""}
    changes = differences(shown, sent)
    if chosen or ("monster" in foes.given and changes.keys() & {"name", "hit_dice"}):
        changes["monster"] = data.get("monster", "")[:LONGEST_GIVEN]
    return changes


def terms_of(
    request: TableRequest, data: QueryDict, harm: Harm, text: str, place: str
) -> dict[str, str]:
    """Return the fields of a danger's tray. Its wound is for the level of those who are chosen."""
    preset = harm.preset(text, level_of(Character.living(request.member), data), place)
    lasts = preset.attack.lasts if preset.attack else None
    terms = {
        "save_with": preset.save,
        "severity": preset.severity,
        "cause": preset.cause,
        "nature": preset.nature,
        "lingers": preset.condition and "on",
        "condition": preset.condition,
        "left": preset.left,
        "unit": lasts.unit if lasts else Unit.ROUNDS,
        "wound_too": preset.wound_too,
        "armour_applies": preset.armour_applies and "on",
    }
    return {name: harm.given.get(name, str(value or "")) for name, value in terms.items()}


def as_preset(terms: Mapping[str, str]) -> dict[str, Any]:
    """Put those fields where the Consequence tray looks for them."""
    return {
        **terms,
        "save": terms["save_with"],
        "condition": terms["lingers"] and terms["condition"],
        "attack": {"lasts": {"unit": terms["unit"]}},
    }


def of_harm(request: TableRequest, harm: Harm, room: Room) -> dict[str, str]:
    data = request.POST
    cleaned(DealForm(data))
    cleaned(DurationForm(data))
    ticks = {name: "on" if data.get(name) else "" for name in ("lingers", "armour_applies")}
    shown = terms_of(request, data, harm, room.plain, place_of(room))
    return differences(shown, data.dict() | ticks)


def of_loot(data: QueryDict, loot: Loot) -> dict[str, str]:
    """Return all of the find if any of it was changed, since its rows are known by their places."""
    # Its dice are thrown only to see that they can be.
    trial = with_dice_rolled(data, RandomDice(Random(0)), quantity="", worth="gp")
    read_coins(trial)
    stash.read_valuables(trial)
    shown = {coin: loot.purse.get(coin, "") for coin in COPPER_IN}
    for place, row in enumerate(stash.filled_in({}, loot.valuables)["rows"]):
        shown |= {f"item{place}-{name}": each for name, each in zip(VALUABLE, row, strict=True)}
    changes = differences(shown, data)
    whole = {name: each for name, each in shown.items() if each} | changes
    return dict.fromkeys(loot.given, "") | whole if changes else {}
