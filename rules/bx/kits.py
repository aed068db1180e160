"""Starting kits from B/X's price list, and the armour that a class may not wear."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.bx.wares import WARES, Ware, price_of
from rules.classes import CharacterClass
from rules.magic import Tradition

BY_KEY = {ware.key: ware for ware in WARES}
PACK = ("backpack", "torches", "tinder-box", "fresh-rations", "waterskin", "rope")
BUNDLES = {"sling-stones": 20, "oil": 3}
MOST_OFFERED = 3
ARMS = {
    "fighter": (
        "spear shield",
        "leather sword shield",
        "chainmail sword shield",
        "plate-mail sword shield",
        "plate-mail sword shield short-bow arrows",
    ),
    "cleric": (
        "mace sling sling-stones",
        "mace holy-symbol",
        "leather mace holy-symbol",
        "chainmail mace shield holy-symbol",
        "plate-mail mace shield holy-symbol sling sling-stones",
    ),
    "thief": (
        "dagger sling sling-stones",
        "dagger thieves-tools",
        "leather short-sword thieves-tools",
        "leather short-sword short-bow arrows thieves-tools",
    ),
    "magic-user": (
        "dagger",
        "dagger lantern oil pole",
        "silver-dagger lantern oil pole steel-mirror",
        "silver-dagger lantern oil pole steel-mirror holy-water",
    ),
}
BARRED = {
    "magic-user": {"leather", "chainmail", "plate-mail", "shield"},
    "thief": {"chainmail", "plate-mail", "shield"},
}


@dataclass(frozen=True)
class Kit:
    key: str
    arms: tuple[str, ...]
    """What it holds besides the pack."""

    @property
    def basket(self) -> dict[Ware, int]:
        return {BY_KEY[key]: BUNDLES.get(key, 1) for key in (*self.arms, *PACK)}

    @property
    def price(self) -> int:
        return price_of(self.basket)


SHELF = {
    kind: [Kit(f"{kind}-{place}", tuple(arms.split())) for place, arms in enumerate(lists, 1)]
    for kind, lists in ARMS.items()
}
KITS = {kit.key: kit for kits in SHELF.values() for kit in kits}


def offered(calling: CharacterClass, gold: float) -> list[Kit]:
    """The dearest first. A class with no list of its own takes that of the nearest."""
    is_wizard = calling.tradition == Tradition.ARCANE and calling.hit_die <= 4
    kits = SHELF.get(calling.key, SHELF["magic-user" if is_wizard else "fighter"])
    return [kit for kit in reversed(kits) if kit.price <= gold][:MOST_OFFERED]


def barred(classes: Iterable[CharacterClass], wares: Iterable[Ware]) -> list[Ware]:
    """What none of a character's classes allows."""
    keys = set.intersection(*(BARRED.get(each.key, set()) for each in classes))
    return [ware for ware in wares if ware.key in keys]
