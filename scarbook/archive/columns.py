"""The type of each value in a file's row, for msgspec. The models' validators come after it."""

from functools import cache
from typing import Annotated, Any, TypedDict

from django.db import models
from msgspec import Meta

from campaigns.journal.models import Entry
from campaigns.models import Row
from foes.models import Figure
from rules import actions
from rules.classes import HIGHEST_LEVEL
from scarbook.archive import layout
from scarbook.play.models import Consequence
from sheets.models import Character, Item, Protection, Spell

LARGEST = 999_999_999


def whole(least: int, most: int) -> Any:
    return Annotated[int, Meta(ge=least, le=most)]


Id = Annotated[int, Meta(ge=1, le=LARGEST)]
Uses = Annotated[int, Meta(ge=0, le=1000)]
Face = Annotated[int, Meta(ge=1, le=20)]
Level = Annotated[int, Meta(ge=1, le=HIGHEST_LEVEL)]
Calling = TypedDict("Calling", {"class": str, "level": Level})

NARROWER: dict[tuple[type[Row], str], Any] = {
    (Character, "classes"): list[Calling],
    (Character, "stress_boxes"): whole(1, 100),
    (Character, "swaps_left"): whole(0, actions.SWAPS),
    (Protection, "uses"): whole(0, 100),
    (Spell, "level"): whole(0, 20),
    (Spell, "heals"): whole(0, 20),
    (Figure, "taken"): Uses,
    (Figure, "spent"): dict[str, Uses],
    (Consequence, "failed"): list[Face],
    (Entry, "touched"): list[str],
    (Entry, "links"): dict[str, str],
    (Item, "earlier_finds"): list[Id],
}
"""What the models leave to the moves: the inside of JSON, and numbers that pages count out."""


def usual_type(field: "models.Field[Any, Any]") -> Any:
    match field:
        case models.ForeignKey():
            return Id
        case models.BooleanField():
            return bool
        case models.IntegerField():
            return whole(-LARGEST, LARGEST)
        case models.FloatField():
            return Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
        case models.JSONField():
            return type(field.get_default()) if field.has_default() else Any
    return str


@cache
def row_type(model: type[Row]) -> Any:
    types = {}
    for name, field in layout.fields(model).items():
        kind = NARROWER.get((model, name)) or usual_type(field)
        types[name] = kind | None if field.null else kind
    return TypedDict(model.__name__, types, total=False)  # type: ignore[operator]
