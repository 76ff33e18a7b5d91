"""A game in a log. Of two copies, one that continues the other stands. Parted, both are kept."""

from __future__ import annotations

import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from oddice.base.errors import OddiceError
from oddice.base.markup import Child, h
from oddice.base.messages import sentences, tr
from oddice.course.work.kinds import MAX_LONG_TEXT
from oddice.course.work.records import Record
from oddice.games.game import AnyGame
from oddice.games.registry import load_game

from ..controls.elements import button, note
from ..runtime.panel import confirm, on

PATIENCE = 5.0
"""Seconds for which a page leaves the computer's move to the page that moved last."""
_MOST_PAGES = 100
"""Named in a record's `after`. A copy from before them all would only be offered again."""
_loaded = lru_cache(maxsize=64)(load_game)


class Played(Protocol):
    @property
    def game(self) -> AnyGame: ...

    def settings(self) -> dict[str, Any]: ...

    def restore_settings(self, settings: Mapping[str, Any]) -> None: ...

    def check(self, game: Any) -> None: ...

    def carry_on(self, game: Any) -> None: ...


class _Copy(NamedTuple):
    record: Record
    game: AnyGame

    @property
    def weight(self) -> tuple[object, ...]:
        """Never less than that of a copy which it continues."""
        return _played(self.game), len(self.game.moves), self.record.time, self.record.id


def _played(game: AnyGame) -> int:
    """How many moves there are, up to the last that a person made."""
    seats = zip(game.players, game.options, strict=True)
    people = {name for name, options in seats if not options.get("computer")}
    return max((n for n, mover in enumerate(game.movers, 1) if mover in people), default=0)


def _continues(game: AnyGame, other: AnyGame) -> bool:
    """Two pages may both have moved for the computer, and that alone doesn't part them."""
    played = _played(other)
    is_same = game.id == other.id and game.at(0) == other.at(0)
    return is_same and game.moves[:played] == other.moves[:played]


def _whole(game: AnyGame) -> object:
    """Games are equal whatever their ids and computer players."""
    return game, game.id, game.options


class GameCopies:
    """Between a panel and one log. `keep` adds a "game" record with the data that it is given."""

    def __init__(self, panel: Played, keep: Callable[..., object]) -> None:
        self._panel, self._keep = panel, keep
        self._rename()
        self.shown: Record | None = None
        self._state = self._on_the_table()
        self._behind: list[Record] = []
        self._others: list[_Copy] = []
        self._news = self._damage = ""
        self._patient_until = 0.0

    def _rename(self) -> None:
        """A record ends all earlier ones `by` its page, so a name is for one line of play."""
        self._page, self._count = secrets.token_hex(4), 0

    def _on_the_table(self) -> object:
        return _whole(self._panel.game), self._panel.settings()

    @property
    def patience(self) -> float:
        """Seconds until this page may move for the computer."""
        return max(0.0, self._patient_until - time.monotonic())

    def read(self, records: Sequence[Record]) -> None:
        copies = [copy for one in records if one.kind == "game" and (copy := self._opened(one))]
        standing: list[_Copy] = []
        for copy in sorted(copies, key=lambda one: one.weight, reverse=True):
            if not any(_continues(other.game, copy.game) for other in standing):
                standing.append(copy)
        self._behind = [one.record for one in copies if one not in standing]
        chosen = max(standing, key=self._nearness, default=None)
        others = (one for one in standing if one is not chosen and _played(one.game))
        self._others = sorted(others, key=lambda one: one.record.time)
        if chosen and chosen.record != self.shown:
            self._show(chosen)

    def _opened(self, record: Record) -> _Copy | None:
        try:
            self._panel.check(game := _loaded(record.data["save"]))
        except OddiceError as error:
            self._damage = sentences(tr("What this browser had kept can't be resumed."), str(error))
            return None
        return _Copy(record, game)

    def _nearness(self, copy: _Copy) -> tuple[object, ...]:
        """A page stays with its own line of play, or else its game, or else takes the latest."""
        game, record = self._panel.game, copy.record
        is_mine = record == self.shown or record.data["by"] == self._page
        return is_mine, _continues(copy.game, game), copy.game.id == game.id, record.time

    def _show(self, copy: _Copy) -> None:
        if copy.record.data["by"] != self._page:
            self._rename()
            if self.shown:
                self._patient_until = time.monotonic() + PATIENCE
        if _whole(copy.game) != _whole(self._panel.game):
            self._news = tr("You have played on, on another device or tab.") if self.shown else ""
            self._panel.carry_on(copy.game)
        self._panel.restore_settings(copy.record.data["options"])
        self.shown, self._state = copy.record, self._on_the_table()

    def save(self) -> None:
        """Keeps whatever has changed on the table."""
        if self._on_the_table() != self._state:
            self._write()

    def _write(self, *ended: Record) -> None:
        self._state, self._news, self._patient_until = self._on_the_table(), "", 0.0
        if len(save := self._panel.game.to_json()) > MAX_LONG_TEXT:
            self._news = tr("This game is too long to be kept here. Save it to a file.")
            return
        after: dict[str, int] = {}
        for record in filter(None, (*self._behind, *ended, self.shown)):
            seen: Mapping[str, int] = record.data["after"] | {record.data["by"]: record.data["n"]}
            for page, n in seen.items():
                after[page] = max(n, after.pop(page, 0))
        self._count += 1
        self._keep(
            save=save,
            options=self._panel.settings(),
            by=self._page,
            n=self._count,
            after=dict(list(after.items())[-_MOST_PAGES:]),
        )

    def render(self) -> Child:
        words = self._news or (not self.shown and self._damage)
        news = words and h("div", note(words), role="status", data_key="game news")
        offer = bool(self._others) and h(
            "div",
            h("p", tr("You also have another game, from another tab or device.")),
            button(tr("Swap games"), on("click", self._swap), data_once=True),
            button(tr("Delete the other game"), on("click", self._ask_to_delete), "quiet"),
            class_="od-row",
            role="status",
            data_key="other game",
        )
        return [news, offer]

    def _swap(self) -> None:
        # Writing makes it the latest, which is the one that a new page opens.
        self._show(self._others[0])
        self._write()

    def _ask_to_delete(self) -> None:
        other = self._others[0].record
        question = tr("Delete the other game? It can’t be brought back.")
        confirm(question, tr("Delete the other game"), lambda: self._write(other))
