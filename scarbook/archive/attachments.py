"""The files that come with an export's rows. Nothing is stored here.

A row's `files` names members of the ZIP around it. Release 0.2 wrote rows of Base64 instead.
"""

import io
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import PureWindowsPath
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZipFile, ZipInfo

import msgspec
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from campaigns.common.bidi import isolated
from campaigns.common.files import MB
from scarbook.adventures.models import Adventure, Room
from scarbook.archive import checking, layout, parsing, zips
from scarbook.archive.checking import Tables
from scarbook.archive.layout import Values
from scarbook.archive.parsing import BadFile
from scarbook.notes.models import Note
from scarbook.pictures import pieces
from scarbook.pictures.models import (
    SUFFIXES,
    Handout,
    Image,
    NotePicture,
    Original,
    Piece,
    Portrait,
    RoomPicture,
)
from sheets.models import Character

Names = dict[int, dict[str, str]]
"""For each image's id in the file, the name of each of its sizes."""


@dataclass(frozen=True)
class Attachment:
    length: int
    read: Callable[[], bytes]


Attachments = dict[int, dict[str, Attachment]]


class Rationed(io.RawIOBase):
    """A file that refuses a long read. zipfile reads a ZIP's whole index in one."""

    def __init__(self, file: IO[bytes], most: int | None) -> None:
        self.file, self.most = file, most

    def read(self, size: int = -1) -> bytes:
        if self.most and size > self.most:
            raise BadFile(_("The ZIP holds too many files to be a Scarbook export."))
        return self.file.read(size)

    def seek(self, offset: int, whence: int = 0) -> int:
        return self.file.seek(offset, whence)

    def seekable(self) -> bool:
        return True


def is_zip(file: IO[bytes]) -> bool:
    file.seek(0)
    return file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")


def last_part(name: str) -> str:
    """Drop the folders, which change when an export is unpacked and packed again."""
    return PureWindowsPath(name).name


def damaged() -> BadFile:
    return BadFile(_("The ZIP is damaged or cut short. Download or copy it again."))


