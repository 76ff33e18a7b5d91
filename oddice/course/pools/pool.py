"""One picture of a whole class's data."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from oddice.base.markup import Html
from oddice.course.samples import Sample


class Pooled(NamedTuple):
    picture: Html
    findings: Sequence[str]
    """Sentences to go under it."""


class Pool(NamedTuple):
    id: str
    title: str
    draw: Callable[[Sequence[Sample], bool], Pooled | None]
    """From the samples, and whether the exact answer is revealed. None until there is data."""
    reveals: str = ""
    """The words on the teacher's switch, if there is anything to reveal."""
