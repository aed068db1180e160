"""Finding a foe by what a GM calls it: "ogres", "an Ogre", "draghi rossi", "Beetle, Fire"."""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from itertools import product
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils import translation

from campaigns.common.text import folded
from rules.bx.monsters import MONSTERS, Monster
from rules.words.labels import label

if TYPE_CHECKING:  # adventures are read in a process that loads no models
    from foes.models import Foe

LEADING = re.compile("an?|the|some|normal|un[oa]?|il?|l[oae]?|gli")
PLURALS = {
    "uomo": "uomini",
    "man": "men",
    "mouse": "mice",
    "ops": "opes",
    "us": "i uses",
    "co": "chi ci",
    "go": "ghi gi",
    "ca": "che",
    "ga": "ghe",
    "io": "i ii",
    "cia": "ce cie",
    "f": "ves",
    "y": "ies",
    "o": "i",
    "a": "e i ae",
    "e": "i",
    "": "es",
}
"""By a word's ending, of which the first that fits counts. Any word may also take an s."""
MOST_WORDS = 5
"""A longer name is matched only as it stands: its plurals would be too many."""
MOST_GUESSES = 8


def words(name: str) -> list[str]:
    head, _, tail = folded(name).partition(",")
    found = re.findall(r"[^\W_]+", f"{tail} {head}")
    return found[1:] if found[1:] and LEADING.fullmatch(found[0]) else found or [name]


def squeezed(name: str) -> str:
    return "".join(words(name))


def with_plurals(word: str) -> list[str]:
    ending = next(each for each in PLURALS if word.endswith(each))
    return [word, f"{word}s", *(word.removesuffix(ending) + e for e in PLURALS[ending].split())]


def spellings(name: str) -> set[str]:
    parts = words(name)
    forms = [with_plurals(w) if len(w) > 2 and len(parts) <= MOST_WORDS else [w] for w in parts]
    return set(map("".join, product(*forms)))


def in_bestiary(name: str, bestiary: Iterable[Foe]) -> list[Foe]:
    """Those of that very name, or else those whose name is its singular or plural."""
    typed, plurals = squeezed(name), spellings(name)
    alike = [
        foe for foe in bestiary if squeezed(foe.name) in plurals or typed in spellings(foe.name)
    ]
    return [foe for foe in alike if squeezed(foe.name) == typed] or alike


@cache
def monsters_by_name() -> dict[str, list[Monster]]:
    """In every language: an Italian table may well play an English module."""
    found: dict[str, list[Monster]] = {}
    for monster in MONSTERS.values():
        names = {monster.key.replace("-", " ")}
        for language, _ in settings.LANGUAGES:
            with translation.override(language):
                names.add(label(monster.kind, "monster"))
        for name in sorted(names):
            found.setdefault(" ".join(words(name)), []).append(monster)
    return found


@cache
def monsters_by_spelling() -> dict[str, list[Monster]]:
    return {each: sizes for name, sizes in monsters_by_name().items() for each in spellings(name)}


def in_bx(name: str) -> list[Monster]:
    """One monster, or one in each of its sizes."""
    return list(dict.fromkeys(monsters_by_spelling().get(squeezed(name), ())))


def guesses(name: str, bestiary: Iterable[Foe]) -> tuple[list[Foe], list[Monster]]:
    """For a name that matched nothing: those that share a word with it, or look like it."""
    typed = [word for word in words(name) if len(word) > 2]

    def near(names: Iterable[str]) -> list[str]:
        names = list(names)
        sharing = [
            each
            for each in names
            if any(word in with_plurals(other) for other in each.split() for word in typed)
        ]
        return get_close_matches(" ".join(typed), names, cutoff=0.65) + sharing

    own = {" ".join(words(foe.name)): foe for foe in bestiary}
    known = monsters_by_name()
    return (
        list(dict.fromkeys(own[each] for each in near(own)))[:MOST_GUESSES],
        list(dict.fromkeys(known[each][0] for each in near(known)))[: 2 * MOST_GUESSES],
    )
