"""What a lesson's steps are made of."""

from __future__ import annotations

import zlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from oddice.course.handins import Answer
from oddice.dice import generator
from oddice.rooms.work import Entry

from ..runtime.panel import Panel

if TYPE_CHECKING:
    from numpy.random import Generator

    from .progress import Progress


class Part(Panel):
    """Something for the student to do. Its chance comes from the student's own seed."""

    comes_first = False
    """Whether later steps would give its answer away, or need its data."""

    progress: Progress
    key: str
    """From its step's id. Saved work and hand-ins are keyed by it."""
    origin: str
    """The key that it had first, which seeds its dice and labels its work in a room."""
    title: str
    seed: int

    @property
    def todo(self) -> str:
        """What is still to be done before going on."""
        return ""

    def rng(self, *mix: int) -> Generator:
        return generator(self.seed, zlib.crc32(self.origin.encode()), *mix)

    def rolls(self) -> dict[str, list[Any]]:
        """For the class's pool, in batches that each have a lasting id."""
        return {}

    def entries(self) -> Iterable[Entry]:
        """For the teacher's page."""
        return ()

    def answers(self) -> Iterable[Answer]:
        """For the hand-in."""
        return ()
