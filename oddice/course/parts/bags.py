"""Taking red and blue dice from a bag, with or without putting them back."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from oddice.base.errors import whole
from oddice.base.messages import tr, trn
from oddice.chance.diagrams import Branch, Tree
from oddice.chance.dice import generator
from oddice.chance.spaces.space import Space
from oddice.course.counts import Result
from oddice.course.parts.repeating import Repeated
from oddice.course.pools import tally
from oddice.course.steps import Entry, Part, last
from oddice.drawing.dice_bag import BLUE, RED
from oddice.inverted.odds.hands import Array

if TYPE_CHECKING:
    from numpy.random import Generator

PAIRS = ((RED, RED), (RED, BLUE), (BLUE, RED), (BLUE, BLUE))
"""Records and samples name one by its place."""
WAYS = {False: tr("Put back"), True: tr("Kept out")}
"""By whether the first die is kept out."""
PICKS = tr("First die"), tr("Second die")
_TAP = tr("Tap the switch.")


class Bag(NamedTuple):
    red: int
    blue: int

    @property
    def size(self) -> int:
        return self.red + self.blue

    @property
    def held(self) -> dict[str, int]:
        return {RED: self.red, BLUE: self.blue}

    def without(self, *colours: str) -> Bag:
        return Bag(self.red - colours.count(RED), self.blue - colours.count(BLUE))

    def chance(self, colour: str) -> Fraction:
        return Fraction(self.held[colour], self.size)

    def written(self, colour: str) -> str:
        """Not cancelled, so that both numbers can be counted in the bag."""
        return f"{self.held[colour]}/{self.size}"

    def two(self, kept_out: bool = True) -> Space:
        return Space.draw(self.held, 2) if kept_out else Space(self.held, times=2)

    def reds(self, *counts: int, kept_out: bool = True) -> Fraction:
        """The chance that two picks have one of these numbers of reds."""
        return self.two(kept_out).count(RED).isin(counts).chance


def _is_kept_out(records: Sequence[Entry]) -> bool:
    return bool(last(records, "switch").get("kept_out"))


class SwitchTree(Part):
    """The tree after a red die, with a switch that puts that die back or keeps it out."""

    kept_out = was_switched = False

    def __init__(self, bag: Bag) -> None:
        self.bag = bag

    def read(self, records: Sequence[Entry]) -> None:
        self.kept_out, self.was_switched = _is_kept_out(records), bool(last(records, "switch"))

    @property
    def todo(self) -> str:
        return "" if self.was_switched else _TAP

    @property
    def left(self) -> Bag:
        return self.bag.without(RED) if self.kept_out else self.bag

    def tree(self) -> Tree:
        then = [Branch(one, self.left.written(one), lit=one == RED) for one in (RED, BLUE)]
        first = [
            Branch(RED, self.bag.written(RED), then, bag=self.left.held),
            Branch(BLUE, self.bag.written(BLUE)),
        ]
        return Tree(first, titles=PICKS)


class TwoPicks(Repeated):
    """Takes two dice many times, both ways. Each go's record says which way the switch was."""

    def __init__(self, bag: Bag, sizes: Sequence[int] = (1, 10, 5000)) -> None:
        self.bag = bag
        super().__init__(sizes, None, 200_000)

    def start(self, seed: int) -> None:
        super().start(seed)
        self.kept_out = False

    def read(self, records: Sequence[Entry]) -> None:
        super().read(records)
        self.kept_out = _is_kept_out(records)

    def draw(self, rng: Generator, count: int) -> Array:
        """A column for each of the `WAYS`."""
        is_blue = rng.integers(self.bag.size, size=count) >= self.bag.red
        put_back = rng.integers(self.bag.size, size=count) >= self.bag.red
        kept_out = rng.integers(self.bag.size - 1, size=count) >= self.bag.red - 1 + is_blue
        return np.column_stack([2 * is_blue + put_back, 2 * is_blue + kept_out]).astype(np.int8)

    def entered(self, record: Entry) -> Array:
        return np.full((1, 2), whole(record.data["value"], tr("A value"), 0, len(PAIRS) - 1))

    def goes(self, kept_out: bool) -> Array:
        """Places in `PAIRS`."""
        made = zip(self.records, self._batches, strict=True)
        found = (
            batch[:, int(kept_out)]
            for record, batch in made
            if bool(record.data.get("kept_out")) == kept_out
        )
        return np.concatenate([np.zeros(0, int), *found])

    def results(self) -> list[Result]:
        return [
            f"{way!s}: {PAIRS[place][0]!s}, {PAIRS[place][1]!s}"
            for kept_out, way in WAYS.items()
            for place in self.goes(kept_out).tolist()
        ]

    def _is_done(self, kept_out: bool) -> bool:
        return len(self.goes(kept_out)) >= self._need

    @property
    def wants_switching(self) -> bool:
        return bool(self.todo) and self._is_done(self.kept_out)

    @property
    def todo(self) -> str:
        if self.is_full or all(map(self._is_done, WAYS)):
            return ""
        if self._is_done(self.kept_out):
            return _TAP
        return tr("Press “{button}”.", button=self.label(self.offered[-1]))

    def news(self) -> str:
        if self.wants_switching:
            return tr("Now tap the switch.")
        if not len(goes := self.goes(self.kept_out)):
            return tr("Take two dice.")
        first, second = PAIRS[goes[-1]]
        return tr("Go {n}: {first}, then {second}.", n=len(goes), first=first, second=second)

    def label(self, size: int) -> str:
        return trn("{n} go", "{n} goes", size)

    def sample(self) -> dict[str, Any]:
        each = {"put_back": self.goes(False), "kept_out": self.goes(True)}
        return {name: tally(goes) for name, goes in each.items() if len(goes)}


class Call(NamedTuple):
    bag: Bag
    """As it was before."""
    called: str
    came: str

    @property
    def was_best(self) -> bool:
        return self.bag.held[self.called] == max(self.bag)


class Calling(Part):
    """A game: call each die's colour before it comes out, until the bag is empty."""

    calls: Sequence[Call] = ()
    """Of the game in hand."""
    _seed = 0

    def __init__(self, bag: Bag) -> None:
        self.bag = bag

    def start(self, seed: int) -> None:
        self._seed, self.calls = seed, ()

    def read(self, records: Sequence[Entry]) -> None:
        starts = [0, *(n + 1 for n, one in enumerate(records) if one.kind == "again")]
        dice = [RED] * self.bag.red + [BLUE] * self.bag.blue
        order = [dice[n] for n in generator(self._seed, len(starts)).permutation(len(dice))]
        called = (one.data["red"] for one in records[starts[-1] :] if one.kind == "call")
        self.calls = [
            Call(self.bag.without(*order[:n]), RED if is_red else BLUE, came)
            for n, (is_red, came) in enumerate(zip(called, order, strict=False))
        ]

    @property
    def left(self) -> Bag:
        return self.bag.without(*(call.came for call in self.calls))

    @property
    def points(self) -> int:
        return sum(call.called == call.came for call in self.calls)
