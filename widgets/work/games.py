"""A game in a log. Of two copies, one that continues the other stands. Parted, both are kept."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from oddice.course.work.records import Record
from oddice.drawing.markup import Child, h
from oddice.errors import OddiceError
from oddice.game import AnyGame
from oddice.registry import load_game
from oddice.text.messages import tr

from ..common.controls import button, note
from ..runtime.panel import confirm, on

_MOST_PAGES = 100
"""Named in a record's `after`. A copy from before them all would only be offered again."""
_loaded = lru_cache(maxsize=64)(load_game)


class Played(Protocol):
    options: dict[str, bool]

    @property
    def game(self) -> AnyGame: ...

    def start(self, game: Any) -> None: ...


class _Copy(NamedTuple):
    record: Record
    game: AnyGame

    def continues(self, other: "_Copy") -> bool:
        mine, theirs = self.game, other.game
        return mine.id == theirs.id and mine.moves[: len(theirs.moves)] == theirs.moves


class GameCopies:
    """Between a panel and one log. `keep` adds a "game" record with the data that it is given."""

    def __init__(self, panel: Played, keep: Callable[..., object]) -> None:
        self._panel, self._keep = panel, keep
        self._page, self._count = secrets.token_hex(4), 0
        self._shown: Record | None = None
        self._state = self._on_the_table()
        self._behind: list[Record] = []
        self._others: list[_Copy] = []
        self._was_overtaken = False

    def _on_the_table(self) -> object:
        return self._panel.game, dict(self._panel.options)

    def read(self, records: Sequence[Record]) -> None:
        copies = []
        for record in records:
            with suppress(OddiceError):
                if record.kind == "game":
                    copies.append(_Copy(record, _loaded(record.data["save"])))
        standing: list[_Copy] = []
        for copy in sorted(copies, key=lambda c: (len(c.game.moves), c.record.time), reverse=True):
            if not any(other.continues(copy) for other in standing):
                standing.append(copy)
        self._behind = [one.record for one in copies if one not in standing]
        chosen = max(standing, key=self._nearness, default=None)
        self._others = [one for one in standing if one is not chosen and one.game.moves]
        if chosen and chosen.record != self._shown:
            self._was_overtaken = bool(self._shown) and chosen.game != self._panel.game
            self._show(chosen)

    def _nearness(self, copy: _Copy) -> tuple[bool, bool, float]:
        """A page stays with its own copy, or else with its game, or else takes the latest."""
        is_mine = copy.record.data["by"] == self._page or copy.record == self._shown
        return is_mine, copy.game.id == self._panel.game.id, copy.record.time.timestamp()

    def _show(self, copy: _Copy) -> None:
        if copy.game != self._panel.game:
            self._panel.start(copy.game)
        kept = copy.record.data["options"]
        self._panel.options = {name: kept.get(name, on) for name, on in self._panel.options.items()}
        self._shown, self._state = copy.record, self._on_the_table()

    def save(self) -> None:
        """Keeps whatever has changed on the table."""
        if self._on_the_table() != self._state:
            self._write()

    def _write(self, *ended: Record) -> None:
        after: dict[str, int] = {}
        for record in filter(None, (*self._behind, *ended, self._shown)):
            seen: Mapping[str, int] = record.data["after"] | {record.data["by"]: record.data["n"]}
            for page, n in seen.items():
                after[page] = max(n, after.pop(page, 0))
        self._count, self._state, self._was_overtaken = self._count + 1, self._on_the_table(), False
        self._keep(
            save=self._panel.game.to_json(),
            options=self._panel.options,
            by=self._page,
            n=self._count,
            after=dict(list(after.items())[-_MOST_PAGES:]),
        )

    def render(self) -> Child:
        if not self._others:
            return self._was_overtaken and note(tr("You have played on, on another device or tab."))
        return h(
            "div",
            h("p", tr("You also have another game, from another tab or device.")),
            button(tr("Swap games"), on("click", self._swap), data_once=True),
            button(tr("Delete the other game"), on("click", self._ask_to_delete), "quiet"),
            class_="od-row",
            role="status",
            data_key="other game",
        )

    def _swap(self) -> None:
        # Under a new name, so that what this page plays next doesn't end the game that it leaves.
        self._page, self._count = secrets.token_hex(4), 0
        self._show(min(self._others, key=lambda one: one.record.time))
        self._write()

    def _ask_to_delete(self) -> None:
        other = min(self._others, key=lambda one: one.record.time).record
        question = tr("Delete the other game? It can’t be brought back.")
        confirm(question, tr("Delete the other game"), lambda: self._write(other))
