"""Find a chance given a row, a column, a region or a branch."""

from collections.abc import Sequence
from fractions import Fraction

from oddice.base.messages import sentences, tr, trc
from oddice.chance.diagrams import Diagram
from oddice.chance.lab.faces import COLOURS
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.space import Space
from oddice.chance.workings import sums
from oddice.chance.workings.outcomes import DIVIDE_CHANCES
from oddice.chance.workings.working import Method, Step
from oddice.course.making import asking, event_pairs, notation, reading
from oddice.course.making.asking import Mistakes
from oddice.course.making.crossing import BOTH, EVERYTHING, NEITHER, A, B, Cells, Crossing
from oddice.course.making.draw import Draw, need
from oddice.course.making.event_pairs import DICE, DOUBLE, ODICEY
from oddice.course.making.filling import WRONG_TOTAL
from oddice.course.making.notation import Part, parts
from oddice.course.making.reading import STOPPED_SHORT
from oddice.course.making.skill import Skill, Slip
from oddice.course.making.stages import Stages
from oddice.course.making.survey_stories import TWO_BY_THREE, YES_OR_NO
from oddice.course.making.surveys import ANYONE, Survey
from oddice.course.plan import dice
from oddice.course.questions import Question
from oddice.inverted.scoring import score

TURNED_ROUND = Slip("turned-round", tr("Turned the condition round"))
BOTH_NOT_GIVEN = Slip("both-not-given", tr("Found “both” instead of “given”"))
CONDITION_IGNORED = Slip("condition-ignored", tr("Ignored what is known"))

_NARROW = tr("Start from what is known. What does it leave possible?")
_RED, _BLUE = COLOURS[:2]


def _slips(turned: Fraction, both: Fraction, alone: Fraction, total: object) -> Mistakes:
    """`total` is the size of the event that is asked about."""
    round_ = tr(
        "You divided by {n}, which turns the condition round. Divide by what is known.", n=total
    )
    of_all = tr("That is the probability of both, out of everything. Some cases are ruled out.")
    ignored = tr("That is the probability before anything is known. Use what you are told.")
    return [
        (turned, TURNED_ROUND.reply(round_)),
        (both, BOTH_NOT_GIVEN.reply(of_all)),
        (alone, CONDITION_IGNORED.reply(ignored)),
    ]


def _given(
    crossing: Crossing,
    opening: str,
    ask: str,
    event: Cells,
    known: Cells,
    solved: Diagram,
    shown: Diagram | None = None,
    before: Sequence[Step] = (),
    is_totalled: bool = False,
) -> Question:
    chance, in_decimals = crossing.chance, crossing.whole == 1
    if in_decimals:
        divide = sums.over(crossing.term(event & known), crossing.term(known))
        steps = [divide.step(DIVIDE_CHANCES)]
    else:
        steps = reading.counting(crossing, event, known, is_totalled=is_totalled)
    return reading.chance(
        opening,
        ask,
        chance(event, known),
        _slips(chance(known, event), chance(event & known), chance(event), crossing.said(event)),
        _NARROW,
        [*before, *steps],
        solved,
        shown,
        in_decimals=in_decimals,
    )


def _lines(draw: Draw, table: Crossing) -> list[Cells]:
    """A row and a column, either way round."""
    column = draw.between(0, len(table.columns) - 1)
    return draw.shuffled([table.row(draw.between(0, 1)), table.column(column)])


def small_table(draw: Draw) -> Question:
    survey = draw.one_of(YES_OR_NO)
    table = survey.counted(draw, 10)
    event, known = _lines(draw, table)
    solved = table.table(event & known, table.total_of(known))
    ask = sentences(survey.among(known), survey.ask(event))
    shown = table.table(ringed=table.total_of(known))
    return _given(table, survey.story, ask, event, known, solved, shown, is_totalled=True)


def one_circle(draw: Draw) -> Question:
    survey = draw.one_of(YES_OR_NO)
    pair = survey.counted(draw, 10)
    event, known = draw.shuffled([A, B])
    ask, shown = sentences(survey.among(known), survey.ask(event)), pair.venn(known)
    return _given(pair, survey.story, ask, event, known, shown, shown)


def _tree(draw: Draw, survey: Survey) -> tuple[Stages, Crossing]:
    first, *second = (Fraction(n, 10) for n in draw.some(3, range(1, 10)))
    rows, columns = ([one.name for one in side] for side in (survey.rows, survey.columns))
    forks = {
        row: dict(zip(columns, (p, 1 - p), strict=True))
        for row, p in zip(rows, second, strict=True)
    }
    space = Space(dict(zip(rows, (first, 1 - first), strict=True))).then(lambda row: forks[row])
    pair = Crossing.of_events(space[0] == rows[0], space[1] == columns[0], 1)
    return Stages(space, in_decimals=True), pair


