"""The two ways to run a tournament, and their limits. Each game `offer`s its own formats.

docs/teacher/games.md lists the same figures.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, Protocol, TypeAlias

from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import tr
from oddice.games.registry import new_game

PLAYING, BREAK, OVER = "playing", "break", "over"

MOST_TOURNAMENTS = 100
MOST_ROUNDS = 7
MOST_MINUTES = 90
ROUNDS = 3
BREAK_SECONDS = 20
PATIENCE = 60
"""Seconds without a move, after which the computer stands in for one of a pair."""

Decision: TypeAlias = Mapping[str, Any]
"""As JSON: its `round`, how many `faced` it and went `wrong`, the `best` move, the `choices` as
[move, count, loss], and whatever else its game needs to show the position."""


@dataclass(frozen=True)
class Format(ABC):
    """Rooms store its game's `kind` and `variant`. Its `name` is short, for a button."""

    kind: str
    variant: str
    name: str
    title: str
    minutes: int
    """The usual clock, for one round."""

    players: ClassVar[tuple[str, ...]]
    """No student's name is in a save, so that renaming or erasing one needs no change."""
    rolls_after: ClassVar[tuple[str, ...]] = ()
    """The verbs after which the room throws the dice unasked."""

    def start(self) -> Any:
        return new_game(self.kind, list(self.players), self.variant or None)


class Pairs(Format):
    """Rounds of a game for two, which has one winner."""

    players = ("Red", "Blue")
    sides: ClassVar[tuple[str, str]]
    """What the projector calls the two seats."""

    @abstractmethod
    def computers_move(self, game: Any) -> str:
        """For an absent player, or against the odd one out. The game awaits no roll."""


class Judgement(Protocol):
    """A finished game's total is par + luck + skill."""

    @property
    def par(self) -> float: ...
    @property
    def luck(self) -> float: ...
    @property
    def skill(self) -> float: ...


class SameDice(Format):
    """One game each, alone and on the same dice, for the highest total. Then a review."""

    players = ("Player",)
    dice: ClassVar[int]
    """How many places there are on the table."""
    how_it_works: ClassVar[str]

    @abstractmethod
    def roll(self, game: Any, secret: str, lifted_at: Mapping[int, Collection[int]]) -> Any:
        """The game after its pending roll, which is the same for all who have this `secret`.

        `lifted_at` has the places picked up by each move of this turn, by the move's index.
        """

    @abstractmethod
    def turns(self, game: Any) -> tuple[int, int]:
        """How many are done, and how many there are."""

    def prepare_review(self) -> bool:
        """Says whether games can be judged yet. Raises an `OddiceError` if they never can."""
        return True

    @abstractmethod
    def judge(self, game: Any) -> Judgement:
        """It may be slow, and the game unfinished."""

    @abstractmethod
    def hardest(self, judgements: Sequence[Any]) -> Decision:
        """The one that most got wrong, or {} if nobody went wrong. The game's panel draws it."""

    @abstractmethod
    def is_a_position(self, decision: Decision) -> bool:
        """Of one in a room's file, which anyone may have changed. It may raise instead."""

    @abstractmethod
    def move_in_words(self, decision: Decision, move: str) -> str: ...

    @abstractmethod
    def loss_in_words(self, points: float) -> str: ...


FORMATS: dict[tuple[str, str], Format] = {}
"""By kind and variant, in the order of the teacher's buttons."""


def offer(*formats: Format) -> None:
    FORMATS.update({(one.kind, one.variant): one for one in formats})


def format_of(tournament: Mapping[str, Any]) -> Format:
    key = str(tournament.get("kind")), str(tournament.get("variant", ""))
    if key not in FORMATS:
        name = quote(" ".join(key).strip())
        raise InvalidInput(tr("There is no tournament called {name}.", name=name))
    return FORMATS[key]


def title(tournament: Mapping[str, Any]) -> str:
    return format_of(tournament).title


class Clock(NamedTuple):
    length: int
    spent: int = 0

    @property
    def left(self) -> int:
        return max(0, self.length - self.spent)

    def after(self, seconds: int) -> "Clock":
        return Clock(self.length, self.spent + seconds)
