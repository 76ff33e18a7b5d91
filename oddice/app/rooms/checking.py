"""The connection check, and the note for a school's IT."""

import time
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from oddice.app.handlers import Plain
from oddice.app.layout import document
from oddice.app.network import is_loopback
from oddice.app.papers import paper
from oddice.app.rooms.api import Api
from oddice.app.rooms.service import RoomService
from oddice.drawing.markup import Child, Html, h
from oddice.drawing.qr import qr_code
from oddice.rooms import limits
from oddice.text.prose import prose

_CHECKS_LAST = 600


def routes(service: RoomService) -> list[Any]:
    return [
        ("check/?", Plain, {"draw": partial(connection_check, public=service.public_url)}),
        ("check/device/?", Plain, {"draw": device_check}),
        ("check/it-note/?", Plain, {"draw": partial(it_note, public=service.public_url)}),
        ("api/check", Check, {"service": service}),
        ("api/check/echo", Echo),
    ]


def connection_check(root: str, public: str) -> Html:
    link = f"{public}check/device"
    if is_loopback(urlsplit(public).hostname or ""):
        steps: Child = prose("""
            > Only this computer can reach oddice just now.

            To serve a class, join the school's network, stop oddice with Ctrl-C, and start it again
            with `oddice serve --host 0.0.0.0`.
        """)
    else:
        steps = [
            h(
                "p",
                "On a student’s device, scan this code or open ",
                h("strong", link),
                class_="od-prompt",
            ),
            qr_code(link),
            h(
                "p",
                "No device has got through yet.",
                id="devices",
                role="status",
                class_="od-verdict",
            ),
        ]
    note = h(
        "a",
        "No luck? Print a note for your school’s IT",
        href=f"{root}check/it-note",
        class_="od-button",
    )
    return document(
        "Check the connection",
        root,
        h("div", steps, note, class_="od-box od-narrow"),
        script="check.js",
    )


def device_check(root: str) -> Html:
    state = h("p", "Checking…", id="device", role="status", class_="od-box od-narrow od-prompt")
    return document("Check the connection", root, state, script="check.js")


def it_note(root: str, public: str) -> Html:
    address = urlsplit(public)
    port = address.port or (443 if address.scheme == "https" else 80)
    words = prose(f"""
        A teacher is running oddice, an open-source kit for teaching probability, and students’
        devices can’t reach it. It is one web server, at `{public}`.

        **What it needs**

        - Inbound TCP to `{address.hostname}`, port `{port}`, from the students’ network. Check that
          computer’s own firewall too.
        - No client isolation between the students’ Wi-Fi and that computer.
        - WebSocket upgrades on the same port, with no web filter or proxy that drops them.

        **What it doesn’t do**

        - It needs no internet, and pages ask no other host for anything.
        - It has no accounts, tracking or advertising, and installs nothing on students’ devices.
        - Visitors can’t run code on the computer or read its files.

        **What it stores**

        Only in a room: nicknames, dice rolls, answers and games, on that computer, for
        {limits.DAYS} days or until the teacher deletes the room. It logs no addresses.
        Without a proxy that adds HTTPS, traffic on your network is not encrypted.

        **To test it,** open `{public}check/device` on a student’s device.

        If no port can be opened, `oddice site` makes plain files for any web server. They hold the
        games and lessons, though not live rooms.
    """)
    return paper("A note for school IT", root, h("div", words, class_="od-prose"))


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