def one_branch(draw: Draw) -> Question:
    survey, row, column = draw.one_of(YES_OR_NO), draw.between(0, 1), draw.between(0, 1)
    stages, pair = _tree(draw, survey)
    event, known = pair.column(column), pair.row(row)
    path = survey.rows[row].name, survey.columns[column].name
    read = tr("Start from “{known}”, and read the branch “{event}”.", known=path[0], event=path[1])
    multiplied = tr(
        "You multiplied along the path, which gives the probability of both. “{known}” is already"
        " known.",
        known=path[0],
    )
    turned, _, ignored = _slips(
        pair.chance(known, event), pair.chance(event & known), pair.chance(event), pair.said(event)
    )
    return reading.chance(
        sentences(survey.story, ANYONE),
        survey.ask_given(event, known),
        pair.chance(event, known),
        [(pair.chance(event & known), BOTH_NOT_GIVEN.reply(multiplied)), turned, ignored],
        _NARROW,
        [stages.branch(path).step(read)],
        stages.tree(lit=[path]),
        stages.tree(),
        in_decimals=True,
    )


def _ask(event: Event, known: Event) -> str:
    # Translators: each is a whole clause, such as "the total is 7", and may go in quotes.
    return tr(
        "Given that {known}, what is the probability that {event}?",
        known=known.describe(),
        event=event.describe(),
    )


def _told(prompt: str, event: Event, known: Event, whole: int, method: Method) -> Question:
    """Of equally likely outcomes, which the working lays out."""
    need(0 < event.given(known) < 1)
    total = int(event.chance * whole)
    mistakes = _slips(known.given(event), (event & known).chance, event.chance, total)
    return asking.chance(prompt, event, mistakes, _NARROW, given=known, method=method)


def cards(draw: Draw) -> Question:
    count = draw.between(8, 15)
    pair = event_pairs.of_cards(draw, count)
    event, known = pair.rows[0], pair.columns[0]
    ask = tr(
        "You are told that it shows {known}. What is the probability that it shows {event}?",
        known=known.describe(),
        event=event.describe(),
    )
    return _told(sentences(event_pairs.card_taken(count), ask), event, known, count, "list")


def wide_table(draw: Draw) -> Question:
    survey = draw.one_of(TWO_BY_THREE)
    table = survey.counted(draw, 30)
    event, known = _lines(draw, table)
    solved, shown = table.table(event & known, table.total_of(known)), table.table(has_totals=False)
    ask = survey.ask_given(event, known)
    return _given(table, sentences(survey.story, ANYONE), ask, event, known, solved, shown)


def _asked_in_signs(draw: Draw, forms: str) -> tuple[str, Cells, Cells]:
    event, known = map(Part, draw.one_of(forms.split(", ")).split(" | "))
    return notation.explained(notation.work_out(event, known)), event.cells, known.cells


def venn_in_signs(draw: Draw) -> Question:
    sizes = draw.some(4, range(2, 20))
    pair = Crossing.of_sizes([sizes[:2], sizes[2:]])
    ask, event, known = _asked_in_signs(draw, "A | B, B | A, A | B′, B | A′, A′ | B, B′ | A")
    opening = sentences(reading.REGIONS_COUNT, tr("The sign | means “given”."))
    return _given(pair, opening, ask, event, known, pair.venn(known), pair.venn())


def from_words(draw: Draw) -> Question:
    survey = draw.one_of(YES_OR_NO)
    pair = survey.counted(draw, 30)
    circle, known = draw.shuffled([A, B])
    event = draw.one_of([circle, EVERYTHING - circle])
    clues = (survey.clue(pair, one) for one in (A, B, BOTH))
    opening, ask = sentences(survey.opening(pair), *clues, ANYONE), survey.ask_given(event, known)
    alone = sums.minus(pair.term(known), pair.term(BOTH))
    name = (pair.rows if known == A else pair.columns)[0].describe()
    text = tr("Take the overlap from the whole circle “{name}”.", name=name)
    before = [] if event == circle else [alone.step(text)]
    solved = pair.venn(known)
    return _given(pair, opening, ask, event, known, solved, before=before, is_totalled=True)


def next_branch(draw: Draw) -> Question:
    """It is found from the chance of its whole path."""
    survey, row, column = draw.one_of(YES_OR_NO), draw.between(0, 1), draw.between(0, 1)
    stages, pair = _tree(draw, survey)
    event, known = pair.column(column), pair.row(row)
    path = survey.rows[row].name, survey.columns[column].name
    opening = sentences(survey.story, ANYONE, tr("Each path ends with its probability."))
    second = dict.fromkeys(stages.paths, "")
    shown, solved = stages.tree(second, stages.ends()), stages.tree(ends=stages.ends(), lit=[path])
    return _given(pair, opening, survey.ask_given(event, known), event, known, solved, shown)


