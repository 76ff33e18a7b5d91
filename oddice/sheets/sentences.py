"""How a file was understood, in words."""

from collections.abc import Callable

from oddice.base.errors import quote
from oddice.base.messages import joined, sentences, tr, trn
from oddice.base.words import listed
from oddice.sheets.choices import Role
from oddice.sheets.layout import Layout
from oddice.sheets.sheet_tables import bracketed

_HOLDS: dict[Role, Callable[[str], str]] = {
    # Translators: an item in a list. {places} is such as "column A" or "columns B to F".
    Role.NAME: lambda places: tr("names in {places}", places=places),
    Role.DIE: lambda places: tr("dice in {places}", places=places),
    Role.DICE: lambda places: tr("five dice in {places}", places=places),
    Role.RESULT: lambda places: tr("results in {places}", places=places),
    Role.FACE: lambda places: tr("faces in {places}", places=places),
    Role.COUNT: lambda places: tr("counts in {places}", places=places),
}


def sentence(layouts: list[Layout], total: int, name_sheets: bool) -> str:
    """Such as "A tally: results in column A, counts in column B. 600 rolls." """
    said = list(dict.fromkeys(map(_table, layouts)))[:4]
    sheets = list(dict.fromkeys(quote(layout.sheet) for layout in layouts))
    if len(sheets) > 1:
        said.append(tr("The sheets {names} are added up.", names=listed(sheets)))
    elif name_sheets:
        said.append(tr("Only the sheet {name} is read.", name=sheets[0]))
    if len(layouts) > len(sheets):
        said.append(trn("{n} table is added up.", "{n} tables are added up.", len(layouts)))
    return sentences(*said, trn("{n} roll.", "{n} rolls.", total))


def _table(layout: Layout) -> str:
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
