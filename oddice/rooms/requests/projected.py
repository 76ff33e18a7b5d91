"""What each of the projector's views needs of the room. It has no name unless one is asked for."""

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

import sqlalchemy as sa

from oddice.course import number_of
from oddice.course.lessons import pooled_steps
from oddice.course.parts.predictions import bars_in, in_words
from oddice.course.tailoring import Tailoring
from oddice.course.work.outline import Slot, outline
from oddice.course.work.records import Record, record_in
from oddice.games.results import numbered_players, renamed
from oddice.games.tournaments.formats import PLAYING
from oddice.rooms import tournaments
from oddice.rooms.challenges import is_on
from oddice.rooms.database import queries
from oddice.rooms.database.schema import games, students
from oddice.rooms.database.schema import records as work
from oddice.rooms.database.store import Caller
from oddice.rooms.protocol import POOL, WORK, Answer, game_topic
from oddice.rooms.requests import experimenting, marking, pooled
from oddice.rooms.tournaments import records

Chosen: TypeAlias = Mapping[str, Any]

_CODE: sa.BindParameter[str] = sa.bindparam("code")
_IN_LESSON = (
    students.c.room == _CODE,
    work.c.student == students.c.id,
    work.c.owner == students.c.owner,
    work.c.lesson == sa.bindparam("lesson"),
    work.c.kind == sa.bindparam("kind"),
)
_IN_ROOMS_VERSION = work.c.version == ""
_STARTED = sa.select(sa.func.count(work.c.student.distinct())).where(*_IN_LESSON, _IN_ROOMS_VERSION)
_RECORDS = sa.select(work.c.student, *(work.c[name] for name in Record._fields)).where(*_IN_LESSON)
_OF_PART = _RECORDS.where(_IN_ROOMS_VERSION, work.c.step == sa.bindparam("step"))
_LATEST = (
    sa.select(sa.func.max(work.c.number)).where(*_IN_LESSON).group_by(work.c.student, work.c.step)
)
_SAMPLES = sa.select(work.c.data).where(work.c.number.in_(_LATEST.correlate(None)))
_SAVE = sa.select(games.c.save).where(games.c.room == _CODE, games.c.id == sa.bindparam("id"))


def _of_lesson(caller: Caller, query: sa.Executable, kind: str, **values: str) -> list[Any]:
    return list(caller.rows(query, lesson=caller.settings["lesson"], kind=kind, **values))


def _slot(caller: Caller, key: str) -> Slot | None:
    """None if it is from a notebook. A step may have been left out since it was answered."""
    if not (number := number_of(caller.settings["lesson"])):
        return None
    steps = outline(Tailoring(number, questions=marking.in_room(caller, number).questions))
    return next((slot for step in steps for slot in step.slots if slot.key == key), None)


def _nothing(caller: Caller, chosen: Chosen) -> Answer:
    return Answer({})


def _class(caller: Caller, chosen: Chosen) -> Answer:
    nicknames = list(caller.roster().values())
    return Answer({"seats": len(nicknames), "nicknames": nicknames if chosen["names"] else []})


def _predictions(caller: Caller, chosen: Chosen) -> Answer:
    """Each student's first. Sorted, so that their order doesn't say whose they are."""
    rows = _of_lesson(caller, _OF_PART, "prediction", step=chosen["item"])
    found = [(record_in(row), student) for student, *row in rows]
    found.sort(key=lambda one: (one[0].time, one[0].id), reverse=True)
    made = {student: record.data for record, student in found}.values()
    slot = _slot(caller, chosen["item"])
    asked = Counter((one.get("wording", ""), *one.get("options", ())) for one in made if not slot)
    prompt, *options = max(sorted(asked), key=asked.__getitem__, default=("",))
    if slot and slot.prediction and slot.key.startswith("guess-own-"):
        prompt = slot.prediction.question
    shown = (_predicted(one, slot.options if slot else options) for one in made)
    reply = {
        "started": _of_lesson(caller, _STARTED, "place")[0][0],
        "made": len(made),
        "prompt": prompt,
        "options": options,
        "predictions": sorted(shown, key=json.dumps) if chosen["revealed"] else [],
    }
    return Answer(reply, {WORK})


def _predicted(data: Mapping[str, Any], options: Sequence[str]) -> dict[str, Any]:
    """Where the options are known, no student's own words reach the wall."""
    if bars := bars_in(data):
        return {"bars": bars}
    if options and "options" in data:
        said = in_words(data, data["options"])
        return {"option": options.index(said)} if said in options else {}
    names = ("option",) if options else ("number", "text")
    return {name: data[name] for name in names if name in data}


