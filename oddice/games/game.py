"""What all games share: players, a list of moves, and rolls as moves."""

from __future__ import annotations

import copy
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Integral
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeAlias, TypeVar

from oddice.base.display import Cell, frame
from oddice.base.errors import IllegalMove, InvalidInput, InvalidSave, OddiceError, quote, whole
from oddice.base.messages import tr, trn
from oddice.base.words import counted, listed
from oddice.chance.dice import Seed, generator
from oddice.games.names import check_names
from oddice.games.saves import Save, write_save

if TYPE_CHECKING:
    import pandas as pd

MAX_MOVE = 200

State = TypeVar("State")


class Move(str):
    """A move is its text, such as `keep 2 5 5`.

    >>> import oddice
    >>> move = oddice.Move("keep 2 5 5")
    >>> move.verb, move.values
    ('keep', (2, 5, 5))
    """

    __slots__ = ()

    @classmethod
    def of(cls, verb: str, *words: object) -> Move:
        """The move made of a `verb` and the `words` that follow it.

        >>> import oddice
        >>> oddice.Move.of("keep", 2, 5)
        'keep 2 5'
        """
        return cls(" ".join([verb, *map(str, words)]))

    @property
    def verb(self) -> str:
        return self.partition(" ")[0]

    @property
    def words(self) -> tuple[str, ...]:
        """What follows the verb."""
        return tuple(self.split()[1:])

    @property
    def values(self) -> tuple[int, ...]:
        """The numbers of a roll, a keep or a cross."""
        for word in self.words:
            if not word.isdecimal():
                raise IllegalMove(
                    tr(
                        "{verb} takes whole numbers, not {word}.",
                        verb=quote(self.verb),
                        word=quote(word),
                    )
                )
        return tuple(map(int, self.words))


def check_option(name: str, value: object) -> str | int:
    """A seat's option, as a save can hold it."""
    if not isinstance(value, str | bool):
        what = f"The option {quote(name)}, if it is not text,"
        value = whole(value, what, -(2**64), 2**64) if isinstance(value, Integral) else None
    if value is None or not f"{name}{value}".isprintable():
        raise InvalidInput(
            f"The option {quote(name)} must be one line of text, a whole number, True or False."
        )
    return value


