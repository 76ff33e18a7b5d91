"""A browser's or a room's copy of a lesson, in its versions 1 to 4, and whose a copy was."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from oddice.base.errors import whole
from oddice.course.migrations import answers
from oddice.course.migrations.course import Was, first_titles, new_key, step_of
from oddice.course.migrations.draft import Draft, digest, fitted, unless_damaged
from oddice.course.migrations.tasks import READERS, Saved, fingerprint
from oddice.course.work.log import Log
from oddice.course.work.records import Record, Subject
from oddice.course.work.steps import END

LAST_VERSION = 4
_NOT_WORK = ("room", "code", "cleared", "kept", "aside", "seat", "setup")


class Copy:
    """`titled` has the ids of an author's steps by title, under which work may have been begun."""

    def __init__(
        self, stored: Mapping[str, Any], subject: Subject, titled: Mapping[str, str] | None = None
    ) -> None:
        self.stored, self.version = stored, int(stored.get("version", 1))
        if self.version > LAST_VERSION:
            raise ValueError(self.version)
        self.is_damaged = False
        """Whether some part that was asked for could not be read."""
        for name in ("seed", "at", "reached"):
            whole(stored.get(name, 0), name, 0, 2**48)
        self._first = first_titles(subject)
        self._titles = {id: title for title, id in self._first.items()}
        self._titled, self._ids = dict(titled or {}), list(stored.get("steps", ()))
        self.steps = [self.key_of(id) for id in self._ids] or list(self._first.values())
        """The ids that it had, which version 1 of an author's lesson doesn't tell."""
        self.parts: dict[str, Saved] = {}
        for old, work in stored.get("parts", {}).items():
            key = self.key_of(old)
            if work and (key == old or key not in self.parts):
                self.parts[key] = Saved(key, work, *self._chance_of(old, key))

    def key_of(self, old: str) -> str:
        if old in self._first and old not in self._ids:
            return self._first[old]
        step, ending = (old, "") if old in self._titled else step_of(old)
        return self._titled[step] + ending if step in self._titled else new_key(old)

    def _chance_of(self, old: str, key: str) -> tuple[int, str]:
        seed = self.stored.get("seeds", {}).get(old, self.stored["seed"])
        return seed, self.stored.get("origins", {}).get(old, self._titles.get(key, old))

    def answer(self, key: str, was: Was | None) -> answers.Answered | None:
        """None unless it has work on that question, and that can be read."""
        _, work, seed, origin = self.parts.get(key, Saved(key, None, 0, key))
        match work:
            case [list(), bool(), bool(), _, dict()]:
                return answers.of_a_function(work)
            case [list(), bool(), bool(), *_] if was and was.versions:
                return answers.in_a_copy(work, was, seed, origin, self.version)
        return None

    def add_part(self, draft: Draft, key: str, was: Was | None) -> None:
        with unless_damaged():
            if answer := self.answer(key, was):
                answers.add_answer(draft, key, answer, was)
            elif was:
                READERS[was.kind](draft, self.parts[key], was)
            return
        self.is_damaged = True

    def add_the_rest(
        self, draft: Draft, known: Mapping[str, Was], ids: Sequence[str], with_place: bool = True
    ) -> None:
        """The student's name and place, and the variants that they have seen but not tried."""
        stored = self.stored
        with unless_damaged():
            if stored.get("student"):
                draft.add("name", name=fitted(stored["student"]))
        with unless_damaged():
            for key in ids[: stored.get("reached", 0) + 1] if self.parts else ():
                if (was := known.get(key)) and was.variants[1:] and key not in self.parts:
                    variant = answers.drawn(was, *self._chance_of(key, key), self.version < 4)
                    draft.add("asked", key, "", variant=variant)
        with unless_damaged():
            if with_place and ids and stored.keys() & {"at", "reached"}:
                add_place(draft, ids, stored.get("at", 0), stored.get("reached", 0))


def add_place(draft: Draft, ids: Sequence[str], at: int, reached: int, **data: bool) -> None:
    furthest, here = ([*ids, END][min(max(place, 0), len(ids))] for place in (reached, at))
    if furthest != here:
        draft.add("place", furthest, furthest)
    draft.add("place", here, furthest, **data)


def line_record(draft: Draft, line: str, followed: int) -> Record:
    """A seat's copies shared a random `line`. By this record's id a device still knows its own."""
    made = Record(_line_id(line), draft.owner, *draft.subject, "", "followed", draft.time, {})
    return Record.read(made._replace(data={"times": followed}).written())


def _line_id(line: str) -> str:
    return digest("line", line)


class Holder(NamedTuple):
    """The seat whose work a browser's copy was, if any."""

    token: str
    """Its fingerprint."""
    cleared: int | None
    line: str
    is_sent: bool
    """Whether its room had all of it."""

    @classmethod
    def of(cls, stored: Mapping[str, Any]) -> "Holder":
        line, revision, sent = stored.get("kept", ("", 0, ""))
        work = {name: value for name, value in stored.items() if name not in _NOT_WORK}
        in_room = {"version": 1, "line": line, "work": work}
        now = fingerprint(json.dumps(in_room, separators=(",", ":"), sort_keys=True))
        token = stored.get("room", [""])[0]
        return cls(token, stored.get("cleared", 0), line, revision > 0 and sent == now)

    @property
    def is_a_seat(self) -> bool:
        return bool(self.token or self.line)

    def sits_in(self, member: str, in_room: Log) -> bool:
        return self.token == fingerprint(member) or _line_id(self.line) in in_room

    def was_cleared(self, owner: str) -> bool:
        return self.cleared is not None and not owner.endswith(f"-{self.cleared}")
