"""A table's columns: the shape of each one's values, and the roles found for them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise, zip_longest
from string import ascii_lowercase

from oddice.base.messages import tr, trc
from oddice.base.words import listed
from oddice.chance.distribution import Distribution
from oddice.sheets import values
from oddice.sheets.choices import Answer, Choices, Role, letter, runs
from oddice.sheets.headings import Hint, hint
from oddice.sheets.tables import Table
from oddice.sheets.values import Kind

_MAY_BE_MERGED = (Hint.RESULT, Hint.SCORE, Hint.DICE, Hint.ROLL, Hint.COUNT)
NUMBERS = (Role.RESULT, Role.FACE, Role.COUNT, Role.DIE, Role.DICE)


@dataclass(eq=False)
class Shape:
    """A column of a table. Its `hint` may come from a heading that is merged over it."""

    index: int
    heading: str
    hint: Hint
    cells: Sequence[str]

    @cached_property
    def texts(self) -> Counter[str]:
        """Those that are not empty."""
        found = Counter(self.cells).items()
        return Counter({text: n for text, n in found if values.kind(text) is not Kind.EMPTY})

    @cached_property
    def kinds(self) -> Counter[Kind]:
        kinds = Counter[Kind]()
        for text, times in self.texts.items():
            kinds[values.kind(text)] += times
        return kinds

    @property
    def kind(self) -> Kind:
        """The commonest. A tie goes to whole numbers, so that a slip among them is pointed out."""
        return max(self.kinds, key=lambda k: (self.kinds[k], k is Kind.WHOLE), default=Kind.EMPTY)

    @property
    def has_numbers(self) -> bool:
        return self.kind not in (Kind.EMPTY, Kind.TEXT)

    @cached_property
    def wholes(self) -> list[int]:
        known = {text: values.whole(text) for text in self.texts}
        return [value for value in map(known.get, self.cells) if value is not None]

    @cached_property
    def counts(self) -> list[int]:
        return [values.count(text) or 0 for text in self.cells]

    def share_within(self, most: int) -> float:
        """Of the cells that are filled, the share that hold 1 to `most`."""
        within = sum(n for text, n in self.texts.items() if 1 <= (values.whole(text) or 0) <= most)
        return within / max(1, self.texts.total())

    @property
    def is_constant(self) -> bool:
        return len(self.texts) == 1 and self.texts.total() > 2

    @property
    def is_distinct(self) -> bool:
        return bool(self.wholes) and len(set(self.wholes)) == len(self.wholes)

    @property
    def is_sorted(self) -> bool:
        return self.wholes in (sorted(self.wholes), sorted(self.wholes, reverse=True))

    @cached_property
    def is_index(self) -> bool:
        """1, 2, 3…, which may begin again for each student, or skip a row here and there."""
        if self.kind is not Kind.WHOLE or len(numbers := self.wholes) < 3:
            return False
        steps = sum(after == before + 1 for before, after in pairwise(numbers))
        restarts = sum(after == 1 and before > 1 for before, after in pairwise(numbers))
        if len(numbers) < 10 and numbers[0] > 1:
            return False
        return steps >= max(2, restarts) and steps + restarts >= 0.9 * (len(numbers) - 1)


def shapes(table: Table) -> list[Shape]:
    rows = (cells for _, cells in table.rows if any(map(values.is_data, cells)))
    columns = list(zip_longest(*rows, fillvalue=""))
    height = len(columns[0]) if columns else 0
    columns += [("",) * height] * (len(table.header) - len(columns))
    found = [
        Shape(index, table.heading(index), hint(table.heading(index)), cells)
        for index, cells in enumerate(columns)
    ]
    for before, shape in pairwise(found):
        # After group E, the F is no frequency.
        pair = (before.heading + shape.heading).lower()
        if len(before.heading) == len(shape.heading) == 1 and pair in ascii_lowercase[:20]:
            shape.hint = before.hint = Hint.NONE
    for first in found:
        if first.heading and first.hint in _MAY_BE_MERGED and not first.is_index:
            _spread(first, found[first.index + 1 :])
    return found


def _spread(first: Shape, after: list[Shape]) -> None:
    under = []
    for shape in after:
        if shape.heading or shape.kind is not first.kind:
            break
        under.append(shape)
    if len(under) > 1:
        for shape in under:
            shape.hint = first.hint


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
