"""What a room's members may ask of it, by HTTP or from a page, and which module answers."""

from oddice.rooms import classwork, games, lifetime, overview, seats, store
from oddice.rooms.answers import LOBBY, SETTINGS, Answer, Request, unknown
from oddice.rooms.store import Caller


def answer(caller: Caller, request: Request) -> Answer:
    match request.method, request.subject:
        case "GET", "":
            return Answer(store.status(caller))
        case "PATCH", "":
            return Answer(store.change_settings(caller, request.body), changed_urgently={SETTINGS})
        case "GET", "desk":
            return Answer(store.desk(caller), read={SETTINGS, LOBBY})
        case "DELETE", "":
            return lifetime.answer(caller, request)
        case (_, "lobby" | "students") | ("DELETE", "work"):
            return seats.answer(caller, request)
        case "POST", "work":
            return classwork.answer(caller, request)
        case _, "pool" | "overview" | "rolls":
            return overview.answer(caller, request)
        case _, "games":
            return games.answer(caller, request)
    raise unknown()
