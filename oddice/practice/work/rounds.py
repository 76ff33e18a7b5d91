"""A round of five questions: which skills it takes, and what it asks next."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, islice

from oddice.course.making.skill import LEVELS
from oddice.course.skills import MAX_SEED, SKILLS, Asked
from oddice.course.work.log import Log
from oddice.course.work.records import Record
from oddice.practice.work.attempts import Attempt, as_asked, digest, step_of
from oddice.practice.work.history import History
from oddice.practice.work.standings import Standing, State

LENGTH = 5
_MOST_DRAWS = 10


def mixed(standings: Mapping[str, Standing], among: Iterable[str] = ()) -> list[str]:
    """In turn the weakest and the longest unseen, of these skills or else of those begun."""
    left = list(among) or [id for id, one in standings.items() if one.state is not State.NEW]

    def unseen(skill: str) -> float:
        return last.timestamp() if (last := standings[skill].last) else 0

    def weak(skill: str) -> tuple[bool, float, float]:
        return standings[skill].state is State.SECURE, standings[skill].lately, unseen(skill)

    chosen: list[str] = []
    while left and len(chosen) < LENGTH:
        chosen.append(min(left, key=unseen) if len(chosen) % 2 else min(left, key=weak))
        left.remove(chosen[-1])
    return chosen


def new_seed() -> int:
    return secrets.randbits(32)


def begin(
    log: Log, skills: Sequence[str], level: int | None = None, seed: int | None = None
) -> Record:
    """The skills take turns. Without a `level`, each question is at the student's own."""
    fixed = {"level": level} if level else {}
    seed = new_seed() if seed is None else seed
    return log.add("round", skills=list(skills), seed=seed, **fixed)


class Round:
    """As the `history` has it now."""

    def __init__(self, history: History, record: Record) -> None:
        self._history, self.record = history, record
        self.skills: list[str] = [one for one in record.data["skills"] if one in SKILLS]
        self.level: int | None = (
            record.data["level"] if record.data.get("level") in LEVELS else None
        )
        self._all = history.asked_in(record)
        self.attempts = [one for one in self._all if not one.is_retired or one.earned is not None]

    @classmethod
    def latest(cls, history: History) -> Round | None:
        found = history.round and cls(history, history.round)
        return found if found and found.skills else None

    @property
    def is_over(self) -> bool:
        return len(self.attempts) >= LENGTH and is_settled(self.attempts[-1])

    def before(self, skill: str) -> Standing:
        """How the skill stood when the round began."""
        attempts = self._history.attempts_at(skill)
        return Standing.after(one for one in attempts if one.record.time < self.record.time)

    def ask(self, log: Log) -> None:
        """Adds its next question, which is the same on each page that has the same log."""
        skill = next(islice(cycle(self.skills), len(self.attempts), None))
        level = self.level or self._history.standing(skill).level
        first = self._all[-1].asked.seed + 1 if self._all else self.record.data["seed"]
        had = {one.record.data["digest"] for one in self._all}
        for seed in range(first, first + _MOST_DRAWS):
            asked = Asked(skill, level, seed % MAX_SEED)
            if digest(asked.question) not in had:
                break
        log.add("question", step_of(asked), round=self.record.id, **as_asked(asked.question))


def is_settled(attempt: Attempt) -> bool:
    """Whether the student may go on from it."""
    return attempt.earned is not None or attempt.tries.is_finished


def example(asked: Asked) -> Asked:
    """Another question of the same setting, with another answer if there is one to be had."""
    settings = len(SKILLS[asked.skill].settings[asked.level])
    # Far from the seeds that the round has still to ask.
    others = (asked._replace(seed=asked.seed + settings * (1000 + n)) for n in range(_MOST_DRAWS))
    own, unlike = asked.question, None
    for other in others:
        if other.question.wording != own.wording:
            if other.question.key != own.key:
                return other
            unlike = unlike or other
    return unlike or other
