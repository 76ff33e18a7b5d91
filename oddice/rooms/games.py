"""Games across devices. The server rolls, and checks whose turn it is."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from oddice.errors import InvalidInput
from oddice.game import AnyGame
from oddice.registry import load_game, new_game
from oddice.rooms import limits
from oddice.rooms.answers import LOBBY, SETTINGS, WORK, Answer, Request, game_topic, unknown
from oddice.rooms.limits import Refused
from oddice.rooms.schema import games
from oddice.rooms.store import Caller
from oddice.rooms.work import check_text
from oddice.table import Table

_loaded = lru_cache(maxsize=256)(load_game)


def answer(caller: Caller, request: Request) -> Answer:
    game_id, topic = request.item, game_topic(request.item)
    match request.method:
        case "GET":
            return Answer(show_game(caller, game_id), read={SETTINGS, topic})
        case "POST" if game_id:
            reply = move(caller, game_id, request.body)
            return Answer(reply, {SETTINGS, topic}, changed={WORK}, changed_urgently={topic})
        case "POST":
            return Answer(start_game(caller, request.body), changed={LOBBY})
    raise unknown()


def start_game(caller: Caller, request: Mapping[str, Any]) -> dict[str, Any]:
    me, roster, seats = caller.must_play(), caller.roster(), request.get("seats")
    game_id = check_text(request.get("id"), "A game's id", 32)
    if not game_id.isascii() or not game_id.isalnum():
        raise InvalidInput("A game's id is letters and digits.")
    if (
        not isinstance(seats, list)
        or me not in seats
        or not all(type(s) is int and s in roster for s in seats)
    ):
        raise InvalidInput("A game is for you and others who are in this room.")
    present = caller.db.execute(
        sa.select(games.c.id, games.c.summary).where(games.c.room == caller.code)
    ).all()
    if game_id not in [row.id for row in present]:
        if sum(row.summary["host"] == me for row in present) >= limits.GAMES:
            raise Refused(f"A student can start up to {limits.GAMES} games.", limits.CONFLICT)
        names = [roster[seat] for seat in seats]
        game = new_game(request.get("game"), names, request.get("variant")).with_id(game_id)
        caller.db.execute(
            games.insert().values(
                room=caller.code, id=game_id, seats=seats, revision=0, **_stored(game, me)
            )
        )
    return show_game(caller, game_id)


def _stored(game: AnyGame, host: int) -> dict[str, Any]:
    summary = {
        "game": game.kind,
        "title": game.full_title,
        "host": host,
        "over": game.is_over,
        "seat": game.seat,
        "totals": list(game.totals),
    }
    return {
        "save": game.to_json(),
        "summary": summary | {"winners": [game.players.index(w) for w in game.winners]},
    }


def _row(caller: Caller, game_id: str) -> sa.Row[Any]:
    row = caller.db.execute(
        games.select().where(games.c.room == caller.code, games.c.id == game_id)
    ).first()
    if not row:
        raise Refused(
            "The teacher has deleted this game, with one of its players' data.", limits.NO_ROOM
        )
    return row


def show_game(caller: Caller, game_id: str) -> dict[str, Any]:
    row = _row(caller, game_id)
    seat = row.seats.index(caller.student) if caller.student in row.seats else None
    return {"save": row.save, "revision": row.revision, "seat": seat, "settings": caller.settings}


def move(caller: Caller, game_id: str, request: Mapping[str, Any]) -> dict[str, Any]:
    """`move` is a move's text, `roll` or `undo`. One that names an old revision changes nothing."""
    me, row = caller.must_play(), _row(caller, game_id)
    text, table = check_text(request.get("move"), "A move", 200), Table[AnyGame](_loaded(row.save))
    game, done = table.game, False
    if request.get("revision") == row.revision:
        mover = game.movers[-1] if text == "undo" and game.moves else game.player
        if row.seats[game.players.index(mover)] != me:
            raise Refused(f"That is up to {mover}.", limits.NOT_ALLOWED)
        if len(game.moves) >= limits.MOVES:
            raise Refused(f"A game in a room ends after {limits.MOVES:,} moves.", limits.CONFLICT)
        if text in ("roll", "undo"):
            table.roll() if text == "roll" else table.undo()
        elif game.awaits_roll and not caller.settings["typed_rolls"]:
            raise Refused("In this room the server rolls the dice.", limits.NOT_ALLOWED)
        else:
            table.play(text)
        unchanged = (
            games.c.room == caller.code,
            games.c.id == game_id,
            games.c.revision == row.revision,
        )
        changes = _stored(table.game, row.summary["host"]) | {"revision": row.revision + 1}
        done = caller.db.execute(games.update().where(*unchanged).values(changes)).rowcount == 1
    return show_game(caller, game_id) | {"done": done}
