"""Isolates the direction of every value that a template shows, as autoescaping escapes it.

As it reads a template, the loader adds the `isolated` filter to each variable that a person will
read. Variables that a program reads are left alone: those in a textarea, in an option that is
its own value, and in any attribute but the few in `READ_BY_PEOPLE`.
"""

import re
from collections.abc import Iterable

from django import template
from django.utils.functional import Promise
from django.utils.text import smart_split

from campaigns.common import bidi

register = template.Library()

READ_BY_PEOPLE = "title|alt|placeholder|label|aria-label"
TOKEN = re.compile(
    r"\{% comment .*?\{% endcomment %\}|\{#[^\n]*?#\}"
    r"|\{% (?P<opening>blocktrans(?:late)?\b.*?) %\}(?P<body>.*?\{% endblocktrans(?:late)? %\})"
    r"|\{\{ *(?P<variable>[^\n]*?) *\}\}|\{% *(?P<tag>[^\n]*?) *%\}",
    re.DOTALL,
)
READ_BY_PROGRAMS = re.compile(
    # An attribute, or what a textarea holds.
    rf"""(?<![\w-])(?!(?:{READ_BY_PEOPLE})=)[\w-]+=(?:"[^"]*"|'[^']*'|[^\s>]+)"""
    r"|(?<=>)(?=[^<]*</textarea>)[^<]+"
)
OWN_VALUE = re.compile(r"<option(?![^>]*\bvalue=)[^>]*>[^<]*")
CONSTANT = re.compile(r"""_\(("[^"]*"|'[^']*')\)""")
# These filters make HTML, which `isolated` would have to let pass.
MAKES_HTML = re.compile(r"(?=\|(?:linked|linebreaks|linebreaksbr|urlize|escape)\b)")


@register.filter
def isolated(value: object) -> object:
    """Isolate a value's text. HTML passes unchanged, since its own template has done this."""
    if isinstance(value, Promise):
        value = str(value)  # translate it only once
    if hasattr(value, "__html__"):
        return value
    text = str(value)
    shown = bidi.isolated(text)
    return value if shown == text else shown  # a number or a date is still to be localised


@register.filter
def each_isolated(values: object) -> object:
    return [isolated(each) for each in values] if isinstance(values, Iterable) else values


def with_items_isolated(code: str) -> str:
    return code.replace("|join:", "|each_isolated|join:")


def filtered(expression: str) -> str:
    if CONSTANT.fullmatch(expression):
        return expression
    return MAKES_HTML.sub("|isolated", with_items_isolated(expression)) + "|isolated"


def translation_tag(opening: str, body: str) -> str:
    """Filter a sentence's placeholders in its tag, since the sentence is the catalogue's key."""
    bits = list(smart_split(opening))
    given = {bit.partition("=")[0] for bit in bits if re.match(r"\w+=", bit)}
    others = sorted(set(re.findall(r"\{\{\s*(\w+)\s*\}\}", body)) - given)
    if others:
        bits += [] if "with" in bits else ["with"]
        place = bits.index("with") + 1
        bits[place:place] = [f"{name}={name}" for name in others]
    return " ".join(filtered(bit) if re.match(r"\w+=", bit) else bit for bit in bits)


def rewritten(token: re.Match[str]) -> str:
    if token["variable"]:
        return f"{{{{ {filtered(token['variable'])} }}}}"
    if token["opening"]:
        return f"{{% {translation_tag(token['opening'], token['body'])} %}}{token['body']}"
    name, *bits = list(smart_split(token["tag"] or "")) or [""]
    if name == "firstof" and "as" not in bits:
        return f"{{% firstof {' '.join(map(filtered, bits))} %}}"
    return with_items_isolated(token[0]) if name == "with" else token[0]


def with_isolation(source: str) -> str:
    """Rewrite a template's source. Its lines keep their numbers."""
    html = TOKEN.sub(lambda token: "x" * len(token[0]), source)
    exempt = [found.span() for p in (READ_BY_PROGRAMS, OWN_VALUE) for found in p.finditer(html)]

    def rewrite(token: re.Match[str]) -> str:
        is_exempt = any(start <= token.start() < end for start, end in exempt)
        return token[0] if is_exempt else rewritten(token)

    return TOKEN.sub(rewrite, source)
