"""Reading the rows that a request names, the words that it seeks, and the file that it brings."""

from typing import TypeVar

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Model, QuerySet
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaigns.common.files import MB
from campaigns.refusals import NotOnOffer, Refusal

M = TypeVar("M", bound=Model)


class SearchForm(forms.Form):
    q = forms.CharField(label=gettext_lazy("Search"), max_length=200, required=False)


def all_chosen(data: QueryDict, name: str, among: QuerySet[M]) -> list[M]:
    """The rows that a request names, which must be among those on offer."""
    wanted = set(data.getlist(name))
    rows = [row for row in among if str(row.pk) in wanted]
    if len(rows) < len(wanted):
        raise NotOnOffer(name)
    if not rows:
        raise Refusal(_("Choose one first."), name)
    return rows


def chosen(data: QueryDict, name: str, among: QuerySet[M]) -> M:
    return all_chosen(data, name, among)[0]


def maybe_chosen(data: QueryDict, name: str, among: QuerySet[M]) -> M | None:
    return chosen(data, name, among) if data.get(name) else None


def too_large(limit: int) -> str:
    return _("The file is too large. The limit is %(limit)d MB.") % {"limit": limit // MB}


def uploaded_file(request: HttpRequest, limit: int) -> "UploadedFile[bytes]":
    if (file := request.FILES.get("file")) is None:
        raise Refusal(_("Choose a file first."), "file")
    if (file.size or 0) > limit:
        raise Refusal(too_large(limit), "file")
    return file
