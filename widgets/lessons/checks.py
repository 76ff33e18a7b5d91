"""A lesson's closing questions, which may come from several calls of `Lesson.check`."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from oddice.base.errors import InvalidInput, quote
from oddice.course.questions import FromData, OneOf, Question, versions_of
from oddice.course.steps import Step, check_title

from ..runtime.context import running_cell
from .progress import Progress
from .step import StepView


@dataclass(eq=False)
class Call:
    """`cell` is the notebook cell that made the call, and `run` the request that ran the cell."""

    questions: Sequence[Question | OneOf | FromData]
    id: str | None
    cell: str
    run: str
    steps: list[StepView] = field(default_factory=list)


class Checks:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._calls: list[Call] = []

    def add(self, questions: Sequence[Question | OneOf | FromData], id: str | None) -> Call:
        """Adds the questions, or replaces those of the earlier call that this one repeats."""
        if not questions:
            raise InvalidInput("A check needs at least one question.")
        for question in questions:
            if not isinstance(question, Question | OneOf | FromData):
                raise InvalidInput(f"A check holds questions, not {quote(question)}.")
        new = Call(questions, id, *running_cell())
        call = self._repeated(new) or new
        if call is new:
            self._calls.append(call)
        call.questions, call.id, call.cell, call.run = questions, id, new.cell, new.run
        self._number()
        return call

    def _repeated(self, new: Call) -> Call | None:
        candidates = [call for call in self._calls if call.id in (None, new.id)]
        matches = [
            *(call for call in candidates if new.id and call.id == new.id),
            *(call for call in candidates if _asked(call) == _asked(new)),
            *(c for c in candidates if new.cell and c.cell == new.cell and c.run != new.run),
        ]
        return matches[0] if matches else None

    def _number(self) -> None:
        """Titles count through the whole lesson, so a change to one call can move the others'."""
        steps, count = list(self._progress.steps), 0
        for call in self._calls:
            fresh = []
            for place, question in enumerate(call.questions, 1):
                count += 1
                id = f"{call.id}-{place}" if call.id else f"check:{count}"
                fresh.append(self._progress.view(Step(id, check_title(count), question)))
                fresh[-1].check = count
            start = next((i for i, step in enumerate(steps) if step in call.steps), len(steps))
            steps = [*steps[:start], *fresh, *(s for s in steps[start:] if s not in call.steps)]
            call.steps = fresh
        ours = [step for call in self._calls for step in call.steps]
        taken = {step.id for step in ours}
        self._progress.arrange([step for step in steps if step in ours or step.id not in taken])


def _asked(call: Call) -> list[object]:
    fixed = (one for one in call.questions if not isinstance(one, FromData))
    versions = (one for question in fixed for one in versions_of(question))
    prompts = (one.prompt for one in call.questions if isinstance(one, FromData))
    return [*((one.prompt, one.picture, one.shown, one.key) for one in versions), *prompts]
