"""One owner's records of one subject. Records are only added, and two copies merge by union."""

from __future__ import annotations

import hashlib
import json
import secrets
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from datetime import datetime
from typing import Any

from oddice.course.work.records import Record, Subject, after, now


class Log:
    """
    >>> here, there = (Log("visitor-1", Subject("2")) for _ in range(2))
    >>> _ = here.add("name", name="Ada"), there.add("place", "predict")
    >>> here.merge(there.records)
    >>> sorted(record.kind for record in here.records)
    ['name', 'place']
    """

    def __init__(self, owner: str, subject: Subject, records: Iterable[Record] = ()) -> None:
        self.owner, self.subject = owner, subject
        self.records: Sequence[Record] = []
        """Oldest first. It is replaced, and never changed, so `is` tells whether there is news."""
        self._by_id: dict[str, Record] = {}
        self._by_step: dict[str, list[Record]] = {}
        self.merge(records)

    def __contains__(self, id: str) -> bool:
        return id in self._by_id

    def add(self, kind: str, step: str = "", /, **data: Any) -> Record:
        """Raises `InvalidInput` unless every other copy could read it."""
        return self.add_as(secrets.token_hex(8), kind, step, data)

    def add_as(self, id: str, kind: str, step: str, data: Mapping[str, Any]) -> Record:
        """For a record that two pages may both make."""
        time = after(now(), self.records[-1:])
        made = Record(id, self.owner, *self.subject, step, kind, time, data)
        record = Record.read(json.loads(json.dumps(made.written())))
        self.merge([record])
        return record

    def merge(self, records: Iterable[Record], vouched: bool = False) -> None:
        """Takes only this owner's, of this subject. A room's are `vouched`, with its verdicts."""
        ours = (one for one in records if one[1:4] == (self.owner, *self.subject))
        held = self._by_id
        new = {
            one.id: one for one in ours if one.id not in held or (vouched and held[one.id] != one)
        }
        if not new:
            return
        ordered = sorted(new.values(), key=_order)
        is_later = bool(self.records) and _order(ordered[0]) > _order(self.records[-1])
        if is_later and self.subject.is_classwork and all(map(self._only_adds, ordered)):
            # So that a click takes no longer after a year of practice.
            self.records = [*self.records, *ordered]
            self._index(ordered)
        else:
            self._hold((held | new).values())

    def _only_adds(self, record: Record) -> bool:
        return record.id not in self and record.kind != "game"

    def added_since(self, earlier: Sequence[Record]) -> Sequence[Record] | None:
        """What follows these, which were once its `records`. None if it has changed otherwise."""
        return self.records[len(earlier) :] if self.records[: len(earlier)] == earlier else None

    def beyond(self, other: Log) -> list[Record]:
        """Those that the other lacks, oldest first."""
        return sorted(
            map(self._by_id.__getitem__, self._by_id.keys() - other._by_id.keys()), key=_order
        )

    def withdraw(self, ids: Set[str]) -> None:
        """Of a visitor's records that a seat has claimed, or a try that proved to be no answer."""
        if ids:
            self._hold(one for one in self.records if one.id not in ids)

    def _hold(self, records: Iterable[Record]) -> None:
        self.records = standing(records)
        self._by_id, self._by_step = {}, {}
        self._index(self.records)

    def _index(self, records: Iterable[Record]) -> None:
        for one in records:
            self._by_id[one.id] = one
            self._by_step.setdefault(one.step, []).append(one)

    @property
    def steps(self) -> Iterable[str]:
        return self._by_step.keys()

    def at(self, step: str, *kinds: str) -> list[Record]:
        """Of these `kinds`, if any are given."""
        return [one for one in self._by_step.get(step, ()) if not kinds or one.kind in kinds]

    def of(self, *kinds: str) -> list[Record]:
        return [one for one in self.records if one.kind in kinds]

    def latest(self, kind: str, step: str = "") -> Record | None:
        return next(reversed(self.at(step, kind)), None)

    def seed(self, step: str) -> int:
        """The same on each of the owner's devices, and unlike a classmate's."""
        text = json.dumps([self.owner, *self.subject, step])
        return int(hashlib.sha256(text.encode()).hexdigest()[:12], 16)


def _order(record: Record) -> tuple[datetime, str]:
    return record.time, record.id


def standing(records: Iterable[Record]) -> list[Record]:
    """In order of time, without those of a cleared step, or games that another copy continues.

    A game's record is the `n`th made `by` one page, and comes `after` so many of each page's.
    """
    ordered = sorted(records, key=_order)
    cleared = {one.step for one in ordered if one.kind == "cleared"}
    continued: dict[tuple[str, str], int] = {}
    for one in ordered:
        for by, n in one.data["after"].items() if one.kind == "game" else ():
            continued[one.step, by] = max(n, continued.get((one.step, by), 0))

    def stands(one: Record) -> bool:
        if one.kind == "game":
            return bool(one.data["n"] > continued.get((one.step, one.data["by"]), 0))
        return one.kind == "cleared" or one.step not in cleared

    return list(filter(stands, ordered))


def logs_of(records: Iterable[Record]) -> list[Log]:
    """One for each owner and subject."""
    groups = defaultdict[tuple[str, Subject], list[Record]](list)
    for one in records:
        groups[one.owner, one.subject].append(one)
    return [Log(owner, subject, group) for (owner, subject), group in groups.items()]
