"""Rooms and their students. Each public method is all or nothing, and checks who is asking."""

import hashlib
import hmac
import secrets
import time
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from oddice.errors import InvalidInput, quote
from oddice.game import check_name
from oddice.rooms import limits, queries
from oddice.rooms.limits import Refused
from oddice.rooms.schema import entries, games, open_database, rolls, rooms, students
from oddice.rooms.work import check_entry, check_roll, check_text

# No vowels, so that no code is a word, and nothing that looks like something else.
ALPHABET = "BCDFGHJKMNPQRTVWX34679"
CODE_LENGTH = 6
SETTINGS: dict[str, Any] = {
    "lesson": "2",
    "paused": False,
    "hold": 0,
    "hints_locked": False,
    "names_hidden": False,
    "predictions_shown": False,
    "typed_rolls": False,
}
# Kept beside a room's settings: how often each student's data has been cleared.
_CLEARINGS = "clearings"
_MOST_EARLIER_TOKENS = 50


def digest(secret: str) -> str:
    """Secrets are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@dataclass(frozen=True)
class Caller:
    """Someone who has shown a key or a token. `student` is None for the teacher."""

    db: sa.Connection
    code: str
    settings: dict[str, Any]
    expires: int
    student: int | None
    nickname: str | None
    clearings: dict[str, int]

    def must_teach(self) -> None:
        if self.student is not None:
            raise Refused("Only the teacher can do that.", limits.NOT_ALLOWED)

    def must_play(self, even_in_a_pause: bool = False) -> int:
        if self.student is None:
            raise Refused("Join the room with a nickname to do that.", limits.NOT_ALLOWED)
        if self.settings["paused"] and not even_in_a_pause:
            raise Refused("Your teacher has paused the class.", limits.PAUSED)
        return self.student

    @property
    def times_cleared(self) -> int:
        return self.clearings.get(str(self.student), 0)

    def keep(self, settings: dict[str, Any], clearings: dict[str, int]) -> None:
        kept = settings | {_CLEARINGS: clearings}
        self.db.execute(rooms.update().where(rooms.c.code == self.code).values(settings=kept))

    def rows(self, query: sa.Executable) -> Sequence[Any]:
        """What a query finds in this room."""
        return self.db.execute(query, {"code": self.code}).all()

    def held(self, count: sa.Select[Any]) -> int:
        return self.db.scalar(count, {"student": self.student}) or 0

    def roster(self) -> dict[int, str]:
        return {row.id: row.nickname for row in self.rows(queries.STUDENTS)}

    def may_know_whose(self, student: int) -> bool:
        return self.student is None or self.student == student


class Store:
    def __init__(self, url: str | sa.URL, clock: Callable[[], float] = time.time) -> None:
        self._engine, self._clock = open_database(url), clock
        self._db: sa.Connection | None = None

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        """Calls made inside it share one commit. A store is for one thread at a time."""
        if self._db:
            yield self._db
            return
        try:
            with self._engine.begin() as self._db:
                yield self._db
                erased = self._db.info.pop("erased", False)
        finally:
            self._db = None
        if erased:
            self._empty_the_log()

    @contextmanager
    def caller(self, code: str, secret: str) -> Iterator[Caller]:
        """Without a right secret, a room that exists looks like one that doesn't."""
        with self.transaction() as db:
            hashed = digest(secret)
            asked = self._open_now(code) | {"hashed": hashed}
            found = db.execute(queries.ROOM_AND_SEAT, asked).first()
            if not found or (found.id is None and not hmac.compare_digest(found.key_hash, hashed)):
                raise Refused("This room has closed, or you are not in it.", limits.NOT_IN)
            settings = SETTINGS | found.settings
            clearings = settings.pop(_CLEARINGS, {})
            yield Caller(db, code, settings, found.expires, found.id, found.nickname, clearings)

    def _empty_the_log(self) -> None:
        """SQLite's write-ahead log would keep deleted names and answers readable."""
        if self._engine.name == "sqlite":
            with closing(self._engine.raw_connection()) as connection:
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def open_room(self, lesson: Any) -> dict[str, str]:
        settings, key = {"lesson": check_text(lesson, "The lesson", 100)}, secrets.token_urlsafe(24)
        with self.transaction() as db:
            taken = set(db.scalars(sa.select(rooms.c.code)))
            if len(taken) >= limits.ROOMS:
                raise Refused(
                    f"This server holds {limits.ROOMS} rooms, its limit.", limits.TOO_MANY
                )
            code = _new_code()
            while code in taken:
                code = _new_code()
            expires = int(self._clock()) + limits.DAYS * 86_400
            db.execute(
                rooms.insert().values(
                    code=code, key_hash=digest(key), settings=settings, expires=expires
                )
            )
        return {"code": code, "key": key}

    def join(self, code: str, nickname: Any, token: Any, earlier: Any = ()) -> dict[str, str]:
        """The student's device makes the token, so that a repeated request joins only once.

        If one of the device's `earlier` tokens holds the nickname, the answer gives that `token`.
        """
        nickname = _checked_nickname(nickname)
        if len(check_text(token, "A token", 200)) < 32:
            raise InvalidInput("A token is at least 32 random characters.")
        if not isinstance(earlier, list | tuple) or len(earlier) > _MOST_EARLIER_TOKENS:
            raise InvalidInput(f"Earlier tokens are a list of up to {_MOST_EARLIER_TOKENS}.")
        held = {digest(check_text(old, "A token", 200)): old for old in earlier}
        with self.transaction() as db:
            if not (room := db.execute(queries.ROOM, self._open_now(code)).first()):
                raise Refused(f"There is no room {quote(code)}. Check the code.", limits.NO_ROOM)
            present = db.execute(queries.STUDENTS, {"code": code}).all()
            joined = {"code": code, "lesson": room.settings["lesson"]}
            for student in present:
                if student.token_hash in held and _folded(student.nickname) == _folded(nickname):
                    return joined | {"token": held[student.token_hash]}
            if not any(student.token_hash == digest(token) for student in present):
                if _folded(nickname) in {_folded(student.nickname) for student in present}:
                    raise Refused(
                        f"Someone here is already called {quote(nickname)}. Choose another"
                        " nickname.",
                        limits.CONFLICT,
                    )
                if len(present) >= limits.STUDENTS:
                    raise Refused(
                        f"This room is full: it holds {limits.STUDENTS}.", limits.CONFLICT
                    )
                seat = {"room": code, "nickname": nickname, "token_hash": digest(token)}
                db.execute(queries.ADD_STUDENT, seat)
        return joined

    def sweep(self) -> None:
        """Delete the rooms that have expired."""
        with self.transaction() as db:
            db.execute(rooms.delete().where(rooms.c.expires <= self._clock()))
            db.info["erased"] = True

    def _open_now(self, code: str) -> dict[str, Any]:
        return {"code": code, "now": int(self._clock())}


