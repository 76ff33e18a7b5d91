"""After the game: each turn's chance, and another try where a win slipped."""

from collections.abc import Callable

from oddice.drawing import charts
from oddice.drawing.markup import Child, h
from oddice.odicey.game import Game
from oddice.odicey.players.advice import move_in_words
from oddice.odicey.turning_points import SLIP, review
from oddice.stats.chance import fraction, fraction_and_percent

from ..common.controls import button, columns, figure, note, prompt, row, verdict
from ..runtime.panel import Panel, on, say


class ReviewPanel(Panel):
    def __init__(self, game: Game, replay: Callable[[Game], Panel]) -> None:
        self._turns, self._replay = review(game), replay
        self._at = len(self._turns) - 1
        self._retry: Panel | None = None

    def settle(self) -> None:
        if self._retry:
            self._retry.settle()

    def render(self) -> Child:
        if self._retry:
            return [
                row(button("Back to the review", on("click", self._go, self._at))),
                self._retry.render(),
            ]
        turn = self._turns[self._at]
        chart = charts.lines(self._turns.chances(), "Turn", "Chance to win (%)")
        slips = (
            h(
                "div",
                h("p", f"Turn {t.number}, {t.start.player}. {t.slip}"),
                button(
                    "Retry",
                    on("click", self._try, t.number - 1),
                    aria_label=f"Retry turn {t.number}",
                ),
                class_="od-spread",
            )
            for t in self._turns
            if t.slip
        )
        steps = row(
            button("Earlier", self._at > 0 and on("click", self._go, self._at - 1)),
            button("Later", turn is not self._turns[-1] and on("click", self._go, self._at + 1)),
            button("Play from here", on("click", self._try, self._at)),
        )
        moves = turn.end.moves[len(turn.start.moves) :]
        played = ". ".join(map(move_in_words, moves))
        return columns(
            [
                figure(chart, "Exact: the best pick’s chance to win on that turn’s roll."),
                list(slips) or verdict(True, "No turn is marked as a slip."),
                note(
                    "A slip is a winning roll that wasn’t used, or a pick or a placement that was "
                    f"worse than the best by {fraction(SLIP, 36)} or more. Smaller losses are not "
                    "marked."
                ),
            ],
            [prompt(self._heading()), steps, figure(turn.start.position), note(played, ".")],
        )

    def _heading(self) -> str:
        turn = self._turns[self._at]
        return (
            f"Turn {turn.number}: {turn.start.player} had {fraction_and_percent(turn.chance, 36)}."
        )

    def _go(self, index: int) -> None:
        self._at, self._retry = index, None
        say(self._heading())

    def _try(self, index: int) -> None:
        self._at, self._retry = index, self._replay(self._turns[index].retry)
