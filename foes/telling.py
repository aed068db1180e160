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


@dataclass
class Opening:
    """The line that begins a meeting, which reads as a fight's once it has come to blows."""

    foes: Sequence[Counted] = ()
    is_fight: bool = False
    goes_on: bool = False

    def __call__(self) -> str:
        sentences = {
            (False, False): _("**A meeting** with %(foes)s."),
            (True, False): _("**A fight** with %(foes)s."),
            (False, True): _("**The meeting** with %(foes)s goes on."),
            (True, True): _("**The fight** with %(foes)s goes on."),
        }
        return sentences[self.is_fight, self.goes_on] % {"foes": named(self.foes)}


class Fight:
    """It knows only the foes in plain sight, so a secret entry tells it nothing that is secret."""

    def __init__(self, story: Story) -> None:
        self.story = story
        self.bands: list[Band] = []
        self.chapter = story.chapter
        self.opening = Opening()
        self.fates: list[str] = []
        """Of those who have left, for a meeting that has no ending to sum them up."""
        self.vanished: set[str] = set()
        self.last_line = Line("")
        """The keys of the last to be hidden, and the ending that their return takes back."""

    def say(self, sentence: str, foes: Sequence[Counted]) -> Line:
        return self.story.say(lambda: sentence % {"foes": named(foes)})

    def open(self, opening: Opening) -> None:
        self.story.is_nested, self.opening = False, opening
        self.story.say(opening)
        self.story.is_nested, self.chapter = True, self.story.chapter

    def note(self, *, is_fight: bool) -> None:
        self.opening.is_fight = is_fight

    def resume(self, foes: Sequence[Counted] = ()) -> None:
        """A fight that began in another session, or on another day, is named again."""
        if not self.story.is_nested and (foes := list(foes or self.bands)):
            self.open(Opening(foes, self.opening.is_fight, goes_on=True))

    def join(self, foes: Sequence[Counted], *, is_fight: bool) -> None:
        links = (self.story.links.get(foe_link(place)) for place in range(len(foes)))
        bands = [
            Band(foe.name, foe.count, (key,) if key else tuple(self.story.keys(FOE)))
            for foe, key in zip(foes, links, strict=True)
        ]
        if self.bands and self.chapter == self.story.chapter:
            self.resume()
            self.say(_("More come: %(foes)s."), bands)
            self.bands += bands
            self.note(is_fight=is_fight)
        elif self.vanished.intersection(key for band in bands for key in band.keys):
            self.last_line.sentence, self.bands = "", list(bands)
            self.open(Opening(bands, is_fight, goes_on=True))
        else:
            self.open(Opening(bands, is_fight))
            self.bands, self.fates = list(bands), []
        self.vanished = set()
        self.story.follow((key for band in bands for key in band.keys), self.correct)

    def correct(self, edit: Edited) -> None:
        keys = self.story.keys(FOE)
        for band in self.bands:
            if edit.what == band.name and keys.intersection(band.keys):
                if edit.field == f"{FOE}.name":
                    band.name = str(edit.new)
                elif edit.field == f"{FOE}.count" and isinstance(edit.new, int):
                    band.count = edit.new

    def leave(self, name: str, fates: Sequence[str] = ()) -> None:
        keys = self.story.keys(FOE)
        gone = [band for band in self.bands if band.name == name and keys.intersection(band.keys)]
        if not gone:
            return
        if self.chapter == self.story.chapter:
            self.resume()
        self.bands.remove(gone[0])
        self.fates += fates
        if self.story.is_nested and self.bands:
            self.say(_("Gone from the scene: %(foes)s."), gone[:1])
        elif self.story.is_nested:
            self.end(" ".join([_("It ends with no foe left in the scene."), *self.fates]))
            self.vanished = set(gone[0].keys)

    def end(self, sentence: str) -> None:
        self.last_line = self.story.say(sentence)
        self.bands, self.opening, self.story.is_nested = [], Opening(), False
