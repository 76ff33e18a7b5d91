"""One student's way through a lesson: its steps, what they have done, and their room."""

import secrets
import time
from typing import Any

from oddice.course.entries import legend
from oddice.course.handins import HandIn
from oddice.dice import whole
from oddice.errors import InvalidInput
from oddice.rooms.client import Room
from oddice.rooms.work import Entry

from ..rooms.link import RoomLink, fingerprint
from .part import Part
from .step import Step

VERSION = 3
_LONGEST_LABEL = 100


class Progress:
    _member: str
    _code: str
    _confirmed: set[str]
    _cleared: int | None
    unclaimed: bool
    """Whether the work was here before this student joined. None is sent until they claim it."""
    was_cleared: bool

    def __init__(self, name: str, title: str) -> None:
        self.name, self.title = name, title
        self.steps: list[Step] = []
        self.link: RoomLink | None = None
        self.restore(None)

    @property
    def parts(self) -> list[Part]:
        return [part for step in self.steps for part in step.parts]

    def setting(self, name: str) -> Any:
        """The teacher's setting, in a room. A hold applies only to the room's own lesson."""
        settings = self.link.settings if self.link and not self.link.closed else {}
        return settings.get(name) if name != "hold" or settings.get("lesson") == self.name else 0

    def add(self, step: Step) -> None:
        """It replaces a step with its id, or an earlier self that had only a title."""
        ids = [old.id for old in self.steps]
        untitled = [old.id for old in self.steps if old.id == old.title == step.title]
        place = next((ids.index(id) for id in (step.id, *untitled) if id in ids), len(ids))
        self.arrange([*self.steps[:place], step, *self.steps[place + 1 :]])

    def arrange(self, steps: list[Step]) -> None:
        """Makes these the steps. The new ones take up whatever work is saved for them."""
        self._saved |= {part.key: part.snapshot() for part in self.parts}
        new = [step for step in steps if step not in self.steps]
        self.steps = steps
        for step in new:
            self._resume(step)

    def _resume(self, step: Step) -> None:
        earlier = self.steps[: self.steps.index(step)]
        title = step.title
        if any(other.title == title for other in earlier):
            title = f"{title} (step {len(earlier) + 1})"
        title_is_free = all(other.id != title for other in self.steps)
        for number, part in enumerate(step.parts, 1):
            ending = f" ({number})" if number > 1 else ""
            key, old_key = step.id + ending, (step.formerly or title) + ending
            if title_is_free and self._saved.get(old_key) and not self._saved.get(key):
                self._saved[key] = self._saved.pop(old_key)
                self._origins.setdefault(key, self._origins.pop(old_key, old_key))
            part.progress, part.key, part.title = self, key, title + ending
            part.origin = self._origins.get(key, old_key if step.formerly else key)
            part.restore(self._saved.get(key))

    def blocker(self, step: Step) -> Step | None:
        """An earlier step that must be done before this one is shown in a notebook."""
        earlier = self.steps[: self.steps.index(step)]
        return next(
            (s for s in earlier if not s.extra and any(p.comes_first and p.todo for p in s.parts)),
            None,
        )

    def join(self, room: Room | None, shared_device: bool = False) -> None:
        if not room or (self.link and self.link.room.member == room.member):
            return
        self.link = RoomLink(room)
        self.unclaimed = False
        if self._member == fingerprint(room.member):
            self.link.confirmed = self._confirmed
        elif (self._member or shared_device) and (self.snapshot() or {}).get("parts"):
            self.unclaimed = True
        elif self._member:
            self.start_afresh()
        else:
            self.claim()
        self.sync(poll=True)

    def claim(self) -> None:
        """The work is this student's. Rolls that the room may have already are not sent again."""
        if not self.link:
            return
        room = self.link.room
        pooled = {name for part in self.parts for name in part.rolls()}
        self.link.confirmed = self._confirmed & pooled if self._code in ("", room.code) else set()
        self._member, self._code = fingerprint(room.member), room.code
        self._cleared, self.unclaimed = None, False

    def start_afresh(self) -> None:
        """The work goes, and the seat stays."""
        link = self.link
        self.restore(None)
        self.link = link
        self.claim()

    def sync(self, poll: bool = False) -> None:
        if not (link := self.link):
            return
        if self.unclaimed:
            link.sync({}, (), poll)
            return
        self._send(link, poll)
        if self._cleared is None:
            self._cleared = link.cleared
        elif link.cleared not in (None, self._cleared):
            self.start_afresh()
            self._cleared, self.was_cleared = link.cleared, True

    def _send(self, link: RoomLink, poll: bool) -> None:
        where = f"{self.reached + 1} of {len(self.steps) + 1}"
        work = [(part, entry) for part in self.parts for entry in part.entries()]
        labels = legend(
            {entry.label[:_LONGEST_LABEL]: part.title[:_LONGEST_LABEL] for part, entry in work}
        )
        titles = "\n".join(step.title for step in self.steps)
        entries = [
            entry._replace(lesson=self.name[:_LONGEST_LABEL], label=entry.label[:_LONGEST_LABEL])
            for entry in (
                Entry("", "step", "step", labels, text=where, detail=titles),
                *(entry for _, entry in work),
            )
        ]
        rolls = {name: batch for part in self.parts for name, batch in part.rolls().items()}
        link.sync(rolls, entries, poll, self._cleared)
        self._confirmed = link.confirmed

    def hand_in(self) -> HandIn:
        entries = (entry for part in self.parts for entry in part.entries())
        predictions = tuple((e.prompt, e.text) for e in entries if e.kind == "prediction")
        answers = tuple(answer for part in self.parts for answer in part.answers())
        saved = time.strftime("%Y-%m-%d %H:%M")
        return HandIn(self.name, self.title, self.student, saved, answers, predictions)

    def snapshot(self) -> Any:
        parts = self._saved | {part.key: part.snapshot() for part in self.parts}
        parts = {key: saved for key, saved in parts.items() if saved}
        if not parts and not self.reached:
            return None
        room = [self._member, sorted(self._confirmed)]
        return {
            "version": VERSION,
            "seed": self.seed,
            "at": self.at,
            "reached": self.reached,
            "steps": [step.id for step in self.steps],
            "student": self.student,
            "parts": parts,
            "origins": dict(self._origins),
            "room": room,
            "code": self._code,
            "cleared": self._cleared,
        }

    def restore(self, saved: Any) -> None:
        saved = saved or {}
        version = whole(saved.get("version", 1), "The version", 1, 2**31)
        if version > VERSION:
            raise InvalidInput("It comes from a newer oddice.")
        self.seed = whole(saved.get("seed", secrets.randbits(48)), "The seed", 0, 2**48)
        ids = saved.get("steps", [step.id for step in self.steps if step.formerly])
        self.at, self.reached = (self._place(saved.get(k, 0), ids) for k in ("at", "reached"))
        self.student = str(saved.get("student", ""))
        self._saved: dict[str, Any] = dict(saved.get("parts", {}))
        self._origins: dict[str, str] = {
            key: str(old) for key, old in saved.get("origins", {}).items()
        }
        if version == 1:
            self._move_replaced_checks()
        self._member, confirmed = saved.get("room", ("", ()))
        self._confirmed = set(map(str, confirmed))
        self._code, cleared = str(saved.get("code", "")), saved.get("cleared", 0)
        self._cleared = None if cleared is None else whole(cleared, "A count", 0, 2**31)
        self.link, self.unclaimed, self.was_cleared = None, False, False
        for step in self.steps:
            self._resume(step)

    def _place(self, saved: Any, ids_then: list[str]) -> int:
        """Where a saved place is now, though steps may have been added or moved since."""
        place, ids = whole(saved, "The step", 0, 1000), [step.id for step in self.steps]
        if place < len(ids_then):
            return ids.index(ids_then[place]) if ids_then[place] in ids else place
        was_handing_in = ids_then and ids_then[-1] in ids
        return len(ids) if was_handing_in else place

    def _move_replaced_checks(self) -> None:
        """In version 1, "Check 1" was the first question of the last call of `Lesson.check`."""
        owners = {f"Check {step.check}": step.id for step in self.steps if step.check}
        moves = {old: new for old, new in owners.items() if old != new and old in self._saved}
        work = {new: self._saved.pop(old) for old, new in moves.items()}
        self._saved |= work
        self._origins |= {old: f"{old} (first set)" for old in moves}
        self._origins |= {new: old for old, new in moves.items()}
