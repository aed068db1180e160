"""Translations ship as .po files and are compiled into the data folder, so nobody needs gettext."""

import shutil
from hashlib import sha256
from pathlib import Path
from tempfile import mkdtemp

from scarbook import folders

SOURCE = folders.ASSETS / "locale"


def sources() -> list[Path]:
    return sorted(SOURCE.glob("*/LC_MESSAGES/django.po"))


def compiled(data: Path) -> Path:
    """Named by content, since an upgrade or a downgrade may bring files of any date."""
    digest = sha256(b"".join(file.read_bytes() for file in sources())).hexdigest()[:16]
    folder = data / "locale-cache" / digest
    if not folder.is_dir():
        folder.parent.mkdir(exist_ok=True)
        scratch = Path(mkdtemp(prefix=digest, dir=folder.parent))
        compile_into(scratch)
        try:
            scratch.rename(folder)  # whole, or not there at all
        except OSError:  # another command was quicker
            shutil.rmtree(scratch)
        for other in folder.parent.iterdir():
            if not other.name.startswith(digest):
                shutil.rmtree(other, ignore_errors=True)
    return folder


def compile_into(folder: Path) -> None:
    # Only a version's first start needs Babel.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    for source in sources():
        target = folder / source.relative_to(SOURCE).with_suffix(".mo")
        target.parent.mkdir(parents=True, exist_ok=True)
        with source.open("rb") as text, target.open("wb") as binary:
            write_mo(binary, read_po(text))
