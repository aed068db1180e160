"""One character challenges another."""

from campaigns.journal.facts import (
    D20,
    EVERYONE,
    Facts,
    Group,
    OfCharacter,
    Part,
)
from rules.actions import Action
from scarbook.play.entries.rolls import Score


class Challenged(OfCharacter):
    kind = "challenged"
    readers = EVERYONE

    rival: str
    action: Action
    words: str
    persuasion: bool


class Contestant(Part):
    who: str
    action: Action
    score: Score
    face: D20
    succeeds: bool
    margin: Score
    has_effect: bool
    favoured: bool


class Contested(Facts):
    kind = "contest"
    readers = EVERYONE
    groups = (Group.ROLLS,)

    sides: tuple[Contestant, Contestant]


class Refused(OfCharacter):
    kind = "refused"
    readers = EVERYONE


class GaveWay(OfCharacter):
    kind = "gave_way"
    readers = EVERYONE
