"""Drawn HTML in Django's cache."""

from collections.abc import Callable
from hashlib import blake2b
from typing import Any

from django.core.cache import caches
from django.utils.translation import get_language


def key(*parts: object) -> str:
    return blake2b(repr((get_language(), *parts)).encode(), digest_size=16).hexdigest()


def keep(key: str, html: str, about: Any = None, store: str = "default") -> None:
    caches[store].set(key, (html, about))


def find(key: str, store: str = "default") -> tuple[str, Any] | None:
    found: tuple[str, Any] | None = caches[store].get(key)
    return found


def drawn_once(key: str, draw: Callable[[], str]) -> str:
    """Return the HTML under a key that stands for all that it is drawn from."""
    if found := find(key, "recent"):
        return found[0]
    keep(key, html := draw(), store="recent")
    return html
