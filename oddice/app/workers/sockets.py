"""A page's HTML, which is the same for all who share a language, and its websocket.

A browser's first message is the key of the page that it had, or is empty. The reply gives a `key`
and says whether that page was `resumed`. After that an empty message asks for a sign of life, and
the rest go to and from `widgets/runtime/runner.py`.
"""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from tornado.iostream import StreamClosedError
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from oddice.app.pages import layout
from oddice.app.pages.notebooks import Page
from oddice.app.server import handlers, limits
from oddice.app.server.network import visitor_address
from oddice.app.workers.pool import Pool, Seat
from oddice.app.workers.wire import Kind
from oddice.base.language import cached_by_language
from oddice.base.markup import Html, h
from oddice.base.messages import local

_GOODBYES = (1000, 1001)
_COME_BACK = 1012


def routes(pages: Sequence[Page], pool: Pool, behind_proxy: bool) -> list[Any]:
    found: list[Any] = []
    for page in pages:
        settings = {"pool": pool, "route": page.route, "behind_proxy": behind_proxy}
        found.append((f"{page.route}/?", handlers.Plain, {"draw": partial(_frame, page)}))
        found.append((f"api/pages/{page.route}", PageSocket, settings))
    return found


@cached_by_language(256)
def _frame(page: Page, root: str) -> Html:
    # The socket refuses in English, as it isn't told when the page changes its language.
    refusals = {words: local(words) for words in (limits.FULL, limits.TOO_FAST, limits.BROKEN)}
    socket = h("span", data_socket=f"api/pages/{page.route}", data_refusals=json.dumps(refusals))
    body = layout.loading(page.blurb), socket
    # Otherwise a browser would learn of these only from the script, a round trip at a time.
    imports = [
        h("link", rel="modulepreload", href=root + layout.asset_folder() + name)
        for name in ("model.js", "view.js")
    ]
    return layout.document(page.title, root, *body, script="page.js", head=imports)


class PageSocket(WebSocketHandler):
    """Tornado refuses a socket that a page from another host opens."""

    def initialize(self, pool: Pool, route: str, behind_proxy: bool) -> None:
        self._pool, self._route, self._behind_proxy = pool, route, behind_proxy
        self._seat: Seat | None = None
        self._deadline: asyncio.TimerHandle | None = None
        self._unsent = 0
        self._warned = self._hung_up = False

    @property
    def max_message_size(self) -> int:
        return limits.MESSAGE_BYTES

    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 3, "mem_level": 5}

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        loop = asyncio.get_running_loop()
        self._deadline = loop.call_later(limits.FIRST_MESSAGE_SECONDS, self.hang_up)

    def on_message(self, message: str | bytes) -> None:
        body = message.encode() if isinstance(message, str) else message
        if self._hung_up:
            return
        if not (seat := self._seat):
            self._sit_down(body.decode(errors="replace"))
            return
        seat.heard()
        if not seat.rate.allows(len(body)):
            if not self._warned:
                self.post(json.dumps({"refused": limits.TOO_FAST}))
            self._warned = True
            return
        self._warned = False
        if body:
            seat.worker.send(Kind.BROWSER, seat.number, body)
        else:
            self.post("{}")

    def on_pong(self, data: bytes) -> None:
        if self._seat:
            self._seat.heard()

    def on_close(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        if seat := self._seat:
            seat.pass_to(None)
            if self.close_code in _GOODBYES:
                self._pool.close(seat)

    def post(self, text: bytes | str) -> None:
        if self._seat and self._unsent > limits.UNSENT_BYTES:
            self._seat.pass_to(None)
            return
        with suppress(WebSocketClosedError):
            self.write_message(text).add_done_callback(partial(self._sent, len(text)))
            self._unsent += len(text)

    def probe(self) -> None:
        with suppress(WebSocketClosedError, StreamClosedError):
            self.ping()

    def hang_up(self) -> None:
        self._seat, self._hung_up = None, True
        self.close(_COME_BACK)

    def _sent(self, size: int, sending: asyncio.Future[None]) -> None:
        self._unsent -= size
        with suppress(WebSocketClosedError, asyncio.CancelledError):
            sending.result()

    def _sit_down(self, key: str) -> None:
        if self._deadline:
            self._deadline.cancel()
        earlier = self._pool.find(key)
        address = visitor_address(self.request, self._behind_proxy)
        if not (seat := earlier or self._pool.open(self._route, address)):
            self.post(json.dumps({"refused": limits.FULL}))
            self.hang_up()
            return
        seat.pass_to(self)
        self._seat = seat
        welcome = {"key": seat.key, "resumed": bool(earlier), "assets": layout.asset_folder()}
        self.post(json.dumps(welcome))
