"""Counting a row, a column, a block or a cell, or leaving it out. Each gives a new selection."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from oddice.sheets.cells import runs, text_at
from oddice.sheets.files.grids import Grid, Sheet
from oddice.sheets.headings import labelled_value
from oddice.sheets.selection import END, Area, Block, Selection, Use
from oddice.sheets.values import is_data


def leave_out(selection: Selection, block: Block) -> Selection:
    return replace(selection, left_out=tuple(dict.fromkeys([*selection.left_out, block])))


def count_in(
    sheets: Sequence[Sheet], selection: Selection, block: Block, use: Use | None = None
) -> Selection:
    """Its numbers join the tables that they lie in or beside. Labels and blanks are passed over.

    A whole line counts only the fields that its table counts, and a whole field only the lines.
    """
    grid = sheets[block.sheet].grid
    left_out = [piece for old in selection.left_out for piece in _without(old, block)]
    areas = [area for area in selection.areas if area.sheet == block.sheet]
    if use:
        areas = [_with_use(area, block, use) for area in areas]
    cells = list(_numbers(grid, block))
    free = _free(cells, areas)
    # A cell belongs to the last table that begins before it.
    corners = {area: area.place(min(area.lines), min(area.uses)[0]) for area in areas}
    for area in sorted(areas, key=lambda area: corners[area], reverse=True):
        top, left = corners[area]
        is_first = corners[area] == min(corners.values())
        own = [(row, column) for row, column in free if is_first or (row >= top and column >= left)]
        grown = _grown(area, block, own)
        left_out += _beyond(grown, block, areas) if grown != area else []
        areas[areas.index(area)] = grown
        free = _free(free, [grown])
    is_drawn = END not in (block.bottom, block.right)
    if free and not use and (is_drawn or len(free) == len(cells)):
        rows, columns = map(frozenset, zip(*free, strict=True))
        uses = tuple((column, Use.ROLL) for column in sorted(columns))
        areas.append(Area(block.sheet, False, rows, uses))
    others = [area for area in selection.areas if area.sheet != block.sheet]
    areas = sorted(others + areas, key=lambda area: area.sheet)
    return Selection(selection.rolled, tuple(areas), tuple(left_out))


def as_tally(sheets: Sequence[Sheet], selection: Selection, block: Block) -> Selection:
    """The block's first row or column holds a tally's values, and the counts follow it.

    They are the rows or columns that counted before, or else the first.
    """
    grid, turned = sheets[block.sheet].grid, block.right - block.left > block.bottom - block.top
    span, (key, *_) = block.spans(turned)
    area = Area(block.sheet, turned, frozenset(), ((key, Use.VALUE),))
    texts = {n: text_at(grid, *area.place(n, key)) for n in span[: max(len(grid), _width(grid))]}
    lines = frozenset(n for n, text in texts.items() if is_data(text) or labelled_value(text))
    if not lines:
        return selection
    old = [other for other in selection.areas if other.sheet == block.sheet]
    keys = {f for other in old if other.turned == turned for f in other.fields(Use.VALUE)}
    after: dict[int, list[tuple[int, int]]] = {}
    field = key + 1
    while field not in keys and any(text_at(grid, *area.place(n, field)) for n in {0, *lines}):
        cells = [area.place(n, field) for n in lines]
        if numbers := [cell for cell in cells if is_data(text_at(grid, *cell))]:
            after[field] = numbers
        field += 1
    counts = [f for f, cells in after.items() if _free(cells, old) != cells] or list(after)[:1]
    taken = [area.place(n, f) for n in lines for f in (key, *counts)]
    kept = [a for a in selection.areas if a not in old or _free(taken, [a]) == taken]
    uses = area.uses + tuple((field, Use.COUNT) for field in counts)
    area = replace(area, lines=lines, uses=uses, heading=min(lines) - 1 if min(lines) else None)
    left_out = tuple(piece for other in selection.left_out for piece in _without(other, block))
    return Selection(selection.rolled, (*kept, area), left_out)


def as_list(selection: Selection, sheet: int) -> Selection:
    """What were the counts of this sheet's tallies are rolls, and their values are left out."""

    def listed(area: Area) -> Area:
        uses = [(f, Use.ROLL if u is Use.COUNT else u) for f, u in area.uses if u is not Use.VALUE]
        return replace(area, uses=tuple(uses)) if area.sheet == sheet else area

    return replace(selection, areas=tuple(a for a in map(listed, selection.areas) if a.uses))


def _width(grid: Grid) -> int:
    return max(map(len, grid), default=0)


def _numbers(grid: Grid, block: Block) -> Iterator[tuple[int, int]]:
    for row, cells in enumerate(grid[block.top : block.bottom + 1], block.top):
        for column, text in enumerate(cells[block.left : block.right + 1], block.left):
            if is_data(text):
                yield row, column


def _free(cells: list[tuple[int, int]], areas: list[Area]) -> list[tuple[int, int]]:
    for area in areas:
        fields = dict(area.uses)
        places = (area.place(*cell) for cell in cells)
        cells = [area.place(n, f) for n, f in places if n not in area.lines or f not in fields]
    return cells


def _with_use(area: Area, block: Block, use: Use) -> Area:
    lines, fields = block.spans(area.turned)
    if len(fields) > END or not any(line in lines for line in area.lines):
        return area
    return replace(area, uses=tuple((dict(area.uses) | dict.fromkeys(fields, use)).items()))


def _grown(area: Area, block: Block, cells: list[tuple[int, int]]) -> Area:
    (line_span, field_span), uses = block.spans(area.turned), dict(area.uses)
    places = [area.place(*cell) for cell in cells]
    is_line, is_field = len(field_span) > END, len(line_span) > END
    lines = {n for n, field in places if field in uses and (is_line or not is_field)}
    fields = {field for n, field in places if n in area.lines and not is_line}
    use = Use.COUNT if area.fields(Use.VALUE, Use.COUNT) else Use.ROLL
    added = tuple((field, use) for field in sorted(fields))
    return replace(area, lines=area.lines | lines, uses=area.uses + added)


def _beyond(grown: Area, block: Block, before: list[Area]) -> Iterator[Block]:
    """What a table gained outside the block."""
    for field in grown.fields(Use.ROLL, Use.COUNT):
        gained = _free([grown.place(line, field) for line in grown.lines], before)
        lines = [grown.place(*cell)[0] for cell in gained if not block.holds(block.sheet, *cell)]
        for run in runs(lines):
            yield Block.between(
                block.sheet, grown.place(run[0], field), grown.place(run[-1], field)
            )


def _without(old: Block, cut: Block) -> list[Block]:
    """Counting a row doesn't bring back a column that was left out, nor the other way round."""
    top, bottom = max(old.top, cut.top), min(old.bottom, cut.bottom)
    left, right = max(old.left, cut.left), min(old.right, cut.right)
    row, column = Block.row(old.sheet, top), Block.column(old.sheet, left)
    if old.sheet != cut.sheet or top > bottom or left > right or {old, cut} == {row, column}:
        return [old]
    pieces = [
        old._replace(bottom=top - 1),
        old._replace(top=bottom + 1),
        Block(old.sheet, top, old.left, bottom, left - 1),
        Block(old.sheet, top, right + 1, bottom, old.right),
    ]
    return [piece for piece in pieces if piece.top <= piece.bottom and piece.left <= piece.right]
