"""The games that a class has played outside its tournaments, for the teacher's page."""

import json
from typing import Any

import sqlalchemy as sa

from oddice.rooms.challenges import is_on
from oddice.rooms.database import queries
from oddice.rooms.database.schema import records, students
from oddice.rooms.database.store import Caller
from oddice.rooms.protocol import LOBBY, SETTINGS, WORK, Answer

_MOST = 50
_ON_OWN_DEVICES = (
    sa.select(records.c.student, records.c.step, records.c.data)
    .join(students)
    .where(students.c.room == sa.bindparam("code"), records.c.kind == "result")
    .order_by(records.c.number.desc())
    .limit(_MOST)
)


def answer(caller: Caller) -> Answer:
    """Only the latest, as a term may hold thousands. A game's id begins with the time."""
    caller.must_teach()
    games = [game._asdict() for game in caller.rows(queries.GAMES) if is_on(game.summary)]
    rows, own = caller.rows(_ON_OWN_DEVICES), dict[tuple[int, str], Any]()
    for student, game_id, data in rows:
        # A game that was undone and ended again has a later result.
        own.setdefault((student, game_id), [student, json.loads(data)])
    is_cut = max(len(games), len(rows)) >= _MOST
    reply = {"games": games[::-1][:_MOST], "own": list(own.values()), "is_cut": is_cut}
    return Answer(reply, read={SETTINGS, LOBBY, WORK})
