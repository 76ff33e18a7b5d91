"""Playing strategies against each other, and the report that both games share."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from oddice.base.display import Cell, Rows
from oddice.base.errors import IllegalMove, InvalidInput, OddiceError, quote
from oddice.base.messages import tr
from oddice.chance import intervals
from oddice.chance.intervals import Estimate
from oddice.games.game import AnyGame, G

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from matplotlib.axes import Axes

S = TypeVar("S")


class StrategyError(OddiceError):
    """A strategy raised or played an illegal move. `game` is the position that it was given."""

    def __init__(self, message: str, game: AnyGame) -> None:
        super().__init__(message)
        self.game = game


def play_answer(game: G, answer: object) -> G:
    """The game after what a strategy returned."""
    if not isinstance(answer, str):
        example = quote(str(game.legal_moves()[0]))
        raise IllegalMove(f"A strategy returns its move as text, such as {example}.")
    return game.play(answer)


def play_out(
    game: G,
    strategies: Sequence[Callable[[G], str]],
    rng: np.random.Generator,
    stop: Callable[[G], bool] | None = None,
) -> G:
    """The game played to its end by one strategy a seat, or until `stop` says so."""
    while not game.is_over and not (stop and stop(game)):
        if game.awaits_roll:
            game = game.roll(rng)
            continue
        strategy = strategies[game.seat]
        try:
            game = play_answer(game, strategy(game))
        except Exception as error:
            where = game.describe() if hasattr(game, "describe") else repr(game)
            raise StrategyError(
                f"The strategy {quote(_name(strategy))} failed with {type(error).__name__}: "
                f"{error}\nThe position, which is this error's .game: {where}",
                game,
            ) from error
    return game


def named(strategies: Iterable[S] | Mapping[str, S]) -> dict[str, S]:
    """Each strategy by its name, with a number added where two have the same."""
    if isinstance(strategies, str) or not isinstance(strategies, Iterable):
        raise InvalidInput(f"Give the strategies as a list, not {quote(strategies)}.")
    found: dict[str, S] = dict(strategies) if isinstance(strategies, Mapping) else {}
    for seat, strategy in enumerate(() if isinstance(strategies, Mapping) else strategies, 1):
        name = _name(strategy)
        found[f"{name} {seat}" if name in found else name] = strategy
    if not found:
        raise InvalidInput("A tournament needs at least one strategy.")
    return found


def _name(strategy: Any) -> str:
    if not isinstance(strategy, str) and not callable(strategy):
        raise InvalidInput(f"A strategy is a function or a level's name, not {quote(strategy)}.")
    return strategy if isinstance(strategy, str) else getattr(strategy, "__name__", "strategy")


class Result(NamedTuple):
    """One strategy in one game. `win` is its share of the win, or None if it was unfinished."""

    game: int
    strategy: str
    win: float | None
    total: int | None = None
    turns: int | None = None
    first: bool | None = None


def _rate(wins: list[float]) -> Estimate:
    return intervals.proportion(sum(wins), len(wins)) if wins else Estimate(float("nan"), 0, 1)


class Tournament(Rows):
    """Its table has a row for each strategy, with 95% intervals. `games()` has every game."""

    def __init__(self, results: Iterable[Result]) -> None:
        self.results = tuple(results)
        self.strategies = tuple(dict.fromkeys(result.strategy for result in self.results))

    @property
    def unfinished(self) -> int:
        """Games that were stopped. They count as neither a win nor a loss."""
        return len({result.game for result in self.results if result.win is None})

    def win_rate(self, strategy: str) -> Estimate:
        """The share of finished games that the `strategy` of this name won, with its interval."""
        return _rate(self._column(strategy, "win"))

    def first_win_rate(self) -> Estimate:
        """In Odicey, the share of finished games that went to the side that moved first."""
        if self._measure == "total":
            raise InvalidInput("Only a tournament of Odicey records who moved first.")
        return _rate([one.win for one in self.results if one.first and one.win is not None])

    def mean(self, strategy: str) -> Estimate:
        """Of the named `strategy`'s totals; in Odicey, of the number of turns in its games."""
        return intervals.mean(self._column(strategy, self._measure))

    def games(self) -> pd.DataFrame:
        """A DataFrame with a row for each strategy in each game."""
        import pandas as pd

        frame = pd.DataFrame(self.results).astype({"win": float})
        return frame.drop(columns=["turns", "first"] if self._measure == "total" else ["total"])

    def rows(self) -> list[list[Cell]]:
        header: list[Cell] = ["strategy", "games", "unfinished", "win_rate", "win_low", "win_high"]
        rows = [[*header, f"mean_{self._measure}", "mean_low", "mean_high"]]
        games, unfinished = self.results[-1].game, self.unfinished
        for name in self.strategies:
            rows.append([name, games, unfinished, *self.win_rate(name), *self.mean(name)])
        return rows

    def plot(self, ax: Axes | None = None) -> Axes:
        """The win rates with their intervals, on the matplotlib axes `ax` or on new ones."""
        from oddice.drawing.figures import estimates

        rates = {name: self.win_rate(name) for name in self.strategies}
        return estimates(rates, tr("Win rate, with its 95% interval"), ax)

    @property
    def _measure(self) -> str:
        return "turns" if self.results[0].total is None else "total"

    def _column(self, strategy: str, name: str) -> list[float]:
        if strategy not in self.strategies:
            raise InvalidInput(f"{quote(strategy)} did not play in this tournament.")
        values = (getattr(result, name) for result in self.results if result.strategy == strategy)
        return [value for value in values if value is not None]

    def __repr__(self) -> str:
        rates = ((name, *self.win_rate(name)) for name in self.strategies)
        lines = [f"{n} wins {rate:.1%} ({low:.1%} to {high:.1%})" for n, rate, low, high in rates]
        finished = any(result.win is not None for result in self.results)
        parts = [*(lines if finished else ()), f"{self.unfinished} unfinished"]
        return f"<Tournament: {'; '.join(parts)}>"
