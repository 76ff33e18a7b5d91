"""Every outcome in sight, in a list or a grid."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from itertools import product as pairs

from oddice.base.messages import joined, sentences, tr
from oddice.chance.diagrams import Grid, Listing
from oddice.chance.trials import words
from oddice.chance.trials.terms import Mapped
from oddice.chance.trials.trial import Face, Outcome, Source, Trial
from oddice.chance.workings import shapes
from oddice.chance.workings.question import MOST_CASES, Question, Solution, Verdict, is_fair
from oddice.chance.workings.sums import Sum, added, gathered, number, over, product, ratio
from oddice.chance.workings.working import Step

_MOST_OF_ONE_PART, _MOST_LISTED, _MOST_PARTS = 52, 36, 5
_MOST_SIDES, _MOST_COUNTERS, _MOST_WEIGHTED = 20, 12, 8

DIVIDE = tr("Divide the number that fit by the number of all outcomes.")
DIVIDE_GIVEN = tr("Divide by the number that fit what is known, as no others can have happened.")
DIVIDE_CHANCES = tr("Divide the chance of both by the chance of what is known.")


def by_list(question: Question) -> Solution | None:
    trial = question.trial
    most = _MOST_OF_ONE_PART if len(trial) == 1 else _MOST_LISTED
    if len(trial) > _MOST_PARTS or trial.size > 2 * most:
        return None
    paths = list(islice(trial.outcomes(), most + 1))
    if len(paths) > most:
        return None
    if len(trial) == 1 and (faces := _equally_likely(trial.sources[0], most)):
        paths = [((face,), 1, len(faces)) for face in faces]
    outcomes = [outcome for outcome, _, _ in paths]
    chances = [ratio(top, bottom) for _, top, bottom in paths]
    verdicts = question.verdicts(outcomes)
    notes: Sequence[object] = ()
    steps: list[Step] | None
    if len({chance.value for chance in chances}) == 1:
        steps = _by_counting(question, verdicts)
    else:
        steps, notes = _by_weighing(question, outcomes, chances), [one.label for one in chances]
    of_dice = not trial.then and all(words.kind_of(one) == "die" for one in trial.sources)
    listing = Listing(outcomes, _places(verdicts, True), notes, _places(verdicts, None), of_dice)
    return Solution(steps, listing, len(outcomes)) if steps else None


def by_grid(question: Question) -> Solution | None:
    trial = question.trial
    if len(trial) != 2 or trial.then:
        return None
    first, second = (source for source, _ in trial.places)
    rows, columns = (
        _equally_likely(one, _MOST_COUNTERS if not trial.is_independent else _MOST_SIDES)
        for one in (first, second)
    )
    is_even = bool(rows and columns)
    if not is_even:
        rows, columns = first.faces, second.faces
        if not trial.is_independent or max(len(rows), len(columns)) > _MOST_WEIGHTED:
            return None
    every = list(pairs(range(len(rows)), range(len(columns))))
    cells = [(row, column) for row, column in every if trial.is_independent or row != column]
    outcomes = [(rows[row], columns[column]) for row, column in cells]
    verdicts = question.verdicts(outcomes)
    steps: list[Step] | None
    if is_even:
        legend, labels = _labels(question, outcomes)
        twice = not trial.is_independent and tr("Nothing can be drawn twice.")
        steps = _by_counting(question, verdicts, sentences(twice, legend))
    else:
        chances = [ratio(top, bottom) for _, top, bottom in trial.outcomes()]
        steps, labels = _by_weighing(question, outcomes, chances), [one.label for one in chances]
    grid = Grid(
        rows,
        columns,
        frozenset(cells[at] for at in _places(verdicts, True)),
        dict(zip(cells, labels, strict=False)),
        frozenset(every).difference(cells).union(cells[at] for at in _places(verdicts, None)),
        (question.part(0), question.part(1)),
        (words.kind_of(first) == "die", words.kind_of(second) == "die"),
    )
    return Solution(steps, grid, len(cells)) if steps else None


def _equally_likely(source: Source, most: int) -> list[Face]:
    """A bag's counters, or a fair die's faces. Empty if there are too many, or it is loaded."""
    if source.is_bag:
        return list(Counter(source.ways).elements()) if sum(source.ways.values()) <= most else []
    return source.faces if is_fair(source) and len(source.faces) <= most else []


def _places(verdicts: Sequence[Verdict], wanted: Verdict) -> frozenset[int]:
    return frozenset(at for at, verdict in enumerate(verdicts) if verdict is wanted)


def _labels(question: Question, outcomes: Sequence[Outcome]) -> tuple[str, Sequence[object]]:
    """What the cells show, in words and for each. A function that says yes or no adds nothing."""
    subject = shapes.subject(question.event)
    if subject is None:
        return "", []
    values = subject.values(outcomes)
    if isinstance(shapes.unnamed(subject), Mapped) and set(values) <= {0, 1}:
        return "", []
    return tr("Each cell shows {quantity}.", quantity=question.said(subject)), values


def _by_counting(question: Question, verdicts: Sequence[Verdict], legend: str = "") -> list[Step]:
    total, fit = question.all_outcomes, verdicts.count(True)
    left = len(verdicts) - verdicts.count(None)
    if total and total.value == len(verdicts):
        opening = total.step(sentences(question.count_all, legend))
    else:
        opening = number(len(verdicts)).step(tr("Count all the outcomes. They are equally likely."))
    if question.given is None:
        settled = {0: tr("None fits, so it is impossible."), left: tr("All fit, so it is certain.")}
        counted = number(fit).step(sentences(count_fitting(question), settled.get(fit)))
        return [opening, counted, ratio(fit, left).step(DIVIDE)]
    known, event = question.said(question.given), question.said()
    return [
        opening,
        number(left).step(tr("Keep only the outcomes that fit “{known}”.", known=known)),
        number(fit).step(tr("Of these, count those that also fit “{event}”.", event=event)),
        ratio(fit, left).step(DIVIDE_GIVEN),
    ]


def count_fitting(question: Question) -> str:
    return tr("Count the outcomes that fit “{event}”.", event=question.said())


def _by_weighing(
    question: Question, outcomes: Sequence[Outcome], chances: Sequence[Sum]
) -> list[Step] | None:
    verdicts = question.verdicts(outcomes)
    judged = list(zip(chances, verdicts, strict=True))
    fit = gathered(chance for chance, verdict in judged if verdict)
    left = gathered(chance for chance, verdict in judged if verdict is not None)
    if len(fit if question.given is None else left) > MOST_CASES:
        return None
    example = outcomes[verdicts.index(True) if fit else 0]
    opening = _chance_of(question.trial, example).step(
        sentences(
            tr("The outcomes are not equally likely, so each needs its own chance."),
            _how_to_weigh(question.trial, joined(", ", map(words.face, example))),
        )
    )
    add = tr("Add the chances of the outcomes that fit “{event}”.", event=question.said())
    if question.given is None:
        return [opening, added(fit).step(add)]
    known, event = question.said(question.given), question.said()
    return [
        opening,
        added(left).step(tr("Add the chances of the outcomes that fit “{event}”.", event=known)),
        added(fit).step(tr("Of these, add those that also fit “{event}”.", event=event)),
        over(added(fit).result, added(left).result).step(DIVIDE_CHANCES),
    ]


def _chance_of(trial: Trial, outcome: Outcome) -> Sum:
    stages = ((trial.branches(outcome[:at]), face) for at, face in enumerate(outcome))
    return product(ratio(ways[face], sum(ways.values())) for ways, face in stages)


def _how_to_weigh(trial: Trial, outcome: str) -> str:
    if len(trial) == 1:
        return tr("Here is the chance of “{outcome}”.", outcome=outcome)
    if trial.is_independent:
        return tr("For “{outcome}”, multiply, as the results are independent.", outcome=outcome)
    return tr(
        "For “{outcome}”, multiply the chance of each result, given those before it.",
        outcome=outcome,
    )
