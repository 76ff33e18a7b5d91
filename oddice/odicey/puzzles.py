"""The puzzles, each with its one answer."""

import json
from dataclasses import dataclass
from functools import cache, reduce
from importlib.resources import files

from oddice.odicey.game import Game

WIN, PICK, CHANCE, NOTHING = "win now", "best pick", "what chance", "leave nothing"


@dataclass(frozen=True)
class Puzzle:
    """`moves` lead from the position to the question. `grade` is 1 to 3.

    Browsers keep their ticks by `id`, so a puzzle that changes takes an id never used before.
    """

    kind: str
    grade: int
    position: str
    moves: tuple[str, ...]
    answer: str
    id: int = 0

    @property
    def game(self) -> Game:
        return reduce(Game.play, self.moves, Game(position=self.position))


@cache
def puzzles() -> tuple[Puzzle, ...]:
    """Easiest first."""
    entries = json.loads(files("oddice.data").joinpath("puzzles.json").read_text("utf-8"))
    return tuple(Puzzle(**entry | {"moves": tuple(entry["moves"])}) for entry in entries)
