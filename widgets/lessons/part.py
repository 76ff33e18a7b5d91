"""What a student works on in a step, and how the core's parts find their views."""

from __future__ import annotations

from collections.abc import Sequence
from functools import singledispatch
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from oddice.course.steps import Part
from oddice.course.work.records import Record

from ..runtime.panel import Panel

if TYPE_CHECKING:
    from .progress import Progress

P = TypeVar("P", bound=Part)


@singledispatch
def view_of(item: object) -> Any:
    """A new view of a part, or a drawing of what a part gives for a later step. Else the item."""
    return item


class PartView(Panel):
    """A question or a task. A click `keep`s a record, and all else is `read`."""

    comes_first = False
    """As a `Part` has it."""

    progress: Progress
    key: str
    """From its step's id. It is the `step` of its records."""
    is_ours: bool
    """Whether it is the course's, so that every reader of its records has its words."""

    @property
    def kind(self) -> str:
        """As a `Slot` has it."""
        raise NotImplementedError

    @property
    def todo(self) -> str:
        """What is still to be done before going on."""
        return ""

    @property
    def seed(self) -> int:
        """The same on each of the student's devices."""
        return self.progress.log.seed(self.key)

    def start(self) -> None:
        """The work is now someone else's: forget whatever is only on the screen."""

    def read(self, records: Sequence[Record]) -> None:
        """All of its records, oldest first, whenever they change. A damaged one may raise."""

    def keep(self, kind: str, /, **data: Any) -> None:
        self.progress.log.add(kind, self.key, **data)
        self.progress.read()

    def sample(self) -> dict[str, Any]:
        """Its data in brief, for the class's picture on the projector."""
        return {}

    def pooled(self) -> dict[str, Any]:
        """Its counts, if its author has pooled it."""
        return {}


class TaskView(PartView, Generic[P]):
    def __init__(self, part: P) -> None:
        self.part, self.comes_first = part, part.comes_first

    @property
    def kind(self) -> str:
        return self.part.kind

    @property
    def todo(self) -> str:
        return self.part.todo

    def start(self) -> None:
        self.part.start(self.seed)

    def read(self, records: Sequence[Record]) -> None:
        self.part.read(records)

    def sample(self) -> dict[str, Any]:
        return self.part.sample()
