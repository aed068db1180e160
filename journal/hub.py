"""Who is listening to each campaign, in this process."""

import asyncio
from collections import defaultdict
from typing import Protocol


class Listener(Protocol):
    campaign_pk: int
    member_pk: int

    def hear(self, at: int, *, recheck: bool) -> None: ...


class Hub:
    """Its state belongs to the event loop. Only `wake` may be called from another thread."""

    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self.listeners: defaultdict[int, set[Listener]] = defaultdict(set)

    def join(self, listener: Listener) -> None:
        self.loop = asyncio.get_running_loop()
        self.listeners[listener.campaign_pk].add(listener)
        self.tell(listener.campaign_pk)

    def leave(self, listener: Listener) -> None:
        self.listeners[listener.campaign_pk].discard(listener)
        if not self.listeners[listener.campaign_pk]:
            del self.listeners[listener.campaign_pk]
        self.tell(listener.campaign_pk)

    def here(self, campaign_pk: int) -> list[int]:
        return sorted({listener.member_pk for listener in self.listeners.get(campaign_pk, ())})

    def wake(self, campaign_pk: int, at: int, *, recheck: bool) -> None:
        """With `recheck`, membership may have changed, and each listener looks again."""
        if self.loop and not self.loop.is_closed():
            self.loop.call_soon_threadsafe(self.tell, campaign_pk, at, recheck)

    def tell(self, campaign_pk: int, at: int = 0, recheck: bool = False) -> None:
        for listener in self.listeners.get(campaign_pk, ()):
            listener.hear(at, recheck=recheck)


hub = Hub()
