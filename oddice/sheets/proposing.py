"""The first selection of a file's cells, which the teacher may then change."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from oddice.base.errors import quote
from oddice.base.messages import joined, sentences, tr, trn
from oddice.base.words import listed
from oddice.sheets.cells import letter
from oddice.sheets.choices import Choices, Doubt, NoRolls, Role
from oddice.sheets.columns import Layout
from oddice.sheets.combining import choose, where
from oddice.sheets.counting import Counted, count, on_sheet
from oddice.sheets.files.grids import Sheet
from oddice.sheets.kinds_of_dice import check_the_dice
from oddice.sheets.parts import Part, read_sheet
from oddice.sheets.selection import Selection, Use

_ROOMS_SHEETS = (
    ("Rolls", "Gradebook", "Attempts"),
    ("Lancers", "Carnet de notes", "Essais"),
    ("Tiradas", "Cuaderno de notas", "Intentos"),
)
_HOLDS: dict[Role, Callable[[str], str]] = {
    # Translators: an item in a list. {places} is such as "column A" or "columns B to F".
    Role.NAME: lambda places: tr("names in {places}", places=places),
    Role.DIE: lambda places: tr("dice in {places}", places=places),
    Role.DICE: lambda places: tr("dice in {places}", places=places),
    Role.RESULT: lambda places: tr("results in {places}", places=places),
    Role.FACE: lambda places: tr("faces in {places}", places=places),
    Role.COUNT: lambda places: tr("counts in {places}", places=places),
}


@dataclass(frozen=True)
class Proposal:
    """With `doubts`, the selection is only a best try. `counted` notes what it leaves out."""

    selection: Selection
    counted: Counted
    doubts: tuple[Doubt, ...] = ()

    @property
    def doubt(self) -> str:
        return sentences(*(doubt.words for doubt in self.doubts[:2])) if self.doubts else ""


def propose(
    sheets: Sequence[Sheet], choices: Choices | None = None, faces: bool = False
) -> Proposal:
    """With `faces`, numbers that could be either faces or results are taken for faces."""
    choices = choices or Choices()
    try:
        wanted = _wanted(sheets, choices)
        parts = [part for index in wanted for part in read_sheet(sheets, index, choices)]
        _check_roles(parts, choices)
        used, doubts = choose(parts, choices)
    except NoRolls as error:
        nothing = Selection(Choices(values="faces").rolled if faces else choices.rolled)
        return Proposal(nothing, count(sheets, nothing), (Doubt(*error.args),))
    if faces and not choices.values and doubts and {"values": "faces"} in doubts[0].options:
        return propose(sheets, replace(choices, values="faces"))
    selection = _together(used)
    counted = used[0].counted if len(used) == 1 else count(sheets, selection)
    rolls = counted.rolls
    if not doubts:
        check_the_dice(used[0].layout, rolls)
        doubts = used[0].layout.doubts
    for part in used:
        remarks = [(rolls.notes, part.notes), (rolls.mismatches, part.mismatches)]
        for kept, found in [
            *remarks,
            (rolls.notes, part.warnings),
            (rolls.warnings, part.warnings),
        ]:
            kept += [on_sheet(sheets, part.sheet, words) for words in found]
    unused = [where(part, parts) for part in parts if part not in used]
    unused += [
        tr("the sheet {name}", name=quote(sheet.name))
        for index, sheet in enumerate(sheets)
        if index not in wanted and any(sheet.grid)
    ]
    rolls.notes += [tr("Left out: {places}.", places=listed(unused))] if unused else []
    rolls.sentence = _sentence([part.layout for part in used], rolls.total, len(sheets) > 1)
    return Proposal(selection, counted, tuple(doubts))


def _wanted(sheets: Sequence[Sheet], choices: Choices) -> list[int]:
    names = [sheet.name for sheet in sheets]
    filled = [index for index, sheet in enumerate(sheets) if any(map(any, sheet.grid))]
    if not filled:
        raise NoRolls(tr("There is nothing in this file."))
    if choices.sheets is None:
        # A room's own workbook holds marks too, which may well look like results.
        rooms = [names.index(own[0]) for own in _ROOMS_SHEETS if set(own) <= set(names)]
        shown = [index for index in filled if not sheets[index].hidden]
        return [index for index in rooms if index in filled] or shown or filled
    if unknown := [quote(name) for name in choices.sheets if name not in names]:
        others = listed(map(quote, names))
        raise NoRolls(
            tr("There is no sheet {name}, only {others}.", name=unknown[0], others=others)
            if any(names)
            else tr("This file has no sheets, so none is called {name}.", name=unknown[0])
        )
    if wanted := [index for index in filled if names[index] in choices.sheets]:
        return wanted
    raise NoRolls(tr("Choose a sheet that has something on it."))


def _check_roles(parts: list[Part], choices: Choices) -> None:
    letters = {letter(p.layout.table.places[s.index]) for p in parts for s in p.layout.shapes}
    for column, _ in choices.roles:
        if re.fullmatch("[A-Z]+", column) and column not in letters:
            raise NoRolls(tr("There is no column {column} to give a role to.", column=column))


def _together(parts: list[Part]) -> Selection:
    """Where some tables give each die, the others' results are checks with no dice beside them."""
    rolled = min((part.selection.rolled for part in parts), key=lambda r: r.values != "faces")
    areas = []
    for part in parts:
        [area] = part.selection.areas
        if part.selection.rolled.values != rolled.values:
            uses = [(f, Use.CHECK if u in (Use.ROLL, Use.VALUE) else u) for f, u in area.uses]
            area = replace(area, uses=tuple(uses))
        areas.append(area)
    return Selection(rolled, tuple(areas))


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
    return sentences(
        # Translators: {columns} is such as "results in column A, counts in column B".
        tr("A tally: {columns}.", columns=columns)
        if layout.having(Role.COUNT)
        else tr("A list of rolls: {columns}.", columns=columns),
        bool(layout.left) and tr("Left out: {places}.", places=layout.places(layout.left)),
    )
