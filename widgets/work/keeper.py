"""Whose work is on a page, and keeping their log alike on the page, the device and in the room."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress

from oddice.course.work.log import Log, logs_of
from oddice.course.work.owners import is_a_seat, new_visitor, was_cleared
from oddice.course.work.records import Record, Subject
from oddice.rooms.client import Room
from oddice.rooms.limits import Refused

from ..runtime.panel import Visit, after_leaving, effect
from .device import Device
from .link import RoomLink, room_of

_NOT_WORK = ("link", "outline", "place", "followed", "round", "question")
MOST_PUT_AWAY = 10


class Keeper:
    """A panel calls `catch_up`, reads and adds to `log`, and then calls `save`.

    `log` is another object whenever the work on the page becomes someone else's. `migrate` may
    move what an earlier release left on the device into records, once their owner is known.
    """

    def __init__(self, subject: Subject, migrate: Callable[[Keeper], None]) -> None:
        self.device, self._migrate = Device(), migrate
        self.log = Log(self.device.visitor, subject)
        self.link: RoomLink | None = None
        self.root = ""
        """The home page's address, on our own pages."""
        self.was_cleared = False
        self.subject = subject
        self._is_due = False
        self._shown = ""
        """Whose work a browser was last shown."""
        self._merged: object = None
        self._saved: tuple[object, Sequence[Record], object] = None, [], None
        self._heard: tuple[Log, Sequence[Record]] = self.log, []
        """The log that the room's records were last merged into, and those records."""

    @property
    def is_looking(self) -> bool:
        """Until the room has said whose the seat is."""
        return not self.log.owner

    def arrive(self, visit: Visit, takes_its_seat: bool = True) -> None:
        self.root = visit.root or self.root
        if takes_its_seat and (visit.root or visit.member):
            self.sit_in(room_of(visit.member))
        self.poll()

    def sit_in(self, room: Room | None) -> None:
        if (room and room.member) != (self.link and self.link.room.member):
            self.link, self.was_cleared = RoomLink(room, self.subject) if room else None, False
            self.poll()

    def turn_to(self, subject: Subject) -> None:
        if subject != self.subject:
            self.subject, self.link = subject, self.link and RoomLink(self.link.room, subject)
            self.poll()

    def poll(self) -> None:
        """The next `catch_up` asks the room for its news."""
        self._is_due = True

    def look_again(self) -> None:
        """The page may now be able to `migrate` more."""
        self._merged = None

    def keep_up(self) -> None:
        """While drawing."""
        if self.link:
            self.link.keep_up(self.log, self.poll)

    def catch_up(self) -> None:
        if self.link and self._is_due:
            self.link.read()
        self._is_due = False
        self._gather()
        if self.link and (found := self.unclaimed) and (named := found.latest("name")):
            self.link.ask_whose(found.owner, named.data["name"])

    def save(self) -> None:
        """The room's answer may bring records, or a new log."""
        if self.link:
            self.link.send(self.log)
        self._gather()
        in_room = self.link.held if self.link else None
        before, now = self._saved, (self._merged, self.log.records, in_room and in_room.records)
        self._saved, added = now, self.log.added_since(before[1])
        if not in_room and before[0] == now[0] and added is not None:
            for record in added:
                self.device.put(record)
        elif before != now:
            self.device.keep(self.log, in_room)

    def _gather(self) -> None:
        owner = self._owner()
        if (owner, self.subject) != (self.log.owner, self.log.subject):
            self.log = Log(owner, self.subject)
            self._forget_earlier_visitors()
        if self.link:
            self._merge_the_rooms(self.link.held)
        state = self.log, self.device.shelf.times_heard, self.link and self.link.held.owner
        if owner and state != self._merged:
            self._merged = state
            if self.link or self.root:
                self.device.make_way_for(owner)
            if not self.link:
                self.log.withdraw({r.id for r in self.log.records if self.device.was_taken(r)})
            self._migrate(self)
            self.log.merge(self.device.records)
        if self.device.shelf.is_open and owner:
            if self._shown not in ("", owner):
                effect("forget")
            self._shown = owner

    def _merge_the_rooms(self, held: Log) -> None:
        (log, heard), self._heard = self._heard, (self.log, held.records)
        added = held.added_since(heard) if log is self.log else None
        self.log.merge(held.records if added is None else added, vouched=True)

    def _owner(self) -> str:
        if not (link := self.link):
            return self.device.visitor
        known = self.device.owner_for(link.room.member)
        if (owner := link.held.owner) and (owner != self.log.owner or not known):
            gone = [one for one in self.device.records if was_cleared(one.owner, owner)]
            self.was_cleared |= _is_more_than_opening(gone)
            self.device.note_seat(link.room.member, owner)
        return owner or known

    def withdraw(self, record: Record) -> None:
        self.log.withdraw({record.id})
        self.device.erase(lambda one: one[:2] == record[:2])

    def visitors_logs(self) -> list[Log]:
        """Those on this device that hold any work on this subject, the latest first."""
        ours = (r for r in self.device.records if r.subject == self.subject and _is_a_visitors(r))
        return sorted(filter(has_work, logs_of(ours)), key=_last_used, reverse=True)

    @property
    def unclaimed(self) -> Log | None:
        """In a room: work that was done here without a seat, and may be this student's."""
        link, visitor = self.link, self.device.visitor
        if not (link and link.held.owner) or link.is_a_classmate.get(visitor):
            return None
        found = Log(visitor, self.subject, self.device.records)
        return found if has_work(found) else None

    def claim(self) -> None:
        if found := self.unclaimed:
            self.log.merge(one._replace(owner=self.log.owner) for one in found.records)
            self.device.keep(self.log)
            self.device.erase(lambda one: one.owner == found.owner and one.id in found)

    def hand_to(self, visitor: str) -> None:
        """The last visitor's work is put away, where they can find it again."""
        self.device.visitor = visitor

    def put_away(self) -> None:
        self.hand_to(new_visitor())

    def start_afresh(self, erase: bool = False) -> None:
        last = self.device.visitor
        self.device.pass_on()
        self.put_away()
        self.device.erase(lambda one: erase and one.owner == last)

    def _forget_earlier_visitors(self) -> None:
        logs = sorted(logs_of(filter(_is_a_visitors, self.device.records)), key=_last_used)
        latest = dict.fromkeys(log.owner for log in reversed(logs) if has_work(log))
        kept = [self.device.visitor, *list(latest)[:MOST_PUT_AWAY]]
        self.device.erase(lambda one: _is_a_visitors(one) and one.owner not in kept)

    def go_alone(self) -> None:
        self.sit_in(None)
        effect("leave")

    def leave(self) -> None:
        """If the room can't be told, this device still leaves."""
        if link := self.link:
            with suppress(Refused):
                link.room.call("DELETE", "lobby")
            if self.root:
                after_leaving(f"{self.root}join/{link.room.code}")
        self.go_alone()


def has_work(log: Log) -> bool:
    return any(one.kind not in _NOT_WORK for one in log.records)


def _is_more_than_opening(records: list[Record]) -> bool:
    kinds = [one.kind for one in records if one.kind not in ("link", "outline")]
    return kinds not in ([], ["place"])


def _is_a_visitors(record: Record) -> bool:
    return not is_a_seat(record.owner)


def _last_used(log: Log) -> float:
    return log.records[-1].time.timestamp() if log.records else 0
