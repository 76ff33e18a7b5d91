"""A teacher's question as a room gives it to a student: with no answer, and no hint yet."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from oddice.course.own_questions import OwnQuestion, literal
from oddice.course.questions import Choice, Given, Marking, Question, Verdict, Why
from oddice.course.shown import Shown
from oddice.course.typed_keys import shown_key

__all__ = ["Sealed", "Withheld", "withheld"]


@dataclass(frozen=True, kw_only=True)
class Withheld(Question):
    """It can't be marked here. `answer`, `hint` and `solution` are empty until they are told."""

    has_hint: bool = False
    answer: str = ""
    shown: Shown | None = None

    def verdict_on(self, given: Given) -> Verdict:
        return Verdict(None)

    @property
    def key(self) -> str:
        return shown_key(self.answer)


@dataclass(frozen=True)
class _WithheldChoice(Withheld, Choice):
    def __post_init__(self) -> None:
        """Its answer is not yet among its options."""

    @property
    def key(self) -> str:
        return self.answer


@dataclass(frozen=True)
class _WithheldWhy(Withheld, Why):
    def verdict_on(self, given: Given) -> Verdict:
        """It needs no key to ask for a longer answer."""
        return self.mark(self.text_of(given))


def withheld(marking: Marking, prompt: str, options: Iterable[str], has_hint: bool) -> Withheld:
    """For a question of which no more is known. `prompt` is Markdown, and `options` are plain."""
    if marking is Marking.FIRST_TRY:
        return _WithheldChoice(prompt, dict.fromkeys(map(literal, options), ""), has_hint=has_hint)
    return (_WithheldWhy if marking is Marking.BY_TEACHER else Withheld)(prompt, has_hint=has_hint)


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
        return withheld(Marking(self.kind), self.markdown, self.options, self.has_hint)
