"""Carries news and presence between processes, by PostgreSQL's LISTEN and NOTIFY.

Nothing here has to be reliable: after a lost connection every socket looks at its campaign again,
and every process says again who is with it.
"""

import asyncio
import json
import logging
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any

from django.db import Error, connection, transaction

from campaigns.common import outages
from campaigns.live.hub import News, Presence, hub

CHANNEL = "scarbook"
PROCESS = secrets.token_hex(6)
LARGEST_MESSAGE = 7500
"""PostgreSQL takes 8,000 bytes."""
HEARTBEAT = 1.5
SILENCE = 5
"""Seconds after which a process, or our own connection, is taken for dead."""

Message = dict[str, Any]
logger = logging.getLogger(__name__)


def is_needed() -> bool:
    return connection.vendor == "postgresql"


def notify(message: Message) -> None:
    with connection.cursor() as cursor:
        payload = json.dumps({"process": PROCESS, **message})
        cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, payload])


def publish(campaign_pk: int, news: News) -> None:
    """Call it within the move's transaction: nobody hears before the commit, or without it."""
    transaction.on_commit(partial(hub.wake, campaign_pk, news))
    if is_needed():
        notify({"campaign": campaign_pk, "news": asdict(news)})


class Relay:
    def __init__(self) -> None:
        self.outbox: SimpleQueue[Message] = SimpleQueue()
        self.last_heard: dict[str, float] = {}
        self.started = False

    def start(self) -> None:
        """With a process's first socket, in its event loop."""
        if is_needed() and not self.started:
            self.started = True
            hub.loop = asyncio.get_running_loop()
            hub.on_presence = self.say_presence
            for work in (self.listen, self.speak):
                threading.Thread(target=self.keep_at, args=[work], daemon=True).start()

    def say_presence(self, campaign_pk: int, presence: Presence) -> None:
        message = {"campaign": campaign_pk, **presence}
        while presence["passing"] and len(json.dumps(message)) > LARGEST_MESSAGE:
            presence["passing"].pop()
        self.outbox.put(message)

    def tell(self, campaign_pk: int, news: News) -> None:
        """From the event loop, for news that no transaction carries."""
        hub.tell(campaign_pk, news)
        if self.started:
            self.outbox.put({"campaign": campaign_pk, "news": asdict(news)})

    def keep_at(self, work: Callable[[], None]) -> None:
        while True:
            try:
                with connection.wrap_database_errors:
                    work()
            except Error as error:
                if not outages.noticed(error):
                    logger.warning("Cannot relay between processes: %s", error)
                time.sleep(0.5)
            connection.close()

    def speak(self) -> None:
        # What was left unsaid is stale, and a goodbye may have been lost: begin afresh.
        self.outbox = SimpleQueue()
        notify({"afresh": True})
        notify({"roll_call": True})
        hub.soon(hub.repeat_presence)
        while True:
            try:
                notify(self.outbox.get(timeout=HEARTBEAT))
            except Empty:
                notify({})

    def listen(self) -> None:
        connection.cursor().execute(f"LISTEN {CHANNEL}")
        self.forget(list(self.last_heard))  # we may have missed a goodbye
        self.outbox.put({"roll_call": True})
        hub.soon(hub.recheck_all)
        # Our own heartbeat comes back here, so silence means a dead line.
        while heard := list(connection.connection.notifies(timeout=SILENCE, stop_after=1)):
            for each in heard:
                with suppress(ValueError, LookupError, TypeError):  # another release's, or not ours
                    self.hear(json.loads(each.payload))

    def forget(self, processes: list[str]) -> None:
        for process in processes:
            del self.last_heard[process]
            hub.soon(hub.forget_process, process)

    def hear(self, message: Message) -> None:
        process, now = message["process"], time.monotonic()
        self.forget([each for each, then in self.last_heard.items() if now - then > SILENCE])
        if process == PROCESS:
            return
        if "news" in message:  # no sign of a heartbeat: a process with no sockets makes moves too
            hub.wake(message["campaign"], News(**message["news"]))
            return
        if process not in self.last_heard:  # new, or back after we gave it up
            self.outbox.put({"roll_call": True})
        self.last_heard[process] = now
        if "afresh" in message:
            hub.soon(hub.forget_process, process)
        elif "here" in message:
            presence = {"here": message["here"], "passing": message.get("passing", [])}
            hub.soon(hub.note_presence, process, message["campaign"], presence)
        elif "roll_call" in message:
            hub.soon(hub.repeat_presence)


relay = Relay()
