"""Parts of a Venn diagram in set notation, and the ways to misread them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from oddice.base.messages import joined, sentences, tr
from oddice.base.words import listed
from oddice.course.making.crossing import EVERYTHING, A, B, Cells, Crossing

_PRIME = "′"
PRIME_MEANS = tr("The sign ′ means “not”.")


class Part(NamedTuple):
    """In its `form`, the left circle is A and the right one B, as in "A ∩ B′" or "(A ∪ B)′"."""

    form: str

    @property
    def cells(self) -> Cells:
        if self.form.startswith("("):
            return EVERYTHING - Part(self.form[1:-2]).cells
        if " " in self.form:
            left, sign, right = self.form.split()
            one, other = Part(left).cells, Part(right).cells
            return one & other if sign == "∩" else one | other
        circle = A if self.form[0] == "A" else B
        return EVERYTHING - circle if self.form.endswith(_PRIME) else circle

    @property
    def with_other_sign(self) -> Part:
        return Part(self.form.translate(str.maketrans("∩∪", "∪∩")))

    @property
    def without_primes(self) -> Part:
        return Part(self.form.replace(_PRIME, "").strip("()"))

    def written(self, letters: str = "AB") -> str:
        """It stays on one line."""
        return self.form.translate(str.maketrans("AB ", f"{letters}\N{NO-BREAK SPACE}"))


def parts(forms: str) -> tuple[Part, ...]:
    return tuple(map(Part, forms.split(", ")))


def explained(question: str) -> str:
    """Many countries write a complement in another way."""
    return sentences(question, _PRIME in question and PRIME_MEANS)


def stated(pair: Crossing, known: Sequence[Part], are_independent: bool = False) -> str:
    """Their chances, in decimals."""
    chances = (
        joined("", ["P(", one.written(), ")\u00a0=\u00a0", pair.said(one.cells)]) for one in known
    )
    if are_independent:
        return tr("A and B are independent events with {chances}.", chances=listed(chances))
    return tr("A and B are events with {chances}.", chances=listed(chances))


def work_out(event: Part, given: Part | None = None) -> str:
    inside = event.written() if given is None else f"{event.written()} | {given.written()}"
    return tr("Work out P({event}).", event=inside)
