"""Level 3."""

from fractions import Fraction

from oddice.base.messages import sentences, tr, trc
from oddice.chance.diagrams import Table
from oddice.chance.workings.sums import minus, number, product, ratio
from oddice.chance.workings.working import Step
from oddice.course.making import asking, pictures, singles
from oddice.course.making.asking import decimal
from oddice.course.making.draw import Draw, need
from oddice.course.making.singles import NAMES, PLAIN_COLOURS
from oddice.course.questions import Question
from oddice.course.skills.relative_frequency.common import (
    ALL_TRIALS,
    COUNT,
    DIVIDE,
    THEORY,
    averaged,
    pooled,
    sampled,
    seen_in,
    some_experiment,
    total_of,
)


def _times(share: Fraction, trials: int) -> Step:
    words = tr("Find how often it happened in {n} trials.", n=trials)
    return product([number(share), number(trials)]).step(words)


def pool_from_shares(draw: Draw) -> Question:
    experiment = some_experiment(draw)
    sizes = draw.shuffled(draw.one_of(((20, 80), (10, 40), (25, 100), (20, 60), (50, 150))))
    samples = sampled(draw, experiment.likely, sizes)
    hits, trials, _ = pooled(samples)
    need((1000 * hits) % trials == 0, all(100 % one.share.denominator == 0 for one in samples))
    heading = tr("{event}: relative frequency", event=experiment.hits)
    rows = [(one.name, one.trials, decimal(one.share)) for one in samples]
    first, second = samples
    together = Step(
        tr("Divide all the times that it happened by all the trials."),
        f"({first.hits} + {second.hits}) / ({first.trials} + {second.trials})",
        Fraction(hits, trials),
    )
    steps = (*(_times(one.share, one.trials) for one in samples), together)
    return asking.chance(
        sentences(experiment.story, tr("Use all of their results."), experiment.estimate),
        seen_in(hits, trials),
        [averaged(samples)],
        tr("First find how many times it happened for each person."),
        picture=pictures.diagram(Table(("", experiment.trials, heading), rows)),
        worked=asking.in_steps(experiment.estimate, *steps, is_a_chance=True, in_decimals=True),
        written=str(decimal(Fraction(hits, trials))),
    )


def later_spins(draw: Draw) -> Question:
    colour = draw.one_of(PLAIN_COLOURS)
    early, total = draw.one_of(((10, 50), (20, 50), (20, 100), (50, 100), (10, 25), (25, 50)))
    first, later = sampled(draw, draw.between(25, 70), (early, total - early))
    overall = seen_in(first.hits + later.hits, total).chance
    story = tr(
        "{name} spins a spinner. After {early} spins, the relative frequency of {colour} is {a}."
        " After {total} spins in all, it is {b}.",
        name=first.name,
        early=early,
        colour=colour,
        a=decimal(first.share),
        total=total,
        b=decimal(overall),
    )
    ask = tr("How many of the last {n} spins landed on {colour}?", n=later.trials, colour=colour)
    every = first.hits + later.hits
    whole = tr(
        "{n} is for all {total} spins. Some came in the first {early}.",
        n=every,
        total=total,
        early=early,
    )
    part = tr(
        "{p} is for all {total} spins, not for the last ones alone.",
        p=decimal(overall),
        total=total,
    )
    steps = (
        _times(first.share, early),
        _times(overall, total),
        minus(number(every), number(first.hits)).step(tr("The rest came in the last spins.")),
    )
    return asking.number(
        sentences(story, ask),
        later.hits,
        [(every, COUNT.reply(whole)), (overall * later.trials, COUNT.reply(part))],
        tr("Turn each relative frequency back into a count."),
        asking.in_steps(ask, *steps, in_decimals=True),
    )


def hidden_bag(draw: Draw) -> Question:
    size = draw.one_of((10, 20, 25, 30, 40))
    times = draw.between(2, 5)
    trials, colours = size * times, draw.some(3, PLAIN_COLOURS)
    wanted = draw.between(2, 2 * size // 3) * times
    counts = dict(zip(colours, [wanted, *singles.split(draw, trials - wanted, 2)], strict=True))
    need(min(counts.values()) >= 4)
    colour, share = colours[0], seen_in(wanted, trials).chance
    story = tr(
        "A bag holds {n} counters. {name} takes one at random, notes its colour and puts it back."
        " This is done many times.",
        n=size,
        name=draw.one_of(NAMES),
    )
    ask = tr("Estimate how many {colour} counters are in the bag.", colour=colour)
    table = Table((tr("Colour"), trc("how many times", "Frequency")), draw.shuffled(counts.items()))
    drawn = tr("{n} is how often it was taken. The same counter can be taken again.", n=wanted)
    equal = tr("The results do not suggest the same number of each colour.")
    steps = (
        total_of(counts.values()).step(ALL_TRIALS),
        ratio(wanted, trials).step(DIVIDE),
        product([number(share), number(size)]).step(
            tr("Take that share of the counters in the bag.")
        ),
    )
    return asking.number(
        sentences(story, ask),
        share * size,
        [(wanted, COUNT.reply(drawn)), (round(Fraction(size, 3)), THEORY.reply(equal))],
        tr("What fraction of the trials gave {colour}?", colour=colour),
        asking.in_steps(ask, *steps),
        picture=pictures.diagram(table),
    )


SETTINGS = pool_from_shares, later_spins, hidden_bag
