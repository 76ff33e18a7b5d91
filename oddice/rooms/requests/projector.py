"""What the teacher has chosen to project. A projector is sent that, and nothing else."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import tr
from oddice.rooms import limits
from oddice.rooms.checks import check_text
from oddice.rooms.database.schema import rooms
from oddice.rooms.database.store import PROJECTOR, Caller
from oddice.rooms.limits import Refused
from oddice.rooms.protocol import LOBBY, SETTINGS, Answer, Request, unknown
from oddice.rooms.requests.projected import VIEWS, choices

SHOWING = "projector"
AT_FIRST: dict[str, Any] = {
    "view": "join",
    "item": "",
    "answer": "",
    "revealed": False,
    "stage": 0,
    "names": False,
    "code": False,
}
"""`item` is the view's prediction, picture, question, game or ranking.

`answer` names a try at that question, as STUDENT/ID, and is not for the projector to know. `code`
keeps the code in a corner. `stage` counts what has been revealed about a question or its working.
"""
_OF_ONE_VIEW = {name: first for name, first in AT_FIRST.items() if name not in ("view", "code")}
_OF_A_LESSON = ("predictions", "pool", "answer")

_CHOSEN = sa.select(rooms.c.projector).where(rooms.c.code == sa.bindparam("code"))
_CHOOSE = rooms.update().where(rooms.c.code == sa.bindparam("room"))


def answer(caller: Caller, request: Request) -> Answer:
    match request.method, request.item:
        case "GET", "":
            return _showing(caller)
        case "GET", "choices":
            return choices(caller)
        case "GET", "chosen":
            caller.must_teach()
            return Answer(_chosen(caller), read={SETTINGS, SHOWING})
        case "PATCH", "":
            return Answer(_choose(caller, request.body), changed_urgently={SHOWING})
    raise unknown()


def follow_lesson(caller: Caller, changes: Mapping[str, Any]) -> None:
    """After a change of settings: another lesson starts with nothing revealed."""
    if changes.get("lesson", caller.settings["lesson"]) == caller.settings["lesson"]:
        return
    chosen = _chosen(caller)
    if chosen["view"] in _OF_A_LESSON:
        _keep(caller, chosen | _OF_ONE_VIEW | {"view": "join"})


def _chosen(caller: Caller) -> dict[str, Any]:
    return AT_FIRST | (caller.db.scalar(_CHOSEN, {"code": caller.code}) or {})


def _keep(caller: Caller, chosen: dict[str, Any]) -> None:
    caller.db.execute(_CHOOSE, {"room": caller.code, "projector": chosen})


def _choose(caller: Caller, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Whatever is shown next starts hidden, and without names."""
    caller.must_teach()
    for name, value in changes.items():
        is_known = name in AT_FIRST and type(value) is type(AT_FIRST[name])
        if not is_known or (name == "view" and value not in VIEWS):
            raise InvalidInput(
                tr(
                    "The projector has no choice {name} that takes {value}.",
                    name=quote(name),
                    value=quote(value),
                )
            )
        check_text(str(value), tr("What is projected"), limits.TEXT)
    before = _chosen(caller)
    moves_on = any(changes.get(name, before[name]) != before[name] for name in ("view", "item"))
    chosen = before | (_OF_ONE_VIEW if moves_on else {}) | dict(changes)
    _keep(caller, chosen)
    return chosen


def _showing(caller: Caller) -> Answer:
    if caller.student not in (None, PROJECTOR):
        raise Refused(tr("Only the teacher’s projector can show that."), limits.NOT_ALLOWED)
    chosen = _chosen(caller)
    chosen["names"] &= not caller.settings["names_hidden"]
    shown = VIEWS[chosen["view"]](caller, chosen)
    reply = chosen | {"room": caller.name, "lesson": caller.settings["lesson"]} | shown.reply
    if caller.student == PROJECTOR:
        del reply["answer"]
    return replace(shown, reply=reply, read={SETTINGS, SHOWING, LOBBY, *shown.read})
