"""The skills, each in a module of its own, and their questions."""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from importlib import import_module
from types import MappingProxyType
from typing import NamedTuple

from oddice.base.errors import InvalidInput, quote, whole
from oddice.base.messages import tr
from oddice.course.making.skill import LEVELS, Skill
from oddice.course.questions import Question

MAX_SEED = 2**53
"""A browser rounds any larger number."""

_IDS = """
    inverted-sum scale single-event complement relative-frequency expected-count listing grid
    frequency-tree two-way-table venn at-least-one tree without-replacement conditional
    independence expected-value binomial bayes
"""


class _Skills(Mapping[str, Skill]):
    """Each is imported at first use, as a lesson's page and a game's need none of them."""

    _modules = MappingProxyType({id: f"{__name__}.{id.replace('-', '_')}" for id in _IDS.split()})

    def __getitem__(self, id: str) -> Skill:
        skill: Skill = import_module(self._modules[id]).SKILL
        return skill

    def __contains__(self, id: object) -> bool:
        return id in self._modules

    def __iter__(self) -> Iterator[str]:
        return iter(self._modules)

    def __len__(self) -> int:
        return len(self._modules)

    def __repr__(self) -> str:
        return repr(dict(self))


SKILLS: Mapping[str, Skill] = _Skills()
"""By id, in the order in which they are taught."""


class Asked(NamedTuple):
    """All that it takes to make a question again."""

    skill: str
    level: int
    seed: int

    @property
    def question(self) -> Question:
        return _made(self)


@lru_cache(maxsize=512)
def _made(asked: Asked) -> Question:
    return SKILLS[asked.skill].question(asked.level, asked.seed)


def question(skill: str, level: int = 2, seed: int | None = None) -> Question:
    """A question on the `skill` with this id, at `level` 1, 2 or 3.

    The same `seed` gives the same question on every machine.

    >>> from oddice import practice
    >>> asked = practice.question("without-replacement", level=2, seed=7)
    >>> asked.mark(asked.key).right
    True
    """
    return Asked(checked_skill(skill), checked_level(level), checked_seed(seed)).question


def practice_route(skills: Iterable[str], level: int | None = None) -> str:
    """After the home page's address, it opens practice in these skills."""
    return f"practice{_asking_for(skills, level)}"


def paper_route(skills: Iterable[str]) -> str:
    """After the home page's address, it opens the form for a paper on these skills."""
    return f"papers{_asking_for(skills)}"


def _asking_for(skills: Iterable[str], level: int | None = None) -> str:
    return f"?skills={'.'.join(skills)}" + (f"&level={level}" if level else "")


def checked_skill(skill: object) -> str:
    if not isinstance(skill, str) or skill not in SKILLS:
        raise InvalidInput(
            tr(
                "{name} is not a skill. The skills are: {skills}.",
                name=quote(skill),
                skills=", ".join(SKILLS),
            )
        )
    return skill


def checked_level(level: object) -> int:
    return whole(level, tr("The level"), min(LEVELS), max(LEVELS))


def checked_seed(seed: object) -> int:
    """A new one for None."""
    return secrets.randbits(40) if seed is None else whole(seed, tr("The seed"), 0, MAX_SEED)
