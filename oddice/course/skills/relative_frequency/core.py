"""Level 2."""

from fractions import Fraction

from oddice.base.messages import sentences, tr, trc
from oddice.chance.diagrams import Table
from oddice.chance.workings.sums import ratio
from oddice.course.making import asking, pictures, singles
from oddice.course.making.draw import Draw, need
from oddice.course.making.singles import NAMES
from oddice.course.questions import Question
from oddice.course.skills.relative_frequency.common import (
    ALL_HITS,
    ALL_TRIALS,
    DIVIDE,
    POOL_HINT,
    ask_estimate,
    assumed_fair,
    averaged,
    fewer,
    pooled,
    results_table,
    sampled,
    some_experiment,
    total_of,
)


def biased_spinner(draw: Draw) -> Question:
    trials, sides = draw.one_of((40, 50, 60, 80, 100)), draw.between(4, 5)
    counts = singles.split(draw, trials, sides)
    need(min(counts) >= 3)
    face = draw.between(1, sides)
    is_single = face in (1, sides) or draw.one_of((True, False))
    wanted = counts[face - 1 : face] if is_single else counts[face - 1 :]
    event = str(face) if is_single else trc("getting", "{n} or more", n=face)
    story = tr(
        "{name} spins a biased spinner. The table shows the results.", name=draw.one_of(NAMES)
    )
    ask = tr("Estimate the probability of getting {event} on the next spin.", event=event)
    steps = [total_of(counts).step(ALL_TRIALS), ratio(sum(wanted), trials).step(DIVIDE)]
    if not is_single:
        steps.insert(1, total_of(wanted).step(ALL_HITS))
    table = Table((tr("Number spun"), trc("how many times", "Frequency")), [*enumerate(counts, 1)])
    mistakes = [assumed_fair(sides, len(wanted))]
    return ask_estimate(story, ask, sum(wanted), trials, mistakes, steps, pictures.diagram(table))


def pool_three(draw: Draw) -> Question:
    experiment = some_experiment(draw)
    sizes = draw.one_of(((10, 30, 60), (10, 20, 50), (10, 15, 25), (20, 30, 100), (10, 40, 50)))
    samples = sampled(draw, experiment.likely, draw.shuffled(sizes))
    hits, trials, steps = pooled(samples)
    story = sentences(experiment.story, tr("Use all of their results."))
    picture = pictures.diagram(results_table(experiment, samples))
    mistakes = [averaged(samples)]
    return ask_estimate(
        story, experiment.estimate, hits, trials, mistakes, steps, picture, POOL_HINT
    )


def best_estimate(draw: Draw) -> Question:
    experiment = some_experiment(draw)
    sizes = draw.shuffled(draw.one_of(((10, 40), (20, 80), (10, 90), (25, 75), (10, 50))))
    samples = sampled(draw, experiment.likely, sizes)
    hits, trials, steps = pooled(samples)
    ask = sentences(experiment.estimate, tr("Which of these is the best estimate?"))
    mean, reply = averaged(samples)
    wrong = [(f"${one.hits}/{one.trials}$", fewer(one)) for one in samples]
    terms = " + ".join(f"{one.hits}/{one.trials}" for one in samples)
    need(len({mean, Fraction(hits, trials), *(one.share for one in samples)}) == 4)
    return asking.choice(
        draw,
        sentences(experiment.story, ask),
        f"${hits}/{trials}$",
        [*wrong, (f"$({terms}) ÷ 2$", reply)],
        tr("Which estimate gives every trial the same weight?"),
        asking.in_steps(ask, *steps, is_a_chance=True),
        picture=pictures.diagram(results_table(experiment, samples)),
    )


def inverted_results(draw: Draw) -> Question:
    trials = draw.one_of((40, 50, 60, 80, 100, 120))
    # About 22% of rolls give 1 to 5, and 4% give 16 to 20.
    low = draw.between(trials * 15 // 100, trials * 29 // 100)
    high = draw.between(1, trials * 7 // 100)
    counts = {"1–5": low, "6–15": trials - low - high, "16–20": high}
    (least, most), hits = draw.one_of(
        zip(((1, 5), (6, 15), (16, 20)), counts.values(), strict=True)
    )
    story = tr(
        "In Inverted Dice, each roll gives one result from 1 to 20. {name} keeps a record of some"
        " rolls.",
        name=draw.one_of(NAMES),
    )
    event = tr("a result from {least} to {most}", least=least, most=most)
    ask = tr("Use it to estimate the probability of getting {event}.", event=event)
    steps = total_of(counts.values()).step(ALL_TRIALS), ratio(hits, trials).step(DIVIDE)
    table = Table((tr("Result"), trc("how many times", "Frequency")), list(counts.items()))
    mistakes = [assumed_fair(20, most - least + 1), assumed_fair(3)]
    return ask_estimate(story, ask, hits, trials, mistakes, steps, pictures.diagram(table))


SETTINGS = biased_spinner, pool_three, best_estimate, inverted_results
