"""Who may see a model's rows. Queries, exports and live updates all follow from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


@dataclass(frozen=True, kw_only=True)
class Audience:
    """GMs see everything. This says what players do."""

    players: bool = True
    where: Mapping[str, Any] = field(default_factory=dict)
    """Only the rows with these values, as in `{"foe__hidden": False}`."""
    gm_fields: tuple[str, ...] = ()
    """Fields that they never see, on a row that they do."""
    gm_fields_while: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By a flag's name, the fields that pages leave out while it is set."""
    exported: bool = True
    """Whether their export has the rows that they see."""

    def players_rows(self, rows: QuerySet[M]) -> QuerySet[M]:
        if not self.players:
            return rows.none()
        rows = rows.filter(**self.where) if self.where else rows
        return rows.defer(*self.gm_fields) if self.gm_fields else rows

    def hides(self, row: Model) -> bool:
        values = {path: attrgetter(path.replace("__", "."))(row) for path in self.where}
        return not self.players or values != self.where

    def hidden_fields(self, row: Model) -> set[str]:
        veiled = (names for flag, names in self.gm_fields_while.items() if getattr(row, flag))
        return set(self.gm_fields).union(*veiled)


MEMBERS = Audience()
GMS = Audience(players=False)
