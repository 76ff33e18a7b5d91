"""A game of Odicey."""

from collections.abc import Callable
from typing import Any

from oddice.dice import Seed
from oddice.drawing.dice import die
from oddice.drawing.markup import Child, Html, h
from oddice.drawing.odicey import look
from oddice.errors import InvalidInput, quote
from oddice.game import Move
from oddice.odicey.game import Game
from oddice.odicey.players import bots
from oddice.odicey.players.advice import dice_in_words, move_in_words
from oddice.odicey.position import ATHENA, EXAMPLE, OPENING, PORT, REPLY, TURN_NAMES, ZEUS
from oddice.odicey.sea import BLUE, RED, SIDE_NAMES, Die, Pick, line_name, other
from oddice.table import Table
from oddice.text.words import listed

from ..common.controls import (
    box,
    button,
    field,
    fold,
    main_button,
    note,
    pressable,
    pressed,
    prompt,
    row,
    select,
    tray,
    tumbling,
)
from ..common.game_panel import GamePanel
from ..common.game_view import GameView
from ..runtime.panel import Fields, on
from . import overlay
from .board import Cell, port, sea_board
from .help import RULES
from .review import ReviewPanel

_LINE_UPS = {
    "2": ("2", (0, 2)),
    "3": ("3: one against two", (0, 2, 3)),
    "2+1": ("3: two against one", (0, 1, 2)),
    "4": ("4: two against two", (0, 1, 2, 3)),
}
_SEAT_NAMES = ("Red", "Red 2", "Blue", "Blue 2")


