"""One event or another, by the addition rule."""

from collections.abc import Sequence
from fractions import Fraction

from oddice.base.messages import sentences, tr, trc
from oddice.base.words import listed
from oddice.chance.diagrams import Diagram, Table
from oddice.chance.spaces.space import Space
from oddice.chance.workings import sums
from oddice.chance.workings.outcomes import DIVIDE
from oddice.course.making import event_pairs, notation, reading
from oddice.course.making.asking import decimal
from oddice.course.making.crossing import BOTH, NEITHER, A, B, Crossing
from oddice.course.making.draw import Draw
from oddice.course.making.event_pairs import DICE, DOUBLE, ODICEY
from oddice.course.making.notation import Part, parts
from oddice.course.making.reading import MULTIPLIED, OVERLAP_LEFT_OUT
from oddice.course.making.survey_stories import YES_OR_NO
from oddice.course.making.surveys import ANYONE
from oddice.course.questions import Question

_OVERLAP = tr("Can both happen together? Make sure that nothing is counted twice.")
_ADDITION_RULE = tr("Use P(A ∪ B) = P(A) + P(B) − P(A ∩ B).")
_ONE = sums.number(1)


def _either(pair: Crossing, opening: str, ask: str, shown: Diagram | None = None) -> Question:
    fit = sums.minus(sums.added([pair.term(A), pair.term(B)]), pair.term(BOTH))
    steps = [fit.step(tr("Add the two events, and take off the overlap, which was counted twice."))]
    if pair.whole > 1:
        steps.append(sums.over(fit.result, sums.number(pair.whole)).step(DIVIDE))
    left_out = tr("You left out what fits both. Here “or” includes both.")
    mistakes = [
        reading.overlap_twice(pair, A, B),
        (pair.chance(A ^ B), OVERLAP_LEFT_OUT.reply(left_out)),
    ]
    answer, solved = pair.chance(A | B), pair.venn(A | B)
    return reading.chance(
        opening, ask, answer, mistakes, _OVERLAP, steps, solved, shown, in_decimals=pair.whole == 1
    )


def chances_table(heading: str, names: Sequence[str], chances: Sequence[Fraction]) -> Table:
    return Table([heading, *names], [[tr("Probability"), *map(decimal, chances)]])


def one_or_another(draw: Draw) -> Question:
    chances = event_pairs.shares(draw, 4, draw.one_of([10, 20]))
    first, second = sorted(draw.some(2, range(1, 5)))
    score = Space(dict(enumerate(chances, 1)))[0]
    p, q = ((score == face).chance for face in (first, second))
    table = chances_table(trc("of a spinner", "Score"), list("1234"), chances)
    add = sums.added(map(sums.number, (p, q))).step(tr("They can't both happen, so add them."))
    multiplied = tr(
        "You multiplied {a} by {b}, which makes it less likely. Either score will do, so it must"
        " be more likely than each.",
        a=decimal(p),
        b=decimal(q),
    )
    return reading.chance(
        tr("A biased spinner is spun once. The table shows the probability of each score."),
        tr("What is the probability of getting {a} or {b}?", a=first, b=second),
        score.isin([first, second]).chance,
        [(p * q, MULTIPLIED.reply(multiplied))],
        _OVERLAP,
        [add],
        table._replace(lit=frozenset([(0, first), (0, second)])),
        table,
        in_decimals=True,
    )


def _cards(draw: Draw, cards: int) -> Question:
    pair = event_pairs.of_cards(draw, cards)
    a, b = pair.rows[0].describe(), pair.columns[0].describe()
    ask = tr("What is the probability of getting {a} or {b} (or both)?", a=a, b=b)
    return _either(pair, event_pairs.card_taken(cards), ask)


def few_cards(draw: Draw) -> Question:
    return _cards(draw, draw.between(8, 12))


def many_cards(draw: Draw) -> Question:
    return _cards(draw, draw.between(15, 30))


def with_a_venn_diagram(draw: Draw) -> Question:
    survey = draw.one_of(YES_OR_NO)
    pair = survey.counted(draw, 10)
    opening = sentences(survey.opening(pair), survey.clue(pair, A), survey.clue(pair, B), ANYONE)
    return _either(pair, opening, survey.ask(A | B), pair.venn())


def from_words(draw: Draw) -> Question:
    survey = draw.one_of(YES_OR_NO)
    pair = survey.counted(draw, 30)
    clues = (survey.clue(pair, one) for one in (A, B, BOTH))
    return _either(pair, sentences(survey.opening(pair), *clues, ANYONE), survey.ask(A | B))


def by_the_rule(draw: Draw) -> Question:
    pair = event_pairs.of_chances(draw)
    ask = notation.work_out(Part("A ∪ B"))
    return _either(pair, notation.stated(pair, parts("A, B, A ∩ B")), ask)


def rule_backwards(draw: Draw) -> Question:
    pair = event_pairs.of_chances(draw)
    wanted, known = draw.shuffled(parts("B, A ∩ B"))
    outside = Part("A′ ∩ B′")
    either = sums.minus(_ONE, pair.term(NEITHER))
    if wanted.cells == BOTH:
        last = sums.minus(sums.added(map(pair.term, (A, B))), either.result)
        words = tr(
            "You multiplied {a} by {b}, but nothing says that A and B are independent.",
            a=pair.said(A),
            b=pair.said(B),
        )
        mistake = pair.chance(A) * pair.chance(B), MULTIPLIED.reply(words)
    else:
        last = sums.added([sums.minus(either.result, pair.term(A)), pair.term(BOTH)])
        words = tr(
            "{n} is only a part of that circle. The overlap is in it too.", n=pair.said(B - BOTH)
        )
        mistake = pair.chance(B - BOTH), OVERLAP_LEFT_OUT.reply(words)
    return reading.chance(
        notation.explained(notation.stated(pair, [Part("A"), known, outside])),
        notation.work_out(wanted),
        pair.chance(wanted.cells),
        [mistake],
        tr("First find the probability that at least one of them happens."),
        [
            either.step(tr("P(A ∪ B) is what is left when “neither” is taken from 1.")),
            last.step(_ADDITION_RULE),
        ],
        pair.venn(wanted.cells),
        in_decimals=True,
    )


def winning(faces: Sequence[int]) -> str:
    words = tr("This time, you win if at least one die shows {faces}.", faces=listed(faces, "or"))
    return sentences(ODICEY, words)


def win_or_double(draw: Draw) -> Question:
    faces = sorted(draw.some(draw.between(1, 3), range(1, 7)))
    win = (DICE.count(faces) >= 1).named(trc("an event", "a win"))
    pair = Crossing.of_events(win, DOUBLE.named(tr("a double")), 36)
    opening = sentences(winning(faces), tr("A double is two dice that show the same number."))
    return _either(
        pair, opening, tr("What is the probability that you win or roll a double (or both)?")
    )
