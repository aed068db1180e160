"""The real socket, in this process, for tests that make their moves with Django's client."""

import asyncio

from asgiref.testing import ApplicationCommunicator
from channels.db import database_sync_to_async
from django.db import connections

from campaigns.live.socket import sockets


async def opened(seat, path):
    cookie = "; ".join(f"{name}={each.value}" for name, each in seat.client.cookies.items())
    headers = [(b"host", b"here"), (b"origin", b"http://here"), (b"cookie", cookie.encode())]
    scope = {"type": "websocket", "path": path, "headers": headers, "query_string": b""}
    line = ApplicationCommunicator(sockets, scope)
    await line.send_input({"type": "websocket.connect"})
    assert (await line.receive_output(30))["type"] == "websocket.accept"
    return line


def heard_during(play, *listeners):
    """For each seat and path, all that its socket said. `play` gets a function to call after
    each move, which lets the sockets speak."""
    heard = [[] for _ in listeners]

    async def listen():
        for line, said in zip(lines, heard, strict=True):
            await line.send_input({"type": "websocket.receive", "text": "?"})
            said.append((await line.receive_output(30))["text"])
            while not await line.receive_nothing(0.002, 0.001):
                said.append((await line.receive_output())["text"])

    async def hang_up():
        for line in lines:
            await line.send_input({"type": "websocket.disconnect", "code": 1000})
            await line.wait(30)
        await database_sync_to_async(connections.close_all)()

    with asyncio.Runner() as runner:
        lines = [runner.run(opened(*each)) for each in listeners]
        runner.run(listen())
        play(lambda: runner.run(listen()))
        runner.run(hang_up())
    return ["\n".join(said) for said in heard]