def two_dice(draw: Draw) -> Question:
    pair = event_pairs.of_dice(draw)
    event, known = draw.shuffled([pair.rows[0], pair.columns[0]])
    return _told(sentences(ODICEY, _ask(event, known)), event, known, 36, "grid")


def from_chances(draw: Draw) -> Question:
    pair = event_pairs.of_chances(draw)
    ask, event, known = _asked_in_signs(draw, "A | B′, B | A′, A′ | B, B′ | A")
    circle = event if event >= BOTH else known
    before = [
        sums.minus(sums.added(map(pair.term, (A, B))), pair.term(A | B)).step(
            tr("Find the overlap from P(A ∩ B) = P(A) + P(B) − P(A ∪ B).")
        ),
        sums.minus(pair.term(circle), pair.term(BOTH)).step(
            tr("Take the overlap from the whole circle “{name}”.", name="A" if circle == A else "B")
        ),
    ]
    if known >= NEITHER:
        rest = sums.minus(sums.number(1), pair.term(EVERYTHING - known))
        before.append(rest.step(tr("Find the probability of what is known.")))
    opening = notation.stated(pair, parts("A, B, A ∪ B"))
    return _given(pair, opening, ask, event, known, pair.venn(known), before=before)


def missing_region(draw: Draw) -> Question:
    survey, known = draw.one_of(YES_OR_NO), draw.one_of([A, B])
    bottom = draw.between(3, 9)
    top, scale = draw.between(1, bottom - 1), draw.between(2, 8)
    alone, other = (bottom - top) * scale, draw.between(3, 30)
    only_a, only_b = (alone, other) if known == A else (other, alone)
    outside = draw.between(3, 30)
    pair = survey.of([[top * scale, only_a], [only_b, outside]])
    event = A if known == B else B
    opening = sentences(
        survey.story, survey.among(known), survey.has_chance(event, pair.chance(event, known))
    )
    shown = pair.venn(regions=[only_a, "x", only_b, outside])
    return reading.unknown(pair, opening, BOTH, known, shown, pair.venn(known))


def two_counters(draw: Draw) -> Question:
    red, blue = draw.between(2, 10), draw.between(2, 10)
    bag = Space.draw({_RED: red, _BLUE: blue}, 2)
    both = (bag.count(_RED) == 2).named(tr("the two counters are red"))
    known = draw.one_of(
        [
            (bag.count(_RED) >= 1).named(tr("at least one counter is red")),
            (bag[0] == bag[1]).named(tr("the counters have the same colour")),
        ]
    )
    ask = _ask(both, known)
    turned, _, ignored = _slips(known.given(both), both.chance, both.chance, both.chance)
    return asking.chance(
        sentences(event_pairs.counters_taken(red, blue, 2), ask),
        both,
        [turned, ignored],
        tr("Draw a tree. Which of its paths are still possible?"),
        given=known,
        worked=Stages(bag).working(both, known),
        sketch=True,
    )


def after_a_reroll(draw: Draw) -> Question:
    kept = sorted(draw.between(1, 6) for _ in range(3))
    result = DICE.map(lambda faces: score([*kept, *faces])).named(tr("the result"))
    least = score([*kept, *kept[:2]]) - draw.between(3, 8)
    need(least > 2)
    face = draw.between(1, 6)
    known = draw.one_of(
        [
            (DICE.count(face) >= 1).named(tr("at least one rerolled die shows {face}", face=face)),
            (DICE.count(face) == 0).named(tr("neither rerolled die shows {face}", face=face)),
            DOUBLE.named(tr("the rerolled dice show the same number")),
        ]
    )
    opening = tr(
        "In Inverted Dice, the result of five dice is the sum of the faces from 1 to 6 that no die"
        " shows. You keep {kept} and reroll the other two, which are fair.",
        kept=dice(kept),
    )
    event = result >= least
    return _told(sentences(opening, _ask(event, known)), event, known, 36, "grid")


SKILL = Skill(
    "conditional",
    trc("a skill", "Conditional probability"),
    tr("Find a chance given a row, a column, a region or a branch."),
    ("GCSE P9", "CCSS HSS-CP.A.3", "CCSS HSS-CP.B.6"),
    (TURNED_ROUND, BOTH_NOT_GIVEN, CONDITION_IGNORED, WRONG_TOTAL, STOPPED_SHORT),
    {
        1: (small_table, one_circle, one_branch, cards),
        2: (wide_table, venn_in_signs, from_words, two_dice, next_branch),
        3: (from_chances, missing_region, two_counters, after_a_reroll),
    },
)
