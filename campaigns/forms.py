"""Reading which rows a request names."""

from typing import TypeVar

from django.db.models import Model, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaigns.refusals import Refusal

M = TypeVar("M", bound=Model)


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
