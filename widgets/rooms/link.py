"""A page's connection to the room that its browser has joined, if any."""

import re
import zlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from oddice.drawing.markup import Child
from oddice.rooms import limits
from oddice.rooms.client import DirectRoom, Room
from oddice.rooms.limits import Refused
from oddice.rooms.work import Entry

from ..common.controls import note
from ..runtime.context import context
from ..runtime.panel import follow, later

POLL = 1.0
"""Seconds between readings of a room, on a page that the server can't send news to."""
_FINAL = (limits.BAD_REQUEST, limits.CONFLICT)
"""Refusals that sending the same work again would not change."""


def room_of(member: str) -> Room | None:
    """Only ever on this page's own server, whatever the browser says."""
    if not (found := re.fullmatch(r"(\w{1,12})\.([\w-]{1,200})", member, re.ASCII)):
        return None
    page, (code, secret) = context(), found.groups()
    if page.ask_server:
        return DirectRoom(page.server, code, secret, page.ask_server)
    return Room(page.server, code, secret) if page.server else None


def fingerprint(value: object) -> str:
    return f"{zlib.crc32(repr(value).encode(errors='replace')):08x}"


class RoomLink:
    """Sends whatever the room has not yet confirmed, and learns the teacher's settings."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.settings: dict[str, Any] = {}
        self.nickname = ""
        self.closed = False
        self.confirmed: set[str] = set()
        self.cleared: int | None = None
        """How often the teacher has cleared this student's data, once the room has said."""
        self._refused: set[str] = set()
        self._refusal = ""
        """Why some work will never reach the room."""
        self._failure = ""
        """Why the room could not be reached at the last try."""
        self._batches: dict[str, list[Any]] = {}
        self._entries: dict[str, Entry] = {}

    @property
    def trouble(self) -> str:
        return self._failure or self._refusal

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

    def keep_up(self, poll: Callable[[], object]) -> None:
        """While drawing: has `poll` called when the room changes, or to try again."""
        if self.closed:
            return
        if self._failure or any(self._sendable()):
            later(2 * POLL, poll)
        else:
            follow(2 * POLL, poll)

    def reminder(self) -> Child:
        """While drawing a page that doesn't follow the room: keeps trying to send what is left."""
        if self.closed or not (self._batches or self._entries):
            return None
        later(2 * POLL, lambda: self._flush(poll=True, cleared=None))
        return note(self.trouble)

    def _sendable(self) -> tuple[list[str], list[str]]:
        """The names of batches and the marks of entries. In a pause, only games' results go."""
        if self.settings.get("paused"):
            return [], [mark for mark, entry in self._entries.items() if entry.kind == "game"]
        return list(self._batches), list(self._entries)

    def _flush(self, poll: bool, cleared: int | None) -> None:
        batches, marks = self._sendable()
        has_work = bool(batches or marks)
        # After a failure, only a poll tries again, so that clicks don't each wait for the room.
        is_due = poll or (has_work and not self._failure)
        if self.closed or not is_due:
            return
        try:
            was_taken = has_work and self._send(batches, marks, cleared)
            if not was_taken:
                self._learn(self.room.call("GET"))
            self._failure = ""
        except Refused as refusal:
            self.closed, self._failure = refusal.status == limits.NOT_IN, str(refusal)
            if has_work and not self.closed:
                self._failure = (
                    f"{refusal} Your work is kept here, and will be sent when it can be."
                )

    def _send(self, batches: list[str], marks: list[str], cleared: int | None) -> bool:
        """Whether the room took it all, and so gave its settings in reply."""
        work = {
            "rolls": {name: self._batches[name] for name in batches},
            "entries": [self._entries[mark].fitted() for mark in marks],
            "cleared": cleared,
        }
        try:
            self._learn(self.room.call("POST", "work", work))
        except Refused as refusal:
            if refusal.status == limits.PAUSED:
                return False
            if refusal.status not in _FINAL:
                raise
            if batches and marks:
                # Too many rolls must not cost the student their answers.
                self._send(batches, [], cleared)
                self._send([], marks, cleared)
            else:
                self._refusal = f"Some of your work did not reach the room. {refusal}"
                self._put_away(batches, marks, self._refused)
            return False
        self._put_away(batches, marks, self.confirmed)
        return True

    def _put_away(self, batches: list[str], marks: list[str], pile: set[str]) -> None:
        pile.update(batches, marks)
        for name in batches:
            del self._batches[name]
        for mark in marks:
            del self._entries[mark]

    def _learn(self, status: dict[str, Any]) -> None:
        self.settings, self.nickname = status["settings"], status["nickname"]
        self.cleared = status.get("cleared", 0)
