"""What was made of a file: its rolls, or the question that must be settled first."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from oddice.base.errors import quote
from oddice.base.messages import joined, sentences, tr, trn
from oddice.base.words import listed
from oddice.sheets.choices import Choices, Doubt, Question, Role
from oddice.sheets.columns import Layout
from oddice.sheets.combining import add_up, choose
from oddice.sheets.files.grids import Sheet
from oddice.sheets.parts import Part, read_sheet
from oddice.sheets.rolls import ClassRolls
from oddice.sheets.tables import bracketed

_ROWS_SHOWN = 6
_ROOMS_SHEETS = (
    ("Rolls", "Gradebook", "Attempts"),
    ("Lancers", "Carnet de notes", "Essais"),
    ("Tiradas", "Cuaderno de notas", "Intentos"),
)
_HOLDS: dict[Role, Callable[[str], str]] = {
    # Translators: an item in a list. {places} is such as "column A" or "columns B to F".
    Role.NAME: lambda places: tr("names in {places}", places=places),
    Role.DIE: lambda places: tr("dice in {places}", places=places),
    Role.DICE: lambda places: tr("five dice in {places}", places=places),
    Role.RESULT: lambda places: tr("results in {places}", places=places),
    Role.FACE: lambda places: tr("faces in {places}", places=places),
    Role.COUNT: lambda places: tr("counts in {places}", places=places),
}


@dataclass(frozen=True)
class Column:
    """`letter` is its key in `Choices`. `place` is "Column B", or "Row 2" in a turned table.

    `why` says what a column that is left out was taken for, such as "totals", and may be empty.
    """

    letter: str
    place: str
    heading: str
    role: Role
    why: str = ""


@dataclass(frozen=True)
class SheetView:
    """`rows` are the first few under the headings, turned if `turned`, with a cell a column."""

    name: str
    used: bool
    hidden: bool
    turned: bool
    columns: tuple[Column, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Understanding:
    """Has either `rolls` or a `question`. Beside a question, the `sentence` may be empty.

    Chart `rolls.counts()` against `rolls.exact`, and `rolls.counts("face")` against a fair die.
    The first is empty where only faces were recorded, and the second where only results were.
    """

    sentence: str
    sheets: tuple[SheetView, ...]
    rolls: ClassRolls | None = None
    question: Question | None = None


def understand(sheets: Sequence[Sheet], choices: Choices | None = None) -> Understanding:
    """Reads the sheets that `open_book` gave. A doubt or a bad cell never raises."""
    choices = choices or Choices()
    parts: list[Part] = []
    try:
        wanted = _wanted(sheets, choices)
        for sheet in wanted:
            parts += read_sheet(sheet, choices)
        _check_roles(parts, choices)
        used = choose(parts, choices)
        rolls = add_up(used, parts)
    except Doubt as doubt:
        shown = [part for part in parts if not part.has_no_rolls] or parts
        shown.sort(key=lambda part: part.doubt is None)
        return Understanding("", _views(sheets, shown, parts), question=doubt.question())
    for sheet in sheets:
        if sheet.hidden and choices.sheets is None and sheet not in wanted and any(sheet.grid):
            rolls.notes.append(
                tr("The sheet {name} is hidden, and was left out.", name=quote(sheet.name))
            )
    rolls.sentence = _sentence([part.layout for part in used], rolls.total, len(sheets) > 1)
    return Understanding(rolls.sentence, _views(sheets, used, parts), rolls)


def _wanted(sheets: Sequence[Sheet], choices: Choices) -> list[Sheet]:
    filled = [sheet for sheet in sheets if any(map(any, sheet.grid))]
    if not filled:
        raise Doubt(tr("There is nothing in this file."))
    if choices.sheets is None:
        return _rolls_of_a_room(filled) or [sheet for sheet in filled if not sheet.hidden] or filled
    names = [sheet.name for sheet in sheets]
    for name in choices.sheets:
        if name not in names and not any(names):
            raise Doubt(tr("This file has no sheets, so none is called {name}.", name=quote(name)))
        if name not in names:
            raise Doubt(
                tr(
                    "There is no sheet {name}, only {others}.",
                    name=quote(name),
                    others=listed(map(quote, names)),
                )
            )
    if wanted := [sheet for sheet in filled if sheet.name in choices.sheets]:
        return wanted
    raise Doubt(tr("Choose a sheet that has something on it."))


def _rolls_of_a_room(sheets: list[Sheet]) -> list[Sheet]:
    """A room's own workbook holds marks too, which may well look like results."""
    by_name = {sheet.name: sheet for sheet in sheets}
    return [by_name[names[0]] for names in _ROOMS_SHEETS if set(names) <= set(by_name)]


def _check_roles(parts: list[Part], choices: Choices) -> None:
    letters = {p.layout.table.letter(shape.index) for p in parts for shape in p.layout.shapes}
    for column, _ in choices.roles:
        if "!" not in column and column not in letters:
            raise Doubt(
                tr(
                    "A role was given for column {column}, but there is no such column.",
                    column=column,
                )
            )


def _views(sheets: Sequence[Sheet], used: list[Part], parts: list[Part]) -> tuple[SheetView, ...]:
    views = []
    for sheet in sheets:
        part = next((part for part in used + parts if part.layout.sheet == sheet.name), None)
        if part:
            views.append(_view(sheet, part, part in used))
        else:
            views.append(SheetView(sheet.name, False, sheet.hidden, False, (), ()))
    return tuple(views)


def _view(sheet: Sheet, part: Part, used: bool) -> SheetView:
    layout, table = part.layout, part.layout.table
    columns = tuple(
        Column(
            table.letter(shape.index),
            table.label(shape.index),
            shape.heading,
            layout.roles.get(shape, Role.IGNORE),
            layout.reasons.get(shape, ""),
        )
        for shape in layout.shapes
    )
    blanks = [""] * len(columns)
    rows = tuple(tuple((cells + blanks)[: len(columns)]) for _, cells in table.rows[:_ROWS_SHOWN])
    return SheetView(sheet.name, used, sheet.hidden, table.turned, columns, rows)


def _sentence(layouts: list[Layout], total: int, name_sheets: bool) -> str:
    """Such as "A tally: results in column A, counts in column B. 600 rolls." """
    said = list(dict.fromkeys(map(_table_in_words, layouts)))[:4]
    sheets = list(dict.fromkeys(quote(layout.sheet) for layout in layouts))
    if len(sheets) > 1:
        said.append(tr("The sheets {names} are added up.", names=listed(sheets)))
    elif name_sheets:
        said.append(tr("Only the sheet {name} is read.", name=sheets[0]))
    if len(layouts) > len(sheets):
        said.append(trn("{n} table is added up.", "{n} tables are added up.", len(layouts)))
    return sentences(*said, trn("{n} roll.", "{n} rolls.", total))


def _table_in_words(layout: Layout) -> str:
    held = ((holds, layout.having(role)) for role, holds in _HOLDS.items())
    columns = joined(", ", (holds(layout.places(shapes)) for holds, shapes in held if shapes))
    left_out = [
        bracketed(layout.places(shapes), reason)
        for reason in dict.fromkeys(layout.reasons.values())
        if reason and (shapes := [s for s in layout.shapes if layout.reasons.get(s) == reason])
    ]
    return sentences(
        # Translators: {columns} is such as "results in column A, counts in column B".
        tr("A tally: {columns}.", columns=columns)
        if layout.having(Role.COUNT)
        else tr("A list of rolls: {columns}.", columns=columns),
        bool(left_out) and tr("Left out: {places}.", places=listed(left_out)),
    )
