"""The records that a device keeps for one widget, and who its present visitor is."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from oddice.base.errors import InvalidInput
from oddice.course.work.log import Log
from oddice.course.work.owners import is_a_seat, new_visitor, same_seat, was_cleared
from oddice.course.work.records import EXPERIMENTS, PRACTICE, Record, is_an_owner

from ..runtime.shelf import Shelf

LATEST_PRACTICE = 300
"""How many records of practice it keeps beside a room's copy, as a year's would nearly fill it."""


class _Kept(NamedTuple):
    record: Record
    is_in_a_room: bool


class Device:
    """An item that can't be read is left where it is, as a newer oddice may have stored it."""

    def __init__(self) -> None:
        self.shelf = Shelf()
        self._visitor = new_visitor()
        self._read: dict[str, _Kept] = {}
        self._times_heard = 0

    @property
    def visitor(self) -> str:
        stored = self.shelf.items.get("visitor", "")
        if is_an_owner(stored) and not is_a_seat(stored):
            self._visitor = stored
            if (turn := self.shelf.items.get("turn")) != self.shelf.items.get("since"):
                # The same in each of this widget's tabs.
                self.visitor = self._visitor = f"visitor-{_hashed(f'{stored} {turn}')}"
        elif self.shelf.is_open:
            self.visitor = self._visitor
        return self._visitor

    @visitor.setter
    def visitor(self, owner: str) -> None:
        self.shelf.put("visitor", owner)
        self.shelf.put("since", self.shelf.items.get("turn"))

    def pass_on(self) -> None:
        """Someone else's turn begins, in each of the device's widgets."""
        self.shelf.put("turn", new_visitor())

    def owner_for(self, member: str) -> str:
        """Whose records this token last stood for, for when its room can't be asked."""
        match self.shelf.items.get("seat"):
            case [token, owner] if token == _hashed(member) and is_an_owner(owner):
                return str(owner)
        return ""

    def note_seat(self, member: str, owner: str) -> None:
        self.shelf.offer("seat", [_hashed(member), owner])

    @property
    def _kept(self) -> dict[str, _Kept]:
        if self._times_heard != self.shelf.times_heard:
            self._times_heard, self._read = self.shelf.times_heard, {}
            for name, item in self.shelf.items.items():
                if isinstance(item, dict) and "record" in item:
                    with suppress(InvalidInput):
                        self._read[name] = _Kept(Record.read(item["record"]), "sent" in item)
        return self._read

    @property
    def records(self) -> list[Record]:
        return [one.record for one in self._kept.values()]

    def was_taken(self, record: Record) -> bool:
        """By another tab, in which a seat has claimed it or its visitor has erased it."""
        return _name_of(record) in self.shelf.taken

    def keep(self, log: Log, in_room: Log | None = None) -> None:
        """The log has had all that the device holds of it, so what it lacks has ended."""
        wanted, whose = log.records, (log.owner, *log.subject)
        if in_room and log.subject in (PRACTICE, EXPERIMENTS):
            wanted = [*log.beyond(in_room), *log.records[-LATEST_PRACTICE:]]
        ids = {one.id for one in wanted}
        self.erase(lambda one: one[1:4] == whose and one.id not in ids)
        for record in wanted:
            self.put(record, bool(in_room and record.id in in_room))

    def put(self, record: Record, is_in_a_room: bool = False) -> None:
        name, kept = _name_of(record), _Kept(record, is_in_a_room)
        if name not in self._kept or (is_in_a_room and self._kept[name] != kept):
            self._kept[name] = kept
            self.shelf.offer(
                name, {"record": record.written()} | ({"sent": 1} if is_in_a_room else {})
            )

    def erase(self, is_meant: Callable[[Record], bool]) -> None:
        for name in [name for name, one in self._kept.items() if is_meant(one.record)]:
            del self._kept[name]
            self.shelf.put(name, None)

    def make_way_for(self, owner: str) -> None:
        """Of other seats' work, only what no room has stays. Nothing of a cleared log does."""
        sent = {one.record[:2] for one in self._kept.values() if one.is_in_a_room}
        self.erase(
            lambda r: was_cleared(r.owner, owner) if same_seat(r.owner, owner) else r[:2] in sent
        )


def _name_of(record: Record) -> str:
    return f"{record.owner} {record.id}"


def _hashed(member: str) -> str:
    return hashlib.sha256(member.encode(errors="replace")).hexdigest()[:16]
