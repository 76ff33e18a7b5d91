"""The slips, and what the levels share."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from oddice.base.messages import joined, tr, trc, trn
from oddice.chance import equations
from oddice.chance.diagrams import Table
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.quantities import Quantity
from oddice.chance.spaces.space import Space
from oddice.chance.workings.sums import Sum, choose, number, power, product, ratio
from oddice.chance.workings.working import Step
from oddice.course.making import asking
from oddice.course.making.asking import Exact, decimal
from oddice.course.making.draw import Draw, need
from oddice.course.making.skill import Slip
from oddice.course.questions import Question

ONE_ORDER = Slip("one-order", tr("Counted one order only"))
NO_FAILURES = Slip("no-failures", tr("Left out the failures"))
WRONG_CHANCE = Slip("wrong-chance", tr("Started from the wrong chance"))
WRONG_COUNTS = Slip("wrong-counts", tr("Took too few or too many cases"))
SLIPS = (ONE_ORDER, NO_FAILURES, WRONG_CHANCE, WRONG_COUNTS)

DIE = range(1, 7)
_YES, _NO = trc("a trial", "success"), trc("a trial", "failure")
HINT = tr("Find the probability of one order that fits. How many such orders are there?")
WHAT = tr("What is the probability?")
ROUND = tr("Give your answer exactly, or to 3 significant figures.")


@dataclass(frozen=True)
class Trials:
    """`n` of them, each of which is a `hit` with the chance `p`."""

    n: int
    p: Fraction
    hit: str = _YES
    miss: str = _NO
    in_decimals: bool = False

    @cached_property
    def hits(self) -> Quantity:
        return Space({self.hit: self.p, self.miss: 1 - self.p}, times=self.n).count(self.hit)

    def exactly(self, k: int) -> Event:
        return self.hits == k

    def one_order(self, k: int) -> Sum:
        return product([power(number(self.p), k), power(number(1 - self.p), self.n - k)])

    def steps(self, k: int) -> list[Step]:
        """Apart, so that each can earn its mark."""
        order, orders = self.one_order(k), choose(self.n, k)
        example = joined(", ", [self.hit] * k + [self.miss] * (self.n - k))
        return [
            order.step(
                tr("Multiply, to get the probability of one order: {order}.", order=example)
            ),
            orders.step(
                tr("Count the orders: the ways to choose {k} of {n} places.", k=k, n=self.n)
            ),
            product([orders.result, order.result]).step(
                tr("The orders are equally likely. Multiply.")
            ),
        ]

    def worked(self, k: int, *before: Step, diagram: Table | None = None) -> asking.Worked:
        steps = *before, *self.steps(k)
        return asking.in_steps(
            WHAT, *steps, diagram=diagram, is_a_chance=True, in_decimals=self.in_decimals
        )

    def in_one_step(self, k: int) -> Step:
        text = tr("For X = {k}, multiply the number of orders by the probability of one.", k=k)
        return product([choose(self.n, k), self.one_order(k)]).step(text)

    def mistakes(self, k: int) -> list[tuple[Exact, str]]:
        order = trn(
            "That is one order only. The success can come anywhere among the {trials} trials.",
            "That is one order only. The {n} successes can come anywhere among the {trials}"
            " trials.",
            k,
            trials=self.n,
        )
        others = trn(
            "The other trial must fail, so multiply by that probability too.",
            "The other {n} trials must fail, so multiply by their probabilities too.",
            self.n - k,
        )
        mistakes: list[tuple[Exact, str]] = [(self.one_order(k).value, ONE_ORDER.reply(order))]
        if (value := math.comb(self.n, k) * self.p**k) < 1:
            mistakes.append((value, NO_FAILURES.reply(others)))
        return mistakes

    def written(self, chance: Fraction) -> str:
        if self.in_decimals:
            return equations.decimal(chance)
        return f"{float(chance):#.3g}" if chance.denominator > 1000 else ""

    def asked(
        self,
        prompt: str,
        k: int,
        *before: Step,
        more: Sequence[tuple[Exact, str]] = (),
        hint: str = HINT,
    ) -> Question:
        event = self.exactly(k)
        need(event.chance > Fraction(1, 100))
        worked, written = rounded(self.worked(k, *before)), self.written(event.chance)
        mistakes = [*self.mistakes(k), *more]
        return asking.chance(prompt, event, mistakes, hint, worked=worked, written=written)


def rounded(worked: asking.Worked) -> asking.Worked:
    """It ends as `ROUND` asks."""
    return lambda: replace(worked(), significant=3)


def success(name: str, fit: int, out_of: int) -> Step:
    text = tr("Call it a success to get {event}. Find its probability in one trial.", event=name)
    return ratio(fit, out_of).step(text)


def draw_story(draw: Draw, n: int) -> tuple[Trials, str]:
    tenths = draw.one_of([1, 2, 3, 4, 6, 7, 8, 9])
    p = decimal(Fraction(tenths, 10))
    likely = [
        (
            tr(
                "Each seed grows with probability {p}, independently of the others. {n} seeds are"
                " sown,"
                " and X is the number that grow.",
                p=p,
                n=n,
            ),
            trc("a seed", "grows"),
            trc("a seed", "fails"),
        ),
        (
            tr(
                "A player scores each penalty with probability {p}, independently of the others."
                " X is"
                " the number that are scored out of {n} penalties.",
                p=p,
                n=n,
            ),
            trc("a penalty", "goal"),
            trc("a penalty", "miss"),
        ),
    ]
    unlikely = [
        (
            tr(
                "Each day a bus is late with probability {p}, independently of other days. X is the"
                " number of times that it is late in {n} days.",
                p=p,
                n=n,
            ),
            trc("a bus", "late"),
            trc("a bus", "on time"),
        ),
        (
            tr(
                "Each cereal box holds a sticker with probability {p}, independently of the"
                " others. X"
                " is the number with a sticker among {n} boxes.",
                p=p,
                n=n,
            ),
            trc("a cereal box", "sticker"),
            trc("a cereal box", "no sticker"),
        ),
    ]
    story, hit, miss = draw.one_of(likely if tenths > 5 else unlikely)
    return Trials(n, Fraction(tenths, 10), hit, miss, in_decimals=True), story
