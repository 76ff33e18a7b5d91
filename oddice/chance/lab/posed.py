"""A question as it is put to a class: from the chance lab, or in a teacher's own words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache

import numpy as np

from oddice.base.errors import InvalidInput
from oddice.base.messages import figures, joined, sentences, tr, trc
from oddice.base.words import listed
from oddice.chance.lab import changes
from oddice.chance.lab.experiment import HIT, MISS, SET_ASIDE, Answer, Experiment
from oddice.chance.lab.question import FRAGMENT, Question
from oddice.chance.lab.things import Bag, Spinner, Thing
from oddice.chance.trials import words
from oddice.chance.workings.working import Working

YES, NO, ASIDE = range(3)
"""Places in `results`. In a teacher's own question too, the first is what is asked about."""
LONGEST_WORDS = 200
LONGEST_RESULT = 30
MOST_RESULTS = 6

_PLACES = {HIT: YES, MISS: NO, SET_ASIDE: ASIDE}
_RESULTS = (
    trc("it happened", "Yes"),
    trc("it happened", "No"),
    tr("It doesn’t fit what is given"),
)


@dataclass(frozen=True)
class Posed:
    """Without a `question` it has no exact chance, and only real things can try it."""

    asked: str
    results: tuple[str, ...]
    """What one trial can come to."""
    question: Question | None = None

    @classmethod
    def from_link(cls, link: str) -> Posed:
        """From the chance lab's address, or only its end."""
        _, found, packed = link.strip().partition(FRAGMENT)
        if not found:
            raise InvalidInput(tr("That is not a link to a question in the chance lab."))
        return _from_fragment(FRAGMENT + packed)

    @classmethod
    def in_own_words(cls, wording: str, results: Sequence[str]) -> Posed:
        wording, *names = (" ".join(text.split()) for text in (wording, *results))
        if not 0 < len(wording) <= LONGEST_WORDS:
            raise InvalidInput(tr("Write a question of up to {n} characters.", n=LONGEST_WORDS))
        differ = len({name.casefold() for name in names}) == len(names)
        fit = all(0 < len(name) <= LONGEST_RESULT for name in names)
        if not (differ and fit and 2 <= len(names) <= MOST_RESULTS):
            raise InvalidInput(
                tr(
                    "Name 2 to {most} different outcomes, each of up to {n} characters.",
                    most=MOST_RESULTS,
                    n=LONGEST_RESULT,
                )
            )
        return cls(wording, tuple(names))

    @cached_property
    def setting(self) -> str:
        """What is rolled, spun or drawn, in whole sentences."""
        if not self.question:
            return ""
        things = self.question.things
        used = tr("Each trial: {things}.", things=listed(thing.describe() for thing in things))
        return sentences(used, *map(_contents, things))

    @property
    def wording(self) -> str:
        return sentences(self.setting, self.asked)

    @cached_property
    def _untried(self) -> Experiment | None:
        return Experiment.of(self.question) if self.question else None

    @property
    def answer(self) -> Answer:
        return self._untried.answer if self._untried else Answer(None)

    @property
    def cannot_be_tried(self) -> bool:
        """Whether it has no chance at all, unlike one that is only too big to count."""
        return bool(self._untried and self.chance is None and not self._untried.is_too_big)

    @property
    def chance(self) -> Fraction | None:
        return self.answer.chance

    @cached_property
    def working(self) -> Working | None:
        if not self.question or self.chance is None:
            return None
        return self.question.event.working(given=self.question.condition)

    def counts(self, result: int) -> bool:
        """Whether a trial that came to this counts towards the frequency."""
        return not (self.question and result == ASIDE)

    def tried(self, count: int, rng: np.random.Generator) -> tuple[list[int], Experiment]:
        """The results of so many new trials, and the lab's account of them."""
        assert self.question
        experiment = Experiment.of(self.question)
        experiment.run(count, rng)
        return [_PLACES[verdict] for verdict in experiment.verdicts.tolist()], experiment


@lru_cache(maxsize=64)
def _from_fragment(fragment: str) -> Posed:
    question = Question.read(fragment)
    event, condition = question.event.describe(), question.condition
    if condition is None:
        asked = tr("What is the chance of “{event}”?", event=event)
        return Posed(asked, _RESULTS[:ASIDE], question)
    known = condition.describe()
    asked = tr("What is the chance of “{event}”, given “{known}”?", event=event, known=known)
    return Posed(asked, _RESULTS, question)


def _contents(thing: Thing) -> str:
    if not isinstance(thing, Spinner | Bag):
        return ""
    amounts = changes.amounts(thing).items()
    each = listed(joined(" ", [words.face(face), figures(f"({n})")]) for face, n in amounts)
    if isinstance(thing, Bag):
        return tr("The bag’s counters, and how many of each: {amounts}.", amounts=each)
    return tr("The spinner’s sectors, and their sizes: {amounts}.", amounts=each)
