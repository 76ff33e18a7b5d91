"""The value of a card, and of every move from it, under best play."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, SupportsIndex, overload

import numpy as np

from oddice.base.display import Rows
from oddice.base.errors import InvalidInput, whole
from oddice.base.messages import local, sentences
from oddice.chance.dice import Roll
from oddice.games.game import Move
from oddice.inverted.card import Card, check_card
from oddice.inverted.game import moves_for
from oddice.inverted.odds import hands
from oddice.inverted.odds.hands import Array
from oddice.inverted.rules import BOXES, NUMBER_WORDS
from oddice.inverted.scoring import score
from oddice.inverted.solver import solutions
from oddice.inverted.solver.goals import LOST, check_goal, mask_of
from oddice.inverted.solver.induction import endings_of
from oddice.inverted.solver.reasons import TIE, Decision, out_of_reach


@dataclass(frozen=True, init=False)
class Option:
    """`value` is the outlook after this move, and `loss` how far that is below the best."""

    move: Move
    value: float
    loss: float

    def __init__(self, move: Move, value: float, loss: float, why: Callable[[Move], str]) -> None:
        # Words take far longer than values, so `why` is asked only when someone reads them.
        vars(self).update(move=move, value=value, loss=loss, why=why)

    @property
    def reason(self) -> str:
        """Why the move is best, or how it compares with the best, in the current language."""
        return local(vars(self)["why"](self.move))

    def _repr_html_(self) -> str:
        return Advice([self])._repr_html_()


class Advice(Rows, tuple[Option, ...]):
    """Every legal move, best first. A slice of it shows as a table too."""

    prose_column = "reason"

    @overload
    def __getitem__(self, index: SupportsIndex) -> Option: ...
    @overload
    def __getitem__(self, index: slice) -> Advice: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Option | Advice:
        if isinstance(index, slice):
            return Advice(super().__getitem__(index))
        return super().__getitem__(index)

    @property
    def is_hopeless(self) -> bool:
        """Whether no move leaves any chance of the goal."""
        return self[0].value <= 0

    def rows(self) -> list[list[Any]]:
        rows = ([str(o.move), o.value, o.loss, o.reason] for o in self)
        return [["move", "value", "loss", "reason"], *rows]


def best_crosses(crossing: Array) -> Array:
    """The box to cross out on each card; the lowest, if several tie."""
    boxes: Array = hands.ranks(crossing, np.array(BOXES[::-1])[:, None]).argmax(axis=0) + 1
    return boxes


class TurnPlan:
    """One turn on one card, valued by what each way of ending it leads to.

    `scoring` and `crossing` are columns with a row for each of boxes 1 to 20: -1 unless it is open.
    """

    def __init__(
        self, card: Card, scoring: Array, crossing: Array, banked: float = 0, goal: str = "points"
    ) -> None:
        self.card, self._banked, self._goal = card, banked, goal
        self._scoring, self._crossing = scoring, crossing
        self._endings = endings_of(scoring, crossing)
        self._hands = hands.of(card.rules.dice)

    @classmethod
    def best(cls, card: Card, goal: str = "points") -> TurnPlan:
        aim = check_goal(goal, check_card(card).rules)
        if card.is_finished:
            raise InvalidInput(f"This card is finished, with {card.total}. No box is left to play.")
        standing = aim.standing(card)
        if standing == LOST:
            nothing = np.array([[0.0 if box in card.open else -1.0] for box in BOXES])
            return cls(card, nothing, nothing, goal=goal)
        solution = solutions.solution(aim, card)
        masks = np.array([mask_of(card.open, solution.boxes)])
        return cls(card, *solution.after(masks, np.array([standing])), aim.banked(card), goal)

    @classmethod
    def greedy(cls, card: Card) -> TurnPlan:
        """For this turn's points alone, a bonus that it wins included."""
        gains = [[card.score(box).total - card.total if box in card.open else -1] for box in BOXES]
        scoring = np.array(gains, float)
        return cls(card, scoring, np.minimum(scoring, 0))

    @cached_property
    def _choices(self) -> dict[int, Array]:
        rerolls = range(1, self.card.rules.rolls)
        return {left: self._hands.choices(self._endings, left) for left in rerolls}

    @cached_property
    def value(self) -> float:
        """Before the first roll."""
        return self._banked + float(self._hands.turn_value(self._endings, self.card.rules.rolls)[0])

    @property
    def best_cross(self) -> int:
        """The box to cross out if the turn fails."""
        return int(best_crosses(self._crossing)[0])

    def options(self, dice: tuple[int, ...], rerolls: int) -> Advice:
        """Of tied moves, scoring comes first, then more dice kept, higher dice, and lower boxes."""
        moves = moves_for(self.card, dice, rerolls)
        values, preferences = map(
            np.array, zip(*(self._of(m, dice, rerolls) for m in moves), strict=True)
        )
        order = np.argsort(-hands.ranks(values, preferences)).tolist()
        # Tied values may differ in their last digits, and must not appear out of order.
        ordered = np.minimum.accumulate(values[order]).tolist()
        ranked = [moves[index] for index in order]
        why = Decision(
            self.card, dice, rerolls, self._goal, ranked, ordered, self.box_chances
        ).reason
        return Advice(
            Option(move, self._banked + value, ordered[0] - value, why)
            for move, value in zip(ranked, ordered, strict=True)
        )

    def best_moves(self, rerolls: int) -> list[tuple[Move, float, int]]:
        """For each roll of `Hands`: the first of its `options`, its value, and how many tie."""
        turn = self._hands
        stopping = self._scoring[turn.result - 1, 0]
        is_open = np.isin(turn.result, list(self.card.open))
        if not rerolls:
            cross, miss = Move.of("cross", self.best_cross), float(self._crossing.max())
            others = int((self._crossing >= miss - TIE).sum()) - 1
            return [
                (Move("score"), self._banked + value, 0)
                if hit
                else (cross, self._banked + miss, others)
                for hit, value in zip(is_open, stopping.tolist(), strict=True)
            ]
        values = self._choices[rerolls][turn.options, 0]
        values[:, 0] = np.where(is_open, stopping, -1)
        values[np.arange(values.shape[1]) >= turn.option_counts[:, None]] = -1
        taken = hands.ranks(values, turn.preference[turn.options]).argmax(axis=1)
        held, best = (each[np.arange(len(taken)), taken] for each in (turn.options, values))
        ties = (values >= best[:, None] - TIE).sum(axis=1) - 1
        moves = (Move.of("keep", *turn.all[h]) if h < turn.keeps else Move("score") for h in held)
        return list(zip(moves, (self._banked + best).tolist(), ties.tolist(), strict=True))

    def _of(self, move: Move, dice: tuple[int, ...], rerolls: int) -> tuple[float, int]:
        if move.verb == "cross":
            return self._crossing[move.values[0] - 1, 0], len(BOXES) - move.values[0]
        hand = self._hands.index[dice if move.verb == "score" else move.values]
        if move.verb == "score":
            return self._scoring[score(dice) - 1, 0], self._hands.preference[hand]
        return self._choices[rerolls][hand, 0], self._hands.preference[hand]

    def box_chances(self, keep: tuple[int, ...], rerolls: int) -> dict[int, float]:
        """The chance of scoring each open box this turn, after this keep and best play."""
        chances = self._hands.ending_chances(self._endings, rerolls, keep)[:, 0].tolist()
        return {box: chances[box] for box in sorted(self.card.open)}


