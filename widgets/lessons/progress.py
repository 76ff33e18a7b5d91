"""One student's way through a lesson: its steps, and their log of what they have done."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from oddice.course import number_of
from oddice.course.marks.hand_ins import HandIn
from oddice.course.steps import Part, Step
from oddice.course.work.log import Log
from oddice.course.work.outline import part_key
from oddice.course.work.records import BY_HAND, Record, Subject
from oddice.course.work.steps import END, course_steps, places

from ..work import migrations
from ..work.keeper import Keeper
from ..work.link import RoomLink
from .asking import Ask
from .notes import Notes
from .part import PartView
from .step import StepView
from .tailored import Tailored


class Progress:
    def __init__(self, name: str, title: str) -> None:
        self.name, self.title = name, title
        self.steps: list[StepView] = []
        self._views: dict[Part, PartView] = {}
        subject = Subject(name, BY_HAND if number_of(name) else "")
        self.keeper = Keeper(subject, self._migrate)
        self.is_whole = False
        """Whether every cell that adds a step is known to have run."""
        self.is_shut_out = False
        """Whether the work is hidden until the lesson knows whose it is."""
        self.tailored = Tailored(self)
        self._begin()

    def _migrate(self, keeper: Keeper) -> None:
        migrations.lesson(keeper, [view.step for view in self.steps])

    def _begin(self) -> None:
        self.log: Log = self.keeper.log
        self._notes = Notes(self, self.log)
        self._here: str | None = None
        """The id of the step that this page shows. Another of the student's may show another."""
        self._followed: int | None = None
        self._places_seen: set[str] = set()
        self._read: dict[PartView, list[Record]] = {}

    @property
    def link(self) -> RoomLink | None:
        return self.keeper.link

    @property
    def parts(self) -> list[PartView]:
        return [part for step in self.steps for part in step.parts]

    @property
    def hints_locked(self) -> bool:
        """No part then draws a hint or a solution, even one that it showed before."""
        return bool(self.setting("hints_locked"))

    def setting(self, name: str) -> Any:
        """The teacher's setting, in a room. She steers only the room's version of its lesson."""
        settings = self.link.settings if self.link and not self.link.closed else {}
        if name in ("hold", "sent_to") and self.log.subject != (settings.get("lesson"), ""):
            return None
        return settings.get(name)

    @property
    def ids(self) -> list[str]:
        """Of every place, the end included."""
        return [*(step.id for step in self.steps), END]

    def _places(self) -> list[tuple[Record, int]]:
        records = self.log.of("place")
        return list(zip(records, places(records, self.ids[:-1]), strict=True))

    @property
    def at(self) -> int:
        if self._here in (ids := self.ids):
            return ids.index(self._here)
        return next((at for one, at in reversed(self._places()) if one.step == self._here), 0)

    @property
    def reached(self) -> int:
        return max([self.at, *(at for _, at in self._places())])

    @property
    def last_allowed(self) -> int:
        """The furthest place that the teacher allows."""
        end, hold = len(self.steps), self.setting("hold")
        return min(end, hold - 1) if hold else end

    def go(self, at: int) -> None:
        self._here = self.ids[at]
        self._note_place(self._here)

    @property
    def followed(self) -> int | None:
        """The last of the teacher's calls to a step that moved the student, here or before."""
        latest = self.log.latest("followed")
        if self._followed is None and self.setting("times_sent") is not None:
            self._followed = latest.data["times"] if latest else 0
        return self._followed

    def follow(self, at: int, times: int) -> None:
        self._followed = times
        self.log.add("followed", times=times)
        self.go(at)

    def view(self, step: Step) -> StepView:
        return StepView(step, self._views)

    def add(self, step: StepView) -> None:
        """It replaces a step with its id, or the one that its cell made before it had an id."""
        steps, ids = list(self.steps), [old.id for old in self.steps]
        if step.id in ids:
            steps[ids.index(step.id)] = step
        elif any(old.id == step.title and old.title == step.title for old in steps):
            steps[ids.index(step.title)] = step
        else:
            steps.append(step)
        self.arrange(steps)

    def arrange(self, steps: list[StepView]) -> None:
        """Makes these the steps. The new ones take up whatever work the log has for them."""
        new = [step for step in steps if step not in self.steps]
        self.steps = steps
        self.keeper.look_again()
        for step in new:
            self._take_up(step)

    def blocker(self, step: StepView) -> StepView | None:
        """An earlier step that must be done before this one is shown in a notebook."""
        for earlier in self.steps[: self.steps.index(step)]:
            if not earlier.extra and any(part.comes_first and part.todo for part in earlier.parts):
                return earlier
        return None

    def read(self) -> None:
        """Brings the parts and the place up to date with the log."""
        if self.log is not self.keeper.log:
            self._begin()
            for step in self.steps:
                self._take_up(step)
        for step in self.steps:
            self._take_up_questions(step)
            for part in step.parts:
                self._read_into(part)
        found = self._places()
        seen = [at for one, at in found if one.id in self._places_seen]
        if max((at for _, at in found), default=-1) > max(seen, default=-1):
            # The student has got further on another page, or has just come back.
            self._here = [one for one, _ in found if one.id not in self._places_seen][-1].step
        self._places_seen = {one.id for one, _ in found}

    def take_notes(self) -> None:
        """Nothing is kept of a visitor who has only looked."""
        if not self.keeper.is_looking and (self.link or self.log.records):
            self._notes.lesson()
            self._notes.samples()
            if self.steps and (self._here is None or self._here in self.ids):
                self._note_place(self.ids[self.at])

    def hand_in(self) -> HandIn:
        """With this page's steps and its untried questions, which the log may not describe."""
        log = Log(self.log.owner, self.log.subject, self.log.records)
        Notes(self, log).lesson()
        for part in self.parts:
            if isinstance(part, Ask) and not (part.is_ours or part.tries.asked):
                log.add("asked", part.key, **part.asked)
        return HandIn(log)

    def _note_place(self, id: str) -> None:
        if made := self._notes.place(id):
            self._places_seen.add(made.id)

    def _take_up(self, step: StepView) -> None:
        is_ours = step.id in course_steps(self.keeper.subject) and not step.is_added
        for number, part in enumerate(step.fixed_parts, 1):
            self._adopt(part, part_key(step.id, number), is_ours)
        for place, function in enumerate(step.functions, 1):
            function.start(partial(self._adopt_question, f"{step.id} ({place}."))
        self._take_up_questions(step)

    def _take_up_questions(self, step: StepView) -> None:
        """Those that its functions gave. Their keys are their own, so they move no part's work."""
        for place, function in enumerate(step.functions, 1):
            pattern = re.escape(f"{step.id} ({place}.") + r"(\d{1,3})\)"
            found = (re.fullmatch(pattern, key) for key in self.log.steps)
            function.resume(int(one[1]) for one in found if one and self.log.at(one[0], "try"))

    def _adopt_question(self, stem: str, part: PartView, number: int) -> None:
        self._adopt(part, f"{stem}{number})", is_ours=False)

    def _adopt(self, part: PartView, key: str, is_ours: bool) -> None:
        part.progress, part.key, part.is_ours = self, key, is_ours
        part.start()
        self._read.pop(part, None)
        self._read_into(part)

    def _read_into(self, part: PartView) -> None:
        records = self.log.at(part.key)
        if self._read.get(part) != records:
            self._read[part] = records
            if not _can_read(part, records):
                part.read(_readable(part, records))


def _can_read(part: PartView, records: Sequence[Record]) -> bool:
    try:
        part.read(records)
    except Exception:
        return False
    return True


def _readable(part: PartView, records: Sequence[Record]) -> list[Record]:
    """A record may be damaged, or its author may have changed the part. That costs only itself."""
    return [one for one in records if _can_read(part, [one])]
