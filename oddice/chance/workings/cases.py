"""An event split into cases that can't happen together, to be counted one by one and added."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from oddice.base.messages import tr
from oddice.chance.diagrams import Table
from oddice.chance.equations import equation
from oddice.chance.workings.outcomes import DIVIDE
from oddice.chance.workings.question import MOST_CASES
from oddice.chance.workings.sums import Sum, added, gathered, over, ratio
from oddice.chance.workings.working import Step

_FEW = 3
_FITS_A_CELL = 30
_LONG_DENOMINATOR = 10**5

WAYS, CHANCE, TOTAL = tr("Ways"), tr("Chance"), tr("Total")


class Case(NamedTuple):
    name: str
    how: str
    size: Sum
    """Its number of ways, or its chance."""


class Counted(NamedTuple):
    steps: Sequence[Step]
    chance: Sum
    """In one line, for a longer working to quote."""
    cases: int = 1
    table: Table | None = None


def case_by_case(
    heading: str, opening: Sequence[Step], cases: Sequence[Case], out_of: Sum | None = None
) -> Counted | None:
    """The sizes are ways `out_of` so many, or else chances. Of many cases, one is explained."""
    if not 0 < len(cases) <= MOST_CASES:
        return None
    sizes = _alike([case.size.result for case in cases])
    if len(cases) == 1:
        total, steps = cases[0].size, [cases[0].size.step(cases[0].how)]
    elif len(cases) <= _FEW:
        total, steps = added(sizes), [case.size.step(case.how) for case in cases]
        steps.append(total.step(tr("No two of these cases can happen together, so add them.")))
    else:
        total, example = added(gathered(sizes)).brief, max(cases, key=lambda case: case.size.value)
        steps = [
            example.size.step(example.how),
            total.step(tr("Do the same for each case in the table, and add.")),
        ]
    chance = total
    if out_of:
        steps.append(over(total.result, out_of.result).step(DIVIDE))
        chance = over(total if len(cases) == 1 else total.result, out_of)
    rows = [[case.name, _cell(case.size)] for case in cases]
    table = with_total([heading, WAYS if out_of else CHANCE], rows, total)
    return Counted([*opening, *steps], chance, len(cases), table if len(cases) > 1 else None)


def _alike(sizes: Sequence[Sum]) -> Sequence[Sum]:
    """Over one denominator, ready to add."""
    bottom = math.lcm(*(size.value.denominator for size in sizes))
    if not 1 < bottom < _LONG_DENOMINATOR:
        return sizes
    return [ratio(int(size.value * bottom), bottom) for size in sizes]


def with_total(header: Sequence[str], rows: Sequence[Sequence[object]], total: Sum) -> Table:
    last = [TOTAL, *[""] * (len(header) - 2), total.value]
    return Table(header, [*rows, last], frozenset([(len(rows), len(header) - 1)]))


def _cell(size: Sum) -> object:
    is_short = size.formula and len(size.formula) <= _FITS_A_CELL
    return equation(size.formula, size.value) if is_short else size.value
