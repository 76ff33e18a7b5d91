"""The verdicts that oddice 0.1.0 gave.

It took looser roundings, never asked about a % sign in a `Number`, and read `50/50` as 1 and
`0.3...` as 0.3.
"""

import re
from contextlib import suppress
from fractions import Fraction

from oddice.base.errors import InvalidInput
from oddice.base.numbers import readings
from oddice.base.rounding import Match, Reading
from oddice.course.questions import Number, Question, Value
from oddice.course.typed_keys import TypedNumber


def was_right(question: Question, text: str) -> bool:
    """False for any question but a number, whose marking alone has changed."""
    if isinstance(question, Number):
        with suppress(InvalidInput):
            answer = _key(question)
            fit = _match(text, answer)
            misfit = max((_match(text, value) for value in question.mistakes), default=Match.NO)
            return fit >= Match.ROUNDED and (fit == Match.EXACT or misfit != Match.EXACT)
    return False


def _key(question: Number) -> Value:
    if not isinstance(question, TypedNumber):
        return question.answer
    value = _readings(question.typed)[0].value
    return int(value) if value.denominator == 1 else value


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
