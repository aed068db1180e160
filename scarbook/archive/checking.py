"""A file's rows, held to all that the models and the moves demand. Nothing is stored here."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from campaigns.journal.facts import KIND
from campaigns.journal.models import Entry, GameSession
from campaigns.limits import LONGEST_LIST
from campaigns.models import Row
from foes.models import MOST_FIGURES, Figure, Foe, Place
from rules.bx.classes import CLASSES
from scarbook.archive import columns, layout
from scarbook.archive.layout import Values
from scarbook.archive.parsing import BadFile
from scarbook.archive.rows import Rows
from scarbook.play.models import Condition
from sheets.models import Character, HouseClass, Item, Protection, Spell
from sheets.moves.levels import MOST_CLASSES

Tables = dict[type[Row], Mapping[int, Values]]
"""Each model's rows by their id in the file."""

KEY = re.compile(r"([a-z_]+\.[a-z_]+):([1-9][0-9]{0,8})")
YEARS = range(1970, 3001)


def wrong(where: str, problem: str = "") -> BadFile:
    problem = problem or _("Scarbook would not have written that.")
    message = _("The file has a mistake in %(where)s. %(problem)s")
    return BadFile(message % {"where": where, "problem": Truncator(problem).chars(200)})


def unknown(name: str) -> BadFile:
    message = _(
        "The file holds “%(name)s”, which is unknown here. "
        "It is mistyped, or comes from a newer version of Scarbook."
    )
    return BadFile(message % {"name": name[:80]})


def place(model: type[Row], number: int, name: str = "") -> str:
    return f"{layout.label(model)} #{number}" + (f", “{name}”" if name else "")


def clean_tables(given: Mapping[str, Iterable[Values]], allowed: tuple[type[Row], ...]) -> Tables:
    for name in given.keys() - map(layout.label, allowed):
        raise unknown(name)
    tables: Tables = {
        model: clean_table(model, given.get(layout.label(model), ())) for model in allowed
    }
    for model, rows in tables.items():
        check_links(model, tables)
        check_constraints(model, rows)
    check_classes(tables)
    check_lengths(tables)
    return tables


def clean_table(model: type[Row], given: Iterable[Values]) -> Rows:
    rows = Rows()
    for row in given:
        try:
            number = msgspec.convert(row.pop("id", None), columns.Id)
        except msgspec.ValidationError:
            number = None
        if number is None or number in rows:
            raise wrong(layout.label(model), _("Each row needs an “id” of its own."))
        rows.add(number, clean_row(model, number, row))
    return rows


def clean_row(model: type[Row], number: int, row: Values) -> Values:
    fields = layout.fields(model)
    for name in row.keys() - fields.keys():
        raise unknown(f"{layout.label(model)}.{name}")
    try:
        msgspec.convert(row, columns.row_type(model))
    except msgspec.ValidationError as error:
        name = "".join(re.findall(r" at `\$\.(\w+)", str(error)))
        problem = _("It is not the right kind of value, or is out of range.")
        raise wrong(place(model, number, name), problem) from error
    for name, field in fields.items():
        try:
            if name in row:
                row[name] = clean_value(field, row[name])
            elif not (field.has_default() or field.null or field.blank):
                raise ValidationError(_("It is missing."))
            else:
                row[name] = field.get_default()
        except ValidationError as error:
            raise wrong(place(model, number, name), error.messages[0]) from error
    if model is Entry:
        check_entry(number, row)
    return {name: row[name] for name in fields}


def clean_value(field: "models.Field[Any, Any]", value: Any) -> Any:
    if value is None and field.null:
        return None
    kind = field.get_internal_type()
    if kind == "JSONField":
        field.run_validators(value)  # not `clean`, to which an empty list is a blank
    elif kind not in ("ForeignKey", "BooleanField"):
        value = field.clean(value, None)
    if isinstance(value, datetime) and (timezone.is_naive(value) or value.year not in YEARS):
        raise ValidationError(_("Write a time as 2025-03-14T20:30:00+00:00."))
    return value


