"""Outcomes that are sorted in two ways at once, for a two-way table or a Venn diagram."""

from __future__ import annotations

import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, reduce
from itertools import product
from typing import TypeAlias

from oddice.base.messages import tr
from oddice.chance.diagrams import Table, Venn
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.space import Space
from oddice.chance.trials import words
from oddice.chance.workings import sums
from oddice.course.making import asking
from oddice.course.making.asking import Exact

Cell: TypeAlias = tuple[int, int]
"""A row and a column, counted from 0. The totals come after the last of each."""
Cells: TypeAlias = frozenset[Cell]
NOTHING: Cells = frozenset()

# Of two events, A is the first row and the left circle, and B the first column and the right one.
REGIONS = ((0, 1), (0, 0), (1, 0), (1, 1))
"""In a Venn diagram's order."""
ONLY_A, BOTH, ONLY_B, NEITHER = (frozenset([cell]) for cell in REGIONS)
A, B, EVERYTHING = ONLY_A | BOTH, ONLY_B | BOTH, frozenset(REGIONS)


@dataclass(frozen=True)
class Crossing:
    """Each outcome fits one of the `rows` and one of the `columns`, which go by their names.

    Its sizes are counts out of the `whole`, or chances in decimals if that is 1.

    >>> pets = Crossing.of_sizes([[2, 5], [4, 9]])
    >>> pets.size(A | B), pets.chance(A, given=B), pets.venn().regions
    (11, Fraction(1, 3), [5, 2, 4, 9])
    """

    rows: Sequence[Event]
    columns: Sequence[Event]
    whole: int

    @classmethod
    def of_events(cls, a: Event, b: Event, whole: int) -> Crossing:
        return cls((a, ~a), (b, ~b), whole)

    @classmethod
    def of_sizes(
        cls,
        sizes: Sequence[Sequence[Exact]],
        rows: Sequence[str] = ("A", "A′"),
        columns: Sequence[str] = ("B", "B′"),
    ) -> Crossing:
        weights = [size for row in sizes for size in row]
        place, width = Space(dict(enumerate(weights)))[0], len(columns)
        places = range(len(weights))
        return cls(
            [place.isin(places[n * width :][:width]).named(name) for n, name in enumerate(rows)],
            [place.isin(places[n::width]).named(name) for n, name in enumerate(columns)],
            int(sum(weights)),
        )

    @cached_property
    def cells(self) -> Cells:
        return frozenset(product(range(len(self.rows)), range(len(self.columns))))

    def row(self, place: int) -> Cells:
        """The row of totals has every cell, and so has their column."""
        return frozenset(cell for cell in self.cells if place in (cell[0], len(self.rows)))

    def column(self, place: int) -> Cells:
        return frozenset(cell for cell in self.cells if place in (cell[1], len(self.columns)))

    def event(self, cells: Cells) -> Event:
        return reduce(operator.or_, (self.rows[r] & self.columns[c] for r, c in sorted(cells)))

    @cached_property
    def _sizes(self) -> dict[Cell, Fraction]:
        return {(r, c): (self.rows[r] & self.columns[c]).chance * self.whole for r, c in self.cells}

    def size(self, cells: Cells) -> Exact:
        size = sum(self._sizes[cell] for cell in cells)
        return int(size) if size.denominator == 1 else size

    def at(self, row: int, column: int) -> Exact:
        """What the table has there, which may be a total."""
        return self.size(self.row(row) & self.column(column))

    def chance(self, cells: Cells, given: Cells = NOTHING) -> Fraction:
        event = self.event(cells)
        return event.given(self.event(given)) if given else event.chance

    def term(self, cells: Cells) -> sums.Sum:
        """Their size, for a working."""
        return sums.number(self.size(cells))

    def added(self, cells: Cells) -> sums.Sum:
        return sums.added(self.term(frozenset([cell])) for cell in sorted(cells))

    def said(self, cells: Cells) -> object:
        """Their size, for a message or a diagram."""
        return asking.decimal(self.size(cells)) if self.whole == 1 else self.size(cells)

    def venn(self, lit: Cells = NOTHING, regions: Sequence[object] = ()) -> Venn:
        """With its own sizes, unless other `regions` are given."""
        return Venn(
            self.rows[0].describe(),
            self.columns[0].describe(),
            regions or [self.said(frozenset([cell])) for cell in REGIONS],
            shaded(lit),
        )

    @cached_property
    def names(self) -> tuple[list[str], list[str]]:
        """Of the rows and of the columns, with their totals."""
        rows, columns = (
            [*(words.capitalised(event.describe()) for event in events), tr("Total")]
            for events in (self.rows, self.columns)
        )
        return rows, columns

    def table(
        self,
        lit: Cells = NOTHING,
        ringed: Cells = NOTHING,
        instead: Mapping[Cell, object] = {},
        *,
        has_totals: bool = True,
    ) -> Table:
        """`instead` has what stands in place of some numbers, such as blanks."""
        rows, columns = (names if has_totals else names[:-1] for names in self.names)

        def entry(r: int, c: int) -> object:
            return instead[r, c] if (r, c) in instead else self.said(self.row(r) & self.column(c))

        return Table(
            ["", *columns],
            [[name, *(entry(r, c) for c in range(len(columns)))] for r, name in enumerate(rows)],
            frozenset((r, c + 1) for r, c in lit),
            frozenset((r, c + 1) for r, c in ringed),
        )

    def total_of(self, cells: Cells) -> Cells:
        """Where the table has the total of a row, of a column or of everything."""
        rows, columns = zip(*cells, strict=True)
        row = rows[0] if len(set(rows)) == 1 else len(self.rows)
        return frozenset([(row, columns[0] if len(set(columns)) == 1 else len(self.columns))])


def shaded(cells: Cells) -> frozenset[int]:
    """As a `Venn` has them lit."""
    return frozenset(map(REGIONS.index, cells))
