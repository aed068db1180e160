"""Who is listening to each campaign. `relay` connects the hubs of several processes."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol


@dataclass(frozen=True)
class News:
    at: int = 0
    recheck: bool = False
    """Membership may have changed, so each listener looks again."""
    secret: bool = False
    """It wakes only GMs."""
    reply: dict[str, str] | None = None
    """A GM's answer to what is passing; see `campaigns.live.passing`."""


Presence = dict[str, list[Any]]
"""Under "here", members' ids. Under "passing", what they are about to do."""


class Listener(Protocol):
    campaign_pk: int
    member_pk: int | None
    """None for a table screen, which is nobody."""
    passing: dict[str, Any] | None

    def hear(self, news: News) -> None: ...


class Hub:
    """Its state belongs to the event loop. Other threads use `wake` and `soon`."""

    def __init__(self) -> None:
        self.loop: asyncio.AbstractEventLoop | None = None
        self.listeners: dict[int, set[Listener]] = {}
        self.elsewhere: dict[int, dict[str, Presence]] = {}
        """The members who are with other processes, by campaign and process."""
        self.on_presence: Callable[[int, Presence], None] = lambda campaign_pk, presence: None

    def join(self, listener: Listener) -> None:
        self.loop = asyncio.get_running_loop()
        self.listeners.setdefault(listener.campaign_pk, set()).add(listener)
        self.presence_changed(listener.campaign_pk)

    def leave(self, listener: Listener) -> None:
        self.listeners[listener.campaign_pk].discard(listener)
        if not self.listeners[listener.campaign_pk]:
            del self.listeners[listener.campaign_pk]
        self.presence_changed(listener.campaign_pk)

    def presence_changed(self, campaign_pk: int, *, for_gms: bool = False) -> None:
        self.on_presence(campaign_pk, self.with_us(campaign_pk))
        self.tell(campaign_pk, News(secret=for_gms))

    def with_us(self, campaign_pk: int) -> Presence:
        listeners = self.listeners.get(campaign_pk, ())
        return {
            "here": sorted({each.member_pk for each in listeners if each.member_pk}),
            "passing": [each.passing for each in listeners if each.passing],
        }

    def everywhere(self, campaign_pk: int, part: str) -> list[Any]:
        processes = [self.with_us(campaign_pk), *self.elsewhere.get(campaign_pk, {}).values()]
        return [each for presence in processes for each in presence[part]]

    def here(self, campaign_pk: int) -> list[int]:
        return sorted(set(self.everywhere(campaign_pk, "here")))

    def note_presence(self, process: str, campaign_pk: int, presence: Presence) -> None:
        known = self.elsewhere.pop(campaign_pk, {})
        latest = known | {process: presence}
        if now := {name: each for name, each in latest.items() if each["here"]}:
            self.elsewhere[campaign_pk] = now
        if now != known:
            self.tell(campaign_pk, News())

    def forget_process(self, process: str) -> None:
        for campaign_pk in list(self.elsewhere):
            self.note_presence(process, campaign_pk, {"here": []})

    def repeat_presence(self) -> None:
        for campaign_pk in self.listeners:
            self.on_presence(campaign_pk, self.with_us(campaign_pk))

    def recheck_all(self) -> None:
        for campaign_pk in self.listeners:
            self.tell(campaign_pk, News(recheck=True))

    def soon(self, work: Callable[..., None], *arguments: object) -> None:
        if self.loop and not self.loop.is_closed():
            self.loop.call_soon_threadsafe(work, *arguments)

    def wake(self, campaign_pk: int, news: News) -> None:
        self.soon(self.tell, campaign_pk, news)

    def tell(self, campaign_pk: int, news: News) -> None:
        for listener in self.listeners.get(campaign_pk, ()):
            listener.hear(news)


hub = Hub()
