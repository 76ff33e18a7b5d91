"""Starting a tournament, steering it, and looking back at earlier ones."""

from datetime import date
from typing import Any

from oddice.base.dates import day
from oddice.base.markup import Child, h
from oddice.base.messages import joined, tr, trc, trn
from oddice.base.numbers import read_whole_number
from oddice.course.work.outline import numbered
from oddice.games.table import new_id
from oddice.games.tournaments import formats
from oddice.games.tournaments.formats import BREAK, FORMATS, OVER, Format, Pairs, title
from oddice.games.tournaments.ranking import BY_SKILL
from oddice.rooms.client import Room

from ..controls.elements import box, button, fold, note, row, select
from ..rooms.tournament_views import Standings, await_reviews, heading, is_on_the_same_dice
from ..runtime.panel import Panel, confirm, on
from .tab import Desk

_CLOCKS = (1, 2, 3, 5, 8, 10, 15, 20, 25, 30, 45, 60)
_MORE_MINUTES = 2


class Tournaments(Panel):
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._every: list[dict[str, Any]] = []
        self._shown: dict[str, Any] | None = None
        self._chosen = self._projected = self._minutes = 0
        self._rounds, self._key = formats.ROUNDS, new_id()
        self._standings = Standings()

    def read(self, room: Room) -> None:
        reply = room.call("GET", f"tournaments/{self._chosen or ''}")
        self._every, self._shown = reply["every"], reply["standings"]
        if self._chosen and (not self._shown or self._every[-1]["phase"] != OVER):
            self._chosen = 0
            self.read(room)

    def render(self) -> Child:
        data = self._shown
        await_reviews(data, self._desk.poll)
        if data and data["phase"] != OVER:
            return self._under_way(data)
        return [self._starter(), data and self._ended(data)]

    def _starter(self) -> Child:
        clocks = {0: tr("The usual")} | {n: trn("{n} minute", "{n} minutes", n) for n in _CLOCKS}
        rounds = {n: str(n) for n in range(1, formats.MOST_ROUNDS + 1)}
        options = row(
            select(
                trc("time allowed", "Clock"),
                clocks,
                self._minutes,
                **on("change", self._set_minutes),
            ),
            select(tr("Rounds, in pairs"), rounds, self._rounds, **on("change", self._set_rounds)),
        )
        starts = (self._start_button(one, not n) for n, one in enumerate(FORMATS.values()))
        return box(
            h("h2", tr("Start a tournament")),
            h("div", starts, class_="od-formats"),
            fold(tr("Change the clock or the rounds"), options),
            data_key="start",
        )

    def _start_button(self, chosen: Format, is_main: bool) -> Child:
        minutes = self._minutes or chosen.minutes
        words = trn("Same dice for all, {n} minute", "Same dice for all, {n} minutes", minutes)
        if isinstance(chosen, Pairs):
            words = trn(
                "In pairs, {n} round of {time} min",
                "In pairs, {n} rounds of {time} min",
                self._rounds,
                time=minutes,
            )
        return button(
            [h("strong", chosen.name), " ", h("small", words)],
            on("click", self._start, chosen.kind, chosen.variant, minutes),
            "main" if is_main else "",
            data_once=True,
        )

    def _under_way(self, data: dict[str, Any]) -> Child:
        stage = data["id"], data["round"], data["phase"]
        longer = data["length"] + 60 * _MORE_MINUTES
        more = button(
            trn("Add {n} minute", "Add {n} minutes", _MORE_MINUTES),
            on("click", self._set_length, *stage, longer),
        )
        onward: Child
        if data["phase"] == BREAK:
            onward = button(tr("Start the round now"), on("click", self._move_on, *stage), "main")
        else:
            is_last = data["round"] == data["rounds"]
            end_round = on("click", self._ask_to_move_on, *stage)
            onward = None if is_last else button(tr("End this round"), end_round)
        is_paused = self._desk.settings["paused"]
        pause = button(
            tr("Carry on") if is_paused else tr("Pause the class"),
            on("click", self._desk.flip, "paused"),
            "main" if is_paused else "",
        )
        end = button(tr("End the tournament"), on("click", self._ask_to_end, data["id"]))
        return box(
            heading(data),
            h("div", self._project_button(), more, pause, onward, end, class_="od-steering"),
            self._sent(data),
            self._who_is_playing(data),
            self._standings.table(data, self._desk.names),
            data_key="under way",
        )

    def _who_is_playing(self, data: dict[str, Any]) -> Child:
        names = self._desk.names
        if is_on_the_same_dice(data):
            came = {row["student"] for row in data["rows"]}
            done = sum(row["finished"] for row in data["rows"])
            count = tr(
                "Finished: {n} of the {started} who have started.", n=done, started=len(came)
            )
            pairs: Child = None
        else:
            games = data["games"]
            seats = (zip(game["players"], game["here"], strict=True) for game in games)
            came = {player for pair in seats for player, is_here in pair if is_here}
            done = sum(game["over"] for game in games)
            count = tr("Games finished: {n} of {games}.", n=done, games=len(games))
            pairs = fold(
                tr("Who plays whom"), h("ul", map(self._pair, games), class_="od-pairs-list")
            )
        missing = [h("bdi", name) for student, name in names.items() if student not in came]
        absent = missing and h("p", h("b", tr("Not here:")), missing, class_="od-missing od-note")
        return [h("p", count), absent, pairs]

    def _pair(self, game: dict[str, Any]) -> Child:
        names = self._desk.names
        one, other = (h("bdi", names.get(player, tr("Computer"))) for player in game["players"])
        return h("li", one, " – ", other, game["over"] and [" ", h("small", tr("finished"))])

    def _ended(self, data: dict[str, Any]) -> Child:
        options = {
            one["id"]: numbered(
                n, joined(", ", [title(one), day(date.fromtimestamp(one["started"]))])
            )
            for n, one in reversed(list(enumerate(self._every, 1)))
        }
        chooser = len(options) > 1 and select(
            tr("Tournament"), options, data["id"], **on("change", self._choose)
        )
        is_latest = self._every[-1]["id"] == data["id"]
        delete = button(tr("Delete this tournament"), on("click", self._ask_to_delete, data["id"]))
        return [
            box(
                heading(data),
                self._standings.table(data, self._desk.names),
                row(chooser, is_latest and self._project_button(), delete),
                self._sent(data),
                data_key="ended",
            ),
            self._standings.decision(data),
        ]

    def _project_button(self) -> Child:
        return button(tr("Project the standings"), on("click", self._project))

    def _project(self) -> None:
        item = BY_SKILL if self._standings.by_skill else ""
        self._desk.call("PATCH", "projector", {"view": "standings", "item": item})
        self._projected = self._every[-1]["id"] if self._every else 0

    def _sent(self, data: dict[str, Any]) -> Child:
        words = tr("Sent to the projector. Its tab can add names, or show the hardest decision.")
        return h("div", self._projected == data["id"] and note(words), role="status")

    def _set_minutes(self, text: str) -> None:
        self._minutes = read_whole_number(
            text, tr("The number of minutes"), 0, formats.MOST_MINUTES
        )

    def _set_rounds(self, text: str) -> None:
        self._rounds = read_whole_number(text, tr("The number of rounds"), 1, formats.MOST_ROUNDS)

    def _choose(self, text: str) -> None:
        self._chosen = next((one["id"] for one in self._every if str(one["id"]) == text), 0)
        self._desk.poll()

    def _start(self, kind: str, variant: str, minutes: int) -> None:
        asked = {"kind": kind, "variant": variant, "minutes": minutes, "rounds": self._rounds}
        self._desk.call("POST", "tournaments", asked | {"key": self._key})
        self._key = new_id()

    def _steer(self, tournament: int, **change: object) -> None:
        self._desk.call("PATCH", f"tournaments/{tournament}", change)

    def _set_length(self, tournament: int, round: int, phase: str, length: int) -> None:
        self._steer(tournament, round=round, phase=phase, length=length)

    def _move_on(self, tournament: int, round: int, phase: str) -> None:
        self._steer(tournament, round=round, phase=phase)

    def _ask_to_move_on(self, tournament: int, round: int, phase: str) -> None:
        confirm(
            tr("End this round now? Games that are not finished are shared."),
            tr("Yes, end the round"),
            lambda: self._move_on(tournament, round, phase),
        )

    def _ask_to_end(self, tournament: int) -> None:
        confirm(
            tr("End the tournament now? Games that are not finished count as if time had run out."),
            tr("Yes, end it"),
            lambda: self._steer(tournament, end=True),
        )

    def _ask_to_delete(self, tournament: int) -> None:
        confirm(
            tr("Delete this tournament, with its games and its standings?"),
            tr("Yes, delete it"),
            lambda: self._desk.call("DELETE", f"tournaments/{tournament}"),
        )
