"""Each computer player against itself: `python -m oddice.odicey.players.first_player FOLDER`."""

import argparse
import csv
import os
from collections.abc import Iterator
from pathlib import Path

from oddice.odicey.players.bots import LEVELS
from oddice.odicey.players.matches import tournament

GAMES = {"random": 1000, "careful": 20_000, "expert": 1000}
"""Set by what each player's games cost. To stop on a good result would bias it."""
GAMES_A_SEED = {"random": 100, "careful": 2000, "expert": 100}
FIRST_SEED = 1001
MAX_TURNS = 10_000


def rows(level: str, seed: int, games: int, workers: int = 1) -> Iterator[tuple[int, ...]]:
    """For each game: the seed, 1 if the first player won or else 0, and its turns."""
    played = tournament([level, level], games, seed, max_turns=MAX_TURNS, workers=workers)
    for one in played.results:
        assert one.win is not None and one.turns is not None, "Every game must end."
        if one.first:
            yield seed, int(one.win), one.turns


def write(folder: Path, level: str, workers: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / f"{level}.csv").open("w", encoding="ascii", newline="") as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(["seed", "win", "turns"])
        for batch in range(GAMES[level] // GAMES_A_SEED[level]):
            table.writerows(rows(level, FIRST_SEED + batch, GAMES_A_SEED[level], workers))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS)
    parser.add_argument("--workers", type=int, default=os.cpu_count() or 1)
    given = parser.parse_args()
    for name in given.levels:
        write(given.folder, name, given.workers)
