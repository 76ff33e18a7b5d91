"""One question of practice, asked as a lesson's are."""

from typing import Any

from oddice.base.messages import local
from oddice.course.questions import Question, Verdict
from oddice.course.work.kinds import MAX_TEXT
from oddice.practice.work.attempts import judged

from ..lessons.asking import Ask
from .practising import Practising


class PracticeAsk(Ask):
    is_ours = True

    def __init__(self, work: Practising, step: str, question: Question) -> None:
        super().__init__(question)
        self._work, self.key = work, step
        self.start()
        self.catch_up()

    def catch_up(self) -> None:
        self.read(self._work.log.at(self.key))

    @property
    def seed(self) -> int:
        return 0

    @property
    def _is_locked(self) -> bool:
        return self._work.hints_locked

    def keep(self, kind: str, /, **data: Any) -> None:
        self._work.log.add(kind, self.key, **data)
        self.catch_up()

    def _try(self, mark: Verdict, **given: Any) -> None:
        """An option's words are kept too, as a later release may not have them."""
        text = local(self.question.text_of(given))[:MAX_TEXT]
        super()._try(mark, **given | judged(mark) | {"text": text})
