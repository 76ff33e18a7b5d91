"""What a lesson's steps are made of."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from oddice.course.work.records import Record

from ..runtime.panel import Panel

if TYPE_CHECKING:
    from .progress import Progress


class Part(Panel):
    """Something for the student to do. A click `keep`s a record, and all else is `read`."""

    comes_first = False
    """Whether later steps would give its answer away, or need its data."""

    progress: Progress
    key: str
    """From its step's id. It is the `step` of its records."""
    is_ours: bool
    """Whether it is the course's, so that every reader of its records has its words."""

    @property
    def kind(self) -> str:
        """As a `Slot` has it."""
        return "task"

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


def last(records: Sequence[Record], kind: str) -> dict[str, Any]:
    """The data of the latest record of this kind, which is empty if there is none."""
    return next((dict(one.data) for one in reversed(records) if one.kind == kind), {})


def most_done(records: Sequence[Record]) -> int:
    return max([0, *(one.data["count"] for one in records if one.kind == "done")])
