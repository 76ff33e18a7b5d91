"""A page's connection to the room that its browser has joined, if any."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from oddice.base.messages import tr
from oddice.course.marks.gradebook import likely_seat
from oddice.course.work.log import Log
from oddice.course.work.records import Record, Subject, record_in
from oddice.rooms import limits
from oddice.rooms.client import DirectRoom, Room
from oddice.rooms.limits import Refused
from oddice.rooms.own_lessons import OwnLesson, served_in
from oddice.rooms.protocol import NEWS, heard

from ..runtime.context import context
from ..runtime.panel import follow, later

POLL = 1.0
"""Seconds between readings of a room, on a page that the server can't send news to."""
_MOST_REQUESTS = 15
"""In one click. A timer sends the rest."""


def room_of(member: str) -> Room | None:
    """Only ever on this page's own server, whatever the browser says."""
    if not (found := re.fullmatch(r"(\w{1,12})\.([\w-]{1,200})", member, re.ASCII)):
        return None
    page, (code, secret) = context(), found.groups()
    if page.ask_server:
        return DirectRoom(page.server, code, secret, page.ask_server)
    return Room(page.server, code, secret) if page.server else None


class RoomLink:
    """Sends the records that the room lacks, and learns its own and the teacher's settings."""

    def __init__(self, room: Room, subject: Subject) -> None:
        self.room = room
        self.held = Log("", subject)
        """The room's copy. It has no owner until the room has answered."""
        self.settings: dict[str, Any] = {}
        self.own_lesson: OwnLesson | None = None
        self.nickname = ""
        self.told: dict[str, dict[str, str]] = {}
        """What the student may see of each of the teacher's own questions."""
        self.is_in_a_test = False
        """Only a link for practice is told."""
        self.refused: dict[str, str] = {}
        """Why the room will never take a record, by its id."""
        self.is_a_classmate: dict[str, bool] = {}
        """For each visitor who gave a name, whether it is that of another seat."""
        self.closed = False
        self.may_reopen = False
        """Whether the room has only expired, so that the seat still stands."""
        self._last = 0
        self._failure = self._problem = ""

    def lacks(self, log: Log) -> list[Record]:
        return log.beyond(self.held)

    def _to_send(self, log: Log) -> list[Record]:
        is_paused = self.settings.get("paused") and log.subject.stops_in_a_pause
        if is_paused or self.closed or log.owner != self.held.owner:
            return []
        return [one for one in self.lacks(log) if one.id not in self.refused]

    def trouble(self, log: Log) -> str:
        if self._failure and self.lacks(log) and not self.closed:
            return tr(
                "{cause} Your work is kept here, and will be sent when it can be.",
                cause=self._failure,
            )
        cause = next((why for id, why in self.refused.items() if id in log), self._problem)
        lost = cause and tr("Some of your work did not reach the room. {cause}", cause=cause)
        return self._failure or lost

    def keep_up(self, log: Log, poll: Callable[[], object]) -> None:
        """While drawing: has `poll` called when the room changes, or to try again."""
        if self.closed and not self.may_reopen:
            return
        if self._failure or self._to_send(log):
            later(2 * POLL, poll)
        else:
            follow(2 * POLL, poll)

    def read(self) -> None:
        self._exchange([])

    def ask_whose(self, visitor: str, name: str) -> None:
        if visitor not in self.is_a_classmate:
            with suppress(Refused):
                lobby = self.room.call("GET", "lobby")
                seat = likely_seat(name, dict(lobby["students"]))
                self.is_a_classmate[visitor] = seat not in (None, lobby["id"])

    def send(self, log: Log) -> None:
        """After a failure only `read` tries again, so that clicks don't each wait for the room."""
        unsent, at_once = self._to_send(log), limits.at_once(log.subject)
        for start in range(0, len(unsent), at_once)[:_MOST_REQUESTS]:
            if not self._failure:
                self._exchange(unsent[start : start + at_once])

    def _exchange(self, records: Sequence[Record]) -> None:
        try:
            if not self._ask(records):
                # The room has been restored from a file, and may lack what it once had.
                self.held, self._last = Log("", self.held.subject), 0
                self._ask([])
            self._failure = ""
        except Refused as refusal:
            self._fail(refusal, records)

    def _ask(self, records: Sequence[Record]) -> bool:
        """Says whether `held` is now all that the room has, and no more."""
        subject, written = self.held.subject, [one.written() for one in records]
        body = {"subject": list(subject), "records": written, "after": self._last}
        reply = self.room.call("POST", "work" if records else f"work/{NEWS}", body)
        if reply["owner"] != self.held.owner:
            self.held = Log(reply["owner"], subject)
        self.held.merge(record_in(row) for _, *row in reply["records"])
        self._last = max([self._last, *(number for number, *_ in reply["records"])])
        self.settings, self.told = reply["settings"], reply["told"]
        self.own_lesson = served_in(reply)
        self.nickname, self.is_in_a_test = reply["nickname"], reply["is_in_a_test"]
        self.refused |= {id: heard("why", why) for id, why in reply["refused"].items()}
        self._problem = heard("problem", reply) or self._problem
        self.closed = self.may_reopen = False
        return bool(len(self.held.records) == reply["count"])

    def _fail(self, refusal: Refused, records: Sequence[Record]) -> None:
        if refusal.status == limits.PAUSED:
            self.read()
        elif refusal.status == limits.BAD_REQUEST and records:
            self.refused |= {one.id: refusal.args[0] for one in records}
        else:
            self._failure = refusal.args[0]
        if refusal.status in (limits.NOT_IN, limits.CLOSED):
            self.closed, self.may_reopen = True, refusal.status == limits.CLOSED
