"""What a teacher adds to a lesson from our own stock, rather than typing it."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

from oddice.base.messages import joined
from oddice.course.making.skill import LEVELS
from oddice.course.own_questions import check_place
from oddice.course.questions import Marking, OneOf, Question
from oddice.course.skills import SKILLS, checked_level, checked_skill

DRAWN = 36
"""How many of a skill's questions are drawn for a class. Work names them by their places."""


@dataclass(frozen=True)
class AddedSkill:
    """One marked question, with other numbers for each student. Its `id` seeds them."""

    kind = "skill"

    id: str
    skill: str
    level: int
    after: str = ""

    def __post_init__(self) -> None:
        check_place(self.id, self.after)
        checked_skill(self.skill)
        checked_level(self.level)

    @property
    def summary(self) -> str:
        return joined(" · ", [SKILLS[self.skill].title, LEVELS[self.level]])

    def asked(self) -> OneOf:
        return _drawn(self)[0]

    def on_paper(self) -> Question:
        """Drawn apart from those on screen, whose solutions a student may have seen."""
        return _drawn(self)[1]


@lru_cache(maxsize=64)
def _drawn(added: AddedSkill) -> tuple[OneOf, Question]:
    """A class's questions must earn their marks in one way, so those of the commonest are kept."""
    skill, first = SKILLS[added.skill], crc32(added.id.encode())
    by_marking = defaultdict[Marking, dict[str, Question]](dict)
    for seed in range(first, first + DRAWN):
        question = skill.question(added.level, seed)
        by_marking[question.marking].setdefault(question.wording, question)
    *on_screen, on_paper = max(by_marking.values(), key=len).values()
    return OneOf(on_screen or [on_paper]), on_paper
