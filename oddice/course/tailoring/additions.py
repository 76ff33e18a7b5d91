"""What a teacher adds to a lesson from our own stock, rather than typing it."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache, partial
from zlib import crc32

from oddice.base.errors import InvalidInput
from oddice.base.messages import joined, sentences, tr
from oddice.chance.lab.posed import Posed
from oddice.course.making.skill import LEVELS
from oddice.course.own_questions import check_place
from oddice.course.parts.lab_trials import Explained, LabTrials
from oddice.course.parts.predictions import NumberPrediction
from oddice.course.questions import Chance, Marking, OneOf, Question
from oddice.course.skills import SKILLS, checked_level, checked_skill
from oddice.course.steps import Step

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


@dataclass(frozen=True)
class AddedLab:
    """A chance lab question, by the `fragment` of its link. It carries no mark."""

    kind = "lab"

    id: str
    fragment: str
    after: str = ""

    def __post_init__(self) -> None:
        check_place(self.id, self.after)
        if self._posed.chance is None:
            raise InvalidInput(self._posed.answer.why_not)

    @classmethod
    def from_link(cls, id: str, link: str, after: str) -> AddedLab:
        question = Posed.from_link(link).question
        assert question
        return cls(id, question.fragment, after)

    @property
    def _posed(self) -> Posed:
        return Posed.from_link(self.fragment)

    @property
    def summary(self) -> str:
        return self._posed.wording

    def steps(self, number: int) -> list[Step]:
        """Each call makes new parts, for one student."""
        posed = self._posed
        how = tr("Give a fraction, a decimal or a percentage.")
        guess = NumberPrediction(sentences(posed.asked, how), 0, 1)
        trials = LabTrials(posed)
        return [
            Step(f"guess-{self.id}", tr("Experiment {n}: guess", n=number), posed.setting, guess),
            Step(f"try-{self.id}", tr("Experiment {n}: try it", n=number), posed.asked, trials),
            Step(
                f"exact-{self.id}",
                tr("Experiment {n}: the exact answer", n=number),
                partial(Explained, trials, guess),
            ),
        ]

    def on_paper(self) -> Question:
        posed = self._posed
        working = posed.working
        assert working
        return Chance(posed.wording, working.answer, sketch=True, worked=lambda: working)
