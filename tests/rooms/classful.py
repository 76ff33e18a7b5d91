"""Students who have done a lesson's experiments, for a projector to show."""

from oddice.registry import load_game
from oddice.widgets import lessons
from tests.widgets.user import User

_WORK = {
    1: {"predict": "They are the same", "experiment": [1, 10]},
    2: {"predict": {f"bar{n}": str(min(n, 21 - n)) for n in range(1, 21)}, "roll-few": [10, 10]},
    3: {"experiment": [1, 10, 2000]},
    4: {"predict": "Exactly 2/6", "experiment": [1, 10, 1000, 10_000]},
    5: {"experiment": [1, 10, 3000]},
    6: {"experiment": [1, 10, 100, 5000]},
    7: {"experiment": [120], "verdict": "One is loaded", "p-value": [1]},
    8: {"experiment": [1, 10, 50], "shuffle": [100]},
}


def worked(number, seed, **work):
    """The lesson's parts by their keys."""
    lesson = lessons.guided(number)
    saved = {"version": 2, "seed": seed, "parts": _WORK[number] | work}
    User(lesson, saved=saved | {"steps": list(lesson.titles)})
    parts = {part.key: part for part in lesson._progress.parts}
    lesson.close()
    return parts


def send(student, number, parts):
    entries = [e._replace(lesson=str(number)) for part in parts.values() for e in part.entries()]
    rolls = {name: batch for part in parts.values() for name, batch in part.rolls().items()}
    place = [str(number), "step", "step", "", "", "2 of 12", "", ""]
    student.call("POST", "work", {"entries": [place, *map(list, entries)], "rolls": rolls})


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
