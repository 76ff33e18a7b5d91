"""Other ways of writing rolls down, made plain in the copy of a table that is judged."""

from collections import Counter

from oddice.inverted.rules import DICE
from oddice.sheets.files.grids import Grid
from oddice.sheets.headings import FACES, Hint, hint, is_example, result_named, words
from oddice.sheets.tables import Row, Table
from oddice.sheets.values import crosses, is_data, whole

_SEARCHED = 60


def faces_in_digits(grid: Grid) -> Grid:
    """Ones to Sixes, across or down. As plain labels, they would pass their counts off as rolls."""
    top = [list(row) for row in grid[:_SEARCHED]]
    for row, cells in enumerate(top):
        for column, cell in enumerate(cells):
            if not FACES[0].fullmatch(words(cell)):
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
        face.fullmatch(words(cell)) for face, cell in zip(FACES, cells, strict=True)
    )


def tidy(table: Table) -> None:
    _results_in_digits(table)
    _lift_numbers(table)
    _head_spilt_dice(table)


def _results_in_digits(table: Table) -> None:
    """Labels such as "Result 3". If they run from 1 up, they may only number the rolls."""
    labels = [result_named(cells[0]) for _, cells in table.rows]
    results = [int(label) for label in labels if label]
    repeats = len(set(results)) < len(results)
    if len(results) < 2 or repeats or 2 * len(results) < len(table.rows):
        return
    runs_from_one = results == list(range(1, len(results) + 1))
    if runs_from_one and (table.turned or len(results) not in (6, 20)):
        return
    rows = zip(table.rows, labels, strict=True)
    table.rows = [(n, [label or cells[0], *cells[1:]]) for (n, cells), label in rows]


def is_dot_plot(table: Table) -> bool:
    """Each result once, and nothing beside it but a cross for each roll."""
    rows = [cells for _, cells in table.rows if whole(cells[0]) is not None]
    if not 1 < len(rows) <= 21 or len({cells[0] for cells in rows}) < len(rows):
        return False
    drawn = [crosses("".join(cells[1:])) for cells in rows]
    return None not in drawn and max(n or 0 for n in drawn) > 1


def take_examples(table: Table) -> list[Row]:
    """Rows that show how to fill the sheet in, or hold guesses. A nickname would recur."""
    labels = {number: next(filter(None, cells)) for number, cells in table.rows}
    once = [label for label, times in Counter(labels.values()).items() if times == 1]
    once = once[:3] + once[3:][-5:]
    found = {label for label in once if is_example(label) or hint(label) is Hint.GUESS}
    examples = [row for row in table.rows if labels[row[0]] in found]
    if len(examples) == len(table.rows):
        return []
    table.rows = [row for row in table.rows if labels[row[0]] not in found]
    return examples


def _lift_numbers(table: Table) -> None:
    """A first row of 1, 2, 3 is the headings, unless it could be a roll like those below it."""
    if table.header or len(table.rows) < 2:
        return
    first, *below = ([n for n in map(whole, cells) if n] for _, cells in table.rows[:20])
    labels = [cells[0] for _, cells in table.rows[:20] if not is_data(cells[0])]
    stands_out = (
        bool(labels) and labels.count(labels[0]) == 1 and 2 * len(set(labels)) < len(labels)
    )
    is_run = len(first) > 2 and first == list(range(1, len(first) + 1))
    if is_run and (stands_out or any(number > 6 for row in below for number in row)):
        table.header_row, table.header = table.rows.pop(0)


def _head_spilt_dice(table: Table) -> None:
    """2,3,5,5,6 without quotes, under a last heading such as "Dice", fills five cells."""
    last = len(table.header) - 1
    if last < 0 or hint(table.header[last]) not in (Hint.DICE, Hint.ROLL):
        return
    spilt = [cells[last:] for _, cells in table.rows if len(cells) > last + 1]
    fits = sum(len(c) == DICE and all(1 <= (whole(f) or 0) <= 6 for f in c) for c in spilt)
    if 2 * fits > len(spilt):
        table.header = [*table.header[:last], *(f"Die {n + 1}" for n in range(DICE))]
