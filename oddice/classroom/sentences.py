"""How a file was understood, in words."""

from oddice.classroom.choices import Role
from oddice.classroom.layout import Layout
from oddice.errors import quote
from oddice.text.words import counted, listed

_HOLDS = {
    Role.NAME: "names in {places}",
    Role.DIE: "dice in {places}",
    Role.DICE: "five dice in {places}",
    Role.RESULT: "results in {places}",
    Role.FACE: "faces in {places}",
    Role.COUNT: "counts in {places}",
}


def sentence(layouts: list[Layout], total: int, name_sheets: bool) -> str:
    """Such as "A tally: results in column A, counts in column B. 600 rolls." """
    said = list(dict.fromkeys(map(_table, layouts)))[:4]
    sheets = list(dict.fromkeys(quote(layout.sheet) for layout in layouts))
    if len(sheets) > 1:
        said.append(f"The sheets {listed(sheets)} are added up.")
    elif name_sheets:
        said.append(f"Only the sheet {sheets[0]} is read.")
    if len(layouts) > len(sheets):
        said.append(f"{len(layouts)} tables are added up.")
    return " ".join([*said, f"{counted(total, 'roll')}."])


def _table(layout: Layout) -> str:
    columns = ", ".join(
        words.format(places=layout.places(shapes))
        for role, words in _HOLDS.items()
        if (shapes := layout.having(role))
    )
    said = f"A tally: {columns}." if layout.having(Role.COUNT) else f"A list of rolls: {columns}."
    left_out = [
        f"{layout.places(shapes)} ({reason})"
        for reason in dict.fromkeys(layout.reasons.values())
        if reason and (shapes := [s for s in layout.shapes if layout.reasons.get(s) == reason])
    ]
    return f"{said} Left out: {listed(left_out)}." if left_out else said