class BaseGame(ABC, Generic[State]):
    """An immutable game: its players, where it began, and every move since.

    A subclass supplies the rules, as a step from one immutable state to the next.
    """

    kind: ClassVar[str]
    """The id that saves and rooms keep."""
    title: ClassVar[str]
    player_counts: ClassVar[range]
    verbs: ClassVar[tuple[str, ...]]
    variants: ClassVar[Mapping[str, str]] = MappingProxyType({})
    """The other ways to play that a room offers: each one's title, by an id that never changes."""

    def __init__(self, players: Iterable[str], start: State) -> None:
        self._players = check_names(players)
        self._start = self._state = start
        self._moves: tuple[Move, ...] = ()
        self._movers: tuple[str, ...] = ()
        self._random: frozenset[int] = frozenset()
        self._options: tuple[Mapping[str, Any], ...] = tuple({} for _ in self._players)
        self._id: str | None = None

    @abstractmethod
    def _step(self, state: State, move: Move) -> tuple[Move, State]:
        """The move in its standard spelling and the state after it, or IllegalMove.

        The game is not over, the verb is one of `verbs`, and the move is a roll of the right
        number of valid faces exactly if one is awaited. `state` is `self._state`.
        """

    @abstractmethod
    def _facts(self, after: Self) -> dict[str, Cell]:
        """This game's own columns of `to_frame`, for the move that leads to `after`."""

    @abstractmethod
    def _setup(self) -> dict[str, Any]:
        """Where the game began, as JSON, apart from the players' names."""

    @property
    def _save_version(self) -> int:
        """The oldest format version whose readers understand `_setup`."""
        return 1

    @classmethod
    @abstractmethod
    def _from_setup(cls, players: list[str], setup: Mapping[str, Any]) -> Self:
        """The reverse of `_setup`. A malformed setup raises an OddiceError."""

    @classmethod
    @abstractmethod
    def for_players(cls, players: list[str]) -> Self:
        """A game from the usual start, with `players` in seat order."""

    @classmethod
    def for_variant(cls, players: list[str], variant: object) -> Self:
        """A game for these `players`, whose `variant` is one of `variants`.

        >>> from oddice import inverted
        >>> inverted.Game.for_variant(["Ada"], "sprint").rounds
        5
        """
        if not cls.variants:
            raise InvalidInput(
                tr(
                    "{game} has no variant called {variant}. It has none.",
                    game=cls.title,
                    variant=quote(variant),
                )
            )
        known = listed(map(quote, cls.variants))
        raise InvalidInput(
            tr(
                "{game} has no variant called {variant}. It has {variants}.",
                game=cls.title,
                variant=quote(variant),
                variants=known,
            )
        )

    @property
    def full_title(self) -> str:
        """The title, with whatever sets this game apart from the usual one."""
        return self.title_under(self.house_rules)

    @property
    def house_rules(self) -> dict[str, Any]:
        """What sets this game apart, as whole numbers or lists of them. Empty for the usual one."""
        return {}

    @classmethod
    def title_under(cls, house_rules: Mapping[str, Any]) -> str:
        """The `full_title` of a game with these `house_rules`.

        >>> from oddice import inverted
        >>> inverted.Game.title_under({})
        'Inverted Dice'
        """
        return cls.title

    @classmethod
    def result_in_words(cls, totals: Sequence[int], winners: Mapping[int, str]) -> str:
        """How a game ended, from its `totals` and the names of its `winners` by seat.

        >>> from oddice import inverted
        >>> inverted.Game.result_in_words([12, 30], {1: "Ben"})
        '12 and 30'
        """
        return listed(totals) if totals else tr("Won by {names}.", names=listed(winners.values()))

    @property
    @abstractmethod
    def seat(self) -> int:
        """The index in `players` of the player to move; at the end, of the last to move."""

    @property
    @abstractmethod
    def dice_to_roll(self) -> int:
        """How many dice the next move rolls; 0 where it is a decision, and at the end."""

    @property
    @abstractmethod
    def is_over(self) -> bool: ...

    @property
    @abstractmethod
    def winners(self) -> tuple[str, ...]:
        """In seat order; empty until the game is over."""

    @abstractmethod
    def legal_moves(self) -> tuple[Move, ...]:
        """The decisions on offer; empty at a roll and at the end."""

    @property
    def players(self) -> tuple[str, ...]:
        return self._players

    @property
    def player(self) -> str:
        """The name of the player to move."""
        return self._players[self.seat]

    @property
    def totals(self) -> tuple[int, ...]:
        """Each player's points so far, in seat order; empty in a game without points."""
        return ()

    @property
    def moves(self) -> tuple[Move, ...]:
        return self._moves

    @property
    def movers(self) -> tuple[str, ...]:
        """Who played each of `moves`."""
        return self._movers

    @property
    def awaits_roll(self) -> bool:
        return self.dice_to_roll > 0

    @property
    def id(self) -> str | None:
        """Given by the table at which the game is first played."""
        return self._id

    @property
    def random_rolls(self) -> frozenset[int]:
        """Which of `moves` are rolls made by the computer, as opposed to typed in."""
        return self._random

    @property
    def options(self) -> tuple[Mapping[str, Any], ...]:
        """Each seat's settings, such as `{"computer": "random"}`. The rules ignore them."""
        return tuple(map(MappingProxyType, self._options))

    def with_options(self, seat: int, **options: str | int | bool | None) -> Self:
        """The same game with these `options` changed for one `seat`, from 0. None removes one.

        >>> from oddice import inverted
        >>> game = inverted.Game(["Ada", "Bot"]).with_options(1, computer="greedy")
        >>> game.options[1]["computer"]
        'greedy'
        """
        seat = whole(seat, "The seat", 0, len(self._players) - 1)
        changed = {**self._options[seat], **options}
        merged = {k: check_option(k, v) for k, v in changed.items() if v is not None}
        return self._but(_options=(*self._options[:seat], merged, *self._options[seat + 1 :]))

    def with_id(self, game_id: str) -> Self:
        """The same game, known from now on by `game_id`.

        >>> from oddice import inverted
        >>> inverted.Game().with_id("a1").id
        'a1'
        """
        return self._but(_id=game_id)

    def play(self, move: str) -> Self:
        """The game after `move`, which is its text. An illegal move raises, naming the rule.

        >>> from oddice import inverted
        >>> inverted.Game(["Ada"]).play("roll 2 3 5 5 6").play("score").card.total
        5
        """
        played, state = self._try(move)
        movers = (*self._movers, self.player)
        return self._but(_state=state, _moves=(*self._moves, played), _movers=movers)

    def roll(self, rng: Seed = None) -> Self:
        """The game after the pending roll.

        `rng` is a NumPy Generator, or a seed, which is mixed with the number of moves so far.

        >>> from oddice import inverted
        >>> inverted.Game(["Ada"]).roll(1).moves
        ('roll 3 4 5 6 1',)
        """
        if not self.awaits_roll:
            raise self._not_now("roll")
        faces = generator(rng, len(self._moves)).integers(1, 7, self.dice_to_roll).tolist()
        game = self.play(Move.of("roll", *faces))
        game._random = self._random | {len(self._moves)}
        return game

    def at(self, moves: int) -> Self:
        """The game as it stood after its first so many `moves`.

        >>> from oddice import inverted
        >>> game = inverted.Game(["Ada"]).play("roll 2 3 5 5 6").play("score")
        >>> game.at(1).dice
        (2, 3, 5, 5, 6)
        """
        moves = whole(moves, "The number of moves", 0, len(self._moves))
        return self._replay(self._moves[:moves], self._random)

    def history(self) -> Iterator[tuple[Self, Move]]:
        """Each move, with the game as it stood just before it.

        >>> from oddice import inverted
        >>> game = inverted.Game(["Ada"]).play("roll 2 3 5 5 6").play("score")
        >>> [(before.result, move) for before, move in game.history()]
        [(None, 'roll 2 3 5 5 6'), (5, 'score')]
        """
        game = self.at(0)
        for index, move in enumerate(self._moves):
            yield game, move
            game = game.play(move)
            if index in self._random:
                game._random |= {index}

    def to_frame(self) -> pd.DataFrame:
        """A row for each move: its `number`, `player`, text and `verb`, and what it led to.

        Inverted Dice adds the `round`, the `dice` and their `result` (those rolled, or those
        decided on), and the player's `total`. Odicey adds the `side`, the `kind` of turn and the
        `sea`.

        >>> from oddice import inverted
        >>> inverted.Game(["Ada"]).play("roll 2 3 5 5 6").play("score").to_frame()
           number player            move   verb  round       dice  result  total
        0       1    Ada  roll 2 3 5 5 6   roll      1  2 3 5 5 6       5      0
        1       2    Ada           score  score      1  2 3 5 5 6       5      5
        """
        table: list[list[Cell]] = [["number", "player", "move", "verb", *self._facts(self)]]
        for number, (before, move) in enumerate(self.history(), 1):
            facts = before._facts(before.play(move)).values()
            table.append([number, before.player, str(move), move.verb, *facts])
        return frame(table)

    def to_json(self) -> str:
        """The text of a save file, which `oddice.load_game` reads.

        >>> import oddice
        >>> from oddice import odicey
        >>> oddice.load_game(odicey.Game().to_json()).players
        ('Red', 'Blue')
        """
        save = Save(
            self.kind, self.id, self.players, self.options, self._setup(), self.moves, self._random
        )
        return write_save(save._replace(version=self._save_version))

    @classmethod
    def from_save(cls, save: Save) -> Self:
        """The game that a `save` of this kind holds, with every move checked by playing it."""
        try:
            start = cls._from_setup(list(save.players), save.start)
            if start._save_version != save.version:
                raise InvalidInput(
                    tr("Its start does not fit format version {version}.", version=save.version)
                )
            game = start._replay(save.moves, save.random_rolls)
        except OddiceError as error:
            raise InvalidSave(
                tr("This save can't be opened. {reason}", reason=str(error))
            ) from None
        return game._but(_id=save.id, _options=tuple(save.options))

    def _but(self, **changes: object) -> Self:
        game = copy.copy(self)
        vars(game).update(changes)
        return game

    def _replay(self, moves: Iterable[str], random: Iterable[int]) -> Self:
        game, played = self._but(_state=self._start), list[Move]()
        movers = []
        for text in moves:
            movers.append(game.player)
            try:
                move, game._state = game._try(text)
            except IllegalMove as error:
                raise IllegalMove(
                    tr(
                        "Move {number}, {move}, is illegal. {reason}",
                        number=len(played) + 1,
                        move=quote(text),
                        reason=str(error),
                    )
                ) from None
            played.append(move)
        game._moves, game._movers = tuple(played), tuple(movers)
        game._random = frozenset(index for index in random if index < len(played))
        return game

    def _try(self, text: str) -> tuple[Move, State]:
        if not isinstance(text, str) or len(text) > MAX_MOVE:
            raise IllegalMove(
                tr('A move is a short text such as "roll 3 5", not {given}.', given=quote(text))
            )
        spaced = re.sub(rf"^\s*({'|'.join(self.verbs)})(?=\d)", r"\1 ", text.lower())
        move = Move(" ".join(spaced.replace(",", " ").split()))
        if move.verb not in self.verbs:
            raise IllegalMove(
                tr(
                    "{given} is not a move. A move begins with {verbs}.",
                    given=quote(text),
                    verbs=listed(self.verbs, "or"),
                )
            )
        if self.is_over or (move.verb == "roll") != self.awaits_roll:
            raise self._not_now(move.verb)
        if move.verb == "roll":
            self._check_roll(move.values)
        return self._step(self._state, move)

    def _check_roll(self, faces: tuple[int, ...]) -> None:
        for face in faces:
            if not 1 <= face <= 6:
                raise IllegalMove(
                    tr("A die can't show {face}. Its faces are 1 to 6.", face=quote(face))
                )
        if len(faces) != self.dice_to_roll:
            raise IllegalMove(
                trn(
                    "This roll is of {n} die, not {given}.",
                    "This roll is of {n} dice, not {given}.",
                    self.dice_to_roll,
                    given=len(faces),
                )
            )

    def _not_now(self, verb: str) -> IllegalMove:
        if self.is_over:
            return IllegalMove(tr("The game is over, so no more moves can be played."))
        if self.awaits_roll:
            return IllegalMove(
                # Translators: {verb} is the first word of a move's text, which stays English.
                trn(
                    "{player} can't {verb} now, and must first roll {n} die.",
                    "{player} can't {verb} now, and must first roll {n} dice.",
                    self.dice_to_roll,
                    player=self.player,
                    verb=verb,
                )
            )
        offered = listed(dict.fromkeys(move.verb for move in self.legal_moves()), "or")
        return IllegalMove(
            # Translators: {verb} and {verbs} are first words of moves' texts, which stay English.
            tr(
                "{player} can't {verb} now, and must {verbs}.",
                player=self.player,
                verb=verb,
                verbs=offered,
            )
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, BaseGame):
            return NotImplemented
        return self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        return self.kind, self._players, repr(self._setup()), self._moves

    def __repr__(self) -> str:
        stage = f"won by {listed(self.winners)}" if self.is_over else f"{self.player} to move"
        return f"<{self.kind} game after {counted(len(self._moves), 'move')}, {stage}>"


AnyGame: TypeAlias = BaseGame[Any]
G = TypeVar("G", bound=AnyGame)


def renamed(game: G, players: Iterable[str]) -> G:
    names = dict(zip(game.players, check_names(players), strict=True))
    movers = tuple(names[mover] for mover in game._movers)
    return game._but(_players=tuple(names.values()), _movers=movers)


def decisions(game: AnyGame) -> tuple[Move, ...]:
    """The legal moves, for a strategy, which has nothing to choose at a roll or at the end."""
    if not isinstance(game, BaseGame):
        raise InvalidInput(f"A strategy takes a game, not {quote(game)}.")
    if game.is_over or game.awaits_roll:
        raise game._not_now("choose a move")
    return game.legal_moves()
