"""All that a student's records say of their practice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from oddice.course.skills import SKILLS
from oddice.course.work.log import Log, standing
from oddice.course.work.records import Record
from oddice.practice.work.attempts import Attempt
from oddice.practice.work.standings import Standing

KINDS = ("round", "question", "hint", "try", "solution", "retired")
"""Those of the records that it reads."""


class History:
    def __init__(self, *logs: Log) -> None:
        self._forget()
        self.read(*logs)

    def _forget(self) -> None:
        self.round: Record | None = None
        """The latest."""
        self._read: Sequence[Record] = []
        self._attempts: dict[str, Attempt] = {}
        self._steps: dict[str, list[str]] = {skill: [] for skill in SKILLS}
        self._rounds: dict[str, list[str]] = {}
        self.standings = dict.fromkeys(SKILLS, Standing())
        """Of every skill, in the order in which they are taught."""

    def read(self, *logs: Log) -> None:
        """All of one student's logs, such as their seat's and a hand-in's, whenever they change.

        Where records have only been added at the end, only those are read.
        """
        if len(logs) == 1:
            records = logs[0].records
        else:
            by_id = {one.id: one for log in reversed(logs) for one in log.records}
            records = standing(by_id.values())
        if records is self._read:
            return
        if records[: len(self._read)] != self._read:
            self._forget()
        touched = {skill for record in records[len(self._read) :] for skill in self._take(record)}
        self._read = records
        self.standings = self.standings | {
            skill: Standing.after(self.attempts_at(skill)) for skill in touched
        }

    def _take(self, record: Record) -> Iterator[str]:
        """Gives the skills whose standing it may change."""
        known = self._attempts.get(record.step)
        if record.kind == "round":
            self.round = record
        elif known and record.kind != "question":
            self._attempts[record.step] = known.with_(record)
            yield known.asked.skill
        elif not known and record.kind == "question" and (begun := Attempt.begun_by(record)):
            if latest := next(reversed(self._attempts.values()), None):
                self._attempts[latest.record.step] = replace(latest, is_left=True)
                yield latest.asked.skill
            self._attempts[record.step] = begun
            self._steps[begun.asked.skill].append(record.step)
            self._rounds.setdefault(record.data["round"], []).append(record.step)

    @property
    def attempts(self) -> list[Attempt]:
        """At the questions that were tried, oldest first."""
        return [one for one in self._attempts.values() if one.tries.counted]

    def attempts_at(self, skill: str) -> list[Attempt]:
        found = (self._attempts[step] for step in self._steps[skill])
        return [one for one in found if one.tries.counted]

    def asked_in(self, round: Record) -> list[Attempt]:
        """Tried or not."""
        return [self._attempts[step] for step in self._rounds.get(round.id, ())]

    def standing(self, skill: str) -> Standing:
        return self.standings[skill]
