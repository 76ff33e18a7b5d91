"""Lessons 7 and 8: everyone makes the same test, and some are bound to be wrong."""

from collections.abc import Callable, Sequence
from functools import cache
from math import comb
from typing import NamedTuple

from oddice.base.messages import figures, tr, trn
from oddice.chance import intervals
from oddice.chance.fit import LEVEL, chi_square, chi_square_tail
from oddice.course.samples import FEW, Pooled, Sample, numbers_in
from oddice.drawing import crowds
from oddice.drawing.crowds import Dot, Mark, Row

_FACES = 600
_ANY_LEAD = -(10**7)
_ENOUGH_SHUFFLES = 100


@cache
def suspicious_sixes() -> int:
    """The fewest sixes in 600 faces whose exact p-value is under 5%."""
    sixes, ways = _FACES + 1, 0
    while ways / 6**_FACES < LEVEL:
        sixes -= 1
        ways += comb(_FACES, sixes) * 5 ** (_FACES - sixes)
    return sixes + 1


class _Test(NamedTuple):
    measure: str
    judge: Callable[[list[int]], Dot]
    """From the counts of the faces. The dot is lit if the test accuses the dice."""
    line: Mark
    over: tuple[int, int]


def _by_sixes(sixes: int) -> Dot:
    return Dot(sixes, sixes >= suspicious_sixes())


def _by_chi_square(faces: list[int]) -> Dot:
    distance = float(chi_square(faces, _FACES / 6))
    return Dot(distance, chi_square_tail(distance, 5) < LEVEL)


def _line_for_sixes() -> Mark:
    least = suspicious_sixes()
    return Mark(least - 0.5, tr("p < 5% from {sixes} sixes", sixes=least))


def sixes(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    measure, line = tr("Sixes in 600 faces"), _line_for_sixes()
    test = _Test(measure, lambda faces: _by_sixes(faces[-1]), line, (70, 150))
    return _verdicts(samples, revealed, test)


def all_faces(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    line = Mark(11.07, tr("p < 5% above {value}", value=11.07))
    return _verdicts(samples, revealed, _Test(tr("Chi-square"), _by_chi_square, line, (0, 25)))


def _accused(dots: Sequence[Dot]) -> int:
    return sum(dot.lit for dot in dots)


def _verdicts(samples: Sequence[Sample], revealed: bool, test: _Test) -> Pooled | None:
    """Someone who has not yet given a verdict knows their count, so their dot stays unsorted."""
    fair: list[Dot] = []
    loaded: list[Dot] = []
    unsorted: list[Dot] = []
    for sample in samples:
        faces, secret = numbers_in(sample, "faces", 6), numbers_in(sample, "secret", 1)
        if sum(faces) == _FACES:
            pile = unsorted if not (revealed and secret) else loaded if secret[0] else fair
            pile.append(test.judge(faces))
    if not (everyone := fair + loaded + unsorted):
        return None
    rows = [Row(tr("Everyone’s dice"), everyone)]
    findings = [
        tr("The test accuses {some} of {n} sets (◆).", some=_accused(everyone), n=len(everyone))
    ]
    if revealed:
        rows = [Row(tr("Fair dice"), fair), Row(tr("One die loaded"), loaded)]
        rows += [Row(tr("No verdict yet"), unsorted)] if unsorted else []
        missed = len(loaded) - _accused(loaded)
        findings = [
            tr("False alarms: {some} of {n} fair sets.", some=_accused(fair), n=len(fair)),
            tr("Missed: {some} of {n} loaded sets.", some=missed, n=len(loaded)),
        ]
    return Pooled(crowds.dot_plot(rows, test.measure, [test.line], test.over), findings)


def fair_dice(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    runs = [run[0] for sample in samples if (run := numbers_in(sample, "first_run", 1))]
    if not (dots := [_by_sixes(run) for run in runs if run <= _FACES]):
        return None
    findings = [
        tr("All these dice are fair."),
        tr("The test accuses {some} of {n} sets (◆).", some=_accused(dots), n=len(dots)),
    ]
    if revealed:
        expected = figures(f"{LEVEL * len(dots):.2g}")
        findings.append(
            tr("Expect 5% to be false alarms: about {some} in {n}.", some=expected, n=len(dots))
        )
    rows = [Row(tr("Each student’s first run"), dots)]
    chart = crowds.dot_plot(rows, tr("Sixes in 600 faces"), [_line_for_sixes()], (70, 130))
    return Pooled(chart, findings)


def _mean_lead(samples: Sequence[Sample]) -> tuple[list[Mark], list[str]]:
    """In all the class's games. With thousands, it is very near the true lead."""
    totals = [numbers_in(sample, "games_and_lead", 2, _ANY_LEAD) for sample in samples]
    totals = [total for total in totals if total and total[0] > 0]
    if not (games := sum(count for count, _ in totals)):
        return [], []
    mean = sum(lead for _, lead in totals) / games
    words = trn(
        "In the class’s {n} game, optimal’s mean lead is {lead}.",
        "In the class’s {n} games, optimal’s mean lead is {lead}.",
        games,
        lead=figures(f"{mean:.1f}"),
    )
    return [Mark(mean, tr("The class’s mean"), is_exact=True)], [words]


def first_games(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    found = (numbers_in(sample, "first_game", 1, _ANY_LEAD) for sample in samples)
    if not (dots := [Dot(game[0], game[0] < 0) for game in found if game]):
        return None
    marks, words = _mean_lead(samples) if revealed else ([], [])
    wins = tr("Greedy won {some} of {n} (◆).", some=_accused(dots), n=len(dots))
    marks = [Mark(0, tr("A tie")), *marks]
    chart = crowds.dot_plot([Row("", dots)], tr("Optimal’s lead in one game"), marks, (-50, 50))
    return Pooled(chart, [wins, *words])


def shuffles(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    found = (numbers_in(sample, "reached", 2) for sample in samples)
    shares = [n[0] / n[1] for n in found if n and n[0] <= n[1] and n[1] >= _ENOUGH_SHUFFLES]
    if not (dots := [Dot(100 * share, share < LEVEL) for share in shares]):
        return None
    findings = [tr("{some} of {n} tests had p < 5% (◆).", some=_accused(dots), n=len(dots))]
    if revealed:
        findings.append(tr("Optimal really is better. Ten games are often too few to show it."))
    marks = [Mark(100 * LEVEL, figures("5%"))]
    chart = crowds.dot_plot([Row("", dots)], tr("The p-value (%)"), marks, (0, 100))
    return Pooled(chart, findings)


def lead_intervals(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    found = (numbers_in(sample, "first_games", FEW, _ANY_LEAD) for sample in samples)
    if not (estimates := [intervals.mean(leads) for leads in found if leads]):
        return None
    marks, findings = _mean_lead(samples) if revealed else ([], [])
    spans = [
        (low, Dot(value, any(not low <= mark.value <= high for mark in marks)), high)
        for value, low, high in estimates
    ]
    if marks:
        missed = _accused([dot for _, dot, _ in spans])
        findings.append(tr("{some} of {n} intervals miss it (◆).", some=missed, n=len(spans)))
    else:
        findings.append(tr("Each line is one student’s 95% interval. Where is the true lead?"))
    label = tr("Optimal’s mean lead in 10 games")
    return Pooled(crowds.ranges(spans, label, [Mark(0, tr("No lead")), *marks]), findings)
