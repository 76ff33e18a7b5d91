"""One student's way through a lesson: its steps, and what they have done in each."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from oddice.course.handins import HandIn
from oddice.course.outline import part_title
from oddice.text.dates import stamp
from oddice.text.messages import tr

from ..rooms.link import RoomLink
from .outline import Outlined
from .part import Part
from .saving import Copy, Shelf
from .step import Step
from .tailored import Tailored


class Progress:
    at: int
    reached: int
    _resumed: tuple[tuple[int, int], tuple[list[str], int, int]] | None
    """The places that a copy was given here, with the steps and places that it had."""

    def __init__(self, name: str, title: str) -> None:
        self.name, self.title = name, title
        self.steps: list[Step] = []
        self.link: RoomLink | None = None
        """To the room in which the student has a `Seat`."""
        self.is_whole = False
        """Whether every cell that adds a step is known to have run."""
        self.is_shut_out = False
        """Whether the notebook has asked for a seat that it has yet to get."""
        self.tailored = Tailored(self)
        self.restore(None)

    @property
    def parts(self) -> list[Part]:
        return [part for step in self.steps for part in step.parts]

    @property
    def _added(self) -> list[Step]:
        return [step for step in self.steps if step.is_added or step.check]

    @property
    def awaited(self) -> dict[str, Outlined]:
        """The steps that the saved work had, and whose cells may yet be run."""
        if self.is_whole or len(self._added) >= len(self._outline):
            return {}
        ids = {step.id for step in self.steps}
        return {id: one for id, one in self._outline.items() if id not in ids}

    def outline(self) -> dict[str, Outlined]:
        now = {step.id: Outlined.of(step) for step in self._added}
        return {id: now.get(id, old) for id, old in self._outline.items()} if self.awaited else now

    @property
    def has_work(self) -> bool:
        return any(self._shelved().work.values())

    @property
    def hints_locked(self) -> bool:
        """No part then draws a hint or a solution, even one that it showed before."""
        return bool(self.setting("hints_locked"))

    def setting(self, name: str) -> Any:
        """The teacher's setting, in a room. A hold applies only to the room's own lesson."""
        settings = self.link.settings if self.link and not self.link.closed else {}
        if name == "hold" and settings.get("lesson") != self.name:
            return 0
        return settings.get(name)

    def add(self, step: Step) -> None:
        """It replaces a step with its id, or an earlier self that had only a title."""
        steps, ids = list(self.steps), [old.id for old in self.steps]
        if step.id in ids:
            steps[ids.index(step.id)] = step
        elif any(old.id == step.title and old.title == step.title for old in steps):
            steps[ids.index(step.title)] = step
        else:
            steps.append(step)
        self.arrange(steps)

    def arrange(self, steps: list[Step]) -> None:
        """Makes these the steps. The new ones take up whatever work is saved for them."""
        self._shelf = self._shelved()
        new = [step for step in steps if step not in self.steps]
        self.steps = steps
        for step in new:
            self._resume(step)

    def rearrange(self, steps: list[Step]) -> None:
        """As `arrange`. The student stays at their step, or at what now comes in its place."""
        ids, at, reached = [step.id for step in self.steps], self.at, self.reached
        if self._resumed and self._resumed[0] == (at, reached):
            # The copy may have been made at a step that only now arrives.
            ids, at, reached = self._resumed[1]
        self._resumed = None
        self.arrange(steps)
        has_begun = bool(reached) or self.has_work
        self.at = self._place_of(at, ids) if has_begun else 0
        self.reached = max(self.at, self._place_of(reached, ids)) if has_begun else 0

    def _place_of(self, place: int, ids_then: list[str]) -> int:
        ids = [step.id for step in self.steps]
        if place >= len(ids_then):
            return len(ids)
        if ids_then[place] in ids:
            return ids.index(ids_then[place])
        return max((ids.index(id) + 1 for id in ids_then[:place] if id in ids), default=0)

    def blocker(self, step: Step) -> Step | None:
        """An earlier step that must be done before this one is shown in a notebook."""
        for earlier in self._before(step):
            if not earlier.extra and any(part.comes_first and part.todo for part in earlier.parts):
                return earlier
        return None

    def hand_in(self) -> HandIn:
        entries = (entry for part in self.parts for entry in part.entries())
        predictions = tuple((e.prompt, e.text) for e in entries if e.kind == "prediction")
        return replace(self.marks(), student=self.student, saved=stamp(), predictions=predictions)

    def marks(self) -> HandIn:
        """Only the answers, which a room is told of at every click."""
        answers = tuple(answer for part in self.parts for answer in part.answers())
        return HandIn(self.name, self.title, "", "", answers, ())

    def snapshot(self) -> Any:
        work = self._shelved(), self.owner, self.followed, self.outline()
        copy = Copy(self.seed, self.at, self.reached, self.student, *work)
        return copy.write([*(step.id for step in self.steps), *self.awaited])

    def restore(self, saved: Any) -> None:
        copy = Copy.read(saved, self.steps)
        self.seed, self.at, self.reached = copy.seed, copy.at, copy.reached
        self.student, self.owner, self._shelf = copy.student, copy.owner, copy.shelf
        self.followed, self._outline = copy.followed, copy.outline
        self._resumed = None
        if saved and "steps" in saved:
            then = list(saved["steps"]), int(saved.get("at", 0)), int(saved.get("reached", 0))
            self._resumed = (self.at, self.reached), then
        for step in self.steps:
            self._resume(step)

    def _before(self, step: Step) -> list[Step]:
        return self.steps[: self.steps.index(step)]

    def _shelved(self) -> Shelf:
        """The shelf as it would be with the present parts' work put back on it."""
        present = {part.key: part.snapshot() for part in self.parts}
        return Shelf(self._shelf.work | present, self._shelf.origins, self._shelf.seeds)

    def _resume(self, step: Step) -> None:
        earlier, title = self._before(step), step.title
        if any(other.title == title for other in earlier):
            title = tr("{title} (step {n})", title=title, n=len(earlier) + 1)
        title_is_free = all(other.id != title for other in self.steps)
        for number, part in enumerate(step.fixed_parts, 1):
            ending = f" ({number})" if number > 1 else ""
            key, old_key = step.id + ending, (step.formerly or title) + ending
            if title_is_free:
                self._shelf.inherit(key, old_key)
            part.progress, part.key, part.title = self, key, part_title(title, number)
            part.origin = self._shelf.origins.get(key, old_key if step.formerly else key)
            part.seed = self._shelf.seeds.get(key, self.seed)
            part.restore(self._shelf.work.get(key))
        for place, function in enumerate(step.functions, 1):
            # Keys of their own, so that they move no other part's saved work.
            stem = f"{step.id} ({place}."
            pattern = re.compile(re.escape(stem) + r"(\d{1,3})\)")
            found = (pattern.fullmatch(key) for key, work in self._shelf.work.items() if work)
            saved = [int(one[1]) for one in found if one]
            function.resume(saved, partial(self._adopt, step, title, stem))

    def _adopt(self, step: Step, title: str, stem: str, part: Part, number: int) -> None:
        part.progress, part.key = self, f"{stem}{number})"
        part.origin, part.seed = part.key, self._shelf.seeds.get(part.key, self.seed)
        for place, one in enumerate(step.parts, 1):
            one.title = part_title(title, place)
        part.restore(self._shelf.work.get(part.key))
