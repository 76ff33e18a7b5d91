"""Whether a tournament in a room's file is one that a server could have stored."""

from collections.abc import Mapping, Sequence
from typing import Any

from oddice.base.errors import OddiceError
from oddice.games.registry import load_game
from oddice.games.tournaments import formats
from oddice.games.tournaments.formats import BREAK, OVER, PLAYING, Format, SameDice, format_of

Row = Mapping[str, Any]

_STATE = {"key", "variant", "rounds", "seconds", "started", "clock", "round", "phase", "hardest"}
_REVIEW = ("par", "luck", "skill")
_LONGEST = 2 * 60 * formats.MOST_MINUTES
_LATEST_START = 32_000_000_000
"""In seconds from 1970. Windows has no dates much later."""
_ANY = 2**31


def is_sound(tournament: Row, bouts: Sequence[Row]) -> bool:
    """Of rows whose columns have the right types."""
    try:
        return _is_sound(tournament, bouts)
    except (OddiceError, AttributeError, LookupError, TypeError, ValueError):
        return False


def _is_sound(tournament: Row, bouts: Sequence[Row]) -> bool:
    state = tournament["state"]
    chosen = format_of({"kind": tournament["kind"], "variant": state["variant"]})
    seats = [(b["round"], b[who]) for b in bouts for who in ("student", "rival") if b[who]]
    return (
        _is_a_state(state, chosen)
        and len(set(seats)) == len(seats)
        and all(_is_a_bout(bout, chosen, state["round"]) for bout in bouts)
    )


def _is_whole(value: Any, least: int = 0, most: int = _ANY) -> bool:
    return type(value) is int and least <= value <= most


def _is_a_figure(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < _ANY


def _is_a_state(state: Row, chosen: Format) -> bool:
    length, _, spent = state["clock"]
    most_rounds = 1 if isinstance(chosen, SameDice) else formats.MOST_ROUNDS
    return (
        state.keys() == _STATE
        and isinstance(state["key"], str)
        and state["phase"] in (PLAYING, BREAK, OVER)
        and _is_whole(state["rounds"], 1, most_rounds)
        and _is_whole(state["round"], 1, state["rounds"] - (state["phase"] == BREAK))
        and _is_whole(state["seconds"], 1, _LONGEST)
        and _is_whole(state["started"], 0, _LATEST_START)
        and _is_whole(length, 1, _LONGEST)
        and _is_whole(spent, 0, _LATEST_START)
        and (state["hardest"] in (None, {}) or _is_a_decision(state["hardest"], chosen))
    )


def _is_a_decision(hardest: Row, chosen: Format) -> bool:
    choices = hardest["choices"]
    moves = [hardest["best"], *(move for move, _, _ in choices)]
    return (
        isinstance(chosen, SameDice)
        and chosen.is_a_position(hardest)
        and all(_is_whole(hardest[name]) for name in ("round", "faced", "wrong"))
        and all(_is_whole(count) and _is_a_figure(loss) for _, count, loss in choices)
        and all(isinstance(move, str) and chosen.move_in_words(hardest, move) for move in moves)
    )


def _is_a_bout(bout: Row, chosen: Format, latest_round: int) -> bool:
    game, summary = load_game(bout["save"]), bout["summary"]
    start = chosen.start()
    return (
        _is_whole(bout["round"], 1, latest_round)
        and (game.full_title, game.players) == (start.full_title, start.players)
        and summary["over"] is game.is_over
        and _is_whole(summary.get("seat", 0), 0, len(game.players) - 1)
        and (_is_alone(bout, chosen.dice) if isinstance(chosen, SameDice) else _is_a_pair(summary))
    )


def _is_alone(bout: Row, dice: int) -> bool:
    summary, lifted = bout["summary"], bout["summary"]["lifted"]
    is_reviewed = any(name in summary for name in _REVIEW)
    return (
        bout["rival"] is None
        and _is_whole(summary["total"])
        and _is_whole(summary["turns"])
        and isinstance(lifted, dict)
        and all(index.isdecimal() and isinstance(lifted[index], list) for index in lifted)
        and all(_is_whole(at, 0, dice - 1) for places in lifted.values() for at in places)
        and (not is_reviewed or all(_is_a_figure(summary[name]) for name in _REVIEW))
    )


def _is_a_pair(summary: Row) -> bool:
    flags = [summary["here"], summary["away"], summary["played"]]
    flags += [summary["forfeit"]] if "forfeit" in summary else []
    return (
        all(isinstance(two, list) and list(map(type, two)) == [bool, bool] for two in flags)
        and _is_whole(summary["moved"], 0, _LATEST_START)
        and (not summary["over"] or _is_whole(summary["winner"], 0, 1))
    )
