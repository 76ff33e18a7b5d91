"""The role of each column, from the shape of its values and the hint of its heading."""

import re
from itertools import accumulate, pairwise

from oddice.base.messages import tr
from oddice.sheets.cells import letter
from oddice.sheets.choices import NoRolls, Role
from oddice.sheets.columns import Layout, Shape
from oddice.sheets.count_columns import find_counts
from oddice.sheets.dice_columns import find_dice
from oddice.sheets.evidence import FEWEST_KEYS, likelier
from oddice.sheets.headings import Hint, hint, stem, words
from oddice.sheets.kinds_of_dice import find_settings, settle_rolled
from oddice.sheets.tidying import is_dot_plot
from oddice.sheets.values import Kind, decimal

_SET_ASIDE = (Hint.DERIVED, Hint.GUESS, Hint.DETAIL, Hint.SETTING)
_NO_ROLLS = (Hint.TOTAL, Hint.COUNT, Hint.INDEX)
_FEWEST_FACES = 8
_BAND = re.compile(r"\d\d? ?([-–]|to) ?\d\d?")


def infer(layout: Layout) -> None:
    """Gives each column of numbers a role, or lists it as unread."""
    given = layout.choices.roles_on(layout.sheet)
    for shape in layout.shapes:
        if role := given.get(letter(layout.table.places[shape.index])):
            layout.assign([shape], Role.IGNORE if role is Role.DICE and not shape.texts else role)
            layout.given.add(shape)
    of_the_lab = find_settings(layout)
    if is_dot_plot(layout.table):
        layout.roles = {s: Role.COUNT if s.index else Role.RESULT for s in layout.shapes}
    _set_aside(layout)
    _find_names(layout)
    if not any(_is_face_key(shape, layout) for shape in layout.open()) and find_dice(layout):
        return
    if layout.having(Role.RESULT, Role.FACE) or _find_headed(layout):
        _account_beside_results(layout, is_sure=bool(of_the_lab))
    else:
        _find_by_shape(layout)
    layout.unread += layout.open()
    if of_the_lab:
        layout.rolled = of_the_lab
    else:
        settle_rolled(layout)


def _find_names(layout: Layout) -> None:
    if layout.having(Role.NAME):
        return
    free = [shape for shape in layout.shapes if shape.texts and shape not in layout.roles]
    parts = [shape for shape in free if shape.hint in (Hint.FIRST_NAME, Hint.SURNAME)]
    whole = [shape for shape in free if shape.hint is Hint.NAME and not _are_counts(shape, layout)]
    whole.sort(key=lambda shape: (shape.has_numbers, -shape.texts.total(), len(shape.heading)))
    if len({shape.hint for shape in parts}) == 2:
        layout.assign(parts, Role.NAME)
    elif parts or whole:
        layout.assign(
            parts[:1] + [s for s in whole[:1] if not (parts and s.has_numbers)], Role.NAME
        )
    else:
        layout.assign([shape for shape in free if _look_like_names(shape, layout)][:1], Role.NAME)
    layout.leave(*(shape for shape in whole if shape not in layout.roles))


def _are_counts(shape: Shape, layout: Layout) -> bool:
    """As in Result, Students, or the French Résultat, Nombre."""
    before = layout.shapes[: shape.index]
    return shape.has_numbers and not shape.is_index and any(s.is_distinct for s in before)


def _look_like_names(shape: Shape, layout: Layout) -> bool:
    first = next((s.index for s in layout.shapes if s.has_numbers and not s.is_index), 0)
    return (
        shape.kind is Kind.TEXT
        and shape.hint is Hint.NONE
        and shape.index < first
        and not (shape.heading and shape.is_constant)
        and not all(hint(text) is Hint.NUMBERED for text in shape.texts)
        and all(len(text) < 40 and text.lstrip("'")[:1].isalpha() for text in shape.texts)
    )


def _set_aside(layout: Layout) -> None:
    layout.leave(*(shape for shape in layout.open() if shape.hint in _SET_ASIDE))
    columns = layout.open()
    if any(shape.hint in (Hint.RESULT, Hint.DIE, Hint.FACE) for shape in layout.shapes):
        for shape in columns:
            before = all(s.hint is not Hint.RESULT for s in layout.shapes[: shape.index])
            if shape.hint is Hint.INDEX and (before or shape.is_index) and len(columns) > 1:
                layout.leave(shape)


