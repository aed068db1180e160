from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator


def between(low: int, high: int) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]
