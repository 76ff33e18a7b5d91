"""A question whose answer a teacher has typed, and so may have rounded or given as a percentage."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from oddice.base.errors import InvalidInput
from oddice.base.messages import figures, trn
from oddice.base.numbers import is_share, readings
from oddice.base.rounding import Match, Reading, is_short
from oddice.course.questions import Number, Verdict, ask_for_percent_sign, ask_if_all_or_nothing

__all__ = ["TypedNumber", "has_three_places", "shown_key"]


@dataclass(frozen=True)
class TypedNumber(Number):
    """`answer` is the value of `typed`."""

    typed: str = field(kw_only=True)

    def mark(self, text: str) -> Verdict:
        key, found = readings(self.typed)[0], readings(text)
        ask_if_all_or_nothing(text, self.answer)
        if not isinstance(self.answer, int) and any(_allows(key, one) for one in found):
            return Verdict(True)
        verdict = super().mark(text)
        if verdict.right:
            return verdict
        if is_share(self.typed) or 0 < self.answer < 1:
            ask_for_percent_sign(text, self.answer)
        # A key of 30.6% may be exact, or may be 11/36, which must not cost a student the mark.
        for one in found:
            if digits := _figures_to_reach(key, one.value):
                raise InvalidInput(
                    trn(
                        "That is close. Round it to {n} significant figure.",
                        "That is close. Round it to {n} significant figures.",
                        digits,
                    )
                )
        return verdict

    @property
    def key(self) -> str:
        return shown_key(self.typed.strip())


def has_three_places(typed: str) -> bool:
    """As 1.125 has. That is a decimal as a key, though some languages write thousands so."""
    return bool(re.fullmatch(r"[-+−]?[1-9]\d{0,2}\.\d{3} ?%?", typed.strip()))


def shown_key(typed: str) -> str:
    """As it was typed, unless a reader could take its point for the mark between thousands."""
    return figures(typed) if has_three_places(typed) else typed


def _allows(key: Reading, one: Reading) -> bool:
    """Whether the answer fits a number of which the key may give only the first digits."""
    if key.one_in or not key.step or key.value * one.value <= 0:
        return False
    beyond = (abs(one.value) - abs(key.value)) / key.step
    if key.before_dots is None:
        # 0.33 earns the mark under 0.3333, so 1/3 does too.
        return not is_short(key.value) and Fraction(-1, 2) <= beyond < 1
    if key.value != key.before_dots:
        return False
    # 0.142... is anything from just over 0.142 to just under 0.143, and either may be rounded.
    step, hair = key.step if key.value > 0 else -key.step, Fraction(1, 999_983)
    ends = (key.value + step * hair, key.value + step * (1 - hair))
    return 0 <= beyond < 1 or any(one.match(end) == Match.ROUNDED for end in ends)


def _figures_to_reach(key: Reading, value: Fraction) -> int:
    """How many significant figures round the value to the key. It is 0 if none should."""
    if key.one_in:
        return key.figures if key.match(value) == Match.ROUNDED else 0
    if key.step in (0, 1) or key.before_dots is not None or key.figures < 2:
        return 0
    beyond = (abs(value) - abs(key.value)) / key.step
    rounds = key.value * value > 0 and -1 <= 2 * beyond < 1
    return len(str(abs(value) // key.step)) if rounds else 0
