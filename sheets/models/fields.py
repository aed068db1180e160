from typing import Any

from django.db import models

from campaigns.fields import between
from rules import actions

LARGEST_AMOUNT = 999_999_999


def score(name: Any) -> "models.IntegerField[int, int]":
    limits = between(actions.LOWEST_SCORE, actions.HIGHEST_SCORE)
    return models.IntegerField(name, default=actions.AVERAGE_SCORE, validators=limits)


def override(name: Any) -> "models.IntegerField[int | None, int | None]":
    return models.IntegerField(name, null=True, blank=True, validators=between(1, 20))


def amount(name: Any, default: int = 0) -> "models.IntegerField[int, int]":
    return models.PositiveIntegerField(name, default=default, validators=between(0, LARGEST_AMOUNT))
