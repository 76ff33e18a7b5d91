"""Which of the columns beside a tally's results hold its counts."""

from collections.abc import Iterable
from itertools import accumulate
from operator import mul, sub
from statistics import median

from oddice.base.messages import tr
from oddice.sheets.choices import NoRolls, Role
from oddice.sheets.columns import Layout, Shape
from oddice.sheets.evidence import FEWEST_KEYS, chances_of
from oddice.sheets.headings import Hint, stem
from oddice.sheets.values import Kind


def find_counts(layout: Layout, key: Shape) -> None:
    if layout.having(Role.COUNT):
        return
    _leave_worked_out(layout, key)
    _compare_marks(layout)
    _leave_totals(layout)
    if layout.having(Role.COUNT):
        return
    columns = layout.open()
    if not columns:
        raise NoRolls(tr("The tally beside {place} has no counts.", place=layout.title(key)))
    if all(set(shape.kinds) == {Kind.FORMULA} for shape in columns):
        raise NoRolls(
            tr(
                "The formulas in {places} were never calculated. Open the file in a spreadsheet,"
                " and save it again.",
                places=layout.places(columns),
            )
        )
    if len(columns) == 1 and _may_be_cumulative(columns[0]):
        words = tr("Are the numbers in {place} running totals?", place=layout.title(columns[0]))
        layout.doubt(words, layout.option(count=columns))
    if len(columns) > 1 and not _are_alike(columns):
        _ask_which(layout, columns)
    layout.assign(columns, Role.COUNT)


def _ask_which(layout: Layout, columns: list[Shape]) -> None:
    options = [layout.only("count", shape, columns) for shape in columns[-5:]]
    if len(columns) > 2:
        options.append(layout.option(count=columns[:-1], ignore=columns[-1:]))
    layout.ask(columns, *options, layout.option(count=columns))


def _leave_worked_out(layout: Layout, key: Shape) -> None:
    columns = layout.open()
    sources = [shape for shape in columns if sum(map(bool, shape.counts)) > 2]
    for shape in reversed(columns):
        others = [s for s in sources[-4 if columns[12:] else 0 :] if s not in layout.roles]
        is_share = shape.kind is Kind.NUMBER and shape.hint is not Hint.COUNT
        if is_share or any(_is_worked_out(layout, shape, source, key) for source in others):
            layout.leave(shape)
    whole = [shape for shape in layout.open() if not shape.kinds[Kind.NUMBER]]
    for shape in layout.open() if whole else []:
        # The French "Fréquence" is a share.
        has_shares = any(text.endswith("%") or text[:2] in ("0.", "0,") for text in shape.texts)
        if has_shares and shape not in whole:
            layout.leave(shape)


def _is_worked_out(layout: Layout, shape: Shape, source: Shape, key: Shape) -> bool:
    """Running totals, result × count, percentages or expected counts."""
    counts, total, chances = source.counts, sum(source.counts), chances_of(layout.choices)
    ways: list[Iterable[float]] = [accumulate(counts), map(mul, key.counts, counts)]
    if shape.hint is not Hint.COUNT:
        ways.append(100 * count / total for count in counts)
    if len(counts) >= FEWEST_KEYS:
        ways.append(total * chances.get(result, 0) for result in key.counts)
    gaps = (map(sub, shape.counts, way) for way in ways)
    return shape.counts != counts and any(all(abs(gap) <= 0.5 for gap in way) for way in gaps)


def _compare_marks(layout: Layout) -> None:
    marks = [shape for shape in layout.open() if shape.kind is Kind.MARKS]
    digits = [shape for shape in layout.open() if shape not in marks]
    for shape in marks:
        if any(shape.counts == other.counts for other in digits):
            layout.leave(shape)
        elif len(marks) == len(digits) == 1 and digits[0].hint in (Hint.COUNT, Hint.TOTAL):
            if any(n and not text for n, text in zip(shape.counts, digits[0].cells, strict=True)):
                _ask_which(layout, layout.open())
                layout.assign([shape], Role.COUNT)
                return
            layout.marks = shape
            layout.leave(shape)


def _leave_totals(layout: Layout) -> None:
    for shape in reversed(layout.open()):
        others = [other for other in layout.open() if other is not shape]
        is_named = shape.hint in (Hint.TOTAL, Hint.COUNT)
        if len(others) < (1 if is_named else 2):
            continue
        sums = [sum(row) for row in zip(*(other.counts for other in others), strict=True)]
        may_be_sum = shape.hint in (Hint.TOTAL, Hint.GROUP) and shape.index > others[-1].index
        is_formula = set(shape.kinds) == {Kind.FORMULA} and not others[0].kinds[Kind.FORMULA]
        if shape.counts == sums or (
            may_be_sum and is_formula and stem(shape.heading) != stem(others[-1].heading)
        ):
            layout.leave(shape)
            if len(others) > 1:
                layout.assign(others, Role.COUNT)
                return
    if len(pair := layout.open()) == 2 and pair[0].hint is Hint.MINE:
        mine, everyone = pair
        holds_mine = all(a <= b for a, b in zip(mine.counts, everyone.counts, strict=True))
        if everyone.hint in (Hint.GROUP, Hint.TOTAL) and holds_mine:
            layout.leave(mine)


def _may_be_cumulative(shape: Shape) -> bool:
    counts = shape.counts
    rises = counts == sorted(counts) and len(set(counts)) > 4
    return rises and shape.hint is not Hint.COUNT


def _are_alike(columns: list[Shape]) -> bool:
    """Whether they are different people's counts, with no guess or total among them."""
    if len({stem(shape.heading) for shape in columns}) == 1 and "#" in stem(columns[0].heading):
        return True
    totals = [sum(shape.counts) for shape in columns]
    if len({shape.hint for shape in columns}) > 1 or max(totals) > 1.8 * median(totals):
        return False
    if any(shape.is_constant and all(shape.cells) for shape in columns):
        return False
    return len(columns) > 2 and len({tuple(shape.counts) for shape in columns}) == len(columns)
