"""Older daily backups give up the pictures that the newest holds, which keeps a week small."""

import shutil
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from scarbook.archive import backup_pictures, backups, zips


def share_pictures(newest: Path) -> list[Path]:
    """Thin the earlier dailies beside this one, and return those that proved to be damaged.

    The one before it stays whole too, so that damage to one file costs the others nothing.
    """
    with ZipFile(newest) as archive:
        held = {name for name in archive.namelist() if name.startswith(zips.FOLDER)}
    earlier = sorted(each for each in newest.parent.glob("daily-*.zip") if each < newest)
    damaged = []
    for file in earlier[:-1] if held else ():
        try:
            thin(file, held)
        except zips.DAMAGE:
            damaged.append(file)
    return damaged


def thin(file: Path, held: set[str]) -> None:
    with TemporaryDirectory(prefix=backups.SCRATCH, dir=file.parent) as scratch:
        thinned = Path(scratch, "packed")
        with ZipFile(file) as old:
            zips.check_places(old.infolist())
            if held.isdisjoint(old.namelist()):
                return
            with ZipFile(thinned, "w", ZIP_DEFLATED, compresslevel=1) as new:
                for name in (backups.MANIFEST, backups.KEY, backups.SNAPSHOT):
                    with old.open(name) as source, new.open(name, "w", force_zip64=True) as copy:
                        shutil.copyfileobj(source, copy)
                for name in sorted(set(old.namelist()) - held):
                    if name.startswith(zips.FOLDER) and (data := zips.read_file(old, name)):
                        zips.add_file(new, data, Path(name).suffix)
        backups.put_in_place(thinned, file)


def drop_pool(folder: Path) -> None:
    """Delete release 0.2's pool of pictures once none of its dailies is left."""
    pool = folder / backup_pictures.POOL
    if pool.exists() and not any(map(needs_pool, folder.glob("*.zip"))):
        pool.unlink()


def needs_pool(file: Path) -> bool:
    with suppress(*zips.DAMAGE, OSError, TypeError), ZipFile(file) as archive:
        return bool(backups.manifest_of(archive)["version"] == backups.POOLED)
    return False