def outlook(card: Card | None = None, goal: str = "points") -> float:
    """With best play from a fresh turn: the expected final total, or the chance of the title.

    `card` is where play starts, by default an empty card.
    `goal` is "points", "master" (290 or more) or "grandmaster" (360). Play follows the card's
    rules, and house rules have no titles.

    >>> from oddice import inverted
    >>> card = inverted.Card(scored=range(1, 19))
    >>> round(inverted.outlook(card), 1)
    271.7
    """
    return TurnPlan.best(Card() if card is None else card, goal).value


def advise(
    card: Card, dice: Iterable[int], rerolls: int | None = None, goal: str = "points"
) -> Advice:
    """Every legal move, best first, with its `.move`, its `.value` and its `.reason`.

    A value is in the units of `outlook`. The best move's reason is the one that the adviser shows,
    and the others' say how they compare with it.
    The player has this `card`, all the `dice` on the table, and so many `rerolls` left. By default
    the turn has had its first roll, which leaves 2 under the published rules.
    `goal` is "points", "master" (290 or more) or "grandmaster" (360). Where a title is out of
    reach, every value is 0 and the moves are in the order that is best for points.

    >>> from oddice import inverted
    >>> card = inverted.Card(scored=range(1, 19))
    >>> inverted.advise(card, [1, 1, 1, 4, 6], rerolls=2)[0].move
    'keep 1 1 1'
    """
    faces = tuple(sorted(Roll(dice)))
    rules = check_card(card).rules
    if len(faces) != rules.dice:
        raise InvalidInput(f"Give all {NUMBER_WORDS[rules.dice]!s} dice, not {len(faces)}.")
    most = rules.rolls - 1
    rerolls = most if rerolls is None else whole(rerolls, "The number of rerolls left", 0, most)
    advice = TurnPlan.best(card, goal).options(faces, rerolls)
    if goal == "points" or not advice.is_hopeless:
        return advice
    usual = TurnPlan.best(card).options(faces, rerolls)
    why = partial(_for_points_instead, goal, usual)
    return Advice(Option(option.move, 0.0, 0.0, why) for option in usual)


def _for_points_instead(goal: str, usual: Advice, move: Move) -> str:
    option = next(option for option in usual if option.move == move)
    return sentences(option is usual[0] and out_of_reach(goal), option.reason)