def _new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))


def _is_invisible(text: str) -> bool:
    """Unicode's categories that begin with C are controls, and those with Z are spaces."""
    return all(unicodedata.category(letter).startswith(("C", "Z")) for letter in text)


def _checked_nickname(nickname: Any) -> str:
    if isinstance(nickname, str) and _is_invisible(nickname):
        raise InvalidInput("Your nickname is blank. Type a name for your class to see.")
    return check_text(" ".join(check_name(nickname).split()), "A nickname", limits.NICKNAME)


def _folded(nickname: str) -> str:
    return unicodedata.normalize("NFKC", nickname).casefold()


def status(caller: Caller) -> dict[str, Any]:
    """All that a lesson needs to know."""
    return {
        "settings": caller.settings,
        "expires": caller.expires,
        "id": caller.student,
        "nickname": caller.nickname,
        "cleared": caller.times_cleared,
    }


def lobby(caller: Caller) -> dict[str, Any]:
    """For a student's own page: the class, their games, and how many rolls they have added."""
    return status(caller) | {
        "students": list(caller.roster().items()),
        "games": [
            game._asdict() for game in caller.rows(queries.GAMES) if caller.student in game.seats
        ],
        "rolled": caller.held(queries.ROLLS_HELD),
    }


def pool(caller: Caller) -> dict[str, Any]:
    """Everyone sees the pooled rolls. Only the teacher sees whose they are."""
    counts = [
        [student if caller.may_know_whose(student) else None, result, count]
        for student, result, count in caller.rows(queries.COUNTS)
    ]
    return {"counts": counts}


