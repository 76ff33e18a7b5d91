"""The chance that a placement leaves to the other side."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations

from oddice.game import Move
from oddice.odicey.game import Game
from oddice.odicey.position import NORMAL, OPENING, Position
from oddice.odicey.sea import Die, Sea, other
from oddice.odicey.threats import best_chance, winning_placement


def gift(sea: Sea, side: str) -> Fraction:
    """The other side's best chance, if this side's turn ends with this sea."""
    return Fraction(0) if sea.winning_lines() else best_chance(Position(sea, other(side), NORMAL))


def endings(sea: Sea, hand: tuple[Die, ...]) -> Iterator[tuple[str, ...]]:
    """The empty cells on which the hand's dice can go, in the hand's order."""
    every = permutations(sea.empty_cells, len(hand))
    return (
        cells for cells in every if len(set(hand)) == len(hand) or cells == tuple(sorted(cells))
    )


def placed(sea: Sea, hand: tuple[Die, ...], cells: tuple[str, ...]) -> Sea:
    for die, cell in zip(hand, cells, strict=True):
        sea = sea.put(cell, die)
    return sea


def least_gift(sea: Sea, hand: tuple[Die, ...], side: str) -> Fraction:
    """The smallest chance that can be left, with the hand put on empty cells."""
    least = Fraction(1)
    for cells in endings(sea, hand):
        if not (least := min(least, gift(placed(sea, hand, cells), side))):
            break
    return least


def gift_after(game: Game, move: str) -> Fraction:
    """The other side's chance after this placement, and the safest one of any die still in hand."""
    after = game.play(move)
    if after.is_over or game.position.kind == OPENING:
        return Fraction(0)
    return least_gift(after.sea, after.hand, game.side)


def winning_move(game: Game) -> Move | None:
    """The next placement towards a win that the hand allows."""
    needs = winning_placement(game.sea, [die.value for die in game.hand])
    if not needs:
        return None
    cell, value = needs[0]
    return Move.of("place", next(die for die in game.hand if die.value == value), cell)
