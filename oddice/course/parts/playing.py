"""The games inside a lesson: practice, a roll to build, a decision, a puzzle, or an ending."""

from collections.abc import Iterable, Sequence

from oddice import inverted, odicey
from oddice.base.messages import trn
from oddice.course.steps import Entry, Part, most_done
from oddice.games.game import AnyGame
from oddice.odicey import puzzles


class Practice(Part):
    """Asks for the results of rolls until `need` are right."""

    right = 0

    def __init__(self, need: int = 1, dice: int = 5) -> None:
        self.need, self.dice = need, dice

    def read(self, records: Sequence[Entry]) -> None:
        self.right = most_done(records)

    @property
    def todo(self) -> str:
        left = self.need - self.right
        return (
            trn("Get {n} more right first.", "Get {n} more right first.", left) if left > 0 else ""
        )


class Methods(Part):
    """Both methods, for dice that can be rolled or set."""

    def __init__(self, dice: Iterable[int]) -> None:
        self.dice = tuple(dice)


class Build(Part):
    """The student sets five dice to make each result in turn."""

    made = 0

    def __init__(self, results: Sequence[int]) -> None:
        self.results = results

    def read(self, records: Sequence[Entry]) -> None:
        self.made = most_done(records)


class Decision(Part):
    """One move of Inverted Dice, which the solver then judges. Keep to 8 open boxes or fewer."""

    def __init__(self, card: inverted.Card, dice: Iterable[int], rerolls: int) -> None:
        self.card, self.dice, self.rerolls = card, tuple(dice), rerolls


class BestPick(Part):
    """An Odicey position in which to find the pick with the best chance."""

    def __init__(self, position: str) -> None:
        chances = odicey.Position.parse(position).win_chances()
        self.puzzle = puzzles.Puzzle(
            puzzles.PICK, 1, position, (), " ".join(max(chances, key=chances.__getitem__))
        )


class Play(Part):
    """A game of any kind, from wherever it stands."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game
