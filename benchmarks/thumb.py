"""The exact mean of the printed guide's rules, by backward induction with their moves fixed."""

import time
import zlib
from collections.abc import Iterator

import numpy as np

from oddice.games.game import Move
from oddice.inverted import PUBLISHED, Card
from oddice.inverted.odds import hands
from oddice.inverted.odds.hands import Array
from oddice.inverted.players.thumb import by_the_rules
from oddice.inverted.solver.goals import points
from oddice.inverted.solver.induction import Solution, levels

TURN = hands.of(5)
ROLLS = TURN.all[TURN.keeps :]


class Unknown(Exception):
    """The rules looked at a box that is not yet known to be open or filled."""


class Known(dict[int, bool]):
    def __contains__(self, box: object) -> bool:
        if box in PUBLISHED.boxes and not super().__contains__(box):
            raise Unknown(box)
        return isinstance(box, int) and self.get(box, False)


def cases(dice: tuple[int, ...], rerolls: int, known: Known) -> Iterator[tuple[Known, Move]]:
    """Every move that the rules make with these dice, and which boxes are open when they do."""
    if len(known) == len(PUBLISHED.boxes) and not any(known.values()):
        return
    try:
        yield known, by_the_rules(known, dice, rerolls)
    except Unknown as unknown:
        for is_open in (True, False):
            yield from cases(dice, rerolls, Known(known | {unknown.args[0]: is_open}))


def fingerprint() -> int:
    """It changes if any move on any card does."""
    every = [list(cases(roll, left, Known())) for left in range(3) for roll in ROLLS]
    return zlib.crc32(repr(every).encode())


def mean(card: Card) -> float:
    """The final total on average from this card, which has the published rules."""
    boxes, goal = sorted(card.open), points(PUBLISHED)
    bits = {box: 1 << bit for bit, box in enumerate(boxes)}
    filled = Known.fromkeys(card.scored | card.crossed, False)
    trees = [[_tree(roll, left, Known(filled), bits) for roll in ROLLS] for left in (2, 1, 0)]
    solution = Solution(goal, np.zeros((2 ** len(boxes), goal.standings)), boxes)
    for masks in (masks for batches in levels(solution) for masks in batches):
        endings = _endings(trees, masks)
        for standing in range(goal.standings):
            after = np.concatenate(solution.after(masks, np.full(len(masks), standing)))
            solution.table[masks, standing] = (endings * after).sum(axis=0)
    return card.total + float(solution.table[-1, goal.standing(card)])


def _tree(dice: tuple[int, ...], rerolls: int, filled: Known, bits: dict[int, int]) -> Array:
    """A column for each case: the boxes that it looks at, those of them that are open, and a row.

    The rows are the keeps, then scoring each box, then crossing each out.
    """
    columns = []
    for known, move in cases(dice, rerolls, filled):
        if move.verb == "keep":
            row = TURN.index[move.values]
        elif move.verb == "score":
            row = TURN.keeps + TURN.result[ROLLS.index(dice)] - 1
        else:
            row = TURN.keeps + 20 + move.values[0] - 1
        seen = sum(bits.get(box, 0) for box in known)
        columns.append([seen, sum(bits[box] for box in known if known[box]), row])
    return np.array(columns).T


def _endings(trees: list[list[Array]], masks: Array) -> Array:
    """For each of these cards, the chance that a turn scores each box, and that it crosses each."""
    cards = np.arange(len(masks))
    held = np.zeros((TURN.keeps + 40, len(masks)))
    held[TURN.index[()]] = 1
    for after_this_roll in trees:
        rolled = TURN.to_roll.T @ held[: TURN.keeps]
        held[: TURN.keeps] = 0
        for chance, (seen, is_open, rows) in zip(rolled, after_this_roll, strict=True):
            held[rows[(masks[:, None] & seen == is_open).argmax(axis=1)], cards] += chance
    return held[TURN.keeps :]


if __name__ == "__main__":
    print(f"mean {mean(Card()):.4f}, fingerprint {fingerprint()}, {time.process_time():.0f} s")
