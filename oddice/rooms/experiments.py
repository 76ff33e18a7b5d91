"""Questions that a teacher has sent to her room, and a student's guess and trials of one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.chance.lab.posed import YES, Posed
from oddice.course.batches import taken_back
from oddice.course.work.kinds import fits
from oddice.course.work.records import Record
from oddice.rooms import limits

SENT = "experiments"
"""The room's setting that lists them, the oldest first."""
REAL, ON_SCREEN = "real", "screen"
WAYS = {REAL: tr("Real trials"), ON_SCREEN: tr("On screen")}
MOST_TRIALS = {REAL: limits.REAL_TRIALS, ON_SCREEN: limits.TRIALS_ON_SCREEN}

_SHAPE = {
    "id": str,
    "number": int,
    "link": str,
    "words": str,
    "results": [str],
    "is_open": bool,
    "is_revealed": bool,
}


class Sent(NamedTuple):
    """It has the end of a chance lab's `link`, or else her own `words` and `results`."""

    id: str
    """The step of its records. Unlike its `number`, it is never used again."""
    number: int
    link: str
    words: str
    results: list[str]
    is_open: bool
    is_revealed: bool

    @classmethod
    def read(cls, data: Any) -> Sent:
        if not (fits(data, _SHAPE) and re.fullmatch(r"[0-9a-f]{1,32}", data["id"])):
            raise InvalidInput(tr("That is not work that a room takes."))
        sent = cls(**data)
        sent.posed()
        return sent

    def posed(self) -> Posed:
        if self.link:
            return Posed.from_link(self.link)
        return Posed.in_own_words(self.words, self.results)

    @property
    def title(self) -> str:
        return tr("Experiment {n}", n=self.number)


def sent_in(settings: Mapping[str, Any]) -> list[Sent]:
    return [Sent(**one) for one in settings.get(SENT, ())]


def open_in(settings: Mapping[str, Any]) -> Sent | None:
    return next((one for one in sent_in(settings) if one.is_open), None)


def check_list(written: list[Any]) -> None:
    ids = {Sent.read(one).id for one in written[: limits.SENT_QUESTIONS]}
    if len(ids) != len(written):
        raise InvalidInput(tr("That is not work that a room takes."))


class Effort(NamedTuple):
    """One student's, at one question."""

    guess: float | None
    batches: list[Record]
    """Those that stand: not taken back, nor past the limit, which two tabs together can pass."""

    @classmethod
    def of(cls, records: Iterable[Record]) -> Effort:
        """The guess that counts is the last one before any trial."""
        ordered = sorted(records, key=lambda one: (one.time, one.id))
        undone = taken_back(ordered)
        guess, batches, left, has_tried = None, [], dict(MOST_TRIALS), False
        for one in ordered:
            if one.kind == "guess" and (guess is None or not has_tried):
                guess = one.data["chance"]
            elif one.kind == "trials":
                has_tried, size = True, len(one.data["results"])
                if one.id not in undone and size <= left[one.data["way"]]:
                    left[one.data["way"]] -= size
                    batches.append(one)
        return cls(guess, batches)

    def results(self, way: str) -> list[int]:
        return results_in(self.batches, way)


def results_in(batches: Iterable[Record], way: str) -> list[int]:
    return [result for one in batches if one.data["way"] == way for result in one.data["results"]]


def hits_in(posed: Posed, results: Iterable[int]) -> list[bool]:
    """For each trial that counts, whether it came to what is asked about."""
    return [result == YES for result in results if posed.counts(result)]
