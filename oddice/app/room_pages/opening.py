"""The teacher's way in: her browser's rooms, opening a new one, and restoring one."""

from typing import Any

from oddice.app.pages.layout import document, field, form
from oddice.app.room_pages.api import Api
from oddice.app.server.handlers import Plain
from oddice.app.server.room_service import RoomService
from oddice.base.markup import Html, h
from oddice.base.messages import sentences, tr
from oddice.course.lessons import NO_LESSON, plans
from oddice.course.work.outline import numbered
from oddice.rooms import descriptions, limits, room_file
from oddice.rooms.database import store
from oddice.rooms.requests import lifetime


def routes(service: RoomService) -> list[Any]:
    return [
        ("room/?", Plain, {"draw": lambda root: open_a_room(root, service.own_titles())}),
        ("api/rooms", Opening, {"service": service}),
    ]


def open_a_room(root: str, own_titles: dict[str, str]) -> Html:
    lost = h("a", tr("Lost a room’s private link?"), href=f"{root}host#rooms", class_="od-button")
    others = h("div", _restoring(), h("p", lost), class_="od-stack od-other-ways")
    page = h("div", _known_rooms(), _new_room(own_titles), others, class_="od-ways-in")
    return document(tr("Open a room"), root, page, script="open.js")


def _known_rooms() -> Html:
    """open.js makes a line for each room from the template."""
    link = h(
        "a",
        h("strong", h("bdi", data_part="name")),
        h(
            "small",
            h("span", data_part="code"),
            h(
                "span",
                data_part="until",
                data_open=tr("Open until {date}"),
                data_closed=tr("Closed. Kept until {date}"),
            ),
        ),
    )
    forget = h(
        "button",
        tr("Forget"),
        type="button",
        class_="od-button",
        data_words=tr(
            "Take this room off this browser’s list? The room stays, but you will need its private"
            " link to open it."
        ),
    )
    return h(
        "section",
        h("h2", tr("Your rooms")),
        h("ul"),
        h("template", h("li", link, forget, data_words=tr("Room {code}"))),
        h(
            "p",
            tr(
                "Anyone who uses this browser can open these. On a shared computer, forget"
                " them when you finish."
            ),
            class_="od-note",
        ),
        id="known",
        class_="od-box od-known-rooms",
        hidden=True,
    )


def _new_room(own_titles: dict[str, str]) -> Html:
    lessons = (
        h("option", numbered(n, plan.title), value=n, selected=n == 2)
        for n, plan in plans().items()
    )
    own = (h("option", title, value=name) for name, title in own_titles.items())
    none = h("option", NO_LESSON, value="")
    lifetimes = (h("option", words, value=days) for days, words in descriptions.LIFETIMES.items())
    name = h("input", type="text", name="name", maxlength=limits.ROOM_NAME, autocomplete="off")
    return form(
        "open",
        tr("Open a room"),
        h("h2", tr("A new room")),
        h(
            "p",
            tr(
                "Students join with a code and a nickname. Their rolls and answers appear on"
                " your page."
            ),
        ),
        field(tr("Name, such as 8B maths (optional)"), name),
        field(tr("Lesson"), h("select", lessons, own, none, name="lesson")),
        field(tr("Keep it open for"), h("select", lifetimes, name="days")),
        h(
            "p",
            sentences(tr("Then it closes to students."), descriptions.AFTER_CLOSING),
            class_="od-note",
        ),
    )


def _restoring() -> Html:
    chooser = h(
        "input",
        type="file",
        name="file",
        required=True,
        data_limit=limits.FILE_BYTES,
        data_too_big=str(room_file.too_big()),
        data_stopped=tr(
            "That file is too big for the web server in front of oddice. Ask your host to raise"
            " its limit on uploads."
        ),
    )
    return form(
        "restore",
        tr("Restore the room"),
        h("h2", tr("A room from a file")),
        h(
            "p",
            tr(
                "It comes back with all its work and a new private link. It keeps its code,"
                " unless a room here has that code."
            ),
        ),
        field(tr("The file from its Room tab"), chooser),
        h("progress", hidden=True, aria_label=tr("Restoring the room")),
        look="",
    )


class Opening(Api):
    async def answer(self, *words: str) -> dict[str, Any]:
        body = self.body
        lesson = body.get("lesson", store.SETTINGS["lesson"])
        asked = lesson, body.get("days", limits.DAYS), body.get("name", "")
        self.service.count_opening(self.address)
        room = await self.service.database.run(
            lambda rooms: lifetime.open_room(rooms, *asked), writes=True
        )
        self.service.gate.found(self.address, room["code"])
        return room
