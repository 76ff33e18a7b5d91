"""A game with classmates is a challenge until each of them has accepted it.

Its summary then has `waiting`, the places of those who have yet to, and perhaps `called_off`, the
place of the one who declined or withdrew. A game with neither is on.
"""

from collections.abc import Mapping
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.rooms import limits
from oddice.rooms.limits import Refused

MOST_OPEN = 3
"""Unanswered challenges from one student."""


def is_on(summary: Mapping[str, Any]) -> bool:
    return not summary.get("waiting")


def is_open(summary: Mapping[str, Any]) -> bool:
    """Whether it is a challenge that may yet become a game."""
    return not is_on(summary) and summary.get("called_off") is None


def answered(summary: Mapping[str, Any], place: int, answer: object) -> dict[str, Any]:
    """The summary after the player in this `place` has said "accept", "decline" or "withdraw"."""
    if answer not in ("accept", "decline", "withdraw"):
        raise InvalidInput(tr("A challenge is accepted, declined or withdrawn."))
    if answer == "accept":
        if summary.get("called_off") is not None:
            raise Refused(tr("That challenge has been called off."), limits.CONFLICT)
        return {**summary, "waiting": [at for at in summary.get("waiting", ()) if at != place]}
    if is_on(summary):
        raise Refused(tr("Everyone has accepted, so this game has begun."), limits.CONFLICT)
    return {**summary, "called_off": place}
