"""A few trials, whose orders can be listed."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import product as every

from oddice.base.messages import joined, sentences, tr, trn
from oddice.chance.diagrams import Branch, Table, Tree
from oddice.course.blanks import Blank, Complete
from oddice.course.making import asking, goes
from oddice.course.making.draw import Draw, need
from oddice.course.questions import Question
from oddice.course.skills.binomial.common import ONE_ORDER, WRONG_COUNTS, Trials, success
from oddice.course.tapping import Select


def _spins(draw: Draw, n: int) -> tuple[Trials, str]:
    size = draw.between(3, 6 if n == 3 else 4)
    (hit, fit), (miss, _) = goes.colours(draw, 2, size).items()
    need(2 * fit != size)
    trials = Trials(n, Fraction(fit, size), hit, miss)
    story = tr(
        "A spinner lands on “{hit}” with probability {p}, and otherwise on “{miss}”. It is spun {n}"
        " times.",
        hit=hit,
        p=trials.p,
        miss=miss,
        n=n,
    )
    return trials, story


def tap_the_paths(draw: Draw) -> Question:
    (trials, story), k = _spins(draw, 3), draw.between(1, 2)
    hit, weights = trials.hit, {trials.hit: trials.p, trials.miss: 1 - trials.p}
    paths = list(every(weights, repeat=3))

    def tree(lit: Sequence[tuple[str, ...]]) -> Tree:
        def branches(path: tuple[str, ...]) -> list[Branch]:
            return [
                Branch(name, weight, branches((*path, name)), lit=(*path, name) in lit)
                for name, weight in weights.items()
                if len(path) < 3
            ]

        return Tree(branches(()))

    fit = [path for path in paths if path.count(hit) == k]
    ask = trn(
        "Mark every path that has “{colour}” exactly once.",
        "Mark every path that has “{colour}” exactly {n} times.",
        k,
        colour=hit,
    )
    one = ONE_ORDER.reply(
        tr("That is one order only. “{colour}” can come on other spins.", colour=hit)
    )
    many = WRONG_COUNTS.reply(tr("Some of those paths have “{colour}” too often.", colour=hit))
    wrong = [(tree([path]), one) for path in fit]
    wrong.append((tree([path for path in paths if path.count(hit) >= k]), many))
    worked = asking.in_steps(tr("Which paths fit?"), trials.steps(k)[1], diagram=tree(fit))
    hint = tr("Follow each path from the start, and count “{colour}” along it.", colour=hit)
    return Select(sentences(story, ask), tree(fit), wrong=tuple(wrong), hint=hint, worked=worked)


def step_by_step(draw: Draw) -> Question:
    trials, story = _spins(draw, draw.between(3, 4))
    k = draw.between(1, trials.n - 1)
    chance = trials.exactly(k).chance
    orders = tr("There is more than one order. List where “{colour}” can come.", colour=trials.hit)
    ways = Blank(math.comb(trials.n, k), mistakes={1: ONE_ORDER.reply(orders)})
    order = Blank(chance / ways.answer)
    total = (order * ways).but(mistakes=asking.apart(chance, trials.mistakes(k)))
    example = joined(", ", [trials.hit] * k + [trials.miss] * (trials.n - k))
    names = (
        tr("Probability of the order “{order}”", order=example),
        tr("Number of orders"),
        tr("Probability in any order"),
    )

    def table(*cells: object) -> Table:
        return Table([tr("Step"), tr("Value")], list(zip(names, cells, strict=True)))

    ask = trn(
        "Complete the table to find the probability of “{colour}” exactly once.",
        "Complete the table to find the probability of “{colour}” exactly {n} times.",
        k,
        colour=trials.hit,
    )
    return Complete(
        sentences(story, ask),
        table(order, ways, total),
        hint=tr("Multiply along the order in the first row. Then list its other orders."),
        worked=trials.worked(k, diagram=table(order.answer, ways.answer, chance)),
    )


def three_rolls(draw: Draw) -> Question:
    go, n = goes.with_a_die(draw, draw.one_of([4, 6, 6, 8, 10, 12])), 3
    need(go.event.chance.denominator <= 6)
    k = draw.between(1, n - 1)
    story = tr("A fair die numbered 1 to {sides} is rolled {n} times.", sides=go.out_of, n=n)
    ask = trn(
        "What is the probability of getting {event} exactly once?",
        "What is the probability of getting {event} exactly {n} times?",
        k,
        event=go.name,
    )
    return Trials(n, go.event.chance).asked(
        sentences(story, ask), k, success(go.name, go.fit, go.out_of)
    )


SETTINGS = (tap_the_paths, step_by_step, three_rolls)
