"""One trial: its parts, what each may show, and its outcomes."""

from __future__ import annotations

import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, product, repeat
from typing import Any, TypeAlias

import numpy as np

from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import tr
from oddice.chance import algebra, exact
from oddice.chance.distribution import Distribution

Face: TypeAlias = Any
"""A whole number, a fraction or a word."""
Outcome: TypeAlias = tuple[Face, ...]

MAX_OUTCOMES = 2_000_000
"""The most that are ever listed."""
FEW_OUTCOMES = 10_000
"""So many are listed in a moment."""
_MAX_CELLS = 25 * MAX_OUTCOMES
_PROBES = 8


class TooMany(InvalidInput):
    """A question that is past the limits of exact counting."""


def too_much_to_count() -> TooMany:
    return TooMany(
        tr(
            "That is past the limit of what can be counted exactly. Use fewer parts or"
            " faces, or estimate the answer with sample()."
        )
    )


def too_many_to_list() -> TooMany:
    return TooMany(
        tr(
            "That needs a list of every outcome, and there are more than the limit of {most}."
            " Use fewer parts, or estimate the answer with sample().",
            most=MAX_OUTCOMES,
        )
    )


def ways_of(part: object) -> dict[Face, int]:
    """The weight of each face, from a distribution, a list of faces or a dict of weights.

    A face with no weight stays, as it still counts among the missing ones.
    """
    if isinstance(part, Distribution):
        return dict(part.ways)
    if isinstance(part, str | bytes) or not isinstance(part, Iterable):
        advice = (
            f"For its letters, write list({quote(part)})."
            if isinstance(part, str)
            else "To repeat a part, write Space(die(6), times=2)."
        )
        raise InvalidInput(
            'A part is a distribution such as die(6), a list such as ["H", "T"], or a dict of'
            f' weights such as {{"red": 5, "blue": 3}}, not {quote(part)}. {advice}'
        )
    weights = exact.tally(part[: algebra.MAX_RESULTS + 1] if isinstance(part, range) else part)
    algebra.check_results(len(weights))
    exact.check_not_numerals(weights)
    if not (ways := exact.whole_ways(weights)):
        raise InvalidInput("A part needs at least one outcome that can happen.")
    faces = sorted(weights, key=str) if isinstance(part, set | frozenset) else weights
    return {face: ways.get(face, 0) for face in exact.in_order(faces)}


@dataclass(frozen=True)
class Source:
    """Like parts, side by side: one die rolled so many `times`, or so many draws from one bag."""

    ways: Mapping[Face, int]
    times: int = 1
    is_bag: bool = False
    """Whether `ways` counts counters, which are not put back."""

    @cached_property
    def faces(self) -> list[Face]:
        return [face for face, ways in self.ways.items() if ways]

    @property
    def total(self) -> int:
        """The equally likely outcomes of all its parts, with a bag's counters told apart."""
        each = sum(self.ways.values())
        return math.perm(each, self.times) if self.is_bag else int(each**self.times)

    def sample(self, n: int, rng: np.random.Generator) -> np.ndarray[Any, Any]:
        """A row of faces for each of `n` trials."""
        weights = list(self.ways.values())
        total = sum(weights)
        if self.is_bag:
            counters = [rng.choice(total, self.times, replace=False) for _ in range(n)]
            drawn = np.searchsorted(list(accumulate(weights)), counters, side="right")
        else:
            drawn = rng.choice(len(weights), (n, self.times), p=[one / total for one in weights])
        return np.array(list(self.ways), object)[drawn.reshape(n, self.times)]


