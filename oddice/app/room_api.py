"""The rooms' API, over HTTP and for the workers' pages. One thread owns the database."""

import asyncio
import json
import logging
import os
import re
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import sqlalchemy as sa
from tornado.web import RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from oddice.app.network import visitor_address
from oddice.errors import InvalidInput, OddiceError
from oddice.paths import data_dir
from oddice.rooms import guessing, limits, requests, store
from oddice.rooms.limits import Refused
from oddice.rooms.news import News, Page
from oddice.rooms.requests import Answer, Request
from oddice.rooms.store import Store

T = TypeVar("T")

_SWEEP_EVERY = 600
_CHECKS_LAST = 600
_LARGEST_GROUP = 64
_INSIDE = r"(\w{1,12})/([a-z-]*)/?(\w{0,32})"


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

    async def answer_page(self, page: Page, message: dict[str, Any]) -> dict[str, Any]:
        """The `status` and `reply` that HTTP would give. The page then follows what it has read."""
        self._pages.add(page)
        try:
            # If the page goes meanwhile, its classmates must still hear of what it changed.
            reply = await asyncio.shield(self.answer(_from_page(message), page.address, page))
        except OddiceError as error:
            return {"status": _status(error), "reply": {"error": str(error)}}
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
                return requests.answer(caller, request)

        code = request.code
        try:
            answer = await self.run(act, writes=request.method != "GET")
        except Refused as refusal:
            if page and refusal.status == limits.NOT_IN:
                self.news.drop(page, code)
            raise
        self.gate.found(guessing.network_of(address), code)
        self.news.announce(code, answer.changed_urgently, urgent=True, but=page)
        self.news.announce(code, answer.changed, urgent=False, but=page)
        if page and page in self._pages:
            self.news.follow(page, code, answer.read)
        if request.subject == "overview":
            return answer.reply | {"link": f"{self.public_url}join/{code}", "trouble": self.trouble}
        return answer.reply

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
            group, self._waiting = self._waiting[:_LARGEST_GROUP], self._waiting[_LARGEST_GROUP:]
            trouble = self.trouble
            await self._commit(group)
            if self.trouble != trouble:
                self.news.announce_everywhere({requests.WORK})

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
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise self._failed(f"The rooms' database can't save just now: {cause}") from None
        if writes:
            self.trouble = ""
        return result

    def _failed(self, words: str) -> Refused:
        words = words.rstrip(".") + "."
        if words != self.trouble:
            logging.getLogger("oddice").error(words)
        self.trouble = words
        return Refused(words, limits.NOT_SAVED)

    async def tend(self) -> None:
        try:
            while True:
                if self._store or (data_dir() / "rooms.sqlite").exists():
                    try:
                        await self.run(Store.sweep)
                    except Exception as error:
                        logging.getLogger("oddice").error(
                            "Expired rooms were not deleted: %s", error
                        )
                await asyncio.sleep(_SWEEP_EVERY)
        finally:
            self._thread.shutdown()
            if self._store:
                self._store.close()

    def routes(self) -> list[Any]:
        return [
            (r"api/rooms", Opening, {"service": self}),
            (r"api/rooms/(\w{1,12})/students", Joining, {"service": self}),
            (f"api/rooms/{_INSIDE}", Inside, {"service": self}),
            (r"api/check", Check, {"service": self}),
            (r"api/check/echo", Echo),
        ]


def _status(error: OddiceError) -> int:
    return error.status if isinstance(error, Refused) else limits.BAD_REQUEST


def _from_page(message: dict[str, Any]) -> Request:
    if not (found := re.fullmatch(_INSIDE, str(message.get("path")), re.ASCII)):
        raise Refused("A room can't do that.", limits.NO_ROOM)
    body = message.get("body", {})
    if not isinstance(body, dict):
        raise InvalidInput("A request's body is a JSON object.")
    code, subject, item = found.groups()
    method, secret = str(message.get("method")), str(message.get("secret"))
    return Request(method, code.upper(), subject, item, secret, body)


class Api(RequestHandler):
    def initialize(self, service: RoomService) -> None:
        self.service = service

    @property
    def address(self) -> str:
        return visitor_address(self.request, self.service.behind_proxy)

    @property
    def body(self) -> dict[str, Any]:
        with suppress(ValueError, RecursionError):
            # Another site's form can't send this type.
            is_json = self.request.headers.get("Content-Type", "").startswith("application/json")
            if is_json and isinstance(body := json.loads(self.request.body or "{}"), dict):
                return body
        raise InvalidInput("A request's body is a JSON object.")

    async def answer(self, *words: str) -> dict[str, Any]:
        raise NotImplementedError

    async def post(self, *words: str) -> None:
        self.set_header("Cache-Control", "no-store")
        try:
            self.finish(await self.answer(*words))
        except OddiceError as error:
            self.set_status(_status(error))
            self.finish({"error": str(error)})

    def log_exception(self, kind: Any, error: Any, trace: Any) -> None:
        """Without the request, whose headers hold a key."""
        if self.get_status() == 500 or not hasattr(error, "status_code"):
            logging.getLogger("oddice").error(
                "A room's request failed", exc_info=(kind, error, trace)
            )


class Opening(Api):
    async def answer(self, *words: str) -> dict[str, Any]:
        lesson = self.body.get("lesson", store.SETTINGS["lesson"])
        if not self.service.openings.take(self.address):
            raise Refused("Many rooms were just opened from here. Wait a minute.", limits.TOO_MANY)
        room = await self.service.run(lambda rooms: rooms.open_room(lesson), writes=True)
        self.service.gate.found(self.address, room["code"])
        return room


class Joining(Api):
    async def answer(self, *words: str) -> dict[str, Any]:
        code, body, gate = words[0].upper(), self.body, self.service.gate
        if not gate.may_try(self.address, code):
            raise Refused(
                "Too many wrong codes were tried from here. Wait ten seconds.", limits.TOO_MANY
            )
        try:
            joined = await self.service.run(
                lambda rooms: rooms.join(
                    code, body.get("nickname"), body.get("token"), body.get("earlier", ())
                )
            )
        except Refused as refusal:
            if refusal.status == limits.CONFLICT:
                gate.found(self.address, code, tried=True)
            raise
        gate.found(self.address, code, tried=True)
        self.service.news.announce(code, {requests.LOBBY}, urgent=False)
        return joined


class Inside(Api):
    get = patch = delete = Api.post

    async def answer(self, *words: str) -> dict[str, Any]:
        code, subject, item = words
        method = self.request.method or ""
        secret = self.request.headers.get("Authorization", "").removeprefix("Bearer ")
        body = self.body if method in ("POST", "PATCH") else {}
        request = Request(method, code.upper(), subject, item, secret, body)
        return await self.service.answer(request, self.address)


class Check(Api):
    """Counts the other devices on which the connection check has lately passed."""

    get = Api.post

    async def answer(self, *words: str) -> dict[str, Any]:
        now, service = time.monotonic(), self.service
        service.devices = {
            name: at for name, at in service.devices.items() if now - at < _CHECKS_LAST
        }
        if self.request.method == "POST" and len(service.devices) < 1000:
            service.devices[str(self.body.get("device"))[:40]] = now
        return {"devices": len(service.devices)}


class Echo(WebSocketHandler):
    """Some school filters let pages through but not websockets."""

    async def on_message(self, message: str | bytes) -> None:
        with suppress(WebSocketClosedError):
            await self.write_message("ok")
        self.close()
