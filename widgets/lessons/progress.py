"""One student's way through a lesson: its steps, what they have done, and their room."""

import secrets
import time
from dataclasses import dataclass
from typing import Any

from oddice.course.handins import HandIn
from oddice.course.prose import prose
from oddice.course.questions import OneOf, Question
from oddice.dice import whole
from oddice.drawing.drawable import Drawable
from oddice.drawing.markup import Child, Html, h
from oddice.errors import InvalidInput, quote
from oddice.odicey import Position
from oddice.rooms.client import Room
from oddice.rooms.work import Entry

from ..controls import columns, figure
from ..panel import Panel
from ..rooms.link import RoomLink, fingerprint
from .asking import Ask
from .part import Part


@dataclass
class Step:
    title: str
    content: list[Any]
    extra: bool = False

    @property
    def parts(self) -> list[Part]:
        return [item for item in self.content if isinstance(item, Part)]

    @property
    def todo(self) -> str:
        return "" if self.extra else next(filter(None, (part.todo for part in self.parts)), "")

    def render(self) -> Child:
        blocks: list[Child] = []
        for before, item in zip([None, *self.content], self.content, strict=False):
            beside = isinstance(before, Position) and isinstance(item, Part)
            blocks.append(columns(blocks.pop(), _shown(item)) if beside else _shown(item))
        return blocks


def _shown(item: Any) -> Child:
    if isinstance(item, Panel):
        return h("div", item.render(), class_="od-stack", data_focus=True)
    if isinstance(item, Drawable) or (isinstance(item, Html) and item.startswith("<svg")):
        return figure(item)
    if isinstance(item, str):
        return item if isinstance(item, Html) else h("div", prose(item), class_="od-prose")
    return _shown(item()) if callable(item) else item


class Progress:
    _member: str
    _confirmed: set[str]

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

    def add(self, title: str, content: tuple[Any, ...], extra: bool = False) -> None:
        """A step with the same title is replaced, so that a cell can be run again."""
        for item in content:
            if not isinstance(item, str | Drawable | Panel | Question | OneOf) and not callable(
                item
            ):
                raise InvalidInput(
                    f"A step holds text, pictures, parts and questions, not {quote(item)}."
                )
        self._saved |= {part.key: part.snapshot() for part in self.parts}
        step = Step(
            title, [Ask(i) if isinstance(i, Question | OneOf) else i for i in content], extra
        )
        for index, part in enumerate(step.parts):
            part.progress, part.key = self, title + f" ({index + 1})" * bool(index)
            part.restore(self._saved.get(part.key))
        place = next((i for i, old in enumerate(self.steps) if old.title == title), len(self.steps))
        self.steps[place : place + 1] = [step]

    def blocker(self, title: str) -> Step | None:
        """An earlier step that must be done before this one is shown in a notebook."""
        earlier = self.steps[: [step.title for step in self.steps].index(title)]
        return next(
            (s for s in earlier if not s.extra and any(p.comes_first and p.todo for p in s.parts)),
            None,
        )

    def join(self, room: Room | None) -> None:
        member = fingerprint(room.member) if room else ""
        if room and self._member not in ("", member):
            self.restore(None)  # The tablet has changed hands.
        if room and not (self.link and self._member == member):
            self.link = RoomLink(room)
            self.link.confirmed = self._confirmed if self._member == member else set()
            self._member = member
            self.sync(poll=True)

    def sync(self, poll: bool = False) -> None:
        if not self.link:
            return
        where = f"{self.reached + 1} of {len(self.steps) + 1}"
        entries = [
            Entry(
                "", "step", "step", text=where, detail="\n".join(step.title for step in self.steps)
            ),
            *(e for part in self.parts for e in part.entries()),
        ]
        rolls = {name: batch for part in self.parts for name, batch in part.rolls().items()}
        self.link.sync(
            rolls, [e._replace(lesson=self.name[:100], label=e.label[:100]) for e in entries], poll
        )
        self._confirmed = self.link.confirmed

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
            "seed": self.seed,
            "at": self.at,
            "reached": self.reached,
            "student": self.student,
            "parts": parts,
            "room": room,
        }

    def restore(self, saved: Any) -> None:
        saved = saved or {}
        self.seed = whole(saved.get("seed", secrets.randbits(48)), "The seed", 0, 2**48)
        self.at, self.reached = (
            whole(saved.get(k, 0), "The step", 0, 1000) for k in ("at", "reached")
        )
        self.student = str(saved.get("student", ""))
        self._saved: dict[str, Any] = dict(saved.get("parts", {}))
        self._member, confirmed = saved.get("room", ("", ()))
        self._confirmed = set(map(str, confirmed))
        self.link = None
        for part in self.parts:
            part.restore(self._saved.get(part.key))
