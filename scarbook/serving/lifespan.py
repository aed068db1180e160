"""What each server process does as it stops."""

from typing import Any

from scarbook.forecast.foretelling import forecaster


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    forecaster.close()  # each worker has its own, which would play its forecast to the end
    await send({"type": "lifespan.shutdown.complete"})
