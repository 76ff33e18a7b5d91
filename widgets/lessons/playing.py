"""The games inside a lesson: practice, a roll to build, a decision, a puzzle, or an ending."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from oddice import inverted, odicey
from oddice.base.markup import Child
from oddice.base.messages import tr, trn
from oddice.base.words import listed
from oddice.course.work.records import Record
from oddice.games.game import AnyGame
from oddice.games.table import Table
from oddice.odicey import puzzles

from ..controls.elements import box, main_button, note, prompt, row, verdict
from ..games.names import with_our_names
from ..inverted.review import DecisionPanel
from ..labs.dice import DicePanel
from ..labs.explainer import MethodsPanel, PracticePanel
from ..odicey.puzzles import PuzzlePanel
from ..registry import embedded_panel
from ..runtime.panel import offering_nothing, on, say
from ..work.games import GameCopies
from .part import Part, last, most_done

_UNSET = [1, 2, 3, 4, 5]


class Practice(Part):
    """Asks for the results of rolls until `need` are right."""

    def __init__(self, need: int = 1, dice: int = 5) -> None:
        self._need, self._dice = need, dice

    @property
    def todo(self) -> str:
        if self._panel.right >= self._need:
            return ""
        left = self._need - self._panel.right
        return trn("Get {n} more right first.", "Get {n} more right first.", left)

    def settle(self) -> None:
        self._panel.allows_hints = not self.progress.hints_locked
        if self._panel.right > self._right:
            self.keep("done", count=self._panel.right)

    def render(self) -> Child:
        return self._panel.render()

    def start(self) -> None:
        self._panel = PracticePanel(self._dice, enough=self._need)

    def read(self, records: Sequence[Record]) -> None:
        self._right = most_done(records)
        self._panel.right = max(self._right, self._panel.right)


class _SetDice(Part):
    """Keeps the faces of a panel's dice."""

    _dice: DicePanel
    _faces: list[int]
    """As they were last kept."""

    def read(self, records: Sequence[Record]) -> None:
        # Other records must not undo a click that has yet to be kept.
        if (faces := last(records, "dice").get("faces", self._faces)) != self._faces:
            self._dice.faces = faces
            self._faces = faces

    def settle(self) -> None:
        if list(self._dice.faces) != self._faces:
            self.keep("dice", faces=self._dice.faces)


class Methods(_SetDice):
    """Both methods, for dice that can be rolled or set."""

    def __init__(self, dice: Iterable[int]) -> None:
        self._start = tuple(dice)

    def render(self) -> Child:
        return self._panel.render()

    def start(self) -> None:
        self._panel = MethodsPanel(self._start)
        self._dice, self._faces = self._panel.dice, list(self._start)


class Build(_SetDice):
    """The student sets five dice to make each result in turn."""

    def __init__(self, results: Sequence[int]) -> None:
        self._results = results

    def render(self) -> Child:
        if self._made >= len(self._results):
            return verdict(True, tr("You built {results}.", results=listed(self._results)))
        steps, target = inverted.explain(self._dice.faces), self._results[self._made]
        onward = main_button(
            tr("That makes it!"), steps.result == target and on("click", self._next)
        )
        return box(
            prompt(tr("Make {result}.", result=target)),
            self._dice.dice(),
            self._dice.setter(),
            note(tr("Now: {working}", working=steps.method_1)),
            row(onward),
            look="felt",
        )

    def _next(self) -> None:
        self.keep("done", count=self._made + 1)
        say(tr("Right!"))

    def start(self) -> None:
        self._dice, self._faces = DicePanel(_UNSET), _UNSET

    def read(self, records: Sequence[Record]) -> None:
        self._made = most_done(records)
        super().read(records)


class _Puzzle(Part):
    """Borrows a panel, and keeps the moves that are made in it."""

    def fresh(self) -> DecisionPanel | PuzzlePanel:
        raise NotImplementedError

    def start(self) -> None:
        self._panel = self.fresh()
        self._made = self._panel.made

    def read(self, records: Sequence[Record]) -> None:
        made: dict[str, Any] = {"moves": [], "shown": False} | last(records, "moves")
        was, self._made = self._made, made
        if made not in (was, self._panel.made):
            with offering_nothing():
                self._panel.remake(**made)

    def settle(self) -> None:
        self._panel.allows_hints = not self.progress.hints_locked
        self._panel.settle()
        if self._made != self._panel.made:
            self.keep("moves", **self._panel.made)

    def render(self) -> Child:
        return self._panel.render()


class Decision(_Puzzle):
    """One move of Inverted Dice, which the solver then judges. Keep to 8 open boxes or fewer."""

    def __init__(self, card: inverted.Card, dice: Iterable[int], rerolls: int) -> None:
        self._position = card, tuple(dice), rerolls

    def fresh(self) -> DecisionPanel:
        return DecisionPanel(*self._position)


class BestPick(_Puzzle):
    """An Odicey position in which to find the pick with the best chance."""

    def __init__(self, position: str) -> None:
        chances = odicey.Position.parse(position).win_chances()
        self._puzzle = puzzles.Puzzle(
            puzzles.PICK, 1, position, (), " ".join(max(chances, key=chances.__getitem__))
        )

    def fresh(self) -> PuzzlePanel:
        return PuzzlePanel(self._puzzle)


class _LessonTable(Table[AnyGame]):
    """A teacher's lock on hints reaches a lesson's games too."""

    def __init__(self, game: AnyGame, part: Part) -> None:
        super().__init__(game)
        self._part, self._names = part, game.players

    def start(self, game: AnyGame) -> None:
        """A save holds the players' names in English, and the lesson has them as messages."""
        super().start(with_our_names(game, lambda _, seat: self._names[seat : seat + 1], False))

    @property
    def allows_hints(self) -> bool:
        return not self._part.progress.hints_locked


class Play(Part):
    """A game of any kind, from wherever it stands."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game

    def settle(self) -> None:
        self._panel.settle()
        self._copies.save()

    def render(self) -> Child:
        return self._panel.render()

    def start(self) -> None:
        # Each of the student's pages begins the same game, so that one can continue another's.
        self._panel = embedded_panel(_LessonTable(self._game.with_id(f"{self.seed:x}"), self))
        self._copies = self._panel.copies = GameCopies(self._panel, partial(self.keep, "game"))

    def read(self, records: Sequence[Record]) -> None:
        self._copies.read(records)
