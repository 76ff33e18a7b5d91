"""Answers requests to rooms, from HTTP or from a worker's page, and tells others what changed."""

import asyncio
import logging
import re
from collections.abc import Callable
from contextlib import closing
from typing import Any

from oddice.app.server.database import Database
from oddice.app.server.ticker import Ticker
from oddice.base import catalogues
from oddice.base.errors import InvalidInput, OddiceError
from oddice.base.language import current, speaking
from oddice.base.messages import tr
from oddice.course import number_of
from oddice.rooms import guessing, limits, protocol, tournaments
from oddice.rooms.database.store import Store
from oddice.rooms.limits import Refused
from oddice.rooms.news import News, Page
from oddice.rooms.own_lessons import SERVED, OwnLesson
from oddice.rooms.protocol import Answer, Request, sent
from oddice.rooms.requests import routing

INSIDE = r"(\w{1,12})/([a-z-]*)/?(\w{0,32})"


class RoomService:
    def __init__(self, public_url: str, behind_proxy: bool) -> None:
        self.public_url, self.behind_proxy = public_url, behind_proxy
        self.gate, self.openings = guessing.Gate(), guessing.Allowance(60, 60)
        self.news = News()
        self.database = Database(on_trouble=lambda: self.news.announce_everywhere({protocol.WORK}))
        self.ticker = Ticker(self.database.run, self.news)
        self.own_lessons: Callable[[], dict[str, OwnLesson]] = dict
        self._pages: set[Page] = set()

    async def tend(self) -> None:
        """Until it is cancelled, which closes the database."""
        with closing(database := self.database):
            await asyncio.gather(database.keep_sweeping(), self.ticker.tend(database.exists))

    def own_lesson(self, name: str) -> OwnLesson | None:
        return self.own_lessons().get(name) if name and not number_of(name) else None

    def own_titles(self) -> dict[str, str]:
        return {name: lesson.title for name, lesson in self.own_lessons().items()}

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
            answer = await self.database.run(act, writes=request.writes)
        except Refused as refusal:
            if page and refusal.status == limits.NOT_IN:
                self.news.drop(page, code)
            raise
        self.gate.found(guessing.network_of(address), code)
        if answer.changed_urgently & {tournaments.CALLS, protocol.SETTINGS}:
            self.ticker.wake()
        self.news.announce(code, answer.changed_urgently, urgent=True, but=page)
        self.news.announce(code, answer.changed, urgent=False, but=page)
        if page and page in self._pages:
            self.news.follow(page, code, answer.read)
        if request.subject == "grid":
            return answer.reply | {"lessons": answer.reply["lessons"] | self.own_titles()}
        if request.subject in ("work", "lobby") and "settings" in answer.reply:
            own = self.own_lesson(answer.reply["settings"]["lesson"])
            return answer.reply | {SERVED: list(own)} if own else answer.reply
        link = {"link": f"{self.public_url}join/{code}"}
        if request.subject == "desk":
            return answer.reply | link | sent("trouble", self.database.trouble)
        return answer.reply | link if request.subject == "projector" else answer.reply


def status_of(error: OddiceError) -> int:
    return error.status if isinstance(error, Refused) else limits.BAD_REQUEST


def _from_page(message: dict[str, Any]) -> Request:
    if not (found := re.fullmatch(INSIDE, str(message.get("path")), re.ASCII)):
        raise protocol.unknown()
    body = message.get("body", {})
    if not isinstance(body, dict):
        raise InvalidInput(tr("A request's body is a JSON object."))
    code, subject, item = found.groups()
    method, secret = str(message.get("method")), str(message.get("secret"))
    return Request(method, code.upper(), subject, item, secret, body)
