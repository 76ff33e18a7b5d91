"""A game turn by turn: each side's exact chance, and where a win was missed or given away."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from oddice.base.display import Rows, check_by, frame
from oddice.base.messages import tr
from oddice.chance.percents import fraction
from oddice.odicey.game import Game, check_game
from oddice.odicey.gifts import least_gift, winning_move
from oddice.odicey.sea import SIDE_NAMES, SIDES

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

SLIP = Fraction(5, 36)
"""The least that a pick or a placement must cost to be marked."""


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
    """A `TurnReview` for each turn."""

    def chances(self) -> dict[str, list[tuple[float, float]]]:
        return {
            SIDE_NAMES[side]: [
                (t.number, 100 * float(t.chance)) for t in self if t.start.side == side
            ]
            for side in SIDES
        }

    def rows(self) -> list[list[Any]]:
        header = ["turn", "side", "player", "chance", "slip"]
        return [
            header,
            *([t.number, t.start.side, t.start.player, float(t.chance), str(t.slip)] for t in self),
        ]

    def to_frame(self, by: str = "turn") -> pd.DataFrame:
        """A row for each turn, or `by="move"`, where a slip stands beside its turn's last move."""
        check_by(by, "turn", "move")
        return frame(self.rows() if by == "turn" else self._moves())

    def _moves(self) -> Iterator[list[Any]]:
        yield ["number", "turn", "side", "player", "move", "chance", "slip"]
        for turn in self:
            start, moves = turn.start, turn.end.moves
            for index in range(len(start.moves), len(moves)):
                slip = str(turn.slip) if index == len(moves) - 1 else ""
                who = [turn.number, start.side, start.player]
                yield [index + 1, *who, str(moves[index]), float(turn.chance), slip]

    def plot(self, ax: Axes | None = None) -> Axes:
        """Each side's chance, by turn, on the matplotlib axes `ax` or on new ones."""
        from oddice.drawing.figures import lines

        return lines(self.chances(), tr("Turn"), tr("Exact chance to win on that roll (%)"), ax)


def review(game: Game) -> Review:
    """Each turn of `game`, with the mover's exact chance to win on that roll, and any slip.

    A slip is a winning roll not used, a pick at least 5/36 worse than the best, or a placement that
    leaves the other side at least 5/36 more than the safest one, switches included.

    `to_frame()` has a row for each turn, and `to_frame(by="move")` one for each move.

    >>> from oddice import odicey
    >>> position = odicey.Position.parse("r1r2b3w4./...../...../...../b6.... blue normal")
    >>> game = odicey.Game(position=position).play("pick port port").play("roll 5 2")
    >>> (turn,) = odicey.review(game.play("place b5 c3").play("place b2 d3"))
    >>> turn.slip
    'Missed a win: this roll could complete a line.'
    """
    check_game(game)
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
        return tr("Missed a win: this roll could complete a line."), rolled
    if rolled and end.side != start.side and (given := end.position.best_chance()) >= SLIP:
        least = least_gift(rolled.sea, rolled.hand, start.side)
        if given - least >= SLIP:
            chances = {"given": fraction(given, 36), "least": fraction(least, 36)}
            return tr("Gave away {given}, where {least} was possible.", **chances), rolled
    best = start.position.best_chance()
    taken = start.position.win_chance(rolled.pick) if rolled else Fraction(0)
    if best - taken >= SLIP:
        chances = {"taken": fraction(taken, 36), "best": fraction(best, 36)}
        return tr("Missed a chance: {taken} taken, {best} on offer.", **chances), start
    return "", start
