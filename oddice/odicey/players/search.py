"""The expert: expectimax over picks, rolls and the distinct seas on which a turn can end."""

from collections.abc import Mapping
from functools import cache, lru_cache, partial
from itertools import combinations
from types import MappingProxyType

import numpy as np

from oddice.games.game import Move
from oddice.odicey.game import Game
from oddice.odicey.gifts import placed
from oddice.odicey.players import evaluation
from oddice.odicey.players.evaluation import AT, Array, codes, effects, kind
from oddice.odicey.position import OPENING, PORT, Position
from oddice.odicey.sea import WHITE, Die, Pick, Sea
from oddice.odicey.threats import TWO_DICE_ROLLS

PICKS_SEARCHED = 24
ENDINGS_SWITCHED = 16
_MOST_SWITCHED = 9


def best_move(game: Game) -> Move:
    if not game.hand:
        return next(iter(turn_values(game.position)))
    if game.position.kind == OPENING:
        return next(iter(placement_values(game)))
    start = game.position.sea.without(game.pick)
    filled = tuple((cell, die.value) for cell, die in game.sea.items() if cell not in start)
    return _towards(game, _best_ending(start, game.rolled, game.side, filled))


@lru_cache(maxsize=16)
def turn_values(position: Position) -> Mapping[Move, float]:
    """Estimates for the most promising picks, and any removal or pass, best first."""
    sea, side = position.sea, position.side
    zeus = sea.zeus or 1

    def without(cells: tuple[str, ...], again: bool = False) -> float:
        return float(evaluation.value(codes(sea.without(cells), side, zeus), again))

    chances = position.win_chances()
    promise = {
        pick: 3 * float(chance) + without(pick, again=True) for pick, chance in chances.items()
    }
    picks = sorted(promise, key=lambda pick: (-promise[pick], -pick.count(PORT)))[:PICKS_SEARCHED]
    picks += [pick for pick in promise if pick == (PORT, PORT) and pick not in picks]
    values = {Move.of("pick", *pick): _pick_value(position, pick) for pick in picks}
    values |= {Move.of("remove", *pair): without(pair) for pair in position.removals()}
    if position.is_extra_turn:
        values[Move("pass")] = without(())
    return MappingProxyType(dict(sorted(values.items(), key=lambda item: -item[1])))


def placement_values(game: Game) -> dict[Move, float]:
    """An estimate for each legal placement, with the rest of the hand on its best empty cells."""
    again = len({die.value for die in game.rolled}) == 1 and game.position.kind != OPENING
    values = {}
    for move in game.legal_moves():
        after = game.play(move)
        grid = _ending_values(
            after.sea, after.hand[:2], game.side, again, zeus_value(game.sea, game.hand)
        )
        values[move] = 1.0 if after.is_over else float(grid.max())
    return dict(sorted(values.items(), key=lambda item: -item[1]))


def zeus_value(sea: Sea, hand: tuple[Die, ...]) -> int:
    return sea.zeus or next(die.value for die in hand if die.colour == WHITE)


def _pick_value(position: Position, pick: Pick) -> float:
    sea, side = position.sea.without(pick), position.side
    colours = [side if source == PORT else position.sea[source].colour for source in pick]
    wins, known = position.win_grid(pick).wins, dict[tuple[Die, ...], float]()
    total, empty = 0.0, [AT[cell] for cell in sea.empty_cells]
    start = cache(partial(codes, sea, side))

    @cache
    def placing(die: Die, zeus: int) -> Array:
        return effects(zeus)[empty, kind(die, side)]

    for roll in TWO_DICE_ROLLS:
        hand = tuple(sorted(map(Die, colours, roll)))
        if roll not in wins and hand not in known:
            again, zeus = roll[0] == roll[1], zeus_value(sea, hand)
            changes = [placing(die, zeus) for die in hand]
            known[hand] = float(_values_after(start(zeus), changes, again).max())
        total += known.get(hand, 1)
    return total / len(TWO_DICE_ROLLS)


def _ending_values(sea: Sea, hand: tuple[Die, ...], side: str, again: bool, zeus: int) -> Array:
    """An axis for each die in hand, along the empty cells."""
    empty = [AT[cell] for cell in sea.empty_cells]
    changes = [effects(zeus)[empty, kind(die, side)] for die in hand]
    return _values_after(codes(sea, side, zeus), changes, again)


def _values_after(seas: Array, changes: list[Array], again: bool) -> Array:
    """`changes` has, for each die, its effect on each empty cell. No two dice share a cell."""
    for change in changes:
        seas = seas[..., None, :] + change
    values = evaluation.value(seas, again)
    if len(changes) == 2:
        np.fill_diagonal(values, -1)
    return values


@lru_cache(maxsize=16)
def _best_ending(
    start: Sea, rolled: tuple[Die, ...], side: str, filled: tuple[tuple[str, int], ...]
) -> Sea:
    """Planned from where the roll began, so that no switch changes the plan and chains end."""
    again, zeus, empty = (
        rolled[0].value == rolled[1].value,
        zeus_value(start, rolled),
        start.empty_cells,
    )
    values = _ending_values(start, rolled, side, again, zeus)
    pairs = (divmod(index, len(empty)) for index in np.argsort(-values, None, "stable").tolist())
    endings: list[tuple[float, Sea]] = []
    for first, second in pairs:
        sea = placed(start, rolled, (empty[first], empty[second]))
        if first == second or any(c not in sea or sea[c].value != v for c, v in filled):
            continue
        for value in dict.fromkeys(die.value for die in rolled):
            worth, sea = _best_colours(sea, value, side, again)
        endings.append((worth, sea))
        if len(endings) == ENDINGS_SWITCHED:
            break
    return max(endings, key=lambda ending: ending[0])[1]


def _best_colours(sea: Sea, value: int, side: str, again: bool) -> tuple[float, Sea]:
    """The best arrangement of the dice of one value, any of which Hermes' trick can reach."""
    cells = [cell for cell, die in sea.items() if die.value == value][:_MOST_SWITCHED]
    now = tuple(sea[cell] for cell in cells)
    ways, zeus = [now, *_arrangements(now)], sea.zeus or 1
    kinds = np.array([[kind(die, side) for die in way] for way in ways])
    change = effects(zeus)[[AT[cell] for cell in cells], kinds].sum(axis=1)
    values = evaluation.value(codes(sea.without(cells), side, zeus) + change, again)
    best = int(values.argmax())
    return float(values[best]), placed(sea, ways[best], tuple(cells))


def _arrangements(dice: tuple[Die, ...]) -> list[tuple[Die, ...]]:
    if not dice:
        return [()]
    rests = _arrangements(tuple(die for die in dice if die != dice[0]))
    found = []
    for places in combinations(range(len(dice)), dice.count(dice[0])):
        for rest in map(iter, rests):
            found.append(tuple(dice[0] if i in places else next(rest) for i in range(len(dice))))
    return found


def _towards(game: Game, target: Sea) -> Move:
    """Switches come first, since a die on an empty cell ends its chain."""

    def rank(move: Move) -> int:
        die, cell = Die.parse(move.words[0]), move.words[1]
        if cell not in game.sea:
            return 2 if target.get(cell) == die else 3
        return 3 if game.sea[cell] == target[cell] else 0 if target[cell] == die else 1

    return min(game.legal_moves(), key=rank)
