"""A table's columns: the shape of each one's values, and the roles found for them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, zip_longest
from string import ascii_lowercase

from oddice.base.messages import tr
from oddice.sheets import values
from oddice.sheets.cells import field_name, field_names, headed, runs
from oddice.sheets.choices import Choices, Doubt, Option, Role
from oddice.sheets.headings import Hint, hint
from oddice.sheets.selection import Rolled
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
    """`given` roles were not inferred. Columns that are `left` are known to hold no rolls."""

    sheet: str
    table: Table
    shapes: list[Shape]
    choices: Choices
    roles: dict[Shape, Role] = field(default_factory=dict)
    left: list[Shape] = field(default_factory=list)
    given: set[Shape] = field(default_factory=set)
    unread: list[Shape] = field(default_factory=list)
    marks: Shape | None = None
    rolled: Rolled = field(default_factory=Rolled)
    doubts: list[Doubt] = field(default_factory=list)

    def share(self, shape: Shape) -> float:
        """Of its cells, those that could be rolls."""
        rolled = self.choices.rolled
        return shape.share_within(max(20, rolled.dice * rolled.sides * self.choices.names_the_dice))

    def having(self, *roles: Role) -> list[Shape]:
        return [shape for shape in self.shapes if self.roles.get(shape) in roles]

    def open(self) -> list[Shape]:
        """The columns of numbers that are not yet accounted for."""
        return [shape for shape in self.shapes if shape.has_numbers and shape not in self.roles]

    def assign(self, shapes: Iterable[Shape], role: Role) -> None:
        self.roles.update(dict.fromkeys(shapes, role))

    def leave(self, *shapes: Shape) -> None:
        self.left += shapes
        self.assign(shapes, Role.IGNORE)

    def title(self, shape: Shape) -> str:
        return headed(self.places([shape]), shape.heading)

    def places(self, shapes: list[Shape]) -> str:
        return field_names((self.table.places[s.index] for s in shapes), self.table.turned)

    def doubt(self, words: str, *options: Option) -> None:
        self.doubts.append(Doubt(words, options))

    def ask(self, shapes: list[Shape], *options: Option) -> None:
        """With no options, the columns may be counts, more results, or something else."""
        if not options:
            options = self.option(count=shapes), self.option(ignore=shapes)
            if self.share(shapes[0]) > 0.8 and not self.having(Role.DIE, Role.DICE):
                options += (self.option(result=[*self.having(Role.RESULT), *shapes]),)
        place = self.places(shapes) if shapes[1:] else self.title(shapes[0])
        self.doubt(tr("What are the numbers in {place}?", place=place), *options)

    def option(self, **roles: Iterable[Shape]) -> Option:
        """Each keyword is a role's name."""
        on, table, given = f"{self.sheet}!" if self.sheet else "", self.table, {}
        for role, shapes in roles.items():
            for run in runs(table.places[shape.index] for shape in shapes):
                ends = (field_name(end, table.turned) for end in sorted({run[0], run[-1]}))
                given[on + ":".join(ends)] = role
        return {"roles": given}

    def only(self, role: str, shape: Shape, among: list[Shape]) -> Option:
        return self.option(**{role: [shape], "ignore": [s for s in among if s is not shape]})
