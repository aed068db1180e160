"""A session's recap as it is written. Someone's words are never taken for Markdown."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from django.template.defaultfilters import floatformat

from campaigns.common.prose import literal

if TYPE_CHECKING:
    from campaigns.journal.entries import Edited

T = TypeVar("T")
SUBJECT = "subject"


def event_link(place: int) -> str:
    return f"then.{place}"


def subject_among(touched: Iterable[str], links: Mapping[str, str], label: str) -> str:
    """Find the key of an entry's subject of one model: the linked row, or else the only one."""
    keys = {key for key in touched if key.startswith(f"{label}:")}
    if links.get(SUBJECT) in keys:
        return links[SUBJECT]
    return keys.pop() if len(keys) == 1 else ""


def bold(name: str) -> str:
    return f"**{literal(name)}**"


def with_words(sentence: str, words: str) -> str:
    return f"{sentence} *{literal(words)}*" if words else sentence


def times(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name


def grouped(amount: float) -> str:
    return floatformat(amount, "-2g")


@dataclass
class Line:
    """A later entry may rewrite it. With no sentence, it is left out."""

    sentence: str | Callable[[], str]
    """A function is called last of all, when every correction is known."""
    words: str = ""
    mark: str = "- "

    @property
    def text(self) -> str:
        sentence = self.sentence() if callable(self.sentence) else self.sentence
        return sentence and with_words(sentence, self.words)

    def rename(self, edit: "Edited") -> None:
        if edit.field.endswith(".words"):
            self.words = str(edit.new)


class Story:
    """Entries add to it in order, each by its own `tell`.

    It is cached as it stands when a session begins, so what a lasting kind hands to `follow`, or
    keeps in a thread, must be something that `pickle` can copy: a method, and no local function.
    """

    HEADING = "### "

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.is_heard = False
        """Entries of other sessions say nothing, but they set the scene, or correct a line."""
        self.is_nested = False
        self.chapter = 0
        self.touched: set[str] = set()
        self.links: Mapping[str, str] = {}
        self.about = ""
        """The key of the row that the event now being told is about, if it has one."""
        self.followers = defaultdict[str, list[Callable[["Edited"], None]]](list)
        self.threads: dict[type, Any] = {}

    def turn_to(self, touched: Iterable[str], links: Mapping[str, str], *, is_heard: bool) -> None:
        """Begin the next entry, given the keys of its rows."""
        self.is_nested &= is_heard == self.is_heard
        self.touched, self.links, self.about, self.is_heard = set(touched), links, "", is_heard

    def keys(self, label: str) -> set[str]:
        return {key for key in self.touched if key.startswith(f"{label}:")}

    def subject(self, label: str) -> str:
        """Find the key of the row of this model that the present event or entry is about."""
        is_events = self.about.startswith(f"{label}:")
        return self.about if is_events else subject_among(self.touched, self.links, label)

    def thread(self, kind: Callable[["Story"], T]) -> T:
        """Return the story's one object of that class, in which an app keeps how things stand."""
        assert isinstance(kind, type)
        if kind not in self.threads:
            self.threads[kind] = kind(self)
        found: T = self.threads[kind]
        return found

    def say(self, sentence: str | Callable[[], str], words: str = "") -> Line:
        if not self.is_heard:
            return Line("")
        self.lines.append(Line(sentence, words, "  - " if self.is_nested else "- "))
        return self.lines[-1]

    def head(self, heading: str) -> None:
        self.is_nested, self.chapter = False, self.chapter + 1
        self.say(heading).mark = self.HEADING

    def follow(self, keys: Iterable[str], correct: Callable[["Edited"], None]) -> None:
        """Hear of later edits to these rows, in the fields that a kind's `corrected_by` names."""
        for key in keys:
            if correct not in self.followers[key]:
                self.followers[key].append(correct)

    def follow_words(self, keys: Iterable[str], line: Line) -> None:
        """Give a line the words that its wound or trauma gets later, even a week later."""
        if line.sentence:
            self.follow(keys, line.rename)

    def markdown(self) -> Iterator[str]:
        heading = ""  # waits for a line, since a day on which nothing happened needs none
        for line in self.lines:
            if line.mark == self.HEADING:
                heading = f"\n{line.mark}{line.text}\n\n"
            elif text := line.text:
                yield f"{heading}{line.mark}{text}"
                heading = ""
