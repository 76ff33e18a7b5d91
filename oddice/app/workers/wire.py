"""What the server and a worker say to each other, over the worker's standard input and output."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum, auto
from queue import SimpleQueue
from threading import Thread
from typing import IO, NamedTuple

_HEADER = struct.Struct("<BQI")


class Kind(IntEnum):
    OPEN = auto()
    """To a worker: run the notebook with this route."""
    BROWSER = auto()
    """A message from the page's browser, or for it."""
    NEWS = auto()
    """To a worker: a message from the server for the page's widgets."""
    ROOM = auto()
    """A page's request to the rooms, or the reply."""
    CLOSE = auto()
    """To a worker: free the page. From a worker: it has."""
    PULSE = auto()
    """To a worker: are you there? From a worker: yes."""


class Packet(NamedTuple):
    kind: Kind
    page: int = 0
    body: bytes = b""


def read(pipe: IO[bytes]) -> Iterator[Packet]:
    """Until the other process ends."""
    with suppress(OSError), pipe:
        while len(header := pipe.read(_HEADER.size)) == _HEADER.size:
            kind, page, size = _HEADER.unpack(header)
            if len(body := pipe.read(size)) < size:
                return
            yield Packet(Kind(kind), page, body)


class Writer:
    """Never blocks. It has a thread, since Windows' selector loop can't wait for a pipe."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._queue: SimpleQueue[Packet | None] = SimpleQueue()
        Thread(target=self._write, args=[pipe], daemon=True).start()

    def send(self, kind: Kind, page: int = 0, body: bytes = b"") -> None:
        self._queue.put(Packet(kind, page, body))

    def close(self) -> None:
        self._queue.put(None)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while packet := self._queue.get():
                pipe.write(_HEADER.pack(packet.kind, packet.page, len(packet.body)) + packet.body)
                if self._queue.empty():
                    pipe.flush()
