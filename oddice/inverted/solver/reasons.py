"""Why a move is best, in a sentence."""

from collections.abc import Iterable

from oddice.game import Move
from oddice.inverted.card import group_name
from oddice.inverted.odds.aiming import chance_to_hit
from oddice.inverted.scoring import score
from oddice.inverted.solver.coach import DICE_IN_WORDS, Advice, TurnPlan
from oddice.stats.chance import percent
from oddice.text.words import listed

_HARD = 0.45
_WORTH_NAMING = 0.04


def move_in_words(move: Move, dice: tuple[int, ...]) -> str:
    if move.verb == "score":
        return f"Score {score(dice)}"
    if move.verb == "cross":
        return f"Cross out {move.values[0]}"
    if move.words:
        return f"Keep {' '.join(move.words)}"
    return f"Reroll all {DICE_IN_WORDS[len(dice)]}"


def reason(plan: TurnPlan, advice: Advice, dice: tuple[int, ...], rerolls: int) -> str:
    best = advice[0]
    if best.value == 0 == advice[-1].value and len(advice) > 1:
        return "This goal is out of reach now, so no move helps it. Play for points instead."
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
        return f"The last roll made {box}, which is open, so it must be scored."
    if card.score(box).total - card.total > box:
        return f"Scoring {box} completes its group and wins the bonus of {card.rules.bonus}."
    if (hit := _hit(plan, box)) < _HARD:
        return (
            f"{box} is hard to get: a whole turn aimed at it works only {percent(hit)} of the time."
        )
    return f"A sure {box} is worth more than what a reroll would bring on average."


def _for_crossing(plan: TurnPlan, box: int) -> str:
    card, rules = plan.card, plan.card.rules
    if len(card.open) == 1:
        return "It is the only box left."
    if not _hit(plan, box):
        return f"No roll of {DICE_IN_WORDS[rules.dice]} dice makes {box}."
    chance = f"a whole turn aimed at {box} gets it {percent(_hit(plan, box))} of the time"
    group = next((group for group in rules.groups if box in group), None)
    if group is None or not rules.bonus:
        return f"No other box costs less to give up: {chance}."
    if card.crossed.intersection(group):
        return f"The bonus for {group_name(group)} is lost already, and {chance}."
    return f"It gives up the bonus for {group_name(group)}, but any other box costs more: {chance}."


def _for_keeping(plan: TurnPlan, keep: tuple[int, ...], result: int, rerolls: int) -> str:
    chances, fresh = plan.box_chances(keep, rerolls), plan.box_chances((), rerolls)
    if not any(chances.values()):
        return "No roll makes an open box, so it doesn't matter which dice you keep."
    start = f"{result} is open, but you can do better. " if result in plan.card.open else ""
    helped = sorted(chances, key=lambda box: fresh[box] - chances[box])[:3]
    if aims := sorted(box for box in helped if chances[box] - fresh[box] > _WORTH_NAMING):
        before, after = (_in_all(each[box] for box in aims) for each in (fresh, chances))
        return (
            f"{start}These dice aim at {listed(aims, 'or')}: you get there {after} of the time, "
            f"against {before} if you reroll all {DICE_IN_WORDS[plan.card.rules.dice]}."
        )
    dice = "These dice keep your options open" if keep else "No die here is worth keeping"
    return f"{start}{dice}, and you reach an open box {_in_all(chances.values())} of the time."
