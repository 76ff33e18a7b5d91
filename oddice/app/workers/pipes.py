"""The server's ends of a worker's two pipes. Neither ever blocks the event loop.

`heard` and `ended` are called in that loop. Waking a thread costs more than a packet does, so
threads are used only on Windows, whose selector loop can't wait for a pipe.
"""

import asyncio
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import IO

from oddice.app.workers import wire
from oddice.app.workers.wire import Packet

_CHUNK = 65_536


class ThreadPipes:
    def __init__(
        self,
        incoming: IO[bytes],
        outgoing: IO[bytes],
        heard: Callable[[Packet], None],
        ended: Callable[[], None],
    ) -> None:
        self._heard, self._ended = heard, ended
        self._loop = asyncio.get_running_loop()
        self._unsent: SimpleQueue[Packet | None] = SimpleQueue()
        Thread(target=self._read, args=[incoming], daemon=True).start()
        Thread(target=self._write, args=[outgoing], daemon=True).start()

    def send(self, packet: Packet) -> None:
        self._unsent.put(packet)

    def stop_sending(self) -> None:
        self._unsent.put(None)

    def _read(self, pipe: IO[bytes]) -> None:
        # The loop has closed if the server is stopping.
        with suppress(RuntimeError):
            for packet in wire.read(pipe):
                self._loop.call_soon_threadsafe(self._heard, packet)
            self._loop.call_soon_threadsafe(self._ended)

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:
            while packet := self._unsent.get():
                pipe.write(wire.packed(packet))
                if self._unsent.empty():
                    pipe.flush()


class LoopPipes:
    def __init__(
        self,
        incoming: IO[bytes],
        outgoing: IO[bytes],
        heard: Callable[[Packet], None],
        ended: Callable[[], None],
    ) -> None:
        self._incoming, self._outgoing = incoming, outgoing
        self._heard, self._ended = heard, ended
        self._loop = asyncio.get_running_loop()
        self._unread, self._unsent = bytearray(), bytearray()
        os.set_blocking(incoming.fileno(), False)
        os.set_blocking(outgoing.fileno(), False)
        self._loop.add_reader(incoming, self._read)

    def send(self, packet: Packet) -> None:
        if self._outgoing.closed:
            return
        if not self._unsent:
            # The answers to one commit then share one write.
            self._loop.call_soon(self._flush)
        self._unsent += wire.packed(packet)

    def _flush(self) -> None:
        if self._unsent:
            self._write()
        if self._unsent:
            self._loop.add_writer(self._outgoing, self._catch_up)

    def stop_sending(self) -> None:
        if not self._outgoing.closed:
            self._loop.remove_writer(self._outgoing)
            self._outgoing.close()
            self._unsent.clear()

    def _read(self) -> None:
        try:
            chunk = os.read(self._incoming.fileno(), _CHUNK)
        except BlockingIOError:
            return
        except OSError:
            chunk = b""
        self._unread += chunk
        for packet in wire.take_whole(self._unread):
            self._loop.call_soon(self._heard, packet)
        if not chunk:
            self._loop.remove_reader(self._incoming)
            self._incoming.close()
            self._loop.call_soon(self._ended)

    def _write(self) -> None:
        try:
            written = os.write(self._outgoing.fileno(), self._unsent)
        except BlockingIOError:
            return
        except OSError:
            # The worker has gone, which the other pipe reports.
            written = len(self._unsent)
        del self._unsent[:written]

    def _catch_up(self) -> None:
        self._write()
        if not self._unsent:
            self._loop.remove_writer(self._outgoing)


Pipes = ThreadPipes if sys.platform == "win32" else LoopPipes
