"""Students who have done a lesson's experiments, for a projector to show."""

from oddice.course.lessons import pooled_steps
from oddice.course.work.log import Log
from oddice.course.work.records import Subject
from oddice.games.registry import load_game
from oddice.widgets import lessons

_BUS = {"tool": 2, "marked": [0, 1], "goes": 5, "least": 2, "tested": True}
_WORK = {
    1: {"predict": {"option": 0}, "experiment": [1, 10]},
    2: {"predict": {"bars": {n: min(n, 21 - n) for n in range(1, 21)}}, "roll-few": [10, 10]},
    3: {"experiment": [1, 10, 2000]},
    4: {"predict": {"option": 1}, "experiment": [1, 10, 1000, 10_000]},
    5: {"experiment": [1, 10, 3000]},
    6: {"experiment": [1, 10, 100, 5000]},
    7: {"experiment": [120], "verdict": {"option": 1}, "p-value": [1]},
    8: {"experiment": [1, 10, 50], "shuffle": [100]},
    9: {"experiment": [1, 10, 1000]},
    10: {"experiment": [60], "design": [("design", _BUS), 1000]},
    11: {"experiment": [1, 10, 500, ("switch", {"kept_out": True}), 500]},
    12: {"experiment": [1, 10, 300], "hidden": [12]},
}


def worked(number, seed, **work):
    """The lesson's parts by their keys.

    A part's work is a prediction's data, or a list of batches' sizes and of (kind, data).
    """
    lesson = lessons.guided(number)
    parts = {part.key: part for part in lesson._progress.parts}
    for key, done in (_WORK[number] | work).items():
        for n, one in enumerate([("prediction", done)] if isinstance(done, dict) else done or ()):
            if isinstance(one, int):
                parts[key].add("batch", size=one, seed=[seed, 0, n])
            else:
                parts[key].keep(one[0], **one[1])
    lesson.close()
    return parts


def samples_of(number, parts):
    return {key: parts[key].sample() for key in pooled_steps(str(number)) if parts[key].part.count}


def send(student, number, parts):
    kept = [(one.kind, one.step, one.data) for one in parts["warm-up"].progress.log.records]
    samples = (("sample", key, sample) for key, sample in samples_of(number, parts).items())
    post(student, number, ("place", "predict", {}), *kept, *samples)


def post(student, lesson, *done, version=""):
    """Each of `done` is a record's kind, step and data. Gives the records' ids."""
    log = Log(student.call("GET")["owner"], Subject(str(lesson), version))
    records = [log.add(kind, step, **data) for kind, step, data in done]
    written = [one.written() for one in records]
    reply = student.call("POST", "work", {"subject": log.subject, "records": written, "after": 0})
    assert not reply["refused"]
    return [one.id for one in records]


def sprint(student, moves=100):
    """Turns up for a tournament on the same dice, and plays it badly."""
    stage = student.call("GET", "bouts")["tournament"]
    which = {"id": stage["id"], "round": stage["round"]}
    bout = student.call("POST", "bouts", which)["bout"]
    for _ in range(moves):
        game = load_game(bout["save"])
        if game.is_over:
            break
        move = "roll" if game.awaits_roll else str(game.legal_moves()[-1])
        asked = {"move": move, "revision": bout["revision"]}
        if move.startswith("keep"):
            asked |= {"move": "keep", "lifted": [0, 1, 2, 3, 4]}
        bout = student.call("POST", "bouts", which | asked)["bout"]
