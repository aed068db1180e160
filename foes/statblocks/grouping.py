"""Deciding which fields make one block, and where that block begins and ends."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from foes.statblocks import titles
from foes.statblocks.fields import Field, fields
from foes.statblocks.labels import STRENGTH, Kind
from foes.statblocks.records import Draft, blanked, take_records, take_tables

WIDEST_GAP = 300
TELLING = {Kind.ARMOUR, Kind.ATTACKS, Kind.SAVE, Kind.MORALE}
REPEATABLE = {Kind.OTHER, Kind.LEVEL, Kind.HIT_POINTS, Kind.DAMAGE, Kind.TREASURE}
SPELLS = r"(?:Spells|Incantesimi)\b[^\n:.]{0,20}:"
TAIL = re.compile(rf".*(?:\n{{1,2}}(?:(?: ?- |{SPELLS}).*(?:\n[a-z].*)*|[HP\d \t]*[☐□❑].*))*")
"""The rest of a block's last line, then its bullets, its spells and its hit-point boxes."""
CAIRN = re.compile(
    r"\b(?P<hp>\d{1,2}) ?(?:HP|PF), (?:(?P<armour>[0-3]) (?:Armou?r|Armatura), )?"
    r"(?:\d{1,2} (?:STR|DEX|WIL|FOR|DES|VOL)\b,? ?){1,3}(?P<attacks>.{0,200})",
    re.IGNORECASE | re.ASCII,
)


def drafts(text: str, bold: Sequence[tuple[int, int]] = ()) -> list[Draft]:
    rows, text = take_tables(text)
    records, text = take_records(text)
    rows += records
    cairn, text = _take_cairn(text)
    found: list[Draft] = []
    for group in sorted([*cairn, *_groups(text)], key=lambda group: group[0].start):
        title = titles.find(text, found[-1].end if found else 0, group[0].start, bold)
        if _is_block(group, title, text):
            found.append(Draft(title, group, group[-1].end))
    found = sorted(found + rows, key=lambda draft: draft.start)
    limits = [*(draft.start for draft in found), len(text)][1:]
    return [_with_tail(draft, text, limit) for draft, limit in zip(found, limits, strict=True)]


def _with_tail(draft: Draft, text: str, limit: int) -> Draft:
    tail = TAIL.match(text, min(draft.end, limit), limit)
    return replace(draft, end=tail.end()) if tail else draft


def _runs(text: str) -> Iterator[list[Field]]:
    """Fields with no other words between them, cut where a block evidently starts again."""
    run: list[Field] = []
    kinds: set[Kind] = set()
    for field in fields(text):
        opens = run and field.kind in (Kind.HIT_DICE, Kind.ARMOUR, run[0].kind)
        again = opens and field.kind in kinds and field.kind is not run[-1].kind and len(kinds) > 1
        if run and (not run[-1].adjoins_next or (again and kinds & STRENGTH)):
            yield run
            run, kinds = [], set()
        run.append(field)
        kinds.add(field.kind)
    if run:
        yield run


def _groups(text: str) -> Iterator[list[Field]]:
    """Runs, joined where a wrapped value or an unknown row broke a block apart."""
    group: list[Field] = []
    kinds: set[Kind] = set()
    for run in _runs(text):
        new = {field.kind for field in run}
        gap = text[group[-1].end : run[0].start] if group else ""
        in_prose = len(run) == 1 and not gap.rstrip(" \t-").endswith("\n")
        starts_afresh = "\n" in gap and (len(kinds) == 1 or not gap.rstrip(" \t").endswith("\n"))
        # Stray labels in a description must not pull the next block's start up to them.
        only_notes = kinds <= REPEATABLE - STRENGTH
        stray = only_notes or (_stands_alone(new) and starts_afresh)
        rival = _stands_alone(kinds) and _stands_alone(new) and Kind.HIT_DICE not in new
        apart = len(gap) > WIDEST_GAP or "\n#" in gap or (kinds & new) - REPEATABLE
        if group and (apart or in_prose or stray or rival):
            yield group
            group, kinds = [], set()
        group += run
        kinds |= new
    if group:
        yield group


def _stands_alone(kinds: set[Kind]) -> bool:
    return bool(kinds & STRENGTH and kinds & TELLING)


def _is_block(group: list[Field], title: titles.Title, text: str) -> bool:
    kinds = {field.kind for field in group}
    if not any(re.search(r"\d", each.value) for each in group if each.kind in STRENGTH | TELLING):
        return False  # the heads of some table's columns
    if kinds == {Kind.HIT_POINTS}:  # "4 gnolls (hp 9, 9, 10, 8)"
        return bool(title.name and group[0].label and text.endswith("(", 0, group[0].start))
    if kinds == {Kind.HIT_POINTS, Kind.ARMOUR} and not group[0].label + group[-1].label:
        return True  # one of Cairn's that has no attack
    if Kind.HIT_DICE not in kinds:
        return len(kinds & TELLING) >= 3 or (_stands_alone(kinds) and len(kinds) >= 3)
    if len(kinds) > 1:
        return True
    # "Goblin, HD 1" is a foe, and "it affects those of HD 4 or less" is not.
    bare = all(re.fullmatch(r"[\d\s+*/.-]+", field.value) for field in group)
    return bare and bool(title.name) and not title.from_prose


def _take_cairn(text: str) -> tuple[list[list[Field]], str]:
    """Its numbers come before their labels, and its points of armour are our uses."""
    groups = []
    for line in CAIRN.finditer(text):
        said = {
            Kind.HIT_POINTS: line["hp"],
            Kind.ARMOUR: str(9 - 2 * int(line["armour"] or 0)),
            Kind.ATTACKS: line["attacks"].partition(")")[0].partition("(")[0].strip(),
        }
        groups.append([Field(kind, *line.span(), "", v, True) for kind, v in said.items() if v])
    return groups, blanked(text, ((group[0].start, group[0].end) for group in groups))
