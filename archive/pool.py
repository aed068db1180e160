"""Daily backups share one file of pictures beside them, and each holds only their digests."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path

NAME = "pictures.sqlite3"
PIECES = "pictures_piece"


class Incomplete(Exception):
    pass


@contextmanager
def attached(snapshot: Path, folder: Path) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect(snapshot, isolation_level=None)) as database:
        database.create_function("digest", 1, lambda text: sha256(text.encode()).hexdigest())
        database.execute("ATTACH ? AS pool", [str(folder / NAME)])
        yield database


def has_pictures(snapshot: Path) -> bool:
    with closing(sqlite3.connect(snapshot)) as database:
        has_table = database.execute(f"PRAGMA table_info({PIECES})").fetchone()
        return bool(has_table and database.execute(f"SELECT 1 FROM {PIECES}").fetchone())


def move_out(snapshot: Path, backup: Path) -> None:
    (backup.parent / NAME).touch(mode=0o600)
    with attached(snapshot, backup.parent) as database:
        database.execute(
            "CREATE TABLE IF NOT EXISTS pool.piece (digest TEXT PRIMARY KEY, last_in, data)"
        )
        database.execute(
            f"INSERT INTO piece SELECT digest(data), ?, data FROM {PIECES} WHERE true"
            " ON CONFLICT (digest) DO UPDATE SET last_in = max(last_in, excluded.last_in)",
            [backup.stem],
        )
        database.execute(f"UPDATE {PIECES} SET data = digest(data)")
        database.execute("VACUUM main")


def bring_back(snapshot: Path, backup: Path) -> None:
    if not (backup.parent / NAME).is_file():
        raise Incomplete
    with attached(snapshot, backup.parent) as database:
        sound = f"piece.digest = {PIECES}.data AND digest(piece.data) = piece.digest"
        try:
            database.execute(f"UPDATE {PIECES} SET data = (SELECT data FROM piece WHERE {sound})")
        except sqlite3.DatabaseError as error:
            raise Incomplete from error


def prune(folder: Path, oldest_backup: str) -> None:
    if (folder / NAME).exists():
        with closing(sqlite3.connect(folder / NAME)) as database, database:
            database.execute("DELETE FROM piece WHERE last_in < ?", [oldest_backup])
