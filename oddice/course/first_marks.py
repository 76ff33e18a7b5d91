"""The marks that oddice 0.1.0 gave, which stay as they are.

Saved work holds what was typed, and is marked again when it opens. That release took looser
roundings, never asked about a % sign in a `Number`, and read `50/50` as 1 and `0.3...` as 0.3.
"""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from oddice.course.questions import Number, Question, Value, Verdict
from oddice.course.typed_keys import TypedNumber
from oddice.text.numbers import readings
from oddice.text.rounding import Match, Reading

__all__ = ["first_count", "first_mark"]


def first_count(saved: Sequence[Any] | None) -> int | None:
    """How many of a question's saved attempts 0.1.0 marked. None, if the work was begun since."""
    if not saved:
        return None
    texts, _, _, *count = saved
    if not count:
        return len(texts)
    return None if count[0] is None else int(count[0])


def first_mark(question: Question, text: str) -> Verdict:
    """For an attempt that 0.1.0 counted."""
    if not isinstance(question, Number):
        return question.mark(text)
    answer = question.answer
    if isinstance(question, TypedNumber):
        value = _readings(question.typed)[0].value
        answer = int(value) if value.denominator == 1 else value
    fit = _match(text, answer)
    fits = ((_match(text, value), reply) for value, reply in question.mistakes.items())
    misfit, reply = max(fits, key=lambda pair: pair[0], default=(Match.NO, ""))
    if fit >= Match.ROUNDED and (fit == Match.EXACT or misfit != Match.EXACT):
        return Verdict(True)
    return Verdict(False, reply if misfit else "")


def _readings(text: str) -> list[Reading]:
    text = re.sub(r"(?<![\d.,])50\s*[/\u2044\u2215]\s*50(?![.,]?\d)", "50÷50", text)
    return readings(re.sub(r"[.…](?:\s*[.…])+|…", "", text))


def _match(text: str, key: Value) -> Match:
    exact = Fraction(str(key))
    return max(_fit(one, exact, not isinstance(key, int)) for one in _readings(text))


def _fit(one: Reading, exact: Fraction, rounding: bool) -> Match:
    if one.value == exact:
        return Match.EXACT
    if not (rounding and one.step and one.value and exact):
        return Match.NO
    typed, exact = (1 / one.value, 1 / exact) if one.one_in else (one.value, exact)
    if abs(typed - exact) * 2 <= one.step:
        return Match.ROUNDED if one.figures >= 2 else Match.ROUGH
    if typed * exact > 0 and 0 < abs(exact) - abs(typed) < one.step and one.figures >= 2:
        return Match.ROUNDED if one.figures >= 3 and one.step < 1 else Match.ROUGH
    return Match.NO
