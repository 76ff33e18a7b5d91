"""Biased and everyday chances, and what an expected count means."""

from fractions import Fraction

from oddice.base.messages import sentences, tr
from oddice.chance.spaces.space import Space
from oddice.chance.trials.words import any_of
from oddice.chance.workings.sums import minus, number
from oddice.course.making import asking, goes
from oddice.course.making.asking import decimal
from oddice.course.making.draw import Draw
from oddice.course.questions import Question
from oddice.course.skills.expected_count.common import (
    BIASED,
    CERTAIN,
    DIE,
    HINT,
    WRONG_CHANCE,
    biased_chances,
    chance_only,
    equally,
    gap_table,
    in_decimals,
    opposite,
    times_the_trials,
    whole_count,
    worked_out,
)

_FROM_ONE = tr("Take the chance of the opposite from 1.")


def biased_spinner(draw: Draw) -> Question:
    chances, spins = biased_chances(draw), draw.between(60, 500, 20)
    gap = draw.one_of(chances)
    picture, filling = gap_table(chances, gap)
    ask = tr(
        "It is spun {n} times. Work out an estimate for the number of times that it lands on"
        " “{colour}”.",
        n=spins,
        colour=gap,
    )
    chance = chances[gap]
    mistakes = [equally(spins, 4), chance_only(chance, spins), opposite(chance, spins)]
    worked = in_decimals(filling, times_the_trials(number(chance), spins))
    return asking.number(
        sentences(BIASED, ask), chance * spins, mistakes, HINT, worked, picture=picture
    )


def everyday(draw: Draw) -> Question:
    hundredths, trials = draw.between(2, 24), draw.between(100, 900, 50)
    small, large = Fraction(hundredths, 100), 1 - Fraction(hundredths, 100)
    stated, story, asks = draw.one_of(
        [
            (
                large,
                tr("The probability that a seed of one kind grows is {p}.", p=decimal(large)),
                (
                    tr("Of {n} such seeds, how many would you expect to grow?", n=trials),
                    tr("Of {n} such seeds, how many would you expect not to grow?", n=trials),
                ),
            ),
            (
                small,
                tr("On one line, the probability that a train is late is {p}.", p=decimal(small)),
                (
                    tr("Of the next {n} trains, how many would you expect to be late?", n=trials),
                    tr(
                        "Of the next {n} trains, how many would you expect not to be late?",
                        n=trials,
                    ),
                ),
            ),
            (
                large,
                tr("The probability that an archer hits the target is {p}.", p=decimal(large)),
                (
                    tr("How many hits would you expect in {n} shots?", n=trials),
                    tr("How many misses would you expect in {n} shots?", n=trials),
                ),
            ),
        ]
    )
    wanted = draw.between(0, 1)
    chance = (Space({0: stated, 1: 1 - stated})[0] == wanted).chance
    steps = [times_the_trials(number(chance), trials)]
    if wanted:
        steps.insert(0, minus(number(1), number(stated)).step(_FROM_ONE))
    mistakes = [equally(trials, 2), chance_only(chance, trials), opposite(chance, trials)]
    prompt = sentences(story, asks[wanted])
    return asking.number(prompt, whole_count(chance, trials), mistakes, HINT, in_decimals(*steps))


def odicey_gap(draw: Draw) -> Question:
    faces, rolls = sorted(draw.some(draw.between(1, 2), DIE)), draw.between(72, 540, 36)
    wins = (Space(DIE, times=2).count(faces) >= 1).named(tr("a win"))
    prompt = tr(
        "In Odicey you roll two fair dice. In one position you win if at least one of them shows"
        " {faces}. That roll is tried {n} times. How many wins would you expect?",
        faces=any_of(faces),
        n=rolls,
    )
    twice = tr(
        "You used {share}, which counts twice the rolls in which both dice fit.",
        share=f"{len(faces)}/6 + {len(faces)}/6",
    )
    mistakes = [
        equally(rolls, 2),
        (Fraction(2 * len(faces), 6) * rolls, WRONG_CHANCE.reply(twice)),
        chance_only(wins.chance, rolls),
    ]
    return asking.number(
        prompt, wins.chance * rolls, mistakes, HINT, worked_out(wins, rolls, "grid")
    )


def best_prediction(draw: Draw) -> Question:
    go = goes.with_a_die(draw, draw.one_of([6, 8, 10, 12]))
    rolls = go.out_of * draw.between(20, 100, 10)
    expected, other = whole_count(go.event.chance, rolls), int(opposite(go.event.chance, rolls)[0])
    prompt = tr(
        "A fair die numbered 1 to {sides} is rolled {n} times. Which is the best prediction of how"
        " often it shows {event}?",
        sides=go.out_of,
        n=rolls,
        event=go.name,
    )

    def about(count: int) -> str:
        return tr("Close to {n} times, but probably not exactly", n=count)

    def exactly(count: int) -> str:
        return tr("Exactly {n} times", n=count)

    varies = tr("Results vary, so no count is certain in {n} rolls.", n=rolls)
    rival, reply = draw.one_of(
        [(rolls // 2, equally(rolls, 2)[1]), (other, opposite(go.event.chance, rolls)[1])]
    )
    wrong = [(exactly(expected), CERTAIN.reply(varies)), (about(rival), reply)]
    wrong.append((exactly(rival), reply))
    return asking.choice(draw, prompt, about(expected), wrong, HINT, worked_out(go.event, rolls))


SETTINGS = (biased_spinner, everyday, odicey_gap, best_prediction)
