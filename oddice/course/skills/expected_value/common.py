"""The slips, and what the levels share."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce

from oddice.base.messages import sentences, tr
from oddice.base.words import listed
from oddice.chance.diagrams import Table
from oddice.chance.spaces.quantities import Quantity
from oddice.chance.spaces.space import Space
from oddice.chance.trials.words import face
from oddice.chance.workings.sums import Sum, added, minus, number, product, ratio
from oddice.chance.workings.working import Step
from oddice.course.making import asking
from oddice.course.making.asking import Mistakes, Worked
from oddice.course.making.draw import Draw, need
from oddice.course.making.singles import split
from oddice.course.making.skill import Slip
from oddice.course.questions import Question
from oddice.inverted.scoring import score

LIKELIEST = Slip("likeliest", tr("Went by the likeliest outcome"))
UNWEIGHTED = Slip("unweighted", tr("Ignored the probabilities"))
LEFT_OUT = Slip("left-out", tr("Left out a cost or a prize"))
COMPARED = Slip("misjudged", tr("Misjudged the prizes against the cost"))
SLIPS = (LIKELIEST, UNWEIGHTED, LEFT_OUT, COMPARED)

DIE = range(1, 7)
_WHAT = tr("What is the expected value?")
WEIGH = tr("Multiply each value by its probability, and add.")
HINT = tr("An expected value is a long-run average. Likelier values count for more in it.")
POINTS, TOKENS, PROBABILITY = tr("Points"), tr("Tokens"), tr("Probability")
EXACTLY = tr("Give a fraction or a decimal.")
A_LOSS = tr("Give a loss as a negative number.")
ADD_TO_ONE = tr("The probabilities add up to 1. Find what is left.")


def chances_of(value: Quantity, out_of: int = 0) -> dict[int, Sum]:
    """Each is written `out_of` so many, or else in its lowest terms."""
    return {
        int(one): ratio(int(chance * out_of), out_of) if out_of else number(chance)
        for one, chance in value.distribution.items()
    }


def weighed(chances: Mapping[int, Sum]) -> Sum:
    def term(value: int) -> Sum:
        return product([number(abs(value)), chances[value]], with_ones=True)

    gains = added(term(value) for value in chances if value >= 0)
    return reduce(minus, (term(value) for value in chances if value < 0), gains)


def table_of(heading: str, values: Iterable[int], chances: Iterable[object]) -> Table:
    return Table([heading, *map(face, values)], [[PROBABILITY, *chances]])


def worked_out(
    heading: str, chances: Mapping[int, Sum], *after: Step, before: Sequence[Step] = ()
) -> Worked:
    table = table_of(heading, chances, (one.label for one in chances.values()))
    return asking.in_steps(_WHAT, *before, weighed(chances).step(WEIGH), *after, diagram=table)


def in_decimals(table: Table, *steps: Step, question: str = _WHAT) -> Worked:
    return asking.in_steps(question, *steps, diagram=table, in_decimals=True)


def typical_mistakes(value: Quantity, cost: int = 0) -> Mistakes:
    ways = value.distribution.ways
    likeliest, second, *_ = sorted(ways, key=lambda one: -ways[one])
    need(ways[likeliest] > ways[second])
    mode = tr("That is only the likeliest outcome. The other outcomes count too.")
    mean = tr(
        "You averaged {values} as if they were equally likely.", values=listed(map(face, ways))
    )
    return [
        (int(likeliest) - cost, LIKELIEST.reply(mode)),
        (Fraction(sum(map(int, ways)), len(ways)) - cost, UNWEIGHTED.reply(mean)),
    ]


def as_a_fraction(
    prompt: str, answer: Fraction, mistakes: Mistakes, worked: Worked, **others: object
) -> Question:
    """Its key is the fraction that its working ends at."""
    return asking.number(prompt, answer, mistakes, HINT, worked, written=str(answer), **others)


def shared_out(draw: Draw, values: Sequence[int], parts: int) -> Quantity:
    sizes = split(draw, parts, len(values))
    return Space(dict(zip(values, sizes, strict=True)))[0]


def costs(cost: int) -> str:
    return tr("A game costs {cost} tokens a go, which you never get back.", cost=cost)


def take_the_cost(prize: Quantity, cost: int) -> Step:
    text = tr("Take away the cost, to get the expected gain. In a fair game it is 0.")
    return minus(number(prize.mean), number(cost)).step(text)


def is_it_fair(draw: Draw, rules: str, prize: Quantity, out_of: int, **others: object) -> Question:
    need(prize.mean.denominator == 1, prize.mean > 2)
    lean = draw.between(-1, 1)
    cost, chances = int(prize.mean) - lean, chances_of(prize, out_of)
    need(cost < max(chances))
    options = {
        0: tr("Yes, it is fair"),
        1: tr("No, the player gains in the long run"),
        -1: tr("No, the player loses in the long run"),
    }
    replies = {
        0: COMPARED.reply(
            tr("In a fair game the expected prize is exactly {cost}. Work it out.", cost=cost)
        ),
        1: UNWEIGHTED.reply(
            tr("A prize of {n} is more than the cost, but how often is it won?", n=max(chances))
        ),
        -1: LIKELIEST.reply(
            tr("Winning nothing is the likeliest outcome, but the size of a prize counts too.")
        ),
    }
    wrong = [(options[one], replies[one]) for one in options if one != lean]
    prompt = sentences(costs(cost), rules, tr("Is the game fair?"))
    hint = tr("A game is fair if its expected prize equals its cost.")
    worked = worked_out(TOKENS, chances, take_the_cost(prize, cost))
    return asking.choice(draw, prompt, options[lean], wrong, hint, worked, **others)


def last_die(draw: Draw) -> tuple[list[int], list[int], Quantity, str]:
    """Four dice that are kept, the open boxes, the points, and the rules with the boxes."""
    kept = sorted(draw.between(1, 6) for _ in range(4))
    results = {last: score([*kept, last]) for last in DIE}
    boxes = sorted(draw.some(2, sorted(set(results.values()))))
    points = Space([result if result in boxes else 0 for result in results.values()])[0]
    rules = tr(
        "In Inverted Dice, the result is the sum of the faces that none of the five dice shows. It"
        " scores that many points if its box is open, and otherwise 0. Only boxes {boxes} are"
        " open.",
        boxes=listed(boxes),
    )
    return kept, boxes, points, rules


def each_face(kept: Sequence[int], points: Quantity, *after: Step) -> Worked:
    results = [score([*kept, last]) for last in DIE]
    chances = chances_of(points, 6)
    rows = [[tr("Result"), *results], [POINTS, *(n if n in chances else 0 for n in results)]]
    scoring = number(sum(result in chances for result in results)).step(
        tr("Find the result for each face of the last die, and count the faces that score.")
    )
    table = Table([tr("Last die"), *map(face, DIE)], rows)
    return asking.in_steps(_WHAT, scoring, weighed(chances).step(WEIGH), *after, diagram=table)
