"""A request to a room, its answer, and the topics that say whose news it is."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Any

from oddice.base.messages import tr
from oddice.rooms import limits
from oddice.rooms.limits import Refused

SETTINGS = "settings"
LOBBY = "lobby"
POOL = "pool"
WORK = "work"
NEWS = "news"
"""The item of a request for work that brings none. It is a POST, as its body names the lesson."""


@dataclass(frozen=True)
class Request:
    method: str
    code: str
    subject: str
    item: str
    secret: str
    body: dict[str, Any]

    @property
    def writes(self) -> bool:
        return self.method != "GET" and self.item != NEWS


@dataclass(frozen=True)
class Answer:
    reply: dict[str, Any]
    read: Set[str] = frozenset({SETTINGS})
    changed: Set[str] = frozenset()
    """Told within about a second."""
    changed_urgently: Set[str] = frozenset()


def game_topic(game_id: str) -> str:
    return f"game {game_id}"


def rolls_topic(student: int | None) -> str:
    return f"rolls of {student}"


def work_topic(student: int | None) -> str:
    return f"work of {student}"


def unknown() -> Refused:
    return Refused(tr("A room can't do that."), limits.NO_ROOM)
