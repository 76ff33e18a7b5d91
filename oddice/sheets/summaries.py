"""Rows of totals, means and the like, which are set aside before the columns are judged."""

from collections import Counter

from oddice.sheets.headings import Hint, hint, is_extreme, is_summary, stem
from oddice.sheets.tables import Row, Table
from oddice.sheets.values import Kind, count, decimal, is_data, kind, whole


def set_aside(table: Table) -> list[Row]:
    """Takes them out of the table, and returns them."""
    rows = table.rows
    labels = [next(filter(None, cells)) for _, cells in rows]
    times = Counter(labels)
    known = {label for label in times if kind(label) is Kind.TEXT and is_summary(label)}
    found = {at for at, label in enumerate(labels) if label in known}
    if found and all(label in known or is_extreme(label) for label in times):
        found = set(range(len(rows)))
    if len(rows) > 1 and 1 not in found and hint(table.heading(0)) is Hint.NAME:
        found.discard(0)  # With nothing above it to sum up, this is somebody's nickname.
    for at in range(max(1, len(rows) - 12), len(rows)):
        if times[labels[at]] > 1 or kind(labels[at]) is not Kind.TEXT:
            continue
        names_repeat = 2 * len(times) < len(rows)
        width = sum(map(is_data, rows[at][1]))
        if _ends_the_numbering(labels, at, found) or (
            width > 3 and at > 2 and _is_extreme_of(rows, at, found)
        ):
            found.add(at)
        elif is_extreme(labels[at]):
            in_company = at - 1 in found or any(map(is_extreme, labels[at + 1 : at + 2]))
            is_set_off = rows[at][0] > rows[at - 1][0] + 1 or at + 1 in found
            if (in_company or is_set_off or names_repeat) and _is_extreme_of(rows, at, found):
                found.add(at)
        elif at - 1 in found and names_repeat and len(rows[at][1]) <= len(rows[at - 1][1]):
            found.add(at)
    kept = [row for at, row in enumerate(rows) if at not in found]
    aside = [rows[at] for at in sorted(found)]
    if len(kept) > 2 and _sums_up(kept[-1][1], kept[:-1]):
        aside.append(kept.pop())
    table.rows = kept
    return aside


def _ends_the_numbering(labels: list[str], at: int, skipped: set[int]) -> bool:
    """As "Best" does under "Roll 1" to "Roll 20"."""
    before = [labels[row] for row in range(max(0, at - 20), at) if row not in skipped]
    stems = {stem(label) for label in before if kind(label) is Kind.TEXT}
    is_numbered = len(before) > 2 and len(stems) == 1 and "#" in min(stems)
    return is_numbered and not any(map(str.isdigit, labels[at])) and stem(labels[at]) not in stems


def _column(rows: list[Row], column: int) -> list[str]:
    return [cells[column] for _, cells in rows if column < len(cells) and cells[column]]


def _is_extreme_of(rows: list[Row], at: int, skipped: set[int]) -> bool:
    above = [row for index, row in enumerate(rows[:at]) if index not in skipped]
    for column, text in enumerate(rows[at][1]):
        if is_data(text):
            numbers = [n for n in map(whole, _column(above, column)) if n is not None]
            if not numbers or whole(text) not in (min(numbers), max(numbers), sum(numbers)):
                return False
    return True


def _sums_up(cells: list[str], above: list[Row]) -> bool:
    """A last row with no label, which can't be a roll: each number is its column's sum or mean."""
    filled = {column: decimal(text) for column, text in enumerate(cells) if text}
    if None in filled.values():
        return False
    if (
        all(value is not None and value % 1 == 0 and value <= 6 for value in filled.values())
        and cells[0]
    ):
        return False
    for column, value in filled.items():
        numbers = [count(text) or 0 for text in _column(above, column)]
        if value is None or len(numbers) < 2:
            return False
        is_sum = value == sum(numbers) and (value > 20 or not cells[0] or not any(numbers))
        is_sum = is_sum or (value == sum(numbers) and len(filled) > 2 and value > 6)
        is_mean = value % 1 > 0 and abs(value - sum(numbers) / len(numbers)) < 0.051
        if not (is_sum or is_mean):
            return False
    return True
