"""Deciding which fields make one block, and where that block begins and ends."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from foes.statblocks import titles
from foes.statblocks.fields import Field, fields
from foes.statblocks.labels import KIND_OF, Kind, key

WIDEST_GAP = 300
STRENGTH = {Kind.HIT_DICE, Kind.LEVEL, Kind.HIT_POINTS}
TELLING = {Kind.ARMOUR, Kind.ATTACKS, Kind.SAVE, Kind.MORALE}
REPEATABLE = {Kind.OTHER, Kind.LEVEL, Kind.HIT_POINTS, Kind.DAMAGE, Kind.TREASURE}
SPELLS = r"(?:Spells|Incantesimi)\b[^\n:.]{0,20}:"
TAIL = re.compile(rf".*(?:\n{{1,2}}(?:(?: ?- |{SPELLS}).*(?:\n[a-z].*)*|[HP\d \t]*[☐□❑].*))*")
"""The rest of a block's last line, then its bullets, its spells and its hit-point boxes."""


@dataclass(frozen=True)
class Draft:
    title: titles.Title
    fields: list[Field]
    end: int

    @property
    def start(self) -> int:
        return self.title.start


def drafts(text: str) -> list[Draft]:
    rows, text = _take_tables(text)
    found: list[Draft] = []
    for group in _groups(text):
        title = titles.find(text, found[-1].end if found else 0, group[0].start)
        if _is_block(group, title):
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


def _is_block(group: list[Field], title: titles.Title) -> bool:
    kinds = {field.kind for field in group}
    if Kind.HIT_DICE not in kinds:
        return len(kinds & TELLING) >= 3 or (_stands_alone(kinds) and len(kinds) >= 3)
    if len(kinds) > 1:
        return True
    # "Goblin, HD 1" is a foe, and "it affects those of HD 4 or less" is not.
    bare = all(re.fullmatch(r"[\d\s+*/.-]+", field.value) for field in group)
    return bare and bool(title.name) and not title.from_prose


def _take_tables(text: str) -> tuple[list[Draft], str]:
    """Rosters with labels across the top and a foe on each row, and the text with those blanked."""
    rows: list[Draft] = []
    kept: list[str] = []
    header: list[str] = []
    start = 0
    for line in text.split("\n"):
        cells = [cell.strip() for cell in line.strip().split("\t")]
        kinds = [KIND_OF.get(key(cell)) for cell in cells] if len(cells) > 2 else []
        end = start + len(line)
        if Kind.HIT_DICE in kinds[1:] and sum(map(bool, kinds)) > max(len(cells) // 2, 1):
            header = cells
        elif len(cells) != len(header):
            header = []
        elif any(map(str.isalpha, cells[0])):
            row = [
                Field(KIND_OF[key(label)], start, end, label, cell[:WIDEST_GAP], True)
                for label, cell in zip(header[1:], cells[1:], strict=True)
                if cell and key(label) in KIND_OF
            ]
            rows.append(Draft(titles.title(start, cells[0][:WIDEST_GAP]), row, end))
        kept.append(" " * len(line) if header else line)
        start = end + 1
    return rows, "\n".join(kept)
