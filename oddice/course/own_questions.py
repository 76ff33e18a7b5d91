"""A question that a teacher has typed, without Python. All of it is plain text."""

from __future__ import annotations

import re
import secrets
from dataclasses import dataclass, replace
from fractions import Fraction

from oddice.base.errors import InvalidInput, quote
from oddice.base.language import current
from oddice.base.messages import tr
from oddice.base.numbers import readings
from oddice.course.questions import Choice, Question, Why
from oddice.course.typed_keys import TypedNumber, has_three_places

__all__ = ["OwnQuestion"]

KINDS = ("number", "choice", "written")
MAX_PROMPT = 500
MAX_LINE = 300
MAX_OPTIONS = 6
MAX_NUMBER = 40
_LARGEST = 10**12


def new_id() -> str:
    return f"own-{secrets.token_hex(4)}"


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
        is_named = re.fullmatch(r"own-\w{1,20}", self.id, re.ASCII) and len(self.after) <= 80
        if self.kind not in KINDS or not is_named:
            raise InvalidInput(tr("That is not a question that a lesson takes."))
        if not self.prompt.strip():
            raise InvalidInput(tr("Type your question first."))
        if len(self.prompt) > MAX_PROMPT:
            raise InvalidInput(tr("Keep the question to {n} characters.", n=MAX_PROMPT))
        if max(map(len, (self.answer, self.hint, *self.options))) > MAX_LINE:
            raise InvalidInput(tr("Keep each answer and the hint to {n} characters.", n=MAX_LINE))
        if self.kind == "number":
            _value(self.answer)
        if self.kind == "choice":
            self._check_options()
        elif self.options:
            raise InvalidInput(tr("Only a choice has options."))

    def _check_options(self) -> None:
        shown = [" ".join(option.split()) for option in self.options]
        if not 2 <= len(shown) <= MAX_OPTIONS or not all(shown):
            raise InvalidInput(tr("Give from 2 to {n} options.", n=MAX_OPTIONS))
        if len(set(shown)) < len(shown):
            raise InvalidInput(tr("Two of the options are the same."))
        if self.answer not in self.options:
            raise InvalidInput(tr("Say which option is right."))

    @property
    def markdown(self) -> str:
        return "\n\n".join(literal(line) for line in self.prompt.splitlines() if line.strip())

    def asked(self) -> Question:
        prompt, hint = self.markdown, literal(self.hint)
        if self.kind == "number":
            return TypedNumber(prompt, _value(self.answer), hint=hint, typed=self.answer)
        if self.kind == "choice":
            options = dict.fromkeys(map(literal, self.options), "")
            return Choice(prompt, options, literal(self.answer), hint=hint)
        return Why(prompt, hint=hint, solution=literal(self.answer))

    def marks_like(self, other: OwnQuestion) -> bool:
        """Whether every answer to the other would be marked the same here."""
        if self.kind != other.kind or set(self.options) != set(other.options):
            return False
        if self.kind == "number":
            return _value(self.answer) == _value(other.answer)
        return self.kind == "written" or self.answer == other.answer

    def afresh(self) -> OwnQuestion:
        """The same, as a question that nobody has answered."""
        return replace(self, id=new_id())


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
