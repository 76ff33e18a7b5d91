"""A room's games and tournaments, as earlier releases stored them."""

from collections.abc import Iterable, Mapping
from typing import Any

from oddice.course.migrations.draft import unless_damaged
from oddice.games.registry import load_game
from oddice.games.results import facts_of
from oddice.rooms.migrations.seats import Row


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


def summary_of(game: Row) -> dict[str, Any]:
    """A room's game had a title in English, where it now has its rules."""
    summary = dict(game["summary"])
    if summary.pop("title", None):
        with unless_damaged():
            facts = facts_of(load_game(game["save"]))
            summary |= {"rules": facts["rules"]} if "rules" in facts else {}
    return summary