def _answer(caller: Caller, chosen: Chosen) -> Answer:
    """The projector has the course's questions, in its own language. Others' words are sent."""
    rows = _of_lesson(caller, _OF_PART, "try", step=chosen["item"])
    found = [row for student, *row in rows if f"{student}/{row[0]}" == chosen["answer"]]
    if not found:
        return Answer({"tried": None}, {WORK})
    record, slot = record_in(found[0]), _slot(caller, chosen["item"])
    names = ("variant", "option", "text") if slot else ("wording", "text")
    tried = {name: record.data[name] for name in names if name in record.data}
    if slot and slot.versions and slot.key.startswith("own-"):
        question = slot.version(record.data["variant"])
        tried = {"wording": question.wording, "text": question.text_of(tried)}
    return Answer({"tried": tried}, {WORK})


def _pool(caller: Caller, chosen: Chosen) -> Answer:
    """A sample's `secret`, such as whether its die is loaded, waits to be revealed."""
    if pooled_steps(caller.settings["lesson"]):
        samples = [json.loads(data) for (data,) in _of_lesson(caller, _SAMPLES, "sample")]
        topic = WORK
    else:
        rolled: dict[int, list[list[int]]] = {}
        for student, result, count in caller.rows(queries.COUNTS):
            rolled.setdefault(student, []).append([result, count])
        samples, topic = [{"rolls": sorted(counts)} for counts in rolled.values()], POOL
    if not chosen["revealed"]:
        samples = [{name: v for name, v in s.items() if name != "secret"} for s in samples]
    reply = {"samples": sorted(samples, key=json.dumps)} | _authors_pool(caller, chosen)
    is_a_notebooks = reply["pooled"] or not number_of(caller.settings["lesson"])
    return Answer(reply, {topic, WORK} if is_a_notebooks else {topic})


def _authors_pool(caller: Caller, chosen: Chosen) -> dict[str, Any]:
    """The names of those that a notebook has pooled, and the counts of one if it is to be shown."""
    found = {f"step {step}": counts for step, counts in pooled.class_counts(caller).items()}
    by_default = None if number_of(caller.settings["lesson"]) else next(iter(found.values()), None)
    shown = found.get(chosen["item"]) if chosen["item"] else by_default
    return {
        "pooled": {item: counts.name for item, counts in found.items()},
        "counts": shown and (shown if chosen["revealed"] else shown._replace(exact={})).written(),
        "has_exact": bool(shown and shown.exact),
    }


def _bouts(caller: Caller, saves: bool = False) -> dict[str, records.Bout]:
    """The pairs' games in the latest round. One on the same dice would give those away."""
    tournament = records.find(caller)
    if not tournament or not tournament.is_paired:
        return {}
    every = records.bouts_of(caller, tournament, saves)
    playing = (bout for bout in every if bout.round == tournament.round)
    return {f"table {number}": bout for number, bout in enumerate(playing, 1)}


def _game(caller: Caller, chosen: Chosen) -> Answer:
    item = chosen["item"]
    if save := caller.db.scalar(_SAVE, {"code": caller.code, "id": item}):
        if not chosen["names"]:
            names = numbered_players(len(json.loads(save)["seats"]))
            save = renamed(save, [str(name) for name in names])
        return Answer({"save": save, "players": []}, {game_topic(item)})
    if (bout := _bouts(caller, saves=True).get(item)) and (latest := records.find(caller)):
        roster = caller.roster() if chosen["names"] else {}
        players = [roster.get(player, "") if player else "" for player in bout.players]
        reply = {"save": bout.save, "players": players}
        played_in = {"tournament": {"kind": latest.kind, "variant": latest.variant}}
        return Answer(reply | played_in, {bout.topic, tournaments.CALLS})
    return Answer({"save": "", "players": []}, {tournaments.CALLS})


def _tournament(caller: Caller, chosen: Chosen) -> Answer:
    standings = tournaments.standings(caller, revealed=chosen["revealed"])
    roster = caller.roster() if chosen["names"] else {}
    reply = {"standings": standings, "students": list(roster.items())}
    return Answer(reply, {tournaments.STANDINGS})


VIEWS: dict[str, Callable[[Caller, Chosen], Answer]] = {
    "join": _class,
    "predictions": _predictions,
    "pool": _pool,
    "answer": _answer,
    "question": _nothing,
    "experiment": experimenting.projected,
    "game": _game,
    "standings": _tournament,
    "decision": _tournament,
    "blank": _nothing,
}


def _tables(caller: Caller) -> list[list[Any]]:
    """The tournament's games that somebody came to, with their players and whether they ended."""
    tournament = records.find(caller)
    is_on_now = tournament is not None and tournament.phase == PLAYING
    return [
        [item, bout.players, bout.summary["over"] or not is_on_now]
        for item, bout in _bouts(caller).items()
        if any(here for who, here in zip(bout.players, bout.summary["here"], strict=True) if who)
    ]


def choices(caller: Caller) -> Answer:
    """For the teacher: the games that could be shown."""
    caller.must_teach()
    listed = [game._asdict() for game in caller.rows(queries.GAMES) if is_on(game.summary)]
    topics = {WORK, tournaments.CALLS, tournaments.STANDINGS}
    return Answer({"games": listed, "tables": _tables(caller)}, topics)
