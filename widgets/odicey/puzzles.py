"""The puzzles, one at a time."""

from fractions import Fraction
from typing import Any

from oddice.base.errors import whole
from oddice.base.markup import Child, h
from oddice.base.messages import joined, tr, trc
from oddice.base.words import listed
from oddice.chance.percents import fraction
from oddice.course.questions import Chance
from oddice.games.game import Move
from oddice.odicey.game import Game
from oddice.odicey.gifts import gift
from oddice.odicey.players.advice import dice_in_words, move_in_words
from oddice.odicey.position import NORMAL, Position
from oddice.odicey.puzzles import CHANCE, NOTHING, PICK, WIN, Puzzle, puzzles
from oddice.odicey.sea import SIDE_NAMES, Pick, Sea, other

from ..controls.elements import (
    box,
    button,
    field,
    figure,
    fold,
    form,
    main_button,
    note,
    revealed,
    row,
    submit,
    toggle,
    verdict,
)
from ..runtime.panel import Fields, Panel, effect, on, say
from ..runtime.view import View
from .tutorial import StagedPanel, task_heading
from .why import WhyPick

_GRADES = {1: trc("puzzle", "easy"), 2: trc("puzzle", "medium"), 3: trc("puzzle", "hard")}
_TASKS = {
    WIN: tr("Win now. Place the dice to complete a line."),
    PICK: tr("Find the best pick: the two dice with the best chance to win on this roll."),
    NOTHING: tr("Leave them nothing. Place both dice so that no roll of theirs can win."),
}


class PuzzlePanel(Panel):
    """`solved` is None until there is an answer to judge."""

    allows_hints = True
    """A lesson turns it off while its teacher has locked the hints."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle, self._position = puzzle, Position.parse(puzzle.position)
        self.reset()

    def reset(self) -> None:
        self._board = StagedPanel(self._puzzle.position, self._puzzle.moves)
        self._board.table.watch(self._judge)
        self.solved: bool | None = None
        self._words, self._typed, self._shown = "", "", False
        self._why = WhyPick()

    def render(self, onward: Child = None, title: str = "") -> Child:
        puzzle = self._puzzle
        done = self.solved or self._shown
        asking = puzzle.kind == CHANCE and not done
        why, working = self._reasons()
        buttons = [
            self.solved and onward,
            self.solved is False
            and not asking
            and main_button(tr("Try again"), on("click", self.reset)),
            self.allows_hints
            and not done
            and button(tr("Show the answer"), on("click", self._show)),
            why,
        ]
        outcome = self.solved is not None and [
            verdict(self.solved, self._words),
            h("div", buttons, class_="od-row", data_focus=not asking),
            self.allows_hints
            and done
            and (self._shown or puzzle.kind in (PICK, CHANCE))
            and (revealed("answer", self._solution()) if self._shown else self._solution()),
            working,
        ]
        head = task_heading(title, self._task())
        if puzzle.kind == CHANCE or (puzzle.kind == PICK and outcome):
            ask = asking and form(
                on("submit", self._answer),
                field(trc("probability", "Chance"), "chance", size=8),
                submit(tr("Check")),
                key=f"puzzle {puzzle.id}",
            )
            waters = h("div", figure(self._position), class_="od-waters")
            return [head, h("div", waters, box(ask, outcome, look="outcome"), class_="od-odicey")]
        return [head, self._board.board(outcome)]

    def snapshot(self) -> Any:
        moves = self._board.snapshot()
        return {"moves": moves, "typed": self._typed} if moves or self._typed else None

    def restore(self, saved: Any) -> None:
        self.reset()
        if saved:
            self._board.restore(saved["moves"])
            if saved["typed"]:
                self._answer({"chance": saved["typed"]})

    @property
    def made(self) -> dict[str, Any]:
        """For a lesson's record."""
        return {"moves": list(map(str, self._board.snapshot())), "shown": self._shown}

    def remake(self, moves: list[str], shown: bool) -> None:
        self.reset()
        self._board.restore(moves)
        self._shown = shown

    def _task(self) -> str:
        if self._puzzle.kind != CHANCE:
            return _TASKS[self._puzzle.kind]
        side = SIDE_NAMES[self._position.side]
        dice = dice_in_words(Move(self._puzzle.moves[0]).words)
        return tr(
            "{side} picks {dice}. What is the chance to win on this roll?", side=side, dice=dice
        )

    def _solution(self) -> Child:
        puzzle = self._puzzle
        if puzzle.kind == WIN:
            return verdict(None, tr("Complete the line {cells}.", cells=puzzle.answer))
        if puzzle.kind == NOTHING:
            before, after = puzzle.game.sea, Sea.parse(puzzle.answer)
            changes = (
                tr("a {die} on {cell}", die=die.name, cell=cell)
                for cell, die in after.items()
                if before.get(cell) != die
            )
            return verdict(None, tr("End with {dice}.", dice=listed(changes)))
        grid = self._position.win_grid(puzzle.game.pick or puzzle.answer)
        pick = move_in_words(Move.of("pick", *grid.pick))
        return verdict(None, joined(". ", [pick, grid.describe()]))

    def _quoted(self) -> tuple[Position, Pick] | None:
        """The roll whose chance is on the page. It is the answer's only once that is known."""
        puzzle, game = self._puzzle, self._board.game
        if puzzle.kind in (PICK, CHANCE) and (self.solved or self._shown):
            return self._position, self._position.check_pick(puzzle.game.pick or puzzle.answer)
        if puzzle.kind == PICK:
            return self._position, self._position.check_pick(game.moves[0].words)
        if puzzle.kind == NOTHING and not self.solved:
            theirs = Position(game.sea, other(self._position.side), NORMAL)
            chances = theirs.win_chances()
            return theirs, max(chances, key=chances.__getitem__)
        return None

    def _reasons(self) -> tuple[Child, Child]:
        """After a try: the button, and the working that it opens."""
        if self.solved is None or not self.allows_hints or not (question := self._quoted()):
            return None, None
        position, pick = question
        roll = tr("{side} picks {dice}.", side=SIDE_NAMES[position.side], dice=dice_in_words(pick))
        ask = self._why.button(question, fraction(position.win_chance(pick), 36))
        return ask, self._why.render(note(roll))

    def _judge(self) -> None:
        game: Game = self._board.game
        if self._puzzle.kind == PICK:
            chance = self._position.win_chance(game.moves[0].words)
            wins = fraction(chance, 36)
            if chance == self._position.best_chance():
                self._tell(True, tr("That pick wins with {chance}. None is better.", chance=wins))
            else:
                self._tell(
                    False, tr("That pick wins with {chance}. There is a better one.", chance=wins)
                )
        elif game.phase == "place":
            self.solved, self._words = None, ""
        elif self._puzzle.kind == WIN and game.is_over:
            self._tell(True, tr("That wins."))
        elif self._puzzle.kind == WIN:
            self._tell(False, tr("No line is complete. Check all twelve."))
        elif left := gift(game.sea, self._position.side):
            self._tell(False, tr("They can still win, with {chance}.", chance=fraction(left, 36)))
        else:
            self._tell(True, tr("No roll of theirs can win."))

    def _answer(self, fields: Fields) -> None:
        typed = fields.get("chance", "")
        if Chance("", Fraction(self._puzzle.answer)).mark(typed).right:
            self._tell(True, trc("verdict", "Right."))
        else:
            self._tell(False, tr("Not that. List the winning rolls among the 36, each only once."))
        self._typed = typed

    def _tell(self, solved: bool, words: str) -> None:
        self.solved, self._words = solved, words
        self._why.close()
        say(words)

    def _show(self) -> None:
        self._shown = True
        self._why.close()


