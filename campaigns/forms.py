"""Form fields that hand a move its arguments ready to use."""

from enum import StrEnum
from typing import Any, TypeVar

from django import forms
from django.db.models import Model, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.refusals import Refusal

M = TypeVar("M", bound=Model)


class EnumField(forms.TypedChoiceField):
    def __init__(self, enum: type[StrEnum], **options: Any) -> None:
        choices = [(member.value, member.value) for member in enum]
        super().__init__(choices=choices, coerce=enum, empty_value=None, **options)


class Words(forms.CharField):
    """A few optional words: no move waits for them."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_length": 120, "required": False, **options})


def all_chosen(data: QueryDict, name: str, among: QuerySet[M]) -> list[M]:
    """The rows that a request names, which must be among those on offer."""
    wanted = set(data.getlist(name))
    rows = [row for row in among if str(row.pk) in wanted]
    if len(rows) < len(wanted):
        raise Refusal(_("That choice is not on offer any more."), name)
    if not rows:
        raise Refusal(_("Choose one first."), name)
    return rows


def chosen(data: QueryDict, name: str, among: QuerySet[M]) -> M:
    return all_chosen(data, name, among)[0]


def maybe_chosen(data: QueryDict, name: str, among: QuerySet[M]) -> M | None:
    return chosen(data, name, among) if data.get(name) else None
