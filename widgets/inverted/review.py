"""After the game: luck and mistakes, and another try at the worst decisions."""

from functools import cached_property
from typing import Any

from oddice.base.markup import Child, h
from oddice.base.messages import figures, tr, trc, trn
from oddice.chance.dice import Roll
from oddice.drawing import charts
from oddice.inverted.card import Card
from oddice.inverted.game import Game, moves_for
from oddice.inverted.scoring import score
from oddice.inverted.solver import solutions
from oddice.inverted.solver.coach import TurnPlan
from oddice.inverted.solver.luck import Mistake, Review, review
from oddice.inverted.solver.reasons import LEAST_LOSS, TIE, loss_in_words, move_in_words

from ..controls.elements import (
    box,
    button,
    columns,
    figure,
    form,
    note,
    prompt,
    revealed,
    row,
    select,
    spread,
    submit,
    toggle,
    tray,
    tumbling,
    verdict,
)
from ..runtime.panel import Fields, Panel, on, say
from .card import score_card
from .chances import ChancesChart
from .coach import Coach, waiting

_BUTTONS = 6


def _judgement(loss: float) -> str:
    if loss <= TIE:
        return tr("That is the best move.")
    if loss < LEAST_LOSS:
        return tr("That is within 0.01 points of the best move.")
    return tr("That loses {points} points on average.", points=loss_in_words(loss))


class DecisionPanel(Panel):
    """One decision, with the coach's ranking held back until it is made."""

    allows_hints = True
    """A lesson turns it off while its teacher has locked the hints."""

    def __init__(self, card: Card, dice: tuple[int, ...], rerolls: int) -> None:
        self._card, self._dice, self._rerolls = card, tuple(sorted(dice)), rerolls
        self.words, self._right = "", False
        self._moves: list[str] = []

    def settle(self) -> None:
        solutions.prepare("points", self._card)
        if self._moves and not self.words and not waiting("points", self._card):
            self._judge(self._moves[-1])

    @property
    def made(self) -> dict[str, Any]:
        """For a lesson's record."""
        return {"moves": self._moves, "shown": False}

    def remake(self, moves: list[str], shown: bool) -> None:
        """It is judged as the panel settles, once the solver's table is there."""
        self.words, self._moves = "", moves

    def render(self) -> Child:
        if wait := waiting("points", self._card):
            return wait
        question = trn(
            "These make {result}, with {n} reroll left. What is your best move?",
            "These make {result}, with {n} rerolls left. What is your best move?",
            self._rerolls,
            result=score(self._dice),
        )
        dice = tray((tumbling(face, 0) for face in self._dice), Roll(self._dice).describe())
        felt = box(prompt(question), dice, self._choices(), look="felt")
        answer = self.words and [
            verdict(self._right, self.words),
            self.allows_hints and Coach().hint(self._card, self._dice, self._rerolls),
        ]
        return columns([felt, answer], score_card(self._card, tr("The card")))

    def _choices(self) -> Child:
        legal = moves_for(self._card, self._dice, self._rerolls)
        moves = {move: move_in_words(move, self._dice) for move in legal}
        if len(moves) <= _BUTTONS:
            return row(button(moves[move], on("click", self._decide, move)) for move in moves)
        menu = select(trc("in a game", "Move"), moves, None, name="move")
        key = f"{sorted(self._card.open)} {self._dice} {self._rerolls}"
        return form(on("submit", self._choose), menu, submit(tr("Check")), key=key)

    def _choose(self, fields: Fields) -> None:
        self._decide(fields.get("move", ""))

    def _decide(self, move: str) -> None:
        self._judge(move)
        say(self.words)

    def _judge(self, move: str) -> None:
        for option in TurnPlan.best(self._card).options(self._dice, self._rerolls):
            if option.move == move:
                self._moves = [str(move)]
                self._right = option.loss < LEAST_LOSS
                self.words = _judgement(option.loss)


class ReviewPanel(Panel):
    def __init__(self, game: Game) -> None:
        self._game, self._seat = game, 0
        self._retry: DecisionPanel | None = None
        self._tries = 0
        self._chances = ChancesChart(game) if len(game.players) > 1 else None

    @cached_property
    def _reviews(self) -> tuple[Review, ...]:
        return review(self._game)

    def settle(self) -> None:
        solutions.prepare("points", self._game.at(0).card)

    def render(self) -> Child:
        if wait := waiting("points", self._game.at(0).card):
            return wait
        mine = self._reviews[self._seat]
        players = (
            toggle(h("bdi", name), seat == self._seat, on("click", self._choose, seat))
            for seat, name in enumerate(self._game.players)
        )
        worst = [self._mistake(index, error) for index, error in enumerate(mine.worst())]
        is_perfect = mine.mistakes < LEAST_LOSS
        faultless = tr("No mistakes.") if is_perfect else tr("No move lost as much as 0.01 points.")
        return [
            len(self._reviews) > 1 and row(players),
            prompt(mine.equation()),
            note(
                tr(
                    "Best play averages {mean}. Each roll moved that up or down: that is luck. Each"
                    " choice short of the best for points gave some away.",
                    mean=figures(f"{mine.start:.2f}"),
                )
            ),
            columns(
                figure(charts.lines(mine.running(), tr("Round"), tr("Points so far"))),
                worst or verdict(True, faultless),
            ),
            self._retry is not None
            and revealed(f"retry {self._tries}", self._retry.render(), data_focus=True),
            [prompt(tr("Who was winning?")), self._chances.render()] if self._chances else None,
        ]

    def _mistake(self, index: int, error: Mistake) -> Child:
        move = move_in_words(error.move, error.game.dice)
        words = tr(
            "Round {round}: “{move}” lost {points}.",
            round=error.game.round,
            move=move,
            points=loss_in_words(error.loss),
        )
        label = tr("Retry. {mistake}", mistake=words)
        retry = button(tr("Retry"), on("click", self._try, index), aria_label=label)
        return spread(h("p", words), retry)

    def _choose(self, seat: int) -> None:
        self._seat, self._retry = seat, None

    def _try(self, index: int) -> None:
        game = self._reviews[self._seat].worst()[index].game
        self._tries += 1
        self._retry = DecisionPanel(game.card, game.dice, game.rerolls)
