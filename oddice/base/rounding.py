"""How nearly a typed number gives an exact value."""

import math
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction


class Match(IntEnum):
    NO = 0
    ROUGH = 1
    """On the way to the value, but rounded too far, wrongly or needlessly."""
    ROUNDED = 2
    EXACT = 3


@dataclass(frozen=True)
class Reading:
    """One way to read a text. `step` is its last digit's worth, or 0 if it claims to be exact."""

    value: Fraction
    step: Fraction = Fraction(0)
    one_in: bool = False
    before_dots: Fraction | None = None
    """The 0.16 of `0.16...`, which stands for any number that begins so."""

    @property
    def figures(self) -> int:
        """How many significant figures were typed. Only for a reading with a step."""
        return len(str(int(abs(self._typed) / self.step)))

    @property
    def _typed(self) -> Fraction:
        if self.before_dots is not None:
            return self.before_dots
        return 1 / self.value if self.one_in else self.value

    def times(self, factor: Fraction | int) -> "Reading":
        before_dots = None if self.before_dots is None else self.before_dots * factor
        return Reading(self.value * factor, abs(self.step * factor), before_dots=before_dots)

    def match(self, exact: Fraction, rounding: bool = True) -> Match:
        if self.value == exact:
            return Match.EXACT
        if not (rounding and self.step and self._typed * exact > 0):
            return Match.NO
        typed, full = abs(self._typed), abs(1 / exact if self.one_in else exact)
        is_rounded = _rounded(full, self.step) == typed
        is_cut_off = 0 <= full - typed < self.step
        may_round = self.figures >= 2 and not (is_short(exact) or is_short(full))
        if may_round and (is_rounded or (is_cut_off and self.before_dots is not None)):
            return Match.ROUNDED
        if abs(full - typed) * 2 <= self.step or (is_cut_off and self.figures >= 2):
            return Match.ROUGH
        # The last digit of 120 may be a figure, or may only hold the place.
        zeros = self.figures - max(len(str(typed).rstrip("0")), 2)
        holds_places = self.step == 1 and zeros > 0 and _rounded(full, 10**zeros) == typed
        return Match.ROUGH if holds_places else Match.NO

    def stops_short_of(self, exact: Fraction) -> bool:
        """Whether its last digit should have been rounded up, as in 0.166 for 1/6."""
        if not (self.step and self._typed * exact > 0):
            return False
        full = abs(1 / exact if self.one_in else exact)
        return _rounded(full, self.step) == abs(self._typed) + self.step


def best_match(found: list[Reading], exact: Fraction | float) -> Match:
    """An `int` is a count, which cannot be rounded."""
    return max(one.match(meant(exact), not isinstance(exact, int)) for one in found)


def is_short(value: Fraction) -> bool:
    """Whether its decimal ends within three significant figures, so that it needs no rounding."""
    digits: Fraction = value * 10 ** value.denominator.bit_length()
    if digits.denominator > 1:
        return False
    whole = abs(digits.numerator)
    while whole and whole % 10 == 0:
        whole //= 10
    return whole < 1000


def meant(number: Fraction | float) -> Fraction:
    """A float stands for the short fraction beside it: `1 / 3` is a third, and `0.1 * 3` is 0.3."""
    if not isinstance(number, float):
        return Fraction(number)
    short = Fraction(number).limit_denominator(10**6)
    return short if math.isclose(short, number, rel_tol=1e-15) else Fraction(str(number))


def _rounded(size: Fraction, step: Fraction | int) -> Fraction:
    """A half goes up, as at school."""
    return math.floor(size / step + Fraction(1, 2)) * Fraction(step)
