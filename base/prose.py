"""Between HTML, Markdown and plain text."""

import re
from functools import cache
from html import unescape
from typing import TYPE_CHECKING

from django.utils.safestring import SafeString

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

TAGS = {
    *("p", "br", "hr", "em", "strong", "s", "a", "code", "pre", "blockquote", "ul", "ol", "li"),
    *("h3", "table", "thead", "tbody", "tr", "th", "td"),
}


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # few pages need it

    options = {"html": False, "breaks": True}
    return MarkdownIt("commonmark", options).enable(["table", "strikethrough"]).disable("image")


def markdown(text: str) -> SafeString:
    """No raw HTML, and no picture, which would call another site. Headings sit under the page's."""
    import nh3

    html = re.sub(r"<(/?)h\d>", r"<\1h3>", parser().render(text))
    attributes = {"a": {"href"}, "ol": {"start"}}
    schemes = {"http", "https", "mailto"}
    return SafeString(nh3.clean(html, tags=TAGS, attributes=attributes, url_schemes=schemes))


def literal(text: object) -> str:
    """Someone's words, so that Markdown leaves them alone and a chat pings nobody."""
    escaped = re.sub(r"[\\`*_~\[\]<>|#&]", r"\\\g<0>", " ".join(str(text).split()))
    return escaped.replace("@", "@\u200b")


def plain(html: str) -> str:
    """One of our own fragments, as a line of text."""
    html = re.sub(r"<text[^>]*>(\d+)</text>", r"[\1] ", html)
    parts = (
        re.sub(r"<[^>]*>", "", part)
        for part in re.split(r'</p>|</li>|<br>|<span class="outcome">', html)
    )
    return " · ".join(filter(None, (" ".join(unescape(part).split()) for part in parts)))
