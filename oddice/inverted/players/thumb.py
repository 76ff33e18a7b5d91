"""Five rules of thumb, as a strategy. guides.py prints them, and each is one function here."""

from collections.abc import Container, Iterable

from oddice.games.game import Move, decisions
from oddice.inverted.game import Game, check_game
from oddice.inverted.scoring import score

MEAN = 193.61
"""The final total on average. After any change here, `python -m benchmarks.thumb` finds it."""

_BIG = 13
_CROSSING = (*range(20, 15, -1), *range(1, 16))


def thumb(game: Game) -> Move:
    """The move in `game` that the printed guide gives."""
    decisions(check_game(game))
    return by_the_rules(game.card.open, game.dice, game.rerolls)


def by_the_rules(boxes: Container[int], dice: tuple[int, ...], rerolls: int) -> Move:
    """`boxes` are the open ones, and `dice` are in ascending order."""
    if not rerolls:
        return _score(boxes, dice) or _cross(boxes)
    return (
        _try_for_a_big_box(boxes, dice)
        or _score(boxes, dice)
        or _step_up(boxes, dice)
        or _keep_one_of_each(boxes, dice)
    )


def _try_for_a_big_box(boxes: Container[int], dice: tuple[int, ...]) -> Move | None:
    result = score(dice)
    lone = (face for face in dice if dice.count(face) == 1 and result < _BIG <= result + face)
    return _reroll_highest(dice, (face for face in lone if result + face in boxes))


def _score(boxes: Container[int], dice: tuple[int, ...]) -> Move | None:
    return Move("score") if score(dice) in boxes else None


def _step_up(boxes: Container[int], dice: tuple[int, ...]) -> Move | None:
    result = score(dice)
    return _reroll_highest(dice, (face for face in dice if result + face in boxes))


def _keep_one_of_each(boxes: Container[int], dice: tuple[int, ...]) -> Move:
    faces = (1, 2) if any(box in boxes for box in (13, 14, 15)) else (3, 4, 5, 6)
    kept = [face for face in faces if face in dice]
    # Under house rules these may be all four dice, and one must go.
    return Move.of("keep", *kept[: len(dice) - 1])


def _cross(boxes: Container[int]) -> Move:
    return Move.of("cross", next(box for box in _CROSSING if box in boxes))


def _reroll_highest(dice: tuple[int, ...], faces: Iterable[int]) -> Move | None:
    highest = max(faces, default=None)
    return Move.of("keep", *(face for face in dice if face != highest)) if highest else None
