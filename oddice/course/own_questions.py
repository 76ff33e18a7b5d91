"""A question that a teacher has typed, without Python. All of it is plain text."""

from __future__ import annotations

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from oddice.base.errors import InvalidInput, quote
from oddice.base.language import current
from oddice.base.messages import tr
from oddice.base.numbers import readings
from oddice.course.questions import Choice, Question, Why
from oddice.course.typed_keys import TypedNumber, has_three_places

__all__ = ["OwnQuestion"]

MAX_PROMPT = 500
MAX_LINE = 300
MAX_OPTIONS = 6
MAX_NUMBER = 40
_LARGEST = 10**12
_NOT_TAKEN = tr("That is not a question that a lesson takes.")


def new_id() -> str:
    return f"own-{secrets.token_hex(4)}"


def check_place(id: object, after: object) -> None:
    """Of anything that a teacher adds to a lesson."""
    is_named = isinstance(id, str) and re.fullmatch(r"own-\w{1,20}", id, re.ASCII)
    if not (is_named and isinstance(after, str) and len(after) <= 80):
        raise InvalidInput(_NOT_TAKEN)


@dataclass(frozen=True)
class OwnQuestion:
    """`answer` is a number as typed, the right option, or a model answer if it is "written".

    It comes `after` the step with that id, or else at the lesson's end.
    """

    id: str
    kind: str
    prompt: str
    answer: str = ""
    options: tuple[str, ...] = ()
    hint: str = ""
    after: str = ""

    def __post_init__(self) -> None:
        texts = (self.id, self.kind, self.prompt, self.answer, self.hint, self.after, *self.options)
        if not all(isinstance(t, str) and not re.search("[\0\ud800-\udfff]", t) for t in texts):
            raise InvalidInput(tr("A question is made of plain text."))
        check_place(self.id, self.after)
        if self.kind not in _KINDS:
            raise InvalidInput(_NOT_TAKEN)
        if not self.prompt.strip():
            raise InvalidInput(tr("Type your question first."))
        if len(self.prompt) > MAX_PROMPT:
            raise InvalidInput(tr("Keep the question to {n} characters.", n=MAX_PROMPT))
        if max(map(len, (self.answer, self.hint, *self.options))) > MAX_LINE:
            raise InvalidInput(tr("Keep each answer and the hint to {n} characters.", n=MAX_LINE))
        if self.options and self.kind != "choice":
            raise InvalidInput(tr("Only a choice has options."))
        self.asked()

    @property
    def markdown(self) -> str:
        return "\n\n".join(literal(line) for line in self.prompt.splitlines() if line.strip())

    def asked(self) -> Question:
        return _KINDS[self.kind](self)

    @property
    def summary(self) -> str:
        return self.prompt

    def on_paper(self) -> Question:
        return self.asked()

    def marks_like(self, other: OwnQuestion) -> bool:
        """Whether every answer to the other would be marked the same here."""
        mine, theirs = (getattr(one.asked(), "answer", None) for one in (self, other))
        return (self.kind, {*self.options}, mine) == (other.kind, {*other.options}, theirs)

    def afresh(self) -> OwnQuestion:
        """The same, as a question that nobody has answered."""
        return replace(self, id=new_id())


def _number(own: OwnQuestion) -> Question:
    return TypedNumber(own.markdown, _value(own.answer), hint=literal(own.hint), typed=own.answer)


def _choice(own: OwnQuestion) -> Question:
    options = dict.fromkeys(map(literal, own.options), "")
    if not 2 <= len(own.options) <= MAX_OPTIONS or not all(options):
        raise InvalidInput(tr("Give from 2 to {n} options.", n=MAX_OPTIONS))
    if len(options) < len(own.options):
        raise InvalidInput(tr("Two of the options are the same."))
    if own.answer not in own.options:
        raise InvalidInput(tr("Say which option is right."))
    return Choice(own.markdown, options, literal(own.answer), hint=literal(own.hint))


def _written(own: OwnQuestion) -> Question:
    return Why(own.markdown, hint=literal(own.hint), solution=literal(own.answer))


_KINDS: dict[str, Callable[[OwnQuestion], Question]] = {
    "number": _number,
    "choice": _choice,
    "written": _written,
}
"""Those that a teacher can type. Each raises `InvalidInput` for what makes no such question."""


def literal(text: str) -> str:
    """Markdown that shows exactly this text."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(text.split()))


def check_new_key(text: str) -> None:
    """A stored 1.125 is a decimal everywhere. Typed where decimals have a comma, it may not be."""
    _, point, _ = current().marks
    if point != "." and has_three_places(text):
        raise _two_ways(text)


def _two_ways(text: str) -> InvalidInput:
    return InvalidInput(
        tr(
            "{text} can be read in two ways. Write it with no mark between thousands, or as a"
            " fraction.",
            text=quote(text),
        )
    )


def _value(text: str) -> int | Fraction:
    """A whole number is a count, which a student may not round."""
    if not text.strip() or len(text) > MAX_NUMBER:
        raise InvalidInput(tr("Type the right answer, such as 12, 0.25, 5/16 or 30%."))
    value, *others = dict.fromkeys(reading.value for reading in readings(text))
    if others and not has_three_places(text):
        raise _two_ways(text)
    if abs(value) > _LARGEST:
        raise InvalidInput(tr("Keep the answer within {n}.", n=_LARGEST))
    return int(value) if value.denominator == 1 else value
