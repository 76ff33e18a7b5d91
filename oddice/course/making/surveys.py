"""Stories of people who are sorted in two ways, with the words to ask about them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from oddice.base.messages import sentences, tr, trc
from oddice.course.making.asking import Exact
from oddice.course.making.crossing import BOTH, NEITHER, ONLY_A, ONLY_B, Cells, Crossing
from oddice.course.making.draw import Draw

ANYONE = tr("One of these people is chosen at random.")


class Group(NamedTuple):
    """Its `name` is a label. The others follow "a person who" and "people who"."""

    name: str
    one: str
    many: str


class Survey(NamedTuple):
    """Numbers in its sentences must be 2 or more."""

    story: str
    rows: Sequence[Group]
    columns: Sequence[Group]
    both: str = ""
    neither: str = ""

    def of(self, sizes: Sequence[Sequence[Exact]]) -> Crossing:
        return Crossing.of_sizes(
            sizes, [one.name for one in self.rows], [one.name for one in self.columns]
        )

    def counted(self, draw: Draw, most: int) -> Crossing:
        """No two cells are alike, so an answer tells which was read."""
        width = len(self.columns)
        sizes = draw.some(2 * width, range(2, most + 1))
        return self.of([sizes[:width], sizes[width:]])

    def opening(self, table: Crossing) -> str:
        return sentences(self.story, tr("There are {n} people in all.", n=table.whole))

    def groups(self, cells: Cells) -> list[Group]:
        """Those of a row or a column, of one cell, or of a row and a column together."""
        rows, columns = ([cell[side] for cell in sorted(cells)] for side in (0, 1))
        row, column = self.rows[max(rows, key=rows.count)], max(columns, key=columns.count)
        if len(cells) > 1 and len(set(rows)) == 1:
            return [row]
        if len(cells) > 1 and len(set(columns)) == 1:
            return [self.columns[column]]
        return [row, self.columns[column]]

    def fact(self, cells: Cells) -> str:
        first, *rest = (group.one for group in self.groups(cells))
        if not rest:
            return first
        if self.both and cells in (ONLY_A, ONLY_B):
            # With the denial last, it can't be read as covering both.
            yes, no = (first, rest[0]) if cells == ONLY_A else (rest[0], first)
            return trc("a person who", "{one} but {other}", one=yes, other=no)
        if len(cells) == 1:
            return trc("a person who", "{one} and {other}", one=first, other=rest[0])
        return trc("a person who", "{one} or {other} (or both)", one=first, other=rest[0])

    def clue(self, table: Crossing, cells: Cells) -> str:
        first, *rest = (group.many for group in self.groups(cells))
        n, short = table.size(cells), {BOTH: self.both, NEITHER: self.neither}.get(cells)
        if short or not rest:
            return tr("{n} people {do}.", n=n, do=short or first)
        return tr("Of the people who {do}, {n} {also}.", do=first, n=n, also=rest[0])

    def ask(self, cells: Cells) -> str:
        return tr("What is the probability that this person {does}?", does=self.fact(cells))

    def among(self, cells: Cells) -> str:
        (group,) = self.groups(cells)
        return tr("One of the people who {do} is chosen at random.", do=group.many)

    def ask_given(self, cells: Cells, given: Cells) -> str:
        return tr(
            "Given that this person {known}, what is the probability that this person {does}?",
            known=self.fact(given),
            does=self.fact(cells),
        )

    def has_chance(self, cells: Cells, chance: Fraction) -> str:
        return tr(
            "The probability that this person {does} is ${chance}$.",
            does=self.fact(cells),
            chance=chance,
        )
