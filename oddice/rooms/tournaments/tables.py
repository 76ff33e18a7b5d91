"""A tournament as pages see it: its stage, its standings and its results. No coming die is here."""

from typing import Any

from oddice.games.tournaments import ranking
from oddice.games.tournaments.formats import OVER
from oddice.rooms.database.store import Caller
from oddice.rooms.tournaments import records, reviewing, rounds
from oddice.rooms.tournaments.records import Bout, Tournament


def stage(caller: Caller, tournament: Tournament) -> dict[str, Any]:
    clock = tournament.clock
    stands_still = caller.settings["paused"] or caller.expires <= caller.now
    is_running = tournament.phase != OVER and not stands_still
    names = "id", "kind", "variant", "round", "rounds", "phase", "started"
    return {name: getattr(tournament, name) for name in names} | {
        "left": clock.left,
        "length": clock.length,
        "running": is_running,
    }


def standings(caller: Caller, tournament: Tournament, bouts: list[Bout]) -> dict[str, Any]:
    seen = stage(caller, tournament)
    seen |= {"hardest": None, "reviewing": False, "trouble": "", "seats": list(caller.roster())}
    if tournament.is_paired:
        games = [
            {"players": bout.players, "here": bout.summary["here"], "over": bout.summary["over"]}
            for bout in bouts
            if bout.round == tournament.round
        ]
        return seen | {"rows": ranking.by_points(_paired_rows(tournament, bouts)), "games": games}
    seen["reviewing"], seen["trouble"] = reviewing.collect(caller, tournament, bouts)
    return seen | {
        "rows": ranking.by_total(map(_same_dice_row, bouts)),
        "par": next((bout.summary["par"] for bout in bouts if "par" in bout.summary), None),
        "hardest": tournament.hardest,
    }


def _same_dice_row(bout: Bout) -> dict[str, Any]:
    figures = {name: bout.summary.get(name) for name in ("total", "turns", "luck", "skill")}
    return {"student": bout.student, "finished": bout.summary["over"]} | figures


def _paired_rows(tournament: Tournament, bouts: list[Bout]) -> list[dict[str, Any]]:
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


def results(caller: Caller) -> list[dict[str, Any]]:
    """A row for each student and game, of all the room's tournaments."""
    caller.must_teach()
    rows = []
    for number, tournament in enumerate(records.every(caller), 1):
        bouts = records.bouts_of(caller, tournament)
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
    outcome = rounds.outcome(tournament, bout, seat) if tournament.is_paired else ""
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
