"""Games across devices. The server rolls, and checks whose turn it is."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.games.game import AnyGame
from oddice.games.registry import load_game, new_game
from oddice.games.results import facts_of
from oddice.games.table import Table
from oddice.practice.work.assignments import FOR_NOW
from oddice.rooms import challenges, limits, tournaments
from oddice.rooms.challenges import is_on
from oddice.rooms.checks import check_text
from oddice.rooms.database.schema import games
from oddice.rooms.database.store import Caller
from oddice.rooms.experiments import SENT
from oddice.rooms.limits import Refused
from oddice.rooms.protocol import (
    LOBBY,
    SETTINGS,
    WORK,
    Answer,
    Request,
    calls_topic,
    game_topic,
    unknown,
)
from oddice.rooms.requests import exam_sitting

_loaded = lru_cache(maxsize=256)(load_game)

_IN_ROOM = games.c.room == sa.bindparam("code")
_THIS = _IN_ROOM, games.c.id == sa.bindparam("game")
_ONE = games.select().where(*_THIS)
_UNPLAYED = (
    sa.select(games.c.id, games.c.seats, games.c.summary)
    .where(_IN_ROOM, games.c.revision == 0)
    .order_by(games.c.id)
)
_HOSTED = sa.select(games.c.id, games.c.summary).where(
    _IN_ROOM, games.c.summary["host"].as_integer() == sa.bindparam("host")
)
_CHANGE = games.update().where(*_THIS, games.c.revision == sa.bindparam("was"))
_DROP = games.delete().where(*_THIS)


def answer(caller: Caller, request: Request) -> Answer:
    game_id, topic = request.item, game_topic(request.item)
    match request.method, request.subject:
        case "GET", "calls":
            topics = {SETTINGS, tournaments.CALLS, calls_topic(caller.student)}
            return Answer(calls(caller), read=topics)
        case "GET", "games":
            return Answer(show_game(caller, game_id), read={SETTINGS, topic})
        case "POST", "games" if game_id:
            reply = move(caller, game_id, request.body)
            # The first move answers the call to begin.
            called = {calls_topic(caller.student)} if reply["revision"] == 1 else set()
            return Answer(reply, {SETTINGS, topic}, {WORK, *called}, changed_urgently={topic})
        case "POST", "games":
            reply = start_game(caller, request.body)
            called = set(map(calls_topic, request.body["seats"]))
            return Answer(reply, changed={LOBBY}, changed_urgently=called)
        case "POST", "challenges":
            called = set(map(calls_topic, _answer_challenge(caller, game_id, request.body)))
            reply = show_game(caller, game_id)
            return Answer(reply, {SETTINGS, topic}, {WORK}, changed_urgently={topic, *called})
    raise unknown()


def start_game(caller: Caller, request: Mapping[str, Any]) -> dict[str, Any]:
    me, roster, seats = caller.must_play(), caller.roster(), request.get("seats")
    game_id = check_text(request.get("id"), tr("A game's id"), 32)
    if not game_id.isascii() or not game_id.isalnum():
        raise InvalidInput(tr("A game's id is letters and digits."))
    if (
        not isinstance(seats, list)
        or me not in seats
        or not all(type(s) is int and s in roster for s in seats)
    ):
        raise InvalidInput(tr("A game is for you and others who are in this room."))
    if not caller.db.execute(_ONE, {"code": caller.code, "game": game_id}).first():
        waiting = [place for place, seat in enumerate(seats) if seat != me]
        _make_room(caller, me, is_challenge=bool(waiting))
        names = [roster[seat] for seat in seats]
        game = new_game(request.get("game"), names, request.get("variant")).with_id(game_id)
        stored = _stored(game, me)
        stored["summary"] |= {"waiting": waiting} if waiting else {}
        caller.db.execute(
            games.insert().values(room=caller.code, id=game_id, seats=seats, revision=0, **stored)
        )
    return show_game(caller, game_id)


def _make_room(caller: Caller, host: int, is_challenge: bool) -> None:
    """Challenges that were called off go now, so that they never count against the limit."""
    playing = waiting = 0
    for row in caller.db.execute(_HOSTED, {"code": caller.code, "host": host}).all():
        if is_on(row.summary):
            playing += 1
        elif challenges.is_open(row.summary):
            waiting += 1
        else:
            caller.db.execute(_DROP, {"code": caller.code, "game": row.id})
    if playing + waiting >= limits.GAMES:
        raise Refused(tr("A student can start up to {n} games.", n=limits.GAMES), limits.CONFLICT)
    if is_challenge and waiting >= challenges.MOST_OPEN:
        words = tr("You have {n} challenges waiting. Withdraw one first.", n=waiting)
        raise Refused(words, limits.CONFLICT)


def _answer_challenge(caller: Caller, game_id: str, request: Mapping[str, Any]) -> list[int]:
    """Returns the students whom it concerns."""
    me, row = caller.must_play(), _row(caller, game_id)
    summary = challenges.answered(row.summary, row.seats.index(me), request.get("answer"))
    _change(caller, row, {"summary": summary})
    return list(row.seats)


def calls(caller: Caller) -> dict[str, Any]:
    """What waits for this student: challenges, games to begin, a tournament and classwork."""
    me = caller.must_play(even_in_a_pause=True)
    if caller.settings["paused"]:
        return {"games": [], "tournaments": [], "exams": [], FOR_NOW: {}, SENT: []}
    mine = [row for row in caller.rows(_UNPLAYED) if me in row.seats and _calls_on(me, row)]
    names = caller.roster() if mine else {}
    found = [
        {
            "id": row.id,
            "game": row.summary["game"],
            "rules": row.summary.get("rules", {}),
            "is_on": is_on(row.summary),
            "host": names.get(row.summary["host"], ""),
            "players": [names.get(seat, "") for seat in row.seats],
        }
        for row in mine
    ]
    classwork = {name: caller.settings[name] for name in (FOR_NOW, SENT)}
    classwork["exams"] = exam_sitting.calls(caller, me)
    return {"games": found, "tournaments": tournaments.calls(caller), **classwork}


def _calls_on(student: int, row: sa.Row[Any]) -> bool:
    summary, place = row.summary, row.seats.index(student)
    if challenges.is_open(summary):
        return place in summary["waiting"]
    return bool(summary.get("waiting") == [] and summary["seat"] == place)


def _change(caller: Caller, row: sa.Row[Any], changes: dict[str, Any]) -> bool:
    which = {"code": caller.code, "game": row.id, "was": row.revision}
    return caller.db.execute(_CHANGE, which | changes).rowcount == 1


def _stored(game: AnyGame, host: int) -> dict[str, Any]:
    summary = facts_of(game) | {"host": host, "over": game.is_over, "seat": game.seat}
    return {"save": game.to_json(), "summary": summary}


def _row(caller: Caller, game_id: str) -> sa.Row[Any]:
    """To a student who has no seat in it, a game looks like one that is gone."""
    row = caller.db.execute(_ONE, {"code": caller.code, "game": game_id}).first()
    if not row or caller.student not in (None, *row.seats):
        words = tr(
            "This game is gone. It was called off, or the teacher has deleted this game with one"
            " of its players' data."
        )
        raise Refused(words, limits.NO_ROOM)
    return row


def show_game(caller: Caller, game_id: str) -> dict[str, Any]:
    row = _row(caller, game_id)
    seat = row.seats.index(caller.student) if caller.student in row.seats else None
    return {
        "save": row.save,
        "revision": row.revision,
        "seat": seat,
        "settings": caller.settings,
        "host": row.seats.index(row.summary["host"]),
        "waiting": row.summary.get("waiting", []),
        "called_off": row.summary.get("called_off"),
    }


def move(caller: Caller, game_id: str, request: Mapping[str, Any]) -> dict[str, Any]:
    """`move` is a move's text, `roll` or `undo`. One that names an old revision changes nothing."""
    me, row = caller.must_play(), _row(caller, game_id)
    if not is_on(row.summary):
        raise Refused(tr("This game begins when everyone has accepted."), limits.CONFLICT)
    text, table = (
        check_text(request.get("move"), tr("A move"), 200),
        Table[AnyGame](_loaded(row.save)),
    )
    game, done = table.game, False
    if request.get("revision") == row.revision:
        mover = game.movers[-1] if text == "undo" and game.moves else game.player
        if row.seats[game.players.index(mover)] != me:
            raise Refused(tr("That is up to {player}.", player=mover), limits.NOT_ALLOWED)
        if len(game.moves) >= limits.MOVES:
            words = tr("A game in a room ends after {n} moves.", n=limits.MOVES)
            raise Refused(words, limits.CONFLICT)
        if text in ("roll", "undo"):
            table.roll() if text == "roll" else table.undo()
        elif game.awaits_roll and not caller.settings["typed_rolls"]:
            raise Refused(tr("In this room the server rolls the dice."), limits.NOT_ALLOWED)
        else:
            table.play(text)
        changes = _stored(table.game, row.summary["host"]) | {"revision": row.revision + 1}
        done = _change(caller, row, changes)
    return show_game(caller, game_id) | {"done": done}
