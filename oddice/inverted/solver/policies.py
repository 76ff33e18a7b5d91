"""The best move for every roll, as a table."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from oddice.base.display import Cell, frame
from oddice.inverted.card import Card, check_card
from oddice.inverted.odds import hands
from oddice.inverted.solver.coach import TurnPlan
from oddice.inverted.solver.goals import check_goal

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = {
    "rerolls": int,
    "dice": str,
    "result": int,
    "chance": float,
    "move": str,
    "value": float,
    "ties": int,
}


def policy(card: Card | None = None, goal: str = "points") -> pd.DataFrame:
    """A DataFrame of the best move for every roll on this `card`, by default an empty one.

    Its index is the `rerolls` left and the `dice`, in ascending order. A row has their `result`,
    their `chance` in one throw of all the dice, the `move` that `advise` puts first for this
    `goal`, its `value`, and in `ties` how many other moves are as good. A full card has no rows.

    >>> from oddice import inverted
    >>> table = inverted.policy(inverted.Card(scored=range(1, 19)))
    >>> len(table.loc[2]), table.loc[(2, "1 1 1 4 6"), "move"]
    (252, 'keep 1 1 1')
    """
    card = Card() if card is None else check_card(card)
    check_goal(goal, card.rules)
    rows = () if card.is_finished else _rows(card, goal)
    return frame([list(_COLUMNS), *rows]).astype(_COLUMNS).set_index(["rerolls", "dice"])


def _rows(card: Card, goal: str) -> Iterator[list[Cell]]:
    plan, turn = TurnPlan.best(card, goal), hands.of(card.rules.dice)
    rolls, results, chances = turn.all[turn.keeps :], turn.result.tolist(), turn.to_roll[0].tolist()
    for rerolls in reversed(range(card.rules.rolls)):
        best = plan.best_moves(rerolls)
        if goal != "points" and any(value <= 0 for _, value, _ in best):
            # Where the title is out of reach, `advise` gives the best move for points.
            usual = TurnPlan.best(card).best_moves(rerolls)
            best = [
                own if own[1] > 0 else (move, 0.0, ties)
                for own, (move, _, ties) in zip(best, usual, strict=True)
            ]
        for roll, result, chance, (move, value, ties) in sorted(
            zip(rolls, results, chances, best, strict=True)
        ):
            yield [rerolls, " ".join(map(str, roll)), result, chance, str(move), value, ties]
