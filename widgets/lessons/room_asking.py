"""A teacher's own question in her room, which does the marking and keeps the answer."""

from dataclasses import replace
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.course.questions import Question
from oddice.course.sealed import Withheld

from ..controls.elements import note, verdict
from ..runtime.panel import say
from .asking import Ask
from .entries import answers_given

_WAITING = tr("Waiting for the room. Your work is kept, and you can go on.")


class RoomAsk(Ask):
    """A try has no verdict until the room's copy of it comes back."""

    def __init__(self, question: Withheld, marked: bool = True) -> None:
        super().__init__(question, marked)
        self._withheld = question

    def start(self) -> None:
        super().start()
        self._unread: tuple[str, str] | None = None
        """A try that the room could not read, and why."""

    @property
    def _told(self) -> dict[str, Any]:
        return self.progress.link.told.get(self.key, {}) if self.progress.link else {}

    @property
    def question(self) -> Question:
        return replace(self._withheld, **self._told)

    @property
    def _is_waiting(self) -> bool:
        held = self.progress.link.held if self.progress.link else ()
        is_unmarked = any(not ("right" in one.data or one.id in held) for one in self.tries.counted)
        lacks_the_answer = not (self._is_open or "answer" in self._told or self._is_locked)
        return lacks_the_answer or (is_unmarked and not self._is_written)

    def settle(self) -> None:
        super().settle()
        refused = self.progress.link.refused if self.progress.link else {}
        for record in (one for one in self.tries.counted if one.id in refused):
            self._unread = self._text_of(record), refused[record.id]
            self.progress.keeper.withdraw(record)
            self.progress.read()

    def keep(self, kind: str, /, **data: Any) -> None:
        super().keep(kind, **data)
        self.progress.keeper.save()
        self.progress.read()

    def _stakes(self) -> Child:
        return not self._is_waiting and super()._stakes()

    def _entry(self) -> Child:
        if self._is_waiting:
            return answers_given(self._tried if self._is_written else self._tried[-1:])
        return [super()._entry(), self._unread and _not_read(*self._unread)]

    def _feedback(self) -> Child:
        return verdict(None, _WAITING) if self._is_waiting else super()._feedback()

    def _help(self) -> Child:
        if self._is_waiting:
            return None
        if self.tries.hint and not self._told and not self._is_locked:
            return note(_WAITING)
        return super()._help()

    def _say_verdict(self) -> None:
        self._unread = None
        self.settle()
        if self._unread:
            (_, problem), self._unread = self._unread, None
            raise InvalidInput(problem)
        if self._is_waiting:
            say(_WAITING)
        elif self.tries.counted:
            super()._say_verdict()


def _not_read(text: str, problem: str) -> Child:
    return verdict(None, answers_given([text]), h("p", problem))
