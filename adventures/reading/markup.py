"""HTML, and Markdown by way of it."""

import re
from html.parser import HTMLParser

from markdown_it import MarkdownIt

from adventures.reading.lines import BREAK, LEAST_HEADING, PARAGRAPH, Line, tidy, unwrap

HTML = re.compile(r"<(?:!doctype html|html|body|p|h[1-6]|div|li|br|table)\b[^<>]{0,200}>", re.I)
MARKDOWN = re.compile(r"^#{1,6} +\S|\*\*\w[^*\n]{0,80}\*\*|^\w.*\n(?:===|---)+[-=]* *$", re.M)
FRONT_MATTER = re.compile(r"\A---\n(.{0,2000}?)\n---\n", re.DOTALL)
ATTRIBUTES = re.compile(r"^\{: ?[.#][^{}\n]{0,80}\} *$| \{#[\w-]{1,80}\} *$", re.MULTILINE)
HEADINGS = {f"h{rank}": rank for rank in range(1, 7)}
BLOCKS = {"p", "div", "blockquote", "pre", "table", "section", "article", "dt", "hr", "caption"}
BLOCKS |= {"ul", "ol", "title", "header", "footer", "nav", "figcaption", "summary", *HEADINGS}


def is_html(text: str) -> bool:
    """Markdown may hold tags too."""
    return bool(HTML.search(text)) and (text.lstrip()[0] == "<" or not is_markdown(text))


def is_markdown(text: str) -> bool:
    return bool(MARKDOWN.search(text))


def markdown_lines(text: str) -> list[Line]:
    """Tables are left as their lines, since Markdown drops the cells that have no heading."""
    if matter := FRONT_MATTER.match(text):
        fields = re.sub(r"(?im)^title: *[\"']?(.*?)[\"']?$", r"# \1", matter[1])
        text = fields.replace("\n", "  \n") + "\n\n" + text[matter.end() :]
    markdown = MarkdownIt("js-default", {"html": True}).disable(["table", "reference"])
    markdown.add_render_rule("softbreak", lambda *_: "<soft-break>")
    tokens = markdown.parse(ATTRIBUTES.sub("", text))
    for token in tokens:
        # Keys may skip a number, but "1." throughout is Markdown for counting.
        if token.type == "list_item_open" and token.info not in ("", "1"):
            token.attrSet("value", token.info)
    return html_lines(markdown.renderer.render(tokens, markdown.options, {}))


def html_lines(html: str) -> list[Line]:
    reader = _Reader()
    reader.feed(html.replace("<![", "&lt;!["))  # the parser asserts on unknown marked sections
    reader.close()
    reader.end_line(PARAGRAPH)
    unwrap(reader.lines)
    return reader.lines


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self.words: list[str] = []
        self.bold: list[str] = []
        self.gap: str | None = PARAGRAPH
        self.marker = ""
        self.lists: list[int | None] = []
        """For each open list, the number of its next item."""
        self.rank = 0
        self.inside: set[str] = set()
        self.plain_yet = False

    def end_line(self, gap: str | None) -> None:
        if text := tidy("".join(self.words)):
            bold = tidy("".join(self.bold))
            alone = bold == text and self.gap == gap == PARAGRAPH and not self.marker
            rank = self.rank or (LEAST_HEADING if alone and len(text) < 60 else 0)
            bold = bold and self.marker + bold
            self.lines.append(Line(self.marker + text, self.gap, rank, bold, len(self.lists) > 1))
            self.gap, self.marker = gap, ""
        elif gap and not self.marker:
            self.gap = max(gap, self.gap or "", key=len)
        self.words, self.bold, self.plain_yet = [], [], False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        number = given.get("value") or given.get("start") or ""
        first = int(number) if number.isdecimal() and len(number) < 6 else None
        if tag in BLOCKS:
            self.end_block(tag)
            self.rank = HEADINGS.get(tag, 0)
        if tag in ("ul", "ol"):
            self.lists.append((first or 1) if tag == "ol" else None)
        elif tag == "li":
            self.end_line(BREAK)
            count = first or (self.lists[-1] if self.lists else None)
            self.marker = f"{count}. " if count else "- "
            self.lists[-1:] = [count and count + 1]
        elif tag in ("br", "soft-break") and self.rank:
            self.words.append(" ")
        elif tag in ("br", "tr", "dd", "soft-break"):
            self.end_line(None if tag == "soft-break" else BREAK)
        elif tag in ("td", "th"):
            self.words.append(" | ")
        elif tag == "img" and given.get("alt"):
            self.words.append(f" {given['alt']} ")
        self.inside.add(tag)

    def handle_endtag(self, tag: str) -> None:
        self.inside.discard(tag)
        if tag in BLOCKS:
            self.end_block(tag)
            self.rank = 0
        if tag in ("ul", "ol"):
            del self.lists[-1:]
            self.end_line(BREAK if self.lists else PARAGRAPH)

    def end_block(self, tag: str) -> None:
        if tag in ("p", "div") and self.inside & {"td", "th"} and len(self.words) < 9:
            self.words.append(" ")
        else:
            self.end_line(BREAK if tag in ("ul", "ol") and self.lists else PARAGRAPH)

    def handle_data(self, data: str) -> None:
        if self.inside & {"script", "style"}:
            return
        for place, part in enumerate(data.split("\n") if "pre" in self.inside else [data]):
            if place:
                self.end_line(BREAK)
            self.words.append(part)
            if not self.inside & {"b", "strong"}:
                self.plain_yet |= bool(part.strip("| \n"))
            elif not self.plain_yet:
                self.bold.append(part)
