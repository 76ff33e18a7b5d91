"""A game of Odicey: two teams, a starting position and the moves since."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

from oddice.base.display import Cell, Drawable
from oddice.base.errors import InvalidInput, quote, whole
from oddice.base.messages import sentences, tr
from oddice.base.words import listed
from oddice.games.game import BaseGame, Move
from oddice.games.names import check_names
from oddice.games.registry import register
from oddice.odicey.position import Position
from oddice.odicey.sea import (
    BLUE,
    DICE_A_SIDE,
    RED,
    SIDE_COLOURS,
    SIDE_NAMES,
    SIDES,
    WHITE,
    Die,
    Line,
    Sea,
    check_side,
    dice_listed,
    line_name,
)
from oddice.odicey.turn import OVER, Turn

MAX_TEAM = 2
_UNROLLED = {RED: tr("a red die"), BLUE: tr("a blue die"), WHITE: tr("a white die")}


@register
class Game(Drawable, BaseGame[Turn]):
    """A game of Odicey. `red` and `blue` each name one or two players, and red's sit first.

    Red opens, unless `position`, a Position or its text, starts the game elsewhere. Without
    `blue`, that side is one player called Blue, and two names for `red` bring a warning.

    >>> from oddice import odicey
    >>> game = odicey.Game(red=["Ada"], blue=["Ben", "Cy"]).play("roll 1 2 3")
    >>> game.player, [str(die) for die in game.hand]
    ('Ada', ['r1', 'r2', 'w3'])
    """

    kind = "odicey"
    title = "Odicey"
    player_counts = range(2, 2 * MAX_TEAM + 1)
    verbs = ("pick", "roll", "place", "remove", "pass")

    def __init__(
        self,
        red: Iterable[str] = (SIDE_NAMES[RED],),
        blue: Iterable[str] | None = None,
        position: Position | str | None = None,
    ) -> None:
        blues = [SIDE_NAMES[BLUE]] if blue is None else blue
        teams = {RED: check_names(red), BLUE: check_names(blues)}
        for side, team in teams.items():
            if not 1 <= len(team) <= MAX_TEAM:
                raise InvalidInput(
                    tr(
                        "A side has 1 or 2 players, but {side} has {count}.",
                        side=SIDE_COLOURS[side],
                        count=len(team),
                    )
                )
        if not isinstance(position, Position):
            position = Position() if position is None else Position.parse(position)
        if lines := position.winning_lines():
            raise InvalidInput(
                tr(
                    "A game can't start from this position: {line} is already complete. Change "
                    "or take away one of its dice.",
                    line=line_name(lines[0]),
                )
            )
        self._reds = len(teams[RED])
        super().__init__(teams[RED] + teams[BLUE], Turn.begin(position))
        if blue is None and len(self.red) == MAX_TEAM:
            first, second = self.red
            warnings.warn(
                f"{first} and {second} are team mates, against a player called Blue. To make them "
                f"rivals, write Game([{first!r}], [{second!r}]). To keep the team, name blue too.",
                stacklevel=2,
            )

    @classmethod
    def for_players(cls, players: list[str]) -> Self:
        """A game on an empty sea. The first half of `players`, rounded down, are red.

        >>> from oddice import odicey
        >>> odicey.Game.for_players(["Ada", "Ben", "Cy"]).blue
        ('Ben', 'Cy')
        """
        reds = len(players) // 2
        return cls(players[:reds], players[reds:])

    @classmethod
    def result_in_words(cls, totals: Sequence[int], winners: Mapping[int, str]) -> str:
        """The side that won. It has no `totals`, and its `winners` are names by seat.

        >>> from oddice import odicey
        >>> odicey.Game.result_in_words([], {1: "Ben"})
        'Blue won'
        """
        return tr("Red won") if 0 in winners else tr("Blue won")

    @property
    def red(self) -> tuple[str, ...]:
        return self._players[: self._reds]

    @property
    def blue(self) -> tuple[str, ...]:
        return self._players[self._reds :]

    @property
    def _team(self) -> tuple[str, ...]:
        return self.red if self.side == RED else self.blue

    @property
    def start(self) -> Position:
        """Where the game began."""
        return self._start.position

    @property
    def position(self) -> Position:
        """Where the turn under way began; at the end, the final sea."""
        return self._state.position

    @property
    def side(self) -> str:
        """The side to move; at the end, the side that won."""
        return self.position.side

    @property
    def phase(self) -> str:
        """`pick` (where an Aegis also offers its choices), `roll`, `place` or `over`."""
        return self._state.phase

    @property
    def sea(self) -> Sea:
        """The sea as it lies now, in the middle of a turn too."""
        return self._state.sea

    @property
    def pick(self) -> tuple[str, ...]:
        """Where this turn's dice came from, once they are picked."""
        return self._state.pick

    @property
    def lifted(self) -> tuple[str, ...]:
        """The colours of the dice that wait to be rolled, in the order of the roll's values."""
        return self._state.lifted

    @property
    def rolled(self) -> tuple[Die, ...]:
        """This turn's dice as they fell."""
        return self._state.rolled

    @property
    def hand(self) -> tuple[Die, ...]:
        """The dice still to be placed."""
        return self._state.hand

    @property
    def seat(self) -> int:
        first = 0 if self.side == RED else len(self.red)
        return first + self._state.played[SIDES.index(self.side)] % len(self._team)

    @property
    def dice_to_roll(self) -> int:
        return len(self.lifted)

    @property
    def is_over(self) -> bool:
        return self.phase == OVER

    @property
    def winners(self) -> tuple[str, ...]:
        return self._team if self.is_over else ()

    def legal_moves(self) -> tuple[Move, ...]:
        """The decisions on offer; empty at a roll and at the end.

        >>> from oddice import odicey
        >>> odicey.Game().play("roll 1 2 3").legal_moves()[:2]
        ('place r1 a1', 'place r1 a2')
        """
        return self._state.legal_moves()

    def cells_for(self, die: Die) -> tuple[str, ...]:
        """Where this `die` from the hand may go.

        >>> from oddice import odicey
        >>> game = odicey.Game().play("roll 1 2 3")
        >>> len(game.cells_for(game.hand[0]))
        25
        """
        if not isinstance(die, Die):
            raise InvalidInput(f"Give a die from the hand, such as game.hand[0], not {quote(die)}.")
        return self._state.cells_for(die)

    def port(self, side: str) -> int:
        """How many dice a `side`, "red" or "blue", has in its home port now.

        >>> from oddice import odicey
        >>> odicey.Game().play("roll 1 2 3").port("red")
        10
        """
        check_side(side)
        held = [*self.lifted, *(die.colour for die in self.hand)]
        return DICE_A_SIDE - len(self.sea.cells_of(side)) - held.count(side)

    def winning_lines(self) -> tuple[Line, ...]:
        """The complete lines, each as five cell names.

        >>> from oddice import odicey
        >>> odicey.Game().winning_lines()
        ()
        """
        return self.sea.winning_lines()

    def describe(self) -> str:
        who, side = self.player, SIDE_COLOURS[self.side]
        if self.is_over:
            won = tr("Won by {players} ({side}).", players=listed(self.winners), side=side)
            return sentences(self.position.describe(), won)
        if self.hand:
            task = tr(
                "{player} ({side}) is to place {dice}.",
                player=who,
                side=side,
                dice=dice_listed(self.hand),
            )
        elif self.lifted:
            dice = listed(_UNROLLED[colour] for colour in self.lifted)
            task = tr("{player} ({side}) is to roll {dice}.", player=who, side=side, dice=dice)
        else:
            return sentences(self.position.describe(), tr("It is {player}'s turn.", player=who))
        return sentences(self.sea.describe(), task)

    def svg(self) -> str:
        from oddice.odicey.pictures import game_picture

        return game_picture(self)

    def _step(self, state: Turn, move: Move) -> tuple[Move, Turn]:
        return state.step(move)

    def _facts(self, after: Self) -> dict[str, Cell]:
        return {"side": self.side, "kind": self.position.kind, "sea": str(after.sea)}

    def _setup(self) -> dict[str, Any]:
        return {"position": str(self.start), "red_seats": len(self.red)}

    @classmethod
    def _from_setup(cls, players: list[str], setup: Mapping[str, Any]) -> Self:
        reds = whole(setup.get("red_seats"), tr("The number of red players"), 1, MAX_TEAM)
        return cls(players[:reds], players[reds:], Position.parse(setup.get("position", "")))


def check_game(game: object) -> None:
    if isinstance(game, Position):
        raise InvalidInput("Give a game, not a position: odicey.Game(position=position) makes one.")
    if not isinstance(game, Game):
        raise InvalidInput(f"Give a game of Odicey, such as odicey.Game(), not {quote(game, 80)}.")
