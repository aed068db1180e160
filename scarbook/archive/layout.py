"""What a file holds, read from the models: a new field or row is carried without a word here."""

from functools import cache
from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.db import models

from campaigns.journal.models import Entry
from campaigns.models import Campaign, CampaignRow, Knock, Member, Row
from scarbook.pictures.models import Image, Portrait
from scarbook.play.models import Condition
from sheets.models import Character, HouseClass, Item, SheetRow

FORMAT = "scarbook"
VERSION = 1

STAY_BEHIND: dict[type[Row], tuple[str, ...]] = {
    Campaign: ("is_demo", "deleted", "stamps"),
    Character: ("former_player",),  # a file says `player`
    Entry: ("trail", "request_key"),
}

Values = dict[str, Any]


def label(model: type[Row]) -> str:
    return model._meta.label_lower


@cache
def every_kind() -> dict[str, type[Row]]:
    """All that an entry can touch, by label."""
    return {label(model): model for model in apps.get_models() if issubclass(model, Row)}


def _travels(model: object) -> bool:
    # People and their devices belong to a server. They knock again, for their old seats.
    is_row = isinstance(model, type) and issubclass(model, CampaignRow)
    return is_row and model not in (Member, Knock)


@cache
def fields(model: type[Row]) -> "dict[str, models.Field[Any, Any]]":
    def is_carried(field: "models.Field[Any, Any]") -> bool:
        if field.is_relation:
            return _travels(field.related_model)
        if model is Campaign and isinstance(field, models.CharField | models.TextField):
            return field.name in model.editable  # a text that nobody types is a token
        return not field.primary_key and field.name not in STAY_BEHIND.get(model, ())

    return {field.name: field for field in model._meta.concrete_fields if is_carried(field)}


@cache
def links(model: type[Row]) -> "dict[str, models.ForeignKey[Any, Any]]":
    return {name: f for name, f in fields(model).items() if isinstance(f, models.ForeignKey)}


def target(link: "models.ForeignKey[Any, Any]") -> type[Row]:
    return every_kind()[link.target_field.model._meta.label_lower]


def may_dangle(link: "models.ForeignKey[Any, Any]") -> bool:
    return not link.db_constraint  # type: ignore[attr-defined]


@cache
def campaign_models() -> tuple[type[Row], ...]:
    """Each after those that it refers to, which puts the log last."""
    rows = [model for model in every_kind().values() if _travels(model) and model is not Entry]
    needs = {
        model: [target(link) for link in links(model).values() if target(link) in rows]
        for model in rows
    }
    order = TopologicalSorter({m: [each for each in needs[m] if each is not m] for m in rows})
    return (*order.static_order(), Entry)


@cache
def sheet_lines() -> tuple[type[Row], ...]:
    """What is written on a sheet, as opposed to what is pending at the table."""
    own = (each for each in campaign_models() if each._meta.app_label == "sheets")
    return (*(model for model in own if issubclass(model, SheetRow | Item)), Condition, Portrait)


def character_models() -> tuple[type[Row], ...]:
    return (HouseClass, Image, Character, *sheet_lines())
