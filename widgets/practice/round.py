"""A round's question, with a worked example a tap away."""

from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.course.making.skill import LEVELS
from oddice.course.questions import Question
from oddice.course.skills import SKILLS
from oddice.practice.work.attempts import Attempt
from oddice.practice.work.rounds import LENGTH, Round, example, is_settled

from ..controls.elements import box, button, main_button, note, spread, toggle, verdict
from ..lessons.asking import explained
from ..lessons.practice_asking import PracticeAsk, question_step
from ..runtime.panel import Panel, effect, on
from ..work.practising import Practising
from .marks import counters


class RoundPanel(Panel):
    def __init__(self, work: Practising) -> None:
        self._work = work
        self._ask: PracticeAsk | None = None
        self._asked: object = None
        self._example: Question | None = None

    def settle(self) -> None:
        attempt = self._work.attempt
        if (asked := (self._work.log, attempt and attempt.asked)) != self._asked:
            self._asked, self._ask, self._example = asked, None, None
            if attempt and (question := attempt.question):
                self._ask = PracticeAsk(self._work, attempt.record.step, question)
        if self._work.hints_locked:
            self._example = None
        if self._ask:
            self._ask.catch_up()
            self._ask.settle()

    def render(self) -> Child:
        work = self._work
        round, attempt = work.round, work.attempt
        if not (round and attempt and self._ask):
            return None
        beside: Child = None
        if self._example:
            shown = question_step(self._example, _worked(self._example), key="example")
            onward: Child = main_button(
                tr("Back to your question"), on("click", self._close_example)
            )
        else:
            shown = self._ask.as_a_step()
            beside = self._ask.way_to_the_solution()
            onward = is_settled(attempt) and self._onward(round, attempt)
        # With no bar until there is a way on, a diagram and its Check have the whole screen.
        bar = onward and spread(beside or note(), onward, look="onward", data_key="onward")
        return [self._heading(round, attempt), shown, bar]

    def _heading(self, round: Round, attempt: Attempt) -> Child:
        title = h("h2", SKILLS[attempt.asked.skill].title, tabindex=-1, data_top=True)
        turn = self._close_example if self._example else self._open_example
        action = not self._work.hints_locked and on("click", turn)
        return h(
            "div",
            h("div", title, note(LEVELS[attempt.asked.level])),
            toggle(tr("Worked example"), bool(self._example), action),
            counters(round),
            class_="od-round-head",
        )

    def _onward(self, round: Round, attempt: Attempt) -> Child:
        words = tr("Next") if len(round.attempts) < LENGTH else tr("Finish the round")
        onward = on("click", self._go_on, attempt.asked.seed)
        if attempt.tries.is_finished:
            return main_button(words, onward, data_awaited=True, data_key="done")
        return button(words, onward, data_once=True)

    def _open_example(self) -> None:
        if attempt := self._work.attempt:
            self._example = example(attempt.asked).question
            effect("top")

    def _close_example(self) -> None:
        self._example = None
        effect("top")

    def _go_on(self, _seed: int) -> None:
        """The seed makes a click on an earlier question's button stale."""
        self._work.go_on()
        effect("top")


def _worked(question: Question) -> Child:
    answer = tr("The answer: {answer}", answer=question.spelled(question.key))
    return box(
        h("h3", tr("A worked example, with other numbers")),
        h("div", question.printed(), class_="od-stack od-example"),
        explained(question),
        verdict(None, h("strong", answer)),
    )
