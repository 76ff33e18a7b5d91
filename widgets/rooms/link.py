"""A page's connection to the room that its browser has joined, if any."""

import os
import re
import zlib
from collections.abc import Iterable, Mapping
from typing import Any

from oddice.drawing.markup import Child
from oddice.rooms import limits
from oddice.rooms.client import Room
from oddice.rooms.limits import Refused
from oddice.rooms.work import Entry

from ..common.controls import note
from ..runtime.panel import later

POLL = 1.0
_FINAL = (400, limits.CONFLICT)
"""Refusals that sending the same work again would not change."""


def room_of(member: str) -> Room | None:
    """Only ever on this page's own server, whatever the browser says."""
    server, found = (
        os.environ.get("ODDICE_SERVER"),
        re.fullmatch(r"(\w{1,12})\.([\w-]{1,200})", member, re.ASCII),
    )
    return Room(server, found[1], found[2]) if server and found else None


def fingerprint(value: object) -> str:
    return f"{zlib.crc32(repr(value).encode(errors='replace')):08x}"


class RoomLink:
    """Sends whatever the room has not yet confirmed, and learns the teacher's settings."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.settings: dict[str, Any] = {}
        self.nickname = self.trouble = ""
        self.closed = False
        self.confirmed: set[str] = set()
        self.cleared: int | None = None
        """How often the teacher has cleared this student's data, once the room has said."""
        self._refused: set[str] = set()
        self._refusal = ""
        self._batches: dict[str, list[Any]] = {}
        self._entries: dict[str, Entry] = {}

    def sync(
        self,
        rolls: Mapping[str, list[Any]],
        entries: Iterable[Entry],
        poll: bool = False,
        cleared: int | None = None,
    ) -> None:
        """The room takes none of it if the student's data has been cleared since `cleared`."""
        marked = {fingerprint(entry): entry for entry in entries}
        if rolls or marked:
            self.confirmed &= {*rolls, *marked}
        settled = self.confirmed | self._refused
        self._batches = {name: batch for name, batch in rolls.items() if name not in settled}
        self._entries = {mark: entry for mark, entry in marked.items() if mark not in settled}
        self._flush(poll, cleared)

    def reminder(self) -> Child:
        """While drawing a page that doesn't poll: keeps trying to send what is left."""
        if self.closed or not (self._batches or self._entries):
            return None
        later(2 * POLL, lambda: self._flush(True, None))
        return note(self.trouble)

    def _flush(self, poll: bool, cleared: int | None) -> None:
        paused = self.settings.get("paused")
        batches = [] if paused else list(self._batches)
        marks = [mark for mark, e in self._entries.items() if not paused or e.kind == "game"]
        failing = self.trouble != self._refusal
        if self.closed or not (poll or ((batches or marks) and not failing)):
            return
        try:
            if batches or marks:
                self._send(batches, marks, cleared)
            else:
                self._learn(self.room.call("GET"))
            self.trouble = self._refusal
        except Refused as refusal:
            self.closed, self.trouble = refusal.status == limits.NOT_IN, str(refusal)
            if refusal.status == limits.PAUSED:
                self.settings, self.trouble = self.settings | {"paused": True}, self._refusal
            elif not self.closed and (batches or marks):
                self.trouble += " Your work is kept here, and will be sent when it can be."

    def _send(self, batches: list[str], marks: list[str], cleared: int | None) -> None:
        work = {
            "rolls": {name: self._batches[name] for name in batches},
            "entries": [[text[: limits.TEXT] for text in self._entries[mark]] for mark in marks],
            "cleared": cleared,
        }
        try:
            self._learn(self.room.call("POST", "work", work))
            self.confirmed |= {*batches, *marks}
        except Refused as refusal:
            if refusal.status not in _FINAL:
                raise
            if batches and marks:
                # Too many rolls must not cost the student their answers.
                self._send(batches, [], cleared)
                self._send([], marks, cleared)
                return
            self._refused |= {*batches, *marks}
            self._refusal = f"Some of your work did not reach the room. {refusal}"
        for name in batches:
            del self._batches[name]
        for mark in marks:
            del self._entries[mark]

    def _learn(self, status: dict[str, Any]) -> None:
        self.settings, self.nickname = status["settings"], status["nickname"]
        self.cleared = status.get("cleared", 0)
