"""A class in one lesson: who is at which step, how each question went, and who is stuck."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from oddice.course.entries import Place, place_in, titles_in
from oddice.course.outcomes import Outcome
from oddice.course.outline import Heading, Slot
from oddice.course.questions import Question
from oddice.course.reading_back import read_entry
from oddice.rooms.work import Entry
from oddice.text.messages import joined, tr

__all__ = ["ClassGrid", "Column", "Learner"]

HAND_IN = "hand-in"
STUCK_AFTER = 5 * 60
"""Seconds at one step without earning a mark."""
AWAY_AFTER = 30 * 60
"""Seconds with nothing sent, after which a student has more likely left than stuck."""
_LEARNT = "learnt"
_SENDING = ("ChoicePrediction", "DrawnPrediction", "NumberPrediction", _LEARNT)
_MOST_LEARNT = 80


class Column(NamedTuple):
    """A question, a prediction, or a step that has neither."""

    step: int
    title: str
    label: str = ""
    versions: tuple[Question, ...] = ()

    @property
    def key(self) -> str:
        return self.label or f"step {self.step}"


@dataclass
class Learner:
    place: Place | None = None
    moved: int = 0
    """When they came to their step, or last earned a mark. 0 if the room doesn't know."""
    seen: int = 0
    work: dict[str, Entry] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)


class ClassGrid:
    """From a room's answer to `GET grid`.

    A teacher's own lesson has no `steps` to give, so they are learnt from its students' pages.
    """

    def __init__(self, reply: Mapping[str, Any], steps: Sequence[Heading] | None) -> None:
        self.now: int = reply["now"]
        self._settings = reply["settings"]
        self.learners: dict[int, Learner] = {}
        for student, saved, *fields in reply["entries"]:
            entry, learner = Entry(*fields), self.learners.setdefault(student, Learner())
            learner.seen = max(learner.seen, saved)
            if entry.kind == "step":
                learner.place, learner.moved = place_in(entry), saved
                learner.titles = titles_in(entry) if steps is None else {}
            else:
                learner.work[entry.label] = entry
        self.steps = list(_learnt(self.learners.values()) if steps is None else steps)
        self._places = {step.id: index for index, step in enumerate(self.steps) if step.id}
        self.columns = [
            column for index, step in enumerate(self.steps) for column in _columns(index, step)
        ]
        if self.steps:
            self.columns.append(Column(len(self.steps), tr("Hand in")))

    def at(self, learner: Learner) -> int | None:
        return self._here(learner.place, learner.place.at) if learner.place else None

    def reached(self, learner: Learner) -> int | None:
        return self._here(learner.place, learner.place.reached) if learner.place else None

    def _here(self, place: Place, index: int) -> int:
        """A student's page may not have heard yet that the lesson was tailored."""
        if not place.ids or not self._places:
            return min(index, len(self.steps))
        if index < len(place.ids) and place.ids[index] in self._places:
            return self._places[place.ids[index]]
        later = (self._places[id] for id in place.ids[index:] if id in self._places)
        return next(later, len(self.steps))

    def is_away(self, learner: Learner) -> bool:
        return self.now - learner.seen >= AWAY_AFTER

    def minutes_stuck(self, learner: Learner) -> int:
        """0 for one who is getting on, has finished, has left, or waits for the teacher."""
        at, hold = self.at(learner), self._settings["hold"]
        if at is None or not learner.moved or self.is_away(learner) or self._settings["paused"]:
            return 0
        has_finished = self.reached(learner) == len(self.steps)
        if has_finished or (hold and at >= hold - 1 and self._has_done(learner, at)):
            return 0
        stayed = self.now - max(learner.moved, self._settings["resumed"])
        return stayed // 60 if stayed >= STUCK_AFTER else 0

    def _has_done(self, learner: Learner, step: int) -> bool:
        """A question with only wrong answers is not done."""
        if learner.place and learner.place.has_a_task:
            return False
        labels = [column.label for column in self.columns if column.step == step and column.label]
        sent = (learner.work.get(label) for label in labels)
        return all(entry and entry.text and entry.outcome != Outcome.WRONG for entry in sent)

    def named_work(self, names: Mapping[int, str]) -> list[tuple[str, Entry]]:
        """The entries that have a column, in its order and with its title as their label."""
        return [
            (names[student], read_entry(learner.work[column.label])._replace(label=column.title))
            for column in self.columns
            for student, learner in self.learners.items()
            if column.label in learner.work and student in names
        ]


def _columns(index: int, step: Heading) -> list[Column]:
    slots = [slot for slot in step.slots if slot.versions or slot.kind in _SENDING]
    if not slots:
        return [Column(index, step.title)]
    if len(slots) == 1:
        return [Column(index, step.title, slots[0].label, slots[0].versions)]
    return [
        Column(index, joined("", [step.title, f" ({number})"]), slot.label, slot.versions)
        for number, slot in enumerate(slots, 1)
    ]


def _learnt(learners: Collection[Learner]) -> list[Heading]:
    """The steps that most students have, each with the work that has come from it."""
    versions = Counter((one.place.titles, one.place.ids) for one in learners if one.place)
    if not versions:
        return []
    titles, ids = versions.most_common(1)[0][0]
    parts = {label: one.titles.get(label, label) for one in learners for label in one.work}
    slots = defaultdict[int, list[Slot]](list)
    for label, title in sorted(parts.items(), key=lambda part: part[1])[:_MOST_LEARNT]:
        if (index := _step_of(label, title, titles, ids)) is not None:
            slots[index].append(Slot(label, label, _LEARNT, ()))
    return [
        Heading(ids[index] if len(ids) == len(titles) else "", title, False, tuple(slots[index]))
        for index, title in enumerate(titles[:_MOST_LEARNT])
    ]


def _step_of(label: str, title: str, titles: Sequence[str], ids: Sequence[str]) -> int | None:
    """A part is named as its step is, or with its number in brackets after that."""
    for name, names in ((label, ids), (title, titles)):
        for guess in (name, name.rpartition(" (")[0]):
            if guess in names:
                return names.index(guess)
    return None
