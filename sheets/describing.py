"""A character as a person, in the reader's words: for the sheet and for paper."""

from campaigns.common.bidi import isolated
from campaigns.common.text import folded, listed
from rules import classes
from rules.words.labels import label
from sheets.models import Character


def given_languages(character: Character) -> list[str]:
    """Name the languages that follow from its classes and alignment."""
    keys = ["common", *classes.languages(character.callings), character.alignment]
    return [label(key, "language") for key in keys if key]


def languages(character: Character) -> str:
    """List every language that it speaks, each once."""
    spoken: dict[str, str] = {}
    for name in (*given_languages(character), *listed(character.languages, ",;")):
        spoken.setdefault(folded(name), name)
    return ", ".join(map(isolated, spoken.values()))


def traits(character: Character) -> list[str]:
    """Say what its classes can do. With several, each line names the classes that it is for."""
    callings = character.callings
    holders: dict[str, list[str]] = {}
    for each in callings:
        for key in each.character_class.traits:
            name = isolated(label(each.character_class.name, "class"))
            holders.setdefault(isolated(label(key, "trait")), []).append(name)
    if len(callings) == 1:
        return list(holders)
    return [f"{' / '.join(names)} · {trait}" for trait, names in holders.items()]