def check_entry(number: int, entry: Values) -> None:
    """Its facts may hold anything: see `campaigns.journal.facts.Unreadable`."""
    if not KIND.fullmatch(entry["kind"]):
        raise wrong(place(Entry, number, "kind"))
    for key in (*entry["touched"], *entry["links"].values()):
        found = KEY.fullmatch(key)
        if not found or found[1] not in layout.every_kind():
            raise wrong(place(Entry, number, "touched"))


def check_links(model: type[Row], tables: Tables) -> None:
    for name, link in layout.links(model).items():
        present = tables.get(layout.target(link), {})
        for number, row in tables[model].items():
            if not (row[name] is None or row[name] in present or layout.may_dangle(link)):
                problem = _("It refers to a row that is not in the file.")
                raise wrong(place(model, number, name), problem)


def check_constraints(model: type[Row], rows: Mapping[int, Values]) -> None:
    """The database would refuse these too, but only after the preview had promised otherwise."""
    for constraint in model._meta.constraints:
        if isinstance(constraint, models.CheckConstraint):
            for number, row in rows.items():
                try:
                    constraint.validate(model, unsaved(model, row))
                except ValidationError as error:
                    raise wrong(place(model, number), error.messages[0]) from error
        elif isinstance(constraint, models.UniqueConstraint) and not constraint.condition:
            names = [name for name in constraint.fields if name != "campaign"]
            seen = set()
            for number, row in rows.items() if constraint.fields else ():
                values = tuple(row.get(name) for name in names)
                if values in seen and None not in values:
                    problem = _("It takes the place of another row.")
                    raise wrong(place(model, number, ", ".join(names)), problem)
                seen.add(values)


def unsaved(model: type[Row], row: Values) -> Any:
    fields = layout.fields(model)
    return model(**{fields[name].attname: value for name, value in row.items()})


def check_classes(tables: Tables) -> None:
    known = CLASSES.keys() | {row["code"] for row in tables.get(HouseClass, {}).values()}
    for number, character in tables.get(Character, {}).items():
        keys = [each["class"] for each in character["classes"]]
        where = place(Character, number, "classes")
        if len(keys) > MOST_CLASSES or len(set(keys)) < len(keys):
            raise wrong(where)
        for key in set(keys) - known:
            raise wrong(where, _("There is no class called “%(name)s”.") % {"name": key[:40]})


def check_lengths(tables: Tables) -> None:
    """The lists that a page draws whole. Undo could once overfill one."""
    lengths: Counter[tuple[type[Row], Any]] = Counter()
    for model in (Character, HouseClass, Item, Protection, Spell, Condition):
        rows = (row for row in tables.get(model, {}).values() if not row.get("deleted"))
        lengths.update((model, (row.get("character"), row.get("in_book"))) for row in rows)
    foes = tables.get(Foe, {})
    lengths.update(
        (Foe, (foe["place"], foe["encounter"]))
        for foe in foes.values()
        if foe["place"] != Place.GONE
    )
    figures = tables.get(Figure, {}).values()
    lengths[Figure, None] = sum(foes[each["foe"]]["place"] == Place.SCENE for each in figures)
    for (kind, _list), length in lengths.items():
        limit = MOST_FIGURES if kind is Figure else LONGEST_LIST
        if length > 2 * limit:
            problem = _("One list holds %(limit)d at most.") % {"limit": limit}
            raise wrong(layout.label(kind), problem)


def check_numbers(campaign: Values, tables: Tables) -> None:
    """The next entry and the next session must find their numbers free."""
    for model, name in ((Entry, "number"), (Entry, "changed_at"), (GameSession, "first")):
        for number, row in tables[model].items():
            if row[name] > campaign["at"]:
                problem = _("It comes after the campaign’s latest entry.")
                raise wrong(place(model, number, name), problem)
