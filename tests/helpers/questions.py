"""Seeded random questions about a trial, each beside its meaning in plain Python."""

import operator
import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import prod
from typing import Any, NamedTuple

from oddice import Space, die

SIGNS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]


class Asked(NamedTuple):
    ours: Any
    plain: Any
    """A function of an outcome."""


def rolls(*parts):
    """Every outcome of independent parts, which are dicts of weights, with its chance."""
    total = prod(sum(part.values()) for part in parts)
    cases = product(*(part.items() for part in parts))
    return {tuple(f for f, _ in one): Fraction(prod(w for _, w in one), total) for one in cases}


def draws(bag, n):
    orders = Counter(permutations(Counter(bag).elements(), n))
    return {outcome: Fraction(ways, orders.total()) for outcome, ways in orders.items()}


class Questions:
    """`space` is ours, and `chances` gives each of its outcomes by brute force."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.like_faces = None
        kinds = [self._dice, self._loaded, self._unlike, self._bag, self._bag_and_die]
        self.space, self.chances = self.rng.choice([*kinds, self._words, self._stages])()
        self.faces = sorted({face for outcome in self.chances for face in outcome})

    def _weights(self, faces):
        return {face: self.rng.randint(1, 3) for face in faces}

    def _dice(self):
        sides = self.rng.choice([2, 3, 4, 6, 6, 8])
        n, self.like_faces = self.rng.randint(1, 4 if sides < 8 else 3), range(1, sides + 1)
        return Space(die(sides), times=n), rolls(*[dict.fromkeys(self.like_faces, 1)] * n)

    def _loaded(self):
        self.like_faces = self.rng.sample([-3, 0, 1, 2, 5, 9, 400, Fraction(1, 2)], 3)
        part, n = self._weights(self.like_faces), self.rng.randint(1, 6)
        return Space(part, times=n), rolls(*[part] * n)

    def _unlike(self):
        kinds = [
            self._weights(self.rng.sample(range(-1, 7), self.rng.randint(1, 5))) for _ in "abc"
        ]
        parts = self.rng.choices(kinds, k=self.rng.randint(2, 4))
        return Space(*parts), rolls(*parts)

    def _bag(self):
        self.like_faces = self.rng.sample(range(1, 8), self.rng.randint(2, 4))
        bag = self._weights(self.like_faces)
        n = self.rng.randint(1, min(4, sum(bag.values())))
        return Space.draw(bag, n), draws(bag, n)

    def _bag_and_die(self):
        bag, other = self._weights([1, 2, 4]), self._weights([2, 3, 4])
        pairs = product(draws(bag, 3).items(), rolls(other, other).items())
        return Space(Space.draw(bag, 3), other, other), {a + b: p * q for (a, p), (b, q) in pairs}

    def _words(self):
        bag = self._weights(["red", "blue", "green"][: self.rng.randint(2, 3)])
        n = self.rng.randint(1, min(4, sum(bag.values())))
        if self.rng.random() < 0.5:
            return Space.draw(bag, n), draws(bag, n)
        return Space(bag, times=n), rolls(*[bag] * n)

    def _stages(self):
        first = self._weights([1, 2, 3])
        chances = {
            (a, b): chance / (a + 1)
            for (a,), chance in rolls(first).items()
            for b in range(1, a + 2)
        }
        return Space(first).then(lambda a: die(a + 1)), chances

    @property
    def has_numbers(self):
        return not isinstance(self.faces[0], str)

    def measure(self):
        s, rng = self.space, self.rng
        n, some = rng.randint(1, len(s)), set(rng.choices(self.faces, k=rng.randint(1, 2)))
        choices = [
            Asked(s.count(some), lambda o: sum(face in some for face in o)),
            Asked(s.distinct(), lambda o: len(set(o))),
            Asked(s.most_alike(), lambda o: max(map(o.count, o))),
        ]
        if self.has_numbers:
            choices += [
                Asked(s.sum(), sum),
                Asked(s[n - 1], lambda o: o[n - 1]),
                Asked(s.highest(n), lambda o: sum(sorted(o)[-n:])),
                Asked(s.lowest(n), lambda o: sum(sorted(o)[:n])),
            ]
        if self.like_faces:
            choices.append(Asked(s.inverted(), lambda o: sum({*self.like_faces} - {*o})))
        return rng.choice(choices)

    def quantity(self):
        x, luck = self.measure(), self.rng.random()
        if luck < 0.7:
            return x
        if luck < 0.8:
            return Asked(x.ours % 2, lambda o: x.plain(o) % 2)
        y, sign = self.measure(), self.rng.choice([operator.add, operator.sub, operator.mul])
        return Asked(abs(sign(x.ours, y.ours)), lambda o: abs(sign(x.plain(o), y.plain(o))))

    def event(self, depth=2):
        rng, luck = self.rng, self.rng.random()
        if depth and luck < 0.35:
            a, b = self.event(depth - 1), self.event(depth - 1)
            joint = rng.choice([operator.and_, operator.or_])
            return Asked(joint(a.ours, b.ours), lambda o: joint(a.plain(o), b.plain(o)))
        if depth and luck < 0.45:
            a = self.event(depth - 1)
            return Asked(~a.ours, lambda o: not a.plain(o))
        if not self.has_numbers and rng.random() < 0.5:
            place = rng.randrange(len(self.space))
            face = rng.choice(self.faces)
            return Asked(self.space[place] == face, lambda o: o[place] == face)
        x = self.quantity()
        one, other = (x.plain(outcome) for outcome in rng.choices(list(self.chances), k=2))
        if rng.random() < 0.15:
            return Asked(x.ours.isin({one, other}), lambda o: x.plain(o) in (one, other))
        sign = rng.choice(SIGNS)
        return Asked(sign(x.ours, one), lambda o: sign(x.plain(o), one))

    def distribution(self, plain):
        found = Counter()
        for outcome, chance in self.chances.items():
            found[plain(outcome)] += chance
        return dict(found)

    def chance(self, plain):
        return self.distribution(plain).get(True, 0)
