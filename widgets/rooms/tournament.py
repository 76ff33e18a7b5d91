"""A student's page in a tournament: their game, the clock, and then the standings."""

from typing import Any

from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.games.tournaments.formats import OVER, PATIENCE, PLAYING, SameDice, format_of
from oddice.rooms.client import Room

from ..controls.elements import box, button, fold, link_button, prompt, row, stack, verdict
from ..registry import AnyPanel, embedded_panel
from ..runtime.panel import effect, on
from ..runtime.view import View
from .member import MemberPanel
from .tournament_table import BoutTable
from .tournament_views import Standings, await_reviews, heading, is_on_the_same_dice


class TournamentPanel(MemberPanel):
    def __init__(self, room: Room | None) -> None:
        self._table: BoutTable | None = None
        self._panel: AnyPanel | None = None
        self._standings = Standings()
        super().__init__(room)

    def read(self, room: Room) -> dict[str, Any]:
        state = room.call("GET", "bouts")
        stage, bout = state["tournament"], state["bout"]
        if stage and stage["phase"] == PLAYING and not (bout and bout["here"]):
            state = self._turn_up(room, stage)
        self._seat(room, state)
        return state | room.call("GET", "tournaments") if _is_watching(state) else state

    def _turn_up(self, room: Room, stage: dict[str, Any]) -> dict[str, Any]:
        return room.call("POST", "bouts", {"id": stage["id"], "round": stage["round"]})

    def _seat(self, room: Room, state: dict[str, Any]) -> None:
        if self._table and self._table.holds(state):
            self._table.take(state)
        elif state["bout"]:
            self._table = BoutTable(room, state)
            self._panel = embedded_panel(self._table)
            self._panel.lifted_at = self._table.lifted_at
            effect("top")
        else:
            self._table = self._panel = None

    def settle(self) -> None:
        """A move's answer is all the news there is, unless the game has ended with it."""
        if self._table and self.overview and "standings" not in self.overview:
            self.overview = self._table.state
            if not self.trouble() and (_is_watching(self.overview) or "gone" in self.overview):
                self.poll()
        if self._table:
            self._table.follow_language()
        if self._panel:
            self._panel.settle()

    def page(self) -> Child:
        state, table = self.overview, self._table
        if not (stage := state.get("standings") or state["tournament"]):
            words = tr("No tournament has started. It will open here when your teacher starts one.")
            return box(prompt(words), row(self._way_back()))
        if state.get("standings"):
            await_reviews(stage, self.poll)
            return [heading(stage), self._afterwards(stage)]
        if not table or not self._panel:
            return None
        bar = heading(stage, self._remark(table))
        return stack(bar, self._panel.render(), self._rules(), look="bout")

    def _remark(self, table: BoutTable) -> Child:
        bout, words, action = table.bout, "", None
        if table.state["settings"]["paused"]:
            words = tr("The class is paused.")
        elif bout.get("away"):
            words = tr("The computer has been moving for you.")
            action = button(tr("I am back"), on("click", self._come_back))
        elif bout.get("rival") and bout["rival_away"]:
            words = tr("The computer is standing in for your rival.")
        elif bout.get("rival") and not bout["rival_here"]:
            words = tr("Your rival is not here yet. The computer stands in after a minute.")
        return h("div", words and h("p", words), action, class_="od-remark", role="status")

    def _come_back(self) -> None:
        if self.room:
            self._turn_up(self.room, self.overview["tournament"])
            self.poll()

    def _rules(self) -> Child:
        if isinstance(chosen := format_of(self.overview["tournament"]), SameDice):
            words = chosen.how_it_works
        else:
            words = tr(
                "A win is 1 point, and a game that runs out of time is ½ each. If you make no move"
                " for {n} seconds, the computer moves for you until you are back. If you are still"
                " away when the game ends, you get no point.",
                n=PATIENCE,
            )
        return fold(tr("How the tournament works"), h("p", words))

    def _afterwards(self, data: dict[str, Any]) -> Child:
        me = self.overview["id"]
        names = dict(self.overview["students"]) | {me: self.overview["nickname"]}
        return [
            verdict(None, self._result(data)),
            box(self._standings.table(data, names, me)),
            self._standings.decision(data),
            self._own_game(),
            row(self._way_back()),
        ]

    def _own_game(self) -> Child:
        """How it ended, and any review."""
        if not self._panel or not self._panel.game.is_over:
            return None
        shown = stack(self._panel.board(), self._panel.extras(), look="bout")
        return fold(tr("Your game"), shown, is_open=True)

    def _result(self, data: dict[str, Any]) -> Child:
        mine = next((row for row in data["rows"] if row["student"] == self.overview["id"]), None)
        if not mine:
            is_over = data["phase"] == OVER
            return tr("You did not play in this one.") if is_over else tr("Stay here to play.")
        standing = {"place": mine["place"], "players": len(data["rows"])}
        if data["phase"] == OVER:
            place = tr("Your place: {place} of {players}.", **standing)
        else:
            place = tr("Your place so far: {place} of {players}.", **standing)
        if is_on_the_same_dice(data):
            own = tr("You scored {n}.", n=mine["total"])
            secret = data["phase"] != OVER and tr(
                "Keep the dice to yourself until the tournament ends."
            )
            return [h("strong", own), " ", place, " ", secret]
        outcomes = {
            "won": tr("You won your game."),
            "lost": tr("You lost your game."),
            "shared": tr("Time ran out, so your game is shared."),
            "absent": tr("You were away, so your game gives you no point."),
        }
        outcome = outcomes.get((self.overview["bout"] or {}).get("outcome", ""))
        has_more = data["phase"] != OVER and data["round"] < data["rounds"]
        stay = has_more and tr("Stay here for the next round.")
        return [h("strong", outcome), " ", place, " ", stay]

    def _way_back(self) -> Child:
        href = f"{self.root}room/student"
        return self.root and link_button(tr("Back to the room"), href)


def _is_watching(state: dict[str, Any]) -> bool:
    """Whether there is a tournament, and this student has no game to play in it just now."""
    stage, bout = state["tournament"], state["bout"]
    return bool(stage) and (stage["phase"] != PLAYING or bool(bout and bout["over"]))


class Tournament(View[TournamentPanel]):
    """Takes a room from `oddice.join_room`. As a page, it uses the one that the browser joined."""

    def __init__(self, room: Room | None = None, **kwargs: Any) -> None:
        super().__init__(TournamentPanel(room), **kwargs)
