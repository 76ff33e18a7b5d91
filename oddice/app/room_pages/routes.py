"""Every address that has to do with rooms."""

from typing import Any

from oddice.app.room_pages import calling, checking, joining, opening
from oddice.app.room_pages.api import Inside
from oddice.app.server.room_service import INSIDE, RoomService


def room_routes(service: RoomService) -> list[Any]:
    return [
        *opening.routes(service),
        *joining.routes(service),
        *checking.routes(service),
        *calling.routes(service),
        (f"api/rooms/{INSIDE}", Inside, {"service": service}),
    ]
