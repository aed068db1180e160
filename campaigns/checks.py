"""System checks that stop a model whose secrets, or whose undo, would go wrong in silence."""

import re
from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.core.checks import Error, Tags, register
from django.db import models

from campaigns.models import Row

SOUNDS_SECRET = re.compile(r"(is_)?(secret|hidden)")
DECLARE = (
    "Set `audience` to MEMBERS, GMS or, for a secret flag, "
    '`Audience(where={"secret": False})`, from campaigns.audience.'
)


def mistakes(model: type[Row]) -> Iterator[Error]:
    if not hasattr(model, "audience"):
        yield Error("It does not say who may see it.", DECLARE, model, "campaigns.E001")
        return
    fields = {each.name: each for each in model._meta.get_fields()}
    for name in ("is_secret", "visible_to"):
        definer = next(each for each in model.__mro__ if name in vars(each))
        if definer is not Row and name not in fields:
            yield Error(f"Its own `{name}` would hide nothing.", DECLARE, model, "campaigns.E002")
    for name, field in fields.items():
        is_flag = isinstance(field, models.BooleanField) and SOUNDS_SECRET.fullmatch(name)
        if is_flag and model.audience.players and name not in model.audience.where:
            yield Error(f"Its audience ignores `{name}`.", DECLARE, model, "campaigns.E003")
        if isinstance(field, models.ManyToManyField):
            hint = "Link the two with a CampaignRow of their own."
            yield Error(f"Undo cannot follow `{name}`.", hint, model, "campaigns.E004")


@register(Tags.models)
def check_rows(**_: Any) -> list[Error]:
    rows = [model for model in apps.get_models() if issubclass(model, Row)]
    return [error for model in rows for error in mistakes(model)]
