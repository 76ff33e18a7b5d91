"""A student's game in a tournament. The server rolls, and no move is taken back."""

from collections.abc import Mapping
from typing import Any

from oddice import inverted, odicey
from oddice.errors import InvalidInput
from oddice.game import AnyGame
from oddice.odicey.players.bots import bot
from oddice.registry import load_game
from oddice.rooms import limits
from oddice.rooms.limits import Refused
from oddice.rooms.store import Caller
from oddice.rooms.tournaments import rounds
from oddice.rooms.tournaments.records import Bout, Tournament
from oddice.rooms.work import check_text
from oddice.text.messages import tr
from oddice.tournaments import formats, same_dice
from oddice.tournaments.formats import SAME_DICE

_MOST_REMEMBERED = 600
_games: dict[str, AnyGame] = {}
"""By their saves. Loading one replays it, which would be most of a move's cost."""


def _loaded(save: str) -> Any:
    return _games.get(save) or load_game(save)


def _remember(before: str, game: AnyGame) -> str:
    save = game.to_json()
    _games.pop(before, None)
    _games[save] = game
    if len(_games) > _MOST_REMEMBERED:
        del _games[next(iter(_games))]
    return save


def turn_up(caller: Caller, tournament: Tournament, bout: Bout | None, student: int) -> Bout:
    """Someone with no game in this round gets one at once: in Odicey, against the computer."""
    if not bout:
        bout = rounds.new_bout(tournament, student)
        bout.add(caller)
    if tournament.kind != SAME_DICE and not bout.summary["over"]:
        summary, seat = bout.summary, bout.players.index(student)
        was_missed = not summary["here"][seat] or summary["away"][seat]
        if was_missed and _loaded(bout.save).seat == seat:
            summary["moved"] = tournament.clock.elapsed(caller.now)
        summary["here"][seat], summary["away"][seat] = True, False
        bout.keep(caller)
    return bout


def patience_left(caller: Caller, tournament: Tournament, bout: Bout) -> int | None:
    """Seconds until the computer moves in place of the caller's rival, if it is their turn."""
    seat = _loaded(bout.save).seat
    if bout.summary["over"] or bout.players[seat] == caller.student:
        return None
    if bout.players[seat] is None or bout.summary["away"][seat]:
        return 0
    waited = tournament.clock.elapsed(caller.now) - int(bout.summary["moved"])
    return max(0, formats.PATIENCE - waited)


def move(caller: Caller, tournament: Tournament, bout: Bout, asked: Mapping[str, Any]) -> None:
    """`move` is a move's text or `roll`, or `computer` to have it make its next one."""
    text, game = check_text(asked.get("move"), tr("A move"), 200), _loaded(bout.save)
    if len(game.moves) >= limits.MOVES:
        words = tr("A game in a room ends after {n} moves.", n=limits.MOVES)
        raise Refused(words, limits.CONFLICT)
    if text == "undo":
        raise Refused(tr("In a tournament no move is taken back."), limits.NOT_ALLOWED)
    if game.awaits_roll and text not in ("roll", "computer"):
        raise Refused(tr("In a tournament the server rolls the dice."), limits.NOT_ALLOWED)
    if tournament.kind == SAME_DICE:
        played: AnyGame = _on_the_same_dice(tournament, bout, game, text, asked.get("lifted", []))
    else:
        played = _in_odicey(caller, tournament, bout, game, text)
    bout.save, bout.summary["over"] = _remember(bout.save, played), played.is_over
    bout.keep(caller, "save", moves=1)


def _on_the_same_dice(
    tournament: Tournament, bout: Bout, game: inverted.Game, text: str, lifted: object
) -> inverted.Game:
    """A keep comes with the places that it `lifted`, as two dice may show the same face."""
    places = range(game.rules.dice)
    if not isinstance(lifted, list) or not all(type(n) is int and n in places for n in lifted):
        raise InvalidInput(tr("The dice to reroll are a list of their places, from 0."))
    lifted_at = {int(index): dice for index, dice in bout.summary["lifted"].items()}
    if text != "roll":
        lifted_at[len(game.moves)] = sorted(set(lifted))
        game = game.play(text)
    if text == "roll" or game.moves[-1].verb == "keep":
        game = same_dice.roll(game, tournament.secret, lifted_at)
    bout.summary["lifted"] = lifted_at if game.rolls else {}
    bout.summary |= {"total": game.card.total, "turns": game.rounds - len(game.card.open)}
    return game


def _in_odicey(
    caller: Caller, tournament: Tournament, bout: Bout, game: odicey.Game, text: str
) -> odicey.Game:
    summary, seat = bout.summary, game.seat
    is_own = bout.players[seat] == caller.student and text != "computer"
    if not is_own and (text != "computer" or patience_left(caller, tournament, bout) != 0):
        raise Refused(tr("It is not your turn."), limits.NOT_ALLOWED)
    if not is_own:
        text = "roll" if game.awaits_roll else bot(formats.COMPUTER)(game)
    if text != "roll":
        game = game.play(text)
    if text == "roll" or game.moves[-1].verb == "pick":
        game = game.roll()
    summary["here"][seat] |= is_own
    summary["away"][seat] = not is_own
    summary["moved"] = tournament.clock.elapsed(caller.now)
    if game.is_over:
        summary["winner"] = game.seat
    return game
