"""Complete and read a two-way table."""

from fractions import Fraction

from oddice.base.messages import figures, sentences, tr, trc
from oddice.chance.workings import sums
from oddice.course.making import asking, event_pairs, filling, reading
from oddice.course.making.asking import Mistakes
from oddice.course.making.crossing import BOTH, NEITHER, ONLY_B, REGIONS, A, B, Cells, Crossing
from oddice.course.making.draw import Draw, need
from oddice.course.making.filling import ADDED_TO_TOTAL, OVERLAP_TWICE, WRONG_TOTAL
from oddice.course.making.reading import STOPPED_SHORT
from oddice.course.making.skill import Skill, Slip
from oddice.course.making.survey_stories import TWO_BY_THREE, YES_OR_NO
from oddice.course.making.surveys import ANYONE
from oddice.course.questions import Question

ONE_CELL = Slip("one-cell-only", tr("Read only one cell of a row or column"))

_COMPLETE = tr("Complete the two-way table.")
_WHICH_TOTAL = tr("Who could be chosen? Their total goes on the bottom of the fraction.")
_ALL_ROLLS = tr("The table counts the 36 equally likely outcomes.")


def _any_cell(draw: Draw, table: Crossing) -> Cells:
    return frozenset([draw.one_of(sorted(table.cells))])


def _out_of_a_line(table: Crossing, cell: Cells) -> Mistakes:
    ((row, column),) = cell
    return [
        (Fraction(table.size(cell), total), WRONG_TOTAL.reply(_too_few(total)))
        for total in (table.size(table.row(row)), table.size(table.column(column)))
    ]


def _too_few(total: asking.Exact) -> str:
    return tr("{n} is the total of just one row or column, but anyone could be chosen.", n=total)


def half_done(draw: Draw) -> Question:
    survey = draw.one_of(YES_OR_NO)
    table = survey.counted(draw, 10)
    hidden = draw.some(draw.between(3, 4), filling.places(table))
    return filling.table(table, hidden).question(survey.story, _COMPLETE)


def one_cell(draw: Draw) -> Question:
    survey = draw.one_of(YES_OR_NO)
    table = survey.counted(draw, 12)
    cell = _any_cell(draw, table)
    return reading.chance(
        sentences(survey.story, ANYONE),
        survey.ask(cell),
        table.chance(cell),
        _out_of_a_line(table, cell),
        _WHICH_TOTAL,
        reading.counting(table, cell),
        table.table(cell, table.total_of(table.cells)),
        table.table(),
    )


def no_totals(draw: Draw) -> Question:
    survey = draw.one_of(TWO_BY_THREE)
    table = survey.counted(draw, 9)
    column = table.column(draw.between(0, 2))
    answer, whole = table.chance(column), table.whole
    cells = [table.at(*cell) for cell in sorted(column)]
    mistakes = [
        (
            Fraction(n, whole),
            ONE_CELL.reply(tr("{n} is only one cell. The other row has people who fit too.", n=n)),
        )
        for n in cells
    ]
    fit, divide = reading.counting(table, column)
    everyone = table.added(table.cells).step(tr("Add all the cells, to count everyone."))
    return reading.chance(
        sentences(survey.story, ANYONE),
        survey.ask(column),
        answer,
        mistakes,
        tr("Work out the totals first."),
        [fit, everyone, divide],
        table.table(column, table.total_of(table.cells)),
        table.table(has_totals=False),
    )


def dice_half_done(draw: Draw) -> Question:
    table = event_pairs.of_dice(draw)
    hidden = draw.some(3, filling.places(table)[:-1])
    opening = sentences(event_pairs.ODICEY, _ALL_ROLLS)
    return filling.table(table, hidden).question(opening, _COMPLETE)


def from_words(draw: Draw) -> Question:
    survey = draw.one_of(YES_OR_NO)
    table = survey.counted(draw, 35)
    row, column = draw.between(0, 1), draw.between(0, 1)
    cell = draw.one_of(REGIONS)
    facts = [table.row(row), table.column(column), frozenset([cell])]
    stated = [(row, 2), (2, column), cell]
    hidden = [one for one in filling.places(table)[:-1] if one not in stated]
    opening = sentences(survey.opening(table), *(survey.clue(table, one) for one in facts))
    return filling.table(table, hidden, stated).question(opening, _COMPLETE)


def complete_and_use(draw: Draw) -> Question:
    survey = draw.one_of(TWO_BY_THREE)
    table = survey.counted(draw, 30)
    hidden = draw.some(draw.between(4, 5), filling.places(table)[:-1])
    cell = frozenset([draw.one_of(one for one in hidden if one in table.cells)])
    ask = sentences(ANYONE, survey.ask(cell))
    return filling.table(table, hidden).then_chance(
        survey.story, _COMPLETE, ask, cell, _out_of_a_line(table, cell)[:1]
    )


def from_one_group(draw: Draw) -> Question:
    survey = draw.one_of(TWO_BY_THREE)
    table = survey.counted(draw, 30)
    among, line = draw.shuffled([table.row(draw.between(0, 1)), table.column(draw.between(0, 2))])
    cell = among & line
    everyone = tr("{n} is everyone, but the person is chosen from just one group.", n=table.whole)
    other = tr(
        "{n} is the total of another group. Who is the person chosen from?", n=table.size(line)
    )
    return reading.chance(
        survey.story,
        sentences(survey.among(among), survey.ask(line)),
        table.chance(line, among),
        [
            (table.chance(cell), WRONG_TOTAL.reply(everyone)),
            (table.chance(among, line), WRONG_TOTAL.reply(other)),
        ],
        _WHICH_TOTAL,
        reading.counting(table, line, among, is_totalled=True),
        table.table(cell, table.total_of(among)),
        table.table(),
    )


