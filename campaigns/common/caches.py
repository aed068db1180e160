"""A backend for Django's cache. Its own `LocMemCache` limits entries by number, and not by size."""

import pickle
import zlib
from contextlib import suppress
from threading import Lock
from typing import Any

from cachetools import LRUCache
from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache

BESIDE_EACH = 300
"""The bytes of an entry's key and bookkeeping."""

stores: dict[str, LRUCache[str, bytes]] = {}
"""By location, since Django makes a backend for each thread."""
lock = Lock()


class BoundedCache(BaseCache):
    """Keeps values compressed in this process, until they are the least recently used."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        limit = params["OPTIONS"]["MOST_BYTES"]
        self.entries = stores.setdefault(location, LRUCache(limit, lambda v: len(v) + BESIDE_EACH))

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        with lock:
            packed = self.entries.get(key)
        return default if packed is None else pickle.loads(zlib.decompress(packed))

    def set(self, key: str, value: Any, timeout: Any = None, version: int | None = None) -> None:
        if timeout not in (None, DEFAULT_TIMEOUT) or version is not None:
            raise NotImplementedError("This cache has no timeouts and no versions.")
        packed = zlib.compress(pickle.dumps(value, pickle.HIGHEST_PROTOCOL), 1)
        with lock:
            self.entries.pop(key, None)
            with suppress(ValueError):  # it is larger than the whole cache
                self.entries[key] = packed

    def add(self, key: str, value: Any, timeout: Any = None, version: int | None = None) -> bool:
        if is_new := not self.has_key(key):
            self.set(key, value, timeout, version)
        return is_new

    def delete(self, key: str, version: int | None = None) -> bool:
        with lock:
            return self.entries.pop(key, None) is not None

    def clear(self) -> None:
        with lock:
            self.entries.clear()
