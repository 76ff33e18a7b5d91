"""The room's tournaments, and its other games."""

from typing import Any

from oddice.base.markup import Child, h, table
from oddice.base.messages import tr
from oddice.games.results import result_in, title_in
from oddice.rooms.client import Room

from ..controls.elements import box, button, note, spread
from ..rooms.watching import game_in_words
from ..runtime.panel import on
from .tab import Desk, Tab
from .tournaments import Tournaments


class GamesTab(Tab):
    id, title = "games", tr("Games")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._tournaments = Tournaments(desk)
        self._played: dict[str, Any] = {}

    def read(self, room: Room) -> None:
        self._tournaments.read(room)
        self._played = room.call("GET", "played")

    def render(self) -> Child:
        return [self._tournaments.render(), self._other_games()]

    def _other_games(self) -> Child:
        names, games, own = self.desk.names, self._played["games"], self._played["own"]
        headings = tr("Student"), tr("On their own device"), tr("Result")
        totals = [
            [h("bdi", names[who]), title_in(result), result_in(result)]
            for who, result in own
            if who in names
        ]
        is_cut = self._played["is_cut"]
        return box(
            h("h2", tr("Other games")),
            [self._line(game) for game in games] or note(tr("No game yet.")),
            totals and table(headings, totals, tr("Game totals")),
            is_cut and note(tr("These are the latest. The Gradebook tab exports them all.")),
            data_key="other games",
        )

    def _line(self, game: dict[str, Any]) -> Child:
        words = game_in_words(game, self.desk.names)
        label = tr("Project: {game}", game=words)
        project = button(tr("Project"), on("click", self._project, game["id"]), aria_label=label)
        return spread(h("p", words), project)

    def _project(self, game_id: str) -> None:
        """It opens here too, for a teacher whose own screen is the one that the class sees."""
        self.desk.call("PATCH", "projector", {"view": "game", "item": game_id})
        self.desk.watch(game_id)
