"""What is wrong with the text of one cell. `cell` says where it is: Row 2, column B."""

from collections.abc import Collection

from oddice.base.errors import quote
from oddice.base.messages import tr, trn
from oddice.sheets.files.grids import UNCALCULATED
from oddice.sheets.records import MAX_ROLLS
from oddice.sheets.values import may_be_thousands


def face(cell: str, text: str) -> str:
    if text == UNCALCULATED:
        return _uncalculated(cell)
    if not text:
        return tr("{cell}: the face is missing.", cell=cell)
    return tr("{cell}: {text} is not a face from 1 to 6.", cell=cell, text=quote(text))


def result(cell: str, text: str, possible: Collection[int]) -> str:
    if text == UNCALCULATED:
        return _uncalculated(cell)
    if not text:
        return tr("{cell}: the result is missing.", cell=cell)
    return tr(
        "{cell}: {text} is not a result from {least} to {most}.",
        cell=cell,
        text=quote(text),
        least=min(possible),
        most=max(possible),
    )


def count(cell: str, text: str) -> str:
    if text == UNCALCULATED:
        return _uncalculated(cell)
    if may_be_thousands(text):
        return tr(
            "{cell}: {text} could be thousands or a decimal. Write plain digits.",
            cell=cell,
            text=quote(text),
        )
    return tr(
        "{cell}: {text} is not a count from 0 to {most}.",
        cell=cell,
        text=quote(text),
        most=MAX_ROLLS,
    )


def dice(cell: str, text: str, found: int) -> str:
    return trn(
        "{cell}: {text} is {n} die, not five.",
        "{cell}: {text} is {n} dice, not five.",
        found,
        cell=cell,
        text=quote(text),
    )


def _uncalculated(cell: str) -> str:
    return tr(
        "{cell}: the formula was never calculated. Open the file in a spreadsheet, and save it.",
        cell=cell,
    )
