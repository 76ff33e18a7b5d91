"""Joining a room: the page and its request."""

from typing import Any

from oddice.app.handlers import Plain
from oddice.app.layout import document
from oddice.app.rooms.api import Api
from oddice.app.rooms.forms import field, form
from oddice.app.rooms.service import RoomService
from oddice.drawing.markup import Html, h
from oddice.rooms import answers, limits, seats
from oddice.rooms.limits import Refused


def routes(service: RoomService) -> list[Any]:
    return [
        (r"join(?:/(\w{1,12}))?/?", Plain, {"draw": join}),
        (r"api/rooms/(\w{1,12})/students", Joining, {"service": service}),
    ]


def join(root: str, code: str | None = None) -> Html:
    plain = {"required": True, "autocomplete": "off", "spellcheck": "false"}
    asked = form(
        "join",
        "Join",
        h(
            "p",
            h("a", "Go back to the last room that this device joined", href=f"{root}room/student"),
            id="known",
            hidden=True,
        ),
        field(
            "Room code",
            h(
                "input",
                name="code",
                value=(code or "").upper(),
                autocapitalize="characters",
                **plain,
            ),
        ),
        field("Nickname", h("input", name="nickname", maxlength=limits.NICKNAME, **plain)),
        h(
            "p",
            f"Your class sees your nickname. Your teacher sees your work, for up to {limits.DAYS}"
            " days.",
            class_="od-note",
        ),
    )
    return document("Join your class", root, asked, script="join.js")


class Joining(Api):
    async def answer(self, *words: str) -> dict[str, Any]:
        code, body, gate = words[0].upper(), self.body, self.service.gate
        if not gate.may_try(self.address, code):
            raise Refused(
                "Too many wrong codes were tried from here. Wait ten seconds.", limits.TOO_MANY
            )
        try:
            joined = await self.service.run(
                lambda rooms: seats.join(
                    rooms, code, body.get("nickname"), body.get("token"), body.get("earlier", ())
                )
            )
        except Refused as refusal:
            if refusal.status == limits.CONFLICT:
                gate.found(self.address, code, tried=True)
            raise
        gate.found(self.address, code, tried=True)
        self.service.news.announce(code, {answers.LOBBY}, urgent=False)
        return joined