def _is_face_key(shape: Shape, layout: Layout) -> bool:
    if shape.hint is Hint.FACE:
        return sorted(shape.wholes) == [1, 2, 3, 4, 5, 6]
    # Among many students' counts of each face, five in a row may well stay under 7.
    others = [other for other in layout.open() if other.index > shape.index]
    is_crowd = len(others) > 6 and all(other.hint is not Hint.DIE for other in others)
    return is_crowd and shape is layout.shapes[0] and shape.wholes == [1, 2, 3, 4, 5, 6]


def _find_headed(layout: Layout) -> bool:
    """Whether a heading names the results. "Score" does so less surely than "Result"."""
    free = [shape for shape in layout.shapes if shape not in layout.roles]
    if sum(shape.kind is Kind.TEXT for shape in free) > 2:
        free = [shape for shape in free if shape.hint is not Hint.SCORE]
    for sign in (Hint.RESULT, Hint.FACE, Hint.SCORE):
        found = [shape for shape in free if shape.hint is sign and shape.texts]
        found = [shape for shape in found if shape.has_numbers] or found
        if not any(s.has_numbers or (sign is Hint.RESULT and s.wholes) for s in found):
            continue
        if len(headed := [shape for shape in found if shape.heading]) > 1:
            each = (layout.only("result", shape, headed) for shape in headed[:4])
            layout.ask(headed, *each, layout.option(result=found))
        layout.assign(found, Role.RESULT)
        return True
    return False


def _account_beside_results(layout: Layout, is_sure: bool) -> None:
    results = layout.having(Role.RESULT, Role.FACE)
    key = results[0]
    for shape in layout.open():
        is_before = shape.index < key.index
        is_counter = shape.hint is Hint.ROLL and is_before and shape.is_distinct and shape.is_sorted
        if is_counter or (shape.is_index and (is_before or not key.is_distinct)):
            layout.leave(shape)
    if len(results) > 1 or layout.having(Role.COUNT):
        return
    columns = layout.open()
    counts = [s for s in columns if s.hint is Hint.COUNT or s.kind is Kind.MARKS]
    names = layout.having(Role.NAME)
    is_key = key.is_distinct and all(len(shape.texts) == 1 for shape in names)
    if is_key and not counts and key not in layout.given:
        _refuse_shares(layout, columns)
    is_whole_run = key.is_index and key.is_distinct and len(key.wholes) > 5
    if is_key and (counts or (columns and _runs_through(key))):
        is_unsure = not counts and key not in layout.given and not is_sure
        may_be_list = key.is_index and all(layout.share(shape) > 0.9 for shape in columns)
        if is_unsure and may_be_list and _beside(layout, key, columns) is Role.RESULT:
            _tally_or_list(layout, key, columns)
        find_counts(layout, key)
    elif counts:
        if sum(not text for text in counts[0].cells) and not key.is_index:
            layout.ask([counts[0]])
        layout.leave(*(s for s in columns if s.hint is Hint.GROUP and s.index < key.index))
        find_counts(layout, key)
    elif is_whole_run and not columns and key not in layout.given:
        raise NoRolls(tr("The tally beside {place} has no counts.", place=layout.title(key)))
    elif unsure := [shape for shape in columns if _could_change_the_answer(layout, shape, key)]:
        layout.ask(unsure[:1])


def _refuse_shares(layout: Layout, columns: list[Shape]) -> None:
    """A tally that gives only percentages or relative frequencies has no number of rolls."""
    if any(shape.kind is not Kind.NUMBER for shape in columns):
        return
    for shape in layout.shapes:
        if shape.hint is not Hint.DERIVED and shape.kind is not Kind.NUMBER:
            continue
        total = sum(decimal(text.removesuffix("%").strip()) or 0 for text in shape.cells)
        if abs(total - 100) <= 3 or abs(total - 1) <= 0.03:
            place = layout.title(shape)
            raise NoRolls(
                tr("A tally needs counts, but {place} has shares of the rolls.", place=place)
            )


def _runs_through(key: Shape) -> bool:
    """Few rolls fall in order, and few lists of fifteen have no result twice."""
    return (key.is_sorted and len(key.wholes) > 4) or len(key.wholes) >= 15


