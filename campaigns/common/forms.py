"""Handing a view what a request says, ready to use."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from django import forms
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,\s])\d{3}(?:\1\d{3})*")


def ungrouped(typed: str) -> str:
    """Pages and modules write 1,000 or 1.000, and Django would read the second as one."""
    typed = typed.strip()
    match = GROUPED.fullmatch(typed)
    return typed.replace(match[1], "") if match else typed


def number_in(data: Mapping[str, Any], name: str) -> int | None:
    """From a query or the cookies, where anything else is as good as nothing."""
    text = data.get(name, "")
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


def path_in(data: Mapping[str, Any], name: str = "next") -> str:
    """Where to go on, if that is on this server."""
    path: str = data.get(name, "")
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""


class NumberField(forms.IntegerField):
    """A text box, because a number box would drop the mistyped text that it is handed back."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})

    def __init__(self, allowed: range, **kwargs: Any) -> None:
        super().__init__(min_value=allowed[0], max_value=allowed[-1], **kwargs)
        self.allowed = allowed

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(ungrouped(value) if isinstance(value, str) else value)
        except forms.ValidationError as error:
            raise forms.ValidationError(
                _("Enter a whole number from %(lowest)s to %(highest)s."),
                params={"lowest": self.allowed[0], "highest": self.allowed[-1]},
            ) from error


class EnumField(forms.TypedChoiceField):
    def __init__(self, enum: type[StrEnum], **options: Any) -> None:
        choices = [(member.value, member.value) for member in enum]
        super().__init__(choices=choices, coerce=enum, empty_value=None, **options)


class Words(forms.CharField):
    """A few optional words: no move waits for them."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"max_length": 120, "required": False, **options})
