"""An explorer's own strategies on the board: their seats, their output and their failures."""

import logging
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, TypeAlias

from oddice.base.errors import InvalidInput, quote
from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.base.words import listed
from oddice.games.game import AnyGame, G
from oddice.games.matches import StrategyError
from oddice.games.names import check_names
from oddice.games.table import OWN, Table
from oddice.games.trying import attempt

from ..controls.elements import box, button, copy_button, fold, main_button, note, row
from ..runtime.context import is_dashboard, shell
from ..runtime.panel import on, say

Strategies: TypeAlias = Mapping[str, Callable[[G], str]]

_MOST_PRINTED = 10_000


def checked(bots: Strategies[G] | None) -> dict[str, Callable[[G], str]]:
    if not isinstance(bots, Mapping | None):
        raise InvalidInput(
            f'Give bots by their players\' names, as in {{"Ben": my_strategy}}, not {quote(bots)}.'
        )
    named = dict(zip(check_names(bots or {}), (bots or {}).values(), strict=True))
    for name, strategy in named.items():
        if not callable(strategy):
            raise InvalidInput(
                f"The bot for {quote(name)} must be a function from a game to a move, such as "
                f'your own or bot("random"), not {quote(strategy)}.'
            )
    return named


def check_seats(names: Iterable[str], game: AnyGame) -> None:
    for name in names:
        if name not in game.players:
            raise InvalidInput(
                tr(
                    "A strategy plays for {name}, who is not in this game. It has {players}.",
                    name=quote(name),
                    players=listed(map(quote, game.players)),
                )
            )


def line_up(names: Iterable[str], first: str, second: str) -> list[str]:
    """One bot plays a person, and more play each other. `first` and `second` are usual names."""
    seated = list(names)
    if len(seated) == 1:
        seated.append(second if seated == [first] else first)
    return sorted(seated, key=lambda name: name != first)


def as_python(game: AnyGame, start: str) -> str:
    """Code that makes this `game`, from the code for its `start`."""
    moves = list(map(str, game.moves))
    return f"game = {start}\nfor move in {moves}:\n    game = game.play(move)"


class Bots(Generic[G]):
    """`as_code` writes a game as Python. A dashboard shows no code, error or printed text."""

    def __init__(self, table: Table[G], as_code: Callable[[G], str]) -> None:
        self._table, self._as_code = table, as_code
        self.error: StrategyError | None = None
        self._is_paused = False
        self._printed = ""
        self._unseated: list[str] = []
        table.watch(self._forget_error)

    @property
    def is_stopped(self) -> bool:
        return self._is_paused or self.error is not None

    def seated(self, game: G) -> G:
        """For a new start: the game with no built-in player in a bot's seat."""
        self._is_paused, self._printed, self._unseated = False, "", []
        for seat, name in enumerate(game.players):
            if name in self._table.bots and "computer" in game.options[seat]:
                game = game.with_options(seat, computer=None)
                self._unseated.append(name)
        return game

    def strategy(self, game: G) -> str | None:
        """The move of the bot whose turn it is, or None if it fails."""
        move, error, printed = attempt(self._table.bots[game.player], game)
        self._printed = (self._printed + printed)[-_MOST_PRINTED:]
        if printed and is_dashboard():
            # The server's kernels log nothing less than an error.
            _terminal().error("%s printed: %s", game.player, printed.rstrip())
        # A cell may have put another game on the table meanwhile.
        if error and game is self._table.game:
            self.error = error
            say(self.trouble())
            if is_dashboard():
                words = "The strategy for %s failed in this position:\n%s"
                _terminal().error(words, game.player, self._as_code(game), exc_info=error)
        return None if error else move

    def trouble(self) -> str:
        """Why play has stopped, if it has."""
        if self.error:
            return tr("The strategy for {name} failed.", name=self._table.game.player)
        return tr("The game is paused.") if self._is_paused else ""

    def turn_button(self) -> Child:
        """None where a person need only wait for their turn."""
        if self.error:
            return main_button(tr("Try again"), on("click", self._forget_error))
        if self._is_paused:
            return main_button(tr("Carry on"), on("click", self._pause, False))
        if self._table.bots and self._table.computers >= set(self._table.game.players):
            return main_button(tr("Pause"), on("click", self._pause, True))
        return None

    def failure(self) -> Child:
        if not self.error:
            return None
        stand_in = on("click", self._table.stand_in, self._table.revision)
        by_hand = button(tr("Play this move myself"), stand_in, data_once=True)
        if is_dashboard():
            return row(by_hand)
        code = self._as_code(self._table.game)
        return box(
            h("div", _verbatim(str(self.error), tr("The error")), role="alert"),
            row(by_hand, copy_button(tr("Copy as Python"), code)),
            _verbatim(code, tr("The position")),
            note(tr("To carry on with a mended function, put it in this widget’s .bots.")),
            look="failure",
            data_key="failure",
        )

    def render(self) -> Child:
        if not self._table.bots:
            return None
        unseated = (
            note(tr("A strategy now plays for {name}, in place of the computer.", name=name))
            for name in self._unseated
        )
        printed = (
            self._printed
            and not is_dashboard()
            and fold(
                tr("Printed output"), _verbatim(self._printed, tr("Printed output")), is_open=True
            )
        )
        seats = tr("Played by a strategy: {names}.", names=listed(self._table.bots))
        is_thinking = self._table.computer == OWN and not self.is_stopped
        return [h("p", seats, class_="od-note", data_slow=is_thinking), unseated, printed]

    def _pause(self, is_paused: bool) -> None:
        self._is_paused = is_paused

    def _forget_error(self) -> None:
        self.error = None


def _verbatim(text: str, label: str) -> Child:
    marks: dict[str, Any] = {"role": "group", "aria_label": label, "translate": "no"}
    return h("pre", h("code", text), class_="od-verbatim", tabindex=0, **marks)


def _terminal() -> logging.Logger:
    """A kernel's own log, as Voilà sends whatever else it writes to the visitor's browser."""
    kernel = getattr(shell(), "kernel", None)
    return kernel.log if kernel else logging.getLogger("oddice")
