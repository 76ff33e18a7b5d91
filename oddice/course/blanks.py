"""A diagram with empty boxes, each of which is judged apart."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, Html, h
from oddice.base.messages import joined, tr, trn
from oddice.base.numbers import readings
from oddice.base.rounding import meant
from oddice.chance.diagrams import (
    Box,
    Branch,
    Diagram,
    Grid,
    Listing,
    Table,
    Tree,
    Venn,
    check_diagram,
)
from oddice.chance.equations import decimal
from oddice.course.questions import Chance, Number, Question, Verdict
from oddice.course.shown import LETTERS, Boxes, parts_of
from oddice.drawing.places import rewritten

__all__ = ["Blank", "Complete"]

Exact = int | Fraction
_FOLLOWS = Verdict(
    False, tr("This follows from your slip in another box. Mend that one first."), follows=True
)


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

    def __post_init__(self) -> None:
        given = Number("", self.answer).answer
        exact = meant(given)
        object.__setattr__(self, "answer", int(exact) if exact.denominator == 1 else exact)
        if isinstance(given, float) and not self.written:
            object.__setattr__(self, "written", _decimal(exact))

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


def _made(rule: Callable[[Any, Any], Exact], *given: Blank | Exact) -> Blank:
    operands = tuple(one if isinstance(one, Blank) else Blank(one).answer for one in given)
    answer = rule(*(one.answer if isinstance(one, Blank) else one for one in operands))
    in_decimals = any("." in one.written for one in operands if isinstance(one, Blank))
    written = _decimal(answer) if in_decimals else ""
    return Blank(answer, written=written, rule=rule, operands=operands)


def _decimal(value: Exact) -> str:
    """Nothing, unless it has from one to six places."""
    is_brief = value.denominator > 1 and (value * 10**6).denominator == 1
    return decimal(value) if is_brief else ""


@dataclass(frozen=True)
class Complete(Question):
    """A `diagram` that holds some `Blank`s. `then` has more below it, by their questions."""

    diagram: Diagram
    then: Mapping[str, Blank] = field(default_factory=dict, kw_only=True)

    def __post_init__(self) -> None:
        check_diagram(self.diagram)
        then = self.then.values() if isinstance(self.then, Mapping) else [None]
        if not all(isinstance(one, Blank) for one in then):
            raise InvalidInput("`then` is a dict from each further question to its Blank.")
        if any(isinstance(one, Blank) for one in _headings(self.diagram)):
            raise InvalidInput("A Blank goes in place of a number, not of a heading or a name.")
        if not 1 <= len(self.blanks) <= len(LETTERS):
            raise InvalidInput(
                f"Put from 1 to {len(LETTERS)} Blanks in place of the diagram's numbers."
            )

    @cached_property
    def blanks(self) -> tuple[Blank, ...]:
        """In reading order. A tree is read stage by stage, and then down its ends."""
        return *blanks_in(self.diagram), *self.then.values()

    @cached_property
    def shown(self) -> Boxes:
        return self._boxed(lambda blank: "")

    def _boxed(self, holding: Callable[[Blank], object]) -> Boxes:
        boxes: list[Box] = []

        def boxed(number: object, name: str) -> object:
            if not isinstance(number, Blank):
                return number
            boxes.append(Box(LETTERS[len(boxes)], name, holding(number)))
            return boxes[-1]

        diagram, inside = rewritten(self.diagram, boxed), len(boxes)
        for name, blank in self.then.items():
            boxed(blank, name)
        is_empty = isinstance(diagram, Listing) and not diagram.outcomes
        return Boxes(None if is_empty else diagram, tuple(boxes[:inside]), tuple(boxes[inside:]))

    def solved(self) -> Html | None:
        return self._boxed(lambda blank: blank.question.key).picture()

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
        texts, count = parts_of(text), len(self.blanks)
        if len(texts) > count:
            words = trn(
                "There is only {n} box, and this has {given} answers.",
                "There are only {n} boxes, and this has {given} answers.",
                count,
                given=len(texts),
            )
            raise InvalidInput(words)
        texts += [""] * (count - len(texts))
        if empty := [letter for letter, one in zip(LETTERS, texts, strict=False) if not one]:
            words = trn(
                "Fill in box {letters} too.",
                "Fill in these boxes too: {letters}.",
                len(empty),
                letters=", ".join(empty),
            )
            nothing = trn("Fill in the box.", "Fill in all {n} boxes.", count)
            raise InvalidInput(words if any(texts) else nothing)
        verdicts = []
        for letter, blank, one in zip(LETTERS, self.blanks, texts, strict=False):
            try:
                verdicts.append(blank.question.mark(one))
            except InvalidInput as error:
                words = tr("Box {letter}: {what}", letter=letter, what=error.args[0])
                raise InvalidInput(words) from None
        return self._together(texts, verdicts)

    def mark_as_it_is(self, text: str) -> Verdict:
        texts = [*parts_of(text), *[""] * len(self.blanks)][: len(self.blanks)]
        pairs = zip(self.blanks, texts, strict=True)
        return self._together(texts, [blank.question.mark_as_it_is(one) for blank, one in pairs])

    def _together(self, texts: list[str], verdicts: list[Verdict]) -> Verdict:
        marked = list(zip(self.blanks, texts, verdicts, strict=True))
        typed = {blank: Fraction(blank.answer) for blank in self.blanks}
        for blank, text, verdict in reversed(marked):
            if not verdict.right:
                with suppress(InvalidInput):
                    typed[blank] = readings(text)[0].value
        each = tuple(
            _FOLLOWS if not verdict.right and _follows(blank, text, typed) else verdict
            for blank, text, verdict in marked
        )
        reply = next((one.reply for one in each if one.reply and not one.follows), "")
        return Verdict(all(one.right for one in each), reply, each)

    def printed_space(self) -> Child:
        return self.sketch and h("div", class_="od-sketch")


def blanks_in(diagram: Diagram) -> list[Blank]:
    found: list[object] = []
    rewritten(diagram, lambda number, _: found.append(number))
    return [one for one in found if isinstance(one, Blank)]


def _headings(part: Diagram | Branch) -> list[object]:
    match part:
        case Grid():
            return [*part.rows, *part.columns]
        case Table():
            return [*part.header]
        case Listing():
            return [face for outcome in part.outcomes for face in outcome]
        case Venn():
            return [part.left, part.right]
        case Tree():
            return [name for branch in part.branches for name in _headings(branch)]
        case Branch():
            return [part.name, *_headings(Tree(part.then))]


def _follows(blank: Blank, text: str, typed: Mapping[Blank, Fraction]) -> bool:
    try:
        return bool(Number("", blank.following(typed)).mark(text).right)
    except (InvalidInput, ZeroDivisionError, OverflowError):
        return False
