"""Keeps the tournaments going, whether or not a page is open."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from oddice.rooms.database.store import Store
from oddice.rooms.limits import Refused
from oddice.rooms.news import News
from oddice.rooms.tournaments import CALLS, STANDINGS, ticking

TICK = 0.7
"""Seconds between ticks, and so between the computer's moves."""
LONGEST_TICK = 3
"""No gap counts for more. Some systems' monotonic clocks run on while the computer sleeps."""
_IDLE = 15
"""Seconds between looks for a tournament that was restored, or that another server started."""
_REST = 60
"""Seconds for which a tournament that failed is left alone, as it would slow all other rooms."""


class Ticker:
    """`run` does a piece of work on the database, and returns once that is committed."""

    def __init__(
        self,
        run: Callable[[Callable[[Store], Any]], Awaitable[Any]],
        news: News,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._run, self._news, self._clock = run, news, clock
        self._ticked, self._uptime = clock(), 0.0
        self._counts: dict[str, ticking.Count] = {}
        self._resting: dict[str, float] = {}
        self._woken = asyncio.Event()

    def wake(self) -> None:
        """A tournament may have begun, or carried on."""
        self._woken.set()

    async def tend(self, has_database: Callable[[], bool]) -> None:
        while True:
            self._woken.clear()
            is_busy = has_database() and await self.tick()
            await asyncio.sleep(TICK)
            if not is_busy:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_IDLE):
                        await self._woken.wait()

    async def tick(self) -> bool:
        """Says whether any tournament is running."""
        now, counts, self._counts = self._clock(), self._counts, {}
        gap, self._ticked = now - self._ticked, now
        self._uptime += min(gap, LONGEST_TICK)
        self._resting = {code: until for code, until in self._resting.items() if until > now}
        try:
            running = await self._run(ticking.running)
        except Exception as error:
            _report(error)
            return False
        codes = [code for code in running if code not in self._resting]
        await asyncio.gather(*(self._tick_room(code, counts.get(code)) for code in codes))
        for code in codes:
            if code not in counts or gap > LONGEST_TICK:
                # A page's clock counts down by itself, and may have run on while ours stood still.
                self._news.announce(code, {CALLS, STANDINGS}, urgent=False)
        return bool(codes)

    async def _tick_room(self, code: str, before: ticking.Count | None) -> None:
        try:
            tick: ticking.Tick = await self._run(partial(ticking.tick, code, before, self._uptime))
        except Exception as error:
            _report(error)
            if not isinstance(error, Refused):
                self._resting[code] = self._clock() + _REST
            return
        if tick.count:
            self._counts[code] = tick.count
        self._news.announce(code, tick.changed_urgently, urgent=True)
        self._news.announce(code, tick.changed, urgent=False)


def _report(error: Exception) -> None:
    """A refusal means that the database has failed, which the service reports."""
    if not isinstance(error, Refused):
        logging.getLogger("oddice").error("A tournament could not be carried on", exc_info=error)
