"""Checked rows wait in a temporary file until they are stored, since a log has no limit."""

import os
import pickle
import weakref
from collections.abc import Iterator, Mapping
from tempfile import SpooledTemporaryFile

from scarbook.archive.layout import Values
from scarbook.archive.parsing import LARGEST_PIECE


class Rows(Mapping[int, Values]):
    """By their ids in the file. Each look-up gives a new copy."""

    def __init__(self) -> None:
        self.file = SpooledTemporaryFile(LARGEST_PIECE)  # noqa: SIM115 - it lives as long as this
        weakref.finalize(self, self.file.close)
        self.places: dict[int, int] = {}

    def add(self, number: int, row: Values) -> None:
        self.places[number] = self.file.seek(0, os.SEEK_END)
        pickle.dump(row, self.file)

    def __getitem__(self, number: int) -> Values:
        self.file.seek(self.places[number])
        row: Values = pickle.load(self.file)
        return row

    def __contains__(self, number: object) -> bool:
        return number in self.places

    def __iter__(self) -> Iterator[int]:
        return iter(self.places)

    def __len__(self) -> int:
        return len(self.places)
