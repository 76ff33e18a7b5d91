"""Tournaments with two workers against one, their start and end included."""

import os
import time
from collections.abc import Callable
from functools import partial

from oddice import inverted, odicey
from oddice.games.matches import Tournament


def compare(name: str, play: Callable[..., Tournament]) -> None:
    """Processor time counts the workers', but not on Windows."""
    results, walls, used = [], [], []
    for workers in (1, 2):
        start, before = time.perf_counter(), sum(os.times()[:4])
        results.append(play(seed=2026, workers=workers).results)
        walls.append(time.perf_counter() - start)
        used.append(sum(os.times()[:4]) - before)
    assert results[0] == results[1]
    print(
        f"{name}: {walls[0]:.1f} s with one and {walls[1]:.1f} s with two,"
        f" {walls[0] / walls[1]:.2f}× the games for {used[1] / used[0]:.2f}× the processor time"
    )


if __name__ == "__main__":
    careful = odicey.bot("careful")
    own = [lambda game: careful(game), "careful"]
    compare("Odicey, 600 games", partial(odicey.tournament, own, 600))
    own = [lambda game: inverted.greedy(game), "greedy"]
    compare("Inverted Dice, 1,000 games", partial(inverted.tournament, own, 1000))
