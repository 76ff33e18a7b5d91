"""The roles found for a table's columns, and the answers that would set them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from oddice.classroom.choices import Choices, Role, letter, runs
from oddice.classroom.columns import Shape
from oddice.classroom.doubts import Answer
from oddice.classroom.sheet_tables import Table
from oddice.stats.distribution import Distribution
from oddice.text.words import listed

NUMBERS = (Role.RESULT, Role.FACE, Role.COUNT, Role.DIE, Role.DICE)


@dataclass
class Layout:
    """`reasons` say what a column that is left out was taken for. `given` were not inferred."""

    sheet: str
    table: Table
    shapes: list[Shape]
    choices: Choices
    roles: dict[Shape, Role] = field(default_factory=dict)
    reasons: dict[Shape, str] = field(default_factory=dict)
    given: set[Shape] = field(default_factory=set)
    unread: list[Shape] = field(default_factory=list)
    marks: Shape | None = None
    exact: Distribution | None = None

    def having(self, *roles: Role) -> list[Shape]:
        return [shape for shape in self.shapes if self.roles.get(shape) in roles]

    def open(self) -> list[Shape]:
        """The columns of numbers that are not yet accounted for."""
        return [shape for shape in self.shapes if shape.has_numbers and shape not in self.roles]

    def assign(self, shapes: Iterable[Shape], role: Role) -> None:
        self.roles.update(dict.fromkeys(shapes, role))

    def leave(self, shape: Shape, reason: str) -> None:
        self.roles[shape], self.reasons[shape] = Role.IGNORE, reason

    def title(self, shape: Shape) -> str:
        return self.table.title(shape.index)

    def places(self, shapes: list[Shape]) -> str:
        """Such as "columns B and D to F"."""
        table = self.table
        if len(shapes) == 1:
            return table.place(shapes[0].index)
        spans = []
        for run in runs(table.places[shape.index] for shape in shapes):
            names = [str(place + 1) if table.turned else letter(place) for place in run]
            spans += [f"{names[0]} to {names[-1]}"] if len(run) > 2 else names
        span = listed(spans)
        return f"rows {span}" if table.turned else f"columns {span}"

    def answer(self, label: str, **roles: Iterable[Shape]) -> Answer:
        """Each keyword is a role's name."""
        choices = self.choices
        for role, shapes in roles.items():
            for shape in shapes:
                choices = choices.with_role(self.table.letter(shape.index), role, self.sheet)
        return Answer(label, choices)

    def values_answers(self) -> list[Answer]:
        return [
            Answer("Faces of single dice", replace(self.choices, values="faces")),
            Answer("Results of five dice", replace(self.choices, values="results")),
        ]