def open_zip(file: IO[bytes]) -> ZipFile:
    # A full allowance of the smallest files needs a little under a 400th of it for its index.
    rationed = Rationed(file, max(MB, pieces.allowance() // 200))
    try:
        archive = ZipFile(rationed)
    except (*zips.DAMAGE, OSError) as error:
        raise damaged() from error
    rationed.most = None
    return archive


def member_with_rows(archive: ZipFile) -> ZipInfo:
    named = [(last_part(each.filename).lower(), each) for each in archive.infolist()]
    # macOS adds a hidden twin of each file.
    found = [(name, each) for name, each in named if name.endswith(".json") and name[0] != "."]
    if len(found) != 1:
        raise BadFile(_("The ZIP is no Scarbook export, which holds exactly one .json file."))
    ((name, member),) = found
    if name == "backup.json":
        raise BadFile(_("This is a backup of a whole server. Its host can restore it."))
    if not zips.is_plain(member):
        raise BadFile(_("The ZIP has a password, or is packed in an unusual way."))
    if member.header_offset < 0:  # zipfile would seek there, and blame the disk
        raise damaged()
    return member


@contextmanager
def json_in(archive: ZipFile, largest: int) -> Iterator[IO[bytes]]:
    member = member_with_rows(archive)
    if member.file_size > largest:  # zipfile never unpacks more than is stated
        raise parsing.too_large(largest)
    with TemporaryFile() as copy:
        try:
            with archive.open(member) as packed:
                shutil.copyfileobj(packed, copy)
        except zips.DAMAGE as error:
            raise damaged() from error
        yield copy


def take_names(images: Iterable[Values], names: Names) -> Iterator[Values]:
    """Move each row's `files` into `names` as the row goes by."""
    for row in images:
        given: Any = row.pop("files", {})
        if type(number := row.get("id")) is int:
            try:
                names[number] = msgspec.convert(given, dict[str, str])
            except msgspec.ValidationError as error:
                raise checking.wrong(checking.place(Image, number, "files")) from error
            for size in given.keys() - SUFFIXES.keys():
                raise checking.unknown(f"{layout.label(Image)}.files.{size}")
        yield row


def in_zip(archive: ZipFile | None, names: Names) -> Attachments:
    found: Attachments = defaultdict(dict)
    if archive:
        members = {last_part(each.filename): each for each in archive.infolist()}
        for number, sizes in names.items():
            for size, name in sizes.items():
                if member := members.get(last_part(name)):
                    read = partial(zips.read_file, archive, member.filename)
                    found[number][size] = Attachment(member.file_size, read)
    return found


def in_pieces(tables: Tables) -> Attachments:
    rows = tables.get(Piece, {})
    parts: dict[tuple[int, str], list[tuple[int, int, int]]] = defaultdict(list)
    for key, row in rows.items():
        length = len(row["data"].rstrip("=")) * 3 // 4
        parts[row["image"], row["size"]].append((row["number"], key, length))

    def read(keys: list[int]) -> bytes:
        return pieces.joined(rows[key]["data"] for key in keys)

    found: Attachments = defaultdict(dict)
    for (number, size), each in parts.items():
        _numbers, keys, lengths = zip(*sorted(each), strict=True)
        found[number][size] = Attachment(sum(lengths), partial(read, list(keys)))
    return found


def gather(
    archive: ZipFile | None, names: Names, tables: Tables, most: int
) -> tuple[Attachments, list[str]]:
    """Return the files that are whole, and remarks that name the pictures that are not."""
    listed = in_pieces(tables) | in_zip(archive, names)
    lengths = [each.length for sizes in listed.values() for each in sizes.values()]
    if max(lengths, default=0) > zips.LARGEST_FILE:
        message = _("One of the file’s pictures is too large. The limit is %(limit)d MB.")
        raise BadFile(message % {"limit": zips.LARGEST_FILE // MB})
    if sum(map(pieces.room_for, lengths)) > most:
        message = _("The file’s pictures are too large. The limit here is %(limit)d MB in all.")
        raise BadFile(message % {"limit": most // MB})
    whole = {
        number: {size: each for size, each in sizes.items() if each.read()}
        for number, sizes in listed.items()
    }
    lost = {n for n, sizes in names.items() if sizes.keys() - whole.get(n, {}).keys()}
    if not lost:
        return whole, []
    if archive:
        message = _("These pictures are damaged or missing in the ZIP: %(which)s")
    else:
        message = _("To import these pictures too, choose the ZIP that held this file: %(which)s")
    which = ", ".join(dict.fromkeys(titles(lost, tables))) or _("A picture")
    return whole, [message % {"which": Truncator(which).chars(2000)}]


def check_webp(files: Attachments) -> None:
    """Refuse what is not exactly one WebP. A player's portrait is shown to the whole table."""
    for number, sizes in files.items():
        for data in (each.read() for each in sizes.values()):
            stated = int.from_bytes(data[4:8], "little") + 8
            if (data[:4], stated, data[8:12]) != (b"RIFF", len(data), b"WEBP"):
                raise checking.wrong(checking.place(Image, number, "files"))


def titles(images: set[int], tables: Tables) -> Iterator[str]:
    """Name each picture by its own title, and by the sheet, page, room or adventure that has it."""
    places: dict[Any, Any] = {
        Portrait: Character,
        NotePicture: Note,
        RoomPicture: Room,
        Original: Adventure,
    }
    for model in (*places, Handout):
        for row in tables.get(model, {}).values():
            if row["image"] in images:
                title, where = isolated(row.get("title", "")), ""
                if place := places.get(model):
                    holder = tables[place][row[place._meta.model_name]]
                    where = isolated(str(checking.unsaved(place, holder)))
                yield f"{title} ({where})" if title and where else title or where or _("A picture")
