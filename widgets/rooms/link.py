"""A page's connection to the room that its browser has joined, if any."""

import re
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from oddice.drawing.markup import Child
from oddice.rooms import limits
from oddice.rooms.client import DirectRoom, Room
from oddice.rooms.limits import Refused
from oddice.rooms.work import Entry
from oddice.text.messages import tr

from ..common.controls import note
from ..runtime.context import context
from ..runtime.panel import follow, later

POLL = 1.0
"""Seconds between readings of a room, on a page that the server can't send news to."""
_FINAL = (limits.BAD_REQUEST, limits.CONFLICT)
"""Refusals that sending the same work again would not change."""
_TOO_MUCH = tr("This is too much for the room to keep, so carry on with it on this device.")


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


@dataclass
class RoomCopy:
    """What a page knows of the copy of its work that the room keeps."""

    name: str
    seen: int = 0
    """The revision that the page's work carries on from."""
    latest: int = 0
    """The room's revision, when it last said."""
    sent: str = ""
    """A fingerprint of the work that the room is known to have."""
    data: str | None = None
    """The work as it is now."""
    refused: str = ""
    """A fingerprint of work that was too much for the room."""

    @property
    def unsent(self) -> str | None:
        return None if fingerprint(self.data) in (self.sent, self.refused) else self.data


class RoomLink:
    """Sends whatever the room has not yet confirmed, and learns the teacher's settings.

    A `copy` rides on the same request. One that is `unpausable` is also sent in a pause.
    """

    def __init__(self, room: Room, copy: RoomCopy | None = None, unpausable: bool = False) -> None:
        self.room, self.copy, self._unpausable = room, copy, unpausable
        self.settings: dict[str, Any] = {}
        self.nickname = ""
        self.closed = False
        self.may_reopen = False
        """Whether the room has only expired, so that the seat still stands."""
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
        too_much = self.copy and self.copy.refused == fingerprint(self.copy.data)
        return self._failure or self._refusal or (_TOO_MUCH if too_much else "")

    @property
    def _is_gone(self) -> bool:
        return self.closed and not self.may_reopen

    @property
    def has_everything(self) -> bool:
        """Whether all the rolls and answers have reached the room."""
        return not (self._batches or self._entries or self._refused)

    @property
    def is_behind(self) -> bool:
        """Whether the room's copy has changed since this page read or wrote it."""
        return self.copy is not None and self.copy.latest != self.copy.seen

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
        if self.copy and len(self.copy.data or "") > limits.COPY:
            self.copy.refused = fingerprint(self.copy.data)
        self._flush(poll, cleared)

    def fetch(self) -> str | None:
        """The room's copy, which is "" if it has none. None if the room can't be reached."""
        if self._is_gone or not self.copy:
            return None
        try:
            reply = self.room.call("GET", f"copies/{self.copy.name}")
        except Refused as refusal:
            self._fail(refusal, has_work=False)
            return None
        self._learn(reply)
        self.copy.latest, self._failure = reply["revision"], ""
        return str(reply["data"])

    def keep_up(self, poll: Callable[[], object]) -> None:
        """While drawing: has `poll` called when the room changes, or to try again."""
        if self._is_gone:
            return
        if self._failure or self._has_work or self.is_behind:
            later(2 * POLL, poll)
        else:
            follow(2 * POLL, poll)

    def reminder(self, poll: Callable[[], object]) -> Child:
        """As `keep_up`, for a page that isn't worth a timer unless it has something to send."""
        if self.closed:
            return None
        if self._failure or self._has_work or self.is_behind:
            later(2 * POLL, poll)
        elif self.copy and context().ask_server:
            follow(2 * POLL, poll)
        return self.trouble and note(self.trouble)

    def _sendable(self) -> tuple[list[str], list[str]]:
        """The names of batches and the marks of entries. In a pause, only games' results go."""
        if self.settings.get("paused"):
            return [], [mark for mark, entry in self._entries.items() if entry.kind == "game"]
        return list(self._batches), list(self._entries)

    @property
    def _sendable_copy(self) -> RoomCopy | None:
        return self.copy if self._unpausable or not self.settings.get("paused") else None

    @property
    def _has_work(self) -> bool:
        copy = self._sendable_copy
        return any(self._sendable()) or bool(copy and copy.unsent)

    def _flush(self, poll: bool, cleared: int | None) -> None:
        has_work = self._has_work
        # After a failure, only a poll tries again, so that clicks don't each wait for the room.
        is_due = poll or (has_work and not self._failure)
        if self._is_gone or not is_due:
            return
        try:
            was_taken = has_work and self._send(*self._sendable(), self._sendable_copy, cleared)
            if not was_taken:
                self._learn(self.room.call("GET", "copies" if self.copy else ""))
            self._failure = ""
        except Refused as refusal:
            self._fail(refusal, has_work)

    def _fail(self, refusal: Refused, has_work: bool) -> None:
        if refusal.status in (limits.NOT_IN, limits.CLOSED):
            self.closed, self.may_reopen = True, refusal.status == limits.CLOSED
        self._failure = str(refusal)
        if has_work and not self.closed:
            self._failure = tr(
                "{cause} Your work is kept here, and will be sent when it can be.",
                cause=str(refusal),
            )

    def _send(
        self, batches: list[str], marks: list[str], copy: RoomCopy | None, cleared: int | None
    ) -> bool:
        """Whether the room took it all, and so gave its settings in reply."""
        work = {
            "rolls": {name: self._batches[name] for name in batches},
            "entries": [self._entries[mark].fitted() for mark in marks],
            "cleared": cleared,
            "copy": copy and [copy.name, copy.seen, copy.unsent],
        }
        try:
            reply = self.room.call("POST", "work", work)
        except Refused as refusal:
            if refusal.status == limits.PAUSED:
                return False
            if refusal.status not in _FINAL:
                raise
            if batches and marks:
                # Too many rolls must not cost the student their answers.
                self._send(batches, [], None, cleared)
                self._send([], marks, copy, cleared)
            elif batches or marks:
                self._refusal = tr(
                    "Some of your work did not reach the room. {cause}", cause=str(refusal)
                )
                self._put_away(batches, marks, self._refused)
            elif copy:
                copy.refused = fingerprint(copy.data)
            return False
        self._learn(reply)
        if copy and "copy" in reply:
            outcome, copy.latest = reply["copy"]
            if outcome == "behind":
                marks = []
            elif outcome == "full":
                copy.refused = fingerprint(copy.data)
            elif copy.unsent:
                copy.seen, copy.sent = copy.latest, fingerprint(copy.data)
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
        self.closed = self.may_reopen = False
        if self.copy and "revisions" in status:
            self.copy.latest = status["revisions"].get(self.copy.name, 0)
