"""The coach at a game, who can see the other cards and so can also play to win."""

from oddice.base.markup import Child, h, table
from oddice.base.messages import figures, tr, trc
from oddice.inverted import winning
from oddice.inverted.game import Game
from oddice.inverted.solver.coach import TurnPlan
from oddice.inverted.solver.goals import goals_for
from oddice.inverted.solver.reasons import GOAL_NAMES, move_in_words
from oddice.inverted.winning.chances import chance_in_words
from oddice.inverted.winning.duel import is_duel

from ..controls.elements import note, select, verdict
from ..runtime.panel import on
from .coach import Coach, best_few, waiting

WIN = "win"

_NAMES = {"points": GOAL_NAMES["points"], WIN: tr("Win the game")} | GOAL_NAMES
_COSTLY_CHANCE = 0.02
_SOLVING = tr("The coach is working out the ending exactly. You can play on.")


class GameCoach:
    """A goal that a game doesn't have is kept for the next, and meanwhile stands for points."""

    def __init__(self) -> None:
        self.chosen = "points"

    def aim(self, goal: str) -> None:
        self.chosen = goal if goal in _NAMES else "points"

    def goal(self, game: Game) -> str:
        return self.chosen if self.chosen in _goals(game) else "points"

    def chooser(self, game: Game) -> Child:
        goals = _goals(game)
        return len(goals) > 1 and select(
            tr("Goal"), goals, self.goal(game), **on("change", self.aim)
        )

    def _for_card(self, game: Game) -> Coach:
        return Coach("points" if self.goal(game) == WIN else self.goal(game))

    def prepare(self, game: Game) -> None:
        dice = () if game.awaits_roll else game.dice
        self._for_card(game).prepare(game.card, dice, game.rerolls)

    def waiting(self, game: Game) -> Child:
        """Something to show until the coach can advise on this goal, and then None."""
        if wait := waiting(self._for_card(game).goal, game.card):
            return wait
        return note(_SOLVING) if self.goal(game) == WIN and winning.has_work(game) else None

    def suggestion(self, game: Game) -> Child:
        """The best move alone."""
        if wait := self.waiting(game):
            return wait
        if self.goal(game) == WIN:
            best = move_in_words(winning.advise_to_win(game)[0].move, game.dice)
        else:
            best = self._for_card(game).best_move(game.card, game.dice, game.rerolls)
        if not best:
            return waiting("points", game.card)
        # Translators: Hint is the name of a button.
        why = tr("Hint says why.")
        return verdict(None, h("strong", best, ". "), why)

    def hint(self, game: Game) -> Child:
        if wait := self.waiting(game):
            return wait
        if self.goal(game) == WIN:
            return _hint_to_win(game)
        can_compare = self.goal(game) == "points" and WIN in _goals(game)
        differs = can_compare and not winning.has_work(game) and winning.reason(game)
        aside = differs and note(h("strong", tr("To win, play otherwise."), " "), differs)
        return self._for_card(game).hint(game.card, game.dice, game.rerolls, aside)

    def warning(self, game: Game, move: str) -> str:
        """What a costly move would lose. Until the coach is ready, no move is held up."""
        if self.goal(game) != WIN:
            return self._for_card(game).warning(game.card, game.dice, game.rerolls, move)
        if self.waiting(game):
            return ""
        advice, is_exact = winning.advise_to_win(game), is_duel(game.cards)
        chosen = next(option for option in advice if option.move == move)
        if chosen.loss < _COSTLY_CHANCE:
            return ""
        best, left = (chance_in_words(one.value, is_exact) for one in (advice[0], chosen))
        if is_exact:
            return tr(
                "That cuts your chance of winning from {best} to {left}. Rethink?",
                best=best,
                left=left,
            )
        return tr(
            "That cuts your estimated chance of winning from {best} to {left}. Rethink?",
            best=best,
            left=left,
        )


def _goals(game: Game) -> dict[str, str]:
    offered = {*goals_for(game.rules), *([WIN] if len(game.players) > 1 else [])}
    return {goal: name for goal, name in _NAMES.items() if goal in offered}


def _hint_to_win(game: Game) -> Child:
    advice, is_exact = winning.advise_to_win(game), is_duel(game.cards)
    usual = TurnPlan.best(game.card).options(game.dice, game.rerolls)
    for_points = {option.move: option for option in usual}
    best = advice[0]
    rows = (
        [
            move_in_words(option.move, game.dice),
            chance_in_words(option.value, is_exact),
            figures(f"{for_points[option.move].value:.2f}"),
        ]
        for option in best_few(advice, also=usual[0].move)
    )
    chance = tr("Chance of winning") if is_exact else tr("Estimated chance of winning")
    return [
        verdict(None, h("strong", move_in_words(best.move, game.dice), ". "), best.reason),
        table(
            [trc("in a game", "Move"), chance, tr("Final total, on average")],
            rows,
            tr("The best moves"),
        ),
        note(
            tr("The chances are exact, if both play to win. The totals suppose play for points.")
            if is_exact
            else tr("The chances are estimates, which suppose good play by all.")
        ),
    ]
