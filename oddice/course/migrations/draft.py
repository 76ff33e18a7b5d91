"""Records that come out the same whichever copy of the work they are made from."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from datetime import datetime, timedelta
from typing import Any

from oddice.base.errors import OddiceError
from oddice.course.work.kinds import MAX_TEXT
from oddice.course.work.log import Log
from oddice.course.work.records import Record, Subject, after
from oddice.course.work.tries import Tries

_TICK = timedelta(milliseconds=1)
_BETWEEN_TRIES = 20 * _TICK
"""Leaves room for the tries that only another copy has."""
_IN_SEQUENCE = ("hint", "try", "solution", "prediction", "batch", "typed", "tapped")


def unless_damaged() -> AbstractContextManager[None]:
    """Stored JSON may be anything at all. What can't be read costs only itself."""
    faults = ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError
    return suppress(OddiceError, *faults)


def digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:16]


def version_of_steps(ids: Sequence[str]) -> str:
    """For a link that is known only by its steps."""
    return f"link-{digest(ids)}"


def fitted(text: str) -> str:
    """JSON can spell what no record holds."""
    return re.sub("[\0\ud800-\udfff]", "?", text[:MAX_TEXT])


class Draft:
    """`time` is that of the next record."""

    def __init__(self, owner: str, subject: Subject, time: datetime) -> None:
        self.owner, self.subject, self.time = owner, subject, time
        self.records: list[Record] = []
        self._times_added = Counter[str]()

    def add(self, kind: str, step: str = "", known_by: object = None, /, **data: Any) -> Record:
        """Its id follows from what it is `known_by`, or its data, and how many were so before."""
        name = digest(*self.subject, step, kind, data if known_by is None else known_by)
        id = digest(name, self._times_added[name])
        made = Record(id, self.owner, *self.subject, step, kind, self.time, data)
        self.records.append(Record.read(made.written()))
        self._times_added[name] += 1
        self.time += _BETWEEN_TRIES if kind == "try" else _TICK
        return self.records[-1]


def missing_from(log: Log, records: Sequence[Record]) -> list[Record]:
    """Those of a draft that the log lacks, at times that keep them in order among its own."""
    new = [one for one in records if one.kind not in _IN_SEQUENCE and one.id not in log]
    in_sequence = [one for one in records if one.kind in _IN_SEQUENCE]
    for step in dict.fromkeys(one.step for one in in_sequence):
        held = log.at(step, *_IN_SEQUENCE)
        woven = list(_woven(held, [one for one in in_sequence if one.step == step]))
        joined = sorted([*held, *woven], key=lambda one: one.time)
        if not (standing := _standing(held)) or standing == _standing(joined):
            new += woven
    return new


def _woven(held: Sequence[Record], ours: Sequence[Record]) -> Iterator[Record]:
    """A record goes just before the next that is held, or else after all that are."""
    times, waiting = {one.id: one.time for one in held}, list[Record]()
    for record in ours:
        if record.id not in times:
            waiting.append(record)
            continue
        for back, one in enumerate(reversed(waiting), 1):
            yield one._replace(time=times[record.id] - back * _TICK)
        waiting = []
    if waiting:
        delay = after(waiting[0].time, held) - waiting[0].time
        yield from (one._replace(time=one.time + delay) for one in waiting)


def _standing(records: Sequence[Record]) -> object:
    """How a finished question went, which tries from another copy must not change."""
    tries = Tries.of("number", records)
    ends = [one.id for one in (*tries.counted[:1], *tries.counted[-1:])]
    return tries.is_finished and (ends, tries.right and tries.is_in_time)