@dataclass(frozen=True, eq=False)
class Trial:
    """The sources' parts come first. Each function in `then` gives one more, from those before."""

    sources: tuple[Source, ...]
    then: tuple[Callable[..., object], ...] = ()
    names: tuple[str, ...] = ()
    """What the first parts are called, where their faces can't tell: "the first spin"."""

    @cached_property
    def places(self) -> list[tuple[Source, int]]:
        """The source of each part that has one, and the place of that source's first part."""
        starts = accumulate((source.times for source in self.sources), initial=0)
        pairs = zip(self.sources, starts, strict=False)
        return [pair for pair in pairs for _ in range(pair[0].times)]

    @cached_property
    def pooled(self) -> list[Source]:
        """The sources in no order, with a die that comes round again among others as one."""
        same = defaultdict[object, list[Source]](list)
        for number, source in enumerate(self.sources):
            same[("bag", number) if source.is_bag else id(source.ways)].append(source)
        return [replace(run[0], times=sum(one.times for one in run)) for run in same.values()]

    def __len__(self) -> int:
        return len(self.places) + len(self.then)

    @property
    def is_independent(self) -> bool:
        """Whether no part depends on another."""
        return not self.then and not any(one.is_bag and one.times > 1 for one in self.sources)

    def branches(self, so_far: Outcome) -> dict[Face, int]:
        """The weights of the faces that the next part can show, after these."""
        if len(so_far) >= len(self.places):
            ways: Mapping[Face, int] = ways_of(self.then[len(so_far) - len(self.places)](*so_far))
        else:
            source, start = self.places[len(so_far)]
            ways = Counter(source.ways) - Counter(so_far[start:]) if source.is_bag else source.ways
        return {face: weight for face, weight in ways.items() if weight}

    @cached_property
    def size(self) -> int:
        """How many outcomes there are, or a number past `MAX_OUTCOMES`.

        Where parts depend on each other it is Knuth's estimate, from a few paths through the tree.
        """
        rng = random.Random(0)

        def along_a_path() -> int:
            path: Outcome = ()
            size = 1
            while len(path) < len(self) and size <= _PROBES * MAX_OUTCOMES:
                faces = list(self.branches(path))
                path, size = (*path, rng.choice(faces)), size * len(faces)
            return size

        if self.is_independent:
            return math.prod(len(source.faces) ** source.times for source in self.pooled)
        return sum(along_a_path() for _ in range(_PROBES)) // _PROBES

    def faces(self, place: int) -> list[Face] | None:
        """All that this part can show. None where finding that out would take a long list."""
        if place < len(self.places):
            return self.places[place][0].faces
        if self.size > FEW_OUTCOMES:
            return None
        return exact.in_order(dict.fromkeys(outcome[place] for outcome, _, _ in self.outcomes()))

    def outcomes(self) -> Iterator[tuple[Outcome, int, int]]:
        """Each outcome in order, with the top and the bottom of its chance."""
        if self.size > MAX_OUTCOMES:
            raise too_many_to_list()
        if self.size * len(self) > _MAX_CELLS:
            raise too_much_to_count()
        if not self.is_independent:
            return self._paths()
        parts = [source for source, _ in self.places]
        weights = product(*(filter(None, part.ways.values()) for part in parts))
        total = math.prod(source.total for source in self.sources)
        return zip(product(*(part.faces for part in parts)), map(math.prod, weights), repeat(total))

    def _paths(self) -> Iterator[tuple[Outcome, int, int]]:
        ahead: list[tuple[Outcome, int, int]] = [((), 1, 1)]
        listed, length = 0, len(self)
        while ahead:
            path, top, bottom = ahead.pop()
            branches = self.branches(path)
            bottom *= sum(branches.values())
            longer = [((*path, face), top * ways, bottom) for face, ways in branches.items()]
            if len(path) + 1 < length:
                ahead += reversed(longer)
            elif (listed := listed + len(longer)) > MAX_OUTCOMES:
                raise too_many_to_list()
            else:
                yield from longer

    def sample(self, n: int, rng: np.random.Generator) -> list[Outcome]:
        rows = np.hstack([source.sample(n, rng) for source in self.sources]).tolist()
        outcomes = list(map(tuple, rows))
        for _ in self.then:
            outcomes = self._with_one_more(outcomes, rng)
        return outcomes

    def _with_one_more(self, paths: list[Outcome], rng: np.random.Generator) -> list[Outcome]:
        further = {
            path: iter(Source(self.branches(path), times).sample(1, rng)[0])
            for path, times in Counter(paths).items()
        }
        return [(*path, next(further[path])) for path in paths]
