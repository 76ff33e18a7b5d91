"""A room's games, as its students and its teacher see them."""

from typing import Any

from oddice.drawing.markup import Child
from oddice.registry import title_of
from oddice.rooms.client import Room
from oddice.rooms.table import RoomTable
from oddice.text.words import listed

from ..registry import embedded_panel
from ..runtime.panel import Panel


class RoomGame(Panel):
    def __init__(self, room: Room, game_id: str, projected: bool = False) -> None:
        self.id, self.table = game_id, RoomTable(room, game_id, projected)
        self._panel = embedded_panel(self.table)

    def settle(self) -> None:
        self._panel.settle()

    def render(self) -> Child:
        return self._panel.render()


def game_in_words(game: dict[str, Any], names: dict[int, str]) -> str:
    summary, players = game["summary"], [names.get(seat, "?") for seat in game["seats"]]
    scores = [f"{name} {total}" for name, total in zip(players, summary["totals"], strict=False)]
    stage = f"{players[summary['seat']]} to move"
    if summary["over"]:
        stage = f"Won by {listed(players[seat] for seat in summary['winners'])}"
    title = summary.get("title") or title_of(summary["game"])
    return f"{title}: {listed(scores or players)}. {stage}."
