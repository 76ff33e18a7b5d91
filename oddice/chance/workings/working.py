"""A worked answer: a few steps beside a picture."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from oddice.base.display import Drawable, frame
from oddice.base.messages import figures, joined, local, trc
from oddice.chance.diagrams import Diagram
from oddice.chance.equations import decimal_equation, equation, in_print, to_figures

if TYPE_CHECKING:
    import pandas as pd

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


@dataclass(frozen=True, repr=False)
class Working(Drawable):
    """How a chance is found by one `method`. `event.working()` makes one."""

    question: str
    method: Method
    methods: tuple[Method, ...]
    """All that suit the question, the plainest first."""
    steps: tuple[Step, ...]
    diagram: Diagram | None = None
    is_a_chance: bool = True
    """Not so where it goes on to a count or a mean."""
    in_decimals: bool = False
    """Whether its `equations` write 0.35 for 7/20, as its question does."""
    significant: int = 0
    """If its question asks for so many figures, it ends with those in place of a percentage."""

    @property
    def answer(self) -> Fraction:
        """The last step's value."""
        return self.steps[-1].value

    @property
    def equations(self) -> list[str]:
        """Each step's arithmetic with its result. A chance at the end is also a percentage."""
        last = len(self.steps) if self.is_a_chance and not self.significant else 0
        write = decimal_equation if self.in_decimals else equation
        lines = [write(one.formula, one.value, n == last) for n, one in enumerate(self.steps, 1)]
        if self.significant:
            lines[-1] = to_figures(lines[-1], self.answer, self.significant)
        return lines

    @property
    def lines(self) -> list[str]:
        """Each step as plain text."""
        return [
            joined(" ", [step.text, figures(in_print(line))])
            for step, line in zip(self.steps, self.equations, strict=True)
        ]

    def describe(self) -> str:
        """The question and its numbered steps, in plain text."""
        numbered = (joined(". ", pair) for pair in enumerate(self.lines, 1))
        return joined("\n", [self.question, *numbered])

    def svg(self) -> str:
        """The whole working as one picture, which needs no stylesheet."""
        from oddice.drawing.workings import svg

        return svg(self)

    def to_frame(self) -> pd.DataFrame:
        """A row for each step, with its `text`, its `formula` and its exact `value`."""
        rows = ((str(local(text)), formula, value) for text, formula, value in self.steps)
        return frame([Step._fields, *rows])

    def __str__(self) -> str:
        return str(local(self.describe()))

    __repr__ = __str__