def _beside(layout: Layout, key: Shape, columns: list[Shape]) -> Role | None:
    rows = [row for row, result in enumerate(key.counts) if result]
    wholes = [shape for shape in columns if shape.kind is Kind.WHOLE]
    # Totals are like neither reading, so they must not outvote the columns that they sum up.
    wholes = [shape for shape in wholes if layout.share(shape) > 0.9 or shape is wholes[0]]
    keys = [key.counts[row] for row in rows]
    return likelier(layout.choices, keys, [[shape.cells[row] for row in rows] for shape in wholes])


def _could_change_the_answer(layout: Layout, shape: Shape, key: Shape) -> bool:
    if shape.kind not in (Kind.WHOLE, Kind.FORMULA, Kind.SEVERAL) or shape.cells == key.cells:
        return False
    if shape.hint is Hint.GROUP and (shape.index < key.index or not key.is_distinct):
        return False
    if shape.is_constant and not key.is_distinct:
        return False
    if layout.share(shape) > 0.8 or shape.kind is Kind.SEVERAL or key.is_index:
        return True
    labels = [s.cells for s in layout.shapes if s.kind is Kind.TEXT or s.hint is Hint.GROUP]
    rows = list(zip(key.cells, *labels, strict=True))
    one_each = any(len(name.texts) == len(rows) for name in layout.having(Role.NAME))
    return len(set(rows)) == len(rows) and not one_each


def _tally_or_list(layout: Layout, key: Shape, columns: list[Shape]) -> None:
    layout.doubt(
        tr("Is it a tally, or does {place} only number the rolls?", place=layout.title(key)),
        layout.option(result=[key], count=columns),
        layout.option(ignore=[key], result=columns),
    )


def _find_by_shape(layout: Layout) -> None:
    """No heading names the results."""
    columns = [s for s in layout.open() if s.kind is not Kind.NUMBER or s.hint is Hint.COUNT]
    texts = sum(shape.kind is Kind.TEXT for shape in layout.shapes if shape not in layout.roles)
    if not columns or (
        texts > 2 and not any(s.hint in (Hint.NUMBERED, Hint.ROLL) for s in columns)
    ):
        raise _no_rolls(layout)
    counts = layout.having(Role.COUNT) or [
        shape for shape in columns if shape.hint is Hint.COUNT or shape.kind is Kind.MARKS
    ]
    keys = [s for s in columns if s not in counts and s.is_distinct and layout.share(s) > 0.8]
    keys = [s for s in keys if s.hint is not Hint.TOTAL or s is layout.shapes[0] or s.is_sorted]
    keys = [s for s in keys if all(s.counts != count.counts for count in counts)]
    first, rest = columns[0], columns[1:]
    if counts and keys and not any(shape.hint is Hint.NUMBERED for shape in columns):
        key = ([shape for shape in keys if shape.index < counts[0].index] or keys[:1])[-1]
        layout.leave(*(shape for shape in columns if shape.is_index and shape.index < key.index))
        _take_as_key(layout, key)
    elif first in keys and rest and _may_be_key(layout, first):
        reading = _beside(layout, first, rest)
        numbers_rolls = first.hint in (Hint.INDEX, Hint.ROLL) and first.is_index
        if reading is None and numbers_rolls and len(first.wholes) != 6:
            reading = Role.RESULT if all(layout.share(s) == 1 for s in rest) else None
        are_faces = len(first.wholes) == 6 and layout.choices.values == "faces"
        if are_faces or _has_running_totals(rest):
            reading = Role.COUNT
        if reading is Role.COUNT:
            _take_as_key(layout, first)
        elif reading is Role.RESULT and first.is_index:
            _take_as_results(layout, columns)
        else:
            _tally_or_list(layout, first, rest)
            layout.assign([first], Role.RESULT)
            layout.assign(rest, Role.COUNT)
    else:
        _take_as_results(layout, columns)


def _has_running_totals(columns: list[Shape]) -> bool:
    pairs = (pair for pair in pairwise(columns) if len(pair[0].cells) > 4)
    return any(list(accumulate(left.counts)) == right.counts for left, right in pairs)


def _may_be_key(layout: Layout, shape: Shape) -> bool:
    if layout.having(Role.NAME) or shape.hint is Hint.NUMBERED or len(shape.cells) < 2:
        return False
    return shape.is_sorted or len(shape.wholes) >= 11 or len(layout.open()) == 2


def _take_as_key(layout: Layout, key: Shape) -> None:
    layout.assign([key], Role.RESULT)
    find_counts(layout, key)


