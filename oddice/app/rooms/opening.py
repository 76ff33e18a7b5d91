"""Opening a room: the page and its request."""

from typing import Any

from oddice.app.handlers import Plain
from oddice.app.layout import document
from oddice.app.rooms.api import Api
from oddice.app.rooms.forms import field, form
from oddice.app.rooms.service import RoomService
from oddice.course.lessons import NO_LESSON, plans
from oddice.drawing.markup import Html, h
from oddice.rooms import lifetime, limits, store
from oddice.rooms.limits import Refused


def routes(service: RoomService) -> list[Any]:
    return [
        ("room/?", Plain, {"draw": open_a_room}),
        ("api/rooms", Opening, {"service": service}),
    ]


def open_a_room(root: str) -> Html:
    lessons = (
        h("option", f"{n}. {plan.title}", value=n, selected=n == 2) for n, plan in plans().items()
    )
    asked = form(
        "open",
        "Open a room",
        h(
            "p",
            "Students join with a code and a nickname. Their rolls and answers appear on your"
            " page.",
        ),
        field("Lesson", h("select", lessons, h("option", NO_LESSON, value=""), name="lesson")),
        h(
            "p",
            f"A room and all that it holds are deleted after {limits.DAYS} days.",
            class_="od-note",
        ),
        h(
            "p",
            h("a", "Go back to the room that this tab had open", href=f"{root}room/teach"),
            id="known",
            hidden=True,
        ),
    )
    return document("Open a room", root, asked, script="open.js")


class Opening(Api):
    async def answer(self, *words: str) -> dict[str, Any]:
        lesson = self.body.get("lesson", store.SETTINGS["lesson"])
        if not self.service.openings.take(self.address):
            raise Refused("Many rooms were just opened from here. Wait a minute.", limits.TOO_MANY)
        room = await self.service.run(lambda rooms: lifetime.open_room(rooms, lesson), writes=True)
        self.service.gate.found(self.address, room["code"])
        return room
