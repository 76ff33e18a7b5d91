"""A game taken apart: total = the outlook at the start + luck − mistakes."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from oddice.game import Move
from oddice.inverted.card import Card
from oddice.inverted.coach import TurnPlan
from oddice.inverted.game import Game
from oddice.tabular import Rows

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_NOISE = 1e-3


@dataclass(frozen=True)
class Mistake:
    """`game` stands just before the move."""

    game: Game
    move: Move
    best: Move
    loss: float


@dataclass(frozen=True)
class Review(Rows):
    """One player's game. For an unfinished one, `total` is the outlook where it stopped."""

    player: str
    start: float
    luck_by_round: dict[int, float] = field(default_factory=dict)
    errors: list[Mistake] = field(default_factory=list)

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

    def worst(self, count: int = 3) -> list[Mistake]:
        costly = (error for error in self.errors if error.loss > _NOISE)
        return sorted(costly, key=lambda error: -error.loss)[:count]

    def running(self) -> dict[str, list[tuple[float, float]]]:
        """Points won by luck and lost by mistakes, up to each round."""
        losses = (-loss for loss in self.mistakes_by_round.values())
        return {
            name: list(zip(self.luck_by_round, accumulate(values), strict=True))
            for name, values in (("Luck", self.luck_by_round.values()), ("Mistakes", losses))
        }

    def rows(self) -> list[list[Any]]:
        lost = self.mistakes_by_round
        header = ["player", "round", "luck", "mistakes"]
        return [header, *([self.player, n, x, lost[n]] for n, x in self.luck_by_round.items())]

    def plot(self, ax: Axes | None = None) -> Axes:
        from oddice.drawing.figures import lines

        return lines(self.running(), "Round", "Points so far", ax)


def review(game: Game) -> tuple[Review, ...]:
    """A review for each seat. Luck is summed roll by roll, and mistakes decision by decision."""

    @cache
    def plan(card: Card) -> TurnPlan:
        return TurnPlan.best(card)

    starts = zip(game.players, game.at(0).cards, strict=True)
    reviews = tuple(Review(name, plan(card).value) for name, card in starts)
    expected = 0.0
    for before, move in game.history():
        mine = reviews[before.seat]
        if move.verb == "roll":
            expected = expected if before.rolls else plan(before.card).value
            after = before.play(move)
            luck = plan(before.card).options(after.dice, after.rerolls)[0].value - expected
            mine.luck_by_round[before.round] = mine.luck_by_round.get(before.round, 0) + luck
            continue
        options = plan(before.card).options(before.dice, before.rerolls)
        taken = next(option for option in options if option.move == move)
        expected = taken.value
        if taken.loss > 1e-9:
            mine.errors.append(Mistake(before, move, options[0].move, taken.loss))
    return reviews
