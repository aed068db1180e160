"""Kept queries: a function's result is reused until a move changes a table that it read.

    @kept
    def burning(campaign: Campaign) -> list[Light]:
        return list(Light.present(campaign))

The first argument is the campaign, or a member if players get other rows than GMs. The function
is then handed a GM or a player who is nobody in particular. Other arguments count by their value.
Every call gets copies of its own. The result must not depend on the clock.

Results are kept only while a campaign `is_being_shown`. In a move, a command or a shell, and for
a campaign that was fetched some other way, the function simply runs.
"""

import zlib
from collections.abc import Callable, Sequence
from functools import partial, wraps
from hashlib import blake2b
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from django.core.cache import cache
from django.dispatch import Signal

from campaigns.journal.cache import key
from campaigns.journal.packing import pack, unpack
from campaigns.journal.reads import (
    Models,
    any_reader,
    bare_campaign,
    names_followed,
    note,
    noting_reads,
)
from campaigns.journal.stamps import latest_change
from campaigns.models import Campaign, Member, Row

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R", bound=Row)
Whose = TypeVar("Whose", Campaign, Member)

reused = Signal()
"""Sent with each `result` that was reused, and a function that works it out `again`."""


class Kept(NamedTuple):
    packed: bytes
    models: Models
    follows: frozenset[str]
    stamp: int


def find(name: str, campaign: Campaign, again: Callable[[], object]) -> tuple[Any] | None:
    """Return the result in a tuple, if it still stands."""
    found: Kept | None = cache.get(name)
    if not found or found.stamp != latest_change(campaign, found.follows):
        return None
    note(found.models)
    result = unpack(zlib.decompress(found.packed), campaign)
    reused.send(Kept, result=result, again=again)
    return (result,)


def keep(name: str, campaign: Campaign, result: T, models: Models, follows: frozenset[str]) -> T:
    """Keep the result, and return a copy as `find` would."""
    # The stamps were read before the rows, so a move in between only makes this stale at once.
    packed, stamp = pack(result), latest_change(campaign, follows)
    cache.set(name, Kept(zlib.compress(packed, 1), models, follows, stamp))
    copy: T = unpack(packed, campaign)
    return copy


def name_of(function: Callable[..., object], campaign: Campaign, *more: object) -> str:
    # The invite is random, so that a campaign never gets the rows of an earlier one with its id.
    return key(function.__module__, function.__qualname__, campaign.invite, *more)


def kept(function: Callable[Concatenate[Whose, P], T]) -> Callable[Concatenate[Whose, P], T]:
    def work_out(campaign: Campaign, is_gm: bool | None, given: bytes) -> T:
        copy = bare_campaign(campaign)
        arguments, named = unpack(given, copy)
        whose: Any = copy if is_gm is None else any_reader(copy, is_gm=is_gm)
        return function(whose, *arguments, **named)

    @wraps(function)
    def reusing(whose: Whose, /, *arguments: P.args, **named: P.kwargs) -> T:
        campaign, is_gm = (
            (whose.campaign, whose.is_gm) if isinstance(whose, Member) else (whose, None)
        )
        if not campaign.is_being_shown:
            return function(whose, *arguments, **named)
        given = pack((arguments, named))
        name, again = (
            name_of(function, campaign, is_gm, blake2b(given).hexdigest()),
            partial(work_out, campaign, is_gm, given),
        )
        if found := find(name, campaign, again):
            return found[0]  # type: ignore[no-any-return]
        with noting_reads() as models:
            result = again()
        return keep(name, campaign, result, models, names_followed(campaign, set(), models))

    return reusing


Lines = Callable[[Campaign, list[int], str], dict[int, T]]


def kept_for_each(function: Lines[T]) -> Callable[[Campaign, Sequence[Row], str], dict[int, T]]:
    """Keep, by id, what is read for each of some rows. One call reads for all that are stale.

    A result may hold no other row's lines, since they are followed only for their owner.
    """

    def work_out(campaign: Campaign, pk: int, kind: str) -> T:
        return function(bare_campaign(campaign), [pk], kind)[pk]

    def reusing(campaign: Campaign, rows: Sequence[Row], kind: str) -> dict[int, T]:
        if not campaign.is_being_shown:
            return function(campaign, [row.pk for row in rows], kind)
        results, stale = {}, {}
        for row in rows:
            name = name_of(function, campaign, row.key, kind)
            if found := find(name, campaign, partial(work_out, campaign, row.pk, kind)):
                results[row.pk] = found[0]
            else:
                stale[row] = name
        if stale:
            with noting_reads() as models:
                fresh = function(bare_campaign(campaign), [row.pk for row in stale], kind)
            for row, name in stale.items():
                follows = names_followed(row, models, set())
                results[row.pk] = keep(name, campaign, fresh[row.pk], models, follows)
        return results

    return reusing
