"""Why a move is best, or how far it falls short, in a sentence or two."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from oddice.base.messages import figures, sentences, tr
from oddice.base.words import listed
from oddice.chance.percents import percent
from oddice.games.game import Move
from oddice.inverted.card import Card, group_name
from oddice.inverted.odds.aiming import chance_to_hit
from oddice.inverted.rules import NUMBER_WORDS
from oddice.inverted.scoring import score

GOAL_NAMES = {
    "points": tr("Most points"),
    "master": tr("Master (290 or more)"),
    "grandmaster": tr("Grandmaster (360)"),
}
TIE = 1e-9
"""A move that loses no more than this is as good as the best."""
LEAST_LOSS = 0.005
"""In points. Anything less would be printed as 0.00."""

_HARD = 0.45
_WORTH_NAMING = 0.04


def move_in_words(move: Move, dice: tuple[int, ...]) -> str:
    if move.verb == "score":
        return tr("Score {box}", box=score(dice))
    if move.verb == "cross":
        return tr("Cross out {box}", box=move.values[0])
    if move.words:
        return tr("Keep {faces}", faces=" ".join(move.words))
    # Translators: {count} is the number of dice, as a word.
    return tr("Reroll all {count}", count=NUMBER_WORDS[len(dice)])


def loss_in_words(points: float) -> str:
    """In hundredths of a point, and never 0.00."""
    return tr("under 0.01") if points < LEAST_LOSS else figures(f"{points:.2f}")


def out_of_reach(goal: str) -> str:
    # Translators: {goal} is "Master (290 or more)" or "Grandmaster (360)".
    return tr("{goal} is out of reach, so this is the best for points.", goal=GOAL_NAMES[goal])


class Decision(NamedTuple):
    """A player's choice of moves, with all that it takes to explain any of them."""

    card: Card
    dice: tuple[int, ...]
    rerolls: int
    goal: str
    moves: Sequence[Move]
    """The best first."""
    values: Sequence[float]
    box_chances: Callable[[tuple[int, ...], int], dict[int, float]]

    def reason(self, move: Move) -> str:
        if move != self.moves[0]:
            return sentences(_against_best(self, move), move.verb == "keep" and _aims(self, move))
        if move.verb == "score":
            return _for_scoring(self.card, score(self.dice), forced=len(self.moves) == 1)
        if move.verb == "cross":
            return _for_crossing(self.card, move.values[0])
        return _for_keeping(self, move)


def _against_best(decision: Decision, move: Move) -> str:
    best = move_in_words(decision.moves[0], decision.dice)
    most, value = decision.values[0], decision.values[decision.moves.index(move)]
    if most - value <= TIE:
        return tr("It is as good as “{move}”.", move=best)
    if decision.goal == "points":
        return tr(
            "On average it loses {points} points against “{move}”.",
            points=loss_in_words(most - value),
            move=best,
        )
    return tr(
        "Its chance of the title is {chance}, against {best} for “{move}”.",
        chance=percent(min(value, 1)),
        best=percent(min(most, 1)),
        move=best,
    )


def _in_all(chances: Iterable[float]) -> str:
    """Rounded, so that chances which make a certainty add up to 100%."""
    return percent(round(sum(chances), 12))


def _hit(card: Card, box: int) -> float:
    rules = card.rules
    return float(chance_to_hit({box}, rules.rolls, dice=rules.dice))


def _for_scoring(card: Card, box: int, forced: bool) -> str:
    if forced:
        return tr("The last roll made {box}, which is open, so it must be scored.", box=box)
    if card.score(box).total - card.total > box:
        return tr(
            "Scoring {box} completes its group and wins the bonus of {bonus}.",
            box=box,
            bonus=card.rules.bonus,
        )
    if (hit := _hit(card, box)) < _HARD:
        return tr(
            "{box} is hard to get: a whole turn aimed at it works only {chance} of the time.",
            box=box,
            chance=percent(hit),
        )
    return tr("A sure {box} is worth more than what a reroll would bring on average.", box=box)


def _for_crossing(card: Card, box: int) -> str:
    rules = card.rules
    if len(card.open) == 1:
        return tr("It is the only box left.")
    if not _hit(card, box):
        return tr("No roll of {count} dice makes {box}.", count=NUMBER_WORDS[rules.dice], box=box)
    chance = percent(_hit(card, box))
    group = next((group for group in rules.groups if box in group), None)
    if group is None or not rules.bonus:
        return tr(
            "No other box costs less to give up: a whole turn aimed at {box} gets it {chance} of"
            " the time.",
            box=box,
            chance=chance,
        )
    if card.crossed.intersection(group):
        return tr(
            "The bonus for {group} is lost already, and a whole turn aimed at {box} gets it"
            " {chance} of the time.",
            group=group_name(group),
            box=box,
            chance=chance,
        )
    return tr(
        "It gives up the bonus for {group}, but any other box costs more: a whole turn aimed at"
        " {box} gets it {chance} of the time.",
        group=group_name(group),
        box=box,
        chance=chance,
    )


def _for_keeping(decision: Decision, move: Move) -> str:
    chances, result = decision.box_chances(move.values, decision.rerolls), score(decision.dice)
    if not any(chances.values()):
        return tr("No roll makes an open box, so it doesn't matter which dice you keep.")
    start = result in decision.card.open and tr("{box} is open, but you can do better.", box=result)
    if aims := _aims(decision, move):
        why = aims
    elif move.values:
        why = tr(
            "These dice keep your options open, and you reach an open box {chance} of the time.",
            chance=_in_all(chances.values()),
        )
    else:
        why = tr(
            "No die here is worth keeping, and you reach an open box {chance} of the time.",
            chance=_in_all(chances.values()),
        )
    return sentences(start, why)


def _aims(decision: Decision, move: Move) -> str:
    """The boxes that this keep helps most. Empty if it helps none by much."""
    chances, fresh = (decision.box_chances(keep, decision.rerolls) for keep in (move.values, ()))
    helped = sorted(chances, key=lambda box: fresh[box] - chances[box])[:3]
    aims = sorted(box for box in helped if chances[box] - fresh[box] > _WORTH_NAMING)
    if not aims:
        return ""
    before, after = (_in_all(each[box] for box in aims) for each in (fresh, chances))
    return tr(
        "These dice aim at {boxes}: you get there {after} of the time, against {before} if you"
        " reroll all {count}.",
        boxes=listed(aims, "or"),
        after=after,
        before=before,
        count=NUMBER_WORDS[decision.card.rules.dice],
    )
