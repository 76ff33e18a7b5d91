"""What a class has done, as its members may see it."""

from typing import Any

from oddice.rooms import queries
from oddice.rooms.answers import LOBBY, POOL, SETTINGS, WORK, Answer, Request, unknown
from oddice.rooms.store import Caller, status


def answer(caller: Caller, request: Request) -> Answer:
    match request.method, request.subject:
        case "GET", "pool":
            return Answer(pool(caller), read={SETTINGS, POOL})
        case "GET", "overview":
            return Answer(overview(caller), read={SETTINGS, LOBBY, POOL, WORK})
        case "GET", "rolls":
            return Answer(all_rolls(caller))
    raise unknown()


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
