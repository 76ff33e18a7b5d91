"""A question whose answer a teacher has typed, and so may have rounded or given as a percentage."""

from dataclasses import dataclass, field

from oddice.course.questions import Number, Verdict, ask_for_percent_sign
from oddice.errors import InvalidInput
from oddice.text.messages import tr
from oddice.text.numbers import is_share, readings
from oddice.text.rounding import Match

__all__ = ["TypedNumber"]


@dataclass(frozen=True)
class TypedNumber(Number):
    """`answer` is the value of `typed`."""

    typed: str = field(kw_only=True)

    def mark(self, text: str) -> Verdict:
        key, found = readings(self.typed)[0], readings(text)
        is_count = isinstance(self.answer, int)
        # The teacher wrote 0.142..., and the student 1/7.
        if key.before_dots is not None and key.value == key.before_dots and not is_count:
            rest = (abs(one.value - key.value) for one in found if one.value / key.value > 1)
            if any(more < key.step for more in rest):
                return Verdict(True)
        verdict = super().mark(text)
        if verdict.right:
            return verdict
        if is_share(self.typed):
            ask_for_percent_sign(text, self.answer)
        # A key of 30.6% may well be 11/36, which must not cost a student the mark.
        may_be_rounded = key.step and key.before_dots is None and not is_count
        if may_be_rounded and any(key.match(one.value) == Match.ROUNDED for one in found):
            raise InvalidInput(
                tr("That is close. Round it to {n} significant figures.", n=key.figures)
            )
        return verdict

    @property
    def key(self) -> str:
        return self.typed.strip()
