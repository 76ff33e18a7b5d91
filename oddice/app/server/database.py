"""The server's hold on the rooms' database: one thread owns it, and requests share commits."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import sqlalchemy as sa

from oddice.base.errors import OddiceError
from oddice.base.messages import tr
from oddice.base.paths import data_dir
from oddice.rooms import limits
from oddice.rooms.database.store import Store
from oddice.rooms.limits import Refused

T = TypeVar("T")

_SWEEP_EVERY = 600

_log = logging.getLogger("oddice")


class _Job(NamedTuple):
    work: Callable[[Store], Any]
    writes: bool
    outcome: asyncio.Future[Any]


class Database:
    """`on_trouble` is called whenever `trouble` has changed."""

    def __init__(self, on_trouble: Callable[[], None]) -> None:
        self.trouble = ""
        """Why it last failed, until something is written again."""
        self._on_trouble = on_trouble
        self._waiting: list[_Job] = []
        self._working: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1)
        url = os.environ.get("ODDICE_DATABASE_URL")
        self._store = Store(url) if url else None

    def exists(self) -> bool:
        return bool(self._store) or (data_dir() / "rooms.sqlite").exists()

    async def run(self, work: Callable[[Store], T], writes: bool = False) -> T:
        """Returns once the work is committed. It may be rolled back and run again before that."""
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(work, writes, outcome))
        if not self._working or self._working.done():
            self._working = asyncio.create_task(self._work_through())
        return await outcome

    async def keep_sweeping(self) -> None:
        while True:
            if self.exists():
                try:
                    await self.run(Store.sweep)
                except Exception as error:
                    _log.error("Closed rooms were not swept: %s", error)
            await asyncio.sleep(_SWEEP_EVERY)

    def close(self) -> None:
        self._thread.shutdown()
        if self._store:
            self._store.close()

    async def _work_through(self) -> None:
        """Requests that came during one commit share the next, so a slow disk builds no queue."""
        while self._waiting:
            group, self._waiting = self._waiting, []
            trouble = self.trouble
            await self._commit(group)
            if self.trouble != trouble:
                self._on_trouble()

    async def _commit(self, group: list[_Job]) -> None:
        loop = asyncio.get_running_loop()
        try:
            results = await loop.run_in_executor(self._thread, self._attempt, group)
        except Exception as error:
            if len(group) > 1:
                # All were rolled back, and one's refusal must not be the others'.
                for job in group:
                    await self._commit([job])
            elif not group[0].outcome.cancelled():
                group[0].outcome.set_exception(error)
            return
        for job, result in zip(group, results, strict=True):
            if not job.outcome.cancelled():
                job.outcome.set_result(result)

    def _attempt(self, group: list[_Job]) -> list[Any]:
        try:
            store = self._store = self._store or _open_sqlite()
        except OddiceError as error:
            raise self._failed(str(error)) from None
        try:
            with store.transaction():
                results = [job.work(store) for job in group]
        except (sa.exc.DBAPIError, sqlite3.Error) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".") + "."
            words = tr("The rooms' database can't save just now: {cause}", cause=cause)
            raise self._failed(words) from None
        if any(job.writes for job in group):
            self.trouble = ""
        return results

    def _failed(self, words: str) -> Refused:
        if words != self.trouble:
            _log.error(words)
        self.trouble = words
        return Refused(words, limits.NOT_SAVED)


def _open_sqlite() -> Store:
    """At first use, so that all else works where nothing can be written."""
    path = data_dir() / "rooms.sqlite"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
    return Store(sa.URL.create("sqlite", database=str(path)))
