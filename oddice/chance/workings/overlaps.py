"""Two events at once: a Venn diagram for "or", and a two-way table for "given"."""

from fractions import Fraction

from oddice.base.messages import sentences, tr
from oddice.chance.diagrams import Table, Venn
from oddice.chance.trials import counting
from oddice.chance.trials.terms import Either, Not, Term
from oddice.chance.workings import shapes
from oddice.chance.workings.outcomes import DIVIDE, DIVIDE_CHANCES, DIVIDE_GIVEN, count_fitting
from oddice.chance.workings.question import Question, Solution
from oddice.chance.workings.sums import LONG, added, minus, number, over
from oddice.chance.workings.working import Step

_BY_HAND = 400
_LESS_THE_OVERLAP = tr("Add the two circles. That counts the overlap twice, so take it off once.")


class _Regions:
    """The sizes of the four ways that two events can go: counts if possible, or else chances."""

    def __init__(self, question: Question, left: Term, right: Term) -> None:
        self.question = question
        total = question.all_outcomes
        self.total = total if total and total.value < LONG else None
        ways = counting.ways(question.trial, left, right)
        scale = (self.total.value if self.total else Fraction(1)) / sum(ways.values())
        self.sizes = [
            scale * ways.get(region, 0)
            for region in ((True, False), (True, True), (False, True), (False, False))
        ]

    def label(self, size: Fraction) -> object:
        return int(size) if self.total else size

    def size_of(self, event: Term) -> str:
        if self.total:
            return count_fitting(self.question.about(event))
        return tr("Find the chance of “{event}”.", event=self.question.said(event))

    def introduced(self, steps: list[Step]) -> list[Step]:
        is_long = self.question.trial.size > _BY_HAND
        note = is_long and tr("The computer has worked out the numbers in the picture.")
        if self.total:
            return [self.total.step(sentences(self.question.count_all, note)), *steps]
        text = sentences(tr("The picture shows chances, which add up to 1."), note, steps[0].text)
        return [steps[0]._replace(text=text), *steps[1:]]


def by_venn(question: Question) -> Solution | None:
    event = shapes.unnamed(question.event)
    is_neither = isinstance(event, Not)
    either = shapes.unnamed(event.term) if isinstance(event, Not) else event
    if question.given is not None or not isinstance(either, Either):
        return None
    regions = _Regions(question, either.left, either.right)
    only_left, both, only_right, _ = map(number, regions.sizes)
    left, right = (number(one.value + both.value) for one in (only_left, only_right))
    steps = [left.step(regions.size_of(either.left)), right.step(regions.size_of(either.right))]
    fit = added([left, right])
    if both.value:
        fit = minus(fit, both)
        steps.append(both.step(tr("Read the overlap, where both happen.")))
        steps.append(fit.step(_LESS_THE_OVERLAP))
    else:
        steps.append(fit.step(tr("They can't both happen, so add them.")))
    if is_neither:
        fit = minus((regions.total or number(1)).result, fit.result)
        steps.append(fit.step(tr("Take that from the whole, to leave what is in neither circle.")))
    if regions.total:
        steps.append(over(fit.result, regions.total.result).step(DIVIDE))
    venn = Venn(
        question.said(either.left),
        question.said(either.right),
        [regions.label(size) for size in regions.sizes],
        frozenset([3] if is_neither else [0, 1, 2]),
    )
    return Solution(regions.introduced(steps), venn, 4)


def by_table(question: Question) -> Solution | None:
    given = question.given
    if given is None:
        return None
    regions = _Regions(question, question.event, given)
    only_event, both, only_given, neither = regions.sizes
    known, event = question.said(given), question.said()
    column = number(both + only_given)
    steps = [
        column.step(
            tr("We know “{known}”, so look only at its column. Read its total.", known=known)
        ),
        number(both).step(tr("In that column, read the row “{event}”.", event=event)),
        over(number(both), column).step(DIVIDE_GIVEN if regions.total else DIVIDE_CHANCES),
    ]
    rows = [
        (event, both, only_event),
        (question.said(question.opposite()), only_given, neither),
        (tr("Total"), both + only_given, only_event + neither),
    ]
    table = Table(
        ["", known, question.said(question.opposite(given)), tr("Total")],
        [[name, *map(regions.label, (yes, no, yes + no))] for name, yes, no in rows],
        lit=frozenset([(0, 1)]),
        ringed=frozenset([(2, 1)]),
    )
    return Solution(regions.introduced(steps), table, 4)
