"""What is timed."""

import asyncio
import os
import random
import time
from collections import defaultdict
from functools import partial
from itertools import count, cycle
from pathlib import Path
from statistics import median

from benchmarks.speed.driver import Screen

PACE = 10
"""Seconds between the moves at one table."""
AIMING = 3
"""Seconds for which a roll's tray is open."""
STAKES_EVERY = 3
"""The GM sets the stakes of one roll in so many."""
PING = 15


def screens(port, table):
    return [Screen(port, seat, table.at) for seat in (table.gm, *table.players)]


async def one_table(port, tables, rounds):
    """Median seconds, for each table. They take turns, so that noise falls on all alike.

    Each page is asked for straight after a roll, so it always has something new to render.
    """
    times = [defaultdict(list) for _ in tables]
    seats = [screens(port, table) for table in tables]
    for turn in range(rounds * 6):
        for table, (gm, *players), timed in zip(tables, seats, times, strict=True):
            roller, other = players[turn % 6], players[(turn + 1) % 6]
            rolled, take = await roller.roll(table.foe)
            answers = {"roll": rolled, "floor": await roller.ask("/floor/")}
            if turn // 6 % 2:
                for name, screen in (("own", roller), ("other", other), ("gm", gm)):
                    screen.held = int(rolled.headers["scarbook-moved"]) - 1
                    answers[name] = await screen.catch_up()
            else:
                answers["sheet"] = await roller.ask(roller.seat.page)
                answers["dashboard"] = await gm.ask(table.url)
                answers["log"] = await gm.ask(f"{table.url}log/?before={table.at // 2}")
                answers["filtered"] = await gm.ask(f"{table.url}log/?character={table.character}")
            if take:
                await roller.ask(take, {"harm": "story"})
            if turn % 6 == 5:
                await gm.ask(f"{table.url}fight/next-round/", {})
            for name, answer in answers.items():
                timed[name] += [answer.seconds] * (turn >= 12)  # two rounds warm it up
    return [{name: median(seconds) for name, seconds in timed.items()} for timed in times]


def moves(table, gm, players):
    """A fight that never ends: each rolls and settles what comes of it, then a new round.

    It yields what is done before each tap, if anything, and the tap.
    """
    pending = []

    async def aim(player, turn):
        await player.open_tray(f"{player.seat.page}attempt/?action=smash")
        if turn % STAKES_EVERY == 0:
            await asyncio.sleep(AIMING / 2)
            assert gm.passing, "The GM has not seen the tray."
            await gm.set_stakes()

    async def roll(player):
        answer, take = await player.roll(table.foe, player.move)
        await player.close_tray()
        pending.extend([partial(player.move, take, {"harm": "story"})] if take else [])
        return answer

    for turn, player in zip(count(1), cycle(players)):
        yield partial(aim, player, turn), partial(roll, player)
        while pending:
            yield None, pending.pop()
        if turn % 6 == 0:
            yield None, partial(gm.move, f"{table.url}fight/next-round/", {})


async def keep_pinging(sockets):
    for socket in cycle(sockets):
        await socket.send("?")
        await asyncio.sleep(PING / len(sockets))


async def many_tables(port, tables, seconds, pid):
    """Seconds from each tap until its table's last screen has the new HTML, MiB over time,
    the server's processor time, and how many requests it answered."""
    waits, memory, sockets, seated = [], [], [], []
    dice = random.Random(1981)

    async def play(table, everyone, redrawn, began):
        script = moves(table, everyone[0], everyone[1:])
        # Tables are out of step with each other, and nobody taps on the beat.
        for beat in range(seconds // PACE):
            due, (before, tap) = began + (beat + dice.random()) * PACE, next(script)
            if before:
                await asyncio.sleep(due - AIMING - time.perf_counter())
                await asyncio.gather(before(), asyncio.sleep(AIMING))
            await asyncio.sleep(due - time.perf_counter())
            tapped = time.perf_counter()
            at = int((await tap()).headers["scarbook-moved"])
            while any(screen.held < at for screen in everyone):
                redrawn.clear()
                await asyncio.wait_for(redrawn.wait(), 60)
            waits.append(time.perf_counter() - tapped)

    async def weigh():
        while True:
            memory.append(resident(pid))
            await asyncio.sleep(PACE)

    async with asyncio.TaskGroup() as group:  # any error ends the run
        background = []
        for table in tables:
            everyone, redrawn = screens(port, table), asyncio.Event()
            for screen in everyone:
                screen.take_in(await screen.ask(screen.seat.page))
                screen.requests = 0
                ready = asyncio.Future()
                background.append(group.create_task(screen.watch(table.url, redrawn, ready)))
                sockets.append(await ready)
            seated.append((table, everyone, redrawn))
        background += [group.create_task(keep_pinging(sockets)), group.create_task(weigh())]
        print(f"{len(sockets)} screens are open. Playing for {seconds} s.", flush=True)
        began, worked = time.perf_counter() + AIMING, working_time(pid)
        await asyncio.gather(*(play(*each, began) for each in seated))
        worked = working_time(pid) - worked
        for task in background:
            task.cancel()
    requests = sum(screen.requests for _table, everyone, _redrawn in seated for screen in everyone)
    return waits, memory, worked, requests


def with_workers(pid):
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [Path(f"/proc/{each}") for each in (pid, *children)]


def working_time(pid):
    """Seconds of processor time, on Linux."""
    stats = ((each / "stat").read_text().rpartition(")")[2].split() for each in with_workers(pid))
    return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")


def resident(pid):
    """MiB of the largest process, on Linux."""
    statuses = ((each / "status").read_text() for each in with_workers(pid))
    return max(int(status.split("VmRSS:")[1].split()[0]) for status in statuses) / 1024
