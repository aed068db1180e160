"""Copies a whole database between PostgreSQL and a SQLite file, which is what a backup holds.

Tables are made from the migrations that the source has applied, not from today's models, so a
database can be copied before it is upgraded.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from django.db import connections, models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.backends.sqlite3.base import DatabaseWrapper as SQLite
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

BATCH = 100
"""Rows, of which each may hold 64 KB of a picture."""
Table = type[models.Model]


@contextmanager
def opened(file: Path) -> Iterator[Database]:
    """Under an alias that only this thread knows."""
    wanted = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": file}}
    with closing(SQLite(connections.configure_settings(wanted)["default"], "snapshot")) as database:
        connections[database.alias] = database
        try:
            yield database
        finally:
            del connections[database.alias]


def is_empty(database: Database) -> bool:
    return not MigrationRecorder(database).has_table()


def is_newer(database: Database) -> bool:
    """Whether it has had a migration that this Scarbook does not know."""
    known = MigrationLoader(None).disk_migrations
    applied = set(MigrationRecorder(database).applied_migrations())
    return bool(applied.difference(known, *(each.replaces for each in known.values())))


def tables(database: Database) -> list[Table]:
    loader = MigrationLoader(database)
    applied = [key for key in loader.applied_migrations if key in loader.graph.nodes]
    found = loader.graph.make_state(applied, real_apps=set()).apps.get_models(True)
    return [MigrationRecorder.Migration, *found]


def last_ids(database: Database) -> dict[str, int]:
    """The highest id that each table ever gave out. Undo brings deleted rows back by their ids."""
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
        else:
            cursor.execute(
                "SELECT table_name, pg_sequence_last_value("
                "  pg_get_serial_sequence(quote_ident(table_name), column_name)::regclass)"
                " FROM information_schema.columns"
                " WHERE table_schema = current_schema() AND is_identity = 'YES'"
            )
        return {table: last for table, last in cursor.fetchall() if last}


def reserve_ids(database: Database, used: dict[str, int]) -> None:
    """New rows will get higher ids than these."""
    present, known = database.introspection.table_names(), last_ids(database)
    with transaction.atomic(database.alias), database.cursor() as cursor:
        for table, last in used.items():
            if table not in present or last <= known.get(table, 0):
                continue
            if database.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
            else:
                for each in database.introspection.get_sequences(cursor, table):
                    cursor.execute("SELECT setval(%s, %s)", [each["name"], last])


@contextmanager
def ids_kept(database: Database) -> Iterator[None]:
    """Around migrations: SQLite alters a table by rebuilding it, which forgets deleted ids."""
    used = {} if is_empty(database) else last_ids(database)
    yield
    reserve_ids(database, used)


def copy_rows(table: Table, source: Database, target: Database) -> None:
    fields, quote = table._meta.local_concrete_fields, source.ops.quote_name
    name, columns = quote(table._meta.db_table), ", ".join(quote(str(f.column)) for f in fields)

    def adapted(row: tuple[Any, ...]) -> list[Any]:
        # Both databases hand JSON over as text, and take it so.
        return [
            value
            if isinstance(field, models.JSONField)
            else field.get_db_prep_value(value, target, prepared=True)
            for field, value in zip(fields, row, strict=True)
        ]

    with source.chunked_cursor() as reader, target.cursor() as writer:
        reader.execute(f"SELECT {columns} FROM {name}")
        batches = ([*map(adapted, rows)] for rows in iter(lambda: reader.fetchmany(BATCH), []))
        if target.vendor == "sqlite":
            places = ", ".join(["%s"] * len(fields))
            for batch in batches:
                writer.executemany(f"INSERT INTO {name} ({columns}) VALUES ({places})", batch)
        else:
            statement = f"COPY {name} ({columns}) FROM STDIN"
            with target.wrap_database_errors, writer.copy(statement) as stream:
                for row in chain.from_iterable(batches):
                    stream.write_row(row)


def copy(source: Database, target: Database) -> None:
    wanted = tables(source)
    # Leaving the editor builds the indexes and checks the foreign keys, so order does not matter.
    with target.schema_editor() as editor:
        for table in wanted:
            if not table._meta.auto_created:  # those come with their owners
                editor.create_model(table)
        for table in wanted:
            copy_rows(table, source, target)
    reserve_ids(target, last_ids(source))


def dump(live: Database, file: Path) -> None:
    """PostgreSQL as of one moment. No move waits for it."""
    with opened(file) as snapshot, transaction.atomic(live.alias), live.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        copy(live, snapshot)


def load(file: Path, live: Database, *, keep_as: str | None = None) -> None:
    """Replace what PostgreSQL holds and migrate it, all or nothing.

    The old tables are dropped, or moved to a new schema called `keep_as`.
    """
    quote = live.ops.quote_name
    with opened(file) as snapshot, transaction.atomic(live.alias), live.cursor() as cursor:
        if keep_as:
            cursor.execute(f"CREATE SCHEMA {quote(keep_as)}")
            for name in live.introspection.table_names():
                cursor.execute(f"ALTER TABLE {quote(name)} SET SCHEMA {quote(keep_as)}")
        else:
            for table in tables(live):
                cursor.execute(f"DROP TABLE IF EXISTS {quote(table._meta.db_table)} CASCADE")
        copy(snapshot, live)
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")  # pending checks would block ALTER TABLE
        executor = MigrationExecutor(live)
        executor.migrate(executor.loader.graph.leaf_nodes())
