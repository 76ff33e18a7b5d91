"""Columns that hold each die of a roll, and the numbers beside them."""

from collections import Counter
from dataclasses import replace
from statistics import mode

from oddice.inverted.rules import DICE
from oddice.sheets import values
from oddice.sheets.choices import Role
from oddice.sheets.columns import Layout, Shape
from oddice.sheets.headings import KEYS, Hint, stem, words
from oddice.sheets.kinds_of_dice import ask_which_dice, sides_of
from oddice.sheets.selection import MAX_DICE, Rolled
from oddice.sheets.values import Kind

_SAMPLE = 2000
_DICE_HEADINGS = ("dice", "faces", "des", "dados")
_ALIKE = (Hint.NONE, Hint.NUMBERED, Hint.DICE, Hint.ROLL, Hint.FACE, Hint.DIE)


def find_dice(layout: Layout) -> bool:
    """Whether each die is written down. If so, every other column is accounted for too."""
    choices = layout.choices
    free = [shape for shape in layout.shapes if shape not in layout.roles]
    named = [shape for shape in free if shape.hint is Hint.DIE]
    if layout.having(Role.DICE):
        pass
    elif layout.having(Role.DIE) or (len(named) > 1 and any(shape.texts for shape in named)):
        layout.assign(named, Role.DIE)
    elif not layout.having(Role.RESULT, Role.FACE) and choices.dice != 1:
        layout.assign(filter(_holds_a_roll, free), Role.DICE)
        if not layout.having(Role.DICE):
            layout.assign(_side_by_side(layout) or _added_up(layout), Role.DIE)
    if not (dice := layout.having(Role.DIE, Role.DICE)):
        return False
    number = choices.dice or min(_dice_in_a_roll(layout), MAX_DICE)
    scored = choices.values if choices.values != "faces" else None
    layout.rolled = Rolled(number, sides_of(layout, dice), "faces", scored or "")
    _account_beside(layout)
    return True


def _dice_in_a_roll(layout: Layout) -> int:
    if not (dice := layout.having(Role.DIE)):
        sides, cells = layout.choices.rolled.sides, layout.having(Role.DICE)[0].cells[:_SAMPLE]
        numbers = [len(values.faces(text, sides)) for text in cells if text]
        return max(2, mode(numbers)) if len(numbers) >= DICE else DICE
    headings = [words(shape.heading) for shape in dice]
    if len(dice) % DICE == 0 and layout.given.issuperset(dice):
        return DICE
    is_numbered = len(set(headings)) > 1 and headings[0] in headings[2:]
    return headings.index(headings[0], 2) if is_numbered else len(dice)


def _holds_a_roll(shape: Shape) -> bool:
    if shape.hint is Hint.DICE and shape.texts and shape.share_within(20) < 0.5:
        return shape.kind is not Kind.TEXT or words(shape.heading) in _DICE_HEADINGS
    return shape.kind is Kind.DICE and shape.hint is not Hint.COUNT


def _may_be_dice(layout: Layout) -> list[Shape]:
    sides = layout.choices.rolled.sides
    return [s for s in layout.open() if s.hint in _ALIKE and s.share_within(sides) >= 0.75]


def _side_by_side(layout: Layout) -> list[Shape]:
    """As many columns of faces as a roll has dice."""
    columns, choices = _may_be_dice(layout), layout.choices
    dice = choices.dice or DICE
    stems = Counter(stem(shape.heading) for shape in columns if shape.heading)
    if dice in stems.values():
        columns = [shape for shape in columns if stems[stem(shape.heading)] == dice]
    if len(columns) == dice + 1 and columns[0].is_index:
        columns = columns[1:]
    if len(columns) != dice or columns[-1].index - columns[0].index != dice - 1:
        return []
    beside = [shape for shape in layout.open() if shape not in columns]
    if columns[1].heading and any(stem(s.heading) == stem(columns[1].heading) for s in beside):
        return []
    if sum(not shape.heading and shape.index > columns[0].index for shape in beside) > 2:
        return []
    if any(shape.hint is Hint.RESULT and shape.is_index for shape in beside):
        return []
    if choices.names_the_dice:
        are_sums = any(shape.share_within(choices.rolled.sides) < 1 for shape in columns)
        return [] if choices.values == "sums" and are_sums else columns
    are_alike = len({stem(shape.heading) for shape in columns[1:]}) == 1
    if are_alike or any(shape.hint is Hint.RESULT for shape in beside):
        return columns
    if not choices.values:
        layout.ask(columns, layout.option(die=columns), layout.option(face=columns))
    return [] if choices.values else columns


