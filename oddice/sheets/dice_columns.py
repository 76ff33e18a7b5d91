"""Columns that hold a roll's five dice, and the numbers beside them."""

from collections import Counter

from oddice.base.messages import tr, trn
from oddice.inverted.rules import DICE
from oddice.sheets import values
from oddice.sheets.choices import Doubt, Role
from oddice.sheets.columns import Layout, Shape
from oddice.sheets.headings import Hint, stem, words
from oddice.sheets.values import Kind

_SAMPLE = 2000
_DICE_HEADINGS = ("dice", "faces", "des", "dados")
_FIVE_ALIKE = (Hint.NONE, Hint.NUMBERED, Hint.DICE, Hint.ROLL, Hint.FACE, Hint.DIE)


def find_dice(layout: Layout) -> None:
    free = [shape for shape in layout.shapes if shape not in layout.roles]
    named = [shape for shape in free if shape.hint is Hint.DIE]
    if layout.having(Role.DICE):
        return
    if layout.having(Role.DIE) or (len(named) > 1 and any(shape.texts for shape in named)):
        layout.assign(named, Role.DIE)
    elif not layout.having(Role.RESULT, Role.FACE):
        layout.assign([shape for shape in free if _holds_five(shape)], Role.DICE)
        if not layout.having(Role.DICE):
            _five_columns(layout)
    dice = layout.having(Role.DIE)
    headings = [words(shape.heading) for shape in dice]
    in_fives = headings == headings[:DICE] * (len(dice) // DICE) or layout.given.issuperset(dice)
    if len(dice) % DICE or not in_fives:
        raise Doubt(
            trn(
                "There is {n} die in {places}, but a roll is of five.",
                "There are {n} dice in {places}, but a roll is of five.",
                len(dice),
                places=layout.places(dice),
            ),
            [layout.answer(tr("Count each as a single die"), face=dice)],
        )


def _holds_five(shape: Shape) -> bool:
    if shape.hint is Hint.DICE and shape.texts and shape.share_within(20) < 0.5:
        return shape.kind is not Kind.TEXT or words(shape.heading) in _DICE_HEADINGS
    return shape.kind is Kind.DICE and shape.hint is not Hint.COUNT


def _five_columns(layout: Layout) -> None:
    columns = [s for s in layout.open() if s.hint in _FIVE_ALIKE and s.share_within(6) >= 0.75]
    stems = Counter(stem(shape.heading) for shape in columns if shape.heading)
    if DICE in stems.values():
        columns = [shape for shape in columns if stems[stem(shape.heading)] == DICE]
    if len(columns) == DICE + 1 and columns[0].is_index:
        columns = columns[1:]
    if len(columns) != DICE or columns[-1].index - columns[0].index != DICE - 1:
        return
    beside = [shape for shape in layout.open() if shape not in columns]
    if columns[1].heading and any(stem(s.heading) == stem(columns[1].heading) for s in beside):
        return
    if sum(not shape.heading and shape.index > columns[0].index for shape in beside) > 2:
        return
    has_result = any(shape.hint is Hint.RESULT for shape in beside)
    if any(shape.hint is Hint.RESULT and shape.is_index for shape in beside):
        return
    are_alike = len({stem(shape.heading) for shape in columns[1:]}) == 1
    if not are_alike and not has_result and layout.choices.values is None:
        raise Doubt(
            tr(
                "There are only 1 to 6 in {places}. Is each row one roll?",
                places=layout.places(columns),
            ),
            [
                layout.answer(tr("Each row is a roll of five dice"), die=columns),
                layout.answer(tr("Each cell is a single die"), face=columns),
            ],
        )
    if are_alike or has_result:
        layout.assign(columns, Role.DIE)


def account_beside_dice(layout: Layout) -> None:
    rolls = _first_rolls(layout)
    is_one_roll = len(layout.having(Role.DICE)) == 1 or len(layout.having(Role.DIE)) == DICE
    for shape in sorted(layout.open(), key=lambda shape: shape.hint is not Hint.RESULT):
        pairs = [(r, n) for r, n in zip(rolls, shape.counts, strict=False) if len(r) == DICE]
        agree = sum(n == 21 - sum(set(roll)) for roll, n in pairs)
        is_result = shape.hint in (Hint.RESULT, Hint.SCORE) or 2 * agree > len(pairs) > 1
        if not is_one_roll:
            layout.unread.append(shape)
        elif is_result and not layout.having(Role.RESULT):
            layout.assign([shape], Role.RESULT)
        elif shape.hint is Hint.COUNT and not shape.is_index and not layout.having(Role.COUNT):
            layout.assign([shape], Role.COUNT)
        elif pairs and all(n in (sum(roll), sum(set(roll))) for roll, n in pairs):
            layout.leave(shape, tr("sums of the dice"))
        elif shape.is_index:
            layout.leave(shape, tr("row numbers"))
        elif shape.hint is not Hint.GROUP and _may_be_counts(layout, shape, rolls):
            raise Doubt(
                tr("Does {place} say how often each roll came?", place=layout.title(shape)),
                [
                    layout.answer(tr("Yes, they are counts"), count=[shape]),
                    layout.answer(tr("No, leave them out"), ignore=[shape]),
                ],
            )
        else:
            layout.unread.append(shape)


def _first_rolls(layout: Layout) -> list[tuple[int, ...]]:
    if dice := layout.having(Role.DIE):
        return list(zip(*(map(_face, die.cells[:_SAMPLE]) for die in dice[:DICE]), strict=True))
    cells = layout.having(Role.DICE)[0].cells[:_SAMPLE]
    return [tuple(map(_face, values.faces(text))) for text in cells]


def _face(text: str) -> int:
    return values.whole(text) or 0


def _may_be_counts(layout: Layout, shape: Shape, rolls: list[tuple[int, ...]]) -> bool:
    if shape.kind not in (Kind.WHOLE, Kind.MARKS) or layout.having(Role.COUNT):
        return False
    if not shape.heading and layout.table.header:
        return False  # The reading points out the first such cell.
    mostly_once = Counter(shape.counts).most_common(1)[0][0] == 1
    each_once = len(set(rolls)) == len(rolls) and not layout.having(Role.NAME)
    return mostly_once or (each_once and (1 in shape.counts or shape.hint is Hint.TOTAL))
