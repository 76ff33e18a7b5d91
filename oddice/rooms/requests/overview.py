"""What a class has done, as its members may see it.

A student gets classmates' rolls only as one tally, since their order would tell whose they are.
"""

from collections import Counter
from typing import Any

from oddice.rooms import limits
from oddice.rooms.answers import POOL, SETTINGS, Answer, Request, unknown
from oddice.rooms.database import queries
from oddice.rooms.database.store import Caller


def answer(caller: Caller, request: Request) -> Answer:
    match request.method, request.subject:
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
