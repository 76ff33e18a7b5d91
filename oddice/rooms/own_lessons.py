"""A teacher's own lessons that the server has pages for.

A room stores only its lesson's name. The rest is added to replies, so it follows the notebook.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

SERVED = "own_lesson"
"""In a reply to a student: the room's lesson, if it is one of these."""


class OwnLesson(NamedTuple):
    title: str
    route: str


def served_in(reply: Mapping[str, Any]) -> OwnLesson | None:
    return OwnLesson(*reply[SERVED]) if SERVED in reply else None
