"""Who is in the scene, as a recap follows it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from django.utils.translation import gettext as _

from campaigns.common.prose import literal
from campaigns.journal.entries import Edited
from campaigns.journal.telling import Line, Story, times

FOE = "foes.foe"


def foe_link(place: int) -> str:
    return f"foes.{place}"


class Counted(Protocol):
    name: str
    count: int


def named(foes: Sequence[Counted]) -> str:
    return ", ".join(times(literal(foe.name), foe.count) for foe in foes)


@dataclass(eq=False)
class Band:
    name: str
    count: int
    keys: tuple[str, ...]
    """Its row's key. An entry that links none leaves all its foes' keys, and the name decides."""


class Fight:
    """It knows only the foes in plain sight, so a secret entry tells it nothing that is secret."""

    def __init__(self, story: Story) -> None:
        self.story = story
        self.bands: list[Band] = []
        self.chapter = story.chapter
        self.opening = Line("")
        self.first: Sequence[Counted] = ()

    def say(self, sentence: str, foes: Sequence[Counted]) -> Line:
        return self.story.say(lambda: sentence % {"foes": named(foes)})

    def open(self, sentence: str, foes: Sequence[Counted]) -> None:
        self.story.is_nested = False
        self.opening, self.first = self.say(sentence, foes), foes
        self.story.is_nested, self.chapter = True, self.story.chapter

    def resume(self, foes: Sequence[Counted] = ()) -> None:
        """A fight that began in another session, or on another day, is named again."""
        if not self.story.is_nested and (foes := list(foes or self.bands)):
            self.open(_("**The fight** with %(foes)s goes on."), foes)

    def join(self, foes: Sequence[Counted]) -> None:
        links = (self.story.links.get(foe_link(place)) for place in range(len(foes)))
        bands = [
            Band(foe.name, foe.count, (key,) if key else tuple(self.story.keys(FOE)))
            for foe, key in zip(foes, links, strict=True)
        ]
        if self.bands and self.chapter == self.story.chapter:
            self.resume()
            self.say(_("More come: %(foes)s."), bands)
            self.bands += bands
        else:
            self.open(_("**A fight** with %(foes)s."), bands)
            self.bands = list(bands)
        self.story.follow((key for band in bands for key in band.keys), self.correct)

    def correct(self, edit: Edited) -> None:
        keys = self.story.keys(FOE)
        for band in self.bands:
            if edit.what == band.name and keys.intersection(band.keys):
                if edit.field == f"{FOE}.name":
                    band.name = str(edit.new)
                elif edit.field == f"{FOE}.count" and isinstance(edit.new, int):
                    band.count = edit.new

    def leave(self, name: str) -> None:
        keys = self.story.keys(FOE)
        gone = [band for band in self.bands if band.name == name and keys.intersection(band.keys)]
        if not gone:
            return
        if self.chapter == self.story.chapter:
            self.resume()
        self.bands.remove(gone[0])
        if self.story.is_nested and self.bands:
            self.say(_("Gone from the scene: %(foes)s."), gone[:1])
        elif self.story.is_nested:
            self.end(_("It ends with no foe left in the scene."))

    def end_in_peace(self) -> None:
        self.opening.sentence = _("**A meeting** with %(foes)s.") % {"foes": named(self.first)}
        self.end("")

    def end(self, sentence: str) -> None:
        self.story.say(sentence)
        self.bands, self.story.is_nested = [], False
