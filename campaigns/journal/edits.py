"""Changing one field in place, so that two devices lose nothing."""

from collections import Counter
from collections.abc import Callable
from typing import Any, cast

from django import forms
from django.core.exceptions import ValidationError
from django.db import models
from django.http import Http404
from django.utils.translation import gettext as _

from campaigns.access import TableRequest
from campaigns.accounts.access import Policy, View
from campaigns.common.forms import ungrouped
from campaigns.journal.amounts import rolled
from campaigns.journal.door import moves
from campaigns.journal.entries import Edited
from campaigns.journal.moves import Move
from campaigns.models import Row
from campaigns.refusals import Refusal

EXCERPT = 80
Line = tuple[str, int]
"""Its words, and how many times the text has had them by then."""


def lines_of(text: str) -> dict[Line, int]:
    """Each with the number of blank lines before it, which belong to it."""
    lines, seen, gap = {}, Counter[str](), 0
    for line in text.split("\n"):
        if line.strip():
            seen[line] += 1
            lines[line, seen[line]], gap = gap, 0
        else:
            gap += 1
    return lines


def merge_lines(base: str, theirs: str, mine: str) -> str:
    """Apply their changes to my text. Where both rewrote a line, both versions stay."""
    was, now, kept = map(lines_of, (base, theirs, mine))
    added: dict[Line | None, list[Line]] = {}
    anchor = None
    for line in now:
        if line in kept:
            anchor = line
        elif line not in was:
            added.setdefault(anchor, []).append(line)
    merged = added.pop(None, [])
    for line in kept:
        if line in now or line not in was:
            merged += [line, *added.pop(line, [])]
    gaps = kept | now | {line: gap for line, gap in kept.items() if gap != was.get(line)}
    return "\n".join("\n" * gaps[line] + line[0] for line in merged).strip("\n")


def parse(field: "models.Field[Any, Any]", typed: str) -> Any:
    form_field = field.formfield()
    assert form_field is not None
    if isinstance(field, models.IntegerField):
        typed = ungrouped(typed)
    try:
        value = form_field.clean(typed.replace("\r\n", "\n"))
        field.run_validators(value)
    except ValidationError as error:
        names = {"label": form_field.label, "error": error.messages[0]}
        raise Refusal(_("%(label)s: %(error)s") % names) from error
    return value


def tally(stored: int, typed: str, base: str) -> str:
    """ "-5" pays five. A plain number counts as its difference from what the device showed."""
    whole = forms.IntegerField(required=False)
    typed = ungrouped(typed.replace("−", "-"))
    try:
        amount, shown = whole.clean(typed) or 0, whole.clean(base)
    except ValidationError:
        return typed  # for `parse` to explain
    if typed.startswith(("+", "-")):
        if stored + amount < 0:
            raise Refusal(_("That is more than the %(amount)d there is.") % {"amount": stored})
        return str(stored + amount)
    if shown is None or amount == stored:  # two people typed the same total
        return str(amount)
    if stored + amount - shown < 0:
        raise Refusal(_("Another device has changed this to %(amount)d.") % {"amount": stored})
    return str(stored + amount - shown)


def edit(move: Move, row: Row, name: str, typed: str, base: str | None = None) -> None:
    """`base` is the value that the device started from."""
    field = cast("models.Field[Any, Any]", row._meta.get_field(name))
    stored = getattr(row, name)
    if name in row.tallies:
        typed = rolled(typed, move.dice, unit=name)
    value = parse(field, tally(stored, typed, base or "") if name in row.tallies else typed)
    is_text = isinstance(value, str) and not field.choices
    base = None if base is None else base.replace("\r\n", "\n").strip()
    clash = is_text and base is not None and stored not in ("", base, value)
    if clash:
        value = keep_both(field, base or "", stored, value)
    elif name in row.tallies and not typed.strip().startswith(("+", "-", "−")):
        clash = base not in (None, str(stored))
    if value == stored:
        return
    caption = row.caption()
    move.update(row, **{name: value})
    facts = {**caption, "field": f"{row._meta.label_lower}.{name}"}
    if not isinstance(field, models.TextField):
        facts |= {"old": stored, "new": value}
    facts["unnamed"] = row.edits_are_unnamed
    move.make_secret(row.is_secret_field(name))
    if clash:
        move.record(Edited(clash=True, **facts))
    else:
        move.jot(Edited(**facts))


def keep_both(field: "models.Field[Any, Any]", base: str, theirs: str, mine: str) -> str:
    if isinstance(field, models.TextField):
        both = merge_lines(base, theirs, mine)
    else:
        # After an earlier clash, the end of theirs is what this device is now correcting.
        both = " / ".join(filter(None, [theirs.removesuffix(f" / {base}"), mine]))
    if field.max_length and len(both) > field.max_length:
        message = _("Another device wrote “%(text)s”, and both do not fit. Shorten yours.")
        raise Refusal(message % {"text": theirs[:EXCERPT]}, status=409)
    return both


def editor(model: type[Row], save: Callable[..., None] = edit) -> View:
    """The view that saves any of a model's `editable` fields."""

    @moves(Policy.KEEPER, model)
    def edit_field(request: TableRequest, move: Move, row: Row, field: str) -> None:
        if field not in row.editable or (row.is_secret_field(field) and not move.member.is_gm):
            raise Http404
        save(move, row, field, request.POST.get("value", ""), request.POST.get("base"))

    return edit_field
