"""Files inside a ZIP, as exports and backups hold them: each once, and named by its content."""

import zlib
from collections.abc import Iterable
from hashlib import sha256
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from campaigns.common.files import MB

FOLDER = "files/"
LARGEST_FILE = 50 * MB
DAMAGE = (BadZipFile, EOFError, KeyError, OverflowError, RuntimeError, ValueError, zlib.error)
"""zipfile has no one error for a bad file: it depends on which byte is wrong."""


def add_file(archive: ZipFile, data: bytes, suffix: str) -> str:
    """Add it unless it is there already, and return its name. Its own format has packed it."""
    name = f"{FOLDER}{sha256(data).hexdigest()}{suffix}"
    try:
        archive.getinfo(name)
    except KeyError:
        archive.writestr(name, data, ZIP_STORED)
    return name


def check_places(members: Iterable[ZipInfo]) -> None:
    """Refuse a member said to lie before the start. zipfile would seek there and blame the disk."""
    if any(each.header_offset < 0 for each in members):
        raise BadZipFile


def is_plain(member: ZipInfo) -> bool:
    """Tell whether it is packed as usual. zipfile would unpack the other kinds without bound."""
    return member.compress_type in (ZIP_STORED, ZIP_DEFLATED) and not member.flag_bits & 1


def read_file(archive: ZipFile, name: str) -> bytes:
    """Return the file, or no bytes if it is missing, damaged or too large."""
    try:
        member = archive.getinfo(name)
        is_padded = member.compress_size > 2 * member.file_size + 1024
        if is_padded or member.file_size > LARGEST_FILE or not is_plain(member):
            return b""
        with archive.open(member) as file:
            return file.read(member.file_size + 1)  # to its end, where the checksum is compared
    except (*DAMAGE, OSError):
        return b""
