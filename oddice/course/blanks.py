"""A diagram with empty boxes, each of which is judged apart."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.base.messages import joined, tr, trn
from oddice.base.numbers import readings
from oddice.chance.diagrams import Branch, Diagram, Grid, Listing, Table, Tree, Venn
from oddice.course.questions import Chance, Number, Question, Verdict

__all__ = ["Blank", "Complete"]

Exact = int | Fraction
_FOLLOWS = tr("This follows rightly from your other boxes. Mend those, and then this one.")


@dataclass(frozen=True, eq=False)
class Blank:
    """An empty box, to put where a diagram has a number.

    Arithmetic on blanks gives a blank that knows what it follows from.

    >>> red = Blank(Fraction(5, 8))
    >>> (1 - red).answer
    Fraction(3, 8)
    """

    answer: Exact
    _: KW_ONLY
    mistakes: Mapping[Any, str] = field(default_factory=dict)
    written: str = ""
    """As a `Number` has it."""
    rule: Callable[[Any, Any], Exact] | None = field(default=None, repr=False)
    operands: tuple[Blank | Exact, ...] = field(default=(), repr=False)

    def but(self, **changes: Any) -> Blank:
        """With other `mistakes`, or otherwise `written`. Use it in place of this one."""
        return replace(self, **changes)

    @cached_property
    def question(self) -> Number:
        kind = Chance if 0 < self.answer < 1 else Number
        return kind("", self.answer, mistakes=self.mistakes, written=self.written)

    def following(self, typed: Mapping[Blank, Fraction]) -> Exact:
        """What it comes to from the student's own numbers."""
        if self.rule is None:
            return self.answer
        return self.rule(*(_taken(one, typed) for one in self.operands))

    def __add__(self, other: Blank | Exact) -> Blank:
        return _made(operator.add, self, other)

    def __sub__(self, other: Blank | Exact) -> Blank:
        return _made(operator.sub, self, other)

    def __rsub__(self, other: Exact) -> Blank:
        return _made(operator.sub, other, self)

    def __mul__(self, other: Blank | Exact) -> Blank:
        return _made(operator.mul, self, other)

    def __truediv__(self, other: Blank | Exact) -> Blank:
        return _made(Fraction, self, other)

    def __rtruediv__(self, other: Exact) -> Blank:
        return _made(Fraction, other, self)

    __radd__, __rmul__ = __add__, __mul__


def _taken(operand: Blank | Exact, typed: Mapping[Blank, Fraction]) -> Exact:
    if not isinstance(operand, Blank):
        return operand
    return typed[operand] if operand in typed else operand.following(typed)


def _made(rule: Callable[[Any, Any], Exact], *operands: Blank | Exact) -> Blank:
    answer = rule(*(one.answer if isinstance(one, Blank) else one for one in operands))
    return Blank(int(answer) if answer.denominator == 1 else answer, rule=rule, operands=operands)


@dataclass(frozen=True)
class Complete(Question):
    """A `diagram` that holds some `Blank`s. `then` has more below it, by their questions."""

    diagram: Diagram
    then: Mapping[str, Blank] = field(default_factory=dict, kw_only=True)

    @cached_property
    def blanks(self) -> tuple[Blank, ...]:
        """In reading order. A tree is read stage by stage, and then down its ends."""
        inside = (one for one in _numbers(self.diagram) if isinstance(one, Blank))
        return *inside, *self.then.values()

    @property
    def key(self) -> str:
        return joined("; ", (blank.question.key for blank in self.blanks))

    @cached_property
    def mistakes(self) -> dict[str, str]:
        """Whole answers that each have one typical slip, with their replies."""
        keys = [str(blank.question.key) for blank in self.blanks]
        return {
            "; ".join([*keys[:place], str(value), *keys[place + 1 :]]): reply
            for place, blank in enumerate(self.blanks)
            for value, reply in blank.question.mistakes.items()
        }

    def mark(self, text: str) -> Verdict:
        texts = [one.strip() for one in text.split(";")]
        if len(texts) != len(self.blanks) or not all(texts):
            raise InvalidInput(trn("Fill in the box.", "Fill in all {n} boxes.", len(self.blanks)))
        pairs = list(zip(self.blanks, texts, strict=True))
        verdicts = {blank: blank.question.mark(one) for blank, one in pairs}
        slips = {blank: readings(one)[0].value for blank, one in pairs if not verdicts[blank].right}
        typed = {blank: Fraction(blank.answer) for blank in self.blanks} | slips
        each = tuple(
            Verdict(False, _FOLLOWS)
            if blank in slips and _follows(blank, one, typed)
            else verdicts[blank]
            for blank, one in pairs
        )
        reply = next((one.reply for one in each if one.reply and one.reply is not _FOLLOWS), "")
        return Verdict(not slips, reply, each)


def _follows(blank: Blank, text: str, typed: Mapping[Blank, Fraction]) -> bool:
    try:
        return bool(Number("", blank.following(typed)).mark(text).right)
    except (InvalidInput, ZeroDivisionError):
        return False


def _numbers(diagram: Diagram) -> Iterator[object]:
    match diagram:
        case Listing():
            yield from diagram.notes
        case Grid():
            yield from (diagram.labels[cell] for cell in sorted(diagram.labels))
        case Venn():
            yield from diagram.regions
        case Table():
            yield from (cell for row in diagram.rows for cell in row)
        case Tree():
            yield diagram.total
            stage = diagram.branches
            while stage:
                yield from (branch.weight for branch in stage)
                stage = [child for branch in stage for child in branch.then]
            yield from (leaf.end for leaf in leaves(diagram.branches))


def leaves(branches: Sequence[Branch]) -> Iterator[Branch]:
    """From the top down."""
    for branch in branches:
        yield from leaves(branch.then) if branch.then else [branch]
