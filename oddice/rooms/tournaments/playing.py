"""A student's game in a tournament. The server rolls, and no move is taken back."""

from collections.abc import Mapping
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.games.game import AnyGame
from oddice.games.registry import load_game
from oddice.games.tournaments import formats
from oddice.games.tournaments.formats import Pairs, SameDice
from oddice.rooms import limits
from oddice.rooms.checks import check_text
from oddice.rooms.database.store import Caller
from oddice.rooms.limits import Refused
from oddice.rooms.tournaments import rounds
from oddice.rooms.tournaments.records import Bout, Tournament

_MOST_REMEMBERED = 600
_games: dict[str, AnyGame] = {}
"""By their saves. Loading one replays it, which would be most of a move's cost."""


def _loaded(save: str) -> Any:
    if save not in _games:
        _remember(save, load_game(save))
    return _games[save]


def _remember(save: str, game: AnyGame) -> None:
    _games[save] = game
    if len(_games) > _MOST_REMEMBERED:
        del _games[next(iter(_games))]


def turn_up(caller: Caller, tournament: Tournament, bout: Bout | None, student: int) -> Bout:
    """Someone with no game in this round gets one at once: in pairs, against the computer."""
    if not bout:
        bout = rounds.new_bout(tournament, student)
        bout.add(caller)
    if tournament.is_paired and not bout.summary["over"]:
        summary, seat = bout.summary, bout.players.index(student)
        was_missed = not summary["here"][seat] or summary["away"][seat]
        if was_missed and _loaded(bout.save).seat == seat:
            summary["moved"] = tournament.clock.spent
        summary["here"][seat], summary["away"][seat] = True, False
        bout.keep(caller)
    return bout


def let_the_computer_move(caller: Caller, tournament: Tournament, bouts: list[Bout]) -> list[Bout]:
    """One move in each of these pairs' games that waits for it. Gives those games.

    It plays both sides only once the round has begun, as a class may still be listening.
    """
    if not isinstance(chosen := tournament.format, Pairs):
        return []
    has_begun = rounds.has_begun(bouts)
    due = [
        bout
        for bout in bouts
        if _waits_for_the_computer(tournament, bout) and (has_begun or _is_watched(bout))
    ]
    for bout in due:
        game = _loaded(bout.save)
        text = "roll" if game.awaits_roll else chosen.computers_move(game)
        _keep(caller, bout, _in_a_pair(tournament, bout, game, text, is_own=False))
    return due


def _waits_for_the_computer(tournament: Tournament, bout: Bout) -> bool:
    summary = bout.summary
    if summary["over"] or not any(summary["here"]):
        return False
    game = _loaded(bout.save)
    is_late = tournament.clock.spent - summary["moved"] >= formats.PATIENCE
    is_its_turn = bout.players[game.seat] is None or summary["away"][game.seat] or is_late
    return bool(is_its_turn) and len(game.moves) < limits.MOVES


def _is_watched(bout: Bout) -> bool:
    seats = zip(bout.summary["here"], bout.summary["away"], strict=True)
    return any(is_here and not is_away for is_here, is_away in seats)


def move(caller: Caller, tournament: Tournament, bout: Bout, asked: Mapping[str, Any]) -> None:
    """`move` is a move's text, or `roll`."""
    text, game = check_text(asked.get("move"), tr("A move"), 200), _loaded(bout.save)
    if len(game.moves) >= limits.MOVES:
        words = tr("A game in a room ends after {n} moves.", n=limits.MOVES)
        raise Refused(words, limits.CONFLICT)
    if text == "undo":
        raise Refused(tr("In a tournament no move is taken back."), limits.NOT_ALLOWED)
    if game.awaits_roll and text != "roll":
        raise Refused(tr("In a tournament the server rolls the dice."), limits.NOT_ALLOWED)
    if isinstance(chosen := tournament.format, SameDice):
        played = _on_the_same_dice(chosen, tournament.secret, bout, game, text, asked)
    elif bout.players[game.seat] == caller.student:
        played = _in_a_pair(tournament, bout, game, text, is_own=True)
    else:
        raise Refused(tr("It is not your turn."), limits.NOT_ALLOWED)
    _keep(caller, bout, played)


def _keep(caller: Caller, bout: Bout, game: AnyGame) -> None:
    _games.pop(bout.save, None)
    bout.save, bout.summary["over"] = game.to_json(), game.is_over
    _remember(bout.save, game)
    bout.keep(caller, "save", moves=1)


def _on_the_same_dice(
    chosen: SameDice, secret: str, bout: Bout, game: AnyGame, text: str, asked: Mapping[str, Any]
) -> AnyGame:
    """A move comes with the places that it `lifted`, as two dice may show the same face."""
    places, lifted = range(chosen.dice), asked.get("lifted", [])
    if not isinstance(lifted, list) or not all(type(n) is int and n in places for n in lifted):
        raise InvalidInput(tr("The dice to reroll are a list of their places, from 0."))
    lifted_at = {int(index): dice for index, dice in bout.summary["lifted"].items()}
    if text != "roll":
        lifted_at[len(game.moves)] = sorted(set(lifted))
        game = game.play(text)
    if text == "roll" or game.moves[-1].verb in chosen.rolls_after:
        game = chosen.roll(game, secret, lifted_at)
    turns, _ = chosen.turns(game)
    bout.summary["lifted"] = lifted_at if turns == bout.summary["turns"] else {}
    bout.summary |= {"total": game.totals[0], "turns": turns}
    return game


def _in_a_pair(
    tournament: Tournament, bout: Bout, game: AnyGame, text: str, is_own: bool
) -> AnyGame:
    summary, seat = bout.summary, game.seat
    if text != "roll":
        game = game.play(text)
    if text == "roll" or game.moves[-1].verb in tournament.format.rolls_after:
        game = game.roll()
    summary["played"][seat] |= is_own
    summary["here"][seat] |= is_own
    summary["away"][seat] = not is_own
    summary["moved"] = tournament.clock.spent
    if game.is_over:
        summary["winner"] = game.players.index(game.winners[0])
    return game
