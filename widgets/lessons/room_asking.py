"""A teacher's own question in her room, which does the marking and keeps the answer."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from oddice.course.first_marks import first_count
from oddice.course.handins import MAX_ATTEMPTS
from oddice.course.questions import Verdict, Why
from oddice.course.sealed import Withheld
from oddice.drawing.markup import Child, h
from oddice.errors import InvalidInput
from oddice.rooms import limits
from oddice.rooms.limits import Refused
from oddice.rooms.wording import heard
from oddice.rooms.work import check_text
from oddice.text.messages import tr
from oddice.text.prose import plain

from ..common.controls import note, verdict
from ..runtime.panel import say
from .asking import Ask

_WAITING = tr("Waiting for the room. Your work is kept, and you can go on.")


class RoomAsk(Ask):
    """It saves what any question does. A try counts as wrong here until the room has marked it."""

    question: Withheld
    _marked: int
    """How many of the tries the room has marked."""
    _heard: tuple[list[Any], bool] | None
    """The work as the room last gave it, and whether hints were locked then."""
    _refused: tuple[str, str] | None
    """A try that the room could not read, and why."""

    def __init__(self, question: Withheld, extra: bool = False) -> None:
        super().__init__(question, extra)
        self._withheld = question

    @property
    def is_behind(self) -> bool:
        """Whether the room has yet to say where this work stands."""
        return self._heard != (self.offer(), self.progress.hints_locked)

    @property
    def _is_waiting(self) -> bool:
        lacks_the_answer = not self._is_open and not self.question.answer and not self._is_locked
        return self._marked < len(self._attempts) or (self.is_behind and lacks_the_answer)

    @property
    def _is_locked(self) -> bool:
        """The room's answer may come before its settings do."""
        return super()._is_locked or bool(self._heard and self._heard[1])

    def _entry(self) -> Child:
        if self._is_waiting:
            return self._last_answer()
        return [super()._entry(), self._refused and _not_read(*self._refused)]

    def _feedback(self) -> Child:
        if self._is_waiting:
            return verdict(None, _WAITING)
        return super()._feedback()

    def _help(self) -> Child:
        if self._is_waiting:
            return None
        if self._hint and not self.question.hint and self.is_behind:
            return note(_WAITING)
        return super()._help()

    def _attempt(self, text: str) -> None:
        if self._is_written:
            Why("").mark(text)
        check_text(text, tr("An answer"), limits.TEXT)
        self._attempts.append((text, Verdict(None if self._is_written else False)))
        self._refused, tries = None, self._marked
        if not consult([self]):
            say(_WAITING)
        elif self._refused:
            (_, problem), self._refused = self._refused, None
            raise InvalidInput(problem)
        elif self._marked > tries:
            self._say_verdict()

    def _give_hint(self) -> None:
        self._hint = True
        say(plain(self.question.hint) if consult([self]) else _WAITING)

    def _give_up(self) -> None:
        self._solution = True
        say(self._key_in_words() if consult([self]) else _WAITING)

    def offer(self) -> list[Any]:
        return [[text for text, _ in self._attempts], self._hint, self._solution, self._first or 0]

    def hear(self, standing: Mapping[str, Any], is_locked: bool) -> None:
        tries = standing["tries"]
        unread = [text for text, _ in self._attempts if text not in tries]
        if unread and (problem := heard("problem", standing)):
            self._refused = unread[-1], problem
        self._attempts = [(text, Verdict(False)) for text in tries[:-1]]
        if tries:
            last = None if self._is_written else standing["right"]
            self._attempts.append((tries[-1], Verdict(last)))
        self._marked, self._first = len(tries), self._first and min(self._first, len(tries))
        self._hint, self._solution = standing["hint"], standing["solution"]
        self.question = replace(self._withheld, **standing["told"])
        self._heard = self.offer(), is_locked

    def restore(self, saved: Any) -> None:
        texts, hint, solution, *_ = saved or ((), False, False)
        unmarked = Verdict(None if self._withheld.written else False)
        self.question, self._version, self._first = self._withheld, 0, first_count(saved)
        self._attempts = [(str(text), unmarked) for text in texts[:MAX_ATTEMPTS]]
        self._hint, self._solution = bool(hint), bool(solution and texts)
        self._marked, self._heard, self._refused, self._query = 0, None, None, ""


def _not_read(text: str, problem: str) -> Child:
    typed = h("p", tr("Your answer: {answer}", answer=h("strong", text)))
    return verdict(None, typed, h("p", problem))


def consult(parts: Sequence[RoomAsk]) -> bool:
    """Has the room mark these questions of one lesson. Says whether it did."""
    progress = parts[0].progress
    if not progress.link:
        return False
    body = {"work": {part.key: part.offer() for part in parts}, "cleared": progress.owner.cleared}
    try:
        reply = progress.link.room.call("POST", f"tailorings/{progress.name}", body)
    except Refused:
        return False
    for part in parts:
        if part.key in reply["standings"]:
            part.hear(reply["standings"][part.key], reply["locked"])
    return all(part.key in reply["standings"] for part in parts)
