"""Practice that a teacher has set, and how far a student is with it."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, NamedTuple

from oddice.base.errors import InvalidInput
from oddice.base.messages import joined, tr, trn
from oddice.course.making.skill import LEVELS
from oddice.course.skills import SKILLS, checked_level, checked_skill, practice_route
from oddice.practice.work.history import History
from oddice.practice.work.rounds import LENGTH, Round

FOR_NOW, HOMEWORK = "practice_now", "homework"
"""A room's settings. Each is empty, or an assignment as `written`."""
OWN_LEVEL = tr("Each student’s own level")
DONE = tr(
    "It is done when a student has answered five questions in each skill since you set it, rightly"
    " or not. Questions below the level that you set don’t count."
)
_MOST_TITLES = 4
_LAST_MOMENT = 2**35


class Progress(NamedTuple):
    answered: int
    out_of: int
    marks: int
    left: tuple[str, ...]
    """The skills that are not done."""


class Assignment(NamedTuple):
    skills: tuple[str, ...]
    level: int | None = None
    """None for each student's own."""
    since: int = 0
    """When it was set in a room, in seconds."""

    def written(self) -> dict[str, Any]:
        return {"skills": list(self.skills), "level": self.level, "since": self.since}

    @classmethod
    def read(cls, fields: object) -> Assignment:
        """From what `written` gave, which anyone may have changed since."""
        match fields:
            case {"skills": list(skills), "level": level, "since": int(since), **more} if (
                0 < len(skills) <= len(SKILLS) and 0 <= since < _LAST_MOMENT and not more
            ):
                ids = tuple(dict.fromkeys(map(checked_skill, skills)))
                return cls(ids, None if level is None else checked_level(level), since)
        raise InvalidInput(tr("Practice is set as one or more skills and a level."))

    @classmethod
    def in_room(cls, settings: Mapping[str, Any], name: str) -> Assignment | None:
        with suppress(InvalidInput):
            return cls.read(settings.get(name))
        return None

    def link(self, root: str) -> str:
        return root + practice_route(self.skills, self.level)

    @property
    def title(self) -> str:
        titles = [SKILLS[skill].title for skill in self.skills]
        if len(titles) > _MOST_TITLES:
            more = len(titles) - _MOST_TITLES + 1
            titles[-more:] = [trn("{n} more skill", "{n} more skills", more)]
        return joined(", ", titles)

    @property
    def level_in_words(self) -> str:
        return LEVELS[self.level] if self.level else OWN_LEVEL

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.since, UTC)

    def includes(self, round: Round) -> bool:
        is_within = {*round.skills} <= {*self.skills} and round.level == self.level
        return is_within and round.record.time >= self.time

    def progress(self, history: History) -> Progress:
        """The first five answers in each skill count, so that more practice can't lower a score."""
        marks = {skill: self._marks(history, skill)[:LENGTH] for skill in self.skills}
        return Progress(
            sum(map(len, marks.values())),
            LENGTH * len(marks),
            sum(map(sum, marks.values())),
            tuple(skill for skill, its in marks.items() if len(its) < LENGTH),
        )

    def _marks(self, history: History, skill: str) -> list[bool]:
        since, least = self.time, self.level or 0
        return [
            earned
            for one in history.attempts_at(skill)
            if one.record.time >= since
            and one.asked.level >= least
            and (earned := one.earned) is not None
        ]
