"""A question with one typical mistake, for a class to discuss."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from oddice.base.messages import figures
from oddice.course.making.skill import slip_in
from oddice.course.questions import Number, Question
from oddice.course.skills import MAX_SEED, SKILLS, Asked
from oddice.practice.work.attempts import asked_at, step_of

_MOST_DRAWS = 30
_FAR = 5000
"""Further than any round or worked example goes from a seed."""


class Mistaken(NamedTuple):
    asked: Asked
    slip: str
    wrong: str
    """The answer that the slip gives."""

    @property
    def code(self) -> str:
        return f"{step_of(self.asked)} {self.slip}"

    @classmethod
    def read(cls, code: str) -> Mistaken | None:
        step, _, slip = code.rpartition(" ")
        return cls._in(asked, slip) if (asked := asked_at(step)) else None

    @classmethod
    def like(cls, asked: Asked, slip: str) -> Mistaken | None:
        """With new numbers, so that it is nobody's own question. Of the same setting, if it can."""
        return next(filter(None, (cls._in(other, slip) for other in _others(asked))), None)

    @classmethod
    def _in(cls, asked: Asked, slip: str) -> Mistaken | None:
        question = asked.question
        for wrong in getattr(question, "mistakes", ()):
            if (made := slip_in(question.mark(str(wrong)))) and made.id == slip:
                return cls(asked, slip, _as_written(wrong, question))
        return None

    @property
    def reply(self) -> str:
        return self.asked.question.mark(str(self.wrong)).reply

    @property
    def stages(self) -> int:
        """How many things there are to reveal: the mistake, its cause, and each step."""
        working = self.asked.question.working
        return 2 + (len(working.steps) if working else 0)


def _others(asked: Asked) -> Iterator[Asked]:
    settings = len(SKILLS[asked.skill].settings[asked.level])
    for stride in (settings, 1):
        for n in range(_MOST_DRAWS):
            other = asked._replace(seed=(asked.seed + settings * _FAR + stride * n) % MAX_SEED)
            if other.question.wording != asked.question.wording:
                yield other


def _as_written(wrong: str | Fraction | float, question: Question) -> str:
    """As a decimal where the key is one, if it ends soon."""
    if isinstance(wrong, str):
        return wrong
    is_decimal = isinstance(question, Number) and "/" not in question.key
    ends = (Fraction(wrong) * 10_000).denominator == 1 or isinstance(wrong, float)
    return figures(f"{float(wrong):.10g}") if is_decimal and ends else str(wrong)
