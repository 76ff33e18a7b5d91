"""Why a move is best, in a sentence."""

from collections.abc import Iterable

from oddice.base.messages import figures, sentences, tr
from oddice.base.words import listed
from oddice.chance.percents import percent
from oddice.games.game import Move
from oddice.inverted.card import group_name
from oddice.inverted.odds.aiming import chance_to_hit
from oddice.inverted.rules import NUMBER_WORDS
from oddice.inverted.scoring import score
from oddice.inverted.solver.coach import Advice, TurnPlan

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


def reason(plan: TurnPlan, advice: Advice, dice: tuple[int, ...], rerolls: int) -> str:
    best = advice[0]
    if best.value == 0 == advice[-1].value and len(advice) > 1:
        return tr("This goal is out of reach now, so no move helps it. Play for points instead.")
    if best.move.verb == "score":
        return _for_scoring(plan, score(dice), forced=len(advice) == 1)
    if best.move.verb == "cross":
        return _for_crossing(plan, best.move.values[0])
    return _for_keeping(plan, best.move.values, score(dice), rerolls)


def _in_all(chances: Iterable[float]) -> str:
    """Rounded, so that chances which make a certainty add up to 100%."""
    return percent(round(sum(chances), 12))


def _hit(plan: TurnPlan, box: int) -> float:
    rules = plan.card.rules
    return float(chance_to_hit({box}, rules.rolls, dice=rules.dice))


def _for_scoring(plan: TurnPlan, box: int, forced: bool) -> str:
    card = plan.card
    if forced:
        return tr("The last roll made {box}, which is open, so it must be scored.", box=box)
    if card.score(box).total - card.total > box:
        return tr(
            "Scoring {box} completes its group and wins the bonus of {bonus}.",
            box=box,
            bonus=card.rules.bonus,
        )
    if (hit := _hit(plan, box)) < _HARD:
        return tr(
            "{box} is hard to get: a whole turn aimed at it works only {chance} of the time.",
            box=box,
            chance=percent(hit),
        )
    return tr("A sure {box} is worth more than what a reroll would bring on average.", box=box)


def _for_crossing(plan: TurnPlan, box: int) -> str:
    card, rules = plan.card, plan.card.rules
    if len(card.open) == 1:
        return tr("It is the only box left.")
    if not _hit(plan, box):
        return tr("No roll of {count} dice makes {box}.", count=NUMBER_WORDS[rules.dice], box=box)
    chance = percent(_hit(plan, box))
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


def _for_keeping(plan: TurnPlan, keep: tuple[int, ...], result: int, rerolls: int) -> str:
    chances, fresh = plan.box_chances(keep, rerolls), plan.box_chances((), rerolls)
    if not any(chances.values()):
        return tr("No roll makes an open box, so it doesn't matter which dice you keep.")
    start = result in plan.card.open and tr("{box} is open, but you can do better.", box=result)
    helped = sorted(chances, key=lambda box: fresh[box] - chances[box])[:3]
    if aims := sorted(box for box in helped if chances[box] - fresh[box] > _WORTH_NAMING):
        before, after = (_in_all(each[box] for box in aims) for each in (fresh, chances))
        why = tr(
            "These dice aim at {boxes}: you get there {after} of the time, against {before} if you"
            " reroll all {count}.",
            boxes=listed(aims, "or"),
            after=after,
            before=before,
            count=NUMBER_WORDS[plan.card.rules.dice],
        )
    elif keep:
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
