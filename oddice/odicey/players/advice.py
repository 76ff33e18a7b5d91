"""Ranked moves with their reasons, each tied to an idea of good play only where it applies."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from oddice.base.errors import whole
from oddice.base.messages import sentences, tr, trc
from oddice.base.words import listed
from oddice.chance.percents import fraction
from oddice.games.game import Move, decisions
from oddice.odicey.game import Game, check_game
from oddice.odicey.gifts import gift, gift_after, winning_move
from oddice.odicey.players.search import best_move, placement_values, turn_values, zeus_value
from oddice.odicey.position import OPENING, PORT, Position
from oddice.odicey.sea import LINES, WHITE, Die, Sea, line_name, other
from oddice.odicey.threats import NearLine, near_lines


@dataclass(frozen=True)
class Hint:
    """`estimate` is of winning the game. The chances in `reason` are exact."""

    move: Move
    estimate: float
    reason: str
    ideas: tuple[str, ...]


def hints(game: Game, count: int = 3) -> list[Hint]:
    """The expert's best moves in `game`, best first and at most `count`, with their reasons.

    >>> from oddice import odicey
    >>> position = odicey.Position.parse("r1r2b3w4./...../...../...../b6.... blue normal")
    >>> (hint,) = odicey.hints(odicey.Game(position=position), count=1)
    >>> hint.reason
    '11/36 of the rolls win, in row 1.'
    """
    check_game(game)
    count = whole(count, "The number of hints", 0, 1_000_000)
    decisions(game)
    if not game.hand:
        ranked = list(turn_values(game.position).items())[:count]
        return [Hint(move, value, *_for_a_turn(game.position, move)) for move, value in ranked]
    if win := winning_move(game):
        return [Hint(win, 1.0, tr("These dice complete a line."), ())][:count]
    values, best = placement_values(game), best_move(game)
    others = {move: value for move, value in values.items() if move != best}
    values = {best: max(values.values()), **others}
    return [Hint(m, value, *_for_placing(game, m)) for m, value in list(values.items())[:count]]


def dice_in_words(sources: Sequence[str]) -> str:
    """The dice of a pick or a removal, each a cell or the port."""
    if tuple(sources) == (PORT, PORT):
        return tr("two port dice")
    return listed(tr("a port die") if source == PORT else source for source in sources)


def move_in_words(move: Move) -> str:
    if move.verb == "place":
        return tr("Put the {die} on {cell}", die=Die.parse(move.words[0]).name, cell=move.words[1])
    if move.verb == "pick":
        return tr("Pick {dice}", dice=dice_in_words(move.words))
    if move.verb == "remove":
        return tr("Send {dice} home", dice=dice_in_words(move.words))
    if move.verb == "roll":
        return tr("Roll {values}", values=" ".join(move.words))
    return trc("move", "Pass")


def _lines(nears: list[NearLine]) -> str:
    return listed(dict.fromkeys(line_name(near.line) for near in nears))


def _chance(chance: Fraction) -> str:
    return fraction(chance, 36)


def _for_a_turn(position: Position, move: Move) -> tuple[str, tuple[str, ...]]:
    sea, side = position.sea, position.side
    before = gift(sea, side)
    if move.verb != "pick":
        after = gift(sea.without(move.words), side)
        was, now = _chance(before), _chance(after)
        if after < before:
            words = tr("It cuts their chance from {before} to {after}.", before=was, after=now)
            return words, (trc("idea", "Gifts"),)
        return tr("It ends your turn, and leaves them a chance of {chance}.", chance=now), ()
    nears = [near for near in near_lines(sea) if near.after(move.words)]
    if not nears:
        if move.words == (PORT, PORT):
            return tr("It can't win now, but it leaves your dice where they are."), ()
        return tr("It can't win now, but it rerolls dice that do little where they are."), ()
    ideas: dict[str, bool] = {
        trc("idea", "Forks"): len({near.needs for near in nears}) > 1,
        trc("idea", "Diagonals"): any(near.line in LINES[-2:] for near in nears),
        trc("idea", "Shared lines"): any(
            c in sea and sea[c].colour == other(side) for n in nears for c in n.line
        ),
    }
    chance = _chance(position.win_chance(move.words))
    words = tr("{chance} of the rolls win, in {lines}.", chance=chance, lines=_lines(nears))
    return words, tuple(filter(ideas.get, ideas))


def _for_placing(game: Game, move: Move) -> tuple[str, tuple[str, ...]]:
    if game.position.kind == OPENING:
        return tr("Nothing can be won or lost yet. Dice that share a line are a start."), ()
    die, cell = Die.parse(move.words[0]), move.words[1]
    side, them = game.side, other(game.side)
    before, after = game.sea, game.sea.put(cell, die)
    words, ideas = [], []
    zeus = zeus_value(before, game.hand)
    theirs = _ways(after, them, zeus)
    if blocked := [n for n in _ways(before, them, zeus) if not any(n[:2] == t[:2] for t in theirs)]:
        words.append(tr("It takes {lines} away from them.", lines=_lines(blocked)))
        ideas.append(trc("idea", "Control") if cell in before else trc("idea", "Blocks"))
    mine = [near for near in _ways(after, side, zeus) if cell in near.line and near not in theirs]
    if mine:
        words.append(tr("Only you can finish {lines}.", lines=_lines(mine)))
        ideas += [trc("idea", "Control"), trc("idea", "Timing")]
        if any(cell in near.wrong for near in mine):
            words.append(tr("This die holds the cell until you reroll it."))
            ideas.append(trc("idea", "Place before value"))
    left = gift_after(game, move)
    words.append(_what_it_leaves(left, more_to_place=bool(game.play(move).hand)))
    if left or any(near.needs for near in near_lines(after) if not near.wrong):
        ideas.append(trc("idea", "Gifts"))
    return sentences(*words), tuple(dict.fromkeys(ideas))


def _what_it_leaves(chance: Fraction, more_to_place: bool) -> str:
    if more_to_place and chance:
        return tr("With the rest at its safest, it leaves them {chance}.", chance=_chance(chance))
    if more_to_place:
        return tr("With the rest at its safest, it leaves them no winning roll.")
    if chance:
        return tr("It leaves them {chance}.", chance=_chance(chance))
    return tr("It leaves them no winning roll.")


def _ways(sea: Sea, side: str, zeus: int) -> list[NearLine]:
    """The near lines open to a side. Zeus' value is given, as his die may be in hand."""
    free = {
        cell
        for cell, die in sea.items()
        if die.colour == side or (die.colour != WHITE and die.value == zeus)
    }
    return [near for near in near_lines(sea) if near.wrong <= free]
