"""The steps that a lesson has once it is tailored."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import count
from typing import Any, NamedTuple

from oddice.base.messages import joined, tr
from oddice.course import lessons
from oddice.course.parts.predictions import Prediction
from oddice.course.questions import Marking, OneOf, Question, versions_of
from oddice.course.steps import Part, Step, used_by
from oddice.course.tailoring import Tailoring
from oddice.course.tailoring.additions import AddedLab

__all__ = ["Heading", "Slot", "needs", "outline", "tailored_steps"]

QUESTIONS = tuple(Marking)


class Slot(NamedTuple):
    """A question or a task in a step."""

    key: str
    """The `step` of its records."""
    kind: str
    """A question's `Marking`, or "prediction", or "task"."""
    versions: tuple[Question, ...] = ()
    part: Part | None = None
    """Shared by all who read the outline, so it is never given anyone's work."""

    def version(self, variant: int) -> Question:
        return self.versions[variant % len(self.versions)]

    @property
    def prediction(self) -> Prediction | None:
        return self.part if isinstance(self.part, Prediction) else None

    @property
    def options(self) -> Sequence[str]:
        """Of a prediction that is a choice."""
        return self.prediction.options if self.prediction else ()


class Heading(NamedTuple):
    id: str
    title: str
    extra: bool
    slots: tuple[Slot, ...]
    marked: bool = True

    @property
    def questions(self) -> tuple[Slot, ...]:
        return tuple(slot for slot in self.slots if slot.kind in QUESTIONS)


@lru_cache(maxsize=64)
def outline(tailoring: Tailoring) -> tuple[Heading, ...]:
    """The steps in a student's order, without the hand-in.

    >>> [step.id for step in outline(Tailoring(2, frozenset({"roll-few"})))][:4]
    ['warm-up', 'predict', 'roll-many', 'compare-many']
    """
    steps = tailored_steps(tailoring, _course(tailoring.lesson))
    return tuple(
        Heading(step.id, step.title, step.extra, tuple(slots_of(step)), step.marked)
        for step in steps
    )


def tailored_steps(tailoring: Tailoring, course: Sequence[Step]) -> list[Step]:
    """From the `course`'s steps of that lesson. One that needs a left-out step goes with it."""
    needed = needs(tailoring.lesson)
    gone = {step.id for step in course if tailoring.left_out & {step.id, *needed[step.id]}}
    lost = {item for step in course if step.id in gone for item in _parts(step)}
    steps: list[Step] = []
    unplaced = list(tailoring.questions)
    asked, tried = count(1), count(1)
    for step in (*course, None):
        if step and step.id not in gone:
            steps.append(_without_reminders(step, lost))
        for own in [one for one in unplaced if step is None or one.after == step.id]:
            unplaced.remove(own)
            if isinstance(own, AddedLab):
                steps += own.steps(next(tried))
            else:
                steps.append(Step(own.id, own_title(next(asked)), own.asked()))
    return steps


def own_title(number: int) -> str:
    return tr("Teacher’s question {n}", n=number)


def part_key(step: str, number: int) -> str:
    return f"{step} ({number})" if number > 1 else step


def titled_slots(steps: Sequence[Heading]) -> Iterator[tuple[Heading, list[tuple[Slot, str]]]]:
    """Each step with its slots, and for each of those a title that no other has."""
    seen = set()
    for place, step in enumerate(steps, 1):
        title = step.title
        if title in seen:
            title = tr("{title} (step {n})", title=title, n=place)
        seen.add(step.title)
        yield step, [(slot, part_title(title, n)) for n, slot in enumerate(step.slots, 1)]


def part_title(title: str, number: int) -> str:
    """A step's first part has the step's own title."""
    return joined("", [title, f" ({number})"]) if number > 1 else title


def numbered(number: int | str, title: str) -> str:
    return joined(". ", [number, title])


@cache
def needs(lesson: int) -> dict[str, tuple[str, ...]]:
    """For each step, the ids of all those that it can't do without."""
    homes: dict[Part, str] = {}
    needed: dict[str, tuple[str, ...]] = {}
    for step in _course(lesson):
        homes = dict.fromkeys(_parts(step), step.id) | homes
        used = (part for item in step.content if not _is_reminder(item) for part in used_by(item))
        direct = [homes[part] for part in used if homes[part] != step.id]
        every = (*direct, *(id for home in direct for id in needed[home]))
        needed[step.id] = tuple(dict.fromkeys(every))
    return needed


@cache
def _course(lesson: int) -> tuple[Step, ...]:
    return tuple(lessons.steps(lesson))


def _parts(step: Step) -> list[Part]:
    return [item for item in step.content if isinstance(item, Part)]


def _is_reminder(item: Any) -> bool:
    """A step stands without its "You predicted…"."""
    return callable(item) and all(isinstance(part, Prediction) for part in used_by(item))


def _without_reminders(step: Step, lost: set[Part]) -> Step:
    kept = (item for item in step.content if not (_is_reminder(item) and lost & {*used_by(item)}))
    return Step(step.id, step.title, *kept, extra=step.extra, marked=step.marked)


def slots_of(step: Step) -> Iterator[Slot]:
    parts = (item for item in step.content if isinstance(item, Part | Question | OneOf))
    for number, part in enumerate(parts, 1):
        key = part_key(step.id, number)
        if isinstance(part, Part):
            yield Slot(key, part.kind, (), part)
        else:
            versions = versions_of(part)
            yield Slot(key, versions[0].marking.value, versions)
