"""What the game says: what to do, what was done, and who won."""

from oddice.game import Move
from oddice.inverted.card import group_name
from oddice.inverted.game import Game
from oddice.text.words import counted, listed

from .turns import Ending, last_ending


def stage(game: Game) -> str:
    where = "Game over" if game.is_over else f"Round {game.round} of {game.rounds}"
    return where if game.rules.is_published else f"{game.rules.name} · {where}"


def instruction(game: Game) -> str:
    """For a person who is to move, and can see the result."""
    who, result = game.player, game.result
    if result is None:
        return f"{who}, roll {counted(game.dice_to_roll, 'die', 'dice')}."
    if result in game.card.open:
        if game.rerolls:
            return f"{who}, score {result}, or tap dice to reroll."
        return f"{who}, score {result}."
    if result not in game.rules.boxes:
        if game.rerolls:
            return f"{who}, there is no box {result}. Tap the dice to reroll."
        return f"{who}, there is no box {result}. Tap a box to cross it out."
    if game.rerolls:
        return f"{who}, box {result} is gone. Tap the dice to reroll."
    return f"{who}, box {result} is gone. Tap a box to cross it out."


def outcome(game: Game) -> str:
    winners = listed(game.winners)
    best = game.cards[game.players.index(game.winners[0])]
    total = f"{best.total}: {best.title}" if best.title else best.total
    if len(game.players) == 1:
        return f"{winners} finishes with {total}!"
    if len(game.winners) == 1:
        return f"{winners} wins with {total}!"
    return f"{winners} share the win with {total}!"


def totals(game: Game) -> str:
    """The highest first."""
    return f"Totals: {listed(sorted(game.totals, reverse=True))}"


def turn_ended(ending: Ending) -> str:
    if ending.is_scored:
        return f"{ending.player} scored {ending.box}."
    return f"{ending.player} crossed out {ending.box}."


def bonus_won(game: Game, ending: Ending) -> str:
    """Empty unless this turn won a bonus."""
    if not ending.bonus_group:
        return ""
    return f"All of {group_name(ending.bonus_group)}: {game.rules.bonus} more for {ending.player}!"


def turn_in_full(game: Game, ending: Ending) -> str:
    return f"{turn_ended(ending)} {bonus_won(game, ending)}".strip()


def dice_shown(faces: list[int | None]) -> str:
    shown = [face for face in faces if face]
    return f"The dice show {listed(shown)}." if shown else "No die has been rolled."


def move_made(before: Game, move: Move) -> str:
    """A roll's words leave out its result, which a player may have asked to work out."""
    who, faces = before.player, " ".join(move.words)
    if move.verb == "roll":
        if before.dice:
            return f"{who} rolled {faces}, beside {' '.join(map(str, before.dice))}."
        return f"{who} rolled {faces}."
    if move.verb == "keep":
        return f"{who} kept {faces}." if faces else f"{who} kept no dice."
    ending = last_ending(before.play(move))
    assert ending
    return turn_in_full(before, ending)
