"""The connection check, and the note for a school's IT."""

import sys
import time
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from oddice.app.pages.layout import document
from oddice.app.pages.papers import paper
from oddice.app.room_pages.api import Api
from oddice.app.server.handlers import Plain
from oddice.app.server.room_service import RoomService
from oddice.base.markup import Child, Html, h
from oddice.base.messages import local, tr, trn
from oddice.drawing.qr import qr_code
from oddice.rooms import limits
from oddice.rooms.client import is_local

_CHECKS_LAST = 600


def routes(service: RoomService) -> list[Any]:
    return [
        ("check/?", Plain, {"draw": lambda root: connection_check(root, service.public_url)}),
        ("check/device/?", Plain, {"draw": device_check}),
        ("api/check", Check, {"service": service, "passed": {}}),
        ("api/check/echo", Echo),
    ]


def _for_a_class(root: str) -> Child:
    return [
        h("p", tr("Only this computer can reach oddice just now."), class_="od-prompt"),
        h("a", tr("For a class"), href=f"{root}host", class_="od-button od-main"),
    ]


def connection_check(root: str, public: str) -> Html:
    link = f"{public}check/device"
    if is_local(public):
        steps = _for_a_class(root)
    else:
        words = tr("On a student’s device, scan this code or open this address:")
        none_yet = tr("No device has got through yet.")
        no_luck = tr("No luck? Print a note for your school’s IT")
        steps = [
            h("p", words, " ", h("strong", link), class_="od-prompt"),
            qr_code(link),
            h("p", none_yet, id="devices", role="status", class_="od-verdict"),
            h("a", no_luck, href=f"{root}check/it-note", class_="od-button"),
        ]
    box = h("div", steps, class_="od-box od-narrow")
    return document(tr("Check the connection"), root, box, script="check.js")


def device_check(root: str) -> Html:
    state = h(
        "p",
        tr("Checking…"),
        id="device",
        role="status",
        class_="od-box od-narrow od-prompt",
        data_works=tr("✓ This device can use oddice."),
        data_blocked=tr("✗ Pages get through, but WebSockets are blocked. Tell your school’s IT."),
    )
    return document(tr("Check the connection"), root, state, script="check.js")


def it_note(root: str, public: str, is_open: bool) -> Html:
    address = urlsplit(public)
    port = address.port or (443 if address.scheme == "https" else 80)
    opening = tr(
        "A teacher is running oddice, an open-source kit for teaching probability, and students’"
        " devices can’t reach it. It is one web server, at {address}",
        address=public,
    )
    on_windows = tr(
        "In Windows’ firewall, allow oddice’s python.exe. If the firewall’s question was cancelled,"
        " first remove the rules that block it."
    )
    needs = (
        tr(
            "Inbound TCP to {host}, port {port}, from the students’ network. Check that computer’s"
            " own firewall too.",
            host=address.hostname,
            port=str(port),
        ),
        *([on_windows] if sys.platform == "win32" else []),
        tr("No client isolation between the students’ Wi-Fi and that computer."),
        tr("WebSocket upgrades on the same port, with no web filter or proxy that drops them."),
        tr("If you can, a fixed address for that computer, so that printed links last a term."),
    )
    never = (
        tr("It needs no internet, and pages ask no other host for anything."),
        tr("It has no accounts, tracking or advertising, and installs nothing on any device."),
        tr("Visitors can’t run code on the computer or read its files."),
        tr("It listens on the network only when its host chooses. No visitor can change that."),
    )
    stores = (
        tr(
            "Only in a room, on that computer: nicknames or names from a class list, personal"
            " codes, dice rolls, answers, marks and games. A room lasts {days} days, unless its"
            " teacher chooses up to a year at a time. She can erase one student or the whole room"
            " sooner, and can download a copy.",
            days=limits.DAYS,
        ),
        tr("It logs no addresses."),
        tr("One cookie keeps a chosen language. Another lets a teacher read closed answer keys."),
        tr("Without a proxy that adds HTTPS, traffic on your network is not encrypted."),
    )
    testing = (
        tr("Open {address} on a student’s device.", address=f"{public}check/device"),
        tr(
            "If no port can be opened, the command “oddice site” makes plain files for any web"
            " server. They hold the games and lessons, though not live rooms."
        ),
    )
    sections: dict[str, tuple[str, ...]] = {
        tr("What it needs"): needs,
        tr("What it doesn’t do"): never,
        tr("What it stores"): stores,
        tr("To test it"): testing,
    }
    lists = (
        [h("h2", title), h("ul", (h("li", line) for line in lines))]
        for title, lines in sections.items()
    )
    first = not is_open and h(
        "div", h("div", _for_a_class(root), class_="od-row"), class_="od-screen-only"
    )
    words = h("div", h("p", opening), lists, class_="od-prose")
    return paper(tr("A note for school IT"), root, first, words)


class Check(Api):
    """Counts the other devices on which the connection check has lately passed."""

    get = Api.post

    def initialize(self, service: RoomService, passed: dict[str, float]) -> None:  # type: ignore[override]
        super().initialize(service)
        self._passed = passed

    async def answer(self, *words: str) -> dict[str, Any]:
        now, passed = time.monotonic(), self._passed
        for name in [name for name, at in passed.items() if now - at >= _CHECKS_LAST]:
            del passed[name]
        if self.request.method == "POST" and len(passed) < 1000:
            passed[str(self.body.get("device"))[:40]] = now
        count = len(passed)
        verdict = trn(
            "✓ It works: {n} device has got through.",
            "✓ It works: {n} devices have got through.",
            count,
        )
        return {"devices": count, "words": local(verdict)}


class Echo(WebSocketHandler):
    """Some school filters let pages through but not websockets."""

    async def on_message(self, message: str | bytes) -> None:
        with suppress(WebSocketClosedError):
            await self.write_message("ok")
        self.close()
