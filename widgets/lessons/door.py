"""How a notebook's lesson gets the seat that its code asks for, each time that the code is run."""

import hashlib
from collections.abc import Callable
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.rooms import limits
from oddice.rooms.client import Room, join_room
from oddice.rooms.limits import Refused
from oddice.rooms.names import read_code, written_code

from ..controls.elements import box, button, field, form, note, prompt, row, submit, switch
from ..runtime.panel import Fields, on
from ..runtime.view import is_dashboard

_of_this_kernel: dict[str, str] = {}
"""Tokens by `Door.key`. Never those of a dashboard, whose process may hold other people's pages."""


class Door:
    """A seat opens to the kernel or the browser that took it, or else to its personal code."""

    def __init__(self, link: str, nickname: str | None) -> None:
        self._link, self._nickname = str(link).strip(), nickname
        self._address = self._link.partition("#")[0].rstrip("/")
        self._server, _, self._code = self._address.rpartition("join/")
        if not self._server:
            raise InvalidInput(tr("A room's link looks like http://192.168.1.5:8866/join/BCD346."))
        self.key = hashlib.sha256(ascii((self._link, nickname)).encode()).hexdigest()
        self.room: Room | None = None
        self.refusal: Refused | None = None
        self._shown_code = ""

    def open(self, kept: Any) -> None:
        """`kept` is what a browser has stored of the last seat that it held."""
        tokens = [kept[1]] if is_a_seat(kept) and kept[0] == self.key else []
        tokens += [_of_this_kernel[self.key]] if self.key in _of_this_kernel else []
        held = next(
            filter(_still_stands, (Room(self._server, self._code, one) for one in tokens)), None
        )
        try:
            self._enter(held or self.room or join_room(self._link, self._nickname))
        except Refused as refusal:
            self.refusal = refusal

    def _enter(self, room: Room) -> None:
        self.room, self.refusal = room, None
        if not is_dashboard():
            _of_this_kernel[self.key] = _token(room)

    def to_keep(self) -> list[str] | None:
        return [self.key, _token(self.room)] if self.room else None

    def why_shut(self, go_alone: Callable[[], object]) -> Child:
        if not self.refusal:
            return None
        return box(
            prompt(str(self.refusal)),
            form(
                on("submit", self._come_back),
                field(tr("Personal code"), "personal_code", size=10),
                submit(tr("Join")),
            ),
            row(
                button(tr("Try again"), on("click", self.open, None)),
                button(tr("Carry on alone"), on("click", go_alone), data_once=True),
            ),
        )

    def _come_back(self, fields: Fields) -> None:
        self._enter(join_room(f"{self._address}#{read_code(fields.get('personal_code', ''))}"))

    def personal_code(self) -> Child:
        """It waits for a tap: a neighbour may be looking, and a notebook saves what a cell drew."""
        code = self._shown_code
        words = tr("Keep it to yourself. On another device, this lesson will ask you for it.")
        return [
            row(switch(tr("Show my personal code"), bool(code), on("click", self._flip_code))),
            code and [h("p", code, class_="od-personal-code"), note(words)],
        ]

    def _flip_code(self) -> None:
        room = None if self._shown_code else self.room
        self._shown_code = written_code(room.call("GET", "lobby")["personal_code"]) if room else ""


def is_a_seat(kept: Any) -> bool:
    is_a_pair = isinstance(kept, list) and len(kept) == 2
    return is_a_pair and all(isinstance(t, str) and t.isascii() and t.isalnum() for t in kept)


def _token(room: Room) -> str:
    return room.member.partition(".")[2]


def _still_stands(room: Room) -> bool:
    """A room that is closed or out of reach may yet come back."""
    try:
        room.call("GET")
    except Refused as refusal:
        return refusal.status not in (limits.NOT_IN, limits.NO_ROOM)
    return True
