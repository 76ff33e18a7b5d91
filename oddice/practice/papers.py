"""A paper: which questions it has, in each of its versions, and their marks."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from oddice.base.errors import InvalidInput, quote, whole
from oddice.base.messages import tr
from oddice.course.questions import Question
from oddice.practice.making.draw import Draw
from oddice.practice.skills import (
    MAX_SEED,
    SKILLS,
    Asked,
    checked_level,
    checked_seed,
    checked_skill,
)

MAX_QUESTIONS = 40
MAX_SWAPS = 999
VERSIONS = ("A", "B")
_MOST_DRAWS = 20


@dataclass(frozen=True)
class Paper:
    """`paper` makes one. Its versions ask the same things in the same order, with other numbers."""

    skills: tuple[str, ...]
    level: int
    swaps: tuple[int, ...]
    """For each question, how many times it has been swapped for another."""
    seed: int
    version: str = "A"

    @cached_property
    def asked(self) -> tuple[Asked, ...]:
        """Swapping one question changes no other."""
        firsts: list[Asked] = []
        for place in range(len(self.swaps)):
            firsts.append(self._unlike(firsts, place, 0))
        return tuple(
            self._unlike(firsts, place, swaps) if swaps else firsts[place]
            for place, swaps in enumerate(self.swaps)
        )

    def _unlike(self, others: list[Asked], place: int, swaps: int) -> Asked:
        """Skills keep their order, and a skill's questions go through its settings in turn."""
        owners = sorted(n % len(self.skills) for n in range(len(self.swaps)))
        skill = self.skills[owners[place]]
        settings = len(SKILLS[skill].settings[self.level])
        setting = (Draw(f"{self.seed} {skill}").between(1, settings) + place + swaps) % settings
        taken = {one.question.wording for one in others if one.skill == skill}
        if self.version != VERSIONS[0]:
            taken |= {one.question.wording for one in self._first_version.asked}
        draw = Draw(f"{self.seed} {self.version} {place} {swaps}")
        for _ in range(_MOST_DRAWS):
            asked = Asked(skill, self.level, draw.between(0, 2**40) * settings + setting)
            if asked.question.wording not in taken:
                break
        return asked

    @cached_property
    def _first_version(self) -> Paper:
        return replace(self, version=VERSIONS[0], swaps=(0,) * len(self.swaps))

    @property
    def questions(self) -> tuple[Question, ...]:
        return tuple(one.question for one in self.asked)

    def in_version(self, version: str) -> Paper:
        """The same paper with other numbers. A `version` is any short text, such as "B"."""
        if not (isinstance(version, str) and 0 < len(version) <= 64):
            raise InvalidInput(f'A version is a short text such as "B", not {quote(version)}.')
        return replace(self, version=version)

    def swapped(self, number: int) -> Paper:
        """With another question in the place of the one with this `number`, counted from 1."""
        place = whole(number, tr("The question’s number"), 1, len(self.swaps)) - 1
        swaps = list(self.swaps)
        swaps[place] = (swaps[place] + 1) % (MAX_SWAPS + 1)
        return replace(self, swaps=tuple(swaps))

    def fields(self) -> dict[str, str]:
        """For a link or a room, from which `read` gives the same paper in its first version."""
        swaps = (f"{n}-{count}" for n, count in enumerate(self.swaps, 1) if count)
        fields = {"skills": ".".join(self.skills), "level": self.level}
        fields |= {"questions": len(self.swaps), "seed": self.seed, "swaps": ".".join(swaps)}
        return {name: str(value) for name, value in fields.items() if value != ""}

    @staticmethod
    def read(fields: Mapping[str, str]) -> Paper:
        try:
            level, questions, seed = (int(fields[name]) for name in ("level", "questions", "seed"))
            pairs = (one.split("-") for one in fields.get("swaps", "").split(".") if one)
            swaps = {int(number): int(count) for number, count in pairs}
            made = paper(fields["skills"].split("."), level, questions, seed)
            counts = [swaps.pop(number, 0) for number in range(1, questions + 1)]
            if not swaps and max(counts) <= MAX_SWAPS and seed <= MAX_SEED:
                return replace(made, swaps=tuple(counts))
        except (KeyError, ValueError, TypeError, AttributeError):
            pass
        raise InvalidInput(tr("This paper’s link is cut short or damaged. Copy all of it again."))


def paper(
    skills: Iterable[str] | str, level: int = 2, questions: int = 10, seed: int | None = None
) -> Paper:
    """So many `questions` at one `level`, shared out among the `skills`, which are given by id.

    The same `seed` gives the same paper on every machine.

    >>> len(paper(["venn", "conditional"], level=2, questions=8, seed=1).questions)
    8
    """
    given = skills if isinstance(skills, Iterable) and not isinstance(skills, str) else [skills]
    ids = tuple(dict.fromkeys(map(checked_skill, given)))
    if not ids:
        raise InvalidInput(tr("Choose at least one skill."))
    count = whole(questions, tr("The number of questions"), 1, MAX_QUESTIONS)
    if count < len(ids):
        raise InvalidInput(
            tr("Choose fewer skills, or at least {n} questions, so that each has one.", n=len(ids))
        )
    return Paper(ids, checked_level(level), (0,) * count, checked_seed(seed))
