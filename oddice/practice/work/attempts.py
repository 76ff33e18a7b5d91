"""One question of practice, as it was asked and as it went."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from oddice.base.messages import local
from oddice.course.making.skill import slip_in
from oddice.course.questions import Marking, Question, Verdict
from oddice.course.skills import SKILLS, Asked
from oddice.course.work.kinds import MAX_TEXT
from oddice.course.work.records import Record
from oddice.course.work.tries import Tries

_STEP = re.compile(r"([a-z-]+) ([123]) (0|[1-9]\d{0,15})", re.ASCII)
_MARKINGS = (Marking.TWO_TRIES, Marking.FIRST_TRY)


def step_of(asked: Asked) -> str:
    """The `step` of all of a question's records."""
    return f"{asked.skill} {asked.level} {asked.seed}"


def asked_at(step: str) -> Asked | None:
    found = _STEP.fullmatch(step)
    return Asked(found[1], int(found[2]), int(found[3])) if found and found[1] in SKILLS else None


def digest(question: Question) -> str:
    """It is the same in every language, and changes if the question does."""
    parts = question.marking, question.wording, question.key, *getattr(question, "options", ())
    return hashlib.sha256(json.dumps(list(map(str, parts))).encode()).hexdigest()[:8]


def as_asked(question: Question) -> dict[str, Any]:
    """What its record says of it, in the student's language."""
    words = {"wording": local(question.wording)[:MAX_TEXT], "key": local(question.key)[:MAX_TEXT]}
    return {"kind": question.marking.value, **words, "digest": digest(question)}


def judged(verdict: Verdict) -> dict[str, Any]:
    """What a try's record says of its verdict."""
    slip = None if verdict.right else slip_in(verdict)
    return {"right": bool(verdict.right)} | ({"slip": slip.id} if slip else {})


@dataclass(frozen=True, slots=True)
class Attempt:
    """All but `question` is read from its records, so no change to the skill alters it."""

    asked: Asked
    record: Record
    """Of its asking."""
    tries: Tries
    is_left: bool = False
    """Whether the student has gone on to another question."""
    is_retired: bool = False
    """Whether its skill changed while it was half done."""

    @classmethod
    def begun_by(cls, record: Record) -> Attempt | None:
        asked, kind = asked_at(record.step), record.data["kind"]
        return cls(asked, record, Tries(Marking(kind))) if asked and kind in _MARKINGS else None

    def with_(self, record: Record) -> Attempt:
        if record.kind == "retired":
            return replace(self, is_retired=True)
        return replace(self, tries=self.tries.with_(record))

    @property
    def wording(self) -> str:
        return str(self.record.data["wording"])

    @property
    def key(self) -> str:
        return str(self.record.data["key"])

    @property
    def question(self) -> Question | None:
        """Made again, which takes a millisecond or two. None if its skill has changed since."""
        question = self.asked.question
        return question if digest(question) == self.record.data["digest"] else None

    @property
    def _given(self) -> list[Mapping[str, Any]]:
        return [one.data for one in self.tries.counted]

    @property
    def texts(self) -> list[str]:
        """Each try, as a person reads it."""
        return [one.get("text", "") for one in self._given]

    @property
    def slip(self) -> str:
        """The id of the first typical mistake among its tries, if there is one."""
        return next((one["slip"] for one in self._given if "slip" in one), "")

    @property
    def time(self) -> datetime:
        """Of its last try, or else of its asking."""
        return (self.tries.counted or (self.record,))[-1].time

    @property
    def earned(self) -> bool | None:
        """Whether it earned its mark. None while it still may, and for one that doesn't count.

        To leave a question after a wrong try is to miss it.
        """
        tries, most = self.tries, self.tries.marking.tries_for_the_mark
        if not tries.counted or any("unchecked" in one.data for one in tries.counted):
            return None
        if tries.right:
            return len(tries.counted) <= most
        is_lost = tries.is_finished or len(tries.counted) >= most
        return False if is_lost or (self.is_left and not self.is_retired) else None
