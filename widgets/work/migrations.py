"""Moving the whole copies that oddice 0.1.0 and 0.2.0 kept in a browser into records.

Each is on the shelf as `copy TAB`, and stays there until all of it is in records.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from oddice.base.messages import tr
from oddice.course.migrations import course, games
from oddice.course.migrations.copies import Copy, Holder
from oddice.course.migrations.course import Was
from oddice.course.migrations.draft import (
    Draft,
    digest,
    missing_from,
    unless_damaged,
    version_of_steps,
)
from oddice.course.migrations.tasks import READERS
from oddice.course.parts.repeating import Repeated
from oddice.course.steps import Step
from oddice.course.work.guesses import as_asked
from oddice.course.work.log import Log
from oddice.course.work.outline import QUESTIONS, slots_of
from oddice.course.work.owners import is_a_seat
from oddice.course.work.records import BY_HAND, Record, Subject, now
from oddice.games.registry import load_game

from ..runtime.panel import warn
from ..runtime.shelf import Shelf
from .keeper import Keeper
from .link import RoomLink


def door(shelf: Shelf) -> None:
    """A copy also held the seat that a notebook's `lesson.join` had taken."""
    for item in _items(shelf):
        if item.store.get("seat"):
            shelf.put("door", shelf.items.get("door") or item.store["seat"])
            item.change(store=item.store | {"seat": None})


def lab(keeper: Keeper) -> None:
    device, items = keeper.device, _items(keeper.device.shelf)
    for item in sorted(items, key=lambda one: -len(str(one.store.get("rolls")))):
        with item.unless_damaged():
            draft = Draft(device.visitor, keeper.subject, item.time)
            games.add_run(draft, item.store, device.records)
            _put(keeper, draft.records)
            item.remove()


def game(keeper: Keeper) -> None:
    for item, in_room in _due(keeper, keeper.subject):
        with item.unless_damaged():
            if "game" in item.store or "setup" not in item.store:
                load_game(item.store["game"])
            visitor = item.visitor if item.is_aside else keeper.device.visitor
            draft = Draft(in_room.owner if in_room else visitor, keeper.subject, item.time)
            games.add_game(draft, item.store)
            _put(keeper, draft.records)
            item.remove()


def lesson(keeper: Keeper, steps: Sequence[Step]) -> None:
    """To be called again whenever the steps change, as an author's work waits for its part."""
    subject, device = keeper.subject, keeper.device
    plain = subject if subject.version == BY_HAND else Subject(subject.lesson)
    is_the_latest = True
    for item, in_room in _due(keeper, plain):
        with item.unless_damaged():
            owner = in_room.owner if in_room else item.visitors_heir(device.records)
            if not owner:
                item.remove()
                continue
            if is_the_latest and not (in_room or item.is_aside):
                is_the_latest = False
                if not any(one.owner in (owner, device.visitor) for one in device.records):
                    keeper.hand_to(owner)
            _move_lesson(keeper, item, steps, in_room or Log(owner, plain))


def _move_lesson(keeper: Keeper, item: _Item, steps: Sequence[Step], plain: Log) -> None:
    """One copy served the lesson and all its links, and says only by its steps whose it was."""
    ours, gained = course.step_ids(plain.subject), course.steps_gained(plain.subject)
    ids = [step.id for step in steps if step.id not in gained]
    titled = {str(step.title): step.id for step in steps if step.id not in ours}
    copy = Copy(item.store, plain.subject, {t: id for t, id in titled.items() if t not in ids})
    known = _parts(steps, ours) | course.course_parts(plain.subject)
    is_whole = all(key in known or copy.answer(key, None) for key in copy.parts)

    def records(subject: Subject) -> list[Record]:
        draft = Draft(plain.owner, subject, item.time)
        for key in copy.parts:
            copy.add_part(draft, key, known.get(key))
        copy.add_the_rest(draft, known, copy.steps or (ids if is_whole else []))
        return draft.records

    was_tailored = bool(ours) and "steps" in copy.stored and copy.steps != ours
    is_this_link = was_tailored and copy.steps == ids and keeper.subject != plain.subject
    made = records(plain.subject)
    is_in_the_room = any(one.id in plain for one in made if one.kind != "place")
    is_sent = is_a_seat(plain.owner) and Holder.of(item.store).is_sent
    if was_tailored and not is_in_the_room:
        is_within = copy.parts.keys() <= {slot.key for step in steps for slot in slots_of(step)}
        made = [] if is_sent or (is_this_link and is_within) else made
    _put(keeper, made, plain.records)
    if is_this_link:
        # With the ids that the room has given the same work.
        made_there = records(plain.subject._replace(version=version_of_steps(ids)))
        here = [one._replace(version=keeper.subject.version) for one in made_there]
        _put(keeper, here, keeper.log.records)
    is_done = is_whole and not copy.is_damaged and (copy.steps == ids or not was_tailored)
    if is_done or (is_sent and is_in_the_room):
        item.remove()
        return
    if made and not is_a_seat(plain.owner):
        item.change(moved=made[0].id)
    if copy.is_damaged:
        _report(keeper.device.shelf, item.name)


