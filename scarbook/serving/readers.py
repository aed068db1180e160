"""Live updates are served one after another.

A move wakes a table's screens at the same instant. Python's threads cannot share that work, and
with SQLite they hand the interpreter back and forth at every row, which doubles what it costs.
"""

import asyncio
from typing import Any

from scarbook.serving.proxy import Application

PATIENCE = 0.1
"""Seconds. After that the next one starts anyway, so a slow page holds no table up."""


def in_single_file(pages: Application) -> Application:
    turn = asyncio.Lock()

    async def application(scope: Any, receive: Any, send: Any) -> None:
        if b"since=" not in scope["query_string"]:
            await pages(scope, receive, send)
            return
        async with turn:
            answering = asyncio.ensure_future(pages(scope, receive, send))
            await asyncio.wait([answering], timeout=PATIENCE)
        await answering

    return application
