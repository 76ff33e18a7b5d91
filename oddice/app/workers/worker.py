"""A worker: the process that holds pages. It ends as soon as the server's pipe closes."""

import gc
import json
import logging
import math
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable
from importlib import import_module
from queue import SimpleQueue
from threading import Semaphore, Thread
from typing import Any

from oddice.app.pages import notebooks
from oddice.app.server import limits, processes
from oddice.app.workers import wire
from oddice.app.workers.wire import Kind, Packet


class Worker:
    def __init__(self, server: str, writer: wire.Writer) -> None:
        self.address, self.writer = server, writer
        self._runner = import_module("oddice.widgets.runtime.runner")
        self._cells = {page.route: page.code() for page in notebooks.built_in()}
        self._visits: dict[int, Visit] = {}
        self._closed = 0

    def warm_up(self) -> None:
        """Imports and caches now what the first class would otherwise wait for."""
        widgets = import_module("oddice.widgets")
        for name in widgets.__all__:
            getattr(widgets, name)
        for route, cells in self._cells.items():
            if route.startswith(("lessons/", "play/", "practice")):
                self._runner.OpenPage(cells, lambda text: None)
        gc.collect()
        processes.settle_in()

    def open(self, route: str, visit: "Visit") -> Any:
        return self._runner.OpenPage(self._cells[route], visit.post, self.address, visit.ask_server)

    def take(self, packet: Packet) -> None:
        if packet.kind is Kind.PULSE:
            # A thread can't be stopped, so only a new worker gets rid of an endless step.
            if not any(visit.is_stuck for visit in list(self._visits.values())):
                self.writer.send(Kind.PULSE)
            self._tidy()
        elif packet.kind is Kind.OPEN:
            self._visits[packet.page] = Visit(self, packet.page, packet.body.decode())
        elif visit := self._visits.get(packet.page):
            visit.take(packet)

    def free(self, page: int) -> None:
        del self._visits[page]
        self._closed += 1
        self.writer.send(Kind.CLOSE, page)

    def _tidy(self) -> None:
        """Collecting stops every page for a moment, so it waits until a fair share has gone."""
        if self._closed > len(self._visits) / 2:
            self._closed = 0
            processes.give_back()


class Visit:
    """An open page. Its own thread takes its packets in order, so it holds up no other page."""

    def __init__(self, worker: Worker, number: int, route: str) -> None:
        self._worker, self._number = worker, number
        self._inbox: deque[Packet] = deque()
        self._arrivals = Semaphore(0)
        self._replies: SimpleQueue[bytes] = SimpleQueue()
        self._busy_since = math.inf
        Thread(target=self._live, args=[route], daemon=True).start()

    @property
    def is_stuck(self) -> bool:
        return time.monotonic() - self._busy_since > limits.STUCK_SECONDS

    def take(self, packet: Packet) -> None:
        if packet.kind is Kind.ROOM:
            self._replies.put(packet.body)
        # A browser sends again whatever has not been answered, so dropping it loses nothing.
        elif packet.kind is not Kind.BROWSER or self._has_room():
            self._inbox.append(packet)
            self._arrivals.release()

    def post(self, text: str) -> None:
        self._worker.writer.send(Kind.BROWSER, self._number, text.encode())

    def ask_server(self, request: dict[str, Any]) -> dict[str, Any]:
        self._worker.writer.send(Kind.ROOM, self._number, json.dumps(request).encode())
        return dict(json.loads(self._replies.get()))

    def _has_room(self) -> bool:
        sizes = [len(packet.body) for packet in self._inbox.copy()]
        return len(sizes) < limits.WAITING_MESSAGES and sum(sizes) < limits.MESSAGE_BYTES

    def _live(self, route: str) -> None:
        page = self._step(self._worker.open, route, self)
        if page is None:
            self.post(json.dumps({"refused": limits.BROKEN}))
        while (packet := self._next()).kind is not Kind.CLOSE:
            if page is not None:
                handle = page.from_server if packet.kind is Kind.NEWS else page.from_browser
                self._step(handle, packet.body)
        self._worker.free(self._number)

    def _next(self) -> Packet:
        self._arrivals.acquire()
        return self._inbox.popleft()

    def _step(self, work: Callable[..., Any], *arguments: object) -> Any:
        self._busy_since = time.monotonic()
        try:
            return work(*arguments)
        except Exception:
            logging.getLogger("oddice").exception("A page failed")
            return None
        finally:
            self._busy_since = math.inf


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    logging.basicConfig(level=logging.ERROR)
    # Whatever is printed goes to the terminal, and not into the server's pipe.
    writer = wire.Writer(os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)
    # On Windows a library can't load while another thread waits to read standard input.
    incoming = os.fdopen(os.dup(0), "rb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    worker = Worker(sys.argv[1], writer)
    worker.warm_up()
    for packet in wire.read(incoming):
        worker.take(packet)
    os._exit(0)


if __name__ == "__main__":
    main()
