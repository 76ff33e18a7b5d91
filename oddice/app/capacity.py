"""How many pages, kernels and connections this system can hold at once."""

import sys
from dataclasses import dataclass
from functools import cache
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream

from oddice.text import catalogues
from oddice.text.language import speaking
from oddice.text.messages import local, tr

MOST_KERNELS = 150
"""ZeroMQ allows 1,023 sockets, and a kernel with its page takes six."""
_WINDOWS_SOCKETS = 480
"""Its selector loop fails past 512, and the server needs a few of its own."""
_WINDOWS_KERNELS = 36
_SOCKETS_OF_A_KERNEL = 8
_FOR_REQUESTS = 80
_BUSY = tr("The server is busy. This page will try again in a few seconds.")


@cache
def _busy() -> bytes:
    """In every language, as the request is not read."""
    lines = []
    for code in catalogues.offered():
        with speaking(catalogues.named(code)):
            lines.append(local(_BUSY))
    return (
        b"HTTP/1.1 503 Service Unavailable\r\nContent-Type: text/plain; charset=utf-8\r\n"
        b"Refresh: 5\r\nConnection: close\r\n\r\n" + "\n".join(dict.fromkeys(lines)).encode()
    )


@dataclass(frozen=True)
class Capacity:
    pages: int
    kernels: int
    connections: int | None = None

    @classmethod
    def within(cls, pages: int, kernels: int, system: str = sys.platform) -> "Capacity":
        """As much of what was asked for as can work."""
        if system != "win32":
            return cls(pages, min(kernels, MOST_KERNELS))
        kernels = min(kernels, _WINDOWS_KERNELS)
        connections = _WINDOWS_SOCKETS - kernels * _SOCKETS_OF_A_KERNEL
        return cls(min(pages, connections - kernels - _FOR_REQUESTS), kernels, connections)


class CappedServer(HTTPServer):
    """Turns away connections past `most`, and then keeps none open between requests."""

    def initialize(self, *args: Any, most: int | None = None, **kwargs: Any) -> None:
        kwargs["no_keep_alive"] = most is not None
        super().initialize(*args, **kwargs)
        self._most = most
        self._streams: list[IOStream] = []

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        if self._most is not None:
            self._streams = [other for other in self._streams if not other.closed()]
            if len(self._streams) >= self._most:
                stream.write(_busy())
                stream.close()
                return
            self._streams.append(stream)
        super().handle_stream(stream, address)
