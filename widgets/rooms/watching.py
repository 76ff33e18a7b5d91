"""A room's games, as its students and its teacher see them."""

from typing import Any

from oddice.base.markup import Child, h
from oddice.base.messages import joined, tr
from oddice.base.words import listed
from oddice.games.results import title_in
from oddice.rooms.client import Room
from oddice.rooms.table import RoomTable

from ..controls.elements import box, button, note, prompt, row
from ..registry import embedded_panel
from ..runtime.panel import Panel, on


class RoomGame(Panel):
    def __init__(self, room: Room, game_id: str, projected: bool = False) -> None:
        self.id, self.table = game_id, RoomTable(room, game_id, projected)
        self._panel = embedded_panel(self.table)

    def settle(self) -> None:
        self.table.follow_language()
        if not self.table.challenge:
            self._panel.settle()

    def render(self) -> Child:
        challenge = self.table.challenge
        shown = self._challenge(**challenge) if challenge else self._panel.render()
        return [shown, h("span", hidden=True, data_shows_call=self.id, data_key="call")]

    def _challenge(
        self, seat: int | None, host: int, waiting: list[int], called_off: int | None
    ) -> Child:
        game, choices = self.table.game, []
        if called_off is not None:
            words = called_off_in_words(game.players[called_off], called_off == host)
        elif seat in waiting:
            words = challenge_in_words(game.players[host], game.full_title)
            choices = [self._choice(tr("Accept"), "accept"), self._choice(tr("Decline"), "decline")]
        else:
            words = waiting_in_words([game.players[place] for place in waiting])
            choices = [] if seat is None else [self._choice(tr("Withdraw"), "withdraw")]
        is_waiting = choices and seat not in waiting
        return box(
            h("h2", game.full_title),
            prompt(words),
            is_waiting
            and note(tr("You can go to another page. You will be called when it begins.")),
            row(choices),
            role="status",
            data_key="challenge",
        )

    def _choice(self, label: str, answer: str) -> Child:
        action = not self.table.paused and on("click", self.table.answer_challenge, answer)
        return button(label, action, "main" if answer == "accept" else "", data_once=True)


def challenge_in_words(host: str, title: str) -> str:
    return tr("{name} challenges you to {game}.", name=host, game=title)


def waiting_in_words(names: list[str]) -> str:
    return tr("Waiting for {names} to accept.", names=listed(names))


def called_off_in_words(name: str, is_host: bool) -> str:
    if is_host:
        return tr("{name} has withdrawn the challenge.", name=name)
    return tr("{name} has declined the challenge.", name=name)


def game_in_words(game: dict[str, Any], names: dict[int, str]) -> str:
    summary, players = game["summary"], [names.get(seat, "?") for seat in game["seats"]]
    scores = [joined(" ", pair) for pair in zip(players, summary["totals"], strict=False)]
    if (place := summary.get("called_off")) is not None:
        stage = called_off_in_words(players[place], game["seats"][place] == summary["host"])
    elif summary.get("waiting"):
        stage = waiting_in_words([players[place] for place in summary["waiting"]])
    elif summary["over"]:
        stage = tr("Won by {names}.", names=listed(players[seat] for seat in summary["winners"]))
    else:
        stage = tr("{name} to move.", name=players[summary["seat"]])
    title = title_in(summary)
    shown = scores if scores and not summary.get("waiting") else players
    return tr("{game}: {players}. {stage}", game=title, players=listed(shown), stage=stage)
