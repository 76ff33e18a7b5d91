"""Counting many dice, or draws from a bag, without listing their outcomes.

Take the faces in turn, and decide how many of the parts that are left show each. All that need be
remembered is how many are left, and each measure's value so far.
"""

from __future__ import annotations

import math
import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import product
from typing import Any, NamedTuple, TypeAlias

from oddice.chance import algebra, exact
from oddice.chance.trials.terms import Count, Measure, Missing, Shown, Tallied, Total
from oddice.chance.trials.trial import Face, Source, Trial, too_much_to_count

Left: TypeAlias = tuple[int, ...]
"""How many of each group's parts have no face yet."""
Weights: TypeAlias = tuple[int, ...]
"""The weight of some faces in each group."""
Tallies: TypeAlias = dict[Left, dict[tuple[Any, ...], int]]
"""For each `Left`, the ways to reach each value of the measures."""

# Costs are rough nanoseconds. Their limit is what keeps a refusal quick.
_MAX_COST = 7e8
_QUICK_COST = 2.5e7
_MOVE_COST, _TALLY_COST, _BITS_A_NANOSECOND = 3000, 600, 12
_FRACTION_COST, _WEIGHT_COST, _LOOK_COST = 4000, 700, 100


class _Group(NamedTuple):
    """Parts that the question can't tell apart. One that it names is a group by itself."""

    ways: Mapping[Face, int]
    bag: int | None
    place: int | None
    size: int


class _Turn(NamedTuple):
    """A face, its weight in each group, and how many faces behave exactly as it does."""

    face: Face
    weights: Weights
    alike: int = 1


class _Move(NamedTuple):
    rest: Left
    ways: int
    gains: tuple[Any, ...]
    shift: int


def count(
    trial: Trial, measures: Sequence[Measure], quickly: bool = False
) -> dict[tuple[Any, ...], int]:
    """The ways to get each combination of the measures' values. The trial has no `then`."""
    return _Counting(trial, measures, _QUICK_COST if quickly else _MAX_COST).run()


def _groups(sources: Sequence[Source], measures: Sequence[Measure]) -> list[_Group]:
    named = [one.place for one in measures if isinstance(one, Shown)]
    groups: list[_Group] = []
    unnamed = Counter[tuple[Any, int | None]]()
    start = 0
    for number, source in enumerate(sources):
        bag = number if source.is_bag else None
        own = [place for place in named if start <= place < start + source.times]
        groups += [_Group(source.ways, bag, place, 1) for place in own]
        unnamed[tuple(source.ways.items()), bag] += source.times - len(own)
        start += source.times
    # Parts that nothing asks about change no chance, even when they come from the same bag.
    if len(named) < len(measures):
        groups += [_Group(dict(ways), bag, None, n) for (ways, bag), n in unnamed.items() if n]
    return groups


def _turns(groups: Sequence[_Group], measures: Sequence[Measure]) -> list[_Turn]:
    faces = exact.in_order(dict.fromkeys(face for group in groups for face in group.ways))
    turns = [_Turn(face, tuple(group.ways.get(face, 0) for group in groups)) for face in faces]
    if any(isinstance(one, Shown | Total | Missing) for one in measures):
        return turns
    # No measure cares which face is which, but for whether it is counted.
    counts = [one for one in measures if isinstance(one, Count)]
    only_counts = len(counts) == len(measures)
    kinds = defaultdict[object, list[_Turn]](list)
    for turn in turns:
        counted = tuple(turn.face in one.faces for one in counts)
        kinds[counted, only_counts or turn.weights].append(turn)
    if only_counts:
        return [
            _Turn(same[0].face, tuple(map(sum, zip(*(one.weights for one in same), strict=True))))
            for same in kinds.values()
        ]
    return [same[0]._replace(alike=len(same)) for same in kinds.values()]


