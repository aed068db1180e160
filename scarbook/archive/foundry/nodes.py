"""Walking JSON in which any value may be missing or of the wrong type."""

import html
import re
from dataclasses import dataclass

import nh3

from campaigns.common.text import folded

LONGEST_TEXT = 100_000
HUGE = 10**12
NUMBER = re.compile(r"([+-]?\d{1,3}(?:[,. ]\d{3})+(?!\d)|[+-]?\d{1,13})")
UNSTORABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
BLOCKS = {"p", "div", "br", "li", "tr", "hr", "blockquote", *(f"h{n}" for n in range(1, 7))}
LINK = re.compile(r"@\w{1,20}\[[^\[\]]{0,200}\]\{([^{}]{0,200})\}")
INLINE_ROLL = re.compile(r"\[\[(?:/\w{1,12} )?([^\[\]]{1,80})\]\]")


@dataclass(frozen=True)
class Node:
    value: object

    def __getitem__(self, path: str) -> "Node":
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Node(value)

    @property
    def fields(self) -> "Node":
        """Foundry 10 renamed "data" to "system"."""
        system = self["system"]
        return system if isinstance(system.value, dict) else self["data"]

    @property
    def bare(self) -> object:
        """Versions disagree on which values are wrapped in {"value": ...}."""
        return self.value.get("value") if isinstance(self.value, dict) else self.value

    @property
    def children(self) -> list["Node"]:
        return [Node(each) for each in self.bare] if isinstance(self.bare, list) else []

    @property
    def text(self) -> str:
        if isinstance(self.bare, str):
            return UNSTORABLE.sub("", self.bare[:LONGEST_TEXT]).strip()
        if isinstance(self.bare, float):
            return f"{self.bare:g}"
        return "" if self.number is None else str(self.number)

    @property
    def line(self) -> str:
        return " ".join(self.text.split())

    @property
    def number(self) -> int | None:
        value = self.bare
        if isinstance(value, str):
            found = NUMBER.match(value.strip()[:40])
            return int(re.sub("[,. ]", "", found[1])) if found else None
        if isinstance(value, bool) or not isinstance(value, int | float) or value != value:
            return None
        return int(max(-HUGE, min(value, HUGE)))

    @property
    def is_true(self) -> bool:
        return self.bare in (True, "true", "1")

    @property
    def prose(self) -> str:
        """HTML as plain text, with the words of Foundry's own links and rolls."""
        markup = nh3.clean(self.text, tags={*BLOCKS, "td", "th"}, attributes={"*": set()})
        markup = re.sub(r"</?t[dh]>\s*", " ", markup).replace("<li>", "\n- ")
        text = html.unescape(re.sub("<[^<>]*>", "\n", markup))
        text = INLINE_ROLL.sub(r"\1", LINK.sub(r"\1", UNSTORABLE.sub("", text)))
        return "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))


def words(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    return re.findall(r"[^\W_]+", folded(text[:200]))


def squeezed(text: str) -> str:
    return "".join(words(text))
