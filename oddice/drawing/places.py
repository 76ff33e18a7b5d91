"""The places in a diagram, in reading order and by name: its numbers, and what can be lit."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import count, product, zip_longest
from typing import TypeAlias

from oddice.base.messages import tr
from oddice.chance.diagrams import Branch, Diagram, Grid, Listing, Table, Tree, Venn
from oddice.drawing.labels import written

Selectable: TypeAlias = Grid | Listing | Tree | Venn
Change: TypeAlias = Callable[[object, str], object]


def rewritten(diagram: Diagram, change: Change) -> Diagram:
    """With `change(number, where)` for each number. A tree goes by stages, then by its ends."""
    match diagram:
        case Listing():
            noted = zip(diagram.notes, diagram.outcomes, strict=False)
            return diagram._replace(notes=[change(note, written(one)) for note, one in noted])
        case Grid():
            cells = sorted(diagram.labels.items())
            labels = {cell: change(label, _cell(diagram, *cell)) for cell, label in cells}
            return diagram._replace(labels=labels)
        case Venn():
            regions = list(map(change, diagram.regions, _regions(diagram)))
            return diagram._replace(regions=regions, total=change(diagram.total, tr("Total")))
        case Table():
            (corner, *heads), rows = diagram.header, []
            for first, *entries in diagram.rows:
                name = change(first, written(corner))
                rows.append([name, *map(change, entries, (written((name, one)) for one in heads))])
            return diagram._replace(rows=rows)
        case Tree():
            total, branches = change(diagram.total, tr("Total")), diagram.branches
            for stage in range(max(branch.depth for branch in branches)):
                branches = _reweighted(branches, stage, change)

            def ended(leaf: Branch, path: str) -> Branch:
                return leaf._replace(end=change(leaf.end, tr("The whole path: {path}", path=path)))

            return diagram._replace(total=total, branches=_with_leaves(branches, ended))


def _reweighted(
    branches: Sequence[Branch], stage: int, change: Change, path: str = ""
) -> list[Branch]:
    return [
        branch._replace(then=_reweighted(branch.then, stage - 1, change, _on(path, branch)))
        if stage
        else branch._replace(weight=change(branch.weight, _on(path, branch)))
        for branch in branches
    ]


def _with_leaves(
    branches: Sequence[Branch], change: Callable[[Branch, str], Branch], path: str = ""
) -> list[Branch]:
    """With `change(leaf, its path in words)` for each, from the top down."""
    return [
        branch._replace(then=_with_leaves(branch.then, change, _on(path, branch)))
        if branch.then
        else change(branch, _on(path, branch))
        for branch in branches
    ]


def _unlit(branches: Sequence[Branch]) -> list[Branch]:
    return [branch._replace(then=_unlit(branch.then), lit=False) for branch in branches]


def _leaves(branches: Sequence[Branch], path: str = "") -> Iterator[tuple[str, Branch]]:
    for branch in branches:
        here = _on(path, branch)
        yield from _leaves(branch.then, here) if branch.then else [(here, branch)]


def _on(path: str, branch: Branch) -> str:
    name = written(branch.name)
    return tr("{branch}, then {rest}", branch=path, rest=name) if path else name


def _cell(grid: Grid, row: int, column: int) -> str:
    return tr(
        "row {row}, column {column}",
        row=written(grid.rows[row]),
        column=written(grid.columns[column]),
    )


def _cells(grid: Grid) -> list[tuple[int, int]]:
    return list(product(range(len(grid.rows)), range(len(grid.columns))))


def _regions(venn: Venn) -> list[str]:
    return [
        tr("Only {name}", name=venn.left),
        tr("Both {left} and {right}", left=venn.left, right=venn.right),
        tr("Only {name}", name=venn.right),
        tr("Neither {left} nor {right}", left=venn.left, right=venn.right),
    ]


def names(diagram: Selectable) -> list[str]:
    """Of all that can be lit. Their places count from 1."""
    match diagram:
        case Listing():
            return [written(outcome) for outcome in diagram.outcomes]
        case Grid():
            return [_cell(diagram, *cell) for cell in _cells(diagram)]
        case Venn():
            return _regions(diagram)
        case Tree():
            return [path for path, _ in _leaves(diagram.branches)]


def labels(diagram: Selectable) -> list[str]:
    """The `names`, each with the number that is written there."""
    numbers: Sequence[object]
    match diagram:
        case Listing():
            numbers = diagram.notes
        case Grid():
            numbers = [diagram.labels.get(cell, "") for cell in _cells(diagram)]
        case Venn():
            numbers = diagram.regions
        case Tree():
            numbers = [leaf.end for _, leaf in _leaves(diagram.branches)]
    return [
        name if number == "" else tr("{branch}: {end}", branch=name, end=written(number))
        for name, number in zip_longest(names(diagram), numbers, fillvalue="")
    ]


def lights(diagram: Selectable) -> list[bool]:
    match diagram:
        case Listing():
            return [place in diagram.lit for place in range(len(diagram.outcomes))]
        case Grid():
            return [cell in diagram.lit for cell in _cells(diagram)]
        case Venn():
            return [place in diagram.lit for place in range(4)]
        case Tree():
            return [leaf.lit for _, leaf in _leaves(diagram.branches)]


def lit_at(diagram: Selectable, places: Collection[int]) -> Selectable:
    """With only these lit."""
    match diagram:
        case Listing() | Venn():
            return diagram._replace(lit=frozenset(place - 1 for place in places))
        case Grid():
            cells = enumerate(_cells(diagram), 1)
            return diagram._replace(lit=frozenset(cell for at, cell in cells if at in places))
        case Tree():
            at = count(1)
            lit = _with_leaves(
                _unlit(diagram.branches), lambda one, _: one._replace(lit=next(at) in places)
            )
            return diagram._replace(branches=lit)
