"""The slips, and what the levels share."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from oddice.base.messages import sentences, tr
from oddice.chance.diagrams import Table
from oddice.chance.spaces.space import Space
from oddice.chance.workings.sums import added, minus, number
from oddice.chance.workings.working import Step
from oddice.course.blanks import Blank, Complete
from oddice.course.making import asking
from oddice.course.making.asking import Exact, decimal
from oddice.course.making.draw import Draw
from oddice.course.making.singles import PLAIN_COLOURS
from oddice.course.making.skill import Slip
from oddice.course.questions import Question

SHARED = Slip("shared-equally", tr("Shared out the rest equally"))
KEPT = Slip("not-taken-from-1", tr("Did not take away from 1"))
LEFT_OUT = Slip("outcome-left-out", tr("Left out an outcome"))
UNSHARED = Slip("rest-not-shared", tr("Gave all the rest to one outcome"))
TOTAL = Slip("wrong-total", tr("Took a part for the whole"))

MAKE_ONE = tr("The probabilities of all the outcomes add up to 1.")
FROM_ONE = tr("Take that away from 1.")
SPINNER = tr("A spinner can land only on these colours. The table shows their probabilities.")
FILL = tr("Complete the table.")


def not_subtracted(chance: Fraction, written: str) -> tuple[Exact, str]:
    words = tr("{p} is the probability of everything else. What is left of 1?", p=written)
    return chance, KEPT.reply(words)


def copied(chance: Fraction, written: str) -> tuple[Exact, str]:
    words = tr("The question gave you {p}. It asks for the opposite. What is left of 1?", p=written)
    return chance, KEPT.reply(words)


def shared_equally(value: Fraction) -> tuple[Exact, str]:
    words = tr("You shared it out equally. Nothing says that these outcomes are equally likely.")
    return value, SHARED.reply(words)


def _chances(weights: Mapping[str, int]) -> dict[str, Fraction]:
    outcome = Space(dict(weights))[0]
    return {face: (outcome == face).chance for face in weights}


def coloured(draw: Draw, weights: Sequence[int]) -> dict[str, Fraction]:
    return _chances(dict(zip(draw.some(len(weights), PLAIN_COLOURS), weights, strict=True)))


def table_of(chances: Mapping[str, Fraction], instead: Mapping[str, object] = {}) -> Table:
    rows = [(face, instead.get(face) or decimal(chance)) for face, chance in chances.items()]
    return Table((tr("Colour"), tr("Probability")), rows)


def rest_of(known: Sequence[Fraction]) -> list[Step]:
    total = added(map(number, known))
    rest = minus(number(1), total.result)
    if len(known) == 1:
        return [rest.step(MAKE_ONE)]
    return [total.step(tr("Add the probabilities that you know.")), rest.step(FROM_ONE)]


def shared_out(rest: Fraction, parts: int, words: str) -> Step:
    return Step(words, f"({rest}) / {parts}", rest / parts)


def working(
    ask: str, *steps: Step, diagram: Table | None = None, is_a_chance: bool = False
) -> asking.Worked:
    return asking.in_steps(ask, *steps, diagram=diagram, is_a_chance=is_a_chance, in_decimals=True)


def one_gap(draw: Draw, chances: Mapping[str, Fraction]) -> Question:
    gap = draw.one_of(chances)
    known = [chance for face, chance in chances.items() if face != gap]
    total = Fraction(sum(known))
    mistakes = [not_subtracted(total, decimal(total)), shared_equally((1 - known[0]) / len(known))]
    if len(known) == 2:
        words = tr("You took away only {p}. Take away all that you know.", p=decimal(known[0]))
        mistakes.append((1 - known[0], LEFT_OUT.reply(words)))
    box = Blank(
        chances[gap],
        mistakes=asking.apart(chances[gap], mistakes),
        written=str(decimal(chances[gap])),
    )
    return Complete(
        sentences(SPINNER, FILL),
        table_of(chances, {gap: box}),
        hint=MAKE_ONE,
        worked=working(FILL, *rest_of(known), diagram=table_of(chances)),
    )
