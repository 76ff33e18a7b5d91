"""What every game's panel shares: turns, computer players, undo, typed dice and options."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import Any, ClassVar, Generic, TypeVar

from oddice.base.errors import InvalidInput, quote
from oddice.base.markup import Child, h
from oddice.base.messages import tr, trc
from oddice.chance.dice import Roll, Seed
from oddice.games.game import AnyGame, Move
from oddice.games.matches import StrategyError
from oddice.games.table import OWN, Table, new_id

from ..controls.elements import (
    button,
    field,
    fold,
    form,
    main_button,
    note,
    row,
    select,
    stack,
    submit,
    switch,
)
from ..runtime.panel import Fields, Panel, Visit, later, offering_nothing, on, say
from ..runtime.view import Trait, ValueView
from ..work.games import GameCopies
from .bots import Bots, Strategies, check_seats, checked, line_up
from .kept_game import KeptGame
from .move_list import MoveList
from .names import LEVEL_NAMES, usual_names, with_our_names
from .starter import QuickStart, Starter

G = TypeVar("G", bound=AnyGame)

PACE = 0.7
"""Seconds between a computer player's moves."""


class GamePanel(Panel, Generic[G]):
    """An embedded panel, in a lesson or a room, plays the one game that it was given."""

    plays: ClassVar[type[AnyGame]]
    seating: ClassVar[str] = ""
    """What someone who starts this game in a room needs to know about its seats."""
    switches: ClassVar[dict[str, tuple[str, bool]]] = {"typed": (tr("Type in real dice"), False)}
    """Each option's label and default."""
    hints: ClassVar[tuple[str, ...]] = ()
    """The switches that a room's teacher can lock."""
    opening_switches: ClassVar[tuple[str, ...]] = ()
    """The switches on the set-up screen, if not real dice and the `hints`."""
    levels: ClassVar[tuple[str, ...]] = ()
    """The computer players."""
    rolls_after: ClassVar[tuple[str, ...]] = ()
    """The verbs whose click also throws the dice."""

    def __init__(self, table: Table[G], embedded: bool = False, setting_up: bool = False) -> None:
        self.table, self.embedded = table, embedded
        self._usual_options = {name: default for name, (_, default) in self.switches.items()}
        self.options = dict(self._usual_options)
        self._blank = table.game
        self._starter = Starter(table, self.new_game, self.reopen, self.quick_starts)
        self._starter.setting_up = setting_up
        self._announced = table.revision
        self.copies: GameCopies | None = None
        """Of the game, in the log of whoever keeps it."""
        self._kept = None if embedded else KeptGame(self)
        self.shelf = self._kept.keeper.device.shelf if self._kept else None
        self._form_left: Any = None
        self._move_list = MoveList(self.move_in_words, self.picture)
        self._bots = Bots(table, self.as_code)
        self.hinted = False
        self.review: Panel | None = None
        self.lifted_at: dict[int, set[int]] = {}
        """The places of the dice that each move picked up, by how many moves came before it."""
        table.watch(self.forget_choices)

    def board(self) -> Child:
        raise NotImplementedError

    def choice_button(self) -> Child:
        """The `turn_button` of a person who has a decision to make."""
        raise NotImplementedError

    def dice_wanted(self) -> str:
        """The label of the field for real dice."""
        raise NotImplementedError

    def extras(self) -> Child:
        """Below the board: help, hints and reviews."""

    def how_to_play(self) -> Child:
        raise NotImplementedError

    def setup_fields(self) -> Child:
        raise NotImplementedError

    def new_game(self, fields: Fields) -> G:
        raise NotImplementedError

    def quick_starts(self) -> list[QuickStart[G]]:
        """The games that the set-up screen starts in one tap."""
        return []

    def setup_choices(self) -> dict[str, Any]:
        """JSON for what has been changed on the set-up screen, apart from its form's fields."""
        return {}

    def restore_choices(self, choices: dict[str, Any]) -> None:
        """Go back to some `setup_choices`."""

    def seat_names(self, game: G, seat: int) -> Sequence[str]:
        """What this seat's player is called until someone types a name."""
        return usual_names(game, seat)

    def quick_note(self) -> str:
        """A line beneath the `quick_starts`."""
        return ""

    def move_in_words(self, before: G, move: Move) -> str:
        """A sentence for the move list, which names the player."""
        return tr("{player}: {move}", player=before.player, move=move)

    def picture(self, game: G) -> Child:
        """The game at an earlier move, with nothing to click."""
        panel = type(self)(Table(game), embedded=True)
        with offering_nothing():
            return h("div", panel.board(), inert=True)

    def decision(self, decision: Mapping[str, Any]) -> Child:
        """The position of a tournament's hardest decision. The table has that tournament's game."""
        raise NotImplementedError

    def situation(self) -> str:
        """What has just happened and what is to be done, for a screen reader."""
        raise NotImplementedError

    def strategy(self, level: str) -> Callable[[G], str]:
        raise NotImplementedError

    def as_code(self, game: G) -> str:
        """Python that makes this game, for someone whose strategy has failed in it."""
        return f"import oddice\ngame = oddice.load_game({game.to_json()!r})"

    def pause(self) -> float:
        """Seconds before a computer player's next move."""
        return PACE

    def forget_choices(self) -> None:
        """The game has moved on, so half-made choices no longer apply."""
        self.hinted, self.review = False, None

    @property
    def game(self) -> G:
        return self.table.game

    @game.setter
    def game(self, game: G) -> None:
        self.start(game)

    @property
    def bots(self) -> Strategies[G]:
        return MappingProxyType(self.table.bots)

    @bots.setter
    def bots(self, bots: Strategies[G] | None) -> None:
        named = checked(bots)
        if not named and not self.bots:
            return
        game = self._game_among(named) if self.is_blank else self.game
        check_seats(named, game)
        self.table.bots = named
        self.start(game)

    def _game_among(self, bots: Iterable[str]) -> G:
        pair = self._blank.for_players(["1", "2"])
        first, second = (self.seat_names(pair, seat)[0] for seat in (0, 1))
        return self._blank.for_players(line_up(bots, first, second))

    @property
    def error(self) -> StrategyError | None:
        return self._bots.error

    @property
    def has_played(self) -> bool:
        return bool(self.game.moves) or self.game != self._blank or any(self.game.options)

    @property
    def is_blank(self) -> bool:
        return self.game is self._blank

    def settings(self) -> dict[str, Any]:
        """What is kept beside the game: flags and text."""
        return dict(self.options)

    def restore_settings(self, settings: Mapping[str, Any]) -> None:
        for name, default in self._usual_options.items():
            self.options[name] = bool(settings.get(name, default))

    @property
    def types_rolls(self) -> bool:
        return self.options["typed"]

    def _barred(self) -> list[str]:
        """The options that a room's teacher doesn't allow."""
        hints = [] if self.table.allows_hints else list(self.hints)
        return hints if self.table.takes_typed_rolls else [*hints, "typed"]

    def settle(self) -> None:
        if self._kept:
            self._kept.settle()
            if self._kept.is_in_doubt:
                return
            self._reopen_form()
        self.options |= dict.fromkeys(self._barred(), False)
        self.hinted = self.hinted and self.table.allows_hints
        self._move_list.follow(self.game)
        shows_board = not self._starter.unconfirmed and not self._starter.setting_up
        if shows_board and self._announced != self.table.revision:
            self._announced = self.table.revision
            say(self.situation())
        if self.review:
            self.review.settle()

    def render(self) -> Child:
        kept, offer = self._kept, self.copies.render() if self.copies else None
        if kept and kept.is_in_doubt:
            return kept.render()
        return [kept.render() if kept else None, offer, self._page()]

    def _page(self) -> Child:
        # It comes after the board, which needs the whole height of a small screen.
        byline = self._kept.byline() if self._kept else None
        if self._starter.unconfirmed:
            return self._starter.question()
        if self._starter.setting_up:
            return [
                self._starter.quick_starts(self.quick_note()),
                self._switches(self.opening_switches or ("typed", *self.hints)),
                self._starter.form(self.setup_fields()),
                byline,
                fold(tr("How to play"), self.how_to_play(), is_open=True),
            ]
        if self.table.computer in (*self.levels, OWN) and not self._bots.is_stopped:
            later(
                max(self.pause(), self.copies.patience if self.copies else 0), self._computer_moves
            )
        moves = self._move_list.render(is_open=not self.embedded)
        rules = fold(tr("How to play"), self.how_to_play())
        more = stack(moves, rules, self._more(), data_key="more")
        return [self.board(), byline, self._bots.render(), self.extras(), more]

    def move(self, action: Callable[..., object], *args: object) -> dict[str, Any] | None:
        """A click that is on offer only to whoever is to move, and only at this revision."""
        return on("click", action, *args, self.table.revision) if self.table.may_move else None

    def turn_button(self) -> Child:
        """The main thing to do next."""
        if self.game.is_over:
            return not self.embedded and main_button(tr("Play again"), self._another_game())
        if not self.table.may_move:
            return self._bots.turn_button() or main_button(tr("Please wait"), None)
        if not self.game.awaits_roll:
            return self.choice_button()
        if self.types_rolls:
            return self.typed_roll(self.dice_wanted())
        return main_button(trc("button", "Roll"), self.move(self.table.roll))

    def _another_game(self) -> dict[str, Any]:
        """With bots, code has chosen the players, so there is nothing to set up."""
        if self.bots:
            return on("click", self._start_again)
        return on("click", self._starter.turn_to_form, True)

    def _start_again(self) -> None:
        self._starter.replace_with(self.game.at(0).with_id(new_id()))

    def undo_button(self) -> Child:
        # A click that waits behind a slow bot's move still means the same.
        revision = None if self.table.computer == OWN else self.table.revision
        undo = self.table.can_undo and on("click", self.table.undo, revision)
        return button(tr("Undo"), undo, data_once=True, data_key="undo")

    def hint_button(self, offered: bool = True) -> Child:
        """It sets `hinted` until the next move. A room's teacher can take it away."""
        deciding = offered and not self.game.awaits_roll
        action = deciding and self.move(self._ask_for_hint)
        return self.table.allows_hints and button(tr("Hint"), action, data_key="hint")

    def _ask_for_hint(self, revision: int) -> None:
        self.hinted = True

    def typed_roll(self, label: str) -> Child:
        entry = field(label, "dice", inputmode="numeric", size=9, data_awaited=True)
        action = on("submit", self._typed, self.table.revision)
        return form(action, entry, submit(tr("Enter")), key=self.question_key)

    @property
    def question_key(self) -> str:
        """Names this point of this game. The table's revision starts again with each reload."""
        moves = self.game.moves
        return f"{self.game.id} {len(moves)} {moves[-1] if moves else ''}"

    def play_and_roll(self, move: str, revision: int) -> None:
        rolls = Move(move).verb in self.rolls_after and not self.types_rolls
        if self.table.play(move, revision) and rolls:
            self.table.roll()

    def seat_fields(self, labels: Mapping[int, str], taken: Iterable[int]) -> Iterator[Child]:
        """A row for each seat. Those `taken` are filled in with this game's players, in order."""
        levels = {"": tr("A person")} | {
            level: tr("Computer: {level}", level=LEVEL_NAMES.get(level, level))
            for level in self.levels
        }
        players = zip(self.game.players, self.game.options, strict=True)
        last = dict(zip(taken, players, strict=False))
        for seat, label in labels.items():
            name, options = last.get(seat, (label, {}))
            level = options.get("computer", "")
            yield h(
                "div",
                field(label, f"name{seat}", name, maxlength=40, autocapitalize="words"),
                select(tr("{seat} is", seat=label), levels, level, name=f"level{seat}"),
                class_="od-row od-seat",
                data_key=f"seat{seat}",
            )

    def seated(self, game: G, fields: Fields, seats: Iterable[int]) -> G:
        for index, seat in enumerate(seats):
            game = game.with_options(index, computer=fields.get(f"level{seat}") or None)
        return with_our_names(game, self.seat_names, from_form=True)

    def check(self, game: G) -> None:
        if not isinstance(game, type(self._blank)):
            title, given = self.plays.title, quote(game, 80)
            raise InvalidInput(
                tr("This plays {title}, so it can't take {given}.", title=title, given=given)
            )
        for options in game.options:
            if "computer" in options and options["computer"] not in self.levels:
                raise InvalidInput(
                    tr(
                        "There is no computer player called {name}.",
                        name=quote(options["computer"]),
                    )
                )
        check_seats(self.bots, game)

    def start(self, game: G) -> None:
        self.check(game)
        self._starter.close()
        game = self._bots.seated(game)
        self.table.start(with_our_names(game, self.seat_names, from_form=False))

    def carry_on(self, game: G) -> None:
        """As another page left it. A form that was opened stays, but no question about the last."""
        stays = self._starter.setting_up and not (self.is_blank or self._starter.unconfirmed)
        choices = self.setup_choices()
        self.start(game)
        if stays:
            self._starter.setting_up = True
            self.restore_choices(choices)

    def reopen(self, game: G) -> None:
        """Start a saved game, with real dice if it was being played with them."""
        self.start(game)
        rolls = [index for index, move in enumerate(game.moves) if move.verb == "roll"]
        if rolls:
            self.options["typed"] = rolls[-1] not in game.random_rolls

    def arrive(self, visit: Visit) -> None:
        if self._kept:
            self._kept.keeper.arrive(visit)

    def clear(self) -> None:
        self.table.bots = {}
        self.table.start(self._bots.seated(self._blank))
        self._starter.close()
        self._starter.setting_up = True
        self.restore_settings({})

    @property
    def _record_shown(self) -> str:
        return self.copies.shown.id if self.copies and self.copies.shown else ""

    def snapshot(self) -> Any:
        """Only the set-up screen. The game is in the log."""
        if self._form_left or not self._starter.setting_up:
            return self._form_left
        form = {"over": self._record_shown, "setup": self.setup_choices(), "options": self.options}
        return form if form != {"over": "", "setup": {}, "options": self._usual_options} else None

    def restore(self, saved: Any) -> None:
        self._form_left = saved

    def _reopen_form(self) -> None:
        """Unless the game has moved on since the form was left."""
        form, self._form_left = self._form_left, None
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            if form and form["over"] == self._record_shown:
                self._starter.setting_up = True
                self.restore_settings(self.settings() | form["options"])
                self.restore_choices(form["setup"])

    def _computer_moves(self) -> None:
        revision, level = self.table.revision, self.table.computer
        if level and self.game.awaits_roll:
            self.table.roll(revision)
        elif level:
            strategy = self._bots.strategy if level == OWN else self.strategy(level)
            if move := strategy(self.game):
                self.table.play(move, revision)

    def _typed(self, revision: int, fields: Fields) -> None:
        self.table.play(Move.of("roll", *Roll.parse(fields.get("dice", ""))), revision)

    def _switches(self, names: Iterable[str]) -> Child:
        switches = (
            switch(self.switches[name][0], self.options[name], on("click", self.toggle, name))
            for name in names
            if name not in self._barred()
        )
        return h("div", switches, class_="od-row od-switches")

    def _more(self) -> Child:
        files = not self.embedded and [
            self._starter.open_button(),
            button(tr("New game"), self._another_game()),
        ]
        save = button(tr("Save to a file"), on("click", self._starter.save))
        where = tr(
            "This browser keeps the game, but Safari deletes it after seven days without a visit."
            " To be safe, save it to a file."
        )
        if self._kept and self._kept.keeper.link:
            where = tr("Your room keeps the game, so you can carry on from any device.")
        kept = not self.embedded and self.copies is not None and note(where)
        return fold(tr("Options and saving"), self._switches(self.switches), row(save, files), kept)

    def toggle(self, name: str) -> None:
        self.options[name] = not self.options.get(name)


class GameView(ValueView[GamePanel[G]]):
    _main_trait, _natural_width = "game", 46
    game = Trait[G, G]("The game as it stands. Assign to it to put another on the table.")
    bots = Trait[Strategies[G], Strategies[G] | None](
        "The strategy that plays for each of these players. Assign to it to carry on with others."
    )
    error = Trait[StrategyError | None, None](
        "Why a bot has stopped, with the `game` that it was given; or None.", read_only=True
    )

    def __init__(
        self,
        panel: type[GamePanel[G]],
        game: G | None,
        blank: G,
        seed: Seed,
        bots: Strategies[G] | None = None,
        **kwargs: Any,
    ) -> None:
        shown = panel(Table(blank, seed), setting_up=True)
        # Only a game that was played at a table has an id. Others' rolls were given in code.
        if game is not None:
            shown.start(game)
            if game.id:
                shown.reopen(game)
        shown.bots = bots
        super().__init__(shown, resumes=game is None and not bots, **kwargs)
