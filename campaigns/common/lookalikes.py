"""Tell markup from typed characters that only look like it."""

import re

TIMES = re.compile(
    r"(?<=[^\W_]|[)%])\*(?=[^\W_]|\()"  # 3*100, level*2, (1d6)*10
    r"|(?<=\d[ '’′\"”])\*(?=\d)"  # 3 *100, 10'*10'
    r"|(?<=\d)(?:\*+|~+)(?=\d)"
)
"""Marks that would join two numbers if they were taken for emphasis."""

OPENING = re.compile(r"<(?=[A-Za-z/!?])")
TAG = re.compile(r"<(/?)([A-Za-z][\w:-]{0,60}+)((?:[\s/][^<>]{0,1000}+)?)(>?)")
CLOSING = re.compile(r"</([A-Za-z][\w:-]{0,60})\s{0,9}>")
DECLARATION = re.compile(r"<(?:!doctype |\?xml)", re.IGNORECASE)
QUOTED_ATTRIBUTE = re.compile(r"\w ?= ?[\"']")
FLAG = re.compile(r"open|nowrap|noshade|border|compact|reversed|async|defer|markdown|data-.*")
LEFT_OPEN = re.compile(
    r"html|head|body|meta|link|p|br|wbr|hr|img|input|col|li|d[td]|t[rdh]|thead|tbody|h[1-6]"
    r"|table|[ou]l|option|b|i|em|strong|div|span|font|center"
)
"""The elements that HTML, or a piece cut from it, often does not close."""


class Tags:
    """Tell the HTML in one text from words in angle brackets, such as "<Secret door>"."""

    def __init__(self, text: str) -> None:
        self.closed = {name.lower() for name in CLOSING.findall(text)}
        self.comments_end = text.rfind("-->")

    def is_markup(self, text: str, at: int = 0) -> bool:
        """Say whether the "<" at this place opens a tag, a comment or a declaration."""
        if not (tag := TAG.match(text, at)):
            is_comment = at < self.comments_end and text.startswith("<!--", at)
            return is_comment or bool(DECLARATION.match(text, at))
        slash, name, rest, end = tag.groups()
        if QUOTED_ATTRIBUTE.search(rest) or (end and rest.endswith("/")):
            return True
        is_a_word = name.istitle() and len(name) > 2  # <Body>
        is_element = name.lower() in self.closed or (
            LEFT_OPEN.fullmatch(name.lower()) and not is_a_word
        )
        has_attributes = "=" in rest and not slash
        only_flags = all(map(FLAG.fullmatch, rest.lower().split()))
        return bool(end and is_element and (has_attributes or only_flags))


def with_brackets_escaped(html: str) -> str:
    """Escape each "<" that opens no markup, so that an HTML parser keeps the words after it."""
    tags = Tags(html)
    return OPENING.sub(lambda at: "<" if tags.is_markup(html, at.start()) else "&lt;", html)
