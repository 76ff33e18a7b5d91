"""What the server answers: pages with and without a kernel, and their assets."""

import asyncio
import mimetypes
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import nbformat
from jupyter_server.auth.identity import IdentityProvider, User
from nbconvert.filters.markdown_mistune import markdown2html_mistune
from tornado.iostream import StreamClosedError
from tornado.web import HTTPError, RequestHandler
from tornado.websocket import WebSocketClosedError
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from oddice.app import layout
from oddice.app.kernels import KERNEL, Full, Kernels
from oddice.app.pages import Page
from oddice.drawing.markup import Html, h

_SPLIT = Html("<!--cells-->")
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "connect-src 'self' ws://{0} wss://{0}; base-uri 'none'"
)
_ERRORS = {
    404: ("No such page", "There is no page at this address. Check it for a slip."),
    503: (
        "The table is full",
        "Every seat on this server is taken just now. This page will try again in a few seconds.",
    ),
}
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}


def pin_media_types() -> None:
    """On Windows they come from the registry, where any program may have put a wrong one."""
    for extension, kind in _MEDIA_TYPES.items():
        mimetypes.add_type(kind, extension)


class Anonymous(IdentityProvider):
    """Jupyter would give each visitor a lasting cookie, which nothing here needs."""

    def get_user(self, handler: RequestHandler) -> User:
        return User("visitor")


class Framed(RequestHandler):
    """Our headers, and errors as pages that a student can read."""

    @property
    def root(self) -> str:
        return str(self.settings["base_url"])

    @property
    def kernels(self) -> Kernels:
        kernels: Kernels = self.settings["kernel_manager"]
        return kernels

    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", _POLICY.format(self.request.host))
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "same-origin")

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        title, words = _ERRORS.get(status_code, ("That didn’t work", "Go back and try again."))
        if status_code == 503:
            self.set_header("Refresh", "10")
        self.finish(layout.message(title, self.root, words))


class Missing(Framed):
    def prepare(self) -> None:
        self.send_error(404)


class Plain(Framed):
    """A page that needs no kernel."""

    def initialize(self, draw: Callable[..., Html]) -> None:
        self._draw = draw

    def get(self, *words: str) -> None:
        self.finish(self._draw(self.root, *words))

    head = get


class Asset(Framed):
    def get(self, name: str) -> None:
        if name not in layout.assets():
            raise HTTPError(404)
        self.set_header("Content-Type", f"{mimetypes.guess_type(name)[0]}; charset=utf-8")
        self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        self.finish(layout.assets()[name])


class Dashboard(Framed, TornadoVoilaHandler):
    def initialize(self, page: Page, **kwargs: Any) -> None:  # type: ignore[override]
        TornadoVoilaHandler.initialize(self, notebook_path=page.path.name, **kwargs)
        self._page = page

    @property
    def contents_manager(self) -> Any:
        """Voilà reads the notebook through this, so no folder is ever open to it."""
        return _OneNotebook(self._page, self.root)

    async def get(self, path: None = None) -> None:
        if self._page.expects_a_class:
            self.kernels.expect_a_class()
        try:
            async for html in self.get_generator():
                # Voilà would go on sending this for ever if the kernel never answered.
                if "voila_heartbeat" in html:
                    self.write(h("p", "The server is too busy. Reload this page.", role="alert"))
                    break
                self.write(html)
                if self._page.title in html:
                    await self.flush()
        except Full:
            self.send_error(503)
        except StreamClosedError:
            pass


class _OneNotebook:
    def __init__(self, page: Page, root: str) -> None:
        self._page, self._root = page, root

    def get(self, **_: object) -> dict[str, Any]:
        notebook = self._page.notebook()
        frame = layout.document(
            self._page.title, self._root, layout.loading(), _SPLIT, script="kernel.js"
        )
        notebook["metadata"] = {
            "kernelspec": {"name": KERNEL, "display_name": "oddice", "language": "python"},
            "frame": dict(zip(("before", "after"), map(str, frame.split(_SPLIT)), strict=True)),
        }
        for cell in notebook["cells"]:
            text = "".join(cell["source"])
            cell["source"] = (
                markdown2html_mistune(text) if cell["cell_type"] == "markdown" else text
            )
        return {"type": "notebook", "content": nbformat.from_dict(notebook)}


class KernelStatus(Framed):
    """Whether a page's kernel still lives, and where the page says that it is leaving."""

    def get(self, kernel_id: str) -> None:
        if self.kernels.is_live(kernel_id):
            self.finish({"id": kernel_id, "name": KERNEL})
        else:
            self.set_status(404)

    async def post(self, kernel_id: str) -> None:
        if self.kernels.is_live(kernel_id):
            await self.kernels.release(kernel_id)
        self.set_status(204)


class Channels(VoilaKernelWebsocketHandler):
    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 3}

    async def get(self, kernel_id: str) -> None:
        if not self.settings["kernel_manager"].is_live(kernel_id):
            self.set_status(404)
            return
        await super().get(kernel_id)

    async def open(self, kernel_id: str) -> None:
        # A reply follows a short "busy" message, and would otherwise wait 40 ms for its receipt.
        self.set_nodelay(True)
        await super().open(kernel_id)

    def on_close(self) -> None:
        connection = self.connection
        super().on_close()
        # Jupyter would subscribe to the closed streams of a visitor who left while connecting.
        connection.channels = {}

    def write_message(self, message: Any, binary: bool = False) -> None:  # type: ignore[override]
        """A visitor may go at any moment. Tornado says so at once, or in a future no one awaits."""
        with suppress(WebSocketClosedError):
            if sending := super().write_message(message, binary):
                sending.add_done_callback(_raise_unless_closed)

    def ping(self, data: str | bytes = b"") -> None:
        with suppress(WebSocketClosedError, StreamClosedError):
            super().ping(data)


def _raise_unless_closed(sending: asyncio.Future[None]) -> None:
    with suppress(WebSocketClosedError, asyncio.CancelledError):
        sending.result()
