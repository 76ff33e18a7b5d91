"""The requests about tournaments, and whose news each one is."""

from collections.abc import Mapping
from typing import Any

from oddice.base.errors import whole
from oddice.base.messages import tr
from oddice.games.tournaments import formats
from oddice.games.tournaments.formats import OVER, PLAYING
from oddice.rooms import limits
from oddice.rooms.database.store import Caller
from oddice.rooms.limits import Refused
from oddice.rooms.protocol import SETTINGS, Answer, Request, unknown
from oddice.rooms.tournaments import playing, records, reviewing, rounds, tables
from oddice.rooms.tournaments.records import Bout, Tournament

CALLS = "tournament"
"""A tournament or a round has started or ended, or its clock has been changed."""
STANDINGS = "standings"
"""Any of that, or anything else that the standings show."""
FINISHES = "finishes"
"""A game has ended."""
_EVERYTHING = frozenset({CALLS, STANDINGS})


def answer(caller: Caller, request: Request) -> Answer:
    if request.subject == "bouts":
        return _for_a_player(caller, request, records.find(caller))
    if request.method == "GET":
        return _show(caller, _id_in(request))
    return _for_the_teacher(caller, request)


def calls(caller: Caller) -> list[dict[str, Any]]:
    """The tournament in which this student has a game to play, if there is one."""
    tournament = records.find(caller)
    if not caller.student or not tournament or tournament.phase != PLAYING:
        return []
    bout = records.bout_of(caller, tournament, caller.student)
    if bout and bout.summary["over"]:
        return []
    return [{name: getattr(tournament, name) for name in ("id", "round", "kind", "variant")}]


def standings(caller: Caller, id: int = 0, revealed: bool = True) -> dict[str, Any] | None:
    """Of the latest tournament unless told. Unless `revealed`, they leave out the best move."""
    if not (tournament := records.find(caller, id)):
        return None
    seen = tables.standings(caller, tournament, records.bouts_of(caller, tournament))
    if seen["hardest"] and not revealed:
        seen["hardest"] = seen["hardest"] | {"best": None, "choices": []}
    return seen


def _id_in(request: Request) -> int:
    if request.item and not (request.item.isdecimal() and len(request.item) < 10):
        raise unknown()
    return int(request.item or 0)


def _show(caller: Caller, which: int) -> Answer:
    latest = records.find(caller)
    has_closed = latest is not None and _close_if_played(caller, latest)
    if caller.student is None:
        every = [tables.stage(caller, one) for one in records.every(caller)]
        reply, read = {"every": every}, {SETTINGS, STANDINGS}
    elif latest and not latest.is_paired and calls(caller):
        words = tr("The standings come after your game, as they would give away the dice.")
        raise Refused(words, limits.NOT_ALLOWED)
    else:
        is_hidden = caller.settings["names_hidden"]
        students: list[Any] = [] if is_hidden else list(caller.roster().items())
        reply, read = {"students": students}, {SETTINGS, CALLS, FINISHES}
    seen = {"standings": standings(caller, which)}
    return Answer(reply | seen, read, changed_urgently=_EVERYTHING if has_closed else set())


def _close_if_played(caller: Caller, tournament: Tournament) -> bool:
    is_open = tournament.phase == PLAYING
    return is_open and rounds.close_if_played(
        caller, tournament, records.bouts_of(caller, tournament)
    )


def _for_the_teacher(caller: Caller, request: Request) -> Answer:
    caller.must_teach()
    which = _id_in(request)
    tournament = records.find(caller, which) if which else None
    if request.method == "POST" and not which:
        tournament = rounds.start(caller, request.body)
        reviewing.warm_up(tournament)
    elif request.method not in ("PATCH", "DELETE"):
        raise unknown()
    elif tournament and request.method == "DELETE":
        records.delete(caller, tournament)
    elif tournament and tournament.phase != OVER:
        _steer(caller, tournament, request.body)
    return Answer({"id": tournament and tournament.id}, changed_urgently=_EVERYTHING)


def _steer(caller: Caller, tournament: Tournament, asked: Mapping[str, Any]) -> None:
    """Any change but the `end` names the `round` and `phase` that it is for."""
    if asked.get("end"):
        rounds.finish(caller, tournament)
    elif (asked.get("round"), asked.get("phase")) != (tournament.round, tournament.phase):
        return
    elif "length" in asked:
        most = 2 * 60 * formats.MOST_MINUTES
        length = whole(asked["length"], tr("A round's length in seconds"), 1, most)
        tournament.clock = tournament.clock._replace(length=length)
        tournament.keep(caller)
    else:
        rounds.move_on(caller, tournament)


def _for_a_player(caller: Caller, request: Request, tournament: Tournament | None) -> Answer:
    """A POST without a `move` turns up. One that names an old round or revision does nothing."""
    asked, is_post = request.body, request.method == "POST"
    me = caller.must_play(even_in_a_pause="move" not in asked)
    bout = records.bout_of(caller, tournament, me) if tournament else None
    changed, urgent, done = set[str](), set[str](), False
    named = asked.get("id"), asked.get("round"), PLAYING
    if is_post and tournament and named == (tournament.id, tournament.round, tournament.phase):
        if "move" not in asked:
            bout = playing.turn_up(caller, tournament, bout, me)
            changed, urgent = {STANDINGS}, {bout.topic}
        elif bout and asked.get("revision") == bout.revision:
            turns = bout.summary.get("turns")
            playing.move(caller, tournament, bout, asked)
            done, urgent = True, {bout.topic}
            if bout.summary["over"]:
                changed = {STANDINGS, FINISHES}
                urgent |= _EVERYTHING if _close_if_played(caller, tournament) else set()
            elif bout.summary.get("turns") != turns:
                changed = {STANDINGS}
    reply = {
        "id": me,
        "nickname": caller.nickname,
        "settings": caller.settings,
        "tournament": tournament and tables.stage(caller, tournament),
        "bout": tournament and bout and _seen_by(caller, tournament, bout),
        "done": done,
    }
    return Answer(reply, {SETTINGS, CALLS, *([bout.topic] if bout else [])}, changed, urgent)


def _seen_by(caller: Caller, tournament: Tournament, bout: Bout) -> dict[str, Any]:
    seat, summary = bout.players.index(caller.student), bout.summary
    seen = {"save": bout.save, "revision": bout.revision, "seat": seat, "over": summary["over"]}
    if not tournament.is_paired:
        return seen | {"here": True, "lifted": list(summary["lifted"].items())}
    rival = bout.players[1 - seat]
    return seen | {
        "here": summary["here"][seat],
        "away": summary["away"][seat],
        "rival": None if rival is None else caller.roster()[rival],
        "rival_here": summary["here"][1 - seat],
        "rival_away": summary["away"][1 - seat],
        "outcome": rounds.outcome(tournament, bout, seat),
    }
