"""Tallies whose faces are in words, or whose counts are crosses, are put into digits."""

import re

from oddice.sheets.files.grids import Grid
from oddice.sheets.headings import result_named, words
from oddice.sheets.sheet_tables import Table
from oddice.sheets.values import is_data, whole

_SEARCHED = 60
_BEFORE = (
    "(number|no|nombre|numero) (of|de)|how many|anzahl|face|side|cara|augenzahl"
    "|(times )?(rolled|got|threw|landed on)( a)?"
)
_NAMES = (
    "ones?|un|unos?|eins(en|er)?",
    "twos?|deux|dos(es)?|zwei(en|er)?",
    "threes?|trois|tres(es)?|drei(en|er)?",
    "fours?|quatre|cuatros?|vier(en|er)?",
    "fives?|cinq|cincos?|funf(en|er)?",
    "six(es)?|seis(es)?|sechs(en|er)?",
)
_FACES = [
    re.compile(rf"(({_BEFORE}) )?({names}|{face} (s|er))( rolled)?|({_BEFORE}) {face}")
    for face, names in enumerate(_NAMES, 1)
]
_CROSSES = re.compile(r"[xX×✓✔✗✘•●*\s]+")


def faces_in_digits(grid: Grid) -> Grid:
    """Ones to Sixes, across or down. As plain labels, they would pass their counts off as rolls."""
    top = [list(row) for row in grid[:_SEARCHED]]
    for row, cells in enumerate(top):
        for column, cell in enumerate(cells):
            if not _FACES[0].fullmatch(words(cell)):
                continue
            # "One" to "Six" may only number the rolls, so they are left to be asked about.
            are_faces = words(cell) not in ("one", "un", "uno", "eins")
            if _name_the_faces(cells[column : column + 6]):
                cells[column : column + 6] = "123456"
                if are_faces and column:
                    cells[0] = "Face"
            elif _name_the_faces(["".join(r[column : column + 1]) for r in top[row : row + 6]]):
                for face, below in enumerate(top[row : row + 6], 1):
                    below[column] = str(face)
                above = top[row - 1] if row else []
                if are_faces and any(above[column + 1 :]) and not any(map(is_data, above)):
                    above[column] = "Face"
    return top + grid[_SEARCHED:]


def _name_the_faces(cells: list[str]) -> bool:
    return len(cells) == 6 and all(
        face.fullmatch(words(cell)) for face, cell in zip(_FACES, cells, strict=True)
    )


def results_in_digits(table: Table) -> None:
    """Labels such as "Result 3". If they run from 1 up, they may only number the rolls."""
    named = [(cells, result_named(cells[0])) for _, cells in table.rows]
    named = [(cells, result) for cells, result in named if result]
    results = [int(result) for _, result in named]
    repeats = len(set(results)) < len(results)
    if len(results) < 2 or repeats or 2 * len(results) < len(table.rows):
        return
    runs_from_one = results == list(range(1, len(results) + 1))
    if runs_from_one and (table.turned or len(results) not in (6, 20)):
        return
    for cells, result in named:
        cells[0] = result


def count_crosses(table: Table) -> None:
    """A dot plot: each result once, and nothing beside it but a cross for each roll."""
    rows = [cells for _, cells in table.rows if whole(cells[0]) is not None]
    if not 1 < len(rows) <= 21 or len({cells[0] for cells in rows}) < len(rows):
        return
    crosses = ["".join("".join(cells[1:]).split()) for cells in rows]
    if max(map(len, crosses)) > 1 and _CROSSES.fullmatch("".join(crosses)):
        for cells, drawn in zip(rows, crosses, strict=True):
            cells[1:] = ["|" * len(drawn)]
