"""Counting by cases, directly or through the opposite event. A plain count always works."""

from fractions import Fraction
from typing import cast

from oddice.base.messages import sentences, tr
from oddice.chance.diagrams import Table
from oddice.chance.trials.terms import Both, Term
from oddice.chance.workings import hands, products, shapes
from oddice.chance.workings.cases import CHANCE, TOTAL, WAYS, Counted
from oddice.chance.workings.outcomes import DIVIDE, DIVIDE_CHANCES, count_fitting
from oddice.chance.workings.question import MOST_STEPS, Question, Solution
from oddice.chance.workings.sums import Sum, minus, number, over

_WAYS_TO_COUNT = (
    products.part_by_part,
    products.so_many,
    products.highest_or_lowest,
    hands.all_different,
    hands.by_pattern,
    hands.by_missing_faces,
    hands.by_hand,
)


def by_cases(question: Question) -> Solution | None:
    if question.chance in (0, 1):
        return None
    if question.given is not None:
        return _by_cases_given(question, question.given)
    if counted := _counted(question):
        return Solution(counted.steps, counted.table or _summary(question), counted.cases)
    return None


def by_complement(question: Question) -> Solution | None:
    if question.given is not None or question.chance in (0, 1):
        return None
    if not (opposite := _easier_opposite(question)):
        return None
    first, *rest = opposite.steps
    start = tr("Start with the opposite, “{event}”.", event=question.said(question.opposite()))
    quoted = opposite.chance if opposite.cases == 1 else opposite.chance.result
    divide = tr("Divide, to get the chance of the opposite.")
    steps = [
        first._replace(text=sentences(start, first.text)),
        *(step._replace(text=divide) if step.text == DIVIDE else step for step in rest),
        minus(number(1), quoted).step(tr("Take the chance of the opposite from 1.")),
    ]
    table = _with_the_rest(question, opposite.table) if opposite.table else _summary(question)
    return Solution(steps, table, opposite.cases)


def _with_the_rest(question: Question, opposite: Table) -> Table:
    """The opposite's cases, and what they leave for the event. Only that is lit."""
    *cases, (_, *blanks, size) = opposite.rows
    left = cast(Fraction, size) * question.chance / (1 - question.chance)
    rows = [
        *cases,
        [question.said(question.opposite()), *blanks, size],
        [question.said(), *blanks, left],
    ]
    return Table(opposite.header, rows, frozenset([(len(rows) - 1, len(blanks) + 1)]))


def plain_count(question: Question, is_last_resort: bool) -> Solution:
    """The count itself, with no cases."""
    if question.chance in (0, 1):
        return Solution([number(question.chance).step(_settled(question))], _summary(question), 1)
    note = is_last_resort and tr("No method is short here, so the computer did the counting.")
    total = question.all_outcomes
    if question.given is not None:
        known = question.about(question.given)
        both = number(question.chance * known.chance)
        steps = [
            number(known.chance).step(sentences(note, _find(known))),
            both.step(tr("Find the chance that “{event}” happens too.", event=question.said())),
            over(both, number(known.chance)).step(DIVIDE_CHANCES),
        ]
        return Solution(steps, _summary(question), 1)
    if not total:
        add = tr("Add the chances of the outcomes that fit “{event}”.", event=question.said())
        return Solution([number(question.chance).step(sentences(note, add))], _summary(question), 1)
    fit = number(question.chance * total.value)
    steps = [
        total.step(question.count_all),
        fit.step(sentences(count_fitting(question), note)),
        over(fit, total.result).step(DIVIDE),
    ]
    return Solution(steps, _summary(question, total), 1)


def _counted(question: Question) -> Counted | None:
    """The event may or may not happen, and there is no condition."""
    return next(filter(None, (way(question) for way in _WAYS_TO_COUNT)), None)


def _easier_opposite(question: Question) -> Counted | None:
    opposite = _counted(question.about(question.opposite()))
    if not opposite or len(opposite.steps) >= MOST_STEPS:
        return None
    if shapes.is_at_least_one(question.event) and len(question.trial) > 1:
        return opposite
    direct = _counted(question)
    return opposite if not direct or 2 * opposite.cases <= direct.cases else None


def _by_cases_given(question: Question, given: Term) -> Solution | None:
    both, known = question.about(Both(question.event, given)), question.about(given)
    counted = _counted(both)
    if not counted or len(counted.steps) + 2 > MOST_STEPS:
        return None
    first, *rest = counted.steps
    start = tr("Start with the chance of both: “{event}”.", event=both.said())
    chance = _in_one_line(known)
    steps = [
        first._replace(text=sentences(start, first.text)),
        *rest,
        chance.step(_find(known)),
        over(counted.chance.result, chance.result).step(DIVIDE_CHANCES),
    ]
    return Solution(steps, counted.table or _summary(question), counted.cases)


def _in_one_line(question: Question) -> Sum:
    if question.chance == 1:
        return number(1)
    if opposite := _easier_opposite(question):
        return minus(number(1), opposite.chance)
    direct = _counted(question)
    return direct.chance if direct else number(question.chance)


def _find(known: Question) -> str:
    return tr("Find the chance of what is known, “{known}”.", known=known.said())


def _settled(question: Question) -> str:
    event = question.said()
    if question.given is None and question.chance:
        return tr("Every outcome fits “{event}”, so it is certain.", event=event)
    if question.given is None:
        return tr("No outcome fits “{event}”, so it is impossible.", event=event)
    known = question.said(question.given)
    if question.chance:
        return tr(
            "Every outcome that fits “{known}” also fits “{event}”.", known=known, event=event
        )
    return tr("No outcome that fits “{known}” also fits “{event}”.", known=known, event=event)


def _summary(question: Question, total: Sum | None = None) -> Table:
    """The event beside its opposite, in ways out of a `total` or else in chances."""
    whole, heading = (total.value, WAYS) if total else (Fraction(1), CHANCE)
    if question.given is not None:
        heading = tr("Chance, given “{known}”", known=question.said(question.given))
    rows = [
        [question.said(), question.chance * whole],
        [question.said(question.opposite()), (1 - question.chance) * whole],
        [TOTAL, whole],
    ]
    return Table([tr("Event"), heading], rows, frozenset([(0, 1)]), frozenset([(2, 1)]))
