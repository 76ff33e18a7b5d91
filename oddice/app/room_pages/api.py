"""What the rooms' HTTP handlers share, and the one for requests that carry a secret."""

import json
import logging
from contextlib import suppress
from typing import Any

from oddice.app.server.handlers import Speaking
from oddice.app.server.network import visitor_address
from oddice.app.server.room_service import RoomService, status_of
from oddice.base.errors import InvalidInput, OddiceError
from oddice.base.messages import tr
from oddice.rooms.protocol import Request, sent


def code_and_key(member: str) -> tuple[str, str]:
    """From "CODE.key". A code that no room could have is given as empty."""
    code, _, key = member.partition(".")
    return code.upper() if code.isascii() and code.isalnum() else "", key


class Api(Speaking):
    def initialize(self, service: RoomService) -> None:
        self.service = service

    @property
    def address(self) -> str:
        return visitor_address(self.request, self.service.behind_proxy)

    @property
    def secret(self) -> str:
        return self.request.headers.get("Authorization", "").removeprefix("Bearer ")

    @property
    def body(self) -> dict[str, Any]:
        with suppress(ValueError, RecursionError):
            # Another site's form can't send this type.
            is_json = self.request.headers.get("Content-Type", "").startswith("application/json")
            if is_json and isinstance(body := json.loads(self.request.body or "{}"), dict):
                return body
        raise InvalidInput(tr("A request's body is a JSON object."))

    async def read(self, code: str, secret: str, subject: str, item: str = "") -> dict[str, Any]:
        request = Request("GET", code.upper(), subject, item, secret, {})
        return await self.service.answer(request, self.address)

    async def answer(self, *words: str) -> dict[str, Any]:
        raise NotImplementedError

    async def post(self, *words: str) -> None:
        self.set_header("Cache-Control", "no-store")
        try:
            self.finish(await self.answer(*words))
        except OddiceError as error:
            self.refuse(error)

    def refuse(self, error: OddiceError) -> None:
        self.set_status(status_of(error))
        self.finish(sent("error", str(error)))

    def log_exception(self, kind: Any, error: Any, trace: Any) -> None:
        """Without the request, whose headers hold a key."""
        if self.get_status() == 500 or not hasattr(error, "status_code"):
            logging.getLogger("oddice").error(
                "A room's request failed", exc_info=(kind, error, trace)
            )


class Inside(Api):
    get = patch = delete = Api.post

    async def answer(self, *words: str) -> dict[str, Any]:
        code, subject, item = words
        method = self.request.method or ""
        body = self.body if method in ("POST", "PATCH") else {}
        request = Request(method, code.upper(), subject, item, self.secret, body)
        return await self.service.answer(request, self.address)
