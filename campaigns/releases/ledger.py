"""Release 0.1 had no ledger: due were the finds and fights since the last award that stood."""

from collections.abc import Iterable, Mapping
from typing import Any

KINDS = ("treasure", "fight_ended", "xp_awarded")

Values = Mapping[str, Any]


def line_for(entry: Values) -> dict[str, Any] | None:
    """The fields of an entry's line, if it earned anything. Imported facts may hold anything."""
    facts, is_find = entry["facts"] | entry["gm_facts"], entry["kind"] == "treasure"
    value, listed = (
        facts.get(name) for name in (("value", "items") if is_find else ("xp", "foes"))
    )
    if not (isinstance(value, int | float) and 0.01 <= value <= 10**18):
        return None
    xp, copper = divmod(round(value * 100), 100)
    things = listed if isinstance(listed, list) else []
    names = ", ".join(str(each.get("name", "")) for each in things if isinstance(each, dict))
    return {
        "source": "treasure" if is_find else "foes",
        "origin": entry["number"],
        "words": str(facts.get("words") or names)[:120],
        "count": 1,
        "xp": min(xp, 999_999_999),
        "copper": copper,
    }


def due(entries: Iterable[Values]) -> dict[int, dict[str, Any]]:
    """The lines by their entries' numbers, given all the entries of `KINDS`."""
    standing = [entry for entry in entries if not entry["undone"]]
    since = max((each["number"] for each in standing if each["kind"] == "xp_awarded"), default=0)
    later = sorted((e for e in standing if e["number"] > since), key=lambda each: each["number"])
    return {entry["number"]: line for entry in later if (line := line_for(entry))}


def finds_of_items(entries: Iterable[Values]) -> dict[int, int]:
    """By an item's id, the number of the latest find that brought it."""
    finds = [entry for entry in entries if entry["kind"] == "treasure" and not entry["undone"]]
    return {
        int(key.removeprefix("sheets.item:")): entry["number"]
        for entry in sorted(finds, key=lambda each: each["number"])
        for key in entry["touched"]
        if key.startswith("sheets.item:")
    }
