"""Level 1."""

from oddice.base.messages import sentences, tr
from oddice.chance.workings.sums import number, ratio
from oddice.course.blanks import Blank, Complete
from oddice.course.making import asking, pictures
from oddice.course.making.draw import Draw
from oddice.course.making.singles import NAMES
from oddice.course.questions import Choice, Question
from oddice.course.skills.relative_frequency.common import (
    ALL_TRIALS,
    DIVIDE,
    POOL_HINT,
    ask_estimate,
    assumed_fair,
    averaged,
    fewer,
    over_unwanted,
    pooled,
    results_table,
    sampled,
    seen_in,
    some_experiment,
    total_of,
)


def rolls_in_sight(draw: Draw) -> Question:
    rolls = [draw.between(1, 6) for _ in range(draw.one_of((8, 10, 12, 14)))]
    face = draw.one_of(rolls)
    hits, trials = rolls.count(face), len(rolls)
    story = tr(
        "{name} rolls a die {n} times. Here are the rolls.", name=draw.one_of(NAMES), n=trials
    )
    ask = tr(
        "In what fraction of the rolls did it show {face}? That is the relative frequency.",
        face=face,
    )
    steps = (
        number(hits).step(tr("Count the times that it happened.")),
        ratio(hits, trials).step(DIVIDE),
    )
    return ask_estimate(story, ask, hits, trials, [assumed_fair(6)], steps, pictures.roll(rolls))


def shots(draw: Draw) -> Question:
    trials = draw.one_of((10, 20, 25, 50))
    hits = draw.between(trials // 5, 4 * trials // 5)
    story = tr(
        "{name} throws a ball at a hoop. It goes in {hits} times and misses {misses} times.",
        name=draw.one_of(NAMES),
        hits=hits,
        misses=trials - hits,
    )
    ask = tr("Estimate the probability that the next throw goes in.")
    steps = total_of((hits, trials - hits)).step(ALL_TRIALS), ratio(hits, trials).step(DIVIDE)
    return ask_estimate(story, ask, hits, trials, [assumed_fair(2)], steps)


def pool_in_steps(draw: Draw) -> Question:
    experiment = some_experiment(draw)
    sizes = draw.shuffled(draw.one_of(((5, 15), (10, 30), (10, 40), (5, 20), (20, 30))))
    samples = sampled(draw, experiment.likely, sizes)
    k, n, steps = pooled(samples)
    trials, hits = Blank(n), Blank(k)
    share = (hits / trials).but(
        mistakes=asking.apart(seen_in(k, n).chance, [averaged(samples), over_unwanted(k, n)]),
        written=f"{k}/{n}",
    )
    return Complete(
        sentences(experiment.story, tr("Fill in the totals. Then use them.")),
        results_table(experiment, [*samples, (tr("Total"), trials, hits)]),
        then={experiment.estimate: share},
        hint=POOL_HINT,
        worked=asking.in_steps(
            experiment.estimate,
            *steps,
            diagram=results_table(experiment, [*samples, (tr("Total"), n, k)]),
            is_a_chance=True,
        ),
    )


def whose_is_best(draw: Draw) -> Question:
    experiment = some_experiment(draw)
    samples = sampled(draw, experiment.likely, draw.some(3, (10, 20, 30, 50, 80, 100)))
    best, table = max(samples, key=lambda one: one.trials), results_table(experiment, samples)
    ask = tr("Whose results give the most reliable estimate of how it lands?")
    step = number(best.trials).step(
        tr("More trials give a more reliable estimate. {name} has the most.", name=best.name)
    )
    return Choice(
        sentences(experiment.story, ask),
        {one.name: "" if one is best else fewer(one) for one in samples},
        best.name,
        picture=pictures.diagram(table),
        hint=tr("In whose results does luck matter least?"),
        worked=asking.in_steps(
            ask, step, diagram=table._replace(lit=frozenset({(samples.index(best), 1)}))
        ),
    )


SETTINGS = rolls_in_sight, shots, pool_in_steps, whose_is_best
