"""What the server and a worker say to each other, over the worker's standard input and output."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from enum import IntEnum, auto
from threading import Lock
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


def take_whole(received: bytearray) -> Iterator[Packet]:
    """Removes each packet that has all arrived, and leaves the start of the next."""
    while len(received) >= _HEADER.size:
        kind, page, size = _HEADER.unpack_from(received)
        if len(received) < (end := _HEADER.size + size):
            return
        body = bytes(received[_HEADER.size : end])
        del received[:end]
        yield Packet(Kind(kind), page, body)


def packed(packet: Packet) -> bytes:
    return _HEADER.pack(packet.kind, packet.page, len(packet.body)) + packet.body


class Writer:
    """For a worker's threads. They never wait long, as the server reads whatever comes."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe, self._lock = pipe, Lock()

    def send(self, kind: Kind, page: int = 0, body: bytes = b"") -> None:
        with suppress(OSError), self._lock:
            self._pipe.write(packed(Packet(kind, page, body)))
            self._pipe.flush()
