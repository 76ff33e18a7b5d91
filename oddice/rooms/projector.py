"""What the teacher has chosen to project. A projector is sent that, and nothing else."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any

import sqlalchemy as sa

from oddice.course.samples import pooled_steps
from oddice.errors import InvalidInput, quote
from oddice.rooms import limits, queries
from oddice.rooms.answers import LOBBY, POOL, SETTINGS, WORK, Answer, Request, game_topic, unknown
from oddice.rooms.limits import Refused
from oddice.rooms.schema import entries, games, rooms, students
from oddice.rooms.store import PROJECTOR, Caller
from oddice.rooms.work import check_text
from oddice.text.messages import tr

SHOWING = "projector"
VIEWS = ("join", "predictions", "pool", "answer", "game", "standings", "decision", "blank")
AT_FIRST: dict[str, Any] = {
    "view": "join",
    "item": "",
    "question": "",
    "answer": "",
    "revealed": False,
    "names": False,
    "code": False,
}
"""`item` is the view's prediction, picture, question or game. `code` keeps the code in a corner."""
_OF_ONE_VIEW = {name: AT_FIRST[name] for name in ("item", "question", "answer", "revealed")}
_OF_A_LESSON = ("predictions", "pool", "answer")

_CODE: sa.BindParameter[str] = sa.bindparam("code")
_IN_LESSON = (
    students.c.room == _CODE,
    entries.c.student == students.c.id,
    entries.c.lesson == sa.bindparam("lesson"),
    entries.c.kind == sa.bindparam("kind"),
)
_CHOSEN = sa.select(rooms.c.projector).where(rooms.c.code == _CODE)
_CHOOSE = rooms.update().where(rooms.c.code == sa.bindparam("room"))
_STARTED = sa.select(sa.func.count()).where(*_IN_LESSON)
_SAMPLES = sa.select(entries.c.more).where(*_IN_LESSON)
_LABELS = (
    sa.select(entries.c.label, sa.func.min(entries.c.prompt))
    .where(*_IN_LESSON)
    .group_by(entries.c.label)
)
_UNDER_LABEL = sa.select(
    entries.c.prompt, entries.c.first, entries.c.text, entries.c.outcome, entries.c.detail
).where(*_IN_LESSON, entries.c.label == sa.bindparam("label"))
_SAVE = sa.select(games.c.save).where(games.c.room == _CODE, games.c.id == sa.bindparam("id"))


def answer(caller: Caller, request: Request) -> Answer:
    match request.method, request.item:
        case "GET", "":
            return _showing(caller)
        case "GET", "choices":
            return _choices(caller)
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


def forget_answer(caller: Caller) -> None:
    """When a student's work is erased, as the copy of an answer may be theirs."""
    chosen = _chosen(caller)
    if chosen["answer"]:
        _keep(caller, chosen | {"question": "", "answer": ""})


def _chosen(caller: Caller) -> dict[str, Any]:
    return AT_FIRST | (caller.db.scalar(_CHOSEN, {"code": caller.code}) or {})


def _keep(caller: Caller, chosen: dict[str, Any]) -> None:
    caller.db.execute(_CHOOSE, {"room": caller.code, "projector": chosen})


def _choose(caller: Caller, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Whatever is shown next starts hidden."""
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


def _of_lesson(caller: Caller, query: sa.Executable, kind: str, label: str = "") -> list[Any]:
    asked = {"code": caller.code, "lesson": caller.settings["lesson"], "kind": kind, "label": label}
    return list(caller.db.execute(query, asked))


def _showing(caller: Caller) -> Answer:
    if caller.student not in (None, PROJECTOR):
        raise Refused(tr("Only the teacher’s projector can show that."), limits.NOT_ALLOWED)
    chosen = _chosen(caller)
    shown: dict[str, Any] = {}
    topics: set[str] = set()
    match chosen["view"]:
        case "join":
            shown, topics = _class(caller, chosen), {LOBBY}
        case "predictions":
            shown, topics = _predictions(caller, chosen), {LOBBY, WORK}
        case "pool":
            shown, topics = _pool(caller, chosen), {LOBBY, WORK, POOL}
        case "answer":
            topics = {LOBBY}
        case "game":
            shown, topics = _game(caller, chosen), {LOBBY, game_topic(chosen["item"])}
    room = {"room": caller.name, "lesson": caller.settings["lesson"]}
    return Answer(chosen | room | shown, read={SETTINGS, SHOWING, *topics})


def _class(caller: Caller, chosen: dict[str, Any]) -> dict[str, Any]:
    nicknames = list(caller.roster().values())
    return {"seats": len(nicknames), "nicknames": nicknames if chosen["names"] else []}


def _predictions(caller: Caller, chosen: dict[str, Any]) -> dict[str, Any]:
    """Sorted, so that their order doesn't say whose they are."""
    made = _of_lesson(caller, _UNDER_LABEL, "prediction", chosen["item"])
    prompts = Counter(row.prompt for row in made).most_common(1)
    return {
        "started": _of_lesson(caller, _STARTED, "step")[0][0],
        "made": len(made),
        "prompt": prompts[0][0] if prompts else "",
        "predictions": sorted([row.text, row.detail] for row in made if chosen["revealed"]),
    }


def _pool(caller: Caller, chosen: dict[str, Any]) -> dict[str, Any]:
    """A sample's `secret`, such as whether its die is loaded, waits to be revealed."""
    if pooled_steps(caller.settings["lesson"]):
        samples = [_sample(row.more) for row in _of_lesson(caller, _SAMPLES, "sample")]
    else:
        rolled: dict[int, list[list[int]]] = {}
        for student, result, count in caller.rows(queries.COUNTS):
            rolled.setdefault(student, []).append([result, count])
        samples = [{"rolls": sorted(counts)} for counts in rolled.values()]
    if not chosen["revealed"]:
        samples = [{name: v for name, v in s.items() if name != "secret"} for s in samples]
    return {"samples": sorted(samples, key=json.dumps)}


def _sample(text: str) -> dict[str, Any]:
    try:
        sample = json.loads(text, parse_constant=str, parse_float=str)
    except (ValueError, RecursionError):
        return {}
    return sample if isinstance(sample, dict) else {}


def _game(caller: Caller, chosen: dict[str, Any]) -> dict[str, Any]:
    save = caller.db.scalar(_SAVE, {"code": caller.code, "id": chosen["item"]})
    return {"save": save if chosen["names"] or not save else _without_names(save)}


def _without_names(save: str) -> str:
    game = json.loads(save)
    for number, seat in enumerate(game["seats"], 1):
        seat["name"] = tr("Player {n}", n=number)
    return json.dumps(game)


def _choices(caller: Caller) -> Answer:
    """For the teacher: what else the present view could show."""
    caller.must_teach()
    chosen = _chosen(caller)
    choices: dict[str, Any] = {"labels": [], "answers": [], "games": []}
    kind = "answer" if chosen["view"] == "answer" else "prediction"
    choices["labels"] = sorted(map(list, _of_lesson(caller, _LABELS, kind)))
    if chosen["view"] == "answer":
        given = _of_lesson(caller, _UNDER_LABEL, "answer", chosen["item"])
        choices["answers"] = sorted(list(row[:4]) for row in given)
    if chosen["view"] == "game":
        choices["games"] = [game._asdict() for game in caller.rows(queries.GAMES)]
    return Answer(choices, read={SETTINGS, SHOWING, LOBBY, WORK})
