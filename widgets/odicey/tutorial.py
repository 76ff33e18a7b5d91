"""Each rule of Odicey, in one small position to play."""

from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple

from oddice.base.errors import whole
from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.drawing.prose import inline
from oddice.games.table import Table
from oddice.odicey.game import Game

from ..controls.elements import button, link_button, main_button, row, verdict
from ..runtime.panel import Panel, Visit, effect, on, say
from ..runtime.view import View
from .play import OdiceyPanel


class Task(NamedTuple):
    title: str
    words: str
    position: str
    rolls: tuple[str, ...]
    praise: str
    done: Callable[[Game], bool] = lambda game: game.is_over
    opening: tuple[str, ...] = ()


TASKS = (
    Task(
        tr("Lines"),
        tr(
            "Five dice **in order**, or all alike, win. Any colours will do. Put your 5 where "
            "it finishes a line."
        ),
        "...../r1b2b3w4./...../..r6../..... red normal",
        (),
        tr("1 2 3 4 5. Rows, columns and the two long diagonals all count."),
        opening=("pick port port", "roll 5 2"),
    ),
    Task(
        tr("Picking"),
        tr(
            "Each turn you pick two of your dice, from your port or **from the sea**. Your 6 "
            "spoils the diagonal. Tap it, roll, and win."
        ),
        "b3..../.r3.../..r6../w1..b3./....r3 red normal",
        ("3 5",),
        tr(
            "Lifting a die frees its cell. A wrong die of yours can hold a place until you "
            "reroll it."
        ),
    ),
    Task(
        tr("Zeus’ favour"),
        tr(
            "You may also pick **their** dice that match the white Zeus’ die. He shows 2. Pick "
            "the blue 2 and win."
        ),
        "..r6.w2/..b5../..b2../..r3../..r2.. red normal",
        ("4 1",),
        tr("The die stayed blue, and the win is still yours."),
    ),
    Task(
        tr("Hermes’ trick"),
        tr(
            "A die may take the place of another of the **same value**. Put your 4 on the blue "
            "4, then place the rest of your hand."
        ),
        "...../.w1.../..b4../...../r6.... red normal",
        (),
        tr("The centre shows the same value, but now you control it."),
        lambda game: str(game.sea.get("c3")) == "r4",
        ("pick port port", "roll 4 2"),
    ),
    Task(
        tr("Athena’s Aegis"),
        tr(
            "Roll, and place your dice. A **double** earns another turn. Use it to send two "
            "blue dice home from row 1."
        ),
        "b5b5b5b5b1/...../..w3../...../r6.... red normal",
        ("2 2", "1 4"),
        tr(
            "Blue was one reroll from winning. You could have taken a normal turn instead, or "
            "declined."
        ),
        lambda game: game.moves[-1].verb == "remove",
    ),
    Task(
        tr("Zeus’ Aegis"),
        tr(
            "You have just rolled a double that **matches Zeus’ die**. Now you may pick any "
            "two dice on the sea. Take the two that spoil row 3."
        ),
        "r1...r1/...../r6b4b6w1r6/...../..... red zeus",
        ("6 6",),
        tr("This is the only way to reroll Zeus’ die. That is every rule: you are ready to play."),
    ),
)


class StagedTable(Table[Game]):
    """Its rolls are written beforehand, and it stops when the first side's turn is over."""

    def __init__(self, game: Game, rolls: tuple[str, ...] = ()) -> None:
        super().__init__(game)
        self._rolls, self._before = rolls, len(game.moves)

    @property
    def may_move(self) -> bool:
        return not self.game.is_over and self.game.side == self.game.start.side

    @property
    def can_undo(self) -> bool:
        return len(self.game.moves) > self._before

    def roll(self, revision: int | None = None) -> bool:
        made = sum(move.verb == "roll" for move in self.game.moves[self._before :])
        values = self._rolls[made] if made < len(self._rolls) else "1 2"
        return self.play(f"roll {values}", revision)


class StagedPanel(OdiceyPanel):
    def __init__(
        self, position: str, opening: tuple[str, ...], rolls: tuple[str, ...] = ()
    ) -> None:
        game = reduce(Game.play, opening, Game(position=position))
        super().__init__(StagedTable(game, rolls), embedded=True)
        self._opened = len(game.moves)

    def hint_button(self, offered: bool = True) -> Child:
        """A task is for the player to solve."""

    def snapshot(self) -> Any:
        return list(self.game.moves[self._opened :])

    def restore(self, saved: Any) -> None:
        if saved:
            self.table.start(reduce(Game.play, saved, self.game.at(self._opened)))


def task_heading(title: str, question: Child) -> Child:
    heading = title and h("h2", title, tabindex=-1, data_top=True)
    return h("div", heading, verdict(None, question), class_="od-task")


class TutorialPanel(Panel):
    erased = tr("The tutorial will go back to its first rule.")

    def __init__(self) -> None:
        self._root = ""
        self.restore(None)

    @property
    def _ended(self) -> bool:
        return not self._panel.table.may_move

    @property
    def _won(self) -> bool:
        return self._ended and TASKS[self._at].done(self._panel.game)

    def _judgement(self) -> str:
        if self._won:
            return TASKS[self._at].praise
        return tr("That was legal, but it is not the task. Try again.")

    def settle(self) -> None:
        say(self._judgement() if self._ended else self._panel.situation())

    def render(self) -> Child:
        task, ended, won = TASKS[self._at], self._ended, self._won
        last = self._at == len(TASKS) - 1
        onward = (
            link_button(tr("Play a game"), f"{self._root}play/odicey", "main")
            if last
            else main_button(tr("Next rule"), on("click", self._go, self._at + 1))
        )
        again = on("click", self._go, self._at)
        buttons = [
            won and (self._root or not last) and onward,
            button(tr("Try again"), again) if won else main_button(tr("Try again"), again),
        ]
        outcome = ended and [
            verdict(won, self._judgement()),
            h("div", buttons, class_="od-row", data_focus=True),
        ]
        title = tr(
            "Rule {number} of {total}: {title}",
            number=self._at + 1,
            total=len(TASKS),
            title=task.title,
        )
        return [
            task_heading(title, inline(task.words)),
            self._panel.board(outcome),
            row(
                self._at > 0 and button(tr("Back"), on("click", self._go, self._at - 1)),
                not ended and button(tr("Try again"), again),
            ),
        ]

    def arrive(self, visit: Visit) -> None:
        self._root = visit.root or self._root

    def _go(self, index: int) -> None:
        self.restore(index)
        effect("top")

    def snapshot(self) -> Any:
        moves = self._panel.snapshot()
        if moves:
            return {"at": self._at, "moves": moves}
        return self._at or None

    def restore(self, saved: Any) -> None:
        at, moves = (saved["at"], saved["moves"]) if isinstance(saved, dict) else (saved, None)
        self._at = whole(at or 0, tr("The rule"), 0, len(TASKS) - 1)
        task = TASKS[self._at]
        self._panel = StagedPanel(task.position, task.opening, task.rolls)
        self._panel.restore(moves)


class OdiceyTutorial(View[TutorialPanel]):
    """Six small positions that teach the rules."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(TutorialPanel(), **kwargs)