class OdiceyPanel(GamePanel[Game]):
    plays = Game
    seating = "With four in Odicey, players 1 and 2 are red. With three, you play alone."
    hints = ("overlay",)
    rolls_after = ("pick",)
    levels = bots.LEVELS
    switches = {  # noqa: RUF012
        "typed": ("Type in real dice", False),
        "highlight": ("Highlight legal moves", True),
        "overlay": ("Show chances and hints", False),
    }

    def __init__(
        self, table: Table[Game], embedded: bool = False, setting_up: bool = False
    ) -> None:
        super().__init__(table, embedded, setting_up)
        self.forget_choices()

    def forget_choices(self) -> None:
        self._chosen: list[str] = []
        self._removing = self._hinted = False
        # After a switch, the displaced die is the natural one to place next.
        self._held = -1 if self.game.moves and self.game.moves[-1].verb == "place" else 0
        self._review: ReviewPanel | None = None
        self._line_up = next(k for k, (_, seats) in _LINE_UPS.items() if seats == self._seats())

    def _seats(self) -> tuple[int, ...]:
        """Where the game's players sit, in their order."""
        return (0, 1)[: len(self.game.red)] + (2, 3)[: len(self.game.blue)]

    @property
    def _die(self) -> Die | None:
        return self.game.hand[self._held] if self.game.hand and not self.game.is_over else None

    def _pairs(self) -> tuple[Pick, ...]:
        position = self.game.position
        return position.removals() if self._removing else position.picks()

    def _pick(self) -> Pick | None:
        """The chosen dice, made up to two from the port."""
        first, second = sorted([*self._chosen, PORT, PORT][:2])
        return (
            (first, second)
            if self.game.phase == "pick" and (first, second) in self._pairs()
            else None
        )

    def settle(self) -> None:
        super().settle()
        if self._review:
            self._review.settle()

    def board(self, outcome: Child = None) -> Child:
        """A task's `outcome`, once there is one, takes the place of the dice and their buttons."""
        game = self.game
        helping = self.options["overlay"] and not game.is_over
        sea = h(
            "div",
            row(self._port(RED), self._zeus(), self._port(BLUE)),
            self._sea(helping),
            class_="od-waters",
        )
        ask = button(
            "Hint", self.table.may_move and not game.awaits_roll and on("click", self._hint)
        )
        side = helping and box(
            overlay.hint(game) if self._hinted else row(ask),
            overlay.threats(game, None if self._removing else self._pick()),
        )
        felt = box(outcome, look="outcome") if outcome else self._felt()
        return h("div", sea, felt, side, class_="od-odicey")

    def _felt(self) -> Child:
        """Beside the sea: what to do, the dice and the buttons."""
        return box(
            note(self._last_move() or "\N{NO-BREAK SPACE}"),
            prompt(self.instruction()),
            self._hand(),
            h("div", self._main(), self.undo_button(), class_="od-row od-actions", data_focus=True),
            self._aegis(),
            look="felt",
        )

    def extras(self) -> Child:
        if not self.game.is_over or self.embedded:
            return None
        opener = row(button("Review the game", on("click", self._open_review)))
        return box(self._review.render()) if self._review else opener

    def how_to_play(self) -> Child:
        return RULES

    def situation(self) -> str:
        return f"{self._last_move()} {self.instruction()}"

    def result(self) -> str:
        return f"{SIDE_NAMES[self.game.side]} won"

    def instruction(self) -> str:
        game, kind = self.game, self.game.position.kind
        if game.is_over:
            lines = listed(map(line_name, game.winning_lines()))
            if len(game.winners) == 1:
                return f"{game.winners[0]} wins with {lines}!"
            return f"{listed(game.winners)} win with {lines}!"
        who = self._mover()
        if not self.table.may_move:
            if game.position.is_extra_turn:
                return f"{who} is playing, under {TURN_NAMES[kind]}…"
            return f"{who} is playing…"
        if held := self._die:
            if any(cell in game.sea for cell in game.cells_for(held)):
                return (
                    f"{who}, put the {held.name} on an empty cell,"
                    f" or switch it with another {held.value}."
                )
            return f"{who}, put the {held.name} on an empty cell."
        if game.awaits_roll and kind == OPENING:
            return f"{who}, roll two dice and Zeus’ die."
        if game.awaits_roll:
            return f"{who}, roll your two dice."
        if self._removing:
            return f"{who}, tap two {other(game.side)} dice to send them home."
        return {
            REPLY: f"{who}, roll two dice from your port.",
            ATHENA: f"Athena’s Aegis! {who}, pick two dice for another turn.",
            ZEUS: f"Zeus’ Aegis! {who}, pick any two dice on the sea, or pick as usual.",
        }.get(kind, f"{who}, pick two dice, from the sea or your port.")

    def _mover(self) -> str:
        """With their colour, unless they have kept a seat's own name, which gives it."""
        game = self.game
        seats = (0, 1) if game.side == RED else (2, 3)
        if any(game.player == _SEAT_NAMES[seat] for seat in seats):
            return game.player
        return f"{game.player} ({game.side})"

    def _last_move(self) -> str:
        if not self.game.moves:
            return ""
        who, move = self.game.movers[-1], self.game.moves[-1]
        if move.verb == "roll":
            return f"{who}: rolled {listed(move.words)}."
        if move.verb == "place":
            return f"{who}: put the {Die.parse(move.words[0]).name} on {move.words[1]}."
        if move.verb == "pick":
            return f"{who}: picked {dice_in_words(move.words)}."
        if move.verb == "remove":
            return f"{who}: sent {dice_in_words(move.words)} home."
        return f"{who}: passed."

    def _sea(self, helping: bool) -> Child:
        game, lit = self.game, self.options["highlight"]
        labels = overlay.cell_labels(game, self._die) if helping else {}
        won = {cell for line in game.winning_lines() for cell in line}
        placings = (move for move in game.moves[-3:] if move.verb == "place")
        recent = {move.words[1] for move in placings}
        legal = set(game.cells_for(self._die)) if self._die else self._sources()

        def cell(name: str) -> Cell:
            offered = name in legal and self.table.may_move
            click = self._place if self._die else self._choose
            action = (
                self.move(click, name) if offered or (not lit and not game.awaits_roll) else None
            )
            looks, label, spoken = "", "", ""
            if name in won:
                looks, spoken = "winning", "in the winning line"
            elif offered and lit:
                looks = "offered"
            elif name in recent:
                looks = "recent"
            if name in labels:
                label, spoken = labels[name]
            return Cell(
                action, looks, name in self._chosen if game.phase == "pick" else None, label, spoken
            )

        return sea_board(game.sea, cell)

    def _sources(self) -> set[str]:
        """What may be clicked: any first die, then a second that goes with it."""
        pairs = self._pairs() if self.game.phase == "pick" else ()
        if len(self._chosen) == 1:
            pairs = tuple(pair for pair in pairs if self._chosen[0] in pair)
        return {source for pair in pairs for source in pair}

    def _port(self, side: str) -> Child:
        game, mine = self.game, side == self.game.side
        action = self.move(self._choose, PORT) if mine and PORT in self._sources() else None
        team = listed(game.red if side == RED else game.blue)
        taken = self._chosen.count(PORT) if mine else 0
        return port(side, game.port(side), team, action, taken, mine)

    def _zeus(self) -> Child:
        held = (die.value for die in self.game.hand if die.colour == "white")
        value = self.game.sea.zeus or next(held, None)
        return h("div", die(value, "zeus"), f"Zeus: {value or '?'}", class_="od-zeus")

    def _picked_die(self, source: str) -> Html:
        game = self.game
        if source != PORT:
            return tumbling(game.sea[source].value, 0, look(game.sea[source].colour))
        if self._removing or not game.port(game.side):
            return tumbling(None, 0, "ghost")
        return tumbling(None, 0, look(game.side))

    def _hand(self) -> Child:
        game = self.game
        if not game.hand:
            waiting = [tumbling(None, 0, look(colour)) for colour in game.lifted]
            if game.phase == "pick":
                waiting += map(self._picked_die, [*self._chosen, PORT, PORT][:2])
            return tray(waiting, "The dice to roll")
        throw = len(game.moves) if game.moves[-1].verb == "roll" else 0
        dice = (
            pressable(
                tumbling(held.value, throw, look(held.colour)),
                self.move(self._hold, index),
                class_="od-die-button",
                aria_label=f"In hand: {held.name}",
                aria_pressed=pressed(index == self._held % len(game.hand) and not game.is_over),
            )
            for index, held in enumerate(game.hand)
        )
        return tray(dice, "The dice in hand")

    def _main(self) -> Child:
        game = self.game
        if game.is_over:
            return self.again_button()
        if not self.table.may_move:
            return main_button("Please wait", None)
        if game.hand:
            return main_button("Choose a cell", None)
        if game.awaits_roll:
            if self.types_rolls and game.pick:
                return self.typed_roll(f"Values: from {game.pick[0]}, from {game.pick[1]}")
            if self.types_rolls:
                return self.typed_roll("Values: your two, then Zeus’ die")
            return main_button("Roll", self.move(self.table.roll))
        if not (pick := self._pick()):
            return main_button("Choose two dice", None)
        move = Move.of("remove" if self._removing else "pick", *pick)
        if self._removing or self.types_rolls:
            label = move_in_words(move)
        else:
            label = f"Roll {dice_in_words(pick)}"
        return main_button(label, self.move(self.play_and_roll, move))

    def _aegis(self) -> Child:
        game = self.game
        if game.phase != "pick" or not game.position.is_extra_turn or not self.table.may_move:
            return h("div", class_="od-row od-choices")
        removal = bool(game.position.removals()) and button(
            f"Send two {other(game.side)} dice home",
            self.move(self._remove),
            aria_pressed=pressed(self._removing),
        )
        decline = button("Decline the turn", self.move(self.table.play, "pass"), data_once=True)
        return h("div", removal, decline, class_="od-row od-choices")

    def strategy(self, level: str) -> Callable[[Game], str]:
        return bots.bot(level)

    def setup_fields(self) -> Child:
        game, counts = self.game, {key: words for key, (words, _) in _LINE_UPS.items()}
        last = {
            seat: (name, str(options.get("computer", "")))
            for seat, name, options in zip(self._seats(), game.players, game.options, strict=True)
        }
        rows = (
            self.seat_fields(seat, _SEAT_NAMES[seat], *last.get(seat, (_SEAT_NAMES[seat], "")))
            for seat in _LINE_UPS[self._line_up][1]
        )
        return [
            row(select("Players", counts, self._line_up, **on("change", self._count))),
            h("div", rows, class_="od-stack od-line-up"),
            fold(
                "Start from a position", field("Position", "position", placeholder=EXAMPLE, size=50)
            ),
        ]

    def new_game(self, fields: Fields) -> Game:
        seats = _LINE_UPS[self._line_up][1]
        red, blue = (
            [fields.get(f"name{s}", "") for s in seats if s // 2 == side] for side in (0, 1)
        )
        return self.seated(
            Game(red, blue, fields.get("position", "").strip() or None), fields, seats
        )

    def _count(self, count: str) -> None:
        if count not in _LINE_UPS:
            raise InvalidInput(f"Odicey is for 2 to 4 players, not {quote(count)}.")
        self._line_up = count

    def _choose(self, source: str, revision: int) -> None:
        if source in self._chosen and (source != PORT or len(self._chosen) == 2):
            self._chosen = [chosen for chosen in self._chosen if chosen != source]
            return
        chosen, position = [*self._chosen[-1:], source], self.game.position
        if not self._removing:
            position.check_source(source)
        if len(chosen) == 2 and self._removing:
            position.check_removal(chosen)
        elif len(chosen) == 2:
            position.check_pick(chosen)
        elif source not in self._sources():
            position.check_removal([source, source])
        self._chosen = chosen

    def _remove(self, revision: int) -> None:
        self._removing, self._chosen = not self._removing, []

    def _hold(self, index: int, revision: int) -> None:
        self._held = index

    def _place(self, cell: str, revision: int) -> None:
        self.table.play(Move.of("place", self._die, cell), revision)

    def _hint(self) -> None:
        self._hinted = True

    def _open_review(self) -> None:
        self._review = ReviewPanel(self.game, lambda game: OdiceyPanel(Table(game), embedded=True))


class Odicey(GameView[Game]):
    """A whole game of Odicey.

    Without a `game`, it asks who is playing. `seed` makes the rolls repeatable. Other keywords
    are traits, such as `layout`.

    >>> Odicey(Game(red=["Ada"], blue=["Ben"])).game.player
    'Ada'
    """

    def __init__(self, game: Game | None = None, seed: Seed = None, **kwargs: Any) -> None:
        super().__init__(OdiceyPanel, game, Game(), seed, **kwargs)
