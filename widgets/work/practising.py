"""One student's practice on a page: their log, and the round that they are in."""

from collections.abc import Sequence
from typing import Any

from oddice.course.work.log import Log
from oddice.course.work.records import PRACTICE, Record
from oddice.practice.work import rounds
from oddice.practice.work.attempts import Attempt
from oddice.practice.work.history import History
from oddice.practice.work.rounds import LENGTH, Round, is_settled

from .keeper import Keeper


class Practising:
    def __init__(self) -> None:
        self.keeper = Keeper(PRACTICE, migrate=lambda _: None)
        self.history = History()
        self._round: Record | None = None
        self.is_at_its_end = False
        """Whether the student has gone on from the round's last question."""
        self.replaces = ""
        """The step of a question that came in place of one whose skill had changed."""

    @property
    def log(self) -> Log:
        return self.keeper.log

    @property
    def settings(self) -> dict[str, Any]:
        """The teacher's, in a room."""
        link = self.keeper.link
        return link.settings if link and not link.closed else {}

    @property
    def hints_locked(self) -> bool:
        return bool(self.settings.get("hints_locked"))

    @property
    def round(self) -> Round | None:
        """None on the map. Another of the student's pages may be in another."""
        return self._round and Round(self.history, self._round)

    @property
    def attempt(self) -> Attempt | None:
        """At the question on show."""
        round = None if self.is_at_its_end else self.round
        return round.attempts[-1] if round and round.attempts else None

    @property
    def unfinished(self) -> Round | None:
        latest = Round.latest(self.history)
        return latest if latest and not latest.is_over else None

    def read(self) -> None:
        self.history.read(self.log)
        if self._round and self._round.id not in self.log:
            self.leave()

    def start(
        self, skills: Sequence[str], level: int | None = None, seed: int | None = None
    ) -> None:
        """Goes on with the last round if it is unfinished, and is of these skills at this level."""
        last = self.unfinished
        if last and (last.skills, last.level) == (list(skills), level):
            self.enter(last.record.id)
        else:
            self.enter(rounds.begin(self.log, skills, level, seed).id)

    def enter(self, id: str) -> None:
        self.history.read(self.log)
        found = (one for one in self.log.at("", "round") if one.id == id)
        self._round = next((one for one in found if Round(self.history, one).skills), None)
        self.is_at_its_end = False
        self.mend()

    def leave(self) -> None:
        self._round, self.is_at_its_end = None, False

    def go_on(self) -> None:
        if (round := self.round) and len(round.attempts) < LENGTH:
            round.ask(self.log)
            self.read()
        else:
            self.is_at_its_end = True

    def mend(self) -> None:
        """Sees that a round has a question on show, and one that is still as it was asked."""
        attempt = self.attempt
        if not self._round or self.is_at_its_end or (attempt and attempt.question):
            return
        is_half_done = attempt and not is_settled(attempt)
        if attempt and is_half_done:
            self.log.add("retired", attempt.record.step)
            self.read()
        self.go_on()
        if is_half_done and self.attempt:
            self.replaces = self.attempt.record.step