def _added_up(layout: Layout) -> list[Shape]:
    """Columns of faces, with their sum or their mean in another."""
    choices = layout.choices
    columns = [s for s in _may_be_dice(layout) if not (s.is_index and s.is_distinct)]
    if len(columns) < 2 or sum(len(shape.wholes) for shape in columns) < 8:
        return []
    keys = [s for s in layout.open() if s.is_distinct and s.is_sorted and len(s.wholes) > 4]
    is_tally = any(s.hint in KEYS or not s.is_index or len(s.wholes) == 6 for s in keys)
    if is_tally or (choices.values and not choices.names_the_dice):
        return []
    for total in [columns[-1], *(s for s in layout.shapes if s.has_numbers and s not in columns)]:
        dice = [shape for shape in columns if shape is not total]
        sums = map(sum, zip(*(shape.counts[:_SAMPLE] for shape in dice), strict=True))
        pairs = list(zip(sums, (values.decimal(text) or 0 for text in total.cells), strict=False))
        agree = max(sum(abs(a / n - b) < 0.051 for a, b in pairs) for n in (1, len(dice)))
        # Results of five dice may be low by chance, but not so that all stay among the faces.
        are_faces = sum(s.share_within(choices.rolled.sides) for s in dice) > 0.95 * len(dice)
        is_right = len(dice) > 1 and choices.dice in (None, len(dice))
        if is_right and are_faces and agree > 0.8 * len(pairs):
            return dice
    return []


def _account_beside(layout: Layout) -> None:
    rolls, rolled = _first_rolls(layout), layout.rolled
    is_one_roll = len(layout.having(Role.DICE)) == 1 or len(layout.having(Role.DIE)) == rolled.dice
    inverted = replace(rolled, scored="results")
    for shape in sorted(layout.open(), key=lambda shape: shape.hint is not Hint.RESULT):
        pairs = [(r, n) for r, n in zip(rolls, shape.counts, strict=False) if len(r) == rolled.dice]
        if not rolled.scored and 2 * sum(n == inverted.score(r) for r, n in pairs) > len(pairs) > 4:
            layout.rolled = rolled = rolled if rolled.is_inverted else inverted
        agree = sum(n == rolled.score(roll) for roll, n in pairs)
        is_result = shape.hint in (Hint.RESULT, Hint.SCORE) or 2 * agree > len(pairs) > 1
        if not is_one_roll or rolled.is_single:
            layout.unread.append(shape)
        elif is_result and not layout.having(Role.RESULT):
            layout.assign([shape], Role.RESULT)
            if 2 * agree < sum(n > 0 for _, n in pairs) and not (
                rolled.is_inverted or layout.choices.dice
            ):
                ask_which_dice(layout, [shape], {"dice": rolled.dice})
        elif shape.hint is Hint.COUNT and not shape.is_index and not layout.having(Role.COUNT):
            layout.assign([shape], Role.COUNT)
        elif shape.is_index or (pairs and all(n in (sum(r), sum(set(r))) for r, n in pairs)):
            layout.leave(shape)
        else:
            if shape.hint is not Hint.GROUP and _may_be_counts(layout, shape, rolls):
                layout.ask([shape])
            layout.unread.append(shape)


def _first_rolls(layout: Layout) -> list[tuple[int, ...]]:
    rolled = layout.rolled
    if dice := layout.having(Role.DIE):
        return list(zip(*(die.counts[:_SAMPLE] for die in dice[: rolled.dice]), strict=True))
    cells = layout.having(Role.DICE)[0].cells[:_SAMPLE]
    return [tuple(values.whole(f) or 0 for f in values.faces(t, rolled.sides)) for t in cells]


def _may_be_counts(layout: Layout, shape: Shape, rolls: list[tuple[int, ...]]) -> bool:
    if shape.kind not in (Kind.WHOLE, Kind.MARKS) or layout.having(Role.COUNT):
        return False
    if not shape.heading and layout.table.header:
        return False  # That is a doubt of its own.
    mostly_once = Counter(shape.counts).most_common(1)[0][0] == 1
    each_once = len(set(rolls)) == len(rolls) and not layout.having(Role.NAME)
    return mostly_once or (each_once and (1 in shape.counts or shape.hint is Hint.TOTAL))
