"""Hints, and the tutor that offers a second thought."""

from typing import Any

from oddice.base.markup import Child, h, table
from oddice.base.messages import figures, tr, trc
from oddice.chance.percents import percent
from oddice.inverted.card import Card
from oddice.inverted.solver import solutions, storage
from oddice.inverted.solver.coach import Advice, Option, TurnPlan, advise
from oddice.inverted.solver.goals import LOST, check_goal
from oddice.inverted.solver.reasons import GOAL_NAMES, TIE, loss_in_words, move_in_words

from ..controls.elements import note, progress, select, verdict
from ..runtime.panel import Panel, later, on

_SHOWN = 5
_COSTLY_POINTS = 2
_COSTLY_SHARE = 0.1


def waiting(goal: str, card: Card) -> Child:
    """Something to show until the table for this goal is there, and then None.

    A panel that may show it calls `solutions.prepare` as it settles.
    """
    try:
        done = solutions.building(goal, card)
    except storage.TableUnavailable as error:
        return verdict(None, str(error))
    if done is None:
        return None
    later(1, lambda: None)
    return progress(tr("The coach is getting ready. You can play on"), done)


def best_few(advice: Advice, also: str = "") -> list[Option]:
    """The options to list: the best, scoring, and the move `also`."""
    return [o for i, o in enumerate(advice) if i < _SHOWN or o.move in ("score", also)]


class Coach(Panel):
    """Advice on one card, whatever the others hold."""

    def __init__(self, goal: str = "points") -> None:
        self.goal = goal

    def chooser(self) -> Child:
        return select(tr("Goal"), GOAL_NAMES, self.goal, **on("change", self._aim))

    def _aim(self, goal: str) -> None:
        self.goal = goal if goal in GOAL_NAMES else "points"

    def snapshot(self) -> Any:
        return None if self.goal == "points" else self.goal

    def restore(self, saved: Any) -> None:
        self._aim(str(saved))

    def prepare(self, card: Card, dice: tuple[int, ...] = (), rerolls: int = 0) -> None:
        """Send for the tables that advice needs. Without `dice`, only the goal's own."""
        solutions.prepare(self.goal, card)
        if dice:
            solutions.prepare(self._pursued(card, dice, rerolls), card)

    def _pursued(self, card: Card, dice: tuple[int, ...], rerolls: int) -> str:
        """The goal, or points once no move can reach it."""
        if self.goal == "points" or check_goal(self.goal).standing(card) == LOST:
            return "points"
        if waiting(self.goal, card):
            return self.goal
        advice = TurnPlan.best(card, self.goal).options(dice, rerolls)
        return "points" if advice.is_hopeless else self.goal

    def best_move(self, card: Card, dice: tuple[int, ...], rerolls: int) -> str:
        """In words, which are empty while the table is building."""
        goal = self._pursued(card, dice, rerolls)
        if waiting(goal, card):
            return ""
        return move_in_words(TurnPlan.best(card, goal).options(dice, rerolls)[0].move, dice)

    def hint(self, card: Card, dice: tuple[int, ...], rerolls: int, aside: Child = None) -> Child:
        """The `aside` follows the best move and its reason."""
        goal = self._pursued(card, dice, rerolls)
        if wait := waiting(goal, card):
            return wait
        plan = TurnPlan.best(card, goal)
        advice = plan.options(dice, rerolls)
        best = h("strong", move_in_words(advice[0].move, dice), ". ")
        rows = (
            [move_in_words(o.move, dice), _amount(goal, o.value), _loss(goal, o)]
            for o in best_few(advice)
        )
        value = tr("Final total, on average") if goal == "points" else tr("Chance of the title")
        header = [trc("in a game", "Move"), value, trc("column: what a move costs", "Loses")]
        return [
            verdict(None, best, advise(card, dice, rerolls, self.goal)[0].reason),
            aside,
            table(header, rows, tr("The best moves")),
            bool(rerolls) and _box_chances(plan, advice, dice, rerolls),
            note(tr("Best means best for your own card, whatever the other players have.")),
        ]

    def warning(self, card: Card, dice: tuple[int, ...], rerolls: int, move: str) -> str:
        """What a costly move would lose. While the table is building, no move is held up."""
        goal = self._pursued(card, dice, rerolls)
        if waiting(goal, card):
            return ""
        advice = TurnPlan.best(card, goal).options(dice, rerolls)
        for option in (option for option in advice if option.move == move):
            if goal == "points" and option.loss >= _COSTLY_POINTS:
                points = loss_in_words(option.loss)
                return tr("That loses {points} points on average. Rethink?", points=points)
            best, left = (_amount(goal, one.value) for one in (advice[0], option))
            if goal != "points" and option.loss > _COSTLY_SHARE * advice[0].value and best != left:
                return tr(
                    "That cuts your chance from {best} to {left}. Rethink?", best=best, left=left
                )
        return ""


def _box_chances(plan: TurnPlan, advice: Advice, dice: tuple[int, ...], rerolls: int) -> Child:
    keep = next(option.move for option in advice if option.move.verb == "keep")
    chances = plan.box_chances(keep.values, rerolls).items()
    items = (h("li", h("strong", number), percent(chance)) for number, chance in chances)
    words = tr(
        "After “{move}”, the chance of scoring each open box this turn:",
        move=move_in_words(keep, dice),
    )
    return [note(words), h("ul", items, class_="od-chips")]


def _amount(goal: str, value: float) -> str:
    return figures(f"{value:.2f}") if goal == "points" else percent(min(value, 1))


def _loss(goal: str, option: Option) -> str:
    if option.loss <= TIE:
        return trc("what a move costs", "nothing")
    return loss_in_words(option.loss) if goal == "points" else _amount(goal, option.loss)
