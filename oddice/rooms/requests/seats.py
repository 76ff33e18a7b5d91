"""Who sits where: joining a room, returning with a personal code, and leaving."""

import hmac
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from oddice.base.errors import quote
from oddice.base.messages import tr
from oddice.games.names import folded
from oddice.practice.work.assignments import FOR_NOW
from oddice.rooms import limits
from oddice.rooms.database import devices, queries, sittings
from oddice.rooms.database.store import Caller, Store, closed, digest, status
from oddice.rooms.exams import OPEN
from oddice.rooms.experiments import open_in
from oddice.rooms.limits import Refused
from oddice.rooms.names import checked_nickname
from oddice.rooms.protocol import (
    LOBBY,
    SETTINGS,
    Answer,
    Request,
    game_topic,
    rolls_topic,
    unknown,
    work_topic,
)
from oddice.rooms.requests import roster


class NameTaken(Refused):
    """The seat may be the newcomer's own, which its personal code would show."""


def answer(caller: Caller, request: Request) -> Answer:
    student = int(request.item) if request.item.isdecimal() else 0
    match request.method, request.subject:
        case "GET", "lobby":
            seen = lobby(caller)
            own_games = {game_topic(game["id"]) for game in seen["games"]}
            return Answer(seen, read={SETTINGS, LOBBY, rolls_topic(caller.student), *own_games})
        case "DELETE", "lobby":
            devices.sign_out(caller.db, caller.must_play(), request.secret)
            # The device's other tabs must stop showing this student to the next one.
            own_pages = {work_topic(caller.student), rolls_topic(caller.student)}
            return Answer({}, read=set(), changed={devices.TOPIC, *own_pages})
        case "GET", "roster":
            return Answer(roster.show(caller), read={SETTINGS, LOBBY, devices.TOPIC})
        case "POST", "roster":
            reply = roster.add(caller, request.body.get("names"))
            return Answer(reply, changed={LOBBY} if reply["added"] else set())
        case "GET", "students":
            return Answer(roster.holdings(caller, student))
        case "PATCH", "students":
            return Answer(roster.change(caller, student, request.body), changed_urgently={SETTINGS})
        case "DELETE", "students" | "work":
            reply = roster.erase(caller, student, keep_seat=request.subject == "work")
            return Answer(reply, changed_urgently={SETTINGS})
    raise unknown()


def no_room(code: str) -> Refused:
    words = tr("There is no room {code}. Check the code.", code=quote(code))
    return Refused(words, limits.NO_ROOM)


def wrong_code() -> Refused:
    words = tr("That personal code is not right. Check it, or ask your teacher to show you yours.")
    return Refused(words, limits.NOT_IN)


def _room(db: sa.Connection, code: str) -> sa.Row[Any] | None:
    return db.execute(queries.ROOM, {"code": code}).first()


def _open_room(store: Store, db: sa.Connection, code: str) -> sa.Row[Any]:
    if not (room := _room(db, code)):
        raise no_room(code)
    if room.expires <= store.now():
        raise closed(limits.CONFLICT)
    return room


def _seated(
    db: sa.Connection, room: sa.Row[Any], nickname: str, personal_code: str, token: str
) -> dict[str, str]:
    seat = {"nickname": nickname, "personal_code": personal_code, "token": token}
    if OPEN in sittings.phases(db, room.code):
        seat["landing"] = "room/test"
    elif open_in(room.settings):
        seat["landing"] = "room/experiment"
    elif room.settings.get(FOR_NOW):
        seat["landing"] = "practice"
    return {"code": room.code, "lesson": room.settings["lesson"]} | seat


def join(store: Store, code: str, nickname: Any, token: Any, earlier: Any = ()) -> dict[str, str]:
    """The student's device makes the token, so that a repeated request joins only once.

    If one of the device's `earlier` tokens holds the nickname, the answer gives that `token`.
    """
    nickname, tokens = checked_nickname(nickname), devices.checked_tokens(token, earlier)
    with store.transaction() as db:
        room = _open_room(store, db, code)
        present = db.execute(queries.STUDENTS, {"code": code}).all()
        held = devices.holders(db, code)
        namesakes = [row for row in present if folded(row.nickname) == folded(nickname)]
        for row in namesakes:
            if own := devices.holding(held, row.id, tokens):
                return _seated(db, room, row.nickname, row.personal_code, own)
        for row in present:
            if devices.holding(held, row.id, [token]):
                return _seated(db, room, row.nickname, row.personal_code, token)
        if namesakes:
            words = tr(
                "Someone here is already called {name}. If that is you, use your personal code."
                " If not, choose another nickname.",
                name=quote(nickname),
            )
            raise NameTaken(words, limits.CONFLICT)
        _check_there_is_room(room, len(present))
        personal_code = roster.new_personal_code({row.personal_code for row in present})
        seat = {"nickname": nickname, "token_hash": digest(token), "personal_code": personal_code}
        db.execute(queries.ADD_STUDENT, {"room": code} | seat)
        return _seated(db, room, nickname, personal_code, token)


def _check_there_is_room(room: sa.Row[Any], students: int) -> None:
    if room.settings.get("closed_to_newcomers"):
        words = tr(
            "Your teacher has closed this room to newcomers. Use your personal code, or ask your"
            " teacher for one."
        )
        raise Refused(words, limits.CONFLICT)
    if students >= limits.STUDENTS:
        raise Refused(tr("This room is full: it holds {n}.", n=limits.STUDENTS), limits.CONFLICT)


def seats_in(store: Store, code: str) -> Sequence[sa.Row[Any]] | None:
    """None if there is no such room."""
    with store.transaction() as db:
        if not _room(db, code):
            return None
        return db.execute(queries.STUDENTS, {"code": code}).all()


def opened_by(personal_code: str, seats: Sequence[sa.Row[Any]]) -> sa.Row[Any] | None:
    typed = personal_code.encode()
    return next((s for s in seats if hmac.compare_digest(s.personal_code.encode(), typed)), None)


def come_back(store: Store, code: str, personal_code: str, tokens: list[str]) -> dict[str, str]:
    """Gives the seat to the last of the `tokens`, unless one of them holds it already.

    Whoever calls this limits the guessing.
    """
    with store.transaction() as db:
        room = _open_room(store, db, code)
        seat = opened_by(personal_code, db.execute(queries.STUDENTS, {"code": code}).all())
        if not seat:
            raise wrong_code()
        held = devices.holders(db, code)
        if not (token := devices.holding(held, seat.id, tokens)):
            token = tokens[-1]
            if other_seat := held.get(digest(token)):
                devices.sign_out(db, other_seat, token)
            devices.sign_in(db, seat.id, token, store.now())
        return _seated(db, room, seat.nickname, personal_code, token)


def leave(store: Store, code: str, token: str) -> bool:
    """Whether the token held a seat."""
    with store.transaction() as db:
        if student := devices.holders(db, code).get(digest(token)):
            devices.sign_out(db, student, token)
        return bool(student)


def lobby(caller: Caller) -> dict[str, Any]:
    """For a student's own page: the class, their games, their rolls and their personal code."""
    present = caller.rows(queries.STUDENTS)
    return status(caller) | {
        "students": [(row.id, row.nickname) for row in present],
        "games": [
            game._asdict() for game in caller.rows(queries.GAMES) if caller.student in game.seats
        ],
        "has_exams": bool(sittings.phases(caller.db, caller.code)),
        "rolled": caller.rolls_held(),
        "personal_code": next((r.personal_code for r in present if r.id == caller.student), ""),
    }
