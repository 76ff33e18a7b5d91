"""The rooms' HTTP API. One thread owns the database, so requests take turns."""

import asyncio
import json
import logging
import os
import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

import sqlalchemy as sa
from tornado.web import RequestHandler
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from oddice.app.network import is_loopback
from oddice.errors import InvalidInput, OddiceError
from oddice.paths import data_dir
from oddice.rooms import games, guessing, limits, store
from oddice.rooms.limits import Refused
from oddice.rooms.store import Caller, Store

T = TypeVar("T")

_SWEEP_EVERY = 600
_CHECKS_LAST = 600


class RoomService:
    def __init__(self, public_url: str, behind_proxy: bool) -> None:
        self.public_url, self.behind_proxy = public_url, behind_proxy
        self.gate, self.openings = guessing.Gate(), guessing.Allowance(60, 60)
        self.devices: dict[str, float] = {}
        self.trouble = ""
        """Why the database last failed, until something is written again."""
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

    async def run(self, work: Callable[[Store], T], writes: bool = False) -> T:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, self._attempt, work, writes)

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
            (r"api/rooms/(\w{1,12})/([a-z-]*)/?(\w{0,32})", Inside, {"service": self}),
            (r"api/check", Check, {"service": self}),
            (r"api/check/echo", Echo),
        ]


class Api(RequestHandler):
    def initialize(self, service: RoomService) -> None:
        self.service = service

    @property
    def address(self) -> str:
        peer = self.request.remote_ip or ""
        if self.service.behind_proxy and is_loopback(peer):
            # The last one is what our own proxy saw. A visitor can forge those before it.
            peer = self.request.headers.get("X-Forwarded-For", peer).split(",")[-1].strip()
        return guessing.network_of(peer)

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
            self.set_status(error.status if isinstance(error, Refused) else 400)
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
        return joined


class Inside(Api):
    get = patch = delete = Api.post

    async def answer(self, *words: str) -> dict[str, Any]:
        code, topic, item = words[0].upper(), words[1], words[2]
        secret = self.request.headers.get("Authorization", "").removeprefix("Bearer ")
        student = int(item) if item.isdecimal() else 0
        actions: dict[tuple[str | None, str], Callable[[Caller], dict[str, Any]]] = {
            ("GET", ""): store.status,
            ("PATCH", ""): lambda caller: store.change_settings(caller, self.body),
            ("DELETE", ""): store.delete_room,
            ("GET", "overview"): lambda caller: (
                store.overview(caller)
                | {"link": f"{self.service.public_url}join/{code}", "trouble": self.service.trouble}
            ),
            ("GET", "rolls"): store.all_rolls,
            ("POST", "work"): lambda caller: store.save_work(caller, self.body),
            ("DELETE", "students"): lambda caller: store.remove_student(caller, student),
            ("DELETE", "work"): lambda caller: store.remove_student(
                caller, student, keep_seat=True
            ),
            ("GET", "games"): lambda caller: games.show_game(caller, item),
            ("POST", "games"): lambda caller: (
                games.move(caller, item, self.body) if item else games.start_game(caller, self.body)
            ),
        }
        if not (action := actions.get((self.request.method, topic))):
            raise Refused("A room can't do that.", limits.NO_ROOM)

        def act(rooms: Store) -> dict[str, Any]:
            with rooms.caller(code, secret) as caller:
                return action(caller)

        answer = await self.service.run(act, writes=self.request.method != "GET")
        self.service.gate.found(self.address, code)
        return answer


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
