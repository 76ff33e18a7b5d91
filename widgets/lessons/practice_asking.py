"""One question of practice, asked as a lesson's are."""

from typing import Any

from oddice.base.markup import Child
from oddice.base.messages import local, tr
from oddice.course.questions import Question, Verdict
from oddice.course.work.kinds import MAX_TEXT
from oddice.drawing import workings
from oddice.practice.work.attempts import judged

from ..controls.elements import row, stack, toggle, verdict
from ..runtime.panel import on
from ..work.practising import Practising
from .asking import Ask

_REPLACED = tr(
    "Your last question has changed since you began it, so here is another in its place."
)


def question_step(question: Question, *inside: Child, key: str) -> Child:
    """Outside the games, a box or a result is not the one in the glossary."""
    is_of_a_game = any(name in question.wording for name in ("Inverted Dice", "Odicey"))
    return stack(*inside, look="step", data_key=key, data_maths_only=not is_of_a_game)


class PracticeAsk(Ask):
    is_ours = True

    def __init__(self, work: Practising, step: str, question: Question) -> None:
        super().__init__(question)
        self._work, self.key = work, step
        self._shows_working = False
        self.start()
        self.catch_up()

    def catch_up(self) -> None:
        self.read(self._work.log.at(self.key))

    def as_a_step(self) -> Child:
        asked = stack(self.render(), data_focus=True, data_key=self.key)
        notice = self._work.replaces == self.key and verdict(None, _REPLACED)
        return question_step(self.question, notice, asked, key=f"step {self.key}")

    @property
    def seed(self) -> int:
        return 0

    @property
    def _is_locked(self) -> bool:
        return self._work.hints_locked

    @property
    def _spares_a_repeat(self) -> bool:
        return True

    def _working_on_offer(self) -> Child:
        """Not a fold, as making every right answer's working would be a quarter of the load."""
        if not self.question.worked:
            return None
        working = self.question.working if self._shows_working else None
        turn = on("click", self._show_working, not self._shows_working)
        return [
            row(toggle(tr("See the working"), self._shows_working, turn)),
            working is not None and stack(workings.html(working), data_reveal="working"),
        ]

    def _show_working(self, shows: bool) -> None:
        self._shows_working = shows

    def way_to_the_solution(self) -> Child:
        """Once the mark is lost it goes beside Next, whose bar would hide it on a phone."""
        is_lost = self._is_open and not self._may_earn_the_mark
        return is_lost and not self._is_locked and self._solution_button()

    def _help(self) -> Child:
        has_hint_left = self.question.has_hint and not self.tries.hint
        return (has_hint_left or not self.way_to_the_solution()) and super()._help()

    def keep(self, kind: str, /, **data: Any) -> None:
        self._work.log.add(kind, self.key, **data)
        self.catch_up()

    def _try(self, mark: Verdict, **given: Any) -> None:
        """An option's words are kept too, as a later release may not have them."""
        text = local(self.question.text_of(given))[:MAX_TEXT]
        super()._try(mark, **given | judged(mark) | {"text": text})
