"""The server's end of one worker."""

import asyncio
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from oddice.app.server.processes import environment
from oddice.app.workers.pipes import Pipes
from oddice.app.workers.wire import Kind, Packet
from oddice.base.terminal import DEAF_TO_CTRL_C


class Process:
    """`heard` and `ended` are called in the server's event loop."""

    def __init__(
        self,
        server: str,
        heard: Callable[["Process", Packet], None],
        ended: Callable[["Process"], None],
    ) -> None:
        self._heard, self._ended = heard, ended
        self._loop = asyncio.get_running_loop()
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "oddice.app.workers.worker", server],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # With an arena for each thread, glibc would hold on to far more memory.
            env=environment() | {"MALLOC_ARENA_MAX": "1"},
            **DEAF_TO_CTRL_C,
        )
        assert self._child.stdin and self._child.stdout
        self._pipes = Pipes(self._child.stdout, self._child.stdin, self._take, self._end)
        self.has_started = asyncio.Event()
        self.missed_pulses = 0
        self.take_pulse()

    def send(self, kind: Kind, page: int = 0, body: bytes = b"") -> None:
        self._pipes.send(Packet(kind, page, body))

    def take_pulse(self) -> None:
        self.missed_pulses += 1
        self.send(Kind.PULSE)

    def kill(self) -> None:
        self._pipes.stop_sending()
        self._child.kill()

    def wait(self) -> None:
        self._child.wait()

    def _end(self) -> None:
        self.kill()
        Thread(target=self._report_end, daemon=True).start()

    def _report_end(self) -> None:
        self.wait()
        # The loop has closed if the server is stopping.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._ended, self)

    def _take(self, packet: Packet) -> None:
        if packet.kind is Kind.PULSE:
            self.missed_pulses = 0
            self.has_started.set()
        else:
            self._heard(self, packet)
