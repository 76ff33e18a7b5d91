"""Test whether two events are independent, and use it where they are."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from oddice.base.messages import sentences, tr, trc
from oddice.chance.diagrams import Diagram
from oddice.chance.spaces.events import Event
from oddice.chance.workings import sums
from oddice.chance.workings.working import Step
from oddice.course.making import asking, event_pairs, filling, notation, pictures, reading
from oddice.course.making.crossing import BOTH, EVERYTHING, ONLY_A, ONLY_B, A, B, Cells, Crossing
from oddice.course.making.draw import Draw, need
from oddice.course.making.event_pairs import DOUBLE, FIRST_DIE, ODICEY, TOTALS
from oddice.course.making.notation import Part, parts
from oddice.course.making.skill import Skill, Slip
from oddice.course.making.survey_stories import YES_OR_NO
from oddice.course.making.surveys import ANYONE, Survey
from oddice.course.questions import Question

EXCLUSIVE = Slip("cannot-both-happen", tr("Took “independent” for “can’t both happen”"))
MISJUDGED = Slip("product-misjudged", tr("Did not compare the product with the overlap"))
ADDED = Slip("added", tr("Added or subtracted instead of using the product"))

_RULE = tr("A and B are independent exactly when P(A) × P(B) = P(A ∩ B).")
_INDEPENDENT = tr("A and B are independent.")
_NOT_EXCLUSIVE = tr(
    "Independent events can both happen. One just doesn’t change the other’s chance."
)
_APART = tr("If they can’t both happen, then knowing A changes the chance of B to 0.")
_MULTIPLY = tr("They are independent, so multiply their probabilities.")
_YES = tr("Yes, because P(A) × P(B) is equal to P(A ∩ B).")
_NO = tr("No, because P(A) × P(B) is not equal to P(A ∩ B).")


def _chance(pair: Crossing, cells: Cells) -> sums.Sum:
    size = pair.size(cells)
    return sums.ratio(int(size), pair.whole) if size and pair.whole > 1 else sums.number(size)


def _written(pair: Crossing, cells: Cells) -> object:
    return pair.said(cells) if pair.whole == 1 else _chance(pair, cells).text


def _test(
    draw: Draw,
    pair: Crossing,
    opening: str,
    solved: Diagram,
    shown: Diagram | None = None,
    before: Sequence[Step] = (),
) -> Question:
    """Each option gives a reason."""
    is_independent = pair.rows[0].independent_of(pair.columns[0])
    compare = tr(
        "Work out {a} × {b}, and compare it exactly with the probability of both.",
        a=_written(pair, A),
        b=_written(pair, B),
    )
    if pair.size(BOTH):
        muddle = tr("No, because A and B can both happen."), EXCLUSIVE.reply(_NOT_EXCLUSIVE)
    else:
        muddle = tr("Yes, because A and B can’t both happen."), EXCLUSIVE.reply(_APART)
    right, wrong = (_YES, _NO) if is_independent else (_NO, _YES)
    steps = (
        *before,
        sums.product([_chance(pair, A), _chance(pair, B)]).step(tr("Multiply P(A) by P(B).")),
        _chance(pair, BOTH).step(
            tr("P(A ∩ B) is the same, so A and B are independent.")
            if is_independent
            else tr("P(A ∩ B) is different, so A and B are not independent.")
        ),
    )
    ask = tr("Are A and B independent? Choose the answer with the right reason.")
    return asking.choice(
        draw,
        sentences(opening, ask),
        right,
        [(wrong, MISJUDGED.reply(compare)), muddle],
        tr("Find P(A), P(B) and the probability of both. How would they be linked?"),
        asking.in_steps(ask, *steps, diagram=solved, in_decimals=pair.whole == 1),
        picture=shown and pictures.diagram(shown),
    )


def _tenths(draw: Draw) -> list[Fraction]:
    return [Fraction(n, 10) for n in draw.some(2, range(1, 10))]


def _near(draw: Draw) -> Crossing:
    """Chances that are independent half of the time."""
    a, b = _tenths(draw)
    both = a * b
    if draw.between(0, 1):
        both = draw.one_of([both + Fraction(n, 100) for n in (-5, -2, 2, 5)] + [Fraction(0)] * 2)
    need(0 <= both < min(a, b), a + b - both < 1)
    return Crossing.of_sizes([[both, a - both], [b - both, 1 - a - b + both]])


def _in_proportion(draw: Draw, most: int) -> list[list[int]]:
    """Counts of independent events."""
    rows, columns = draw.some(2, range(1, most + 1)), draw.some(2, range(2, most + 1))
    return [[row * column for column in columns] for row in rows]


def _opening(survey: Survey) -> str:
    letters = tr(
        "A is the event that this person {a}, and B is the event that this person {b}.",
        a=survey.fact(A),
        b=survey.fact(B),
    )
    return sentences(survey.story, ANYONE, letters)


def _surveyed(draw: Draw, most: int) -> tuple[Crossing, str]:
    survey, sizes = draw.one_of(YES_OR_NO), _in_proportion(draw, most)
    if draw.between(0, 1):
        # The totals stay as they were, so they give nothing away.
        shift = draw.one_of([-2, -1, 1, 2])
        (both, only_a), (only_b, neither) = sizes
        sizes = [[both + shift, only_a - shift], [only_b - shift, neither + shift]]
    need(min(*sizes[0], *sizes[1]) > 0)
    return survey.of(sizes), _opening(survey)


def three_chances(draw: Draw) -> Question:
    pair = _near(draw)
    return _test(draw, pair, notation.stated(pair, parts("A, B, A ∩ B")), pair.venn(BOTH))


def small_table(draw: Draw) -> Question:
    table, opening = _surveyed(draw, 4)
    return _test(draw, table, opening, table.table(BOTH), table.table())


def _both(pair: Crossing, opening: str, ask: str) -> Question:
    a, b = (pair.said(one) if pair.whole == 1 else pair.chance(one) for one in (A, B))
    added = tr(
        "You added {a} and {b}. Both together can’t be likelier than each one alone.", a=a, b=b
    )
    return reading.chance(
        opening,
        ask,
        pair.chance(BOTH),
        [
            (0, EXCLUSIVE.reply(_NOT_EXCLUSIVE)),
            (pair.chance(A) + pair.chance(B), ADDED.reply(added)),
        ],
        _RULE,
        [sums.product(sums.number(pair.chance(one)) for one in (A, B)).step(_MULTIPLY)],
        pair.venn(BOTH),
        in_decimals=pair.whole == 1,
    )


def both_happen(draw: Draw) -> Question:
    pair = event_pairs.independent(*_tenths(draw))
    opening = notation.stated(pair, parts("A, B"), are_independent=True)
    return _both(pair, opening, tr("What is the probability that A and B both happen?"))


def a_die_each(draw: Draw) -> Question:
    second, limit = event_pairs.DICE[1], draw.between(2, 5)
    other = draw.one_of([second == limit, second >= limit, second <= limit])
    pair = Crossing.of_events(draw.one_of(FIRST_DIE), other, 36)
    opening = sentences(ODICEY, event_pairs.letters_for(pair), _INDEPENDENT)
    ask = tr("What is the probability that A and B both happen?")
    return _both(event_pairs.lettered(pair), opening, ask)


def venn_diagram(draw: Draw) -> Question:
    pair, opening = _surveyed(draw, 6)
    everyone = pair.added(EVERYTHING).step(tr("Add all four regions, to count everyone."))
    return _test(draw, pair, opening, pair.venn(BOTH), pair.venn(), [everyone])


@cache
def _partners(event: Event, are_independent: bool) -> list[Event]:
    return [one for one in (*TOTALS, DOUBLE) if event.independent_of(one) == are_independent]


def two_dice(draw: Draw) -> Question:
    first = draw.one_of(FIRST_DIE)
    pair = Crossing.of_events(first, draw.one_of(_partners(first, bool(draw.between(0, 1)))), 36)
    opening = sentences(ODICEY, event_pairs.letters_for(pair))
    return _test(draw, pair, opening, event_pairs.lettered(pair).venn(BOTH))


def other_chance(draw: Draw) -> Question:
    a, b = Fraction(draw.between(2, 9), 10), Fraction(draw.between(2, 18), 20)
    pair = event_pairs.independent(a, b)
    words = tr(
        "You subtracted {both} from {a}. Here P(A ∩ B) is a product.",
        both=pair.said(BOTH),
        a=pair.said(A),
    )
    rest = tr("You took {a} from 1, as if exactly one of A and B must happen.", a=pair.said(A))
    return reading.chance(
        notation.stated(pair, parts("A, A ∩ B"), are_independent=True),
        notation.work_out(Part("B")),
        pair.chance(B),
        [(pair.chance(ONLY_A), ADDED.reply(words)), (1 - a, EXCLUSIVE.reply(rest))],
        _RULE,
        [
            sums.over(pair.term(BOTH), pair.term(A)).step(
                tr("P(A) × P(B) = P(A ∩ B), so divide by P(A).")
            )
        ],
        pair.venn(B),
        in_decimals=True,
    )


def complete_the_diagram(draw: Draw) -> Question:
    pair = event_pairs.independent(*_tenths(draw))
    done = filling.venn(pair, BOTH, mistakes=[(0, EXCLUSIVE.reply(_NOT_EXCLUSIVE))])
    first = sums.product([pair.term(A), pair.term(B)]).step(_MULTIPLY)
    return done._replace(steps=[first, *done.steps], hint=_RULE).question(
        notation.stated(pair, parts("A, B"), are_independent=True),
        tr("Complete the Venn diagram with the probability of each region."),
    )


def from_neither(draw: Draw) -> Question:
    pair = _near(draw)
    opening = notation.explained(notation.stated(pair, parts("A, B, A′ ∩ B′")))
    return _test(draw, pair, opening, pair.venn(BOTH), before=[filling.overlap_step(pair)])


def count_that_fits(draw: Draw) -> Question:
    survey, sizes = draw.one_of(YES_OR_NO), _in_proportion(draw, 9)
    table, row, column = survey.of(sizes), draw.between(0, 1), draw.between(0, 1)
    beside, above, across = (
        sizes[r][c] for r, c in ((row, 1 - column), (1 - row, column), (1 - row, 1 - column))
    )
    need(beside + above > across)
    ask, ratio = tr("Work out the value of x."), sums.ratio(above, across)
    steps = (
        ratio.step(tr("Both rows must be shared out in the same ratio. Find it in the full row.")),
        sums.product([ratio.result, sums.number(beside)]).step(tr("Use it in the row that has x.")),
    )
    gap = tr(
        "You kept the same difference as between {a} and {b}. Keep the same ratio.",
        a=above,
        b=across,
    )
    return asking.number(
        sentences(_opening(survey), _INDEPENDENT, ask),
        table.at(row, column),
        [(beside + above - across, ADDED.reply(gap)), (0, EXCLUSIVE.reply(_NOT_EXCLUSIVE))],
        tr("Knowing the row must not change the chance of a column."),
        asking.in_steps(ask, *steps, diagram=table.table(frozenset([(row, column)]))),
        picture=pictures.diagram(table.table(instead={(row, column): "x"}, has_totals=False)),
    )


def from_the_union(draw: Draw) -> Question:
    a, b = Fraction(draw.between(1, 9), 10), Fraction(draw.between(2, 18), 20)
    need((100 * a * b).denominator == 1)
    pair = event_pairs.independent(a, b)
    one = sums.number(1)
    only_b, not_a = sums.minus(pair.term(A | B), pair.term(A)), sums.minus(one, pair.term(A))
    words = tr(
        "{n} would be right if A and B could not both happen. Independent events overlap.",
        n=pair.said(ONLY_B),
    )
    return reading.chance(
        notation.stated(pair, parts("A, A ∪ B"), are_independent=True),
        notation.work_out(Part("B")),
        pair.chance(B),
        [(pair.chance(ONLY_B), EXCLUSIVE.reply(words))],
        tr("Sketch a Venn diagram. B has the same chance whether or not A happens."),
        [
            only_b.step(tr("Find the probability of B without A.")),
            not_a.step(tr("Find the probability that A does not happen.")),
            sums.over(only_b.result, not_a.result).step(
                tr("By independence, the first is P(B) times the second. Divide.")
            ),
        ],
        pair.venn(B),
        in_decimals=True,
    )


def which_is_independent(draw: Draw) -> Question:
    first = draw.one_of(FIRST_DIE)
    right, others = draw.one_of(_partners(first, True)), draw.some(3, _partners(first, False))
    wrong = []
    for other in others:
        name, both = other.describe(), (first & other).chance
        compare = tr(
            "The probability of both is {both}, which is not equal to {a} × {b}.",
            both=both,
            a=first.chance,
            b=other.chance,
        )
        wrong.append((name, MISJUDGED.reply(compare) if both else EXCLUSIVE.reply(_APART)))
    pair = Crossing.of_events(first, right, 36)
    ask = tr("A is the event “{a}”. Which event B is independent of A?", a=first.describe())
    steps = (
        sums.product([_chance(pair, A), _chance(pair, B)]).step(
            tr("Try “{event}” as B. Multiply P(A) by P(B).", event=right.describe())
        ),
        _chance(pair, BOTH).step(tr("P(A ∩ B) is the same, so A and B are independent.")),
    )
    worked = asking.in_steps(ask, *steps, diagram=event_pairs.lettered(pair).venn(BOTH))
    prompt = sentences(ODICEY, ask)
    return asking.choice(draw, prompt, right.describe(), wrong, _RULE, worked)


SKILL = Skill(
    "independence",
    trc("a skill", "Independence"),
    tr("Test whether two events are independent."),
    ("GCSE P8", "CCSS HSS-CP.A.2", "CCSS HSS-CP.A.4"),
    (EXCLUSIVE, MISJUDGED, ADDED, filling.OVERLAP_TWICE),
    {
        1: (three_chances, both_happen, small_table, a_die_each),
        2: (venn_diagram, other_chance, two_dice, complete_the_diagram),
        3: (from_neither, count_that_fits, which_is_independent, from_the_union),
    },
)
