"""After the game: each turn's chance, and another try where a win slipped."""

from collections.abc import Callable

from oddice.base.markup import Child, h
from oddice.base.messages import joined, tr
from oddice.chance.percents import fraction, fraction_and_percent
from oddice.drawing import charts
from oddice.odicey.game import Game
from oddice.odicey.players.advice import move_in_words
from oddice.odicey.turning_points import SLIP, TurnReview, review

from ..controls.elements import (
    button,
    columns,
    figure,
    note,
    prompt,
    revealed,
    row,
    spread,
    verdict,
)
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
            back = button(tr("Back to the review"), on("click", self._go, self._at))
            return [revealed("retry", row(back)), self._retry.render()]
        turn = self._turns[self._at]
        chart = charts.lines(self._turns.chances(), tr("Turn"), tr("Chance to win (%)"))
        slips = [self._slip(one) for one in self._turns if one.slip]
        steps = row(
            button(tr("Earlier"), self._at > 0 and on("click", self._go, self._at - 1)),
            button(
                tr("Later"), turn is not self._turns[-1] and on("click", self._go, self._at + 1)
            ),
            button(tr("Play from here"), on("click", self._try, self._at)),
        )
        moves = turn.end.moves[len(turn.start.moves) :]
        played = joined(". ", map(move_in_words, moves))
        return columns(
            [
                figure(chart, tr("Exact: the best pick’s chance to win on that turn’s roll.")),
                slips or verdict(True, tr("No turn is marked as a slip.")),
                note(
                    tr(
                        "A slip is a winning roll that wasn’t used, or a pick or a placement "
                        "that was worse than the best by {least} or more. Smaller losses are "
                        "not marked.",
                        least=fraction(SLIP, 36),
                    )
                ),
            ],
            revealed(
                "turn",
                prompt(self._heading()),
                steps,
                figure(turn.start.position),
                note(played, "."),
            ),
        )

    def _slip(self, turn: TurnReview) -> Child:
        number, player = turn.number, turn.start.player
        words = tr("Turn {number}, {player}. {slip}", number=number, player=player, slip=turn.slip)
        label = tr("Retry turn {number}", number=number)
        retry = button(tr("Retry"), on("click", self._try, number - 1), aria_label=label)
        return spread(h("p", words), retry)

    def _heading(self) -> str:
        turn = self._turns[self._at]
        return tr(
            "Turn {number}: {player} had {chance}.",
            number=turn.number,
            player=turn.start.player,
            chance=fraction_and_percent(turn.chance, 36),
        )

    def _go(self, index: int) -> None:
        self._at, self._retry = index, None
        say(self._heading())

    def _try(self, index: int) -> None:
        self._at, self._retry = index, self._replay(self._turns[index].retry)
