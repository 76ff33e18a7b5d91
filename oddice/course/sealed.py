"""A teacher's question as a room gives it to a student: with no answer, and no hint yet."""

from __future__ import annotations

from dataclasses import dataclass

from oddice.course.own_questions import OwnQuestion, literal
from oddice.course.questions import Question
from oddice.course.typed_keys import shown_key

__all__ = ["Sealed", "Withheld"]


@dataclass(frozen=True)
class Withheld(Question):
    """It can't be marked here. `answer`, `hint` and `solution` are empty until they are told."""

    options: tuple[str, ...] = ()
    written: bool = False
    has_hint: bool = False
    answer: str = ""

    @property
    def kind(self) -> str:
        return "written" if self.written else "choice" if self.options else "number"

    @property
    def key(self) -> str:
        return self.answer if self.options or self.written else shown_key(self.answer)


@dataclass(frozen=True)
class Sealed(OwnQuestion):
    has_hint: bool = False

    def __post_init__(self) -> None:
        """It was checked while it had its answer."""
        object.__setattr__(self, "options", tuple(self.options))

    @staticmethod
    def fields_of(question: OwnQuestion) -> dict[str, object]:
        shown = ("id", "kind", "prompt", "options", "after")
        return {name: getattr(question, name) for name in shown} | {"has_hint": bool(question.hint)}

    def asked(self) -> Question:
        options = tuple(map(literal, self.options))
        return Withheld(self.markdown, options, self.kind == "written", self.has_hint)
