"""The 5 × 5 board, its dice and its twelve lines."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import joined, tr, trc
from oddice.base.words import listed

Line: TypeAlias = tuple[str, ...]
Pick: TypeAlias = tuple[str, str]

RED, BLUE, WHITE = "red", "blue", "white"
SIDES = (RED, BLUE)
SIDE_NAMES: dict[str, str] = {RED: trc("side", "Red"), BLUE: trc("side", "Blue")}
SIDE_COLOURS: dict[str, str] = {RED: trc("side", "red"), BLUE: trc("side", "blue")}
"""To stand alone, as in Ada (red). They never describe a noun."""
DICE_A_SIDE = 12
COLUMNS, ROWS = "abcde", "12345"
CELLS = tuple(column + row for column in COLUMNS for row in ROWS)
LINES: tuple[Line, ...] = (
    *(tuple(column + row for column in COLUMNS) for row in ROWS),
    *(tuple(column + row for row in ROWS) for column in COLUMNS),
    ("a1", "b2", "c3", "d4", "e5"),
    ("a5", "b4", "c3", "d2", "e1"),
)


def other(side: str) -> str:
    return BLUE if side == RED else RED


def check_side(side: object) -> None:
    if side not in SIDES:
        raise InvalidInput(f'A side is "red" or "blue", not {quote(side)}.')


def is_winning(values: Sequence[int]) -> bool:
    """All alike, or a run in either direction."""
    return {b - a for a, b in pairwise(values)} in ({0}, {1}, {-1})


def line_name(line: Line) -> str:
    """`row 2`, `column c` or `the diagonal a1–e5`."""
    first, last = line[0], line[-1]
    if first[1] == last[1]:
        return tr("row {row}", row=first[1])
    return (
        tr("column {column}", column=first[0])
        if first[0] == last[0]
        else tr("the diagonal {first}–{last}", first=first, last=last)
    )


class Die(NamedTuple):
    """One die: its `colour` ("red", "blue" or "white") and the `value` that it shows.

    >>> from oddice import odicey
    >>> print(odicey.Die("red", 3))
    r3
    """

    colour: str
    value: int

    @classmethod
    def parse(cls, text: str) -> Die:
        """From `text` such as "r3": a colour's first letter, then a value.

        >>> from oddice import odicey
        >>> odicey.Die.parse("w4")
        Die(colour='white', value=4)
        """
        if not isinstance(text, str) or text not in DICE:
            raise InvalidInput(
                tr(
                    "{given} is not a die. A die is a colour (r, b or w) and a value from 1 to "
                    "6, such as r3.",
                    given=quote(text),
                )
            )
        return DICE[text]

    @property
    def name(self) -> str:
        """`red 3`."""
        return _name(self)

    def __str__(self) -> str:
        return f"{self.colour[0]}{self.value}"


DICE = {f"{c[0]}{value}": Die(c, value) for c in (RED, BLUE, WHITE) for value in range(1, 7)}


@lru_cache(maxsize=32)
def _name(die: Die) -> str:
    names = {
        # Translators: a die's name, which other messages use with an article: the red 3.
        RED: tr("red {value}", value=die.value),
        BLUE: tr("blue {value}", value=die.value),
        WHITE: tr("white {value}", value=die.value),
    }
    return names.get(die.colour, f"{die.colour} {die.value}")


@lru_cache(maxsize=512)
def _die_on(die: Die, cell: str) -> str:
    return tr("{die} on {cell}", die=die.name, cell=cell)


def dice_listed(dice: Iterable[Die]) -> str:
    """`a red 3 and a blue 5`."""
    return listed(tr("a {die}", die=die.name) for die in dice)


class Sea(Mapping[str, Die]):
    """The dice on the board by cell, in alphabetical order. Empty cells are left out.

    `dice` maps the names of cells, "a1" to "e5", to a `Die` each.

    >>> from oddice import odicey
    >>> print(odicey.Sea({"b1": odicey.Die("red", 3)}))
    .r3.../...../...../...../.....
    """

    __slots__ = ("_dice",)

    def __init__(self, dice: Mapping[str, Die] | None = None) -> None:
        try:
            self._dice = dict(dice or {})
        except (TypeError, ValueError):
            raise InvalidInput(
                f'A sea is made from a dict such as {{"b1": Die("red", 3)}}, not {quote(dice)}. '
                "To make one from text, use Sea.parse."
            ) from None
        for cell, die in self._dice.items():
            if cell not in CELLS:
                raise InvalidInput(f"{quote(cell)} is not a cell. The cells are a1 to e5.")
            if not isinstance(die, Die) or DICE.get(str(die)) != die:
                raise InvalidInput(f'The die on {cell} must be like Die("red", 3), not {die!r}.')
        self._dice = dict(sorted(self._dice.items()))

    @classmethod
    def parse(cls, text: str) -> Sea:
        """From `text`: five rows from the top, joined by `/`.

        >>> from oddice import odicey
        >>> odicey.Sea.parse(".r3.../...../...../...../.....")["b1"]
        Die(colour='red', value=3)
        """
        if not isinstance(text, str):
            raise InvalidInput(
                tr('A sea is written as 5 rows joined by "/", not {given}.', given=quote(text))
            )
        rows = text.split("/")
        if len(rows) != len(ROWS):
            raise InvalidInput(
                tr('The sea has 5 rows, joined by "/", but this has {given}.', given=len(rows))
            )
        dice = {}
        for row, written in zip(ROWS, rows, strict=True):
            for column, die in zip(COLUMNS, _parse_row(row, written), strict=True):
                if die:
                    dice[column + row] = die
        return cls(dice)

    @property
    def zeus(self) -> int | None:
        """The value of Zeus' die, while it lies on the sea."""
        return next((die.value for die in self._dice.values() if die.colour == WHITE), None)

    @property
    def empty_cells(self) -> tuple[str, ...]:
        return tuple(cell for cell in CELLS if cell not in self._dice)

    def cells_of(self, colour: str) -> tuple[str, ...]:
        """The cells that hold dice of this `colour`.

        >>> from oddice import odicey
        >>> odicey.Sea.parse("b1r3.../...../...../...../.....").cells_of("red")
        ('b1',)
        """
        if colour not in (RED, BLUE, WHITE):
            raise InvalidInput(f'A colour is "red", "blue" or "white", not {quote(colour)}.')
        return tuple(cell for cell, die in self._dice.items() if die.colour == colour)

    def put(self, cell: str, die: Die) -> Sea:
        """The sea with this `die` on this `cell`, in place of any that lay there.

        >>> from oddice import odicey
        >>> list(odicey.Sea().put("c3", odicey.Die("red", 3)))
        ['c3']
        """
        sea = Sea({cell: die})
        sea._dice = dict(sorted((self._dice | sea._dice).items()))
        return sea

    def without(self, cells: Iterable[str]) -> Sea:
        """The sea with these `cells` emptied.

        >>> from oddice import odicey
        >>> list(odicey.Sea.parse("b1r3.../...../...../...../.....").without(["a1"]))
        ['b1']
        """
        if isinstance(cells, str) or not isinstance(cells, Iterable):
            raise InvalidInput(f'Give the cells as a list such as ["a1"], not {quote(cells)}.')
        gone, sea = set(cells), Sea()
        sea._dice = {cell: die for cell, die in self._dice.items() if cell not in gone}
        return sea

    def winning_lines(self) -> tuple[Line, ...]:
        """The complete lines, each as five cell names.

        >>> from oddice import odicey
        >>> odicey.Sea.parse("r6r6b6w6b6/...../...../...../.....").winning_lines()
        (('a1', 'b1', 'c1', 'd1', 'e1'),)
        """
        dice = self._dice
        return tuple(
            line
            for line in LINES
            if all(map(dice.__contains__, line)) and is_winning([dice[c].value for c in line])
        )

    def describe(self) -> str:
        if not self:
            return tr("The sea is empty.")
        rows = (
            [_die_on(die, cell) for cell, die in self.items() if cell[1] == row] for row in ROWS
        )
        return tr("The sea holds {dice}.", dice=joined("; ", (joined(", ", r) for r in rows if r)))

    def __getitem__(self, cell: str) -> Die:
        return self._dice[cell]

    def __contains__(self, cell: object) -> bool:
        return cell in self._dice

    def __iter__(self) -> Iterator[str]:
        return iter(self._dice)

    def __len__(self) -> int:
        return len(self._dice)

    def __hash__(self) -> int:
        return hash(tuple(self._dice.items()))

    def __str__(self) -> str:
        return "/".join("".join(str(self._dice.get(c + r, ".")) for c in COLUMNS) for r in ROWS)

    def __repr__(self) -> str:
        return f'Sea.parse("{self}")'


def _parse_row(row: str, text: str) -> list[Die | None]:
    cells: list[Die | None] = []
    while text:
        written = "." if text[0] == "." else text[:2]
        if written != "." and written not in DICE:
            raise InvalidInput(
                tr(
                    'Row {row} holds {given}, which is not a cell. A cell is "." or a colour '
                    "(r, b or w) with a value from 1 to 6, such as r3.",
                    row=row,
                    given=quote(written),
                )
            )
        cells.append(DICE.get(written))
        text = text[len(written) :]
    if len(cells) != len(COLUMNS):
        raise InvalidInput(
            tr(
                'Row {row} needs 5 cells, not {given}. An empty cell is ".".',
                row=row,
                given=len(cells),
            )
        )
    return cells
