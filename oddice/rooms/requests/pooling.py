"""The class's pool of rolls: adding to it, and what each member may see of it.

A batch has a name, so one that is sent again counts once. A student gets classmates' rolls only as
one tally, since their order would tell whose they are.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from oddice.base.errors import InvalidInput, whole
from oddice.base.messages import tr
from oddice.chance.dice import generator
from oddice.course.batches import batches_in
from oddice.course.work.records import Record
from oddice.inverted.odds.rolling import roll_faces
from oddice.rooms import limits
from oddice.rooms.checks import check_roll, check_text
from oddice.rooms.database import queries
from oddice.rooms.database.store import Caller
from oddice.rooms.limits import Refused
from oddice.rooms.protocol import POOL, SETTINGS, WORK, Answer, Request, rolls_topic, unknown

TOO_MANY = tr("A room takes up to {n} rolls from each student.", n=limits.ROLLS_PER_STUDENT)


def answer(caller: Caller, request: Request) -> Answer:
    match request.method, request.subject:
        case "POST", "rolls":
            return _take_rolls(caller, request)
        case "GET", "pool":
            return Answer(pool(caller), read={SETTINGS, POOL})
        case "GET", "rolls":
            return Answer(all_rolls(caller, int(request.item) if request.item.isdecimal() else 0))
    raise unknown()


def pool(caller: Caller) -> dict[str, Any]:
    """Everyone sees the pooled rolls. Only the teacher sees whose they are."""
    named, others = [], Counter[int]()
    for student, result, count in caller.rows(queries.COUNTS):
        if caller.may_know_whose(student):
            named.append([student, result, count])
        else:
            others[result] += count
    return {"counts": named + [[None, result, others[result]] for result in sorted(others)]}


def all_rolls(caller: Caller, first: int = 0) -> dict[str, Any]:
    """From the student `first` on. A big room gives a part, and says who is `next`."""
    rolls: list[list[Any]] = []
    for student, nickname in caller.roster().items():
        if student < first or not caller.may_know_whose(student):
            continue
        if len(rolls) >= limits.ROLLS_PER_STUDENT:
            return {"rolls": rolls, "next": student}
        found = caller.db.execute(queries.ROLLS_OF, {"student": student})
        rolls += ([nickname, dice, result] for dice, result in found)
    if caller.student is None:
        return {"rolls": rolls}
    others = caller.rows(queries.OTHERS_TALLY, student=caller.student)
    return {"rolls": rolls, "others": [list(row) for row in others]}


def _take_rolls(caller: Caller, request: Request) -> Answer:
    """Rolls from outside a lesson."""
    student, rolls = caller.must_play(), request.body.get("rolls")
    if not isinstance(rolls, list):
        raise InvalidInput(tr("That is not work that a room takes."))
    if not _add(caller, request.body.get("batch"), len(rolls), lambda: rolls):
        raise Refused(TOO_MANY, limits.CONFLICT)
    return Answer({}, changed={WORK, POOL, rolls_topic(student)})


def add_batches(caller: Caller, records: Sequence[Record]) -> bool:
    """Those of an experiment that are for the pool. Says whether there was room for them all."""
    fitted = True
    for data in (one.data for one in batches_in(records) if "pool" in one.data):
        with suppress(InvalidInput):
            fitted &= _add(caller, data["pool"], data.get("size", 1), partial(_rolls_in, data))
    return fitted


def _rolls_in(data: Mapping[str, Any]) -> list[Any]:
    if "seed" not in data:
        return [data.get("faces") or data.get("value")]
    seed = [whole(part, tr("The seed"), 0, 2**53) for part in data["seed"]]
    return list(roll_faces(data["size"], generator(*seed or [0])).tolist())


def _add(caller: Caller, name: Any, size: int, rolls: Callable[[], list[Any]]) -> bool:
    which = {"student": caller.student, "batch": check_text(name, tr("A batch's id"), 64)}
    if size < 1 or caller.db.execute(queries.BATCH_HELD, which).first():
        return True
    if caller.rolls_held() + size > limits.ROLLS_PER_STUDENT:
        return False
    rows = [
        which | {"number": number, "dice": dice, "result": result}
        for number, (dice, result) in enumerate(map(check_roll, rolls()))
    ]
    caller.db.execute(queries.ADD_ROLLS, rows)
    return True
