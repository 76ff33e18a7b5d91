"""A paper: which questions it has, in each of its versions, and their marks."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from oddice.base.errors import InvalidInput, quote, whole
from oddice.base.markup import h
from oddice.base.messages import tr
from oddice.course.making.draw import Draw
from oddice.course.questions import Question
from oddice.course.skills import SKILLS, Asked, checked_level, checked_seed, checked_skill
from oddice.practice import printing
from oddice.practice.marks import out_of

MAX_QUESTIONS = 40
MAX_SWAPS = 999
VERSIONS = ("A", "B")
_MOST_DRAWS = 20
_CODE = re.compile(
    r"(\d)_(\d\d?)_(\d{1,16})_((?:\d\d?-\d{1,3}(?:\.|(?=_))){0,40})_([a-z.-]{1,400})_([\da-f]{6})",
    re.ASCII,
)


class Changed(InvalidInput):
    """A link's questions are no longer the same. `paper` is what it gives now."""

    def __init__(self, paper: Paper) -> None:
        words = tr(
            "This link no longer gives the same questions: it has been altered, or oddice has"
            " been upgraded. A paper that was printed from it won’t match the key."
        )
        super().__init__(words)
        self.paper = paper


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

    def html(self, key: bool = False) -> str:
        """A whole page to save or print, with room to work, or else its `key`."""
        drawn = printing.key(self.sheet) if key else printing.paper(self.sheet)
        return str(printing.document(tr("Paper {name}", name=self.name), drawn))

    def _repr_html_(self) -> str:
        return str(h("iframe", srcdoc=self.html(), width="100%", height=600, title=self.name))

    @property
    def sheet(self) -> printing.Sheet:
        topics = [SKILLS[skill].title for skill in self.skills]
        return printing.Sheet(
            self.name, self.version, self.level, topics, self.questions, self.marks
        )

    def in_version(self, version: str) -> Paper:
        """The same paper with other numbers. A `version` is any short text, such as "B"."""
        if not (isinstance(version, str) and 0 < len(version) <= 64):
            raise InvalidInput(f'A version is a short text such as "B", not {quote(version)}.')
        return self if version == self.version else replace(self, version=version)

    def swapped(self, number: int) -> Paper:
        """With another question in the place of the one with this `number`, counted from 1."""
        place = whole(number, tr("The question’s number"), 1, len(self.swaps)) - 1
        swaps = list(self.swaps)
        swaps[place] = (swaps[place] + 1) % (MAX_SWAPS + 1)
        return replace(self, swaps=tuple(swaps))

    @cached_property
    def marks(self) -> tuple[int, ...]:
        """For each question. They are the same in every version."""
        return tuple(map(out_of, self.in_version(VERSIONS[0]).questions))

    @cached_property
    def name(self) -> str:
        """A few letters that follow from its first version's questions, and match it to its key."""
        wordings = [str(one.wording) for one in self.in_version(VERSIONS[0]).questions]
        return hashlib.sha256(json.dumps(wordings).encode()).hexdigest()[:6]

    @property
    def code(self) -> str:
        """For a link or a room. `read` makes the paper's first version from it."""
        swaps = ".".join(f"{n}-{count}" for n, count in enumerate(self.swaps, 1) if count)
        skills = ".".join(self.skills)
        return f"{self.level}_{len(self.swaps)}_{self.seed}_{swaps}_{skills}_{self.name}"

    @staticmethod
    def read(link: str) -> Paper:
        """From a `code`, or a link that ends with one. It never gives other questions."""
        if not (found := _CODE.fullmatch(link.strip().rpartition("=")[2])):
            raise InvalidInput(tr("This paper’s link is cut short or damaged. Copy all of it."))
        level, count, seed, swapped, skills, name = found.groups()
        swaps = dict(one.split("-") for one in swapped.split(".") if one)
        made = paper(skills.split("."), int(level), int(count), int(seed))
        made = replace(made, swaps=tuple(int(swaps.get(str(n + 1), 0)) for n in range(int(count))))
        if made.name != name:
            raise Changed(made)
        return made


def paper(
    skills: Iterable[str] | str, level: int = 2, questions: int = 10, seed: int | None = None
) -> Paper:
    """So many `questions` at one `level`, shared out among the `skills`, which are given by id.

    The same `seed` gives the same paper on every machine.

    >>> from oddice import practice
    >>> len(practice.paper(["venn", "conditional"], level=2, questions=8, seed=1).questions)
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
