"""How a page with Voilà's front end reaches its own kernel, and no other."""

# mypy: allow-untyped-calls

import asyncio
from contextlib import suppress
from typing import Any

from tornado.iostream import StreamClosedError
from tornado.websocket import WebSocketClosedError
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from oddice.app.server.handlers import Framed
from oddice.app.voila.kernels import KERNEL, Kernels

_ADDRESS = r"api/kernels/([0-9a-f-]{36})"


def routes() -> list[Any]:
    return [(f"{_ADDRESS}(?:/leave)?", KernelStatus), (f"{_ADDRESS}/channels", Channels)]


class WithKernels(Framed):
    @property
    def kernels(self) -> Kernels:
        kernels: Kernels = self.settings["kernel_manager"]
        return kernels


class KernelStatus(WithKernels):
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
