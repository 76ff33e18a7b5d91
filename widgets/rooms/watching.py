"""A room's games, as its students and its teacher see them."""

from typing import Any

from oddice import odicey
from oddice.drawing.markup import Child, h
from oddice.rooms.client import Room
from oddice.rooms.table import RoomTable
from oddice.words import listed

from ..controls import verdict
from ..inverted.play import InvertedPanel
from ..odicey.play import OdiceyPanel
from ..panel import Panel

TITLES = {"odicey": OdiceyPanel.title, "inverted-dice": InvertedPanel.title}


class RoomGame(Panel):
    def __init__(self, room: Room, game_id: str) -> None:
        self.id, self.table = game_id, RoomTable(room, game_id)
        panel: Any = OdiceyPanel if isinstance(self.table.game, odicey.Game) else InvertedPanel
        self._panel: Panel = panel(self.table, embedded=True)

    def render(self) -> Child:
        return [
            h("div", self.table.paused and verdict(None, "The class is paused.")),
            self._panel.render(),
        ]


def game_in_words(game: dict[str, Any], names: dict[int, str]) -> str:
    summary, players = game["summary"], [names.get(seat, "?") for seat in game["seats"]]
    scores = [f"{name} {total}" for name, total in zip(players, summary["totals"], strict=False)]
    stage = f"{players[summary['seat']]} to move"
    if summary["over"]:
        stage = f"Won by {listed(players[seat] for seat in summary['winners'])}"
    return f"{TITLES[summary['game']]}: {listed(scores or players)}. {stage}."
