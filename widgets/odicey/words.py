"""What a game of Odicey says: what has happened, and what to do next."""

from oddice.base.messages import tr
from oddice.base.words import listed
from oddice.games.game import Move
from oddice.odicey.game import Game
from oddice.odicey.position import ATHENA, OPENING, PORT, REPLY, ZEUS
from oddice.odicey.sea import RED, SIDE_COLOURS, Die, line_name

from .line_ups import SEAT_NAMES


def story(before: Game, move: Move) -> str:
    """A move, as a sentence about the player who made it."""
    who = before.player
    if move.verb == "roll":
        return _roll(before, move)
    if move.verb == "place":
        die, cell = Die.parse(move.words[0]), move.words[1]
        if there := before.sea.get(cell):
            return tr(
                "{player} switched the {die} with the {other} on {cell}.",
                player=who,
                die=die.name,
                other=there.name,
                cell=cell,
            )
        return tr("{player} put the {die} on {cell}.", player=who, die=die.name, cell=cell)
    if move.verb == "pick":
        return tr("{player} picked {dice}.", player=who, dice=_dice(before, move))
    if move.verb == "remove":
        return tr("{player} sent {dice} home.", player=who, dice=_dice(before, move))
    return tr("{player} declined the extra turn.", player=who)


def last_move(game: Game, earlier: Game) -> str:
    """`earlier` spares a replay of the whole game, if it is the game just before this move."""
    if not game.moves:
        return ""
    is_same_game = (earlier.start, earlier.players) == (game.start, game.players)
    if not is_same_game or earlier.moves != game.moves[:-1]:
        earlier = game.at(len(game.moves) - 1)
    return story(earlier, game.moves[-1])


def _roll(before: Game, move: Move) -> str:
    if before.position.kind == OPENING:
        first, second, zeus = move.values
        return tr(
            "{player} rolled {first} and {second}, and {zeus} for Zeus.",
            player=before.player,
            first=first,
            second=second,
            zeus=zeus,
        )
    first, second = move.values
    if first == second:
        return tr("{player} rolled a double {value}.", player=before.player, value=first)
    return tr(
        "{player} rolled {first} and {second}.", player=before.player, first=first, second=second
    )


def _dice(before: Game, move: Move) -> str:
    if move.words == (PORT, PORT):
        return tr("two port dice")
    return listed(
        tr("a port die")
        if source == PORT
        else tr("the {die} on {cell}", die=before.sea[source].name, cell=source)
        for source in move.words
    )


def victory(game: Game) -> str:
    lines = listed(map(line_name, game.winning_lines()))
    if len(game.winners) == 1:
        return tr("{player} wins with {lines}!", player=game.winners[0], lines=lines)
    return tr("{players} win with {lines}!", players=listed(game.winners), lines=lines)


def instruction(game: Game, held: Die | None, removing: bool) -> str:
    who, kind = mover(game), game.position.kind
    if held and any(cell in game.sea for cell in game.cells_for(held)):
        return tr(
            "{player}, put the {die} on an empty cell, or switch it with another {value}.",
            player=who,
            die=held.name,
            value=held.value,
        )
    if held:
        return tr("{player}, put the {die} on an empty cell.", player=who, die=held.name)
    if game.awaits_roll and kind == OPENING:
        return tr("{player}, roll two dice and Zeus’ die.", player=who)
    if game.awaits_roll:
        return tr("{player}, roll your two dice.", player=who)
    if removing and game.side == RED:
        return tr("{player}, tap two blue dice to send them home.", player=who)
    if removing:
        return tr("{player}, tap two red dice to send them home.", player=who)
    return {
        REPLY: tr("{player}, roll two dice from your port.", player=who),
        ATHENA: tr("{player}, pick two dice for your extra turn.", player=who),
        ZEUS: tr("{player}, pick any two dice on the sea, or pick as usual.", player=who),
    }.get(kind, tr("{player}, pick two dice, from the sea or your port.", player=who))


def mover(game: Game) -> str:
    """With their colour, unless they have kept a seat's own name, which gives it."""
    seats = (0, 1) if game.side == RED else (2, 3)
    if any(game.player == SEAT_NAMES[seat] for seat in seats):
        return game.player
    return tr("{player} ({side})", player=game.player, side=SIDE_COLOURS[game.side])
