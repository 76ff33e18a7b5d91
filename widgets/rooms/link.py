"""A page's connection to the room that its browser has joined, if any."""

import os
import re
import zlib
from collections.abc import Iterable, Mapping
from typing import Any

from oddice.rooms import limits
from oddice.rooms.client import Room
from oddice.rooms.limits import Refused
from oddice.rooms.work import Entry

POLL = 1.0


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

    def sync(
        self, rolls: Mapping[str, list[Any]], entries: Iterable[Entry], poll: bool = False
    ) -> None:
        batches = {name: batch for name, batch in rolls.items() if name not in self.confirmed}
        marked = {fingerprint(entry): entry for entry in entries}
        changed = {mark: entry for mark, entry in marked.items() if mark not in self.confirmed}
        sending = bool(batches or changed) and not self.settings.get("paused")
        if self.closed or not (poll or (sending and not self.trouble)):
            return
        try:
            work = {
                "rolls": batches,
                "entries": [[text[: limits.TEXT] for text in e] for e in changed.values()],
            }
            status = self.room.call("POST", "work", work) if sending else self.room.call("GET")
            self.settings, self.nickname, self.trouble = status["settings"], status["nickname"], ""
        except Refused as refusal:
            self.closed, self.trouble = refusal.status == limits.NOT_IN, str(refusal)
            if refusal.status == limits.PAUSED:
                self.settings["paused"] = True
            if refusal.status in (limits.UNREACHABLE, limits.PAUSED):
                return
        if sending:
            self.confirmed = {*rolls, *marked}
