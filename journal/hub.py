"""Who is listening to each campaign, in this process."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class News:
    at: int = 0
    recheck: bool = False
    """Membership may have changed, so each listener looks again."""
    secret: bool = False
    """It wakes only GMs."""


class Listener(Protocol):
    campaign_pk: int
    member_pk: int | None
    """None for a table screen, which is nobody."""

    def hear(self, news: News) -> None: ...


class Hub:
    """Its state belongs to the event loop. Only `wake` may be called from another thread."""

    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self.listeners: defaultdict[int, set[Listener]] = defaultdict(set)

    def join(self, listener: Listener) -> None:
        self.loop = asyncio.get_running_loop()
        self.listeners[listener.campaign_pk].add(listener)
        self.tell(listener.campaign_pk, News())

    def leave(self, listener: Listener) -> None:
        self.listeners[listener.campaign_pk].discard(listener)
        if not self.listeners[listener.campaign_pk]:
            del self.listeners[listener.campaign_pk]
        self.tell(listener.campaign_pk, News())

    def here(self, campaign_pk: int) -> list[int]:
        listeners = self.listeners.get(campaign_pk, ())
        return sorted({each.member_pk for each in listeners if each.member_pk})

    def wake(self, campaign_pk: int, news: News) -> None:
        if self.loop and not self.loop.is_closed():
            self.loop.call_soon_threadsafe(self.tell, campaign_pk, news)

    def tell(self, campaign_pk: int, news: News) -> None:
        for listener in self.listeners.get(campaign_pk, ()):
            listener.hear(news)


hub = Hub()
