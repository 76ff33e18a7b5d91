"""Every address that has to do with rooms."""

from typing import Any

from oddice.app.rooms import calling, checking, joining, opening
from oddice.app.rooms.api import Inside
from oddice.app.rooms.service import INSIDE, RoomService


def room_routes(service: RoomService) -> list[Any]:
    return [
        *opening.routes(service),
        *joining.routes(service),
        *checking.routes(service),
        *calling.routes(service),
        (f"api/rooms/{INSIDE}", Inside, {"service": service}),
    ]
