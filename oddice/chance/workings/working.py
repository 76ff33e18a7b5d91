"""A worked answer: a few steps beside a picture."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from oddice.base.messages import trc
from oddice.chance.diagrams import Diagram

Method: TypeAlias = Literal["list", "grid", "tree", "venn", "table", "complement", "count"]

METHODS: dict[Method, str] = {
    "list": trc("method", "List"),
    "grid": trc("method", "Grid"),
    "tree": trc("method", "Tree"),
    "venn": trc("method", "Venn diagram"),
    "table": trc("method", "Two-way table"),
    "complement": trc("method", "Complement"),
    "count": trc("method", "Counting"),
}


class Step(NamedTuple):
    """A sentence in plain text. Its `formula`, if it has one, gives its `value` exactly."""

    text: str
    formula: str | None
    value: Fraction


@dataclass(frozen=True)
class Working:
    """How a chance is found by one `method`. `event.working()` makes one."""

    question: str
    method: Method
    methods: tuple[Method, ...]
    """All that suit the question, the plainest first."""
    steps: tuple[Step, ...]
    diagram: Diagram | None = None

    @property
    def answer(self) -> Fraction:
        """The chance, which is the last step's value."""
        return self.steps[-1].value
