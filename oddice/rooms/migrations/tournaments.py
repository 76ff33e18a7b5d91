"""Tournaments of Odicey as oddice 0.1.0 stored them."""

from collections.abc import Iterable, Mapping
from typing import Any

from oddice.course.migrations.draft import unless_damaged


def with_played(summary: dict[str, Any]) -> dict[str, Any]:
    """It knew only who had come to a game."""
    return {"played": summary["here"]} | summary if "here" in summary else summary


def with_its_clock(state: dict[str, Any], bouts: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """It stored no running clock's reading, but each move has the one that it was made at."""
    with unless_damaged():
        if state["phase"] == "playing":
            length, _, spent = state["clock"]
            now = (bout["summary"] for bout in bouts if bout["round"] == state["round"])
            moves = (summary.get("moved", 0) for summary in now)
            return state | {"clock": [length, None, max([spent, *moves])]}
    return state
