"""Bad wi-fi: a proxy on loopback that delays posts, drops them, and drops their answers."""

import random
import re
import socket
import threading
import time
from collections import Counter
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

FATES = {"passed": 12, "delayed": 3, "request lost": 2, "answer lost": 2, "overtaken": 1}


def own_answer(status, *headers):
    """A proxy's page, which would do harm if a script of ours believed it."""
    body = '<main id="main">Welcome to the hotel</main>'
    head = [f"HTTP/1.1 {status} Foreign", f"Content-Length: {len(body)}", "Connection: close"]
    return "\r\n".join([*head, *headers, "", body]).encode()


def pipe(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)


class Line(BaseRequestHandler):
    """One request for each connection, so that the browser never retries by itself."""

    def handle(self):
        with suppress(OSError):
            if request := self.read():
                if stranger := self.server.stranger(request):
                    self.request.sendall(stranger)
                else:
                    self.carry(request, self.server.fate_of(request))

    def read(self):
        with self.request.makefile("rb") as stream:
            head = b"".join(iter(lambda: stream.readline() or b"\r\n", b"\r\n"))
            if not head:
                return None
            length = re.search(rb"(?im)^content-length: (\d+)", head)
            head = re.sub(rb"(?im)^connection: keep-alive", b"Connection: close", head)
            return head + b"\r\n" + (stream.read(int(length[1])) if length else b"")

    def carry(self, request, fate):
        if fate == "request lost":
            return
        if fate == "overtaken":  # the browser gives it up, and it arrives after its retry
            self.request.shutdown(socket.SHUT_RDWR)
            time.sleep(1)
        if fate == "delayed":
            time.sleep(0.15)
        with socket.create_connection(("127.0.0.1", self.server.upstream)) as upstream:
            upstream.sendall(request)
            if fate in ("answer lost", "overtaken"):
                upstream.recv(1)
                return
            threading.Thread(target=pipe, args=(self.request, upstream), daemon=True).start()
            pipe(upstream, self.request)


class Proxy(ThreadingTCPServer):
    """`forced` is the fate of every post while it is set. Otherwise the seed decides.

    `stranger` may give the bytes with which the proxy answers a request itself.
    """

    daemon_threads, request_queue_size = True, 64

    def __init__(self, upstream, seed=None):
        super().__init__(("127.0.0.1", 0), Line)
        self.upstream, self.port = upstream, self.server_address[1]
        self.random, self.dealt = random.Random(seed), Counter()
        self.forced = "passed" if seed is None else None
        self.stranger = lambda request: None

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def fate_of(self, request):
        if not request.startswith(b"POST"):
            return "passed"
        fate = self.forced or self.random.choices(list(FATES), list(FATES.values()))[0]
        self.dealt[fate] += 1
        return fate
