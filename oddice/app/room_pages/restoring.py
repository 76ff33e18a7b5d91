"""Restoring a room from its file, while other classes carry on."""

import asyncio
import tempfile
from contextlib import suppress
from functools import partial
from typing import IO, Any

from tornado.web import stream_request_body

from oddice.app.room_pages.api import Api
from oddice.app.server.database import Database
from oddice.app.server.room_service import RoomService
from oddice.base.errors import InvalidInput, OddiceError
from oddice.base.messages import tr
from oddice.rooms import limits, room_file
from oddice.rooms.database.moving import Arrival
from oddice.rooms.requests.vetting import vet

_KEPT_IN_MEMORY = 2_000_000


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
