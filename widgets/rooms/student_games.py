"""A student's games with classmates, and starting one."""

import re
import time
from typing import Any

from oddice.base.markup import Child, h
from oddice.base.messages import tr, trc
from oddice.games.results import title_in
from oddice.games.table import new_id
from oddice.rooms.challenges import is_on, is_open

from ..controls.elements import (
    action_on,
    box,
    button,
    fold,
    form,
    note,
    row,
    select,
    spread,
    submit,
)
from ..registry import PANELS
from ..runtime.panel import Fields, Panel, Visit, on
from .member import MemberPanel
from .watching import challenge_in_words, game_in_words

_FRAGMENT = "#game="


class StudentGames(Panel):
    def __init__(self, member: MemberPanel) -> None:
        self._member = member

    def arrive(self, visit: Visit) -> None:
        """A call on another page leads here, with its game in the address."""
        if re.fullmatch(rf"{_FRAGMENT}\w{{1,32}}", visit.fragment, re.ASCII):
            self._member.watch(visit.fragment.removeprefix(_FRAGMENT))

    def render(self) -> Child:
        names = dict(self._member.overview["students"])
        newest_first = self._member.overview["games"][::-1]
        waiting = [self._challenge(g, names) for g in newest_first if not is_on(g["summary"])]
        over = [game for game in newest_first if game["summary"]["over"]]
        playing = [g for g in newest_first if is_on(g["summary"]) and not g["summary"]["over"]]
        return box(
            h("h2", tr("Games")),
            waiting,
            bool(playing or not (over or any(waiting))) and self._list(playing, names, tr("Play")),
            [h("span", hidden=True, data_shows_call=game["id"]) for game in playing],
            fold(tr("Start a game"), self._starter(names)),
            bool(over)
            and fold(tr("Finished games"), self._list(over, names, trc("at a game", "Look"))),
        )

    def _list(self, games: list[dict[str, Any]], names: dict[int, str], verb: str) -> Child:
        def line(game: dict[str, Any]) -> Child:
            words, watch = game_in_words(game, names), on("click", self._member.watch, game["id"])
            return spread(h("p", words), button(verb, watch, aria_label=action_on(verb, words)))

        return [line(game) for game in games] or note(tr("No game yet."))

    def _challenge(self, game: dict[str, Any], names: dict[int, str]) -> Child:
        summary, me = game["summary"], self._member.overview["id"]
        place, words = game["seats"].index(me), game_in_words(game, names)
        if not is_open(summary):
            if summary["host"] != me or summary["called_off"] == place:
                return None
            choices = {"withdraw": tr("Close")}
        elif place in summary["waiting"]:
            words = challenge_in_words(names.get(summary["host"], "?"), title_in(summary))
            choices = {"accept": tr("Accept"), "decline": tr("Decline")}
        else:
            choices = {"withdraw": tr("Withdraw")}
        is_paused = self._member.overview["settings"]["paused"]
        buttons = (
            button(label, not is_paused and on("click", self._answer, game["id"], answer))
            for answer, label in choices.items()
        )
        return spread(h("p", words), row(buttons), data_shows_call=game["id"])

    def _answer(self, game_id: str, answer: str) -> None:
        if self._member.room:
            self._member.room.call("POST", f"challenges/{game_id}", {"answer": answer})
            self._member.watch(game_id if answer == "accept" else "")

    def _starter(self, names: dict[int, str]) -> Child:
        others = {"": tr("Nobody")} | {
            str(k): name for k, name in names.items() if k != self._member.overview["id"]
        }
        seats = (
            select(tr("Player {n}", n=seat), others, "", name=f"seat{seat}")
            for seat in _other_seats()
        )
        titles = _games_on_offer()
        seating = (panel.seating for panel in PANELS.values() if panel.seating)
        words = note(
            tr("You are player 1. The others must accept."), ((" ", one) for one in seating)
        )
        return form(
            on("submit", self._start),
            row(select(trc("which game", "Game"), titles, next(iter(titles)), name="game"), seats),
            words,
            row(submit(tr("Start"), "")),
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
