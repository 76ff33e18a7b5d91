"""Which columns of a sheet hold the dice, the results, the counts and the names."""

import re
import unicodedata
from dataclasses import dataclass

from oddice.classroom.cells import TOP, Grid
from oddice.errors import InvalidInput, quote
from oddice.inverted.game import DICE
from oddice.words import listed

_ORDINALS = (
    "first|1st|one|a",
    "second|2nd|two|b",
    "third|3rd|three|c",
    "fourth|4th|four|d",
    "fifth|5th|five|e",
)
_RESULT = (
    r"(inverted |the |your )?results?",
    r"(?!.*\b(count|number of|frequency)\b).*\bresults?\b.*",
    r"(inverted )?(score|outcome|value)s?|inverted( sum)?",
)
_COUNT = (
    r"(result )?counts?",
    r"(observed |absolute )?freq(uency)?|observed",
    r"(number|no) of (rolls|times|throws)|how (many|often).*|times( .*)?",
    "tally",
)
_NAME = (
    r"((student|pupil|player|your|full|nick) ?(s )?)?names?",
    r"students?|pupils?|players?|who|learner",
    r"(?!.*\b(teacher|file|class|school|user)\b).*\bname\b.*",
)
_FIVE_DICE = re.compile(r"[\[(']?\d([\s,;/|+-]*\d){3,5}[\])]?(\.0)?")
_NUMBER = re.compile(r"'?\d+([.,]\d+)?")
HEADINGS = 'Head the columns "Die 1" to "Die 5", or "Dice", or "Result", or "Result" and "Count".'


@dataclass(frozen=True)
class Layout:
    """`dice` is five columns, or one that holds all five. `start` is the first row of data."""

    start: int
    header: tuple[str, ...]
    dice: tuple[int, ...] = ()
    result: int | None = None
    count: int | None = None
    name: tuple[int, ...] = ()

    @property
    def numbers(self) -> list[int]:
        return [column for column in (*self.dice, self.result, self.count) if column is not None]

    def title(self, column: int) -> str:
        letter = (
            chr(65 + column % 26) if column < 26 else chr(64 + column // 26) + chr(65 + column % 26)
        )
        named = column < len(self.header) and self.header[column]
        return f"column {letter}" + (f" ({quote(named)})" if named else "")


def words(cell: str) -> str:
    plain = unicodedata.normalize("NFKC", cell[:200]).casefold()
    return " ".join(re.findall(r"[^\W\d_]+|\d+(?:st|nd|rd|th)?", plain))


def find_layout(grid: Grid) -> Layout | None:
    """By the row of headings that explains most; a title may also mention dice or results."""
    first = next((index for index, row in enumerate(grid) if row), 0)
    best = None
    for index in range(first, min(len(grid), first + TOP)):
        row = grid[index]
        if best and all(c < len(row) and _is_data(row[c]) for c in best.numbers):
            break
        layout = _headed(grid, index)
        if layout and (
            not best or len(layout.numbers) + len(layout.name) >= len(best.numbers) + len(best.name)
        ):
            best = layout
    return best or _unheaded(grid, first)


def _is_data(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or _FIVE_DICE.fullmatch(cell))


def _headed(grid: Grid, index: int) -> Layout | None:
    header = [words(cell) for cell in grid[index]]
    if not any(header) or all(map(_is_data, filter(None, grid[index]))):
        return None

    def find(patterns: tuple[str, ...], what: str) -> int | None:
        for pattern in patterns:
            found = [
                c for c, cell in enumerate(header) if re.fullmatch(pattern, cell) and c not in dice
            ]
            if len(found) > 1:
                both = listed(quote(grid[index][column]) for column in found)
                raise InvalidInput(
                    f"Row {index + 1} has more than one column for the {what}: {both}. Keep one."
                )
            if found:
                return found[0]
        return None

    dice = _die_columns(header, index) or _dice_cell(grid, index, header)
    result = find(_RESULT, "result")
    if not dice and result is None:
        return None
    parts = tuple(
        c
        for c, cell in enumerate(header)
        if re.fullmatch(r"(first|last|given|family|sur) ?name", cell)
    )
    name = parts or tuple(column for column in [find(_NAME, "name")] if column is not None)
    count = None if dice else find(_COUNT, "count")
    if not dice and header[-1] == "n":
        count = len(header) - 1
    return Layout(index + 1, tuple(grid[index]), dice, result, count, name)


def _die_columns(header: list[str], index: int) -> tuple[int, ...]:
    stems: dict[str, list[tuple[int, int]]] = {}
    for column, cell in enumerate(header):
        for number, ordinal in enumerate(_ORDINALS, 1):
            cell = re.sub(rf"^(?:({ordinal}) die|(?:die|dice) ({ordinal}))$", f"die {number}", cell)
        if numbered := re.fullmatch(r"(\D+) (\d)\b\D*(?:1 6)?", cell):
            stem = "die" if re.search(r"\b(die|dice|d)$", numbered[1]) else numbered[1]
            stems.setdefault(stem, []).append((int(numbered[2]), column))
    for stem, found in sorted(stems.items(), key=lambda item: item[0] != "die"):
        if (
            sorted(number for number, _ in found) == list(range(1, DICE + 1))
            and "result" not in stem
        ):
            return tuple(column for _, column in sorted(found))
        if stem == "die" and len(found) > 1:
            numbers = listed(number for number, _ in found)
            raise InvalidInput(
                f"Row {index + 1} has columns for dice {numbers}, but a roll is of dice 1 to 5."
            )
    return ()


def _dice_cell(grid: Grid, index: int, header: list[str]) -> tuple[int, ...]:
    found = []
    for column, cell in enumerate(header):
        if re.search(r"\b(dice|faces|rolls?|rolled|throws?)\b", cell) and not re.search(
            r"\b(no|number|id)\b", cell
        ):
            last = column == len(header) - 1
            below = [
                " ".join(row[column : None if last else column + 1])
                for row in grid[index + 1 : index + TOP]
            ]
            fits = [bool(_FIVE_DICE.fullmatch(text)) for text in below if text]
            if cell in ("dice", "faces") or 2 * sum(fits) >= max(len(fits), 1):
                found.append(column)
    if len(found) > 1:
        both = listed(quote(grid[index][column]) for column in found)
        raise InvalidInput(
            f"Row {index + 1} has more than one column of dice: {both}. Give each roll a row."
        )
    return tuple(found)


def _unheaded(grid: Grid, first: int) -> Layout | None:
    """Cells pasted without their headings, where only one reading is possible."""
    row = grid[first] if grid else []
    name = (0,) if len(row) > 1 and not _is_data(row[0]) else ()
    columns = tuple(range(len(name), len(row)))
    if not columns or not all(_is_data(row[column]) for column in columns):
        return None
    if len(columns) == DICE or (len(columns) == 1 and _FIVE_DICE.fullmatch(row[-1])):
        return Layout(first, ("",) * len(row), dice=columns, name=name)
    return (
        Layout(first, ("",) * len(row), result=columns[0], name=name) if len(columns) == 1 else None
    )
