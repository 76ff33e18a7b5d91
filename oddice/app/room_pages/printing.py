"""What a teacher prints: cards with the students' personal codes, and her private link."""

import asyncio
from typing import Any

from oddice.app.pages.layout import document
from oddice.app.room_pages.api import Api, code_and_key
from oddice.app.server.handlers import Plain
from oddice.app.server.room_service import RoomService
from oddice.base.markup import Child, Html, h, join
from oddice.base.messages import tr
from oddice.drawing.qr import qr_code
from oddice.rooms import descriptions
from oddice.rooms.client import is_local
from oddice.rooms.names import written_code


def routes(service: RoomService) -> list[Any]:
    return [
        ("room/cards", Plain, {"draw": blank_cards}),
        (r"api/rooms/(\w{1,12})/cards", Cards, {"service": service}),
        ("room/sheet/?", Plain, {"draw": blank_sheet}),
        ("api/room-sheet", Sheet, {"service": service}),
    ]


def blank_cards(root: str) -> Html:
    """Empty, until its script has shown the teacher's key."""
    top = h(
        "div",
        h("p", tr("Cut along the dashes, and give each student their own."), class_="od-prompt"),
        h("button", tr("Print"), id="print", class_="od-button od-main", hidden=True),
        class_="od-spread od-screen-only",
    )
    sheet = h(
        "div",
        h("progress", aria_label=tr("Drawing the cards…")),
        id="cards",
        class_="od-stack",
        data_keyless=tr("Open this page from the Students tab of your room."),
        data_unanswered=tr("The server doesn’t answer. Check the Wi-Fi and try again."),
    )
    return document(tr("Personal codes"), root, top, sheet, script="cards.js")


def cards(root: str, desk: dict[str, Any], students: list[dict[str, Any]]) -> Html:
    if not students:
        return h("p", tr("There are no cards, as nobody has a seat yet."), class_="od-verdict")
    warning = is_local(desk["link"]) and h(
        "div",
        h("p", tr("Only this computer can open the links on these cards.")),
        h("a", tr("For a class"), href=f"{root}host", class_="od-button"),
        class_="od-verdict od-spread od-screen-only",
    )
    drawn = (_card(desk["name"], desk["link"], student) for student in students)
    return join(warning, h("div", drawn, class_="od-seat-cards"))


def _card(room_name: str, link: str, student: dict[str, Any]) -> Child:
    words = h(
        "div",
        h("h2", h("bdi", student["nickname"])),
        room_name and h("p", h("bdi", room_name)),
        h("p", tr("Your personal code:"), class_="od-note"),
        h("p", written_code(student["personal_code"]), class_="od-personal-code"),
        h("p", tr("Keep it to yourself. Scan this card, or type the code at:"), class_="od-note"),
    )
    address = h("p", link.removeprefix("http://"), class_="od-seat-link")
    return h("section", words, qr_code(f"{link}#{student['personal_code']}"), address)


class Cards(Api):
    async def answer(self, *words: str) -> dict[str, Any]:
        desk = await self.read(words[0], self.secret, "desk")
        roster = await self.read(words[0], self.secret, "roster")
        only = self.body.get("student")
        students = [seat for seat in roster["students"] if only in (None, str(seat["id"]))]
        # A hundred QR codes would hold up every other page.
        return {"html": await asyncio.to_thread(cards, self.settings["base_url"], desk, students)}


def blank_sheet(root: str) -> Html:
    """Its script fills it in, as the key is in the part of the address that is never sent."""
    button = h("button", tr("Print"), id="print", class_="od-button od-main", hidden=True)
    problem = h("p", id="problem", role="alert", class_="od-verdict od-wrong", hidden=True)
    paper = h(
        "div",
        h("div", button, class_="od-screen-only"),
        problem,
        h("div", id="sheet", class_="od-stack"),
        class_="od-box od-paper od-link-sheet",
    )
    return document(tr("Your private link"), root, paper, script="sheet.js")


class Sheet(Api):
    async def answer(self, *words: str) -> dict[str, Any]:
        code, key = code_and_key(str(self.body.get("key")))
        desk = await self.read(code, key, "desk")
        link = f"{self.service.public_url}room/teach#{code}.{key}"
        about = h(
            "div",
            h("h2", h("bdi", descriptions.title(desk["name"], code))),
            h("p", tr("Room code: {code}", code=code)),
            h("p", descriptions.ways_in(link), class_="od-prompt"),
            h(
                "p",
                tr(
                    "Keep this sheet from students. Whoever has it can see all their work,"
                    " and delete the room."
                ),
            ),
            h("p", descriptions.ending(desk)),
            class_="od-stack",
        )
        spread = h("div", qr_code(link), about, class_="od-link-spread")
        return {"html": join(spread, h("p", link, class_="od-private-link"))}
