"""The roles found for a table's columns, and the answers that would set them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from oddice.base.messages import tr, trc
from oddice.base.words import listed
from oddice.chance.distribution import Distribution
from oddice.sheets.choices import Choices, Role, letter, runs
from oddice.sheets.columns import Shape
from oddice.sheets.doubts import Answer
from oddice.sheets.sheet_tables import Table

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
            if len(run) > 2:
                # Translators: a run of columns or rows, such as "D to F".
                names = [trc("columns", "{first} to {last}", first=names[0], last=names[-1])]
            spans += names
        if table.turned:
            # Translators: this stands inside a sentence, so give it an article if it needs one.
            return tr("rows {rows}", rows=listed(spans))
        # Translators: this stands inside a sentence, so give it an article if it needs one.
        return tr("columns {columns}", columns=listed(spans))

    def answer(self, label: str, **roles: Iterable[Shape]) -> Answer:
        """Each keyword is a role's name."""
        choices = self.choices
        for role, shapes in roles.items():
            for shape in shapes:
                choices = choices.with_role(self.table.letter(shape.index), role, self.sheet)
        return Answer(label, choices)

    def only(self, role: Role, shape: Shape, among: list[Shape]) -> Answer:
        """The answer that gives one of these columns the role, and leaves out the rest."""
        # Translators: {place} is such as 'column B ("Score")' or 'the sheet "9B"'.
        label = tr("Only {place}", place=self.title(shape))
        others = [other for other in among if other is not shape]
        return self.answer(label, **{role.value: [shape], "ignore": others})

    def values_answers(self) -> list[Answer]:
        return [
            Answer(tr("Faces of single dice"), replace(self.choices, values="faces")),
            Answer(tr("Results of five dice"), replace(self.choices, values="results")),
        ]
