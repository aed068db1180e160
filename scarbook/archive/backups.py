"""A whole server in one file: a ZIP of a SQLite snapshot, the secret key, a manifest
and the pictures.

ZIP brings checksums. SQLite alone would not notice a changed byte in someone's notes.
"""

import json
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import Error, connections
from django.utils import timezone

from scarbook.archive import backup_pictures, epochs, snapshots, zips

FORMAT = "scarbook-backup"
PLAIN, POOLED, WITH_FILES = 1, 2, 3
"""The versions, by where the pictures are: in the snapshot, in 0.2's pool, or in the ZIP."""
MANIFEST, SNAPSHOT, KEY = "backup.json", "scarbook.sqlite3", "secret-key"
SCRATCH = ".scarbook-partial-"
RESTORING = f"{SCRATCH}restore-"
ABANDONED_AFTER = 60 * 60
SMALL = 4096
"""The most that is read of a manifest or a key."""

FOREIGN = "it is not a Scarbook backup"
DAMAGED = "it is damaged or incomplete"
NEWER = "it was made by a newer Scarbook, so upgrade this one first"


class Failure(Exception):
    """Its message is the cause, to follow "Cannot restore FILE: "."""


class DamagedDatabase(Failure):
    pass


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Failure(error.strerror or str(error)) from error
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise DamagedDatabase("the database is damaged") from error
        raise Failure(str(error)) from error
    except Error as error:
        lines = str(error).strip().splitlines() or [type(error).__name__]
        # PostgreSQL names the table and the column further down, followed by the row's text.
        place = [line.split(":")[1].strip() for line in lines if line.startswith("CONTEXT:")]
        raise Failure(", in ".join([lines[0], *place])) from error


def in_postgresql() -> bool:
    return connections["default"].vendor == "postgresql"


def database_files() -> list[Path]:
    """The database, then its journals."""
    name = settings.DATABASES["default"]["NAME"]
    return [Path(f"{name}{suffix}") for suffix in ("", "-wal", "-shm", "-journal")]


def make_snapshot(snapshot: Path) -> None:
    """Copy the database as of one moment. It is one read transaction, so no move waits."""
    if in_postgresql():
        live = connections["default"]
        if snapshots.is_empty(live):
            raise Failure("the database that DATABASE_URL names is empty")
        if snapshots.is_newer(live):
            raise Failure("the database belongs to a newer Scarbook, so upgrade this one first")
        snapshots.dump(live, snapshot)
        return
    with (
        closing(sqlite3.connect(f"{database_files()[0].as_uri()}?mode=rw", uri=True)) as file,
        closing(sqlite3.connect(snapshot)) as copy,
    ):
        file.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def load_snapshot(snapshot: Path) -> None:
    """Make the snapshot the database, using it up. Nothing may have the old one open."""
    database, *journals = database_files()
    for journal in journals:
        journal.unlink(missing_ok=True)
    put_in_place(snapshot, database)


def put_in_place(finished: Path, target: Path) -> None:
    """After a power cut, the target is the old file or the whole new one."""
    finished.chmod(0o600)
    with finished.open("r+b") as file:
        os.fsync(file.fileno())
    finished.replace(target)


def sweep(folder: Path) -> None:
    """Remove what backups that were killed have left there. A recent one may still be at work."""
    for scratch in folder.glob(f"{SCRATCH}*"):
        with suppress(OSError):
            if time.time() - scratch.stat().st_mtime > ABANDONED_AFTER:
                shutil.rmtree(scratch)


def sweep_restores() -> None:
    """For whoever holds the data folder, and so knows that no restore is at work."""
    for scratch in settings.DATA.glob(f"{RESTORING}*"):
        shutil.rmtree(scratch, ignore_errors=True)
    sweep(settings.DATA)


def check_whole(snapshot: Path) -> None:
    with closing(sqlite3.connect(snapshot)) as database:
        if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise DamagedDatabase("the database is damaged")


def check_known(snapshot: Path) -> None:
    """An older database can be migrated. A newer one cannot."""
    with snapshots.opened(snapshot) as database:
        if snapshots.is_empty(database):
            raise Failure(FOREIGN)
        if snapshots.is_newer(database):
            raise Failure(NEWER)


def looks_like_backup(file: Path) -> bool:
    """By the name of its first member, which a backup that was cut short still has."""
    with file.open("rb") as stream:
        start = stream.read(30 + len(MANIFEST))
    return start.startswith(b"PK") and start.endswith(MANIFEST.encode())


