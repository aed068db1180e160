"""HTML that is remembered by what it was made from.

The key is the very values that the fragment shows, read from the database for this request, so
nothing has to be invalidated and processes need not agree. Under test, every fragment is rendered
anyway and compared, which finds a value that its key leaves out.
"""

import threading
import zlib
from collections.abc import Callable
from hashlib import blake2b
from itertools import count
from typing import Any

from cachetools import LRUCache
from django.conf import settings
from django.template import Context, Node, NodeList
from django.template.base import FilterExpression, Parser, Token
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from campaigns.models import Row

ROOM = 16 * 2**20
OVERHEAD = 300
"""Bytes that each fragment costs beside its text."""

kept: LRUCache[bytes, bytes] = LRUCache(ROOM, getsizeof=lambda html: len(html) + OVERHEAD)
lock = threading.Lock()
places = count()


def stamp(value: Any) -> Any:
    if isinstance(value, Row):
        return value.stamp
    return [stamp(each) for each in value] if isinstance(value, list | tuple) else value


def remembered(made_from: Any, render: Callable[[], str]) -> SafeString:
    key = blake2b(ascii((get_language(), stamp(made_from))).encode(), digest_size=16).digest()
    with lock:
        packed = kept.get(key)
    known = None if packed is None else zlib.decompress(packed).decode()
    if known is not None and not settings.CHECK_FRAGMENTS:
        return SafeString(known)
    html = render()
    assert known in (None, html), "A fragment's key leaves something out."
    if len(html) < ROOM // 64:
        packed = zlib.compress(html.encode(), 1)  # or a hundred tables would not fit
        with lock:
            kept[key] = packed
    return SafeString(html)


class Remember(Node):
    def __init__(self, values: list[FilterExpression], nodelist: NodeList) -> None:
        self.place, self.values, self.nodelist = next(places), values, nodelist

    def render(self, context: Context) -> SafeString:
        is_gm = context["request"].member.is_gm
        made_from = [self.place, is_gm, *(value.resolve(context) for value in self.values)]
        return remembered(made_from, lambda: self.nodelist.render(context))


def remember(parser: Parser, token: Token) -> Remember:
    """{% remember a b %}…{% endremember %}. The language and the reader's role count too."""
    values = [parser.compile_filter(bit) for bit in token.split_contents()[1:]]
    nodelist = parser.parse(("endremember",))
    parser.delete_first_token()
    return Remember(values, nodelist)