def _parts(steps: Sequence[Step], ours: Sequence[str]) -> dict[str, Was]:
    """Those of an author's or a teacher's steps."""
    known = {}
    for slot in (slot for step in steps if step.id not in ours for slot in slots_of(step)):
        names = (kind.__name__ for kind in type(slot.part).__mro__)
        if slot.kind in QUESTIONS:
            first_among = course.first_among(slot.versions)
            known[slot.key] = Was(slot.kind, slot.versions, first_among=first_among)
        elif name := next((name for name in names if name in READERS), None):
            is_pooled = isinstance(slot.part, Repeated) and slot.part.is_pooled
            words = as_asked(slot.prediction) if slot.prediction else None
            known[slot.key] = Was(name, pooled=is_pooled, words=words)
    return known


def _put(keeper: Keeper, made: Sequence[Record], held: Sequence[Record] = ()) -> None:
    for first in made[:1]:
        log = Log(first.owner, first.subject, [*keeper.device.records, *held])
        for record in missing_from(log, made):
            keeper.device.put(record)


def _due(keeper: Keeper, subject: Subject) -> Iterator[tuple[_Item, Log | None]]:
    """Visitors' copies, and the present seat's with the room's log. No other seat's is read."""
    link, items = keeper.link, _items(keeper.device.shelf)
    if items and link and link.held.owner and link.held.subject != subject:
        link = RoomLink(link.room, subject)
        link.read()
    for item in items:
        holder = None
        with item.unless_damaged():
            holder = Holder.of(item.store)
        if holder and not holder.is_a_seat:
            yield item, None
        elif not holder or (link and not link.held.owner):
            continue
        elif link and holder.sits_in(link.room.member, link.held):
            if holder.was_cleared(link.held.owner):
                item.remove()
            else:
                yield item, link.held
        elif holder.is_sent and (link or keeper.root):
            item.remove()


class _Item:
    def __init__(self, shelf: Shelf, name: str) -> None:
        self._shelf, self.name = shelf, name
        self.store: dict[str, Any] = dict(self._fields["store"])
        self.is_aside = "aside" in self._fields
        # 0.1.0 kept no times, only a list with the latest copy first.
        self.order = self._fields.get(
            "time", 1000 * (now().timestamp() - self._fields.get("nth", 0))
        )
        self.time = min(datetime.fromtimestamp(self.order // 1000, UTC), now())

    @property
    def _fields(self) -> dict[str, Any]:
        return dict(self._shelf.items[self.name])

    @contextmanager
    def unless_damaged(self) -> Iterator[None]:
        with unless_damaged():
            yield
            return
        _report(self._shelf, self.name)

    @property
    def visitor(self) -> str:
        """Tabs that carried on from each other had the same seed."""
        return f"visitor-{digest(self.store.get('seed', self.store))}"

    def visitors_heir(self, records: Sequence[Record]) -> str:
        """Once part of it has `moved`, the rest follows that: to a seat, or out of the device."""
        if not (moved := self._fields.get("moved")):
            return self.visitor
        owners = [one.owner for one in records if one.id == moved]
        return self.visitor if self.visitor in owners else next(filter(is_a_seat, owners), "")

    def change(self, **fields: Any) -> None:
        self._shelf.put(self.name, self._fields | fields)

    def remove(self) -> None:
        self._shelf.put(self.name, None)

    def unpack(self) -> None:
        """Other people's work that it had set aside becomes items of their own."""
        for number, one in enumerate(self.store.pop("aside")):
            with unless_damaged():
                store = one["work"] | {name: one[name] for name in one.keys() - {"work"}}
                aside = {"store": store, "time": self.order - number - 1, "aside": True}
                self._shelf.put(f"copy {digest(one)}", aside)
        self._shelf.put(self.name, self._fields | {"store": self.store} if self.store else None)


def _report(shelf: Shelf, name: str) -> None:
    """Once, that it is damaged."""
    if isinstance(item := shelf.items.get(name), dict) and "reported" not in item:
        shelf.put(name, item | {"reported": True})
        warn(tr("Some of what this browser had kept can't be resumed. It is damaged."))


def _items(shelf: Shelf) -> list[_Item]:
    """The latest first. One that can't be read is left where it is."""
    items = []
    for name in [name for name in shelf.items if name.startswith("copy ")]:
        with unless_damaged():
            items.append(_Item(shelf, name))
            continue
        _report(shelf, name)
    if packed := [item for item in items if isinstance(item.store.get("aside"), list)]:
        for item in packed:
            item.unpack()
        return _items(shelf)
    return sorted(items, key=lambda one: one.order, reverse=True)
