"""Puzzles, and the engine's own solution of each."""

import json
from dataclasses import dataclass
from functools import cache, reduce
from importlib.resources import files

from oddice.odicey.game import Game
from oddice.odicey.gifts import gift
from oddice.odicey.position import Position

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

    def solutions(self) -> set[str]:
        """Every right answer: the lines that win, a pick, a chance, or the sea to leave."""
        game, position = self.game, Position.parse(self.position)
        if self.kind == CHANCE:
            return {str(position.win_chance(game.pick))}
        if self.kind == PICK:
            chances = position.win_chances()
            return {" ".join(pick) for pick in chances if chances[pick] == max(chances.values())}
        ends = turn_endings(game)
        if self.kind == WIN:
            return {" ".join(line) for end in ends for line in end.winning_lines()}
        return {str(end.sea) for end in ends if not gift(end.sea, game.side)}


def turn_endings(game: Game) -> list[Game]:
    """One game for each distinct way in which the hand can be played out, switches included."""
    seen, ends, waiting = set(), [], [game]
    while waiting:
        now = waiting.pop()
        if (state := (now.sea, *sorted(now.hand))) in seen:
            continue
        seen.add(state)
        if now.phase == "place":
            waiting += map(now.play, now.legal_moves())
        else:
            ends.append(now)
    return ends


@cache
def puzzles() -> tuple[Puzzle, ...]:
    """Easiest first."""
    entries = json.loads(files("oddice.data").joinpath("puzzles.json").read_text("utf-8"))
    return tuple(Puzzle(**entry | {"moves": tuple(entry["moves"])}) for entry in entries)