def _take_as_results(layout: Layout, columns: list[Shape]) -> None:
    layout.leave(*(s for s in columns if s.is_index and s.hint is not Hint.NUMBERED))
    totals = [s for s in layout.open() if s in columns and s.hint in _NO_ROLLS]
    columns = [shape for shape in columns if shape not in layout.roles and shape not in totals]
    headed = [shape for shape in columns if shape.hint in (Hint.NUMBERED, Hint.ROLL)]
    rolls = headed or [s for s in columns if layout.share(s) >= 0.5 or s.kind is Kind.SEVERAL]
    if any(shape.hint is not Hint.GROUP for shape in rolls):
        rolls = [s for s in rolls if " " in words(s.heading) or s.hint is not Hint.GROUP]
    rolls = rolls or [s for s in totals if s.hint is Hint.TOTAL and layout.share(s) > 0.9][:1]
    if not rolls or (rolls[0] in totals and len(rolls[0].cells) < 2):
        raise _no_rolls(layout)
    layout.unread += [shape for shape in totals if shape not in rolls]
    layout.leave(*layout.unread)
    layout.assign(rolls, Role.RESULT)
    if len(rolls) > 2:
        layout.leave(*(s for s in columns if _sums_up(s, [r for r in rolls if r is not s])))
    rolls = layout.having(Role.RESULT)
    for shape in layout.open():
        may_be_counts = len(rolls) == 1 and shape.kind is Kind.WHOLE
        if shape.hint is not Hint.GROUP and (layout.share(shape) > 0.8 or may_be_counts):
            layout.ask([shape])
    if not headed:
        _check_they_are_rolls(layout, rolls)
    is_said = layout.choices.values or layout.choices.names_the_dice
    if layout.having(Role.NAME) and not is_said and _look_like_counts(rolls):
        layout.ask(rolls, layout.option(result=rolls))


def _look_like_counts(rolls: list[Shape]) -> bool:
    """Everyone's numbers add up alike, or most are the rarest results of all."""
    if len(rolls) == 1:
        numbers = rolls[0].wholes
        return len(numbers) > 2 and 2 * sum(n in (19, 20) for n in numbers) > len(numbers)
    if any(shape.hint in (Hint.NUMBERED, Hint.ROLL) for shape in rolls):
        return False
    rows = set(zip(*(shape.counts for shape in rolls), strict=True))
    return len(rows) > 2 and len(set(map(sum, rows))) == 1


def _sums_up(shape: Shape, others: list[Shape]) -> bool:
    if shape.index < others[-1].index or shape.hint is Hint.NUMBERED:
        return False
    if "#" in stem(shape.heading) and stem(shape.heading) == stem(others[-1].heading):
        return False
    rows = [[n for n in row if n] or [0] for row in zip(*(s.counts for s in others), strict=True)]
    ways = (sum, max, min, len) if len(rows) > 3 or shape.heading else (sum,)
    return any(shape.counts == [way(row) for row in rows] for way in ways)


def _check_they_are_rolls(layout: Layout, rolls: list[Shape]) -> None:
    """With no word from the headings, every column must look like results."""
    for shape in rolls if len(rolls) > 1 or layout.left else []:
        numbers = shape.wholes
        is_odd = shape.is_constant or (shape.is_sorted and len(numbers) >= FEWEST_KEYS)
        is_low = len(numbers) >= _FEWEST_FACES and max(numbers) <= 6
        is_beside_names = len(rolls) == 2 and layout.having(Role.NAME) and shape.heading
        if is_odd or is_beside_names or (is_low and any(s.share_within(6) < 1 for s in rolls)):
            others = [other for other in rolls if other is not shape]
            rest = (layout.option(result=others, **{role: [shape]}) for role in ("count", "ignore"))
            layout.ask([shape], layout.option(result=rolls), *rest)


def _no_rolls(layout: Layout) -> NoRolls:
    if not layout.table.rows:
        return NoRolls(tr("This holds 0 rolls."))
    for shape in layout.shapes:
        if len(shape.texts) > 1 and all(map(_BAND.fullmatch, shape.texts)):
            place = layout.title(shape)
            return NoRolls(
                tr("The values in {place} are grouped. Count each by itself.", place=place)
            )
    return NoRolls(tr("No heading says what the columns hold, and no column looks like rolls."))
