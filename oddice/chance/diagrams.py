"""What a counting picture shows, as data. `oddice.drawing.diagrams` draws each.

A label is a word, or a number. A whole-number face is drawn as a die where `of_dice` says so.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple, TypeAlias

from oddice.base.errors import InvalidInput


@dataclass(frozen=True)
class Box:
    """In place of a number, for a student to fill in. `name` says where it is, or what it asks."""

    letter: str
    name: str = ""
    holds: object = ""
    """In a key."""


class Listing(NamedTuple):
    """Each outcome, with what is written beside it, such as its chance. Some are `lit`."""

    outcomes: Sequence[tuple[object, ...]]
    lit: frozenset[int] = frozenset()
    notes: Sequence[object] = ()
    ruled_out: frozenset[int] = frozenset()
    """By a condition. Both sets hold places in `outcomes`."""
    of_dice: bool = False


class Grid(NamedTuple):
    """The first part runs down the side. A cell is a place in `rows` and a place in `columns`."""

    rows: Sequence[object]
    columns: Sequence[object]
    lit: frozenset[tuple[int, int]] = frozenset()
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
    regions: Sequence[object] = ("", "", "", "")
    lit: frozenset[int] = frozenset()
    total: object = ""


class Table(NamedTuple):
    """A two-way table with its totals, or a table of cases. A cell is a row and a column."""

    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    """Each begins with its name."""
    lit: frozenset[tuple[int, int]] = frozenset()
    ringed: frozenset[tuple[int, int]] = frozenset()
    """What the lit cells are out of."""


Diagram: TypeAlias = Listing | Grid | Tree | Venn | Table


def check_diagram(diagram: object) -> None:
    """Refuses an author's diagram that can't be drawn."""
    match diagram:
        case Listing() | Grid() | Venn() if not isinstance(diagram.lit, Collection):
            is_sound, rule = False, "`lit` is a set of places, even if there is one: lit={0}."
        case Listing():
            is_sound = all(isinstance(one, tuple) for one in diagram.outcomes)
            is_sound &= len(diagram.notes) <= len(diagram.outcomes)
            is_sound &= set(diagram.lit) <= set(range(len(diagram.outcomes)))
            rule = "A Listing's outcomes are tuples, and its notes and `lit` go by their places."
        case Grid():
            cells = set(product(range(len(diagram.rows)), range(len(diagram.columns))))
            is_sound = bool(cells) and {*diagram.lit, *diagram.labels} <= cells
            rule = "A Grid has rows and columns, and a cell is a place in each, counted from 0."
        case Tree():
            is_sound = bool(diagram.branches) and _are_branches(diagram.branches)
            rule = "A Tree takes a list of Branches, and so does a Branch's `then`."
        case Venn():
            is_sound = len(diagram.regions) == 4 and set(diagram.lit) <= {0, 1, 2, 3}
            rule = "A Venn has four regions, from 0 to 3: left only, both, right only and neither."
        case Table():
            is_sound = {len(row) for row in diagram.rows} == {len(diagram.header)}
            rule = "Each row of a Table is as long as its header, and begins with its name."
        case _:
            is_sound = False
            rule = (
                "Give a Tree, Venn, Table, Grid or Listing from `diagrams`, such as diagrams.Tree."
            )
    if not is_sound:
        raise InvalidInput(rule)


def _are_branches(branches: Sequence[object]) -> bool:
    return all(isinstance(one, Branch) and _are_branches(one.then) for one in branches)
