"""The class's pool of rolls. A batch has a name, so one that is sent again counts once."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from oddice.base.errors import InvalidInput, whole
from oddice.base.messages import tr
from oddice.chance.dice import generator
from oddice.course.work.records import Record
from oddice.inverted.odds.rolling import roll_faces
from oddice.rooms import limits
from oddice.rooms.answers import POOL, WORK, Answer, Request, rolls_topic
from oddice.rooms.checks import check_roll, check_text
from oddice.rooms.database import queries
from oddice.rooms.database.store import Caller
from oddice.rooms.limits import Refused

_BATCHES = ("batch", "typed", "tapped")
TOO_MANY = tr("A room takes up to {n} rolls from each student.", n=limits.ROLLS_PER_STUDENT)


def answer(caller: Caller, request: Request) -> Answer:
    """Rolls from outside a lesson."""
    student, rolls = caller.must_play(), request.body.get("rolls")
    if not isinstance(rolls, list):
        raise InvalidInput(tr("That is not work that a room takes."))
    if not _add(caller, request.body.get("batch"), len(rolls), lambda: rolls):
        raise Refused(TOO_MANY, limits.CONFLICT)
    return Answer({}, changed={WORK, POOL, rolls_topic(student)})


def add_batches(caller: Caller, records: Sequence[Record]) -> bool:
    """Those of an experiment that are for the pool. Says whether there was room for them all."""
    fitted, undone = True, {one.data["id"] for one in records if one.kind == "taken_back"}
    batches = (one.data for one in records if one.kind in _BATCHES and one.id not in undone)
    for data in (data for data in batches if "pool" in data):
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
