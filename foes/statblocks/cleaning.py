"""Undoing what PDFs, web pages and Markdown do to text, without losing the way back to it."""

import html
import re
import unicodedata
from bisect import bisect_left
from dataclasses import dataclass

from campaigns.common.lookalikes import TIMES, Tags

NOISE = re.compile(
    r"""(?![a-zA-Z0-9,.]|\ [a-zA-Z0-9])  # spares plain prose each of these tries
   (?:  (?P<newline>(?:<br\ ?/?>)?(?:\r\n?|[\n\v\f\x85\u2028\u2029]))
      | (?P<tag></?[a-zA-Z][a-zA-Z0-9]{0,9}(?:\s[^<>]{0,300})?/?>)
      | (?P<colour>\x1b\[[0-9;]{0,12}m)
      | (?P<entity>&\#?[a-zA-Z0-9]{1,8};)
      | (?P<hyphenation>(?<=[^\W\d_])[-\u00ad\u2010]\ ?\r?\n\ ?(?=[a-zà-ù]{2})|\u00ad\r?\n)
      | (?P<link>\[(?=[^\[\]\n]{1,80}\]\((?:http|[/\#.]))
               |\]\((?:http|[/\#.])[^\s()]{0,300}+\))
      | (?P<quote>^(?:>\ ?){1,4})
      | (?P<bullet>^\ {0,8}\*\ )
      | (?P<escape>\\[-*+\#.\[\]()_])
      | (?P<latex>\\[a-zA-Z]{2,14}\*?\{|(?<=[\w:.)])\})
      | (?P<tie>(?<=[\w:.}])~(?=[-\w]))
      | (?P<dash>(?<=\d)-{2,3}(?=\d))
      | (?P<stars>\*+)
      | (?P<spaces>[\ \u00a0]{2,})
      | (?P<other>[^\ -~]|[|_`]))""",
    re.VERBOSE | re.MULTILINE,
)
BOLD = re.compile(r"\*\*(\w[^*]{0,80})\*\*|<(?:b|strong)>([^<]{1,80})<|\\textbf\{([^{}]{1,80})\}")
TAGS = {
    **dict.fromkeys(["br", "p", "div", "tr", "li", "hr", "dt", "table", "caption"], "\n"),
    **dict.fromkeys(["/p", "/h1", "/h2", "/h3", "/h4", "/h5", "/h6", "/table"], "\n"),
    **dict.fromkeys(["h1", "h2", "h3", "h4", "h5", "h6"], "\n# "),
    **dict.fromkeys(["td", "th", "dd"], "\t"),
}
CHARACTERS = {
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("•▶►▪●◆", "- "),
    **dict.fromkeys("|\t", "\t"),
    **dict.fromkeys("_`", ""),
    "½": " 1/2",
    "¼": " 1/4",
    "⁄": "/",
    "º": "°",
    "∗": "*",
    "\n": "\n",
}


@dataclass(frozen=True)
class Cleaned:
    text: str
    pasted: str
    origins: list[int]
    """For each character of `text`, its place in `pasted`."""

    def bold(self) -> list[tuple[int, int]]:
        """Where `text` was in bold, in order."""
        spans = (each.span(each.lastindex or 0) for each in BOLD.finditer(self.pasted))
        return [(bisect_left(self.origins, a), bisect_left(self.origins, b)) for a, b in spans]

    def as_pasted(self, start: int, end: int) -> str:
        """The stretch with the markup that clings to it."""
        first = self.origins[start - 1] + 1 if start else 0
        last = self.origins[end] if end < len(self.text) else len(self.pasted)
        return self.pasted[first:last].strip()


def clean(pasted: str) -> Cleaned:
    pieces: list[str] = []
    origins: list[int] = []
    done = emphasis = 0
    tags = Tags(pasted)
    for noise in NOISE.finditer(pasted):
        start, end = noise.span()
        if noise.lastgroup == "tag" and not tags.is_markup(noise[0]):
            continue
        if noise.lastgroup == "stars":
            plain, emphasis = _stars(noise, emphasis)
        else:
            plain = _plain(noise)
            emphasis = 0 if plain == "\n" else emphasis
        pieces += pasted[done:start], plain
        origins += range(done, start)
        origins += [end - 1] * len(plain)
        done = end
    origins += range(done, len(pasted))
    return Cleaned("".join(pieces) + pasted[done:], pasted, origins)


def _stars(run: re.Match[str], emphasis: int) -> tuple[str, int]:
    """Stars after a number are the monster's own, less those that close an emphasis."""
    size = len(run[0])
    before = run.string[run.start() - 1 : run.start()]
    if TIMES.match(run.string, run.start()) or (before.isdigit() and size < emphasis):
        return run[0], emphasis
    if before.isdigit() or before in ("½", "*"):
        return "*" * max(size - emphasis, 0), max(emphasis - size, 0)
    opens = not emphasis and not before.isalpha()
    return "", size if opens else max(emphasis - size, 0)


def _plain(noise: re.Match[str]) -> str:
    found = noise[0]
    match noise.lastgroup:
        case "tag":
            return TAGS.get(found[1:-1].split()[0].rstrip("/").lower(), "")
        case "entity":
            return "".join(map(_character, html.unescape(found)))
        case "latex":
            return "\n# " if "section" in found else ""
        case "escape":
            return found[1]
        case "other":
            return _character(found)
        case kind:
            plain = {"newline": "\n", "spaces": " ", "tie": " ", "bullet": "- ", "dash": "-"}
            return plain.get(kind or "", "")


def _character(character: str) -> str:
    if character in CHARACTERS:
        return CHARACTERS[character]
    if unicodedata.category(character) in ("Cc", "Cf", "Cs"):
        return ""
    plain = unicodedata.normalize("NFKC", character)
    if unicodedata.category(character) == "No":  # "2¹" is not 21
        return f" {plain}"
    return plain if len(plain) <= 3 else character