@explained()
def back_up(file: Path) -> list[str]:
    """Write the backup, and name the pictures that were too damaged to go into it."""
    file = Path(os.path.realpath(file))
    if file in database_files() or (
        file.exists()
        and not (file.is_file() and (looks_like_backup(file) or not file.stat().st_size))
    ):
        raise Failure("something other than a backup has that name")
    made = timezone.now().isoformat()
    sweep(file.parent)
    with TemporaryDirectory(prefix=SCRATCH, dir=file.parent) as scratch:
        snapshot, packed = Path(scratch, SNAPSHOT), Path(scratch, "packed")
        make_snapshot(snapshot)
        check_whole(snapshot)  # or bad backups would push the good ones out
        version = WITH_FILES if backup_pictures.can_move_out(snapshot) else PLAIN
        manifest = {"format": FORMAT, "version": version, "made": made}
        with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(MANIFEST, json.dumps(manifest))
            archive.writestr(KEY, settings.SECRET_KEY)
            lost = backup_pictures.move_out(snapshot, archive) if version == WITH_FILES else []
            archive.write(snapshot, SNAPSHOT)
        put_in_place(packed, file)
    return lost


def manifest_of(archive: ZipFile) -> Any:
    with archive.open(MANIFEST) as manifest:
        return json.loads(manifest.read(SMALL))


def unpack(file: Path, folder: Path) -> int:
    """Write the snapshot and key into the folder, if their checksums hold. Return the version."""
    file.stat()  # so that a missing file is called missing
    if not file.is_file():
        raise Failure(FOREIGN)
    ours = looks_like_backup(file)
    try:
        with ZipFile(file) as archive:
            ours_within = (e for e in archive.infolist() if e.filename in (MANIFEST, KEY, SNAPSHOT))
            zips.check_places(ours_within)
            manifest = manifest_of(archive)
            if manifest["format"] != FORMAT:
                raise Failure(FOREIGN)
            if manifest["version"] > WITH_FILES:
                raise Failure(NEWER)
            if archive.getinfo(SNAPSHOT).file_size > shutil.disk_usage(folder).free:
                raise Failure("the data folder’s disk has no room for it")
            (folder / KEY).write_text(archive.open(KEY).read(SMALL).decode("ascii"))
            with archive.open(SNAPSHOT) as packed, (folder / SNAPSHOT).open("wb") as snapshot:
                shutil.copyfileobj(packed, snapshot)
            return int(manifest["version"])
    except (*zips.DAMAGE, TypeError) as error:
        raise Failure(DAMAGED if ours else FOREIGN) from error


def bring_back_pictures(snapshot: Path, file: Path, version: int) -> list[str]:
    """Take them from the backup, or else from those beside it or in the data folder."""
    if version == PLAIN:
        return []
    folders = list(dict.fromkeys([file.resolve().parent, settings.DATA / "backups"]))
    if version == POOLED:
        source = backup_pictures.from_pools(folders)
    else:
        others = (each for folder in folders for each in sorted(folder.glob("*.zip"), reverse=True))
        source = backup_pictures.from_backups([file, *filter(is_readable_backup, others)])
    with source as find:
        return backup_pictures.bring_back(snapshot, find)


def is_readable_backup(file: Path) -> bool:
    with suppress(OSError):
        return file.is_file() and looks_like_backup(file)
    return False


def kept_folder() -> Path:
    """Where the backups go that nobody asked for."""
    folder: Path = settings.DATA / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def unused_name(reason: str) -> Path:
    return kept_folder() / f"{reason}-{timezone.now():%Y-%m-%d-%H%M%S-%f}.zip"


def set_aside() -> Path | None:
    """As a backup; or, if it is too damaged for that, as a folder of the files as they are."""
    if not database_files()[0].exists():
        return None
    aside = unused_name("before-restore")
    try:
        back_up(aside)
    except DamagedDatabase:
        aside = aside.with_suffix("")
        aside.mkdir(mode=0o700)
        for file in filter(Path.exists, [*database_files(), settings.DATA / KEY]):
            shutil.copy2(file, aside)
    return aside


def replace_sqlite(snapshot: Path) -> str | None:
    aside = set_aside()
    load_snapshot(snapshot)
    return str(aside) if aside else None


def replace_postgresql(snapshot: Path) -> str | None:
    live = connections["default"]
    if snapshots.is_newer(live):  # an upgrade is being taken back, and we cannot read its tables
        schema = f"before_restore_{timezone.now():%Y_%m_%d_%H%M%S}"
        snapshots.load(snapshot, live, keep_as=schema)
        return f"the PostgreSQL schema {schema}"
    aside = None if snapshots.is_empty(live) else unused_name("before-restore")
    if aside:
        back_up(aside)
    snapshots.load(snapshot, live)
    return str(aside) if aside else None


@explained()
def restore(file: Path) -> tuple[str | None, list[str]]:
    """Return where the data that it replaced now is, if there was any, and the lost pictures."""
    with TemporaryDirectory(prefix=RESTORING, dir=settings.DATA) as scratch:
        snapshot = Path(scratch, SNAPSHOT)
        version = unpack(file, Path(scratch))
        check_whole(snapshot)
        check_known(snapshot)
        lost = bring_back_pictures(snapshot, file, version)
        epochs.renew(snapshot)
        aside = replace_postgresql(snapshot) if in_postgresql() else replace_sqlite(snapshot)
        put_in_place(Path(scratch, KEY), settings.DATA / KEY)
    return aside, lost
