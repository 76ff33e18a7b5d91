"""Which of a student's records of trials still count."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from oddice.course.steps import Entry

E = TypeVar("E", bound=Entry)

BATCHES = ("batch", "typed", "tapped")
"""The kinds of record that hold an experiment's trials."""


def taken_back(records: Iterable[Entry]) -> set[str]:
    """The ids of those that were."""
    return {one.data["id"] for one in records if one.kind == "taken_back"}


def batches_in(records: Sequence[E]) -> list[E]:
    undone = taken_back(records)
    return [one for one in records if one.kind in BATCHES and one.id not in undone]
