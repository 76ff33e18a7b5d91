"""The games inside a lesson. Each borrows a panel, and keeps what is done in it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from oddice import inverted
from oddice.base.markup import Child
from oddice.base.messages import tr
from oddice.base.words import listed
from oddice.course.parts.playing import BestPick, Build, Decision, Methods, Play, Practice
from oddice.course.steps import last
from oddice.course.work.records import Record
from oddice.games.game import AnyGame
from oddice.games.table import Table

from ...controls.elements import box, main_button, note, prompt, row, verdict
from ...games.names import with_our_names
from ...inverted.review import DecisionPanel
from ...labs.dice import DicePanel
from ...labs.explainer import MethodsPanel, PracticePanel
from ...odicey.puzzles import PuzzlePanel
from ...registry import embedded_panel
from ...runtime.panel import offering_nothing, on, say
from ...work.games import GameCopies
from ..part import P, PartView, TaskView, view_of

_UNSET = [1, 2, 3, 4, 5]


@view_of.register(Practice)
class PracticeView(TaskView[Practice]):
    def start(self) -> None:
        self._panel = PracticePanel(self.part.dice, enough=self.part.need)

    def read(self, records: Sequence[Record]) -> None:
        super().read(records)
        self._panel.right = max(self.part.right, self._panel.right)

    def settle(self) -> None:
        self._panel.allows_hints = not self.progress.hints_locked
        if self._panel.right > self.part.right:
            self.keep("done", count=self._panel.right)

    def render(self) -> Child:
        return self._panel.render()


class _SetDice(TaskView[P]):
    """Keeps the faces of a panel's dice."""

    _dice: DicePanel
    _faces: list[int]
    """As they were last kept."""

    def read(self, records: Sequence[Record]) -> None:
        super().read(records)
        # Other records must not undo a click that has yet to be kept.
        if (faces := last(records, "dice").get("faces", self._faces)) != self._faces:
            self._dice.faces = faces
            self._faces = faces

    def settle(self) -> None:
        if list(self._dice.faces) != self._faces:
            self.keep("dice", faces=self._dice.faces)


@view_of.register(Methods)
class MethodsView(_SetDice[Methods]):
    def start(self) -> None:
        self._panel = MethodsPanel(self.part.dice)
        self._dice, self._faces = self._panel.dice, list(self.part.dice)

    def render(self) -> Child:
        return self._panel.render()


@view_of.register(Build)
class BuildView(_SetDice[Build]):
    def start(self) -> None:
        self._dice, self._faces = DicePanel(_UNSET), _UNSET

    def render(self) -> Child:
        made, results = self.part.made, self.part.results
        if made >= len(results):
            return verdict(True, tr("You built {results}.", results=listed(results)))
        steps, target = inverted.explain(self._dice.faces), results[made]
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
        self.keep("done", count=self.part.made + 1)
        say(tr("Right!"))


class _Puzzle(TaskView[P]):
    """Keeps the moves that are made in its panel."""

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


@view_of.register(Decision)
class DecisionView(_Puzzle[Decision]):
    def fresh(self) -> DecisionPanel:
        return DecisionPanel(self.part.card, self.part.dice, self.part.rerolls)


@view_of.register(BestPick)
class BestPickView(_Puzzle[BestPick]):
    def fresh(self) -> PuzzlePanel:
        return PuzzlePanel(self.part.puzzle)


class _LessonTable(Table[AnyGame]):
    """A teacher's lock on hints reaches a lesson's games too."""

    def __init__(self, game: AnyGame, view: PartView) -> None:
        super().__init__(game)
        self._view, self._names = view, game.players

    def start(self, game: AnyGame) -> None:
        """A save holds the players' names in English, and the lesson has them as messages."""
        super().start(with_our_names(game, lambda _, seat: self._names[seat : seat + 1], False))

    @property
    def allows_hints(self) -> bool:
        return not self._view.progress.hints_locked


@view_of.register(Play)
class PlayView(TaskView[Play]):
    def start(self) -> None:
        # Each of the student's pages begins the same game, so that one can continue another's.
        self._panel = embedded_panel(_LessonTable(self.part.game.with_id(f"{self.seed:x}"), self))
        self._copies = self._panel.copies = GameCopies(self._panel, partial(self.keep, "game"))

    def read(self, records: Sequence[Record]) -> None:
        self._copies.read(records)

    def settle(self) -> None:
        self._panel.settle()
        self._copies.save()

    def render(self) -> Child:
        return self._panel.render()
