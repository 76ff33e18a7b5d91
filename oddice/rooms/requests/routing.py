"""What a room's members may ask of it, by HTTP or from a page, and which module answers."""

from typing import Any

from oddice.base.messages import tr
from oddice.rooms import limits, tournaments
from oddice.rooms.database import counting, store
from oddice.rooms.database.store import Caller
from oddice.rooms.limits import Refused
from oddice.rooms.protocol import LOBBY, SETTINGS, Answer, Request, unknown
from oddice.rooms.requests import (
    classwork,
    exam_setting,
    exam_sitting,
    experimenting,
    games,
    gradebook,
    grid,
    lifetime,
    played,
    pooled,
    pooling,
    projector,
    seats,
    skills,
    tailorings,
)


def answer(caller: Caller, request: Request) -> Answer:
    is_a_showing = request.method == "GET" and request.subject == "projector"
    if caller.student == store.PROJECTOR and not is_a_showing:
        raise Refused(tr("A projector’s link only shows the projector."), limits.NOT_ALLOWED)
    match request.method, request.subject:
        case "GET", "":
            return Answer(store.status(caller))
        case "PATCH", "":
            reply = store.change_settings(caller, _with_resuming(caller, request.body))
            projector.follow_lesson(caller, request.body)
            if "lesson" in request.body:
                counting.note_as_set(caller, caller.settings["lesson"])
            return Answer(reply, changed_urgently={SETTINGS})
        case "GET", "desk":
            return Answer(store.desk(caller), read={SETTINGS, LOBBY})
        case ("DELETE", "") | (_, "life" | "file"):
            return lifetime.answer(caller, request)
        case (_, "lobby" | "students" | "roster") | ("DELETE", "work"):
            return seats.answer(caller, request)
        case "POST", "work":
            return classwork.answer(caller, request)
        case _, "pool" | "rolls":
            return pooling.answer(caller, request)
        case "GET", "grid":
            return grid.answer(caller, request)
        case "GET", "skills":
            return skills.answer(caller, request)
        case _, "gradebook" | "marks" | "grades" | "hand-ins":
            return gradebook.answer(caller, request)
        case _, "exams":
            return exam_setting.answer(caller, request)
        case _, "sittings":
            return exam_sitting.answer(caller, request)
        case "POST", "data":
            return pooled.answer(caller, request)
        case _, "experiments":
            return experimenting.answer(caller, request)
        case _, "tailorings":
            return tailorings.answer(caller, request)
        case _, "projector":
            return projector.answer(caller, request)
        case _, "games" | "challenges" | "calls":
            return games.answer(caller, request)
        case "GET", "played":
            return played.answer(caller)
        case _, "tournaments" | "bouts":
            return tournaments.answer(caller, request)
    raise unknown()


def _with_resuming(caller: Caller, changes: dict[str, Any]) -> dict[str, Any]:
    """Time spent in a pause is not time spent stuck, whichever page ends the pause."""
    resumes = caller.settings["paused"] and changes.get("paused") is False
    return changes | {"resumed": caller.now} if resumes else changes
