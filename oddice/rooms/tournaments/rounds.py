"""Starting a tournament, and moving it from round to round."""

import random
import secrets
from collections.abc import Mapping
from typing import Any

from oddice.base.errors import whole
from oddice.base.messages import tr
from oddice.games.registry import load_game
from oddice.games.tournaments import formats
from oddice.games.tournaments.formats import BREAK, OVER, PLAYING, Clock, Pairs, format_of
from oddice.games.tournaments.pairing import pairings
from oddice.rooms import limits
from oddice.rooms.checks import check_text
from oddice.rooms.database import devices
from oddice.rooms.database.store import Caller
from oddice.rooms.limits import Refused
from oddice.rooms.tournaments import records
from oddice.rooms.tournaments.records import Bout, Tournament

POINTS = {"won": 1.0, "shared": 0.5, "lost": 0.0, "absent": 0.0}


def start(caller: Caller, asked: Mapping[str, Any]) -> Tournament:
    key = check_text(asked.get("key"), tr("A tournament's key"), 32)
    chosen = format_of(asked)
    minutes = asked.get("minutes", chosen.minutes)
    seconds = 60 * whole(minutes, tr("The number of minutes"), 1, formats.MOST_MINUTES)
    rounds = asked.get("rounds", formats.ROUNDS) if isinstance(chosen, Pairs) else 1
    rounds = whole(rounds, tr("The number of rounds"), 1, formats.MOST_ROUNDS)
    earlier = records.every(caller)
    if repeated := [one for one in earlier if one.key == key]:
        return repeated[0]
    if earlier and earlier[-1].phase != OVER:
        raise Refused(tr("A tournament is under way. End it first."), limits.CONFLICT)
    if len(earlier) >= formats.MOST_TOURNAMENTS:
        words = tr("A room keeps {n} tournaments. Delete an old one first.", n=len(earlier))
        raise Refused(words, limits.CONFLICT)
    tournament = Tournament(
        id=0,
        kind=chosen.kind,
        secret=secrets.token_hex(32),
        key=key,
        variant=chosen.variant,
        rounds=rounds,
        seconds=seconds,
        started=caller.now,
        clock=Clock(seconds),
    )
    records.add(caller, tournament)
    if tournament.is_paired:
        _pair(caller, tournament)
    return tournament


def move_on(caller: Caller, tournament: Tournament) -> None:
    """From a round to the break after it, or from a break to the next round."""
    if tournament.phase == BREAK:
        tournament.round += 1
        tournament.phase, tournament.clock = PLAYING, Clock(tournament.seconds)
        _pair(caller, tournament)
    else:
        _settle_unfinished(caller, tournament)
        if tournament.round < tournament.rounds:
            tournament.phase, tournament.clock = BREAK, Clock(formats.BREAK_SECONDS)
        else:
            tournament.phase = OVER
    tournament.keep(caller)


def run_out(caller: Caller, tournament: Tournament) -> None:
    """Time is up. After a round in which nobody made a move, the class has left."""
    if tournament.has_pairs_at_play and not has_begun(records.bouts_in_round(caller, tournament)):
        finish(caller, tournament)
    else:
        move_on(caller, tournament)


def finish(caller: Caller, tournament: Tournament) -> None:
    _settle_unfinished(caller, tournament)
    tournament.phase = OVER
    tournament.keep(caller)


def has_begun(bouts: list[Bout]) -> bool:
    """Whether a student has made a move in any of these pairs' games."""
    return any(any(bout.played) for bout in bouts)


def _settle_unfinished(caller: Caller, tournament: Tournament) -> None:
    """Half a point is not for one who is away, or whose turn came and who never moved."""
    if not tournament.has_pairs_at_play:
        return
    for bout in records.bouts_in_round(caller, tournament):
        if not bout.summary["over"]:
            bout.summary["forfeit"] = [
                bout.summary["away"][seat] or (not has_played and _has_had_a_turn(bout, seat))
                for seat, has_played in enumerate(bout.played)
            ]
            bout.keep(caller)


def _has_had_a_turn(bout: Bout, seat: int) -> bool:
    game = load_game(bout.save)
    return game.seat == seat or game.players[seat] in game.movers


def close_if_played(caller: Caller, tournament: Tournament, bouts: list[Bout]) -> bool:
    """Ends the round early if nobody is left to wait for."""
    now = [bout for bout in bouts if bout.round == tournament.round]
    unfinished = [bout for bout in now if not bout.summary["over"]]
    if tournament.phase != PLAYING or len(unfinished) == len(now):
        return False
    if not tournament.is_paired:
        waits = bool(unfinished) or len(now) < len(caller.roster())
    else:
        may_yet_come = tournament.clock.spent < formats.PATIENCE
        waits = any(may_yet_come or any(bout.summary["here"]) for bout in unfinished)
    if not waits:
        move_on(caller, tournament)
    return not waits


def new_bout(tournament: Tournament, student: int, rival: int | None = None) -> Bout:
    summary: dict[str, Any] = {"over": False, "total": 0, "turns": 0, "lifted": {}}
    if tournament.is_paired:
        summary = {"over": False, "moved": 0}
        summary |= {name: [False, False] for name in ("here", "played", "away")}
    save = tournament.format.start().to_json()
    return Bout(tournament.id, tournament.round, student, rival, summary, save=save)


def outcome(tournament: Tournament, bout: Bout, seat: int) -> str:
    """One of `POINTS`, or nothing while the pair's game is being played."""
    summary = bout.summary
    if not summary["over"] and (tournament.round, tournament.phase) == (bout.round, PLAYING):
        return ""
    was_replaced = summary["over"] and summary["away"][seat]
    has_forfeited = "forfeit" in summary and summary["forfeit"][seat]
    if not summary["here"][seat] or was_replaced or has_forfeited:
        return "absent"
    if not summary["over"]:
        return "shared"
    return "won" if summary["winner"] == seat else "lost"


def _pair(caller: Caller, tournament: Tournament) -> None:
    """It leaves out seats that no browser holds, and those who were absent from the last round.

    If they come, they get the computer.
    """
    earlier, points, came = records.bouts_of(caller, tournament), dict[int, float](), set[int]()
    for bout in earlier:
        for seat, player in enumerate(bout.players):
            if player is not None and (ending := outcome(tournament, bout, seat)) != "absent":
                points[player] = points.get(player, 0) + POINTS[ending]
                if bout.round == tournament.round - 1:
                    came.add(player)
    signed_in = devices.signed_in(caller)
    field = sorted(came & signed_in or signed_in)
    random.Random(f"{tournament.secret} {tournament.round}").shuffle(field)
    field.sort(key=lambda player: -points.get(player, 0))
    for first, second in pairings(field, [(bout.players[0], bout.players[1]) for bout in earlier]):
        if first is not None:
            new_bout(tournament, first, second).add(caller)
