"""What both games' panels share: setting up, undo, typed dice, the move list, and files."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Generic, TypeVar

from oddice.dice import Roll, Seed
from oddice.drawing.markup import Child, h
from oddice.errors import InvalidInput, InvalidSave, quote
from oddice.game import AnyGame, Move
from oddice.registry import load_game
from oddice.rooms.work import Entry
from oddice.saves import MAX_BYTES
from oddice.table import Table
from oddice.text.words import counted

from ..rooms.link import RoomLink, room_of
from ..runtime.panel import Fields, Files, Panel, Visit, download, later, on, say
from ..runtime.view import Trait, ValueView
from .controls import (
    box,
    button,
    field,
    fold,
    form,
    note,
    prompt,
    row,
    select,
    submit,
    switch,
    upload,
)

G = TypeVar("G", bound=AnyGame)

PACE = 0.7
"""Seconds between a computer player's moves."""
_MOVES_LISTED = 40


class GamePanel(Panel, Generic[G]):
    """An embedded panel, in a lesson or a room, plays the one game that it was given."""

    erased = "The game that this device has kept will be erased."
    title: ClassVar[str]
    switches: ClassVar[dict[str, tuple[str, bool]]]
    levels: ClassVar[tuple[str, ...]]

    def __init__(self, table: Table[G], embedded: bool = False, setting_up: bool = False) -> None:
        self.table, self.embedded = table, embedded
        self.options = {name: default for name, (_, default) in self.switches.items()}
        self._blank, self._setting_up = table.game, setting_up
        self._unconfirmed: G | None = None
        self._announced = table.revision
        self._room: RoomLink | None = None
        table.watch(self.forget_choices)
        table.watch(self._report)

    def board(self) -> Child:
        raise NotImplementedError

    def extras(self) -> Child:
        """Below the board: help, hints and reviews."""

    def how_to_play(self) -> Child:
        raise NotImplementedError

    def setup_fields(self) -> Child:
        raise NotImplementedError

    def new_game(self, fields: Fields) -> G:
        raise NotImplementedError

    def situation(self) -> str:
        """What has just happened and what is to be done, for a screen reader."""
        raise NotImplementedError

    def strategy(self, level: str) -> Callable[[G], str]:
        raise NotImplementedError

    def result(self) -> str:
        """A finished game in a few words, for the teacher's page."""
        raise NotImplementedError

    def forget_choices(self) -> None:
        """The game has moved on, so half-made choices no longer apply."""

    @property
    def game(self) -> G:
        return self.table.game

    @game.setter
    def game(self, game: G) -> None:
        self.start(game)

    @property
    def types_rolls(self) -> bool:
        return self.options["typed"]

    def _barred(self) -> list[str]:
        """The options that a room's teacher doesn't allow."""
        hints = [] if self.table.allows_hints else ["coach", "tutor", "overlay"]
        return hints if self.table.takes_typed_rolls else [*hints, "typed"]

    def render(self) -> Child:
        self.options |= dict.fromkeys(self._barred(), False)
        if self._unconfirmed:
            return self._question()
        if self._setting_up:
            return [self._setup(), fold("How to play", self.how_to_play(), is_open=True)]
        if self._announced != self.table.revision:
            self._announced = self.table.revision
            say(self.situation())
        if self.table.computer in self.levels:
            later(PACE, self._computer_moves)
        rules = fold("How to play", self.how_to_play())
        return [
            self.board(),
            self.extras(),
            self._room.reminder() if self._room else None,
            h("div", rules, self._more(), class_="od-stack", data_key="more"),
        ]

    def move(self, action: Callable[..., object], *args: object) -> dict[str, Any] | None:
        """A click that is on offer only to whoever is to move, and only at this revision."""
        return on("click", action, *args, self.table.revision) if self.table.may_move else None

    def undo_button(self) -> Child:
        return button(
            "Undo",
            self.table.can_undo and on("click", self.table.undo, self.table.revision),
            data_once=True,
            data_key="undo",
        )

    def typed_roll(self, label: str) -> Child:
        entry = field(label, "dice", inputmode="numeric", size=9, data_awaited=True)
        action = on("submit", self._typed, self.table.revision)
        return form(action, entry, submit("Enter"), key=f"{self.game.id} {len(self.game.moves)}")

    def play_and_roll(self, move: str, revision: int) -> None:
        rolls = Move(move).verb in ("keep", "pick") and not self.types_rolls
        if self.table.play(move, revision) and rolls:
            self.table.roll()

    def seat_fields(self, seat: int, label: str, name: str, level: str = "") -> Child:
        levels = {"": "A person"} | {level: f"Computer: {level}" for level in self.levels}
        return h(
            "div",
            field(label, f"name{seat}", name, maxlength=40, autocapitalize="words"),
            select(f"{label} is", levels, level, name=f"level{seat}"),
            class_="od-row",
            data_key=f"seat{seat}",
        )

    def seated(self, game: G, fields: Fields, seats: Iterable[int]) -> G:
        for index, seat in enumerate(seats):
            game = game.with_options(index, computer=fields.get(f"level{seat}") or None)
        return game

    def start(self, game: G) -> None:
        if not isinstance(game, type(self._blank)):
            raise InvalidInput(f"This plays {self.title}, so it can't take {quote(game, 80)}.")
        for options in game.options:
            if options.get("computer", self.levels[0]) not in self.levels:
                raise InvalidInput(
                    f"There is no computer player called {quote(options['computer'])}."
                )
        self._setting_up, self._unconfirmed = False, None
        self.table.start(game)

    def reopen(self, game: G) -> None:
        """Start a saved game, with real dice if it was being played with them."""
        self.start(game)
        rolls = [index for index, move in enumerate(game.moves) if move.verb == "roll"]
        if rolls:
            self.options["typed"] = rolls[-1] not in game.random_rolls

    def arrive(self, visit: Visit) -> None:
        room = room_of(visit.member)
        self._room = RoomLink(room) if room else None

    def _report(self) -> None:
        if self._room and self.game.is_over:
            self._room.sync(
                {},
                [Entry("", "game", str(self.game.id), self.title, text=self.result())],
                poll=True,
            )

    def snapshot(self) -> Any:
        if self._setting_up and not self.game.moves:
            return None
        return {"game": self.game.to_json(), "options": self.options}

    def restore(self, saved: Any) -> None:
        self.start(self._loaded(saved["game"]) if saved else self._blank)
        self._setting_up = not saved and not self.embedded
        for name in self.options if saved else ():
            self.options[name] = bool(saved["options"].get(name, self.options[name]))

    def _computer_moves(self) -> None:
        revision, level = self.table.revision, self.table.computer
        if level and self.game.awaits_roll:
            self.table.roll(revision)
        elif level:
            self.table.play(self.strategy(level)(self.game), revision)

    def _typed(self, revision: int, fields: Fields) -> None:
        self.table.play(Move.of("roll", *Roll.parse(fields.get("dice", ""))), revision)

    def _setup(self) -> Child:
        back = bool(self.game.moves) and button(
            "Back to the game", on("click", self._set_up, False)
        )
        buttons = row(submit("Start the game"), back, self._opener())
        return box(
            prompt("Who is playing?"),
            form(on("submit", self._start_new), self.setup_fields(), buttons, look="stack"),
        )

    def _opener(self) -> Child:
        return upload("Open a saved game", on("files", self._open), MAX_BYTES)

    def _more(self) -> Child:
        offered = {n: v for n, v in self.switches.items() if n not in self._barred()}
        switches = (
            switch(label, self.options[n], on("click", self.toggle, n))
            for n, (label, _) in offered.items()
        )
        files = not self.embedded and [
            self._opener(),
            button("New game", on("click", self._set_up, True)),
        ]
        save = button("Save to a file", on("click", self._save))
        kept = not self.embedded and note(
            "This browser keeps the game, but Safari deletes it after seven days without a visit."
            " To be safe, save it to a file."
        )
        return fold(
            "Options, saving and moves", row(switches), row(save, files), kept, self._moves()
        )

    def _moves(self) -> Child:
        log = list(zip(self.game.movers, self.game.moves, strict=True))
        shown = log if self.options.get("all moves") else log[-_MOVES_LISTED:]
        items = (h("li", h("bdi", player), ": ", h("code", move)) for player, move in shown[::-1])
        hidden = len(log) - len(shown)
        return [
            h(
                "ol",
                items,
                reversed=True,
                start=len(log),
                class_="od-moves",
                tabindex=0,
                aria_label="Moves",
            ),
            bool(hidden)
            and row(
                button(
                    f"Show {counted(hidden, 'earlier move')}", on("click", self.toggle, "all moves")
                )
            ),
        ]

    def toggle(self, name: str) -> None:
        self.options[name] = not self.options.get(name)

    def _set_up(self, setting_up: bool) -> None:
        self._setting_up = setting_up

    def _start_new(self, fields: Fields) -> None:
        self._replace_with(self.new_game(fields))

    def _open(self, files: Files) -> None:
        self._replace_with(self._loaded(files[0][1]))

    def _loaded(self, text: str | bytes) -> G:
        game: G = load_game(text)
        if not isinstance(game, type(self._blank)):
            raise InvalidSave(f"This save is of the other game, not of {self.title}.")
        return game

    def _replace_with(self, game: G) -> None:
        if self.game.moves and not self.game.is_over:
            self._unconfirmed = game
        else:
            self.reopen(game)

    def _question(self) -> Child:
        return box(
            prompt("The game on the table is not finished. Replace it?"),
            row(
                button("Keep playing", on("click", self._confirm, False), "main"),
                button("Replace it", on("click", self._confirm, True), data_once=True),
                button("Save it to a file", on("click", self._save)),
            ),
            data_key="question",
        )

    def _confirm(self, replace: bool) -> None:
        game, self._unconfirmed, self._setting_up = self._unconfirmed, None, False
        if replace and game:
            self.reopen(game)

    def _save(self) -> None:
        download(f"{self.game.kind}.json", self.game.to_json(), "application/json")

    def again_button(self) -> Child:
        return not self.embedded and button(
            "Play again", on("click", self._set_up, True), "main", data_once=True
        )


class GameView(ValueView[GamePanel[G]]):
    _main_trait, _natural_width = "game", 46
    game = Trait[G, G]("The game as it stands. Assign to it to put another on the table.")

    def __init__(
        self, panel: type[GamePanel[G]], game: G | None, blank: G, seed: Seed, **kwargs: Any
    ) -> None:
        shown = panel(Table(blank, seed), setting_up=True)
        # Only a game that was played at a table has an id. Others' rolls were given in code.
        if game is not None:
            shown.start(game)
            if game.id:
                shown.reopen(game)
        super().__init__(shown, resumes=game is None, **kwargs)
