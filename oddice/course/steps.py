"""A lesson's steps, and what every part that they hold has in common."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from types import FunctionType, MethodType
from typing import Any, Protocol

from oddice.base.messages import tr
from oddice.course.questions import OneOf, Question


class Step:
    """One screen of a lesson: text, pictures, parts, questions, and functions that give any.

    `id` never changes, so the title may. An `extra` step may be skipped, and carries no marks.
    With `marked=False` a step carries none either, but stays in the core.
    """

    def __init__(
        self, id: str, title: str, *content: Any, extra: bool = False, marked: bool = True
    ) -> None:
        self.id, self.title, self.content, self.extra = id, title, content, extra
        self.marked = marked and not extra

    def __repr__(self) -> str:
        return f"Step({self.id!r}, {self.title!r})"


def checks(questions: Iterable[Question | OneOf]) -> list[Step]:
    """A step for each of a lesson's closing questions. Their ids go by place, so add at the end."""
    return [
        Step(f"check-{number}", check_title(number), question)
        for number, question in enumerate(questions, 1)
    ]


def check_title(number: int) -> str:
    # Translators: the title of one of a lesson's closing questions.
    return tr("Check {number}", number=number)


class Entry(Protocol):
    """As much of a `Record` as a part reads."""

    @property
    def id(self) -> str: ...
    @property
    def kind(self) -> str: ...
    @property
    def data(self) -> Mapping[str, Any]: ...


class Part:
    """Something for one student to do. It knows their work only from the records that it reads."""

    kind = "task"
    comes_first = False
    """Whether later steps would give its answer away, or need its data."""

    @property
    def todo(self) -> str:
        """What is still to be done before going on."""
        return ""

    def start(self, seed: int) -> None:
        """The work is now someone else's. Their `seed` is the same on each of their devices."""

    def read(self, records: Sequence[Entry]) -> None:
        """All of its records, oldest first, whenever they change. A damaged one may raise."""

    def sample(self) -> dict[str, Any]:
        """Its data in brief, for the class's picture on the projector."""
        return {}


def last(records: Sequence[Entry], kind: str) -> dict[str, Any]:
    """The data of the latest record of this kind, which is empty if there is none."""
    return next((dict(one.data) for one in reversed(records) if one.kind == kind), {})


def most_done(records: Sequence[Entry]) -> int:
    return max([0, *(one.data["count"] for one in records if one.kind == "done")])


def used_by(item: object) -> Iterator[Part]:
    """The other parts whose work a part or a function shows, unless it has them as globals."""
    for value in vars(item).values() if isinstance(item, Part) else [item]:
        yield from (one for one in _held_by(value) if isinstance(one, Part))


def _held_by(value: object) -> Iterator[object]:
    yield value
    if isinstance(value, partial):
        yield from value.args
    elif isinstance(value, MethodType):
        yield value.__self__
    elif isinstance(value, FunctionType):
        for cell in value.__closure__ or ():
            # A variable that has no value yet.
            with suppress(ValueError):
                yield cell.cell_contents
