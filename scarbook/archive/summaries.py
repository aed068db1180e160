"""A parcel as `scarbook inspect` prints it."""

from dataclasses import asdict
from typing import Any

import msgspec

from foes.describing import OUR_SAVES
from foes.models import Foe
from foes.statblocks import Block
from rules.actions import Action
from rules.bx.classes import NORMAL_HUMAN
from scarbook.archive import layout, worked_out
from scarbook.archive.reading import Parcel
from sheets.models import Character


def contents(parcel: Parcel) -> list[dict[str, Any]]:
    return list(map(foe, parcel.rows(Foe))) if parcel.holds == "foe" else [summary(parcel)]


def summary(parcel: Parcel) -> dict[str, Any]:
    characters = [character(parcel, number) for number in parcel.tables[Character]]
    if parcel.holds == "character":
        return characters[0]
    return {
        "name": parcel.campaign["name"],
        "characters": characters,
        "foes": [foe(each) for each in parcel.rows(Foe)],
        "files": sum(map(len, parcel.files.values())),
        "rows": {layout.label(model): len(rows) for model, rows in parcel.tables.items()},
    }


def character(parcel: Parcel, number: int) -> dict[str, Any]:
    row, names = parcel.tables[Character][number], parcel.class_names
    classes = row["classes"] or [{"class": NORMAL_HUMAN.key, "level": 0}]
    scores = {action.value: row[action] for action in Action}
    lines = {
        str(model._meta.verbose_name_plural): [
            {name: value for name, value in line.items() if name != "character"}
            for line in parcel.tables[model].values()
            if line["character"] == number
        ]
        for model in layout.sheet_lines()
    }
    return {
        "name": row["name"],
        "class": "/".join(names.get(each["class"], each["class"]) for each in classes),
        "level": max(each["level"] for each in classes),
        "xp": row["xp"],
        "actions": scores,
        **{name: value for name, value in row.items() if name not in scores},
        **worked_out.as_on_the_sheet(row, parcel.classes),
        **lines,
        **({"service": msgspec.to_builtins(parcel.terms)} if parcel.terms else {}),
    }


def foe(row: Foe) -> dict[str, Any]:
    """With the keys of a pasted one."""
    same = ("name", "source", "count", "hit_dice", "hd_modifier", "specials", "morale", "attacks")
    saves = {theirs: getattr(row, f"{ours}_save") for theirs, ours in OUR_SAVES.items()}
    block = Block(
        saves=saves, armour_class=row.armour_class, **{name: getattr(row, name) for name in same}
    )
    return {**asdict(block), "assumed": {"score": row.score, "hits": row.hits}}
