"""The database, who is asking, and a room's settings. Each request is all or nothing."""

import hashlib
import hmac
import math
import secrets
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import tr
from oddice.practice.work.assignments import FOR_NOW, HOMEWORK, Assignment
from oddice.rooms import experiments, limits
from oddice.rooms.checks import check_text
from oddice.rooms.database import erasing, queries
from oddice.rooms.database.opening import open_database
from oddice.rooms.database.schema import rooms
from oddice.rooms.limits import DAY, Refused

# No vowels, so that no code is a word, and nothing that looks like something else.
ALPHABET = "BCDFGHJKMNPQRTVWX34679"
CODE_LENGTH = 6
PROJECTOR = 0
"""In place of a student's id, for a page that may only show what the teacher has chosen."""
SETTINGS: dict[str, Any] = {
    "lesson": "2",
    "paused": False,
    "hold": 0,
    "hints_locked": False,
    "names_hidden": False,
    "predictions_shown": False,
    "typed_rolls": False,
    "closed_to_newcomers": False,
    "sent_to": "",
    "times_sent": 0,
    "times_tailored": 0,
    "resumed": 0,
    "link_kept": True,
    FOR_NOW: {},
    HOMEWORK: {},
    experiments.SENT: [],
}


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
    name: str
    projector_key: str
    student: int | None
    nickname: str | None
    owner: str
    """Of the student's records."""
    now: int

    def must_teach(self) -> None:
        if self.student is not None:
            raise Refused(tr("Only the teacher can do that."), limits.NOT_ALLOWED)

    def must_play(self, even_in_a_pause: bool = False) -> int:
        if self.student is None:
            raise Refused(tr("Join the room with a nickname to do that."), limits.NOT_ALLOWED)
        if self.settings["paused"] and not even_in_a_pause:
            raise Refused(tr("Your teacher has paused the class."), limits.PAUSED)
        return self.student

    def rows(self, query: sa.Executable, **values: object) -> Sequence[Any]:
        """What a query finds in this room."""
        return self.db.execute(query, {"code": self.code, **values}).all()

    def rolls_held(self) -> int:
        return int(self.db.execute(queries.ROLLS_HELD, {"student": self.student}).scalar_one())

    def roster(self) -> dict[int, str]:
        return {row.id: row.nickname for row in self.rows(queries.STUDENTS)}

    def may_know_whose(self, student: int) -> bool:
        return self.student is None or self.student == student


class Store:
    def __init__(self, url: str | sa.URL, clock: Callable[[], float] = time.time) -> None:
        self._engine, self._clock = open_database(url), clock
        self._db: sa.Connection | None = None
        self._last_sweep: int | None = None

    def now(self) -> int:
        return int(self._clock())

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
            found = db.execute(queries.ROOM_AND_SEAT, {"code": code, "hashed": hashed}).first()
            if not found:
                raise _not_in()
            key_hash, kept, expires, name, student, nickname, owner = found
            projector_key = digest(f"projector {key_hash}")[:32]
            if student is None and hmac.compare_digest(digest(projector_key), hashed):
                student = PROJECTOR
            elif student is None and not hmac.compare_digest(key_hash, hashed):
                raise _not_in()
            if student is not None and expires <= self.now():
                raise closed(limits.CLOSED)
            settings = SETTINGS | kept
            room, seat = (expires, name, projector_key), (student, nickname, owner or "")
            yield Caller(db, code, settings, *room, *seat, self.now())

    def _empty_the_log(self) -> None:
        """SQLite's write-ahead log would keep deleted names and answers readable."""
        if self._engine.name == "sqlite":
            with closing(self._engine.raw_connection()) as connection:
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def sweep(self) -> None:
        """Note which rooms have closed, and erase those whose time is up."""
        now = self.now()
        with self.transaction() as db:
            erasing.sweep(db, now, self._last_sweep)
        self._last_sweep = now


def _not_in() -> Refused:
    return Refused(tr("This room has closed, or you are not in it."), limits.NOT_IN)


def closed(status: int) -> Refused:
    return Refused(tr("This room has closed. Your teacher can open it again."), status)


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH))


def free_code(db: sa.Connection, now: int, wanted: str = "") -> str:
    """A code for one more room: the `wanted` one, if no room has it."""
    taken = {row.code: row.expires for row in db.execute(sa.select(rooms.c.code, rooms.c.expires))}
    if sum(expires > now for expires in taken.values()) >= limits.ROOMS:
        full = tr("This server holds {n} rooms, its limit.", n=limits.ROOMS)
        raise Refused(full, limits.TOO_MANY)
    code = wanted or new_code()
    while code in taken:
        code = new_code()
    return code


def status(caller: Caller) -> dict[str, Any]:
    """All that a lesson needs to know."""
    return {
        "settings": caller.settings,
        "expires": caller.expires,
        "name": caller.name,
        "id": caller.student,
        "nickname": caller.nickname,
        "owner": caller.owner,
    }


def desk(caller: Caller) -> dict[str, Any]:
    """What every part of the teacher's page needs."""
    caller.must_teach()
    students = list(caller.roster().items())
    found_closed = caller.db.scalar(queries.FOUND_CLOSED, {"code": caller.code})
    return status(caller) | {
        "students": students,
        "projector_key": caller.projector_key,
        "days_left": math.ceil((caller.expires - caller.now) / DAY),
        "erased": erasing.date_of(caller.expires, found_closed, caller.now),
    }


def check_settings(settings: Mapping[str, Any]) -> None:
    for name, value in settings.items():
        if name not in SETTINGS or type(value) is not type(SETTINGS[name]):
            raise InvalidInput(
                tr(
                    "A room has no setting {name} that takes {value}.",
                    name=quote(name),
                    value=quote(value),
                )
            )
        if name in (FOR_NOW, HOMEWORK) and value:
            Assignment.read(value)
        elif name == experiments.SENT:
            experiments.check_list(value)
        else:
            check_text(str(value), tr("A setting"), 100)


def change_settings(caller: Caller, changes: Mapping[str, Any]) -> dict[str, Any]:
    caller.must_teach()
    check_settings(changes)
    settings = caller.settings | dict(changes)
    for name in (FOR_NOW, HOMEWORK):
        if changes.get(name):
            settings[name] = Assignment.read(changes[name])._replace(since=caller.now).written()
    caller.db.execute(rooms.update().where(rooms.c.code == caller.code).values(settings=settings))
    return {"settings": settings}
