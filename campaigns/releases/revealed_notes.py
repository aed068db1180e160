"""Take back the GM's notes that release 0.2 published when it revealed an item.

It copied the note into the entry and the item's description.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

REVEAL = "item_revealed"
LONGEST_NOTE = 400
JOINT = " · "

Values = Mapping[str, Any]


def let_slip(kind: object, facts: Values) -> str:
    """Return the note that went out with a name or worth. One revealed by itself was meant."""
    note = facts.get("note")
    has_more = facts.get("name") or facts.get("worth") is not None
    return note if kind == REVEAL and has_more and isinstance(note, str) else ""


class RevealedNotes:
    def __init__(self, entries: Iterable[Values]) -> None:
        self.notes = defaultdict[str, list[str]](list)
        """By an item's key, and by its revealed name, which finds the parts split off later."""
        self.standing: dict[str, str] = {}
        for entry in entries:
            facts = entry["facts"]
            if note := let_slip(entry["kind"], facts):
                keys = [key for key in entry["touched"] if key.startswith("sheets.item:")]
                for known_as in (*keys, str(facts.get("name") or facts.get("what"))):
                    self.notes[known_as].append(note)
                self.standing |= {} if entry["undone"] else dict.fromkeys(keys, note)

    def split(self, description: str, *known_as: object) -> tuple[str, str]:
        """Return the description without the item's notes, and the last note that it held."""
        taken = ""
        for note in (each for name in known_as for each in self.notes.get(str(name), ())):
            before, found, after = f"{JOINT}{description}{JOINT}".partition(f"{JOINT}{note}{JOINT}")
            if found:
                description, taken = f"{before}{JOINT}{after}"[len(JOINT) : -len(JOINT)], note
        return description, taken

    def item(self, key: str, row: Values) -> dict[str, str]:
        """Return its description and note. A newer note stays, as the log keeps the older."""
        description, note = self.split(row["description"], key, row["name"])
        note = row["gm_note"] or note or self.standing.get(key, "")
        return {"description": description, "gm_note": note[:LONGEST_NOTE]}

    def entry(self, entry: Values) -> dict[str, Any]:
        """Return its facts, with those that hold a note kept for GMs."""
        public = self.public(entry["kind"], entry["facts"], entry["touched"])
        withheld = {name: was for name, was in entry["facts"].items() if was != public[name]}
        return {"facts": public, "gm_facts": withheld | entry["gm_facts"]}

    def public(self, kind: object, facts: dict[str, Any], touched: list[str]) -> dict[str, Any]:
        if let_slip(kind, facts):
            return facts | {"note": ""}
        if kind == "edit" and facts.get("field") == "sheets.item.description":
            texts = (name for name in ("old", "new") if isinstance(facts.get(name), str))
            return facts | {e: self.split(facts[e], facts.get("what"), *touched)[0] for e in texts}
        of = facts.get("of") if kind in ("undo", "redo") else None
        if isinstance(of, dict) and isinstance(of.get("facts"), dict):
            return facts | {"of": of | {"facts": self.public(of.get("kind"), of["facts"], touched)}}
        return facts

    def step(self, key: str, values: dict[str, Any] | None) -> dict[str, Any] | None:
        """Return one side of a step in a trail, so that undo fits the item as it now is."""
        if not (values and key.startswith("sheets.item:") and "description" in values):
            return values
        if "campaign_id" not in values and values.keys() & {"true_name", "true_worth"}:  # a reveal
            return {e: was for e, was in values.items() if e not in ("description", "gm_note")}
        if not isinstance(values["description"], str):  # a long text's digest
            return values
        description, note = self.split(values["description"], key, values.get("name"))
        kept = {"gm_note": values["gm_note"] or note} if "gm_note" in values else {}
        return values | {"description": description} | kept
