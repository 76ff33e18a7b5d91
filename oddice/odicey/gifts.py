"""The chance that a placement leaves to the other side."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, permutations

from oddice.games.game import Move
from oddice.odicey.game import Game
from oddice.odicey.position import NORMAL, OPENING, PORT, Position
from oddice.odicey.sea import Die, Sea, other
from oddice.odicey.threats import TWO_DICE_ROLLS, near_lines, winning_placement, winning_rolls


def gift(sea: Sea, side: str) -> Fraction:
    """The other side's best chance, if this side's turn ends with this sea."""
    return Fraction(0) if sea.winning_lines() else Position(sea, other(side), NORMAL).best_chance()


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


@lru_cache(maxsize=128)
def least_gift(sea: Sea, hand: tuple[Die, ...], side: str) -> Fraction:
    """The smallest chance that can be left, however the hand is played out, switches included."""
    values = {die.value for die in hand}
    if sea.winning_lines() or winning_placement(sea, [die.value for die in hand]):
        return Fraction(0)
    least = len(TWO_DICE_ROLLS)
    for cells in endings(sea, hand):
        theirs = Position(placed(sea, hand, cells), other(side), NORMAL)
        if not (least := _fewest_rolls(theirs, values, least)):
            break
    return Fraction(least, len(TWO_DICE_ROLLS))


def _fewest_rolls(position: Position, values: set[int], least: int) -> int:
    """The best pick's winning rolls once the dice of these values are safest, or `least` if fewer.

    Hermes' trick reaches every arrangement of the dice of one value. All that it changes is which
    of their cells can be picked, so the search is over those. One more such cell never lowers
    the best chance, which cuts the search short.
    """
    sea, free = position.sea, position.free_cells()
    movable = [cell for cell, die in sea.items() if die.value in values]
    nears = [near for near in near_lines(sea) if near.wrong.issubset([*free, *movable])]
    if not nears:
        return 0
    sources = [PORT] * min(position.port(position.side), 2)
    # With two dice in port, nothing is gained by lifting a die that spoils no line.
    useful = {cell for near in nears for cell in near.wrong} if len(sources) == 2 else set(sea)
    sources += [cell for cell in free if cell in useful and cell not in movable]
    # A list of the cells that it may lie on, for each die that they will be able to pick.
    dice: list[list[str]] = []
    for value in values:
        cells = [cell for cell in movable if sea[cell].value == value]
        harmless = sum(cell not in useful for cell in cells)
        dice += [[c for c in cells if c in useful]] * (sum(c in free for c in cells) - harmless)

    @cache
    def rolls(first: str, second: str) -> int:
        return winning_rolls(nears, (first, second))

    def search(sources: list[str], dice: list[list[str]], most: int, least: int) -> int:
        if most >= least or not dice:
            return min(most, least)
        for index, cell in enumerate(dice[0]):
            rest = [cells[index + 1 :] if cells == dice[0] else cells for cells in dice[1:]]
            with_it = max([most, *(rolls(source, cell) for source in sources)])
            least = search([*sources, cell], rest, with_it, least)
        return least

    most = max((rolls(*pick) for pick in combinations(sources, 2)), default=0)
    return search(sources, dice, most, least)


def gift_after(game: Game, move: str) -> Fraction:
    """The other side's chance after this placement, with the rest of the turn at its safest."""
    after = game.play(move)
    if after.is_over or game.position.kind == OPENING:
        return Fraction(0)
    # A switch rules out no ending, so every switch has the same answer.
    rest = game if len(after.hand) == len(game.hand) else after
    return least_gift(rest.sea, rest.hand, game.side)


def winning_move(game: Game) -> Move | None:
    """The next placement towards a win that the hand allows."""
    needs = winning_placement(game.sea, [die.value for die in game.hand])
    if not needs:
        return None
    cell, value = needs[0]
    return Move.of("place", next(die for die in game.hand if die.value == value), cell)
