"""The lab doesn't give away the answer that a student's teacher has yet to reveal."""

from contextlib import suppress

from oddice.chance.lab.question import Question
from oddice.rooms.client import Room
from oddice.rooms.experiments import open_in
from oddice.rooms.limits import Refused

from ..runtime.panel import follow
from ..work.link import POLL, room_of


class Withholding:
    def __init__(self) -> None:
        self.room: Room | None = None
        self._link = ""

    def sit_in(self, member: str) -> None:
        self.room, self._link = room_of(member), ""
        self._read()

    def applies_to(self, question: Question | None) -> bool:
        return bool(question and question.fragment == self._link)

    def keep_up(self) -> None:
        """While drawing."""
        if self.room:
            follow(2 * POLL, self._read)

    def _read(self) -> None:
        with suppress(Refused):
            sent = self.room and open_in(self.room.call("GET")["settings"])
            self._link = sent.link if sent and not sent.is_revealed else ""
