"""What a file says outright, though the database works it out, and the other way round."""

from collections.abc import Iterable, Mapping

from rules import classes
from rules.actions import Action
from rules.bx.classes import CLASSES, NORMAL_HUMAN
from rules.classes import CharacterClass
from scarbook.archive.checking import Tables, unsaved
from scarbook.archive.layout import Values
from sheets.models import OVERRIDES, Character, HouseClass

Known = Mapping[str, CharacterClass]


def classes_in(tables: Tables) -> Known:
    own = tables[HouseClass].values()
    return CLASSES | {row["code"]: unsaved(HouseClass, row).rules for row in own}


def presets(character: Values, known: Known) -> Values:
    held = [known.get(each["class"], NORMAL_HUMAN) for each in character["classes"]]
    return classes.presets(held, {action: character[action] for action in Action})


def as_on_the_sheet(character: Values, known: Known) -> Values:
    """`martial` and `xp_bonus`."""
    usual, stored = presets(character, known), {n: character[f] for n, f in OVERRIDES.items()}
    return usual | {name: value for name, value in stored.items() if value is not None}


def state_as_overrides(characters: Iterable[Values]) -> list[tuple[int, str]]:
    """So that they are checked as such. Returns those that the file does not call overrides."""
    unsure = []
    for row in characters:
        for name in OVERRIDES.keys() & row.keys():
            if row.get(OVERRIDES[name]) is None:
                unsure.append((row.get("id", 0), name))
            row[OVERRIDES[name]] = row.pop(name)
    return unsure


def drop_needless_overrides(tables: Tables, unsure: list[tuple[int, str]]) -> None:
    known, characters = classes_in(tables), dict(tables[Character])
    for number, name in unsure:
        if characters[number][OVERRIDES[name]] == presets(characters[number], known)[name]:
            characters[number][OVERRIDES[name]] = None
    tables[Character] = characters
