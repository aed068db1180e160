"""Checks kept queries all through the suite: each result that is reused is worked out again."""

from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import is_dataclass

from django.db import connection
from django.db.backends.signals import connection_created
from django.db.models import Model
from django.dispatch import receiver

from campaigns.journal.guard import WRITE, row_tables
from campaigns.journal.kept import reused
from campaigns.models import Campaign
from tests.caches import empty_caches

in_request = ContextVar("in_request", default=False)
is_checking = ContextVar("is_checking", default=False)


@contextmanager
def setting(variable):
    token = variable.set(True)
    try:
        yield
    finally:
        variable.reset(token)


def marking_requests(get_response):
    return setting(in_request)(get_response)


def forget_on_writing(execute, sql, *more):
    """A factory stamps nothing. The product's own writes must, so they get no such help."""
    if not in_request.get() and (write := WRITE.match(sql)) and write[1] in row_tables():
        empty_caches()
    return execute(sql, *more)


@receiver(connection_created)
def watch_writes(connection, **_):
    if forget_on_writing not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, forget_on_writing)


def plain(value):
    """Something that is equal to another only if all that it holds is."""
    if isinstance(value, Campaign):
        return value.pk
    if isinstance(value, Model):
        own = {name: each for name, each in vars(value).items() if not name.startswith("_")}
        return type(value), plain(own), plain(value._state.fields_cache)
    if isinstance(value, dict):
        return {name: plain(each) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    return plain(vars(value)) if is_dataclass(value) else value


@contextmanager
def uncounted():
    held = connection.force_debug_cursor, connection.execute_wrappers
    connection.force_debug_cursor, connection.execute_wrappers = False, []
    try:
        yield
    finally:
        connection.force_debug_cursor, connection.execute_wrappers = held


@receiver(reused)
def compare(result, again, **_):
    if not is_checking.get():  # what it reuses in turn is checked where that is asked for
        with setting(is_checking), uncounted():
            held, fresh = plain(result), plain(again())
        assert held == fresh, f"A kept result is stale.\n{held}\n{fresh}"
