"""Which browsers hold a seat. Each makes its own token, and the room keeps only its hash."""

import secrets
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.rooms.checks import check_text
from oddice.rooms.database.schema import devices, students
from oddice.rooms.database.store import Caller, digest

MOST = 20
"""For one seat, besides the browser that took it. One more signs out the earliest."""
TOPIC = "devices"
_MOST_EARLIER_TOKENS = 50
# No token has a hash that begins like this.
_VACANT = "0" * 32

_STUDENT: sa.BindParameter[int] = sa.bindparam("seat")
_IN_ROOM = students.c.room == sa.bindparam("code")
_HOLDERS = sa.union_all(
    sa.select(students.c.token_hash, students.c.id).where(
        _IN_ROOM, ~students.c.token_hash.startswith(_VACANT)
    ),
    sa.select(devices.c.token_hash, students.c.id).join(students).where(_IN_ROOM),
)
_ADD = devices.insert()
_SURPLUS = (
    sa.select(devices.c.token_hash)
    .where(devices.c.student == _STUDENT)
    .order_by(devices.c.since.desc())
    .offset(MOST - 1)
)
_DROP_ALL = devices.delete().where(devices.c.student == _STUDENT)
_DROP = _DROP_ALL.where(devices.c.token_hash == sa.bindparam("hashed"))
_VACATE = students.update().where(students.c.id == _STUDENT)
_VACATE_IF_HELD = _VACATE.where(students.c.token_hash == sa.bindparam("hashed"))


def vacant() -> str:
    """In place of a token's hash, for a seat that its first browser doesn't hold."""
    return _VACANT + secrets.token_hex(16)


def checked_tokens(token: Any, earlier: Any) -> list[str]:
    """A browser's earlier tokens, and then its new one."""
    if len(check_text(token, tr("A token"), 200)) < 32:
        raise InvalidInput(tr("A token is at least 32 random characters."))
    if not isinstance(earlier, list | tuple) or len(earlier) > _MOST_EARLIER_TOKENS:
        raise InvalidInput(tr("Earlier tokens are a list of up to {n}.", n=_MOST_EARLIER_TOKENS))
    return [*(check_text(old, tr("A token"), 200) for old in earlier), token]


def holders(db: sa.Connection, code: str) -> dict[str, int]:
    """The seat that each token holds, by the token's hash."""
    return {row.token_hash: row.id for row in db.execute(_HOLDERS, {"code": code})}


def holding(held: dict[str, int], student: int, tokens: Sequence[str]) -> str | None:
    return next((token for token in tokens if held.get(digest(token)) == student), None)


def sign_in(db: sa.Connection, student: int, token: str, now: int) -> None:
    for hashed in db.scalars(_SURPLUS, {"seat": student}).all():
        db.execute(_DROP, {"seat": student, "hashed": hashed})
    db.execute(_ADD, {"student": student, "token_hash": digest(token), "since": now})


def sign_out(db: sa.Connection, student: int, token: str) -> None:
    asked = {"seat": student, "hashed": digest(token)}
    db.execute(_DROP, asked)
    db.execute(_VACATE_IF_HELD, asked | {"token_hash": vacant()})


def sign_out_everywhere(caller: Caller, student: int) -> None:
    caller.db.execute(_DROP_ALL, {"seat": student})
    caller.db.execute(_VACATE, {"seat": student, "token_hash": vacant()})


def signed_in(caller: Caller) -> set[int]:
    """The students whose seat some browser holds."""
    return set(holders(caller.db, caller.code).values())
