"""Downloading a room's file, and restoring one. Each goes by disk, and holds up no other class."""

import asyncio
import tempfile
from contextlib import suppress
from datetime import date
from functools import partial
from typing import IO, Any

from tornado.iostream import StreamClosedError
from tornado.web import stream_request_body

from oddice.app.pages import layout
from oddice.app.room_pages.api import Api, code_and_key
from oddice.app.server.database import Database
from oddice.app.server.handlers import Framed
from oddice.app.server.room_service import RoomService, status_of
from oddice.base.errors import InvalidInput, OddiceError
from oddice.base.messages import tr
from oddice.rooms import limits, room_file
from oddice.rooms.database.moving import Arrival
from oddice.rooms.requests.vetting import vet

_KEPT_IN_MEMORY = 2_000_000
_CHUNK = 2**20


def routes(service: RoomService) -> list[Any]:
    return [
        ("room/file", Downloading, {"service": service}),
        ("api/room-file", Restoring, {"service": service, "turn": asyncio.Lock()}),
    ]


@stream_request_body
class Restoring(Api):
    """The body is the file. It may be larger than the server lets any other be."""

    def initialize(self, service: RoomService, turn: asyncio.Lock) -> None:  # type: ignore[override]
        super().initialize(service)
        self._turn = turn
        self._file = tempfile.SpooledTemporaryFile(_KEPT_IN_MEMORY)  # noqa: SIM115
        self._has_arrived = False

    def prepare(self) -> None:
        headers, connection = self.request.headers, self.request.connection
        size = headers.get("Content-Length", "")
        try:
            # Another site's form can't send this type.
            if headers.get("Content-Type") != "application/octet-stream":
                raise InvalidInput(tr("A room’s file is sent as application/octet-stream."))
            if size.isdecimal() and (len(size) > 20 or int(size) > limits.FILE_BYTES):
                raise room_file.too_big()
            self.service.count_opening(self.address)
        except OddiceError as error:
            self.refuse(error)
        connection.set_max_body_size(limits.FILE_BYTES)  # type: ignore[union-attr]

    def data_received(self, chunk: bytes) -> None:
        self._file.write(chunk)

    async def answer(self, *words: str) -> dict[str, Any]:
        self._has_arrived = True
        async with self._turn:
            room = await _restore(self.service.database, self._file)
        self.service.gate.found(self.address, room["code"])
        return room

    def on_finish(self) -> None:
        self._file.close()

    def on_connection_close(self) -> None:
        super().on_connection_close()
        if not self._has_arrived:
            self._file.close()


async def _restore(database: Database, file: IO[bytes]) -> dict[str, str]:
    arrival = Arrival(await asyncio.to_thread(vet, file))
    parts = room_file.read(file)
    next(parts)
    await database.run(arrival.begin, writes=True)
    try:
        while part := await asyncio.to_thread(next, parts, None):
            await database.run(partial(arrival.add, *part), writes=True)
        return await database.run(arrival.finish, writes=True)
    except Exception:
        # If the database can't even do this, a sweep will.
        with suppress(OddiceError):
            await database.run(arrival.abandon, writes=True)
        raise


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