class PuzzlesPanel(Panel):
    merges = True
    erased = tr("The ticks of all the puzzles solved on this device will be erased.")

    def __init__(self) -> None:
        self.restore(None)

    def settle(self) -> None:
        if self._panel.solved:
            self._solved.add(puzzles()[self._at].id)

    def render(self) -> Child:
        count, grade = len(puzzles()), _GRADES[puzzles()[self._at].grade]
        title = tr(
            "Puzzle {number} of {total}: {grade}", number=self._at + 1, total=count, grade=grade
        )
        labels = (f"{n} ✓" if one.id in self._solved else n for n, one in enumerate(puzzles(), 1))
        every = (
            toggle(label, i == self._at, on("click", self._go, i)) for i, label in enumerate(labels)
        )
        onward = main_button(tr("Next puzzle"), on("click", self._go, (self._at + 1) % count))
        # The first puzzles had their places as their ids.
        changed = [
            i + 1 for i, p in enumerate(puzzles()) if i in self._solved and p.id not in self._solved
        ]
        return [
            self._panel.render(onward, title),
            bool(changed)
            and note(
                tr(
                    "New puzzles have replaced some that you solved: try {numbers}.",
                    numbers=listed(changed),
                )
            ),
            fold(tr("All puzzles"), row(every)),
        ]

    def _go(self, index: int) -> None:
        self._at, self._panel = index, PuzzlePanel(puzzles()[index])
        effect("top")

    def snapshot(self) -> Any:
        saved = {"at": self._at, "solved": sorted(self._solved), "work": self._panel.snapshot()}
        return saved if any(saved.values()) else None

    def merge(self, saved: Any) -> None:
        self._solved |= set(map(int, saved["solved"] if saved else ()))

    def restore(self, saved: Any) -> None:
        self._solved = set(map(int, saved["solved"] if saved else ()))
        self._at = whole(saved["at"] if saved else 0, tr("The puzzle"), 0, len(puzzles()) - 1)
        self._panel = PuzzlePanel(puzzles()[self._at])
        self._panel.restore(saved and saved.get("work"))


class OdiceyPuzzles(View[PuzzlesPanel]):
    """Graded puzzles, each with one answer."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(PuzzlesPanel(), **kwargs)
