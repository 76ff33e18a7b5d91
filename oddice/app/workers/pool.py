"""The workers, the pages that each holds, and how long a page outlasts its socket."""

import asyncio
import itertools
import json
import logging
import os
import secrets
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol

from oddice.app.server import limits, processes
from oddice.app.server.room_service import RoomService
from oddice.app.workers.process import Process
from oddice.app.workers.wire import Kind, Packet

_ROUND_SECONDS = 2
_PULSES_LATE = 3
_PULSES_MISSED = 30
_PING_AFTER = 20
_START_SECONDS = 30

_log = logging.getLogger("oddice")


class Browser(Protocol):
    def post(self, text: bytes | str) -> None: ...
    def probe(self) -> None: ...
    def hang_up(self) -> None: ...


@dataclass(eq=False)
class Seat:
    """An open page, as the server knows it. Only its own browser is told the `key`."""

    number: int
    worker: Process
    address: str
    browser: Browser | None = None
    key: str = field(default_factory=secrets.token_urlsafe)
    heard_at: float = field(default_factory=time.monotonic)
    rate: limits.Rate = field(default_factory=limits.Rate)

    def tell(self, message: dict[str, Any]) -> None:
        self.worker.send(Kind.NEWS, self.number, json.dumps(message).encode())

    def heard(self) -> None:
        self.heard_at = time.monotonic()

    @property
    def silence(self) -> float:
        return time.monotonic() - self.heard_at

    def pass_to(self, browser: Browser | None) -> None:
        earlier, self.browser = self.browser, browser
        self.heard()
        if earlier:
            earlier.hang_up()


class Pool:
    def __init__(self, rooms: RoomService, server: str, max_pages: int) -> None:
        self._rooms, self._server, self._max_pages = rooms, server, max_pages
        self._seats: dict[str, Seat] = {}
        # By worker and number. A seat stays here until its worker has freed the page.
        self._held: dict[Process, dict[int, Seat]] = {}
        self._numbers = itertools.count(1)
        self._requests: set[asyncio.Task[None]] = set()
        self._size = min(max(os.cpu_count() or 1, 2), 4) if max_pages else 0
        self._freed = 0
        self._stopping = False
        self._fill()

    async def started(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_START_SECONDS):
                for worker in list(self._held):
                    await worker.has_started.wait()

    def find(self, key: str) -> Seat | None:
        return self._seats.get(key)

    def open(self, route: str, address: str) -> Seat | None:
        """None if there is no place, not even that of a page whose browser is out of reach."""
        if not self._held or not self._make_room():
            return None
        answering = [worker for worker in self._held if worker.missed_pulses <= _PULSES_LATE]
        worker = min(answering or self._held, key=lambda worker: len(self._held[worker]))
        seat = Seat(next(self._numbers), worker, address)
        self._seats[seat.key] = self._held[worker][seat.number] = seat
        worker.send(Kind.OPEN, seat.number, route.encode())
        return seat

    def close(self, seat: Seat) -> None:
        if self._seats.pop(seat.key, None):
            seat.pass_to(None)
            seat.worker.send(Kind.CLOSE, seat.number)
            self._freed += 1

    async def tend(self) -> None:
        """Until it is cancelled, which ends the workers."""
        try:
            for round_number in itertools.count():
                await asyncio.sleep(_ROUND_SECONDS)
                self._check_workers()
                self._check_seats(ping=round_number % 5 == 0)
        finally:
            self._stopping = True
            for worker in self._held:
                worker.kill()
                worker.wait()

    def _check_workers(self) -> None:
        self._fill()
        for worker in self._held:
            if worker.missed_pulses > _PULSES_MISSED:
                worker.kill()
            else:
                worker.take_pulse()

    def _check_seats(self, ping: bool) -> None:
        for seat in list(self._seats.values()):
            if seat.silence > (limits.SILENT_SECONDS if seat.browser else limits.CUT_OFF_SECONDS):
                self.close(seat)
            elif ping and seat.browser and seat.silence > _PING_AFTER:
                seat.browser.probe()
        if self._freed > len(self._seats) + 20:
            self._freed = 0
            processes.give_back()

    def _make_room(self) -> bool:
        if len(self._seats) < self._max_pages:
            return True
        absent = [
            seat
            for seat in self._seats.values()
            if not seat.browser or seat.silence > limits.CUT_OFF_SECONDS
        ]
        if absent:
            self.close(max(absent, key=lambda seat: seat.silence))
        return bool(absent)

    def _fill(self) -> None:
        try:
            while len(self._held) < self._size:
                self._held[Process(self._server, self._heard, self._ended)] = {}
        except OSError as error:
            _log.error("A worker could not be started: %s", error)

    def _heard(self, worker: Process, packet: Packet) -> None:
        seat = self._held[worker][packet.page]
        if packet.kind is Kind.ROOM:
            request = asyncio.create_task(self._answer(seat, packet.body))
            self._requests.add(request)
            request.add_done_callback(self._requests.discard)
        elif packet.kind is Kind.CLOSE:
            del self._held[worker][seat.number]
            self._rooms.forget(seat)
        elif seat.browser:
            seat.browser.post(packet.body)

    async def _answer(self, seat: Seat, request: bytes) -> None:
        reply = await self._rooms.answer_page(seat, json.loads(request))
        seat.worker.send(Kind.ROOM, seat.number, json.dumps(reply).encode())
        if seat.worker not in self._held:
            self._rooms.forget(seat)

    def _ended(self, worker: Process) -> None:
        """Its pages' browsers reconnect, and resume from their own copies."""
        if self._stopping:
            return
        _log.error("A worker ended. Another takes its place.")
        for seat in self._held.pop(worker).values():
            self.close(seat)
            self._rooms.forget(seat)
        # One that could not even start is tried again in the next round.
        if worker.has_started.is_set():
            self._fill()
        worker.has_started.set()
