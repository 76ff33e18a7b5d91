"""A game taken apart: total = the outlook at the start + luck − mistakes."""

from __future__ import annotations

import sys
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

from oddice.base.display import Rows, check_by, frame
from oddice.base.errors import whole
from oddice.base.messages import figures, tr
from oddice.games.game import Move
from oddice.inverted.game import Game, check_game
from oddice.inverted.solver.coach import TurnPlan
from oddice.inverted.solver.reasons import LEAST_LOSS

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Mistake:
    """`game` stands just before the move."""

    game: Game
    move: Move
    best: Move
    loss: float


class Step(NamedTuple):
    """One move. `outlook` is the expected final total after it. A roll has no `best`."""

    number: int
    player: str
    round: int
    move: str
    outlook: float
    luck: float = 0.0
    mistakes: float = 0.0
    best: str | None = None


@dataclass(frozen=True)
class Review(Rows):
    """One player's game. For an unfinished one, `total` is the outlook where it stopped."""

    player: str
    start: float
    luck_by_round: dict[int, float] = field(default_factory=dict)
    errors: list[Mistake] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list, repr=False)

    @property
    def luck(self) -> float:
        return sum(self.luck_by_round.values())

    @property
    def mistakes(self) -> float:
        return sum(error.loss for error in self.errors)

    @property
    def total(self) -> float:
        return self.start + self.luck - self.mistakes

    @property
    def mistakes_by_round(self) -> dict[int, float]:
        rounds = self.luck_by_round
        return {n: sum((e.loss for e in self.errors if e.game.round == n), 0.0) for n in rounds}

    def equation(self) -> str:
        """The sum in hundredths. Luck takes up the rounding, so that what is printed adds up."""
        start, mistakes, total = (round(100 * x) for x in (self.start, self.mistakes, self.total))
        luck = total - start + mistakes
        sign = "−" if luck < 0 else "+"
        # Translators: a sum in points, as in "250.00 + 12.50 luck − 7.50 mistakes = 255".
        return tr(
            "{start} {sign} {luck} luck − {mistakes} mistakes = {total}",
            start=figures(f"{start / 100:.2f}"),
            sign=sign,
            luck=figures(f"{abs(luck) / 100:.2f}"),
            mistakes=figures(f"{mistakes / 100:.2f}"),
            total=total / 100,
        )

    def worst(self, count: int = 3) -> list[Mistake]:
        """The costliest mistakes, worst first and at most `count`. None rounds to 0.00."""
        count = whole(count, "The number of mistakes", 0, sys.maxsize)
        costly = (error for error in self.errors if error.loss >= LEAST_LOSS)
        return sorted(costly, key=lambda error: -error.loss)[:count]

    def running(self) -> dict[str, list[tuple[float, float]]]:
        """Points won by luck and lost by mistakes, up to each round."""
        losses = (-loss for loss in self.mistakes_by_round.values())
        series = {tr("Luck"): self.luck_by_round.values(), tr("Mistakes"): losses}
        return {
            name: list(zip(self.luck_by_round, accumulate(values), strict=True))
            for name, values in series.items()
        }

    def rows(self) -> list[list[Any]]:
        lost = self.mistakes_by_round
        header = ["player", "round", "luck", "mistakes"]
        return [header, *([self.player, n, x, lost[n]] for n, x in self.luck_by_round.items())]

    def to_frame(self, by: str = "round") -> pd.DataFrame:
        """This player's luck and mistakes, with a row for each round, or `by="move"`."""
        check_by(by, "round", "move")
        return frame(self.rows() if by == "round" else [Step._fields, *self.steps])

    def plot(self, ax: Axes | None = None) -> Axes:
        """Luck and mistakes so far, by round, on the matplotlib axes `ax` or on new ones."""
        from oddice.drawing.figures import lines

        return lines(self.running(), tr("Round"), tr("Points so far"), ax)


class Reviews(Rows, tuple[Review, ...]):
    """A `Review` for each seat."""

    def rows(self) -> list[list[Any]]:
        header = ["player", "start", "luck", "mistakes", "total"]
        return [header, *([getattr(one, name) for name in header] for one in self)]

    def to_frame(self, by: str = "move") -> pd.DataFrame:
        """A row for each move of the game, or `by="player"` for each player's sums."""
        check_by(by, "move", "player")
        steps = sorted(step for one in self for step in one.steps)
        return frame([Step._fields, *steps] if by == "move" else self.rows())


def review(game: Game) -> Reviews:
    """A review of `game` for each seat: total = start + luck − mistakes.

    Luck is summed roll by roll, and mistakes decision by decision. `to_frame()` on them all has a
    row for each move.

    >>> from oddice import inverted
    >>> game = inverted.Game(["Ada"], cards=[inverted.Card(scored=range(1, 19))])
    >>> reviews = inverted.review(game.play("roll 1 1 1 4 6").play("keep 4 6"))
    >>> reviews[0].worst()[0].best
    'keep 1 1 1'
    >>> reviews.to_frame()["move"].tolist()
    ['roll 1 1 1 4 6', 'keep 4 6']
    """
    check_game(game)
    plan = cache(TurnPlan.best)
    starts = zip(game.players, game.at(0).cards, strict=True)
    reviews = Reviews(Review(name, plan(card).value) for name, card in starts)
    expected = 0.0
    for number, (before, move) in enumerate(game.history(), 1):
        mine, where = reviews[before.seat], (number, before.player, before.round, str(move))
        if move.verb == "roll":
            expected = expected if before.rolls else plan(before.card).value
            after = before.play(move)
            luck = plan(before.card).options(after.dice, after.rerolls)[0].value - expected
            mine.luck_by_round[before.round] = mine.luck_by_round.get(before.round, 0) + luck
            mine.steps.append(Step(*where, expected + luck, luck))
            continue
        options = plan(before.card).options(before.dice, before.rerolls)
        taken = next(option for option in options if option.move == move)
        expected = taken.value
        mine.steps.append(Step(*where, expected, 0.0, taken.loss, str(options[0].move)))
        if taken.loss > 1e-9:
            mine.errors.append(Mistake(before, move, options[0].move, taken.loss))
    return reviews