def dice_to_count(draw: Draw) -> Question:
    """Only a row and a column are totalled, so one cell has to be counted from the dice."""
    table = event_pairs.of_dice(draw)
    hidden = [one for one in filling.places(table) if one not in [(0, 0), (0, 2), (2, 0), (2, 2)]]
    done = filling.table(table, hidden, stated=[(0, 0)])
    both = tr(
        "List the outcomes that fit both “{a}” and “{b}”, and count them.",
        a=table.rows[0].describe(),
        b=table.columns[0].describe(),
    )
    done = done._replace(steps=[table.term(BOTH).step(both), *done.steps], hint=both)
    return done.question(sentences(event_pairs.ODICEY, _ALL_ROLLS), _COMPLETE)


def from_percentages(draw: Draw) -> Question:
    survey, whole = draw.one_of(YES_OR_NO), draw.between(60, 300, 20)
    of_all, of_row = (Fraction(n, 100) for n in draw.some(2, (20, 25, 30, 40, 60, 70, 75, 80)))
    row = of_all * whole
    both = of_row * row
    need(both.denominator == 1, both > 1)
    only_b = draw.between(4, int(whole - row) - 4)
    table = survey.of([[both, row - both], [only_b, whole - row - only_b]])
    a, b = survey.rows[0].many, survey.columns[0].many
    first, second = (figures(f"{share * 100}%") for share in (of_all, of_row))
    ask = tr("How many people {do}?", do=survey.neither)
    prompt = sentences(
        survey.opening(table),
        tr("{percent} of the people {do}.", percent=first, do=a),
        tr("Of the people who {do}, {percent} also {also}.", do=a, percent=second, also=b),
        tr("Altogether, {n} people {do}.", n=table.size(B), do=b),
        ask,
    )
    term, of = table.term, tr("Take {percent} of the row’s total, not of everyone.", percent=second)
    steps = (
        sums.product([sums.number(of_all), sums.number(whole)]).step(
            tr("Find the total of the row “{row}”.", row=table.names[0][0])
        ),
        sums.product([sums.number(of_row), term(A)]).step(of),
        sums.minus(term(B), term(BOTH)).step(
            tr(
                "In the column “{column}”, subtract to find “{row}”.",
                column=table.names[1][0],
                row=table.names[0][1],
            )
        ),
        sums.minus(term(table.cells), sums.added([term(A), term(ONLY_B)])).step(
            tr("Take the first row and that cell from everyone.")
        ),
    )
    outside = whole - table.size(A) - table.size(B)
    twice = tr(
        "You took away both {a} and {b}, so the people in both groups went twice.",
        a=table.size(A),
        b=table.size(B),
    )
    mistakes: list[tuple[asking.Exact, str]] = [(outside + of_row * whole, WRONG_TOTAL.reply(of))]
    mistakes += [(outside, OVERLAP_TWICE.reply(twice))] * (outside >= 0)
    need(mistakes[0][0] > 0)
    worked = asking.in_steps(ask, *steps, diagram=table.table(NEITHER), in_decimals=True)
    hint = tr("Draw a two-way table. Check what each percentage is a percentage of.")
    return asking.number(prompt, table.size(NEITHER), mistakes, hint, worked, sketch=True)


def missing_count(draw: Draw) -> Question:
    survey = draw.one_of(YES_OR_NO)
    share = Fraction(
        *draw.one_of([(1, 3), (1, 4), (1, 5), (2, 5), (3, 8), (3, 10), (1, 6), (2, 7)])
    )
    whole = share.denominator * draw.between(5, 15)
    rest = int((1 - share) * whole)
    sizes = [int(part * rest) for part in event_pairs.shares(draw, 3, rest)]
    place = draw.between(0, 3)
    sizes.insert(place, whole - rest)
    need(min(sizes) > 2)
    table, cell = survey.of([sizes[:2], sizes[2:]]), divmod(place, 2)
    cells = frozenset([cell])
    opening = sentences(survey.story, ANYONE, survey.has_chance(cells, share))
    shown = table.table(instead={cell: "x"}, has_totals=False)
    return reading.unknown(table, opening, cells, table.cells, shown, table.table(cells))


def row_or_column(draw: Draw) -> Question:
    survey = draw.one_of(TWO_BY_THREE)
    table = survey.counted(draw, 45)
    row, column = table.row(draw.between(0, 1)), table.column(draw.between(0, 2))
    done = filling.table(table, draw.some(6, filling.places(table)[:-1]))
    ask = sentences(ANYONE, survey.ask(row | column))
    mistakes = [reading.overlap_twice(table, row, column)]
    return done.then_chance(survey.story, _COMPLETE, ask, row | column, mistakes)


SKILL = Skill(
    "two-way-table",
    trc("a skill", "Two-way tables"),
    tr("Complete and read a two-way table."),
    ("GCSE P1", "GCSE P6", "CCSS HSS-CP.A.4"),
    (WRONG_TOTAL, ADDED_TO_TOTAL, ONE_CELL, OVERLAP_TWICE, STOPPED_SHORT),
    {
        1: (half_done, one_cell, no_totals, dice_half_done),
        2: (from_words, complete_and_use, from_one_group),
        3: (from_percentages, missing_count, row_or_column, dice_to_count),
    },
)
