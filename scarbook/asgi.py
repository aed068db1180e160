"""Pages run in a small thread pool, which is twice as fast as Django's ASGI handler and
keeps its database connections. Only the live socket is asynchronous."""

import gc
from typing import Any

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter
from django.conf import settings

from scarbook import wsgi

# isort: split
from campaigns.live.socket import sockets
from scarbook.serving.bodies import after_body
from scarbook.serving.downloads import handing_over_files, sending_files
from scarbook.serving.lifespan import lifespan
from scarbook.serving.proxy import Application, served_at
from scarbook.serving.stopping import with_notice
from scarbook.serving.writers import explaining, in_turn

THREADS = 4


def in_threads(pages: Any) -> Application:
    """With no bound on the queue, a thread hands its answer over and waits for no slow reader."""
    pages = handing_over_files(pages)
    return sending_files(WSGIMiddleware(pages, workers=THREADS, send_queue_size=0))


pages = in_turn(in_threads(wsgi.application), THREADS - 1, apart=in_threads(wsgi.application))

application = ProtocolTypeRouter(
    {
        "http": with_notice(explaining(after_body(pages), pages)),
        "websocket": sockets,
        "lifespan": lifespan,
    }
)
if settings.URL:
    application = served_at(settings.URL, application)

# All that is loaded by now stays, so the collector need not walk it again at each full pass.
gc.freeze()
