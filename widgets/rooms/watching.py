"""A room's games, as its students and its teacher see them."""

from typing import Any

from oddice import odicey
from oddice.drawing.markup import Child
from oddice.rooms.client import Room
from oddice.rooms.table import RoomTable
from oddice.text.words import listed

from ..inverted.play import InvertedPanel
from ..odicey.play import OdiceyPanel
from ..runtime.panel import Panel

TITLES = {"odicey": OdiceyPanel.title, "inverted-dice": InvertedPanel.title}


class RoomGame(Panel):
    def __init__(self, room: Room, game_id: str, projected: bool = False) -> None:
        self.id, self.table = game_id, RoomTable(room, game_id, projected)
        panel: Any = OdiceyPanel if isinstance(self.table.game, odicey.Game) else InvertedPanel
        self._panel: Panel = panel(self.table, embedded=True)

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
    return f"{TITLES[summary['game']]}: {listed(scores or players)}. {stage}."
