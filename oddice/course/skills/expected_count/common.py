"""The slips, and what the levels share."""

from dataclasses import replace
from fractions import Fraction

from oddice.base.messages import tr
from oddice.chance.diagrams import Table
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.space import Space
from oddice.chance.workings.sums import Sum, added, minus, number, product
from oddice.chance.workings.working import Method, Step
from oddice.course.making import asking, goes, pictures
from oddice.course.making.asking import Exact, Worked, decimal
from oddice.course.making.draw import Draw, need
from oddice.course.making.skill import Slip

EQUALLY = Slip("shared-equally", tr("Divided by the number of outcomes"))
CHANCE_ONLY = Slip("chance-only", tr("Gave the chance, not a count"))
OPPOSITE = Slip("opposite", tr("Counted the opposite event"))
WRONG_CHANCE = Slip("wrong-chance", tr("Started from the wrong chance"))
CERTAIN = Slip("certain", tr("Took the expected count as certain"))
WRONG_WHOLE = Slip("wrong-whole", tr("Took a part for the whole"))
STOPPED = Slip("stopped-early", tr("Stopped a step early"))
SLIPS = (EQUALLY, CHANCE_ONLY, OPPOSITE, WRONG_CHANCE, CERTAIN, WRONG_WHOLE, STOPPED)

HINT = tr("Find the probability for one trial. Then take that share of all the trials.")
HOW_MANY = tr("How many should we expect?")
COLOUR, _PROBABILITY, EXPECTED = tr("Colour"), tr("Probability"), tr("Expected count")
DIE = range(1, 7)
BIASED = tr(
    "A biased spinner can land on four colours. The table gives three of the probabilities."
)


def times_the_trials(chance: Sum, trials: int) -> Step:
    text = tr("Multiply the probability by the number of trials.")
    return product([chance, number(trials)]).step(text)


def worked_out(event: Event, trials: int, method: Method = "count") -> Worked:
    after = [times_the_trials(number(event.chance), trials)]
    worked = asking.working(event, method, after=after, question=HOW_MANY, is_a_chance=False)
    return worked if method == "grid" else lambda: replace(worked(), diagram=None)


def in_decimals(*steps: Step) -> Worked:
    return asking.in_steps(HOW_MANY, *steps, in_decimals=True)


def equally(trials: int, outcomes: int) -> tuple[Exact, str]:
    reply = tr(
        "You shared {trials} equally among {n} outcomes, but they are not equally likely.",
        trials=trials,
        n=outcomes,
    )
    return Fraction(trials, outcomes), EQUALLY.reply(reply)


def chance_only(chance: Fraction, trials: int) -> tuple[Exact, str]:
    reply = tr("That is the probability for one trial. How many is that in {n} trials?", n=trials)
    return chance, CHANCE_ONLY.reply(reply)


def opposite(chance: Fraction, trials: int) -> tuple[Exact, str]:
    reply = tr("That counts the rest of the {n}. Read again which ones are wanted.", n=trials)
    return (1 - chance) * trials, OPPOSITE.reply(reply)


def whole_count(chance: Fraction, trials: int) -> int:
    need((chance * trials).denominator == 1)
    return int(chance * trials)


def biased_chances(draw: Draw) -> dict[str, Fraction]:
    sizes = goes.colours(draw, 4, 20)
    spin = Space(sizes)[0]
    return {colour: (spin == colour).chance for colour in sizes}


def gap_table(chances: dict[str, Fraction], gap: str) -> tuple[pictures.Pictured, Step]:
    """With one chance left out, and the step that finds it."""
    cells = ["?" if colour == gap else decimal(chance) for colour, chance in chances.items()]
    known = added(number(chance) for colour, chance in chances.items() if colour != gap)
    text = tr("The probabilities add up to 1, so find that of “{colour}”.", colour=gap)
    table = Table([COLOUR, *chances], [[_PROBABILITY, *cells]])
    return pictures.diagram(table), minus(number(1), known).step(text)
