"""Finding the names of pages in a text, so that nobody has to learn a markup for links."""

import re
from collections import defaultdict
from collections.abc import Iterator
from html import escape, unescape
from typing import NamedTuple

from django.core.cache import cache
from django.urls import reverse
from django.utils.safestring import SafeString

from campaigns.common.search import WORD
from campaigns.common.text import folded
from campaigns.journal.cache import key
from campaigns.journal.stamps import Stamps
from campaigns.models import Member
from scarbook.notes.models import Note

TAG = re.compile(r"(<[^>]*>)")
NO_LINKS_IN = re.compile(r"</?(?:a|button|label|summary|svg|textarea|time)\b")


class Named(NamedTuple):
    words: tuple[str, ...]
    pk: int
    kind: str
    name: str


def words_in(text: str) -> list[re.Match[str]]:
    return [each for each in WORD.finditer(text) if each[0].isalnum()]


class Names:
    """Of the pages that one reader may see. Case, accents and punctuation do not matter."""

    def __init__(self, reader: Member) -> None:
        self.campaign_pk = reader.campaign_id
        found = defaultdict(list)
        for pk, kind, name in Note.visible_to(reader).values_list("pk", "kind", "name"):
            if words := tuple(folded(each[0]) for each in words_in(name)):
                found[words[0]].append(Named(words, pk, kind, name))
        self.by_first_word = {
            word: sorted(own, key=lambda e: -len(e.words)) for word, own in found.items()
        }

    def find(self, text: str) -> Iterator[tuple[int, int, Named]]:
        """Each with where it starts and ends. The longest name wins."""
        spans = words_in(text) if self.by_first_word else []
        words, place = tuple(folded(each[0]) for each in spans), 0
        while place < len(words):
            step = 1
            for named in self.by_first_word.get(words[place], ()):
                if words[place : place + len(named.words)] == named.words:
                    step = len(named.words)
                    yield spans[place].start(), spans[place + step - 1].end(), named
                    break
            place += step

    def link(self, html: str) -> SafeString:
        """`html` is ours and sound, so its text is all that stands between its tags."""
        parts, depth = TAG.split(html) if self.by_first_word else [], 0
        for place, part in enumerate(parts):
            if place % 2 and NO_LINKS_IN.match(part):
                depth += -1 if part.startswith("</") else 1
            elif not (place % 2 or depth) and part.strip():
                parts[place] = self.link_text(unescape(part))
        return SafeString("".join(parts) or html)

    def link_text(self, text: str) -> str:
        html, done = "", 0
        for start, end, named in self.find(text):
            page, tray = (
                reverse(to, args=[self.campaign_pk, named.pk]) for to in ("note", "note-tray")
            )
            link = f'<a class="named" href="{page}" hx-get="{tray}">{escape(text[start:end])}</a>'
            html, done = html + escape(text[done:start]) + link, end
        return html + escape(text[done:])


def names_for(reader: Member) -> Names:
    """A change to any name stamps everything, so that stamp tells when they are stale."""
    stamp = Stamps(reader).latest()
    name = key("names", reader.campaign.invite, reader.is_gm)
    held = vars(reader).get(name) or cache.get(name)  # a log asks for each of its lines
    if not held or held[0] != stamp:
        cache.set(name, held := (stamp, Names(reader)))
    vars(reader)[name] = held
    found: Names = held[1]
    return found
