"""Whose turn it is in a worker: each page's messages in order, and no page waits for a slow one.

Hundreds of threads at once would spend their time on Python's lock. So one job runs at a time,
until it ends, waits for the server or proves slow. The next then starts beside it.
"""

import logging
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from threading import Event, Lock, Thread

from oddice.app.workers.wire import Packet

SLOW_AFTER = 0.02
THREADS = 64


class Turns:
    def __init__(self) -> None:
        self._ready: SimpleQueue[Inbox] = SimpleQueue()
        self._threads = ThreadPoolExecutor(THREADS)
        Thread(target=self._deal, daemon=True).start()

    def queue(self, inbox: "Inbox") -> None:
        self._ready.put(inbox)

    def _deal(self) -> None:
        while True:
            self._give_turn(self._ready.get())

    def _give_turn(self, inbox: "Inbox") -> None:
        inbox.turn_over.clear()
        self._threads.submit(inbox.handle_one)
        inbox.turn_over.wait(SLOW_AFTER)


class Inbox:
    """One page's packets. The first in line is being handled, or is waiting for its turn."""

    def __init__(self, turns: Turns, handle: Callable[[Packet], None]) -> None:
        self._turns, self._handle = turns, handle
        self._packets: deque[Packet] = deque()
        self._lock = Lock()
        self._busy_since: float | None = None
        self.turn_over = Event()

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
            self.turn_over.set()
            if self._packets:
                self._turns.queue(self)
