"""Queries that are compiled once.

On the pages that an evening is spent on, Django takes ten times longer to write a query's SQL than
the database takes to answer it. `@prepared` keeps the SQL, and reads the database every time.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache, wraps
from itertools import count
from typing import Any, Generic, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model, QuerySet
from django.db.models.query import get_related_populators

from campaigns.models import Campaign, Member

M = TypeVar("M", bound=Model)
P = ParamSpec("P")

LARGEST = 2**31 - 1
FIRST_SLOT = LARGEST - 10_000
"""Numbers from here up stand for the arguments while the SQL is written."""


class Varying(str):
    """A text that varies from call to call, as numbers do."""


class Compiled(Generic[M]):
    """What Django's own `ModelIterable` works out each time."""

    def __init__(self, queryset: QuerySet[M]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.model, self.compiler = queryset.model, compiler
        compiler.elide_empty = False  # so that `none()` has SQL too
        self.sql, self.params = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        self.converters = compiler.get_converters(columns)
        self.names = [
            columns[place].target.attname for place in compiler.klass_info["select_fields"]
        ]
        self.related = get_related_populators(  # type: ignore[call-arg]
            compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
        )

    def run(self, values: list[Any]) -> list[M]:
        slots = {
            form(n): value for n, value in enumerate(values, FIRST_SLOT) for form in (int, str)
        }
        with connection.cursor() as cursor:
            cursor.execute(self.sql, [slots.get(each, each) for each in self.params])
            rows = cursor.fetchall()
        found = []
        for row in self.compiler.apply_converters(rows, self.converters):
            instance = self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[: len(self.names)])
            for populator in self.related:
                populator.populate(row, instance)
            found.append(instance)
        return found


def split(argument: Any) -> tuple[Hashable, list[Any]]:
    """An argument's shape, which decides the SQL, and its values, which do not."""
    if isinstance(argument, Member):
        return (Member, argument.is_gm), [argument.pk, argument.campaign_id]
    if isinstance(argument, list):
        return (list, len(argument)), argument
    if isinstance(argument, Varying):
        return (int, None), [str(argument)]
    if type(argument) is int:
        return (int, None), [max(-1, min(argument, LARGEST))]
    return (None, argument), []


def stand_in(shape: Any, slots: Iterator[int]) -> Any:
    kind, detail = shape
    if kind is Member:
        return Member(pk=next(slots), campaign=Campaign(pk=next(slots)), is_gm=detail)
    if kind is list:
        return [next(slots) for _ in range(detail)]
    return next(slots) if kind is int else detail


def prepared(build: Callable[P, QuerySet[M]]) -> Callable[P, list[M]]:
    """Numbers, lists of numbers and members may vary from call to call, and must go into the
    query unchanged. Any other argument gets SQL of its own."""

    @lru_cache(maxsize=256)
    def compiled(shapes: tuple[Hashable, ...]) -> Compiled[M]:
        slots = count(FIRST_SLOT)
        unchecked: Callable[..., QuerySet[M]] = build
        return Compiled(unchecked(*(stand_in(shape, slots) for shape in shapes)))

    @wraps(build)
    def run(*arguments: Any) -> list[M]:
        shapes, values = zip(*map(split, arguments), strict=True)
        return compiled(shapes).run([value for some in values for value in some])

    return run  # type: ignore[return-value]


def hand_out(owners: list[Any], rows: list[M], link: str) -> dict[int, list[M]]:
    """The rows by their owner's id, each knowing its owner without a query."""
    shares: dict[int, list[M]] = {owner.pk: [] for owner in owners}
    by_pk = {owner.pk: owner for owner in owners}
    for row in rows:
        pk = getattr(row, f"{link}_id")
        row._state.fields_cache[link] = by_pk[pk]
        shares[pk].append(row)
    return shares
