"""Level 2."""

from fractions import Fraction

from oddice.base.messages import sentences, tr
from oddice.chance.spaces.space import Space
from oddice.chance.workings.sums import minus, number
from oddice.course.making import asking, pictures, singles
from oddice.course.making.draw import Draw
from oddice.course.making.singles import NAMES
from oddice.course.questions import Question
from oddice.course.skills.scale.common import RANGE, in_a_word, on_the_line, so_many, word_for_event


def die_on_the_line(draw: Draw) -> Question:
    sides = draw.one_of((6, 6, 8, 10))
    kinds = [*singles.easy_kinds(draw.between(1, sides)), *singles.harder_kinds(draw, sides)]
    events = [kind.among(range(1, sides + 1)) for kind in draw.some(3, kinds)]
    return on_the_line(singles.fair_die(sides), events, sides)


def _written(draw: Draw, chance: Fraction) -> str:
    return draw.one_of((asking.decimal(chance), singles.percent(chance), str(chance)))


def word_for_a_number(draw: Draw) -> Question:
    chance = Fraction(so_many(draw, 20), 20)
    written, name = _written(draw, chance), draw.one_of(NAMES)
    story = draw.one_of(
        (
            tr("The probability that {name} wins a game is {p}.", name=name, p=written),
            tr("{name} spins a spinner. The probability of red is {p}.", name=name, p=written),
        )
    )
    fact = tr("Compare {p} with 0, one half and 1.", p=written)
    return in_a_word(story, chance, fact, number(chance).step(fact), "/" not in written)


def no_probability(draw: Draw) -> Question:
    top, bottom = sorted(draw.some(2, range(2, 10)))
    over = Fraction(draw.between(105, 195, 5), 100)
    value, right = draw.one_of(
        (
            (over, asking.decimal(over)),
            (over, singles.percent(over)),
            (Fraction(bottom, top), f"{bottom}/{top}"),
        )
    )
    small, large = Fraction(draw.between(1, 9), 100), Fraction(draw.between(51, 99), 100)
    fine = asking.decimal(small), singles.percent(large), f"{top}/{bottom}", draw.one_of("01")
    ask = tr("Which of these **cannot** be a probability?")
    wrong = [
        (one, RANGE.reply(tr("{p} is on the scale from 0 to 1, so it can be one.", p=one)))
        for one in draw.some(3, fine)
    ]
    step = minus(number(value), number(1)).step(
        tr("No probability is more than 1. {p} is too big by this much:", p=right)
    )
    worked = asking.in_steps(tr("What can a probability be?"), step, in_decimals="/" not in right)
    return asking.choice(
        draw,
        sentences(tr("{name} writes down four numbers.", name=draw.one_of(NAMES)), ask),
        right,
        wrong,
        tr("What is the probability of something certain? Can anything be more likely?"),
        worked,
    )


def word_for_odicey(draw: Draw) -> Question:
    fit = so_many(draw, 6)
    can = fit == 6 or (fit > 0 and draw.one_of((True, False)))
    most = fit if can else 6 - fit
    shown = draw.some(most, range(1, 7))
    on_board = draw.shuffled([*shown, *(draw.one_of(shown) for _ in range(6 - most))])
    swaps = Space(range(1, 7))[0].isin(shown)
    ask, event = tr("How likely is it that your die can swap?"), swaps.named(tr("it can swap"))
    if not can:
        ask = tr("How likely is it that your die **cannot** swap?")
        event = (~swaps).named(tr("it can’t swap"))
    story = sentences(singles.ODICEY_SWAP, ask)
    return word_for_event(story, event, 6, picture=pictures.roll(on_board))


SETTINGS = die_on_the_line, word_for_a_number, no_probability, word_for_odicey
