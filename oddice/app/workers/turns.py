"""Whose turn it is in a worker: each page's messages in order, and no page waits for a slow one.

Hundreds of threads at once would spend their time on Python's lock. So one job runs at a time,
until it ends, waits for the server or proves slow. The next then starts beside it.
"""

import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Lock, Thread, local

from oddice.app.workers.wire import Packet

SLOW_AFTER = 0.02
THREADS = 64
GIVES_WAY_FOR = 0.03
"""At a time, so that a slow job still ends on a server that is never idle."""


class Turns:
    """Waking a thread costs much, so one that ends a job takes the next itself."""

    def __init__(self) -> None:
        self._ready: deque[Inbox] = deque()
        self._holder: Inbox | None = None
        self._since = 0.0
        self._this_thread = local()
        self._lock, self._has_a_line = Lock(), Event()
        self._threads = ThreadPoolExecutor(THREADS)
        Thread(target=self._pass_the_slow, daemon=True).start()

    def queue(self, inbox: "Inbox") -> None:
        with self._lock:
            self._ready.append(inbox)
            if self._holder:
                self._has_a_line.set()
            else:
                self._start_the_next()

    def step_aside(self, inbox: "Inbox") -> None:
        with self._lock:
            if self._holder is inbox:
                self._start_the_next()

    def step_back_in(self, inbox: "Inbox") -> None:
        with self._lock:
            if not self._holder:
                self._holder, self._since = inbox, time.monotonic()

    def give_way(self) -> None:
        """A job that has proved slow waits here while a quick one has the turn."""
        own, end = getattr(self._this_thread, "inbox", None), time.monotonic() + GIVES_WAY_FOR
        while self._holder not in (own, None) and time.monotonic() < end:
            time.sleep(0.002)

    def _next(self) -> "Inbox | None":
        self._holder = self._ready.popleft() if self._ready else None
        self._since = time.monotonic()
        return self._holder

    def _start_the_next(self) -> None:
        if inbox := self._next():
            self._threads.submit(self._work, inbox)

    def _work(self, inbox: "Inbox | None") -> None:
        while inbox:
            self._this_thread.inbox = inbox
            inbox.handle_one()
            with self._lock:
                inbox = self._next() if self._holder is inbox else None

    def _pass_the_slow(self) -> None:
        while self._has_a_line.wait():
            time.sleep(SLOW_AFTER / 2)
            with self._lock:
                if not self._ready:
                    self._has_a_line.clear()
                elif time.monotonic() - self._since > SLOW_AFTER:
                    self._start_the_next()


class Inbox:
    """One page's packets. The first in line is being handled, or is waiting for its turn."""

    def __init__(self, turns: Turns, handle: Callable[[Packet], None]) -> None:
        self._turns, self._handle = turns, handle
        self._packets: deque[Packet] = deque()
        self._lock = Lock()
        self._busy_since: float | None = None

    def is_busy_for(self, seconds: float) -> bool:
        """With one packet."""
        since = self._busy_since
        return since is not None and time.monotonic() - since > seconds

    def has_room(self, packets: int, size: int) -> bool:
        with self._lock:
            return len(self._packets) < packets and sum(len(p.body) for p in self._packets) < size

    def put(self, packet: Packet) -> None:
        with self._lock:
            self._packets.append(packet)
            if len(self._packets) == 1:
                self._turns.queue(self)

    def handle_one(self) -> None:
        self._busy_since = time.monotonic()
        try:
            self._handle(self._packets[0])
        except Exception:
            logging.getLogger("oddice").exception("A page failed")
        self._busy_since = None
        with self._lock:
            self._packets.popleft()
            if self._packets:
                self._turns.queue(self)
