"""Fitting values to our fields, and keeping track of what did not fit."""

from collections.abc import Iterable
from typing import Any, cast

from django.db.models import Field, Model
from django.utils.translation import gettext as _

from campaigns.limits import LONGEST_LIST
from rules.saves import Save
from scarbook.archive.foundry.nodes import Node

THEIR_SAVES = {
    "death": Save.POISON,
    "paralysis": Save.PETRIFY,
    "breath": Save.BLAST,
    "wand": Save.WANDS,
    "spell": Save.SPELLS,
}


def field_of(model: type[Model], name: str) -> "Field[Any, Any]":
    return cast("Field[Any, Any]", model._meta.get_field(name))


class Report:
    def __init__(self) -> None:
        self.remarks: list[str] = []
        self.notes: list[str] = []
        self.moved: list[str] = []

    def remark(self, message: str, **values: object) -> None:
        if (line := message % values) not in self.remarks:
            self.remarks.append(line)

    def note(self, heading: str, text: str) -> None:
        if text:
            self.notes.append(f"{heading}:\n{text}" if "\n" in text else f"{heading}: {text}")
            self.moved.append(heading)

    def note_all(self, heading: str, items: Iterable[Node]) -> None:
        lines = (
            ": ".join(filter(None, (each["name"].line, each.fields["description"].prose)))
            for each in items
        )
        self.note(heading, "\n".join(filter(None, lines)))

    def between(self, what: object, number: int, low: int, high: int) -> int:
        fitted = max(low, min(number, high))
        if fitted != number:
            message = _("%(what)s: %(given)d is out of range, and became %(fitted)d.")
            self.remark(message, what=what, given=number, fitted=fitted)
        return fitted

    def number(self, model: type[Model], name: str, number: int) -> int:
        field = field_of(model, name)
        # The model's own limits come before those that the database adds.
        low, high = (each.limit_value for each in cast(list[Any], field.validators)[:2])
        return self.between(field.verbose_name, number, low, high)

    def shortened(self, model: type[Model], name: str, text: str) -> str:
        longest = field_of(model, name).max_length or len(text)
        return text if len(text) <= longest else text[: longest - 1].rstrip() + "…"

    def name(self, model: type[Model], node: Node) -> str:
        if not node.line:
            self.remark(_("Something had no name, and is called “Unnamed”."))
            return _("Unnamed")
        name = self.shortened(model, "name", node.line)
        if name != node.line:
            self.remark(_("The name “%(name)s” was shortened."), name=name)
            self.note(_("Full name"), node.line)
        return name

    def rows(self, rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
        if left_over := rows[LONGEST_LIST:]:
            self.remark(_("A list holds %(limit)d at most."), limit=LONGEST_LIST)
            self.note(_("Left over"), ", ".join(row["name"] or row["weight"] for row in left_over))
        return rows[:LONGEST_LIST]

    def saves(self, model: type[Model], actor: Node) -> dict[str, int]:
        """Those that are filled in: Foundry starts them at 0."""
        return {
            f"{ours}_save": self.number(model, f"{ours}_save", number)
            for theirs, ours in THEIR_SAVES.items()
            if (number := actor.fields["saves"][theirs].number)
        }

    def written(self, model: type[Model]) -> str:
        """The notes. Call it last."""
        if self.moved:
            moved = ", ".join(dict.fromkeys(self.moved))
            self.remark(_("Moved to the notes: %(list)s."), list=moved)
        whole = "\n\n".join(self.notes)
        notes = self.shortened(model, "notes", whole)
        if notes != whole:
            self.remark(_("The notes were too long, and their end was cut."))
        return notes


def languages_of(actor: Node) -> list[str]:
    return [each.line for each in actor.fields["languages"].children if each.line]


def note_background(actor: Node, report: Report) -> None:
    """What characters and monsters both have, and our sheets lack."""
    fields = actor.fields
    if fields["retainer.enabled"].is_true:
        report.note(_("Loyalty"), str(fields["retainer.loyalty"].number or ""))
        report.note(_("Wage"), fields["retainer.wage"].line)
    report.note(_("Notes"), fields["details.notes"].prose)
    report.note(_("Biography"), fields["details.biography"].prose)


def items_of(actor: Node, *kinds: str) -> list[Node]:
    return [each for each in actor["items"].children if each["type"].line in kinds]
