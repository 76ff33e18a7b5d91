"""One question in the lab, with the guess and the trials that were made of it."""

from __future__ import annotations

import secrets
from fractions import Fraction
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from oddice.base.errors import InvalidInput, quote, whole
from oddice.base.messages import tr
from oddice.chance.dice import generator
from oddice.chance.lab.question import Question
from oddice.chance.lab.recognising import question_of
from oddice.chance.spaces.events import Event, term_of
from oddice.chance.trials import counting
from oddice.chance.trials.trial import Outcome, TooMany

MISS, HIT, SET_ASIDE = range(3)
MAX_TRIALS = 50_000
MAX_FACES = 1_000_000
"""In all the trials together, which a reload has to make again."""
MAX_BATCHES = 1000
RECENT = 10

_TOO_BIG = tr(
    "There are too many possibilities here to count exactly. Use fewer things or a shorter"
    " question, or try it many times for an estimate."
)
_NEVER = tr("What is given can never happen, so there is no chance to find. Change that part.")


class Batch(NamedTuple):
    """Trials that were made at once, after so many others. Its seed makes them again."""

    after: int
    seed: int
    size: int


class Answer(NamedTuple):
    chance: Fraction | None
    why_not: str = ""


class Experiment:
    """`question` is None where the menus can't say the event."""

    def __init__(self, event: Event, given: Event | None, question: Question | None) -> None:
        self.event, self.given, self.question = event, given, question
        self.id = secrets.token_hex(4)
        self.guess: Fraction | None = None
        self.is_revealed = False
        self.batches: list[Batch] = []
        self._made: dict[Batch, tuple[NDArray[np.int8], list[Outcome]]] = {}

    @classmethod
    def of(cls, question: Question) -> Experiment:
        return cls(question.event, question.condition, question)

    @classmethod
    def from_code(cls, event: object, given: Event | None = None) -> Experiment:
        if not isinstance(event, Event):
            raise InvalidInput(
                "The lab takes an event, such as Space(die(6), times=2).sum() >= 10, not"
                f" {quote(event)}."
            )
        if given is not None:
            term_of(given, event.trial)
        experiment = cls(event, given, question_of(event, given))
        experiment.answer = experiment._count(quickly=False)
        return experiment

    def afresh(self) -> Experiment:
        fresh = Experiment(self.event, self.given, self.question)
        fresh.answer = self.answer
        return fresh

    @cached_property
    def answer(self) -> Answer:
        return self._count(quickly=True)

    def _count(self, quickly: bool) -> Answer:
        trial, term = self.event.trial, self.event.term
        given = None if self.given is None else self.given.term
        try:
            return Answer(counting.chance(trial, term, given, quickly))
        except TooMany:
            return Answer(None, _TOO_BIG)
        except counting.Impossible:
            return Answer(None, _NEVER)
        except InvalidInput as refusal:
            # A divisor may be 0 until a condition is set, which comes after the event.
            return Answer(None, str(refusal))

    @property
    def is_impossible(self) -> bool:
        """Whether what is given can never happen."""
        return self.answer.why_not is _NEVER

    @property
    def is_too_big(self) -> bool:
        return self.answer.why_not is _TOO_BIG

    @property
    def has_work(self) -> bool:
        return bool(self.batches) or self.guess is not None

    @property
    def tried(self) -> int:
        return sum(batch.size for batch in self.batches)

    @property
    def most_trials(self) -> int:
        return min(MAX_TRIALS, MAX_FACES // len(self.event.trial))

    def run(self, count: int, rng: np.random.Generator) -> None:
        size = min(count, self.most_trials - self.tried)
        if size < 1 or len(self.batches) >= MAX_BATCHES:
            raise InvalidInput(tr("The lab is full. Start again to make more trials."))
        batch = Batch(self.tried, int(rng.integers(2**53)), size)
        self._make(batch)
        self.batches.append(batch)

    @property
    def verdicts(self) -> NDArray[np.int8]:
        """`MISS`, `HIT` or `SET_ASIDE` for each trial."""
        return np.concatenate([np.zeros(0, np.int8), *(self._make(b)[0] for b in self.batches)])

    @property
    def counted(self) -> NDArray[np.int8]:
        """0 or 1 for each trial that meets the condition."""
        verdicts = self.verdicts
        return verdicts.compress(verdicts != SET_ASIDE)

    @property
    def recent(self) -> list[tuple[Outcome, int]]:
        """The last few outcomes with their verdicts, the latest last."""
        outcomes = [one for batch in self.batches[-RECENT:] for one in self._make(batch)[1]]
        return list(zip(outcomes[-RECENT:], self.verdicts[-RECENT:].tolist(), strict=True))

    def outcomes(self) -> list[Outcome]:
        return [outcome for batch in self.batches for outcome in self._sample(batch)]

    def _sample(self, batch: Batch) -> list[Outcome]:
        return self.event.trial.sample(batch.size, generator(0, batch.seed, batch.after))

    def _make(self, batch: Batch) -> tuple[NDArray[np.int8], list[Outcome]]:
        if batch not in self._made:
            outcomes = self._sample(batch)
            counts = np.ones(batch.size, bool)
            if self.given is not None:
                counts[:] = self.given.term.values(outcomes)
            verdicts = np.full(batch.size, SET_ASIDE, np.int8)
            verdicts[counts] = self.event.term.values(list(compress(outcomes, counts)))
            self._made[batch] = verdicts, outcomes[-RECENT:]
        return self._made[batch]

    def merge(self, other: Experiment) -> None:
        """Takes in another tab's copy of this one."""
        self.batches = sorted({*self.batches, *other.batches})
        self.guess = other.guess if self.guess is None else self.guess

    def written(self) -> dict[str, Any] | None:
        """JSON, if the menus can say its question."""
        if not self.question:
            return None
        return {
            "id": self.id,
            "question": self.question.fragment,
            "guess": None if self.guess is None else str(self.guess),
            "revealed": self.is_revealed,
            "batches": list(map(list, self.batches)),
        }

    @classmethod
    def read(cls, data: Any) -> Experiment:
        """Damaged data may raise anything."""
        experiment = cls.of(Question.read(data["question"]))
        experiment.id, experiment.is_revealed = str(data["id"]), bool(data["revealed"])
        if data["guess"] is not None:
            top, _, bottom = data["guess"].partition("/")
            experiment.guess = checked_guess(Fraction(int(top), int(bottom or 1)))
        experiment.batches = [
            Batch(*(whole(number, "A batch", 0, 2**53) for number in batch))
            for batch in data["batches"]
        ]
        sizes = [batch.size for batch in experiment.batches]
        # Several tabs together may pass the limit.
        if sum(sizes) > 10 * experiment.most_trials or 0 in sizes:
            raise ValueError
        return experiment


def checked_guess(chance: Fraction) -> Fraction:
    if not 0 <= chance <= 1:
        raise InvalidInput(tr("A chance lies between 0 and 1. Write it like 1/4, 0.25 or 25%."))
    return chance
