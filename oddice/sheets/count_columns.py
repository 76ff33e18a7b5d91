"""Which of the columns beside a tally's results hold its counts."""

from itertools import accumulate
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
        layout.doubt(
            tr(
                "The numbers in {place} never fall. Are they running totals? If so, add a column of"
                " plain counts.",
                place=layout.title(columns[0]),
            ),
            layout.option(count=columns),
        )
    if len(columns) > 1 and not _are_alike(columns):
        _ask_which(layout, columns)
    layout.assign(columns, Role.COUNT)


def _ask_which(layout: Layout, columns: list[Shape]) -> None:
    last = columns if len(columns) <= 5 else columns[-1:]
    options = [layout.only("count", shape, columns) for shape in last]
    if len(columns) > 2:
        options.append(layout.option(count=columns[:-1], ignore=columns[-1:]))
    layout.doubt(
        tr("There are numbers in {places}. Which are the counts?", places=layout.places(columns)),
        *options,
        layout.option(count=columns),
    )


def _leave_worked_out(layout: Layout, key: Shape) -> None:
    columns = layout.open()
    sources = [shape for shape in columns if sum(map(bool, shape.counts)) > 2]
    for shape in reversed(columns):
        if shape.kind is Kind.NUMBER and shape.hint is not Hint.COUNT:
            layout.leave(shape, tr("shares or means"))
            continue
        for source in sources if len(columns) <= 12 else sources[-4:]:
            is_other = source is not shape and source not in layout.roles
            if is_other and (reason := _relation(layout, shape, source, key)):
                layout.leave(shape, reason)
    whole = [shape for shape in layout.open() if not shape.kinds[Kind.NUMBER]]
    for shape in layout.open() if whole else []:
        # The French "Fréquence" is a share.
        has_shares = any(text.endswith("%") or text[:2] in ("0.", "0,") for text in shape.texts)
        if has_shares and shape not in whole:
            layout.leave(shape, tr("relative frequencies"))


def _relation(layout: Layout, shape: Shape, source: Shape, key: Shape) -> str:
    counts, total = source.counts, sum(source.counts)

    def is_near(worked_out: list[float]) -> bool:
        return all(abs(a - b) <= 0.5 for a, b in zip(shape.counts, worked_out, strict=True))

    if shape.counts == counts:
        return ""
    if shape.counts == list(accumulate(counts)):
        return tr("running totals")
    if is_near([result * count for result, count in zip(key.counts, counts, strict=True)]):
        return tr("result × count")
    if shape.hint is not Hint.COUNT and is_near([100 * count / total for count in counts]):
        return tr("percentages")
    chances = chances_of(layout.choices)
    expected = [total * chances.get(result, 0) for result in key.counts]
    return tr("expected counts") if len(counts) >= FEWEST_KEYS and is_near(expected) else ""


def _compare_marks(layout: Layout) -> None:
    marks = [shape for shape in layout.open() if shape.kind is Kind.MARKS]
    digits = [shape for shape in layout.open() if shape not in marks]
    for shape in marks:
        if any(shape.counts == other.counts for other in digits):
            layout.leave(shape, tr("the same counts in marks"))
        elif len(marks) == len(digits) == 1 and digits[0].hint in (Hint.COUNT, Hint.TOTAL):
            if any(n and not text for n, text in zip(shape.counts, digits[0].cells, strict=True)):
                _ask_which(layout, layout.open())
                layout.assign([shape], Role.COUNT)
                return
            layout.marks = shape
            layout.leave(shape, tr("tally marks"))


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
            layout.leave(shape, tr("totals"))
            if len(others) > 1:
                layout.assign(others, Role.COUNT)
                return
    if len(pair := layout.open()) == 2 and pair[0].hint is Hint.MINE:
        mine, everyone = pair
        holds_mine = all(a <= b for a, b in zip(mine.counts, everyone.counts, strict=True))
        if everyone.hint in (Hint.GROUP, Hint.TOTAL) and holds_mine:
            layout.leave(mine, tr("part of the class's counts"))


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
