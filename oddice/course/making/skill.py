"""A skill: its settings at each level, and the slips that students make in it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from oddice.base.errors import InvalidInput
from oddice.base.language import Language
from oddice.base.messages import Text, joined, sentences, tr, trc
from oddice.course.blanks import Complete
from oddice.course.making.draw import Again, Draw
from oddice.course.questions import Choice, Question, Verdict
from oddice.drawing.prose import plain

LEVELS = {1: trc("a level", "Support"), 2: trc("a level", "Core"), 3: trc("a level", "Stretch")}
_MOST_DRAWS = 500

Setting: TypeAlias = Callable[[Draw], Question]
"""One story or picture, and what is asked about it. It raises `Again` for poor numbers."""


class Slip(NamedTuple):
    """A kind of mistake. Its `id` is stored, and its `name` tells a teacher what students do."""

    id: str
    name: str

    def reply(self, words: str) -> str:
        """What a student who has made it with these very numbers is told."""
        return _Reply(self, words)


class _Reply(Text):
    slip: Slip
    words: Any

    def __new__(cls, slip: Slip, words: str) -> _Reply:
        reply = super().__new__(cls, words)
        reply.slip, reply.words = slip, joined("", [words])
        return reply

    def parts(self, language: Language) -> Iterable[str]:
        return list(self.words.parts(language))


def slip_in(verdict: Verdict) -> Slip | None:
    return verdict.reply.slip if isinstance(verdict.reply, _Reply) else None


@dataclass(frozen=True)
class Skill:
    """`can` says what a student who has it can do. `standards` are those that it practises."""

    id: str
    title: str
    can: str
    standards: tuple[str, ...]
    slips: tuple[Slip, ...] = field(repr=False)
    settings: Mapping[int, tuple[Setting, ...]] = field(repr=False)
    """By level."""

    def setting(self, level: int, seed: int) -> Setting:
        """Seeds in a row go through all of a level's settings."""
        return self.settings[level][seed % len(self.settings[level])]

    def question(self, level: int, seed: int) -> Question:
        setting, draw = self.setting(level, seed), Draw(f"{self.id} {level} {seed}")
        for _ in range(_MOST_DRAWS):
            try:
                question = setting(draw)
            except Again:
                continue
            if _tells_its_mistakes_apart(question):
                return _whole(question)
        raise RuntimeError(f"{setting.__name__} found no good numbers for the seed {seed}.")


@dataclass(frozen=True)
class _WholeChoice(Choice):
    @cached_property
    def wording(self) -> str:
        """With its options, without which it may make no sense."""
        options = joined(" | ", map(plain, self.options))
        return sentences(super().wording, tr("Choose one: {options}", options=options))


def _whole(question: Question) -> Question:
    if not isinstance(question, Choice):
        return question
    return _WholeChoice(**{one.name: getattr(question, one.name) for one in fields(question)})


def _tells_its_mistakes_apart(question: Question) -> bool:
    """A mistake may round to the answer, or to another mistake."""
    if isinstance(question, Complete):
        # Box by box, as marking the whole diagram for each mistake takes several times as long.
        return all(_tells_its_mistakes_apart(blank.question) for blank in question.blanks)
    try:
        mistakes = getattr(question, "mistakes", {}).items()
        verdicts = ((question.mark(str(wrong)), reply) for wrong, reply in mistakes)
        return all(not verdict.right and verdict.reply == reply for verdict, reply in verdicts)
    except InvalidInput:
        return False
