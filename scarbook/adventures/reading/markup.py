"""HTML, and Markdown by way of it."""

import re
from html.parser import HTMLParser

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

from campaigns.common import dialect
from campaigns.common.lookalikes import Tags, with_brackets_escaped
from scarbook.adventures.reading.lines import BREAK, LEAST_HEADING, PARAGRAPH, Line, tidy, unwrap

HTML = re.compile(r"<(?:!doctype html|html|body|p|h[1-6]|div|li|br|table)\b[^<>]{0,200}>", re.I)
MARKDOWN = re.compile(r"^#{1,6} +\S|\*\*\w[^*\n]{0,80}\*\*|^\w.*\n(?:===|---)+[-=]* *$", re.M)
FRONT_MATTER = re.compile(r"\A---\n(.{0,2000}?)\n---\n", re.DOTALL)
ATTRIBUTES = re.compile(r"^\{: ?[.#][^{}\n]{0,80}\} *$| \{#[\w-]{1,80}\} *$", re.MULTILINE)
ADDRESS = re.compile(r"^(?:\w+://|mailto:|data:image/|#)|^(?!\d+/)[^#]*/|\.[a-z]{2,4}\b", re.I)
LANGUAGE = re.compile(r"te?xt|plain(?:text)?|md|markdown|ya?ml|json|html|statblock")
MARKER = "data-typed-marker"
HEADINGS = {f"h{rank}": rank for rank in range(1, 7)}
BLOCKS = {"p", "div", "blockquote", "pre", "table", "section", "article", "dt", "hr", "caption"}
BLOCKS |= {"ul", "ol", "title", "header", "footer", "nav", "figcaption", "summary", *HEADINGS}


def is_html(text: str) -> bool:
    """Markdown may hold tags too."""
    tags = Tags(text)
    has_tags = any(tags.is_markup(text, tag.start()) for tag in HTML.finditer(text))
    return has_tags and (tags.is_markup(text.lstrip()) or not is_markdown(text))


def is_markdown(text: str) -> bool:
    return bool(MARKDOWN.search(text))


def markdown_lines(text: str) -> list[Line]:
    """Tables are left as their lines, since Markdown drops the cells that have no heading."""
    if matter := FRONT_MATTER.match(text):
        fields = re.sub(r"(?im)^title: *[\"']?(.*?)[\"']?$", r"# \1", matter[1])
        text = fields.replace("\n", "  \n") + "\n\n" + text[matter.end() :]
    text = ATTRIBUTES.sub("", text)
    markdown = _parser(Tags(text))
    tokens = markdown.parse(text)
    _keep_markers(tokens)
    for token in tokens:
        if token.type == "fence" and LANGUAGE.fullmatch(token.info.strip()):
            token.content = token.content.partition("\n")[2]
    return html_lines(markdown.renderer.render(tokens, markdown.options, {}))


def _parser(tags: Tags) -> MarkdownIt:
    def html_block(state: StateBlock, first: int, end: int, silent: bool) -> bool:
        is_markup = tags.is_markup(state.src, dialect.start_of(state, first))
        return is_markup and rules_block.html_block(state, first, end, silent)

    markdown = dialect.faithful(html=True, address=ADDRESS)
    markdown.block.ruler.at("html_block", html_block, {"alt": dialect.INTERRUPTS[:3]})
    markdown.add_render_rule("softbreak", lambda *_: "<soft-break/>")
    return markdown


def _keep_markers(tokens: list[Token]) -> None:
    """Give each item the number or sign that was typed. Only "1." throughout means counting."""
    lists: list[list[Token]] = []
    for place, token in enumerate(tokens):
        if token.type.endswith("_list_open"):
            lists.append([])
        elif token.type == "list_item_open" and token.info:
            lists[-1].append(token)
        elif token.type == "list_item_open" and token.markup == "+":
            if any(each.content[:1].isdecimal() for each in tokens[place + 1 : place + 3]):
                token.attrSet(MARKER, "+")
        elif token.type.endswith("_list_close"):
            items = lists.pop()
            counts = all(item.info == "1" for item in items)
            for number, item in enumerate(items, 1):
                item.attrSet(MARKER, f"{number if counts else item.info}{item.markup}")


def html_lines(html: str) -> list[Line]:
    reader = _Reader()
    reader.feed(with_brackets_escaped(html))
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
        self.is_raised = False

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
        first = int(number) if number.isdecimal() and len(number) < 10 else None
        if tag in BLOCKS:
            self.end_block(tag)
            self.rank = HEADINGS.get(tag, 0)
        if tag in ("ul", "ol"):
            self.lists.append((1 if first is None else first) if tag == "ol" else None)
        elif tag == "li":
            self.end_line(BREAK)
            count = self.lists[-1] if first is None and self.lists else first
            marker = given.get(MARKER) or ("-" if count is None else f"{count}.")
            self.marker = f"{self.marker.removesuffix('- ')}{marker} "  # as in "3. 7. 12."
            self.lists[-1:] = [None if count is None else count + 1]
        elif tag == "sup" and "".join(self.words[-1:])[-1:].isdecimal():
            self.is_raised = True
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
        self.is_raised = False
        if tag == "li" and self.marker.strip("- ") and not tidy("".join(self.words)):
            self.words, self.marker = [self.marker], ""  # a number with nothing after it
            self.end_line(BREAK)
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
        if self.is_raised and data[:1].isdecimal():
            data = f"^{data}"  # or a footnote's number would join the one before it
        for place, part in enumerate(data.split("\n") if "pre" in self.inside else [data]):
            if place:
                self.end_line(BREAK)
            self.words.append(part)
            if not self.inside & {"b", "strong"}:
                self.plain_yet |= bool(part.strip("| \n"))
            elif not self.plain_yet:
                self.bold.append(part)
