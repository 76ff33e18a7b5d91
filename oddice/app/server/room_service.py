"""The rooms' API, over HTTP and for the workers' pages. One thread owns the database."""

import asyncio
import logging
import os
import re
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import sqlalchemy as sa

from oddice.app.server.ticker import Ticker
from oddice.base import catalogues
from oddice.base.errors import InvalidInput, OddiceError
from oddice.base.language import current, speaking
from oddice.base.messages import tr
from oddice.base.paths import data_dir
from oddice.rooms import answers, guessing, limits, tournaments
from oddice.rooms.answers import Answer, Request
from oddice.rooms.database.store import Store
from oddice.rooms.limits import Refused
from oddice.rooms.news import News, Page
from oddice.rooms.requests import routing
from oddice.rooms.wording import sent

T = TypeVar("T")

_SWEEP_EVERY = 600
INSIDE = r"(\w{1,12})/([a-z-]*)/?(\w{0,32})"


@dataclass(frozen=True)
class _Job:
    work: Callable[[Store], Any]
    writes: bool
    outcome: asyncio.Future[Any]


class RoomService:
    def __init__(self, public_url: str, behind_proxy: bool) -> None:
        self.public_url, self.behind_proxy = public_url, behind_proxy
        self.gate, self.openings = guessing.Gate(), guessing.Allowance(60, 60)
        self.devices: dict[str, float] = {}
        self.trouble = ""
        """Why the database last failed, until something is written again."""
        self.news = News()
        self.ticker = Ticker(self.run, self.news)
        self.restoring = asyncio.Lock()
        self._pages: set[Page] = set()
        self._waiting: list[_Job] = []
        self._working: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1)
        self._store: Store | None = None
        if os.environ.get("ODDICE_DATABASE_URL"):
            self._opened()

    def _opened(self) -> Store:
        """SQLite opens at first use, so that all else works where nothing can be written."""
        if not self._store:
            if not (url := os.environ.get("ODDICE_DATABASE_URL")):
                with suppress(OSError):
                    data_dir().mkdir(parents=True, exist_ok=True)
                    (data_dir() / "rooms.sqlite").touch(0o600)
            path = str(data_dir() / "rooms.sqlite")
            self._store = Store(url or sa.URL.create("sqlite", database=path))
        return self._store

    def count_opening(self, address: str) -> None:
        if not self.openings.take(address):
            words = tr("Many rooms were just opened from here. Wait a minute.")
            raise Refused(words, limits.TOO_MANY)

    async def answer_page(self, page: Page, message: dict[str, Any]) -> dict[str, Any]:
        """The `status` and `reply` that HTTP would give. The page then follows what it has read."""
        self._pages.add(page)
        with speaking(catalogues.find([str(message.get("language"))]) or current()):
            return await self._answer_page(page, message)

    async def _answer_page(self, page: Page, message: dict[str, Any]) -> dict[str, Any]:
        try:
            # If the page goes meanwhile, its classmates must still hear of what it changed.
            reply = await asyncio.shield(self.answer(_from_page(message), page.address, page))
        except OddiceError as error:
            return {"status": status_of(error), "reply": sent("error", str(error))}
        except Exception:
            logging.getLogger("oddice").exception("A room's request failed")
            return {"status": 500, "reply": {}}
        return {"status": 200, "reply": reply}

    def forget(self, page: Page) -> None:
        self._pages.discard(page)
        self.news.forget(page)

    async def answer(
        self, request: Request, address: str, page: Page | None = None
    ) -> dict[str, Any]:
        def act(rooms: Store) -> Answer:
            with rooms.caller(request.code, request.secret) as caller:
                return routing.answer(caller, request)

        code = request.code
        try:
            answer = await self.run(act, writes=request.writes)
        except Refused as refusal:
            if page and refusal.status == limits.NOT_IN:
                self.news.drop(page, code)
            raise
        self.gate.found(guessing.network_of(address), code)
        if answer.changed_urgently & {tournaments.CALLS, answers.SETTINGS}:
            self.ticker.wake()
        self.news.announce(code, answer.changed_urgently, urgent=True, but=page)
        self.news.announce(code, answer.changed, urgent=False, but=page)
        if page and page in self._pages:
            self.news.follow(page, code, answer.read)
        link = {"link": f"{self.public_url}join/{code}"}
        if request.subject == "desk":
            return answer.reply | link | sent("trouble", self.trouble)
        return answer.reply | link if request.subject == "projector" else answer.reply

    async def run(self, work: Callable[[Store], T], writes: bool = False) -> T:
        """Returns once the work is committed. It may be rolled back and run again before that."""
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(work, writes, outcome))
        if not self._working or self._working.done():
            self._working = asyncio.create_task(self._work_through())
        return await outcome

    async def _work_through(self) -> None:
        """Requests that came during one commit share the next, so a slow disk builds no queue."""
        while self._waiting:
            group, self._waiting = self._waiting, []
            trouble = self.trouble
            await self._commit(group)
            if self.trouble != trouble:
                self.news.announce_everywhere({answers.WORK})

    async def _commit(self, group: list[_Job]) -> None:
        def together(rooms: Store) -> list[Any]:
            with rooms.transaction():
                return [job.work(rooms) for job in group]

        loop, writes = asyncio.get_running_loop(), any(job.writes for job in group)
        try:
            results = await loop.run_in_executor(self._thread, self._attempt, together, writes)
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

    def _attempt(self, work: Callable[[Store], T], writes: bool) -> T:
        try:
            rooms = self._opened()
        except OddiceError as error:
            raise self._failed(str(error)) from None
        try:
            result = work(rooms)
        except (sa.exc.DBAPIError, sqlite3.Error) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0].rstrip(".") + "."
            words = tr("The rooms' database can't save just now: {cause}", cause=cause)
            raise self._failed(words) from None
        if writes:
            self.trouble = ""
        return result

    def _failed(self, words: str) -> Refused:
        if words != self.trouble:
            logging.getLogger("oddice").error(words)
        self.trouble = words
        return Refused(words, limits.NOT_SAVED)

    def _has_database(self) -> bool:
        return bool(self._store) or (data_dir() / "rooms.sqlite").exists()

    async def _sweep(self) -> None:
        while True:
            if self._has_database():
                try:
                    await self.run(Store.sweep)
                except Exception as error:
                    logging.getLogger("oddice").error("Closed rooms were not swept: %s", error)
            await asyncio.sleep(_SWEEP_EVERY)

    async def tend(self) -> None:
        try:
            await asyncio.gather(self._sweep(), self.ticker.tend(self._has_database))
        finally:
            self._thread.shutdown()
            if self._store:
                self._store.close()


def status_of(error: OddiceError) -> int:
    return error.status if isinstance(error, Refused) else limits.BAD_REQUEST


def _from_page(message: dict[str, Any]) -> Request:
    if not (found := re.fullmatch(INSIDE, str(message.get("path")), re.ASCII)):
        raise answers.unknown()
    body = message.get("body", {})
    if not isinstance(body, dict):
        raise InvalidInput(tr("A request's body is a JSON object."))
    code, subject, item = found.groups()
    method, secret = str(message.get("method")), str(message.get("secret"))
    return Request(method, code.upper(), subject, item, secret, body)
