"""Who is in a room: joining it, and being removed."""

import unicodedata
from typing import Any

from oddice.errors import InvalidInput, quote
from oddice.game import check_name
from oddice.rooms import limits, queries
from oddice.rooms.answers import LOBBY, SETTINGS, Answer, Request, game_topic, rolls_topic, unknown
from oddice.rooms.limits import Refused
from oddice.rooms.schema import entries, games, rolls, students
from oddice.rooms.store import Caller, Store, digest, status
from oddice.rooms.work import check_text

_MOST_EARLIER_TOKENS = 50


def answer(caller: Caller, request: Request) -> Answer:
    match request.method, request.subject:
        case "GET", "lobby":
            seen = lobby(caller)
            own_games = {game_topic(game["id"]) for game in seen["games"]}
            return Answer(seen, read={SETTINGS, LOBBY, rolls_topic(caller.student), *own_games})
        case "DELETE", "students" | "work":
            student = int(request.item) if request.item.isdecimal() else 0
            reply = remove_student(caller, student, keep_seat=request.subject == "work")
            return Answer(reply, changed_urgently={SETTINGS})
    raise unknown()


def join(store: Store, code: str, nickname: Any, token: Any, earlier: Any = ()) -> dict[str, str]:
    """The student's device makes the token, so that a repeated request joins only once.

    If one of the device's `earlier` tokens holds the nickname, the answer gives that `token`.
    """
    nickname = _checked_nickname(nickname)
    if len(check_text(token, "A token", 200)) < 32:
        raise InvalidInput("A token is at least 32 random characters.")
    if not isinstance(earlier, list | tuple) or len(earlier) > _MOST_EARLIER_TOKENS:
        raise InvalidInput(f"Earlier tokens are a list of up to {_MOST_EARLIER_TOKENS}.")
    held = {digest(check_text(old, "A token", 200)): old for old in earlier}
    with store.transaction() as db:
        if not (room := db.execute(queries.ROOM, {"code": code, "now": store.now()}).first()):
            raise Refused(f"There is no room {quote(code)}. Check the code.", limits.NO_ROOM)
        present = db.execute(queries.STUDENTS, {"code": code}).all()
        joined = {"code": code, "lesson": room.settings["lesson"]}
        for student in present:
            if student.token_hash in held and _folded(student.nickname) == _folded(nickname):
                return joined | {"token": held[student.token_hash]}
        if not any(student.token_hash == digest(token) for student in present):
            if _folded(nickname) in {_folded(student.nickname) for student in present}:
                raise Refused(
                    f"Someone here is already called {quote(nickname)}. Choose another nickname.",
                    limits.CONFLICT,
                )
            if len(present) >= limits.STUDENTS:
                raise Refused(f"This room is full: it holds {limits.STUDENTS}.", limits.CONFLICT)
            seat = {"room": code, "nickname": nickname, "token_hash": digest(token)}
            db.execute(queries.ADD_STUDENT, seat)
    return joined


def _is_invisible(text: str) -> bool:
    """Unicode's categories that begin with C are controls, and those with Z are spaces."""
    return all(unicodedata.category(letter).startswith(("C", "Z")) for letter in text)


def _checked_nickname(nickname: Any) -> str:
    if isinstance(nickname, str) and _is_invisible(nickname):
        raise InvalidInput("Your nickname is blank. Type a name for your class to see.")
    return check_text(" ".join(check_name(nickname).split()), "A nickname", limits.NICKNAME)


def _folded(nickname: str) -> str:
    return unicodedata.normalize("NFKC", nickname).casefold()


def lobby(caller: Caller) -> dict[str, Any]:
    """For a student's own page: the class, their games, and how many rolls they have added."""
    return status(caller) | {
        "students": list(caller.roster().items()),
        "games": [
            game._asdict() for game in caller.rows(queries.GAMES) if caller.student in game.seats
        ],
        "rolled": caller.held(queries.ROLLS_HELD),
    }


def remove_student(caller: Caller, student: int, keep_seat: bool = False) -> dict[str, Any]:
    """Their rolls, answers and games go. With `keep_seat` they stay in the room."""
    caller.must_teach()
    db = caller.db
    if student in caller.roster():
        for game in caller.rows(queries.GAMES):
            if student in game.seats:
                db.execute(games.delete().where(games.c.room == caller.code, games.c.id == game.id))
        for table in (rolls, entries):
            db.execute(table.delete().where(table.c.student == student))
        if keep_seat:
            times = caller.clearings.get(str(student), 0) + 1
            caller.keep(caller.settings, caller.clearings | {str(student): times})
        else:
            db.execute(students.delete().where(students.c.id == student))
        db.info["erased"] = True
    return {}
