"""Rooms and their students. Each public method is one transaction, and checks who is asking."""

import hashlib
import hmac
import secrets
import time
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from oddice.errors import InvalidInput, quote
from oddice.game import check_name
from oddice.rooms import limits
from oddice.rooms.limits import Refused
from oddice.rooms.schema import entries, games, open_database, rolls, rooms, students
from oddice.rooms.work import Entry, check_entry, check_roll, check_text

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

    def roster(self) -> dict[int, str]:
        query = sa.select(students.c.id, students.c.nickname).where(students.c.room == self.code)
        return {row.id: row.nickname for row in self.db.execute(query.order_by(students.c.id))}

    def everyones(self, table: sa.Table, *columns: Any) -> Any:
        return (
            sa.select(*columns)
            .select_from(table.join(students))
            .where(students.c.room == self.code)
        )


class Store:
    def __init__(self, url: str | sa.URL, clock: Callable[[], float] = time.time) -> None:
        self._engine, self._clock = open_database(url), clock

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def caller(self, code: str, secret: str) -> Iterator[Caller]:
        """Without a right secret, a room that exists looks like one that doesn't."""
        with self._engine.begin() as db:
            room, hashed = self._room(db, code), digest(secret)
            mine = (students.c.room == code) & (students.c.token_hash == hashed)
            student = db.scalar(sa.select(students.c.id).where(mine))
            if not room or (student is None and not hmac.compare_digest(room.key_hash, hashed)):
                raise Refused("This room has closed, or you are not in it.", limits.NOT_IN)
            settings = SETTINGS | room.settings
            clearings = settings.pop(_CLEARINGS, {})
            yield Caller(db, code, settings, room.expires, student, clearings)
            erased = db.info.pop("erased", False)
        if erased:
            self._empty_the_log()

    def _empty_the_log(self) -> None:
        """SQLite's write-ahead log would keep deleted names and answers readable."""
        if self._engine.name == "sqlite":
            with closing(self._engine.raw_connection()) as connection:
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def open_room(self, lesson: Any) -> dict[str, str]:
        settings, key = {"lesson": check_text(lesson, "The lesson", 100)}, secrets.token_urlsafe(24)
        with self._engine.begin() as db:
            taken = set(db.scalars(sa.select(rooms.c.code)))
            if len(taken) >= limits.ROOMS:
                raise Refused(
                    f"This server holds {limits.ROOMS} rooms, its limit.", limits.TOO_MANY
                )
            while (code := "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))) in taken:
                pass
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
        with self._engine.begin() as db:
            if not (room := self._room(db, code)):
                raise Refused(f"There is no room {quote(code)}. Check the code.", limits.NO_ROOM)
            present = db.execute(students.select().where(students.c.room == code)).all()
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
                db.execute(
                    students.insert().values(room=code, nickname=nickname, token_hash=digest(token))
                )
        return joined

    def sweep(self) -> None:
        """Delete the rooms that have expired."""
        with self._engine.begin() as db:
            db.execute(rooms.delete().where(rooms.c.expires <= self._clock()))
        self._empty_the_log()

    def _room(self, db: sa.Connection, code: str) -> sa.Row[Any] | None:
        return db.execute(
            rooms.select().where(rooms.c.code == code, rooms.c.expires > self._clock())
        ).first()


def _checked_nickname(nickname: Any) -> str:
    if isinstance(nickname, str) and all(unicodedata.category(c)[0] in "CZ" for c in nickname):
        raise InvalidInput("Your nickname is blank. Type a name for your class to see.")
    return check_text(" ".join(check_name(nickname).split()), "A nickname", limits.NICKNAME)


def _folded(nickname: str) -> str:
    return unicodedata.normalize("NFKC", nickname).casefold()


def status(caller: Caller) -> dict[str, Any]:
    """What a student's page asks for every second or two."""
    nickname = caller.db.scalar(
        sa.select(students.c.nickname).where(students.c.id == caller.student)
    )
    return {
        "settings": caller.settings,
        "expires": caller.expires,
        "id": caller.student,
        "nickname": nickname,
        "cleared": caller.times_cleared,
    }


def overview(caller: Caller) -> dict[str, Any]:
    """Everyone sees the pooled rolls. Only the teacher sees whose they are, and the answers."""
    by = rolls.c.student, rolls.c.result
    counts = caller.db.execute(caller.everyones(rolls, *by, sa.func.count()).group_by(*by)).all()
    mine = caller.student
    listed = sa.select(games.c.id, games.c.seats, games.c.summary).where(
        games.c.room == caller.code
    )
    return status(caller) | {
        "students": list(caller.roster().items()),
        "counts": [[who if mine in (None, who) else None, *rest] for who, *rest in counts],
        "entries": (
            []
            if mine
            else [list(row) for row in caller.db.execute(caller.everyones(entries, entries))]
        ),
        "games": [row._asdict() for row in caller.db.execute(listed.order_by(games.c.id))],
    }


def all_rolls(caller: Caller) -> dict[str, Any]:
    query = caller.everyones(
        rolls, rolls.c.student, students.c.nickname, rolls.c.dice, rolls.c.result
    )
    rows = caller.db.execute(query.order_by(rolls.c.student, rolls.c.batch, rolls.c.number))
    return {
        "rolls": [
            [name if caller.student in (None, who) else None, *rest] for who, name, *rest in rows
        ]
    }


def save_work(caller: Caller, work: Mapping[str, Any]) -> dict[str, Any]:
    """A batch of rolls has an id, so one that is sent again counts once.

    Work that says it dates from before the student's data was `cleared` is not taken.
    """
    db = caller.db
    batches, written = work.get("rolls", {}), work.get("entries", [])
    if (
        not isinstance(batches, dict)
        or not isinstance(written, list)
        or not all(isinstance(b, list) for b in batches.values())
    ):
        raise InvalidInput("That is not work that a room takes.")
    # A game on the student's own device can't be paused, so its result may come at any time.
    only_results = not batches and all(check_entry(entry).kind == "game" for entry in written)
    me = caller.must_play(even_in_a_pause=only_results)
    if work.get("cleared") not in (None, caller.times_cleared):
        return status(caller)

    def held(table: sa.Table) -> int:
        return db.scalar(sa.select(sa.func.count()).where(table.c.student == me)) or 0

    too_many = Refused(
        f"A room takes up to {limits.ROLLS:,} rolls and {limits.ENTRIES} answers from each"
        " student.",
        limits.CONFLICT,
    )
    if (
        len(written) > limits.ENTRIES
        or sum(len(batch) or 1 for batch in batches.values()) > limits.ROLLS
    ):
        raise too_many
    names = [check_text(name, "A batch's id", 64) for name in batches]
    known = (
        set(
            db.scalars(
                sa.select(rolls.c.batch).where(rolls.c.student == me, rolls.c.batch.in_(names))
            )
        )
        if names
        else ()
    )
    new = [
        {"student": me, "batch": name, "number": number, "dice": dice, "result": result}
        for name in names
        if name not in known
        for number, (dice, result) in enumerate(map(check_roll, batches[name]))
    ]
    if new:
        db.execute(rolls.insert(), new)
    for entry in map(check_entry, written):
        same = (
            entries.c[name] == value for name, value in zip(Entry._fields[:3], entry, strict=False)
        )
        db.execute(entries.delete().where(entries.c.student == me, *same))
        db.execute(entries.insert().values(student=me, **entry._asdict()))
    if (new and held(rolls) > limits.ROLLS) or (written and held(entries) > limits.ENTRIES):
        raise too_many
    return status(caller)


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
        for game in db.execute(
            sa.select(games.c.id, games.c.seats).where(games.c.room == caller.code)
        ).all():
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
