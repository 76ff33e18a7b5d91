"""Setting up any position."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from oddice.base.errors import OddiceError
from oddice.base.markup import Child, h
from oddice.base.messages import tr, trc, trn
from oddice.chance.dice import FACES
from oddice.games.registry import load_game
from oddice.games.table import Table
from oddice.odicey.game import Game
from oddice.odicey.position import EXAMPLE, KINDS, TURN_NAMES, Position
from oddice.odicey.sea import DICE, SIDE_COLOURS, SIDES, Sea

from ..controls.elements import (
    box,
    button,
    die_button,
    field,
    form,
    main_button,
    pressed,
    prompt,
    row,
    select,
    submit,
    verdict,
)
from ..runtime.panel import Fields, Panel, confirm, on
from ..runtime.view import Trait, ValueView
from . import overlay
from .board import Cell, piece, sea_board, waters
from .play import OdiceyPanel
from .why import WhyPick


class EditorPanel(Panel):
    erased = tr("The board, and any game played from it, will be erased.")

    def __init__(self, position: Position | str) -> None:
        self._playing: OdiceyPanel | None = None
        self._why = WhyPick()
        self.position = position
        self._first, self._brush = self.position, "r1"

    @property
    def position(self) -> Position:
        """The latest board that was a position. Half way through an edit, it may not be one."""
        return self._position

    @position.setter
    def position(self, position: Position | str) -> None:
        checked = position if isinstance(position, Position) else Position.parse(position)
        self._position, self._playing = checked, None
        self._sea, self._side, self._kind = checked.sea, checked.side, checked.kind
        self._given = checked.sea

    def _edit(self, sea: Sea, side: str, kind: str) -> None:
        self._sea = sea
        self._side = side if side in SIDES else self._side
        self._kind = kind if kind in KINDS else self._kind
        with suppress(OddiceError):
            self._position = Position(self._sea, self._side, self._kind)

    @property
    def _text(self) -> str:
        return f"{self._sea} {self._side} {self._kind}"

    def settle(self) -> None:
        self._why.follow_position(self.position)
        if self._playing:
            self._playing.settle()

    def render(self) -> Child:
        if self._playing:
            back = button(tr("Back to the editor"), on("click", self._back))
            return [h("div", row(back), class_="od-task"), self._playing.render()]
        try:
            game, problem = Game(position=Position(self._sea, self._side, self._kind)), ""
        except OddiceError as error:
            game, problem = None, str(error)
        brushes = (
            die_button(
                piece(DICE[name]),
                on("click", self._dip, name),
                DICE[name].name,
                aria_pressed=pressed(name == self._brush),
            )
            for name in (f"{colour}{face}" for colour in "rbw" for face in FACES)
        )
        tools = box(
            prompt(tr("Choose a die, then tap cells. Tap again to empty one.")),
            h("div", brushes, class_="od-palette"),
            row(
                main_button(tr("Play from here"), bool(game) and on("click", self._play)),
                button(trc("board", "Clear"), on("click", self._clear)),
            ),
            problem and verdict(None, problem),
            row(
                select(tr("To move"), SIDE_COLOURS, self._side, **on("change", self._set_side)),
                select(tr("Kind of turn"), TURN_NAMES, self._kind, **on("change", self._set_kind)),
            ),
        )
        text = form(
            on("submit", self._paste),
            field(tr("The position as text"), "position", self._text, size=48),
            submit(trc("position", "Load"), ""),
            mirrors=True,
        )
        board = sea_board(self._sea, lambda name: Cell(on("click", self._paint, name)))
        analysis = box(text, overlay.threats(game, None, self._why) if game else None)
        return h("div", waters(board), tools, analysis, class_="od-odicey od-editor")

    def _dip(self, name: str) -> None:
        self._brush = name

    def _paint(self, cell: str) -> None:
        die, sea = DICE[self._brush], self._sea
        others = sea.without(sea.cells_of("white")) if die.colour == "white" else sea
        painted = sea.without([cell]) if sea.get(cell) == die else others.put(cell, die)
        self._edit(painted, self._side, self._kind)

    def _set_side(self, side: str) -> None:
        self._edit(self._sea, side, self._kind)

    def _set_kind(self, kind: str) -> None:
        self._edit(self._sea, self._side, kind)

    def _clear(self) -> None:
        question = tr("Clear the board? The dice that you have set out will be lost.")
        self._replace(
            question, tr("Clear the board"), lambda: self._edit(Sea(), self._side, self._kind)
        )

    def _paste(self, fields: Fields) -> None:
        position = Position.parse(fields.get("position", ""))
        if position.sea == self._sea:
            self.position = position
        else:
            question = tr("Replace the board? The dice that you have set out will be lost.")
            self._replace(
                question, tr("Replace the board"), lambda: setattr(self, "position", position)
            )

    def _replace(self, question: str, yes: str, action: Callable[[], None]) -> None:
        if self._sea and self._sea != self._given:
            confirm(question, yes, action)
        else:
            action()

    def _play(self) -> None:
        self._playing = OdiceyPanel(Table(Game(position=self.position)), embedded=True)

    def _back(self) -> None:
        if self._playing and (moves := len(self._playing.game.moves)):
            confirm(
                trn(
                    "Go back to the editor? This game, with its {n} move, will be lost. The "
                    "board that you started from is kept.",
                    "Go back to the editor? This game, with its {n} moves, will be lost. The "
                    "board that you started from is kept.",
                    moves,
                ),
                tr("End the game"),
                self._stop,
            )
        else:
            self._stop()

    def _stop(self) -> None:
        self._playing = None

    def snapshot(self) -> Any:
        if self._playing:
            playing = {"game": self._playing.game.to_json(), "options": self._playing.settings()}
            return {"board": self._text, "playing": playing}
        return None if self._text == str(self._first) else self._text

    def restore(self, saved: Any) -> None:
        board, playing = (
            (saved["board"], saved["playing"]) if isinstance(saved, dict) else (saved, None)
        )
        self.position = self._first
        if board:
            sea, side, kind = board.split()
            self._edit(Sea.parse(sea), side, kind)
        if playing:
            self._playing = OdiceyPanel(Table(Game(position=self.position)), embedded=True)
            self._playing.start(load_game(playing["game"]))
            self._playing.restore_settings(playing["options"])


class PositionEditor(ValueView[EditorPanel]):
    """Set up any Odicey board, see its chances, and copy its text.

    `position` is the one to start with, or its text. Other keywords are traits, such as `layout`.

    >>> PositionEditor("r1r2b3w4./...../...../...../b6.... blue normal").position.best_chance()
    Fraction(11, 36)
    """

    _main_trait, _natural_width = "position", 46
    position = Trait[Position, Position | str]("The latest board that was a legal position.")

    def __init__(self, position: Position | str | None = None, **kwargs: Any) -> None:
        super().__init__(EditorPanel(position or EXAMPLE), resumes=position is None, **kwargs)
