"""The copies that let a student carry on from another device. Only their student reads them.

A copy is text that the room doesn't look into. It is replaced only by a page that has seen it.
"""

import re
from typing import Any, NamedTuple

import sqlalchemy as sa

from oddice.errors import InvalidInput
from oddice.rooms import limits, quick
from oddice.rooms.answers import SETTINGS, Answer, Request, unknown
from oddice.rooms.schema import copies
from oddice.rooms.store import Caller, status
from oddice.rooms.work import check_text
from oddice.text.messages import tr

_OWN = copies.c.student == sa.bindparam("whose")
_NAMED = _OWN, copies.c.name == sa.bindparam("called")
_SIZES = sa.select(copies.c.name, copies.c.revision, sa.func.length(copies.c.data).label("size"))
_ALL = _SIZES.where(_OWN)
_REVISIONS = sa.select(copies.c.name, copies.c.revision).where(_OWN)
_ONE = sa.select(copies.c.revision, copies.c.data).where(*_NAMED)
_ADD = copies.insert()
_REPLACE = copies.update().where(*_NAMED, copies.c.revision == sa.bindparam("seen"))


class Offer(NamedTuple):
    name: str
    seen: int
    """The revision that the page's work carries on from. 0 is no copy at all."""
    data: str | None
    """None if the page has nothing new to keep."""


class Receipt(NamedTuple):
    outcome: str
    """One of "kept", "behind" (the page must first read the room's copy) and "full"."""
    revision: int


def topic(student: int | None) -> str:
    return f"copies of {student}"


def answer(caller: Caller, request: Request) -> Answer:
    if request.method != "GET":
        raise unknown()
    student = caller.must_play(even_in_a_pause=True)
    reply = status(caller)
    if request.item:
        found = quick.run(caller.db, _ONE, {"whose": student, "called": request.item}).fetchall()
        reply["revision"], reply["data"] = found[0] if found else (0, "")
    else:
        reply["revisions"] = dict(quick.run(caller.db, _REVISIONS, {"whose": student}).fetchall())
    return Answer(reply, read={SETTINGS, topic(student)})


def check_offer(fields: Any) -> Offer:
    match fields:
        case [str(name), int(seen), data] if re.fullmatch(r"\w{1,32}", name, re.ASCII):
            text = None if data is None else check_text(data, tr("A copy"), limits.COPY)
            return Offer(name, seen, text)
    raise InvalidInput(tr("That is not a copy that a room takes."))


def keep(caller: Caller, offer: Offer) -> Receipt:
    db, (name, seen, data) = caller.db, offer
    held = quick.run(db, _ALL, {"whose": caller.student}).fetchall()
    old = next((revision for called, revision, _ in held if called == name), None)
    others = [size for called, _, size in held if called != name]
    revision, which = old or 0, {"whose": caller.student, "called": name}
    if seen != revision:
        is_a_repeat = old is not None and db.execute(_ONE, which).one().data == data
        return Receipt("kept" if is_a_repeat else "behind", revision)
    if data is None:
        return Receipt("kept", revision)
    if len(others) >= limits.COPIES or len(data) + sum(others) > limits.COPIES_IN_ALL:
        return Receipt("full", revision)
    new = {"revision": revision + 1, "data": data, "saved": caller.now}
    if old is None:
        quick.run(db, _ADD, new | {"student": caller.student, "name": name})
    elif not quick.run(db, _REPLACE, new | which | {"seen": seen}).rowcount:
        # Another server on the same database got there first.
        return Receipt("behind", revision + 1)
    return Receipt("kept", revision + 1)
