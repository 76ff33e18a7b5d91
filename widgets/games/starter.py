"""Putting another game on the table, from a form or a file, with no game lost."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic

from oddice.base.errors import InvalidSave
from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.games.game import G
from oddice.games.registry import load_game
from oddice.games.saves import MAX_BYTES
from oddice.games.table import Table

from ..controls.elements import (
    box,
    button,
    form,
    note,
    pressable,
    prompt,
    row,
    submit,
    upload,
    with_form,
)
from ..runtime.panel import Fields, Files, download, effect, on

_FORM = "set-up"


@dataclass(frozen=True)
class QuickStart(Generic[G]):
    """A game that starts in one tap. `make` gets the fields of the form, for its players."""

    label: str
    about: str
    make: Callable[[Fields], G]
    picture: Child = None


class Starter(Generic[G]):
    """`new_game` makes a game from the form's fields, and `start` puts a game on the table.

    `offers` gives the games that start in one tap.
    """

    def __init__(
        self,
        table: Table[G],
        new_game: Callable[[Fields], G],
        start: Callable[[G], None],
        offers: Callable[[], Sequence[QuickStart[G]]],
    ) -> None:
        self._table, self._new_game, self._start, self._offers = table, new_game, start, offers
        self.setting_up = False
        self.unconfirmed: G | None = None

    def quick_starts(self, remark: str) -> Child:
        buttons = [
            pressable(
                [start.picture, h("strong", start.label), " ", h("span", start.about)],
                with_form(on("submit", self._start_quickly, start.label), _FORM),
                class_="od-quick-start",
                data_once=True,
            )
            for start in self._offers()
        ]
        return bool(buttons) and box(
            prompt(tr("Tap a game to start.")),
            h("div", buttons, class_="od-quick-starts"),
            remark and note(remark),
            look="felt",
        )

    def form(self, fields: Child) -> Child:
        back = bool(self._table.game.moves) and button(
            tr("Back to the game"), on("click", self.turn_to_form, False)
        )
        buttons = row(submit(tr("Start the game")), back, self.open_button())
        return box(
            prompt(tr("Who is playing?")),
            form(on("submit", self._start_new), fields, buttons, key=_FORM, look="stack"),
        )

    def question(self) -> Child:
        return box(
            prompt(tr("The game on the table is not finished. Replace it?")),
            row(
                button(tr("Keep playing"), on("click", self._confirm, False), "main"),
                button(tr("Replace it"), on("click", self._confirm, True), data_once=True),
                button(tr("Save it to a file"), on("click", self.save)),
            ),
            data_key="question",
        )

    def open_button(self) -> Child:
        return upload(tr("Open a saved game"), on("files", self._open), MAX_BYTES)

    def turn_to_form(self, setting_up: bool) -> None:
        """The buttons that lead to the form and back are far down a phone's page."""
        self.setting_up = setting_up
        effect("top")

    def close(self) -> None:
        self.setting_up, self.unconfirmed = False, None

    def save(self) -> None:
        game = self._table.game
        download(f"{game.kind}.json", game.to_json(), "application/json")

    def _start_new(self, fields: Fields) -> None:
        self.replace_with(self._new_game(fields))

    def _start_quickly(self, label: str, fields: Fields) -> None:
        chosen = next(start for start in self._offers() if start.label == label)
        self.replace_with(chosen.make(fields))

    def _open(self, files: Files) -> None:
        _name, data = files[0]
        game, played = load_game(data), self._table.game
        if game.kind != played.kind:
            raise InvalidSave(
                tr("This save is of {game}, not of {other}.", game=game.title, other=played.title)
            )
        self.replace_with(game)

    def replace_with(self, game: G) -> None:
        effect("top")
        if self._table.game.moves and not self._table.game.is_over:
            self.unconfirmed = game
        else:
            self._start(game)

    def _confirm(self, replace: bool) -> None:
        game = self.unconfirmed
        self.close()
        if replace and game:
            self._start(game)