class _Packing(NamedTuple):
    """The ways to get each value of one total lie side by side in one integer, `width` bits each.

    Adding to that total is then a shift, and one multiplication serves all its values.
    """

    total: Total
    lowest: int
    width: int

    def shift(self, face: int, parts: int, lower: int) -> int:
        return self.width * (face - self.lowest) * self.total.among(parts, lower)

    def unpacked(self, packed: int) -> Iterator[tuple[int, int]]:
        size, data = self.width // 8, packed.to_bytes(packed.bit_length() // 8 + 1, "little")
        least = self.lowest * (self.total.stop - self.total.start)
        for value, at in enumerate(range(0, len(data), size), least):
            if ways := int.from_bytes(data[at : at + size], "little"):
                yield value, ways


def _packing(measures: Sequence[Measure], faces: Sequence[Face], bits: int) -> _Packing | None:
    totals = [one for one in measures if isinstance(one, Total)]
    if not totals or {*map(type, faces)} != {int} or max(faces) - min(faces) > 20 * len(faces):
        return None
    widest = max(totals, key=lambda total: total.stop - total.start)
    return _Packing(widest, min(faces), 8 * (bits // 8 + 1))


class _Counting:
    def __init__(self, trial: Trial, measures: Sequence[Measure], most_cost: float) -> None:
        self.measures = measures
        self.cost, self.most_cost = 0.0, most_cost
        sources = trial.sources if any(isinstance(m, Shown) for m in measures) else trial.pooled
        self._spend(_LOOK_COST * sum(len(source.ways) for source in sources))
        self.groups = _groups(sources, measures)
        self._spend(_WEIGHT_COST * len(self.groups) * max(len(one.ways) for one in self.groups))
        self.turns = _turns(self.groups, measures)
        self.parts = sum(group.size for group in self.groups)
        self.none_left = (0,) * len(self.groups)

        bits = sum(group.size * math.log2(sum(group.ways.values())) for group in self.groups)
        self.bits = math.ceil(algebra.checked_bits(bits))
        faces = [turn.face for turn in self.turns]
        self.packing = _packing(measures, faces, self.bits)
        self.tally_cost = _FRACTION_COST if Fraction in map(type, faces) else _TALLY_COST
        self.move_cost = _MOVE_COST + 400 * len(self.groups) + 2 * self.bits + self.bits**2 / 900
        self.kept = [one for one in measures if not (self.packing and one is self.packing.total)]
        self.merges = [type(m).merge if isinstance(m, Tallied) else operator.add for m in self.kept]

        # The best few are settled once they have their faces, so begin at their end.
        totals = [one for one in measures if isinstance(one, Total)]
        self.from_the_top, self.enough = False, self.parts
        if len(totals) == len(measures):
            rising = max(total.stop for total in totals)
            falling = self.parts - min(total.start for total in totals)
            self.from_the_top, self.enough = falling < rising, min(rising, falling)
        if self.from_the_top:
            self.turns.reverse()
        if self.packing:
            # The packed integers are all held at once, so this bounds the memory too.
            span = (max(faces) - min(faces)) * (self.packing.total.stop - self.packing.total.start)
            self._spend(self.enough * span * self.packing.width / 4)

    def run(self) -> dict[tuple[Any, ...], int]:
        tallies: Tallies = {tuple(group.size for group in self.groups): {(0,) * len(self.kept): 1}}
        later = tuple(sum(group.ways.values()) for group in self.groups)
        for number, turn in enumerate(self.turns):
            to_come = tuple(a - turn.alike * b for a, b in zip(later, turn.weights, strict=True))
            if turn.alike == 1:
                tallies = self._after(tallies, partial(self._moves, number, to_come))
            else:
                tallies = self._after_alike(tallies, number, later)
            later = to_come
        return dict(self._finished(tallies[self.none_left]))

    def _after(self, tallies: Tallies, moves_from: Callable[[Left], list[_Move]]) -> Tallies:
        """Deals out one face."""
        after: Tallies = defaultdict(lambda: defaultdict(int))
        for left, tally in tallies.items():
            longest = max(tally.values()).bit_length()
            for rest, ways, gains, shift in moves_from(left):
                bits = longest * (1 + ways.bit_length() / 120) + shift
                self._spend(len(tally) * (self.tally_cost + bits / _BITS_A_NANOSECOND))
                into = after[rest]
                for values, so_far in tally.items():
                    merged = tuple(map(operator.call, self.merges, values, gains))
                    into[merged] += so_far * ways << shift
        return after

    def _after_alike(self, tallies: Tallies, number: int, later: Weights) -> Tallies:
        """Of 365 like faces, 23 parts show at most 23: deal out so many, and choose which."""

        @cache
        def showing(left: Left) -> list[_Move]:
            return [move for move in self._moves(number, later, left) if move.rest != left]

        alike = self.turns[number].alike
        after: Tallies = defaultdict(lambda: defaultdict(int))
        for shown in range(min(alike, self.parts) + 1):
            tallies = self._after(tallies, showing) if shown else tallies
            choices = math.comb(alike, shown)
            for left, tally in tallies.items():
                for values, ways in tally.items():
                    after[left][values] += choices * ways
        return after

    def _moves(self, number: int, later: Weights, left: Left) -> list[_Move]:
        """The ways to give this face to some of the parts. `later` is the faces still to come."""
        weights, dealt = self.turns[number].weights, self.parts - sum(left)
        wanted = self.enough - dealt if self.enough < self.parts else self.parts + 1
        moves, unsettled = [], 0
        for shown in self._choices(left, weights, later, wanted):
            rest = tuple(map(operator.sub, left, shown))
            ways = math.prod(map(math.comb, left, shown)) * self._ways_to_show(weights, shown)
            if to_the_end := ways * self._ways_to_show(later, rest):
                moves.append(_Move(rest, ways, *self._gains(number, shown, dealt)))
                unsettled += to_the_end
        if self.enough < self.parts:
            # In every other case this face completes the totals, whatever the rest may show.
            every = self._ways_to_show(tuple(map(operator.add, weights, later)), left)
            if settled := every - unsettled:
                moves.append(_Move(self.none_left, settled, *self._gains(number, left, dealt)))
        return moves

    def _choices(self, left: Left, weights: Weights, later: Weights, under: int) -> Iterator[Left]:
        """How many of each group's parts might show this face."""
        ranges = []
        for group, n, weight, to_come in zip(self.groups, left, weights, later, strict=True):
            most = n if weight and group.bag is None else min(n, weight)
            ranges.append(range(0 if to_come else n, min(most + 1, under)))
        self._spend(math.prod(map(len, ranges)) * self.move_cost)
        return (shown for shown in product(*ranges) if sum(shown) < under)

    def _ways_to_show(self, weights: Weights, shown: Left) -> int:
        """The ways for so many given parts of each group to show faces with these weights."""
        ways = 1
        drawn: dict[int, int] = {}
        for group, weight, n in zip(self.groups, weights, shown, strict=True):
            if group.bag is None:
                ways *= weight**n
            else:
                before = drawn.get(group.bag, 0)
                ways *= math.perm(max(0, weight - before), n)
                drawn[group.bag] = before + n
        return ways

    def _gains(self, number: int, shown: Left, dealt: int) -> tuple[tuple[Any, ...], int]:
        """A named part gains the number of its face, as the face itself may be a word."""
        face, parts = self.turns[number].face, sum(shown)
        lower = self.parts - dealt - parts if self.from_the_top else dealt
        gains = [
            one.gain(face, parts, lower)
            if isinstance(one, Tallied)
            else number * self._is_among(one, shown)
            for one in self.kept
        ]
        return tuple(gains), self.packing.shift(face, parts, lower) if self.packing else 0

    def _is_among(self, part: Any, shown: Left) -> int:
        return next(n for one, n in zip(self.groups, shown, strict=True) if one.place == part.place)

    def _finished(self, tally: Mapping[tuple[Any, ...], int]) -> Iterator[tuple[Any, int]]:
        # Sorted, so that words keep the order in which they were given.
        for state, ways in sorted(tally.items()):
            values = [
                self.turns[value].face if isinstance(one, Shown) else value
                for one, value in zip(self.kept, state, strict=True)
            ]
            if not self.packing:
                yield tuple(values), ways
                continue
            self._spend(_TALLY_COST * ways.bit_length() / self.packing.width)
            at = self.measures.index(self.packing.total)
            for total, its_ways in self.packing.unpacked(ways):
                yield (*values[:at], total, *values[at:]), its_ways

    def _spend(self, cost: float) -> None:
        self.cost += cost
        if self.cost > self.most_cost:
            raise too_much_to_count()
