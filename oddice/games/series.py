"""Many games, each from a seed of its own, so that it doesn't matter which process plays which."""

from __future__ import annotations

import inspect
import sys
import traceback
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from itertools import takewhile
from typing import TypeVar

import numpy as np

from oddice.base.errors import whole
from oddice.base.terminal import progress_bar
from oddice.chance.dice import seeded_by
from oddice.games.belongings import Source, borrowed, reseed, sources

R = TypeVar("R")

MAX_WORKERS = 1024


def check_workers(workers: object) -> int:
    return whole(workers, "The number of workers", 1, MAX_WORKERS)


def play_series(
    play: Callable[[int, np.random.Generator], R],
    games: int,
    rng: np.random.Generator,
    workers: int,
) -> list[R]:
    """What `play` makes of each game's number, from 0, and its dice."""
    workers = min(check_workers(workers), games)
    seeded = partial(_seeded, play, sources(play), rng.integers(2**32, size=4).tolist())
    if workers > 1 and sys.platform != "emscripten":
        from oddice.games.workers import Remembers, share_out

        try:
            return share_out(seeded, games, workers)
        except Remembers:
            warnings.warn(
                "A strategy changes a list, a dict, an attribute or a global as it plays, so one"
                " game may depend on those before it. They are played in order, without workers."
                " To save results for later moves, use functools.cache.",
                stacklevel=_callers_level(),
            )
    results = []
    with progress_bar("Playing") as show:
        for number in range(games):
            results += seeded([number])
            show((number + 1) / games)
    return results


def _callers_level() -> int:
    """How far up the user's own line is, for a warning to point at."""
    frames = (frame for frame, _ in traceback.walk_stack(inspect.currentframe()))
    ours = (str(frame.f_globals.get("__name__")).startswith("oddice.") for frame in frames)
    return sum(takewhile(bool, ours))


def _seeded(
    play: Callable[[int, np.random.Generator], R],
    generators: list[Source],
    entropy: list[int],
    numbers: Iterable[int],
) -> list[R]:
    """The strategies' `generators` start each game afresh, as its dice do."""
    results = []
    with borrowed(generators):
        for number in numbers:
            seed = np.random.SeedSequence(entropy, spawn_key=[number])
            dice, *others, unseeded = seed.spawn(2 + len(generators))
            for source, other in zip(generators, others, strict=True):
                reseed(source, other)
            with seeded_by(unseeded):
                results.append(play(number, np.random.default_rng(dice)))
    return results
