"""Fortune: nothing is at risk, and the GM is unsure."""

from enum import StrEnum


class Fortune(StrEnum):
    NO = "no"
    PARTLY = "partly"
    YES = "yes"


def read(score: int, faces: tuple[int, ...]) -> Fortune:
    """One die says yes or no; two give three grades, like a roll against nature."""
    under = [face < score for face in faces]
    return Fortune.YES if all(under) else Fortune.PARTLY if any(under) else Fortune.NO
