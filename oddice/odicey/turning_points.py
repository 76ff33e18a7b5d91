"""A game turn by turn: each side's exact chance, and where a win was missed or given away."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from oddice.odicey.game import Game
from oddice.odicey.gifts import least_gift, winning_move
from oddice.odicey.sea import SIDES
from oddice.stats.chance import fraction
from oddice.tabular import Rows

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_SLIP = Fraction(5, 36)


@dataclass(frozen=True)
class TurnReview:
    """`chance` is the best pick's, on this one roll. `retry` is where to go back to."""

    number: int
    start: Game
    end: Game
    chance: Fraction
    slip: str
    retry: Game


class Review(Rows, tuple[TurnReview, ...]):
    def chances(self) -> dict[str, list[tuple[float, float]]]:
        return {
            side.capitalize(): [
                (t.number, 100 * float(t.chance)) for t in self if t.start.side == side
            ]
            for side in SIDES
        }

    def rows(self) -> list[list[Any]]:
        header = ["turn", "side", "player", "chance", "slip"]
        return [
            header,
            *([t.number, t.start.side, t.start.player, float(t.chance), t.slip] for t in self),
        ]

    def plot(self, ax: Axes | None = None) -> Axes:
        from oddice.drawing.figures import lines

        return lines(self.chances(), "Turn", "Exact chance to win on that roll (%)", ax)


def review(game: Game) -> Review:
    steps = [*(before for before, _ in game.history()), game]
    starts = [i for i, step in enumerate(steps[:-1]) if i == 0 or step.phase == "pick"]
    turns = (steps[first : last + 1] for first, last in pairwise([*starts, len(steps) - 1]))
    return Review(
        TurnReview(number, turn[0], turn[-1], turn[0].position.best_chance(), *_slip(turn))
        for number, turn in enumerate(turns, 1)
    )


def _slip(turn: list[Game]) -> tuple[str, Game]:
    start, end = turn[0], turn[-1]
    rolled = next((step for step in turn if step.hand), None)
    if end.phase != "pick" or start.position.kind == "opening":
        return "", start
    if rolled and winning_move(rolled):
        return "Missed a win: this roll could complete a line.", rolled
    if rolled and end.side != start.side:
        given, least = end.position.best_chance(), least_gift(rolled.sea, rolled.hand, start.side)
        if given - least >= _SLIP:
            return (
                f"Gave away {fraction(given, 36)}, where {fraction(least, 36)} was possible.",
                rolled,
            )
    best = start.position.best_chance()
    taken = start.position.win_chance(rolled.pick) if rolled else Fraction(0)
    if best - taken >= _SLIP:
        return (
            f"Missed a chance: {fraction(taken, 36)} taken, {fraction(best, 36)} on offer.",
            start,
        )
    return "", start
