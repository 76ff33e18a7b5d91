"""A server that holds only so many connections, as Windows needs, and makes the others queue."""

import asyncio
import socket
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPConnection, HTTPMessageDelegate
from tornado.iostream import IOStream

from oddice.base import catalogues
from oddice.base.language import speaking
from oddice.base.markup import h
from oddice.base.messages import local, tr

IDLE_AFTER = 2
"""Seconds without a request, after which a connection gives its place to a new one."""
PATIENCE = 10
"""Seconds for which a new connection waits for a place."""
_LINGER = 5
_GLANCE = 0.05
_BUSY = tr("The server is busy. This page will try again in a few seconds.")


class CappedServer(HTTPServer):
    """Past `most` connections, new ones queue. Until one is read from, the loop doesn't hold it."""

    def initialize(self, *args: Any, most: int | None = None, **kwargs: Any) -> None:
        super().initialize(*args, **kwargs)
        self._most = most
        self._admitted: set[IOStream] = set()
        self._idle_since: dict[IOStream, float] = {}
        self._queue = asyncio.Lock()
        self._arrivals: set[asyncio.Task[None]] = set()

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        if self._most is None:
            super().handle_stream(stream, address)
            return
        arrival = asyncio.create_task(self._admit(stream, address, self._most))
        self._arrivals.add(arrival)
        arrival.add_done_callback(self._arrivals.discard)

    def start_request(self, server_conn: Any, request_conn: HTTPConnection) -> HTTPMessageDelegate:
        """Tornado calls this whenever a connection begins to wait for its next request."""
        request, stream = super().start_request(server_conn, request_conn), server_conn.stream
        if stream not in self._admitted:
            return request
        self._idle_since[stream] = time.monotonic()
        return _Watched(request, lambda: self._idle_since.pop(stream, None))

    async def _admit(self, stream: IOStream, address: tuple[Any, ...], most: int) -> None:
        try:
            async with asyncio.timeout(PATIENCE), self._queue:
                while not self._make_room(most):
                    await asyncio.sleep(_GLANCE)
        except TimeoutError:
            if not stream.closed():
                await _turn_away(stream.socket)
            stream.close()
        else:
            if not stream.closed():
                self._admitted.add(stream)
                super().handle_stream(stream, address)

    def _make_room(self, most: int) -> bool:
        for stream in [stream for stream in self._admitted if stream.closed()]:
            self._admitted.remove(stream)
            self._idle_since.pop(stream, None)
        if len(self._admitted) < most:
            return True
        longest = next(iter(self._idle_since), None)
        if longest is None or time.monotonic() < self._idle_since[longest] + IDLE_AFTER:
            return False
        if _has_a_request(longest):
            return False
        longest.close()
        return True


def _has_a_request(stream: IOStream) -> bool:
    """One that a busy loop has not got round to."""
    try:
        return not stream.reading() or bool(stream.socket.recv(1, socket.MSG_PEEK))
    except OSError:
        return False


class _Watched(HTTPMessageDelegate):
    """Passes a request on, and says when it has begun."""

    def __init__(self, request: HTTPMessageDelegate, begun: Callable[[], object]) -> None:
        self._request, self._begun = request, begun

    def headers_received(self, start_line: Any, headers: Any) -> Awaitable[None] | None:
        self._begun()
        return self._request.headers_received(start_line, headers)

    def data_received(self, chunk: bytes) -> Awaitable[None] | None:
        return self._request.data_received(chunk)

    def finish(self) -> None:
        self._request.finish()

    def on_connection_close(self) -> None:
        self._request.on_connection_close()


async def _turn_away(connection: socket.socket) -> None:
    """Closing it with the request unread would reset it, and the browser would lose the reply."""
    with suppress(OSError):
        connection.send(_busy())
        connection.shutdown(socket.SHUT_WR)
        until = time.monotonic() + _LINGER
        while time.monotonic() < until:
            try:
                if not connection.recv(1_000_000):
                    return
                await asyncio.sleep(0)
            except BlockingIOError:
                await asyncio.sleep(_GLANCE)


@cache
def _busy() -> bytes:
    """In every language, as the request is not looked at."""
    lines = []
    for code in catalogues.offered():
        with speaking(catalogues.named(code)):
            lines.append(local(_BUSY))
    paragraphs = [h("p", line) for line in dict.fromkeys(lines)]
    screen = h("meta", name="viewport", content="width=device-width")
    head = h("head", screen, h("title", "oddice"))
    body = str(h("html", head, h("body", paragraphs), lang="en")).encode()
    return (
        b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/html; charset=utf-8\r\n"
        b"Content-Length: %d\r\nRefresh: 5\r\nConnection: close\r\n\r\n%b" % (len(body), body)
    )
