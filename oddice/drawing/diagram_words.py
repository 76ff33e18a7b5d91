"""Each counting picture in words, for someone who can't see it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from oddice.base.messages import joined, sentences, tr, trn
from oddice.chance.diagrams import Branch, Diagram, Grid, Listing, Table, Tree, Venn
from oddice.drawing.labels import written
from oddice.drawing.trees import contents

_MOST_NAMED = 36
_MOST_TOLD = 64


def described(diagram: Diagram, in_full: bool = False) -> str:
    """A list or a grid that has marks is told by those alone, unless it is wanted `in_full`."""
    match diagram:
        case Listing() if in_full or (not diagram.lit and len(diagram.outcomes) <= _MOST_TOLD):
            return _whole_listing(diagram)
        case Grid() if in_full or (not diagram.lit and len(diagram.labels) <= _MOST_TOLD):
            return _whole_grid(diagram)
        case Listing():
            return _listing(diagram)
        case Grid():
            return _grid(diagram)
        case Tree():
            stages = in_full and any(diagram.titles) and _all(diagram.titles)
            return sentences(_tree(diagram), stages and tr("Its stages: {all}.", all=stages))
        case Venn():
            total = diagram.total != "" and tr("Total: {total}.", total=written(diagram.total))
            return sentences(_venn(diagram), total)
        case Table():
            return _table(diagram)


def _listing(listing: Listing) -> str:
    notes = dict(enumerate(listing.notes))
    outcomes = [_noted(one, notes.get(place, "")) for place, one in enumerate(listing.outcomes)]
    return sentences(
        trn("A list of {n} outcome.", "A list of {n} outcomes.", len(outcomes)),
        _marks([outcomes[place] for place in sorted(listing.lit)], len(listing.ruled_out)),
    )


def _grid(grid: Grid) -> str:
    lit = [
        _noted((grid.rows[row], grid.columns[column]), grid.labels.get((row, column), ""))
        for row, column in sorted(grid.lit)
    ]
    size = tr("A grid, {rows} by {columns}.", rows=len(grid.rows), columns=len(grid.columns))
    return sentences(size, _marks(lit, len(grid.ruled_out)))


def _whole_listing(listing: Listing) -> str:
    notes = dict(enumerate(listing.notes))
    outcomes = [
        _flagged(_noted(one, notes.get(at, "")), at in listing.lit, at in listing.ruled_out)
        for at, one in enumerate(listing.outcomes)
    ]
    size = trn("A list of {n} outcome.", "A list of {n} outcomes.", len(outcomes))
    return sentences(size, joined("", [_all(outcomes), "."]))


def _whole_grid(grid: Grid) -> str:
    def side(title: str, faces: Sequence[object]) -> str:
        named = _all(map(written, faces))
        return joined("", [named, " (", title, ")"]) if title else named

    def entry(cell: tuple[int, int]) -> str:
        label = grid.labels.get(cell, "")
        said = tr("blank") if label == "" else written(label)
        return _flagged(said, cell in grid.lit, cell in grid.ruled_out)

    rows = (
        tr(
            "Row {row}: {entries}.",
            row=written(face),
            entries=_all(entry((row, column)) for column in range(len(grid.columns))),
        )
        for row, face in enumerate(grid.rows)
    )
    return sentences(
        tr("A grid, {rows} by {columns}.", rows=len(grid.rows), columns=len(grid.columns)),
        tr(
            "Rows: {rows}. Columns: {columns}.",
            rows=side(grid.titles[0], grid.rows),
            columns=side(grid.titles[1], grid.columns),
        ),
        *(rows if grid.labels or grid.lit or grid.ruled_out else ()),
    )


def _flagged(what: str, is_lit: bool, is_ruled_out: bool) -> str:
    return tr("{what}, ruled out", what=what) if is_ruled_out else _marked(what, is_lit)


def _marks(lit: list[str], ruled_out: int) -> str:
    if not lit:
        marked = tr("Nothing is marked.")
    elif len(lit) > _MOST_NAMED:
        marked = tr(
            "{n} are marked, from {first} to {last}.", n=len(lit), first=lit[0], last=lit[-1]
        )
    else:
        marked = trn("{n} is marked: {all}.", "{n} are marked: {all}.", len(lit), all=_all(lit))
    return sentences(
        marked, ruled_out > 0 and trn("{n} is ruled out.", "{n} are ruled out.", ruled_out)
    )


def _tree(tree: Tree) -> str:
    shown = tree.branches if tree.grown is None else _cut(tree.branches, tree.grown)
    paths = joined(". ", (path for branch in shown for path in _paths(branch)))
    if tree.total != "":
        total = written(tree.total)
        return tr("A frequency tree, with {total} in all. {paths}.", total=total, paths=paths)
    bag = bool(tree.bag) and tr("The bag holds {things}.", things=_held(tree.bag))
    return sentences(tr("A tree. {paths}.", paths=paths), bag)


def _cut(branches: Sequence[Branch], stages: int) -> list[Branch]:
    return [
        branch._replace(then=_cut(branch.then, stages - 1), end="", lit=False)
        for branch in (branches if stages else ())
    ]


def _paths(branch: Branch) -> Iterator[str]:
    name = _noted(branch.name, branch.weight)
    if branch.bag:
        name = tr("{branch}, which leaves {things}", branch=name, things=_held(branch.bag))
    for child in branch.then:
        for path in _paths(child):
            # Translators: a path through a tree, as in "1, then 2, then 2: both faces".
            yield tr("{branch}, then {rest}", branch=name, rest=path)
    if not branch.then:
        if branch.end != "":
            name = tr("{branch}: {end}", branch=name, end=written(branch.end))
        yield _marked(name, branch.lit)


def _venn(venn: Venn) -> str:
    if not venn.lit and all(count == "" for count in venn.regions):
        return tr("A Venn diagram of {left} and {right}.", left=venn.left, right=venn.right)
    counts = [
        _marked(tr("blank") if count == "" else count, place in venn.lit)
        for place, count in enumerate(venn.regions)
    ]
    return tr(
        "A Venn diagram. Only {left}: {only_left}. Both: {both}. Only {right}: {only_right}."
        " Neither: {neither}.",
        left=venn.left,
        only_left=counts[0],
        both=counts[1],
        right=venn.right,
        only_right=counts[2],
        neither=counts[3],
    )


def _table(table: Table) -> str:
    def entry(row: int, column: int) -> str:
        value = _marked(table.rows[row][column], (row, column) in table.lit)
        if (row, column) in table.ringed:
            value = tr("{what}, ringed", what=value)
        return _noted(table.header[column], value)

    def name(first: object) -> str:
        # A bare number doesn't say what it counts.
        is_bare = written(first).isdigit() and table.header[0] != ""
        return _noted(table.header[0], first) if is_bare else written(first)

    rows = (
        tr(
            "{row}: {entries}.",
            row=name(cells[0]),
            entries=_all(entry(row, column) for column in range(1, len(cells))),
        )
        for row, cells in enumerate(table.rows)
    )
    title = table.header[0] != "" and tr("Its heading: {title}.", title=written(table.header[0]))
    return sentences(tr("A table."), title, *rows)


def _noted(what: object, note: object) -> str:
    return written(what) if note == "" else joined("", [written(what), " (", written(note), ")"])


def _marked(what: object, is_lit: bool) -> str:
    return tr("{what}, marked", what=written(what)) if is_lit else written(what)


def _held(bag: Mapping[str, int]) -> str:
    return joined(", ", contents(bag))


def _all(items: Iterable[str]) -> str:
    return joined("; ", items)
