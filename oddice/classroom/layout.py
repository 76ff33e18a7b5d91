"""The roles found for a table's columns, and the answers that would set them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from oddice.classroom.choices import Choices, Role
from oddice.classroom.columns import Shape
from oddice.classroom.doubts import Answer
from oddice.classroom.tables import Table
from oddice.stats.distribution import Distribution
from oddice.words import listed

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
        """Such as "columns B to F"."""
        table, first, last = self.table, shapes[0].index, shapes[-1].index
        if len(shapes) == 1:
            return table.place(first)
        names = [
            str(table.places[shape.index] + 1) if table.turned else table.letter(shape.index)
            for shape in shapes
        ]
        is_run = 2 < len(shapes) == table.places[last] - table.places[first] + 1
        span = f"{names[0]} to {names[-1]}" if is_run else listed(names)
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
