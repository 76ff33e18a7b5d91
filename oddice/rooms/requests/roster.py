"""The teacher's class list: adding, renaming and erasing students, and their personal codes."""

import json
import secrets
from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

import sqlalchemy as sa

from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import tr
from oddice.course.work.log import Log
from oddice.course.work.owners import once_cleared
from oddice.course.work.records import Subject
from oddice.games.names import folded
from oddice.rooms import limits, tournaments
from oddice.rooms.challenges import is_on
from oddice.rooms.database import devices, queries
from oddice.rooms.database.logs import HeldLog
from oddice.rooms.database.schema import games, records, rolls, sittings, students
from oddice.rooms.database.store import ALPHABET, Caller
from oddice.rooms.limits import Refused
from oddice.rooms.names import PERSONAL_CODE_LENGTH, checked_nickname, is_invisible

_STUDENT: sa.BindParameter[int] = sa.bindparam("seat")
_IS_THE_GAME = games.c.room == sa.bindparam("code"), games.c.id == sa.bindparam("game")
_CHANGE = students.update().where(students.c.id == _STUDENT)
_REMOVE = students.delete().where(students.c.id == _STUDENT)
_ERASURES = [
    table.delete().where(table.c.student == _STUDENT) for table in (rolls, records, sittings)
]
_SAVE = sa.select(games.c.save).where(*_IS_THE_GAME)
_CHANGE_GAME = games.update().where(*_IS_THE_GAME).values(revision=games.c.revision + 1)
_DELETE_GAME = games.delete().where(*_IS_THE_GAME)


def new_personal_code(taken: Collection[str]) -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(PERSONAL_CODE_LENGTH))
        if code not in taken:
            return code


def _seat(row: sa.Row[Any]) -> dict[str, Any]:
    return {"id": row.id, "nickname": row.nickname, "personal_code": row.personal_code}


def find(caller: Caller, student: int | str) -> sa.Row[Any]:
    for row in caller.rows(queries.STUDENTS):
        if str(row.id) == str(student):
            found: sa.Row[Any] = row
            return found
    raise Refused(tr("That student is no longer in the room."), limits.NO_ROOM)


def _games_of(caller: Caller, student: int) -> list[sa.Row[Any]]:
    return [game for game in caller.rows(queries.GAMES) if student in game.seats]


def _checked(name: Any) -> str:
    if isinstance(name, str) and is_invisible(name):
        raise InvalidInput(tr("A student’s name can’t be blank."))
    return checked_nickname(name)


def show(caller: Caller) -> dict[str, Any]:
    caller.must_teach()
    held = Counter(devices.holders(caller.db, caller.code).values())
    rows = caller.rows(queries.STUDENTS)
    return {"students": [_seat(row) | {"devices": held[row.id]} for row in rows]}


def add(caller: Caller, names: Any) -> dict[str, Any]:
    """A seat for each name that has none. Only its personal code opens it."""
    caller.must_teach()
    if not isinstance(names, list) or len(names) > limits.STUDENTS:
        raise InvalidInput(tr("A class list has up to {n} names.", n=limits.STUDENTS))
    wanted, present = [_checked(name) for name in names], caller.rows(queries.STUDENTS)
    seated, codes = {folded(row.nickname) for row in present}, {r.personal_code for r in present}
    new = []
    for name in wanted:
        if folded(name) not in seated:
            seated.add(folded(name))
            codes.add(code := new_personal_code(codes))
            seat = {"nickname": name, "personal_code": code, "token_hash": devices.vacant()}
            new.append({"room": caller.code} | seat)
    if new and len(present) + len(new) > limits.STUDENTS:
        raise Refused(
            tr(
                "That would make {n} students, and a room holds {most}. Nobody was added.",
                n=len(present) + len(new),
                most=limits.STUDENTS,
            ),
            limits.CONFLICT,
        )
    if new:
        caller.db.execute(queries.ADD_STUDENT, new)
    seats = {folded(row.nickname): _seat(row) for row in caller.rows(queries.STUDENTS)}
    return {"seats": [seats[folded(name)] for name in wanted], "added": len(new)}


def change(caller: Caller, student: int, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Takes a new `nickname`, or the `old_code` to replace, so that asking twice resets once."""
    caller.must_teach()
    if not changes or changes.keys() - {"nickname", "old_code"}:
        raise InvalidInput(tr("Give a student’s new nickname, or the personal code to replace."))
    row = find(caller, student)
    if "nickname" in changes:
        _rename(caller, student, _checked(changes["nickname"]))
    if changes.get("old_code") == row.personal_code:
        code = new_personal_code({other.personal_code for other in caller.rows(queries.STUDENTS)})
        caller.db.execute(_CHANGE, {"seat": student, "personal_code": code})
        devices.sign_out_everywhere(caller, student)
    return _seat(find(caller, student))


def _rename(caller: Caller, student: int, nickname: str) -> None:
    others = {folded(name) for key, name in caller.roster().items() if key != student}
    if folded(nickname) in others:
        raise Refused(
            tr("Someone here is already called {name}.", name=quote(nickname)), limits.CONFLICT
        )
    caller.db.execute(_CHANGE, {"seat": student, "nickname": nickname})
    for game in _games_of(caller, student):
        # As JSON, since replaying a term's games would hold up every other room.
        asked = {"code": caller.code, "game": game.id}
        save = json.loads(caller.db.scalar(_SAVE, asked))
        if nickname not in [seat["name"] for seat in save["seats"]]:
            save["seats"][game.seats.index(student)]["name"] = nickname
            caller.db.execute(_CHANGE_GAME, asked | {"save": json.dumps(save, ensure_ascii=False)})
    caller.db.info["erased"] = True


def holdings(caller: Caller, student: int) -> dict[str, Any]:
    """What erasing a student would cost, and whose games would go too."""
    caller.must_teach()
    find(caller, student)
    played = [game for game in _games_of(caller, student) if is_on(game.summary)]
    return {
        "rolls": caller.db.scalar(queries.ROLLS_HELD, {"student": student}),
        "games": len(played),
        "rivals": sorted({seat for game in played for seat in game.seats} - {student}),
    }


def erase(caller: Caller, student: int, keep_seat: bool = False) -> dict[str, Any]:
    """All their work goes. With `keep_seat` they stay in the room, on the same devices."""
    caller.must_teach()
    if student not in caller.roster():
        return {}
    for game in _games_of(caller, student):
        caller.db.execute(_DELETE_GAME, {"code": caller.code, "game": game.id})
    tournaments.forget(caller, student)
    for erasure in _ERASURES:
        caller.db.execute(erasure, {"seat": student})
    if keep_seat:
        _start_a_new_log(caller, student)
    else:
        caller.db.execute(_REMOVE, {"seat": student})
    caller.db.info["erased"] = True
    return {}


def _start_a_new_log(caller: Caller, student: int) -> None:
    """The lesson starts from its first step, wherever the class was last sent."""
    owner = once_cleared(find(caller, student).owner)
    caller.db.execute(_CHANGE, {"seat": student, "owner": owner})
    if caller.settings["sent_to"]:
        log = Log(owner, Subject(caller.settings["lesson"]))
        log.add("followed", times=caller.settings["times_sent"])
        HeldLog(caller, student, owner, log.subject).add(log.records)
