"""B/X's monsters as a list that a GM can browse, or search by name and description."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _

from campaigns.common.search import Query, searchable
from campaigns.common.text import folded
from foes import names
from foes.models import printed_hit_dice
from rules import foes
from rules.bx.monsters import MONSTERS, Monster
from rules.words.labels import label


class Line(NamedTuple):
    key: str
    name: str
    hit_dice: str
    score: int
    description: str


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
                label(each.key, "monster_line"),
            )
            for each in MONSTERS.values()
        ]
    return sorted(lines, key=lambda line: folded(line.name))


@cache
def searchable_names() -> list[tuple[str, str]]:
    """List each name that a monster has in some language, with that monster's key."""
    named = names.monsters_by_name().items()
    return [(searchable(name), each.key) for name, sizes in named for each in sizes]


@cache
def searchable_words(language: str) -> dict[str, str]:
    """Prepare each monster's name, line and traits in a language, under its key."""

    def words(monster: Monster) -> Iterator[str]:
        yield from (label(monster.kind, "monster"), label(monster.key, "monster_line"))
        yield from (label(key, "special_attack") for key in monster.special_attacks)
        yield label(monster.harmed_only_by, "harmed_by")
        yield _("Undead") if monster.undead else ""

    with translation.override(language):
        return {key: searchable(" ".join(words(each))) for key, each in MONSTERS.items()}


def everything() -> list[Line]:
    return lines_in(translation.get_language())


def called(typed: str) -> list[Line]:
    """Find the monsters that have these words in a name. One of that very name comes first."""
    query, exact = Query(typed), {each.key for each in names.in_bx(typed)}
    keys = exact | {key for words, key in searchable_names() if query.is_in(words)}
    found = [line for line in everything() if line.key in keys]
    return sorted(found, key=lambda line: line.key not in exact)


def described_as(typed: str) -> list[Line]:
    """Find the monsters that have these words in their line or traits, in the reader's language."""
    query, words = Query(typed), searchable_words(translation.get_language())
    return [line for line in everything() if query.is_in(words[line.key])]
