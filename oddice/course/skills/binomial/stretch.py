"""Several counts together, and a chance that must first be found."""

import math
from dataclasses import replace
from fractions import Fraction

from oddice.base.messages import sentences, tr, trn
from oddice.chance.lab.faces import HEADS, TAILS
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.space import Space
from oddice.chance.trials.words import any_of
from oddice.chance.workings.sums import added, minus, number, power
from oddice.course.making import asking
from oddice.course.making.draw import Draw, need
from oddice.course.questions import Question
from oddice.course.skills.binomial.common import (
    DIE,
    ONE_ORDER,
    ROUND,
    WHAT,
    WRONG_CHANCE,
    WRONG_COUNTS,
    Trials,
    draw_story,
    rounded,
)


def at_least_or_at_most(draw: Draw) -> Question:
    trials, story = draw_story(draw, draw.between(4, 6))
    hits, n = trials.hits, trials.n
    kinds: list[tuple[str, int, Event, Event]] = [
        (f"X ≥ {n - 1}", n - 1, hits >= n - 1, hits > n - 1),
        (f"X > {n - 2}", n - 2, hits > n - 2, hits >= n - 2),
        ("X ≤ 1", 1, hits <= 1, hits < 1),
        ("X < 2", 2, hits < 2, hits <= 2),
        ("X ≥ 2", 2, hits >= 2, hits > 2),
        (f"X < {n - 1}", n - 1, hits < n - 1, hits <= n - 1),
    ]
    name, edge, event, blurred = draw.one_of(kinds)
    need(Fraction(1, 50) < event.chance < Fraction(49, 50))
    counts = [int(k) for k in hits.given(event)]
    boundary = tr("Check whether {n} itself belongs to {event}.", n=edge, event=name)
    orders = tr("You took one order for each value of X. Most values have several.")
    mistakes = [
        (blurred.chance, WRONG_COUNTS.reply(boundary)),
        (sum(trials.one_order(k).value for k in counts), ONE_ORDER.reply(orders)),
    ]
    is_direct = len(counts) == 2
    cases = [trials.in_one_step(k) for k in range(n + 1) if (k in counts) == is_direct]
    both = added(number(case.value) for case in cases)
    last = (
        both.step(tr("No two of these cases can happen together, so add them."))
        if is_direct
        else minus(number(1), both).step(
            tr("Those are the values that don’t fit. Take them from 1.")
        )
    )
    return asking.chance(
        sentences(story, tr("Find P({event}).", event=name), ROUND),
        event,
        mistakes,
        tr("List the values of X that fit. Would it be quicker to use those that don’t?"),
        worked=rounded(asking.in_steps(WHAT, *cases, last, is_a_chance=True, in_decimals=True)),
        written=trials.written(event.chance),
    )


def from_all_or_none(draw: Draw) -> Question:
    n, is_all = draw.between(3, 5), draw.between(0, 1)
    bottom = draw.one_of([3, 4, 5, 6, 10])
    trials, k = Trials(n, Fraction(draw.between(1, bottom - 1), bottom)), draw.between(1, n - 1)
    need(2 * trials.p != 1)
    known = (trials.hits == (n if is_all else 0)).chance
    stories = (
        tr(
            "A biased coin is tossed {n} times. The probability of no heads at all is {p}.",
            n=n,
            p=known,
        ),
        tr(
            "A biased coin is tossed {n} times. The probability of heads every time is {p}.",
            n=n,
            p=known,
        ),
    )
    ask = trn(
        "What is the probability of heads exactly once?",
        "What is the probability of heads exactly {n} times?",
        k,
    )
    trials = replace(trials, hit=HEADS, miss=TAILS)
    root = number(trials.p if is_all else 1 - trials.p).step(
        tr(
            "Find the probability of “{face}” in one toss. Raised to the power {n}, it gives {p}.",
            face=HEADS if is_all else TAILS,
            n=n,
            p=known,
        )
    )
    fair = tr("The coin is biased, so heads does not have probability 1/2.")
    return trials.asked(
        sentences(stories[is_all], ask, ROUND),
        k,
        root,
        more=[(Fraction(math.comb(n, k), 2**n), WRONG_CHANCE.reply(fair))],
        hint=tr("First find the probabilities for one toss."),
    )


def odicey_tries(draw: Draw) -> Question:
    faces, n = sorted(draw.some(draw.between(1, 3), DIE)), draw.between(3, 4)
    k, once = draw.between(1, n - 1), (Space(DIE, times=2).count(faces) >= 1).chance
    story = tr(
        "In Odicey you roll two fair dice. In one position you win if at least one of them shows"
        " {faces}. That roll is tried {n} times.",
        faces=any_of(faces),
        n=n,
    )
    ask = trn(
        "What is the probability of exactly one win?",
        "What is the probability of exactly {n} wins?",
        k,
    )
    opening = minus(number(1), power(number(Fraction(6 - len(faces), 6)), 2)).step(
        tr("A roll is a success unless both dice miss. Find the probability of that success.")
    )
    one_die = tr("{share} is for one die, but either of the two can win.", share=f"{len(faces)}/6")
    wrong = (Trials(n, Fraction(len(faces), 6)).hits == k).chance
    return Trials(n, once).asked(
        sentences(story, ask, ROUND),
        k,
        opening,
        more=[(wrong, WRONG_CHANCE.reply(one_die))],
        hint=tr("First find the probability that one roll of two dice wins."),
    )


SETTINGS = (at_least_or_at_most, from_all_or_none, odicey_tries)
