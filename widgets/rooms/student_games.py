"""A student's games with classmates, and starting one."""

import time

from oddice.drawing.markup import Child, h
from oddice.table import new_id

from ..common.controls import (
    box,
    fold,
    form,
    note,
    row,
    select,
    submit,
)
from ..registry import PANELS
from ..runtime.panel import Fields, Panel, on
from .member import MemberPanel


class StudentGames(Panel):
    def __init__(self, member: MemberPanel) -> None:
        self._member = member

    def render(self) -> Child:
        member, names = self._member, dict(self._member.overview["students"])
        return box(
            h("h2", "Games"),
            member.game_list(member.games(), names, "Play"),
            fold("Start a game", self._starter(names)),
        )

    def _starter(self, names: dict[int, str]) -> Child:
        others = {"": "Nobody"} | {
            str(k): name for k, name in names.items() if k != self._member.overview["id"]
        }
        seats = (
            select(f"Player {seat}", others, "", name=f"seat{seat}") for seat in _other_seats()
        )
        titles = _games_on_offer()
        seating = (panel.seating for panel in PANELS.values() if panel.seating)
        words = note(" ".join(["You are player 1.", *seating]))
        return form(
            on("submit", self._start),
            row(select("Game", titles, next(iter(titles)), name="game"), seats),
            words,
            row(submit("Start", "")),
            look="stack",
        )

    def _start(self, fields: Fields) -> None:
        others = [
            int(text)
            for seat in _other_seats()
            if (text := fields.get(f"seat{seat}", "")).isdecimal()
        ]
        kind, _, variant = fields.get("game", "").partition("/")
        request = {
            "id": f"{int(time.time()):x}{new_id()}",
            "game": kind,
            "variant": variant or None,
            "seats": [self._member.overview["id"], *others],
        }
        if self._member.room:
            self._member.room.call("POST", "games", request)
            self._member.watch(str(request["id"]))


def _games_on_offer() -> dict[str, str]:
    """Titles, by a game's kind or by "kind/variant"."""
    titles = {}
    for kind, panel in PANELS.items():
        titles[kind] = panel.plays.title
        titles |= {f"{kind}/{name}": title for name, title in panel.plays.variants.items()}
    return titles


def _other_seats() -> range:
    """From player 2 to the most that any game seats."""
    return range(2, max(panel.plays.player_counts[-1] for panel in PANELS.values()) + 1)
