"""How a student stands in a skill, by one rule."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from oddice.base.messages import joined, tr, trc
from oddice.course.making.skill import LEVELS
from oddice.practice.work.attempts import Attempt

TO_RISE, TO_FALL = 3, 2
SUPPORT, CORE, STRETCH = 1, 2, 3
RULE = tr(
    "A skill starts at {support}, goes up a level after three marks in a row, and goes down one"
    " after two misses in a row. It is secure from three marks in a row at {core} or {stretch},"
    " until it drops back to {support}.",
    support=LEVELS[SUPPORT],
    core=LEVELS[CORE],
    stretch=LEVELS[STRETCH],
)
_LATELY = 5


class State(StrEnum):
    NEW = "new"
    UNDER_WAY = "under-way"
    SECURE = "secure"

    @property
    def words(self) -> str:
        return _WORDS[self]


_WORDS = {
    State.NEW: trc("a skill", "New"),
    State.UNDER_WAY: trc("a skill", "Under way"),
    State.SECURE: trc("a skill", "Secure"),
}


class Standing(NamedTuple):
    state: State = State.NEW
    level: int = SUPPORT
    """That of the next question, unless another is chosen."""
    run: int = 0
    """Marks in a row at that level."""
    marks: int = 0
    out_of: int = 0
    lately: float = 0
    """The share of the last five questions that earned their marks."""
    last: datetime | None = None

    @property
    def words(self) -> str:
        if self.state is State.NEW:
            return self.state.words
        return joined(" · ", [self.state.words, LEVELS[self.level]])

    @classmethod
    def after(cls, attempts: Iterable[Attempt]) -> Standing:
        """One skill's, oldest first. A run is of questions at one level."""
        level, is_secure, run, marks = SUPPORT, False, 0, list[bool]()
        last: Attempt | None = None
        for one in attempts:
            if (earned := one.earned) is None:
                continue
            at = one.asked.level
            run = run + 1 if last and (last.asked.level, marks[-1]) == (at, earned) else 1
            if earned and run >= TO_RISE:
                level, is_secure = max(level, min(at + 1, STRETCH)), is_secure or at >= CORE
            elif not earned and run >= TO_FALL:
                level = min(level, max(at - 1, SUPPORT))
                is_secure &= level > SUPPORT
            last = one
            marks.append(earned)
        if last is None:
            return cls()
        return cls(
            State.SECURE if is_secure else State.UNDER_WAY,
            level,
            run if marks[-1] and last.asked.level == level else 0,
            sum(marks),
            len(marks),
            sum(marks[-_LATELY:]) / len(marks[-_LATELY:]),
            last.time,
        )
