"""What each of the projector's views needs of the room. It has no name unless one is asked for."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

import sqlalchemy as sa

from oddice.course.samples import pooled_steps
from oddice.rooms import queries, tournaments
from oddice.rooms.answers import POOL, WORK, Answer, game_topic
from oddice.rooms.challenges import is_on
from oddice.rooms.game_words import numbered_players, renamed
from oddice.rooms.schema import games, students
from oddice.rooms.schema import records as work
from oddice.rooms.store import Caller
from oddice.rooms.tournaments import records
from oddice.tournaments.formats import ODICEY, PLAYING

Chosen: TypeAlias = Mapping[str, Any]

_CODE: sa.BindParameter[str] = sa.bindparam("code")
_IN_LESSON = (
    students.c.room == _CODE,
    work.c.student == students.c.id,
    work.c.lesson == sa.bindparam("lesson"),
    work.c.kind == sa.bindparam("kind"),
)
_HOW_MANY = sa.select(sa.func.count()).where(*_IN_LESSON)
_SAMPLES = sa.select(work.c.data).where(*_IN_LESSON)
_LABELS = (
    sa.select(work.c.step, sa.func.min(work.c.data))
    .where(*_IN_LESSON, work.c.data != "")
    .group_by(work.c.step)
)
_UNDER_LABEL = sa.select(work.c.data, work.c.data, work.c.data, work.c.data, work.c.data).where(
    *_IN_LESSON, work.c.step == sa.bindparam("label")
)
_SAVE = sa.select(games.c.save).where(games.c.room == _CODE, games.c.id == sa.bindparam("id"))


def _of_lesson(caller: Caller, query: sa.Executable, kind: str, label: str = "") -> list[Any]:
    asked = {"code": caller.code, "lesson": caller.settings["lesson"], "kind": kind, "label": label}
    return list(caller.db.execute(query, asked))


def _nothing(caller: Caller, chosen: Chosen) -> Answer:
    return Answer({})


def _class(caller: Caller, chosen: Chosen) -> Answer:
    nicknames = list(caller.roster().values())
    return Answer({"seats": len(nicknames), "nicknames": nicknames if chosen["names"] else []})


def _predictions(caller: Caller, chosen: Chosen) -> Answer:
    """Sorted, so that their order doesn't say whose they are."""
    made = _of_lesson(caller, _UNDER_LABEL, "prediction", chosen["item"])
    prompts = Counter(row.prompt for row in made).most_common(1)
    reply = {
        "started": _of_lesson(caller, _HOW_MANY, "step")[0][0],
        "made": len(made),
        "prompt": prompts[0][0] if prompts else "",
        "predictions": sorted([row.text, row.detail] for row in made if chosen["revealed"]),
    }
    return Answer(reply, {WORK})


def _pool(caller: Caller, chosen: Chosen) -> Answer:
    """A sample's `secret`, such as whether its die is loaded, waits to be revealed."""
    if pooled_steps(caller.settings["lesson"]):
        samples = [_sample(row.more) for row in _of_lesson(caller, _SAMPLES, "sample")]
        topic = WORK
    else:
        rolled: dict[int, list[list[int]]] = {}
        for student, result, count in caller.rows(queries.COUNTS):
            rolled.setdefault(student, []).append([result, count])
        samples, topic = [{"rolls": sorted(counts)} for counts in rolled.values()], POOL
    if not chosen["revealed"]:
        samples = [{name: v for name, v in s.items() if name != "secret"} for s in samples]
    return Answer({"samples": sorted(samples, key=json.dumps)}, {topic})


def _sample(text: str) -> dict[str, Any]:
    """Deep nesting and numbers that are not whole could not be sent on, so they are dropped."""
    try:
        sample = json.loads(text, parse_constant=str, parse_float=str)
    except (ValueError, RecursionError):
        return {}
    return sample if isinstance(sample, dict) and text.count("[") + text.count("{") < 60 else {}


def _bouts(caller: Caller, saves: bool = False) -> dict[str, records.Bout]:
    """The games in the latest round of Odicey. One on the same dice would give those away."""
    tournament = records.find(caller)
    if not tournament or tournament.kind != ODICEY:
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
    if bout := _bouts(caller, saves=True).get(item):
        roster = caller.roster() if chosen["names"] else {}
        players = [roster.get(player, "") if player else "" for player in bout.players]
        return Answer({"save": bout.save, "players": players}, {bout.topic, tournaments.CALLS})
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
    "answer": _nothing,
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


def choices(caller: Caller, chosen: Chosen) -> Answer:
    """For the teacher: what else the present view could show."""
    caller.must_teach()
    if chosen["view"] == "game":
        listed = [game._asdict() for game in caller.rows(queries.GAMES) if is_on(game.summary)]
        topics = {WORK, tournaments.CALLS, tournaments.STANDINGS}
        return Answer({"games": listed, "tables": _tables(caller)}, topics)
    kind = "answer" if chosen["view"] == "answer" else "prediction"
    given = _of_lesson(caller, _UNDER_LABEL, kind, chosen["item"]) if kind == "answer" else []
    labels = _of_lesson(caller, _LABELS, kind)
    reply = {"labels": sorted(map(list, labels)), "answers": sorted(list(r[:4]) for r in given)}
    return Answer(reply, {WORK})
