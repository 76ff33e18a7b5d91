"""A room's file for the teacher's browser. It is made on disk, so that no room is too big."""

import asyncio
import tempfile
from contextlib import suppress
from datetime import date
from typing import IO, Any

from tornado.iostream import StreamClosedError

from oddice.app.pages import layout
from oddice.app.room_pages.api import Api, code_and_key
from oddice.app.server.handlers import Framed
from oddice.app.server.room_service import status_of
from oddice.base.errors import OddiceError
from oddice.base.messages import tr
from oddice.rooms import room_file

_CHUNK = 2**20


class Downloading(Api, Framed):
    """A form posts the key, which an address would leave in the browser's history."""

    async def post(self, *words: str) -> None:
        code, key = code_and_key(self.get_body_argument("key", ""))
        self.set_header("Cache-Control", "no-store")
        try:
            with tempfile.TemporaryFile() as file:
                await self._make(file, code, key)
                with suppress(StreamClosedError):
                    await self._send(file, f"room-{code}-{date.today()}{room_file.SUFFIX}")
        except OddiceError as error:
            self.set_status(status_of(error))
            self.finish(layout.message(tr("That didn’t work"), self.root, str(error)))

    async def _make(self, file: IO[bytes], code: str, key: str) -> None:
        loop = asyncio.get_running_loop()

        def call(method: str, path: str) -> dict[str, Any]:
            reply = self.read(code, key, *path.split("/"))
            return asyncio.run_coroutine_threadsafe(reply, loop).result()

        await asyncio.to_thread(room_file.write, file, call)

    async def _send(self, file: IO[bytes], name: str) -> None:
        self.set_header("Content-Type", "application/octet-stream")
        self.set_header("Content-Disposition", f'attachment; filename="{name}"')
        self.set_header("Content-Length", file.tell())
        file.seek(0)
        while chunk := file.read(_CHUNK):
            self.write(chunk)
            await self.flush()
