"""What a game of Odicey says: what has happened, and what to do next."""

from oddice.game import Move
from oddice.odicey.game import Game
from oddice.odicey.position import ATHENA, OPENING, PORT, REPLY, ZEUS
from oddice.odicey.sea import RED, Die, line_name, other
from oddice.text.words import listed

from .line_ups import SEAT_NAMES


def story(before: Game, move: Move) -> str:
    """A move, as a sentence about the player who made it."""
    who = before.player
    if move.verb == "roll":
        return _roll(before, move)
    if move.verb == "place":
        die, cell = Die.parse(move.words[0]), move.words[1]
        if there := before.sea.get(cell):
            return f"{who} switched the {die.name} with the {there.name} on {cell}."
        return f"{who} put the {die.name} on {cell}."
    if move.verb == "pick":
        return f"{who} picked {_dice(before, move)}."
    if move.verb == "remove":
        return f"{who} sent {_dice(before, move)} home."
    return f"{who} declined the extra turn."


def last_move(game: Game, earlier: Game) -> str:
    """`earlier` spares a replay of the whole game, if it is the game just before this move."""
    if not game.moves:
        return ""
    if (earlier.moves, earlier.start, earlier.players) != (
        game.moves[:-1],
        game.start,
        game.players,
    ):
        earlier = game.at(len(game.moves) - 1)
    return story(earlier, game.moves[-1])


def _roll(before: Game, move: Move) -> str:
    if before.position.kind == OPENING:
        first, second, zeus = move.values
        return f"{before.player} rolled {first} and {second}, and {zeus} for Zeus."
    first, second = move.values
    if first == second:
        return f"{before.player} rolled a double {first}."
    return f"{before.player} rolled {first} and {second}."


def _dice(before: Game, move: Move) -> str:
    if move.words == (PORT, PORT):
        return "two port dice"
    return listed(
        "a port die" if source == PORT else f"the {before.sea[source].name} on {source}"
        for source in move.words
    )


def victory(game: Game) -> str:
    lines = listed(map(line_name, game.winning_lines()))
    if len(game.winners) == 1:
        return f"{game.winners[0]} wins with {lines}!"
    return f"{listed(game.winners)} win with {lines}!"


def instruction(game: Game, held: Die | None, removing: bool) -> str:
    who, kind = mover(game), game.position.kind
    if held and any(cell in game.sea for cell in game.cells_for(held)):
        return (
            f"{who}, put the {held.name} on an empty cell, or switch it with another {held.value}."
        )
    if held:
        return f"{who}, put the {held.name} on an empty cell."
    if game.awaits_roll and kind == OPENING:
        return f"{who}, roll two dice and Zeus’ die."
    if game.awaits_roll:
        return f"{who}, roll your two dice."
    if removing:
        return f"{who}, tap two {other(game.side)} dice to send them home."
    return {
        REPLY: f"{who}, roll two dice from your port.",
        ATHENA: f"{who}, pick two dice for your extra turn.",
        ZEUS: f"{who}, pick any two dice on the sea, or pick as usual.",
    }.get(kind, f"{who}, pick two dice, from the sea or your port.")


def mover(game: Game) -> str:
    """With their colour, unless they have kept a seat's own name, which gives it."""
    seats = (0, 1) if game.side == RED else (2, 3)
    if any(game.player == SEAT_NAMES[seat] for seat in seats):
        return game.player
    return f"{game.player} ({game.side})"
