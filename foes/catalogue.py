"""B/X's monsters as a list that a GM can browse, or search by name in any language."""

from functools import cache
from typing import NamedTuple

from django.utils import translation

from campaigns.common.search import Query, searchable
from campaigns.common.text import folded
from foes import names
from foes.models import printed_hit_dice
from rules import foes
from rules.bx.monsters import MONSTERS
from rules.words.labels import label


class Line(NamedTuple):
    key: str
    name: str
    hit_dice: str
    score: int


@cache
def lines_in(language: str) -> list[Line]:
    """List every monster in a language's alphabetical order, its smallest size first."""
    with translation.override(language):
        lines = [
            Line(
                each.key,
                label(each.kind, "monster"),
                printed_hit_dice(each.hit_dice, each.hd_modifier, each.specials),
                foes.score(each.hit_dice),
            )
            for each in MONSTERS.values()
        ]
    return sorted(lines, key=lambda line: folded(line.name))


@cache
def searchable_names() -> list[tuple[str, str]]:
    """List each name that a monster has in some language, with that monster's key."""
    named = names.monsters_by_name().items()
    return [(searchable(name), each.key) for name, sizes in named for each in sizes]


def everything() -> list[Line]:
    return lines_in(translation.get_language())


def called(typed: str) -> list[Line]:
    """Find the monsters that have these words in a name. One of that very name comes first."""
    query, exact = Query(typed), {each.key for each in names.in_bx(typed)}
    keys = exact | {key for words, key in searchable_names() if query.is_in(words)}
    found = [line for line in everything() if line.key in keys]
    return sorted(found, key=lambda line: line.key not in exact)
