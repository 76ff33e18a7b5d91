"""What a room's members may ask of it, by HTTP or from a page, and whose news each request is."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Any

from oddice.rooms import games, limits, store
from oddice.rooms.limits import Refused
from oddice.rooms.store import Caller

# The topics that a page can follow. Each game, and each student's own rolls, is one too.
SETTINGS = "settings"
LOBBY = "lobby"
POOL = "pool"
WORK = "work"


@dataclass(frozen=True)
class Request:
    method: str
    code: str
    subject: str
    item: str
    secret: str
    body: dict[str, Any]


@dataclass(frozen=True)
class Answer:
    reply: dict[str, Any]
    read: Set[str] = frozenset({SETTINGS})
    changed: Set[str] = frozenset()
    """Told within about a second."""
    changed_urgently: Set[str] = frozenset()


def answer(caller: Caller, request: Request) -> Answer:
    item, body = request.item, request.body
    match request.method, request.subject:
        case "GET", "":
            return Answer(store.status(caller))
        case "GET", "lobby":
            lobby = store.lobby(caller)
            own_games = {_game(game["id"]) for game in lobby["games"]}
            return Answer(lobby, read={SETTINGS, LOBBY, _rolls_of(caller), *own_games})
        case "GET", "pool":
            return Answer(store.pool(caller), read={SETTINGS, POOL})
        case "GET", "overview":
            return Answer(store.overview(caller), read={SETTINGS, LOBBY, POOL, WORK})
        case "GET", "rolls":
            return Answer(store.all_rolls(caller))
        case "GET", "games":
            return Answer(games.show_game(caller, item), read={SETTINGS, _game(item)})
        case "POST", "work":
            changed = {WORK, POOL, _rolls_of(caller)} if body.get("rolls") else {WORK}
            return Answer(store.save_work(caller, body), changed=changed)
        case "POST", "games" if item:
            reply, read = games.move(caller, item, body), {SETTINGS, _game(item)}
            return Answer(reply, read, changed={WORK}, changed_urgently={_game(item)})
        case "POST", "games":
            return Answer(games.start_game(caller, body), changed={LOBBY})
        case "PATCH", "":
            return Answer(store.change_settings(caller, body), changed_urgently={SETTINGS})
        case "DELETE", "":
            return Answer(store.delete_room(caller), changed_urgently={SETTINGS})
        case "DELETE", "students" | "work":
            student = int(item) if item.isdecimal() else 0
            reply = store.remove_student(caller, student, keep_seat=request.subject == "work")
            return Answer(reply, changed_urgently={SETTINGS})
    raise Refused("A room can't do that.", limits.NO_ROOM)


def _game(game_id: str) -> str:
    return f"game {game_id}"


def _rolls_of(caller: Caller) -> str:
    return f"rolls of {caller.student}"
