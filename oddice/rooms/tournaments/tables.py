"""A tournament as pages see it: its stage, its standings and its results. No coming die is here."""

from typing import Any

from oddice.rooms.store import Caller
from oddice.rooms.tournaments import records, reviewing, rounds
from oddice.rooms.tournaments.records import Bout, Tournament
from oddice.tournaments.formats import OVER, PATIENCE, SAME_DICE


def stage(caller: Caller, tournament: Tournament) -> dict[str, Any]:
    """`wake` is in how many seconds a page should read again, though nobody has done anything."""
    clock = tournament.clock
    left, is_running = clock.left(caller.now), tournament.phase != OVER and clock.since is not None
    names = "id", "kind", "variant", "round", "rounds", "phase", "started"
    return {name: getattr(tournament, name) for name in names} | {
        "left": left,
        "length": clock.length,
        "running": is_running,
        "wake": left if is_running else None,
    }


def standings(caller: Caller, tournament: Tournament, bouts: list[Bout]) -> dict[str, Any]:
    seen = stage(caller, tournament)
    seen |= {"hardest": None, "reviewing": False, "trouble": ""}
    if tournament.kind != SAME_DICE:
        until_absent = PATIENCE - tournament.clock.elapsed(caller.now)
        if seen["running"] and 0 < until_absent < seen["left"]:
            seen["wake"] = until_absent
        games = [
            {"players": bout.players, "here": bout.summary["here"], "over": bout.summary["over"]}
            for bout in bouts
            if bout.round == tournament.round
        ]
        return seen | {"rows": _placed(_odicey_rows(tournament, bouts), "points"), "games": games}
    seen["reviewing"], seen["trouble"] = reviewing.collect(caller, tournament, bouts)
    return seen | {
        "rows": _placed([_same_dice_row(bout) for bout in bouts], "total"),
        "par": next((bout.summary["par"] for bout in bouts if "par" in bout.summary), None),
        "hardest": tournament.hardest,
        "wake": 1 if seen["reviewing"] else seen["wake"],
    }


def _same_dice_row(bout: Bout) -> dict[str, Any]:
    figures = {name: bout.summary.get(name) for name in ("total", "turns", "luck", "skill")}
    return {"student": bout.student, "finished": bout.summary["over"]} | figures


def _odicey_rows(tournament: Tournament, bouts: list[Bout]) -> list[dict[str, Any]]:
    """Someone who never turned up has no row."""
    rows: dict[int, dict[str, Any]] = {}
    for bout in bouts:
        for seat, player in enumerate(bout.players):
            if player is not None and bout.summary["here"][seat]:
                blank = {"student": player, "points": 0.0} | dict.fromkeys(rounds.POINTS, 0)
                row = rows.setdefault(player, blank)
                if outcome := rounds.outcome(tournament, bout, seat):
                    row[outcome] += 1
                    row["points"] += rounds.POINTS[outcome]
    return list(rows.values())


def _placed(rows: list[dict[str, Any]], by: str) -> list[dict[str, Any]]:
    """Equal scores share a place."""
    rows = sorted(rows, key=lambda row: (-row[by], row["student"]))
    scores = [row[by] for row in rows]
    return [row | {"place": scores.index(row[by]) + 1} for row in rows]


def results(caller: Caller) -> list[dict[str, Any]]:
    """A row for each student and game, of all the room's tournaments."""
    caller.must_teach()
    rounds.current(caller)
    rows = []
    for number, tournament in enumerate(records.every(caller), 1):
        bouts = records.bouts_of(caller, tournament)
        if tournament.kind == SAME_DICE:
            reviewing.collect(caller, tournament, bouts)
        which = {"tournament": number, "started": tournament.started, "game": tournament.kind}
        rows += [
            which | _result(tournament, bout, seat)
            for bout in bouts
            for seat, player in enumerate(bout.players)
            if player is not None
        ]
    return rows


def _result(tournament: Tournament, bout: Bout, seat: int) -> dict[str, Any]:
    outcome = "" if tournament.kind == SAME_DICE else rounds.outcome(tournament, bout, seat)
    return {
        "variant": tournament.variant,
        "round": bout.round,
        "student": bout.players[seat],
        "rival": bout.players[1 - seat],
        "finished": bout.summary["over"],
        **{name: bout.summary.get(name) for name in ("total", "luck", "skill")},
        "points": rounds.POINTS.get(outcome),
        "outcome": outcome,
    }
