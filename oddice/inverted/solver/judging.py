"""What the review says of games on the same dice: luck, skill, and the hardest decision."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from oddice.inverted.card import Card
from oddice.inverted.game import Game
from oddice.inverted.solver.luck import review

WRONG_FROM = 0.05
"""A move that loses fewer points than this, on average, is as good as the best."""


class Position(NamedTuple):
    round: int
    card: Card
    dice: tuple[int, ...]
    rerolls: int


class Decision(NamedTuple):
    position: Position
    move: str
    best: str
    loss: float


class Judgement(NamedTuple):
    """A finished game's total is par + luck + skill. Skill is 0 at best."""

    par: float
    luck: float
    skill: float
    decisions: tuple[Decision, ...]


def judge(game: Game) -> Judgement:
    (mine,) = review(game)
    decisions = tuple(
        Decision(Position(at.round, at.card, at.dice, at.rerolls), move, step.best, step.mistakes)
        for (at, move), step in zip(game.history(), mine.steps, strict=True)
        if step.best
    )
    return Judgement(mine.start, mine.luck, -mine.mistakes, decisions)


def hardest(judgements: Iterable[Judgement]) -> dict[str, Any]:
    """The position in which most players went wrong, or of several the costliest; {} if none."""
    faced: dict[Position, list[Decision]] = defaultdict(list)
    for judgement in judgements:
        for decision in judgement.decisions:
            faced[decision.position].append(decision)

    def harm(position: Position) -> tuple[int, float]:
        losses = [one.loss for one in faced[position] if one.loss >= WRONG_FROM]
        return len(losses), sum(losses)

    position = max(faced, key=harm, default=None)
    if position is None or not harm(position)[0]:
        return {}
    moves = [one.move for one in faced[position]]
    losses = {one.move: one.loss for one in faced[position]}
    choices = sorted(losses, key=lambda move: (-moves.count(move), -losses[move], move))
    return {
        "round": position.round,
        "scored": sorted(position.card.scored),
        "crossed": sorted(position.card.crossed),
        "dice": list(position.dice),
        "rerolls": position.rerolls,
        "faced": len(moves),
        "wrong": harm(position)[0],
        "best": faced[position][0].best,
        "choices": [[str(move), moves.count(move), losses[move]] for move in choices],
    }