def overview(caller: Caller) -> dict[str, Any]:
    """The whole room. Only the teacher sees the answers."""
    written = caller.rows(queries.ALL_ENTRIES) if caller.student is None else ()
    return {
        **status(caller),
        **pool(caller),
        "students": list(caller.roster().items()),
        "entries": [list(row) for row in written],
        "games": [game._asdict() for game in caller.rows(queries.GAMES)],
    }


def all_rolls(caller: Caller) -> dict[str, Any]:
    rows = [
        [nickname if caller.may_know_whose(student) else None, dice, result]
        for student, nickname, dice, result in caller.rows(queries.ALL_ROLLS)
    ]
    return {"rolls": rows}


def save_work(caller: Caller, work: Mapping[str, Any]) -> dict[str, Any]:
    """A batch of rolls has an id, so one that is sent again counts once.

    Work that says it dates from before the student's data was `cleared` is not taken.
    """
    batches, written = work.get("rolls", {}), work.get("entries", [])
    if (
        not isinstance(batches, dict)
        or not isinstance(written, list)
        or not all(isinstance(b, list) for b in batches.values())
    ):
        raise InvalidInput("That is not work that a room takes.")
    # A game on the student's own device can't be paused, so its result may come at any time.
    only_results = not batches and all(check_entry(entry).kind == "game" for entry in written)
    caller.must_play(even_in_a_pause=only_results)
    if work.get("cleared") not in (None, caller.times_cleared):
        return status(caller)
    # An empty batch counts as one roll, so that there can't be any number of them.
    offered = sum(max(len(batch), 1) for batch in batches.values())
    if len(written) > limits.ENTRIES or offered > limits.ROLLS_PER_STUDENT:
        raise _too_much()
    if batches:
        _add_rolls(caller, batches)
    if written:
        _put_entries(caller, written)
    return status(caller)


def _add_rolls(caller: Caller, batches: dict[str, list[Any]]) -> None:
    names = [check_text(name, "A batch's id", 64) for name in batches]
    asked = {"student": caller.student, "names": names}
    known = set(caller.db.scalars(queries.BATCHES_HELD, asked))
    new = [
        {"student": caller.student, "batch": name, "number": number, "dice": dice, "result": result}
        for name in names
        if name not in known
        for number, (dice, result) in enumerate(map(check_roll, batches[name]))
    ]
    if new:
        caller.db.execute(queries.ADD_ROLLS, new)
        if caller.held(queries.ROLLS_HELD) > limits.ROLLS_PER_STUDENT:
            raise _too_much()


def _put_entries(caller: Caller, written: list[Any]) -> None:
    rows = [{"student": caller.student} | check_entry(fields)._asdict() for fields in written]
    caller.db.execute(queries.PUT_ENTRIES, rows)
    if caller.held(queries.ENTRIES_HELD) > limits.ENTRIES:
        raise _too_much()


def _too_much() -> Refused:
    return Refused(
        f"A room takes up to {limits.ROLLS_PER_STUDENT:,} rolls and {limits.ENTRIES} answers from"
        " each student.",
        limits.CONFLICT,
    )


def change_settings(caller: Caller, changes: Mapping[str, Any]) -> dict[str, Any]:
    caller.must_teach()
    for name, value in changes.items():
        if name not in SETTINGS or type(value) is not type(SETTINGS[name]):
            raise InvalidInput(f"A room has no setting {quote(name)} that takes {quote(value)}.")
        check_text(str(value), "A setting", 100)
    settings = caller.settings | dict(changes)
    caller.keep(settings, caller.clearings)
    return {"settings": settings}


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


def delete_room(caller: Caller) -> dict[str, Any]:
    caller.must_teach()
    caller.db.execute(rooms.delete().where(rooms.c.code == caller.code))
    caller.db.info["erased"] = True
    return {}
