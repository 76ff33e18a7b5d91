"""Hints, and the tutor that offers a second thought."""

from oddice.drawing.markup import Child, h, table
from oddice.inverted import tables
from oddice.inverted.card import Card
from oddice.inverted.coach import Option, TurnPlan
from oddice.inverted.reasons import move_in_words, reason
from oddice.stats.chance import percent

from ..controls import note, progress, select, verdict
from ..panel import Panel, later, on

GOALS = {
    "points": "Most points",
    "master": "Master (290 or more)",
    "grandmaster": "Grandmaster (360)",
}
_SHOWN = 5
_COSTLY_POINTS = 2
_COSTLY_SHARE = 0.1


def waiting(goal: str, card: Card) -> Child:
    """Something to show until the table for this goal is there, and then None."""
    try:
        done = tables.building(goal, card)
    except tables.TableUnavailable as error:
        return verdict(None, str(error))
    if done is None:
        return None
    later(1, lambda: None)
    return progress("The coach is getting ready. You can play on", done)


class Coach(Panel):
    def __init__(self) -> None:
        self.goal = "points"

    def chooser(self) -> Child:
        return select("Goal", GOALS, self.goal, **on("change", self._aim))

    def _aim(self, goal: str) -> None:
        self.goal = goal if goal in GOALS else "points"

    def hint(self, card: Card, dice: tuple[int, ...], rerolls: int) -> Child:
        if wait := waiting(self.goal, card):
            return wait
        plan = TurnPlan.best(card, self.goal)
        advice = plan.options(dice, rerolls)
        best = advice[0].move
        shown = [o for i, o in enumerate(advice) if i < _SHOWN or o.move == "score"]
        rows = ([move_in_words(o.move, dice), self.amount(o.value), self.loss(o)] for o in shown)
        value = "Final total, on average" if self.goal == "points" else "Chance of the title"
        return [
            verdict(
                None,
                h("strong", move_in_words(best, dice), ". "),
                reason(plan, advice, dice, rerolls),
            ),
            table(["Move", value, "Loses"], rows, "The best moves"),
            bool(rerolls)
            and self._box_chances(
                plan, next(o for o in advice if o.move.verb == "keep"), dice, rerolls
            ),
            note("Best means best for your own card. The coach doesn’t try to beat a rival."),
        ]

    def _box_chances(
        self, plan: TurnPlan, option: Option, dice: tuple[int, ...], rerolls: int
    ) -> Child:
        chances = plan.box_chances(option.move.values, rerolls).items()
        items = (h("li", h("strong", number), percent(chance)) for number, chance in chances)
        words = (
            f"After “{move_in_words(option.move, dice)}”, the chance of scoring each open box this"
            " turn:"
        )
        return [note(words), h("ul", items, class_="od-chips")]

    def amount(self, value: float) -> str:
        return f"{value:.2f}" if self.goal == "points" else percent(min(value, 1))

    def loss(self, option: Option) -> str:
        return self.amount(option.loss) if option.loss > 1e-9 else "nothing"

    def warning(self, card: Card, dice: tuple[int, ...], rerolls: int, move: str) -> str:
        """What a costly move would lose. While the table is building, no move is held up."""
        if waiting(self.goal, card):
            return ""
        advice = TurnPlan.best(card, self.goal).options(dice, rerolls)
        for option in (option for option in advice if option.move == move):
            if self.goal == "points" and option.loss >= _COSTLY_POINTS:
                return f"That loses {option.loss:.1f} points on average. Rethink?"
            if self.goal != "points" and option.loss > _COSTLY_SHARE * advice[0].value:
                return (
                    f"That cuts your chance from {self.amount(advice[0].value)} to"
                    f" {self.amount(option.value)}. Rethink?"
                )
        return ""
