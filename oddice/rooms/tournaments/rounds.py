"""Starting a tournament, and moving it from round to round.

No timer runs. Each request first does what the clock has made due, so a restart changes nothing.
"""

import random
import secrets
from collections.abc import Mapping
from typing import Any

from oddice.dice import whole
from oddice.errors import InvalidInput, quote
from oddice.rooms import limits
from oddice.rooms.limits import Refused
from oddice.rooms.store import Caller
from oddice.rooms.tournaments import records
from oddice.rooms.tournaments.records import Bout, Tournament
from oddice.rooms.work import check_text
from oddice.text.messages import tr
from oddice.tournaments import formats
from oddice.tournaments.clock import Clock
from oddice.tournaments.formats import BREAK, OVER, PLAYING, SAME_DICE, Format
from oddice.tournaments.pairing import pairings

POINTS = {"won": 1.0, "shared": 0.5, "lost": 0.0, "absent": 0.0}


def current(caller: Caller) -> tuple[Tournament | None, bool]:
    """The latest tournament, brought up to date, and whether that moved it on."""
    tournament = records.find(caller)
    if not tournament or tournament.phase == OVER or tournament.clock.left(caller.now) > 0:
        return tournament, False
    if tournament.clock.left(caller.now) < -formats.FORGOTTEN_AFTER:
        finish(caller, tournament)
    else:
        move_on(caller, tournament)
    return tournament, True


def start(caller: Caller, asked: Mapping[str, Any]) -> Tournament:
    key = check_text(asked.get("key"), tr("A tournament's key"), 32)
    chosen = Format(str(asked.get("kind")), str(asked.get("variant", "")))
    if chosen not in formats.MINUTES:
        name = quote(" ".join(chosen).strip())
        raise InvalidInput(tr("There is no tournament called {name}.", name=name))
    minutes = asked.get("minutes", formats.MINUTES[chosen])
    seconds = 60 * whole(minutes, tr("The number of minutes"), 1, formats.MOST_MINUTES)
    rounds = 1 if chosen.kind == SAME_DICE else asked.get("rounds", formats.ROUNDS)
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
        clock=_clock(caller, seconds),
    )
    records.add(caller, tournament)
    if chosen.kind != SAME_DICE:
        _pair(caller, tournament)
    return tournament


def move_on(caller: Caller, tournament: Tournament) -> None:
    """From a round to the break after it, or from a break to the next round."""
    if tournament.phase == BREAK:
        tournament.round += 1
        tournament.phase, tournament.clock = PLAYING, _clock(caller, tournament.seconds)
        _pair(caller, tournament)
    elif tournament.round < tournament.rounds:
        tournament.phase, tournament.clock = BREAK, _clock(caller, formats.BREAK_SECONDS)
    else:
        tournament.phase = OVER
    tournament.keep(caller)


def finish(caller: Caller, tournament: Tournament) -> None:
    tournament.phase = OVER
    tournament.keep(caller)


def close_if_played(caller: Caller, tournament: Tournament, bouts: list[Bout]) -> bool:
    """Ends the round early if nobody is left to wait for."""
    now = [bout for bout in bouts if bout.round == tournament.round]
    unfinished = [bout for bout in now if not bout.summary["over"]]
    if tournament.phase != PLAYING or len(unfinished) == len(now):
        return False
    if tournament.kind == SAME_DICE:
        waits = bool(unfinished) or len(now) < len(caller.roster())
    else:
        may_yet_come = tournament.clock.elapsed(caller.now) < formats.PATIENCE
        waits = any(may_yet_come or any(bout.summary["here"]) for bout in unfinished)
    if not waits:
        move_on(caller, tournament)
    return not waits


def new_bout(tournament: Tournament, student: int, rival: int | None = None) -> Bout:
    summary: dict[str, Any] = {"over": False, "total": 0, "turns": 0, "lifted": {}}
    if tournament.kind != SAME_DICE:
        summary = {"over": False, "here": [False] * 2, "away": [False] * 2, "moved": 0}
    save = tournament.format.start().to_json()
    return Bout(tournament.id, tournament.round, student, rival, summary, save=save)


def outcome(tournament: Tournament, bout: Bout, seat: int) -> str:
    """One of `POINTS`, or nothing while the game of Odicey is being played."""
    summary = bout.summary
    if not summary["over"] and (tournament.round, tournament.phase) == (bout.round, PLAYING):
        return ""
    was_replaced = summary["over"] and summary["away"][seat]
    if not summary["here"][seat] or was_replaced:
        return "absent"
    if not summary["over"]:
        return "shared"
    return "won" if summary["winner"] == seat else "lost"


def _clock(caller: Caller, seconds: int) -> Clock:
    return Clock(seconds, None if caller.settings["paused"] else caller.now)


def _pair(caller: Caller, tournament: Tournament) -> None:
    """Those who missed the last round are left out. If they come, they get the computer."""
    earlier, points, came = records.bouts_of(caller, tournament), dict[int, float](), set[int]()
    for bout in earlier:
        for seat, player in enumerate(bout.players):
            if player is not None and bout.summary["here"][seat]:
                points[player] = points.get(player, 0) + POINTS[outcome(tournament, bout, seat)]
                if bout.round == tournament.round - 1:
                    came.add(player)
    field = sorted(came or caller.roster())
    random.Random(f"{tournament.secret} {tournament.round}").shuffle(field)
    field.sort(key=lambda player: -points.get(player, 0))
    for red, blue in pairings(field, [(bout.players[0], bout.players[1]) for bout in earlier]):
        if red is not None:
            new_bout(tournament, red, blue).add(caller)
