"""The teacher's private link, as a sheet to print."""

from typing import Any

from oddice.app.pages.layout import document
from oddice.app.room_pages.api import Api, code_and_key
from oddice.base.markup import Html, h, join
from oddice.base.messages import tr
from oddice.drawing.qr import qr_code
from oddice.rooms import terms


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
            h("h2", h("bdi", terms.title(desk["name"], code))),
            h("p", tr("Room code: {code}", code=code)),
            h("p", terms.ways_in(link), class_="od-prompt"),
            h(
                "p",
                tr(
                    "Keep this sheet from students. Whoever has it can see all their work,"
                    " and delete the room."
                ),
            ),
            h("p", terms.ending(desk)),
            class_="od-stack",
        )
        spread = h("div", qr_code(link), about, class_="od-link-spread")
        return {"html": join(spread, h("p", link, class_="od-private-link"))}
