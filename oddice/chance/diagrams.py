"""What a counting picture shows, as data. `oddice.drawing.diagrams` draws each.

A label is a word, or a number. A whole-number face is drawn as a die where `of_dice` says so.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias


class Listing(NamedTuple):
    """Each outcome, with what is written beside it, such as its chance. Some are `lit`."""

    outcomes: Sequence[tuple[object, ...]]
    lit: frozenset[int]
    notes: Sequence[object] = ()
    ruled_out: frozenset[int] = frozenset()
    """By a condition. Both sets hold places in `outcomes`."""
    of_dice: bool = False


class Grid(NamedTuple):
    """The first part runs down the side. A cell is a place in `rows` and a place in `columns`."""

    rows: Sequence[object]
    columns: Sequence[object]
    lit: frozenset[tuple[int, int]]
    labels: Mapping[tuple[int, int], object] = {}
    ruled_out: frozenset[tuple[int, int]] = frozenset()
    """By a condition, or because one counter can't be drawn twice."""
    titles: tuple[str, str] = ("", "")
    of_dice: tuple[bool, bool] = (False, False)
    to_fill_in: bool = False
    """Its cells are wide enough for a pencil."""


class Branch(NamedTuple):
    """`weight` is written along the branch, and `end` after a branch that has no others."""

    name: str
    weight: object = ""
    then: Sequence["Branch"] = ()
    end: object = ""
    lit: bool = False
    bag: Mapping[str, int] = {}
    """What the next branches are drawn from, where nothing is put back."""

    @property
    def depth(self) -> int:
        return 1 + max((branch.depth for branch in self.then), default=0)


class Tree(NamedTuple):
    branches: Sequence[Branch]
    bag: Mapping[str, int] = {}
    titles: Sequence[str] = ()
    """One for each stage."""
    grown: int | None = None
    """While it grows: how many stages show. The rest keep their room, and nothing is lit."""
    total: object = ""
    """A frequency tree has this at its root, and each branch's `weight` is a count."""


class Venn(NamedTuple):
    """The regions are: left only, both, right only, and neither. `lit` holds places among them."""

    left: str
    right: str
    regions: Sequence[object]
    lit: frozenset[int] = frozenset()


class Table(NamedTuple):
    """A two-way table with its totals, or a table of cases. A cell is a row and a column."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    """Each begins with its name."""
    lit: frozenset[tuple[int, int]] = frozenset()
    ringed: frozenset[tuple[int, int]] = frozenset()
    """What the lit cells are out of."""


Diagram: TypeAlias = Listing | Grid | Tree | Venn | Table
