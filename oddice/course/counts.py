"""How often an experiment gave each result: a student's counts, the class's, and their picture."""

from __future__ import annotations

import json
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from oddice.base.markup import Html
from oddice.base.messages import figures, tr, trn
from oddice.chance.percents import percent
from oddice.course.pools import Pooled
from oddice.drawing import charts, count_bars

Result: TypeAlias = bool | int | float | str

MOST_RESULTS = 400
MOST_TRIALS = 50_000
_MOST_BARS = 16
_WIDEST = 2000
_LONGEST_WORD = 100


def worded(result: Result) -> str:
    if isinstance(result, bool):
        return tr("Yes") if result else tr("No")
    return result if isinstance(result, str) else figures(f"{result:.6g}".replace("-", "−"))


class Counts(NamedTuple):
    """`of` each result, in their order. The `exact` chances are there if known and revealed."""

    name: str
    of: Mapping[Result, int]
    exact: Mapping[Result, float] = {}

    @property
    def total(self) -> int:
        return sum(self.of.values())

    @property
    def is_event(self) -> bool:
        return any(isinstance(result, bool) for result in self.of)

    def written(self) -> dict[str, Any]:
        """The data of a record. Too many different numbers are rounded."""
        of = self.of if len(self.of) <= MOST_RESULTS else _rounded(self.of, MOST_RESULTS)
        results = [one[:_LONGEST_WORD] if isinstance(one, str) else one for one in of]
        exact = [self.exact.get(result, 0.0) for result in of] if self.exact else []
        name = str(self.name)[:_LONGEST_WORD]
        return {"name": name, "results": results, "counts": list(of.values()), "exact": exact}

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> Counts:
        """A student's device made it. One that makes no sense has no counts."""
        results, counts = data["results"], data["counts"]
        is_sound = len(results) == len(counts) and min(counts, default=0) >= 0
        if not is_sound or sum(counts) > MOST_TRIALS:
            return cls("", {})
        of: dict[Result, int] = {}
        for result, count in zip(results, counts, strict=True):
            of[result] = of.get(result, 0) + count
        exact = zip(results, data["exact"], strict=False)
        return cls(data["name"], of, {one: chance for one, chance in exact if 0 <= chance <= 1})

    def picture(self, lit: Result | None = None, *, titled: bool = True) -> Html:
        numbers = {one: count for one, count in self.of.items() if type(one) in (int, float)}
        if len(numbers) == len(self.of) > 0:
            return self._of_numbers(numbers, lit, titled)
        ordered = sorted(self.of, key=lambda one: (one != lit, -self.of[one]))
        return self._bars([one for one in self.of if one in ordered[:_MOST_BARS]], [lit], titled)

    def _of_numbers(self, numbers: Mapping[Any, int], lit: Any, titled: bool) -> Html:
        if all(one == int(one) for one in numbers) and max(numbers) - min(numbers) <= _WIDEST:
            return charts.histogram(
                {int(one): count for one, count in numbers.items()},
                {int(one): chance for one, chance in self.exact.items()} or None,
                over=[*map(int, numbers)],
                x_label=self.name,
                unit="trials",
                highlight=lit if isinstance(lit, int) else None,
            )
        if len(numbers) <= _MOST_BARS:
            return self._bars(sorted(numbers), [lit], titled)
        return self.number_bars()

    def number_bars(self, lit_from: float = math.inf) -> Html:
        """A bar for each number, or for each round number in their range if there are many."""
        of: Mapping[Any, int] = self.of
        if len(of) <= _MOST_BARS:
            return self._bars(sorted(of), [one for one in of if one >= lit_from - 1e-9])
        step, rounded = _step(of, _MOST_BARS), _rounded(of, _MOST_BARS)
        places = range(_place(min(of), step), _place(max(of), step) + 1)
        marks = [_multiple(place, step) for place in places]
        name = tr("{name}, rounded", name=self.name)
        lit = [one for one in marks if one + step / 2 > lit_from + step * 1e-9]
        return Counts(name, {one: rounded.get(one, 0) for one in marks})._bars(marks, lit)

    def _bars(
        self, results: Sequence[Result], lit: Sequence[Result | None], titled: bool = True
    ) -> Html:
        rows = [
            count_bars.Row(
                worded(short),
                self.of[one],
                self.total * self.exact.get(one, 0) if self.exact else None,
                one in lit,
            )
            for one, short in zip(results, _shortened(results), strict=True)
        ]
        return count_bars.draw(self.name, rows, len(self.of), titled=titled)

    def shares(self, result: Result) -> list[str]:
        """In sentences: how often it came, and its exact chance."""
        hits, said = self.of.get(result, 0), []
        if self.total:
            said.append(
                trn(
                    "{name}: {hits} of {n} trial, or {share}.",
                    "{name}: {hits} of {n} trials, or {share}.",
                    self.total,
                    name=self.name if result is True else worded(result),
                    hits=hits,
                    share=percent(hits / self.total),
                )
            )
        if result in self.exact:
            said.append(tr("The exact chance is {chance}.", chance=percent(self.exact[result])))
        return said


def _shortened(results: Sequence[Result]) -> Sequence[Result]:
    """To three decimal places, if that tells them apart from each other and from 0."""
    short = [round(one, 3) if isinstance(one, float) else one for one in results]
    return short if len({0, *short}) == len({0, *results}) else results


def _step(of: Mapping[Any, int], most: int) -> float:
    """The finest of the steps 1, 2, 5, 10 and so on that leaves no more than `most` results."""
    low, high = min(of), max(of)
    steps = (digit * 10.0**power for power in range(-300, 308) for digit in (1, 2, 5))
    return next((one for one in steps if high / one - low / one < most - 1), 1e308)


def _place(value: float, step: float) -> int:
    """Halves go up. Sent to the even side, they would make every other bar taller."""
    return math.floor(value / step + 0.5 + 1e-9)


def _multiple(place: int, step: float) -> float:
    return float(f"{place * step:.12g}")


def _rounded(of: Mapping[Any, int], most: int) -> dict[Result, int]:
    step, merged = _step(of, most), Counter[Result]()
    for value in sorted(of):
        merged[_multiple(_place(value, step), step)] += of[value]
    return dict(merged)


def of_the_majority(records: Iterable[Mapping[str, Any]]) -> Counts:
    """Of those that are about what most are, so that no one student's words reach the wall."""
    groups: dict[str, list[Counts]] = {}
    for counts in filter(lambda one: one.total, map(Counts.read, records)):
        words = [one for one in counts.of if isinstance(one, str | bool)]
        about = json.dumps([counts.name, words, [*counts.exact.items()]])
        groups.setdefault(about, []).append(counts)
    most = max((groups[about] for about in sorted(groups)), key=len, default=[Counts("", {})])
    of = Counter[Result]()
    for counts in most:
        of.update(counts.of)
    if any(isinstance(one, str) for one in of):
        of = Counter({one: of[one] for one in of if isinstance(one, str) or one in most[0].exact})
    return most[0]._replace(of=dict(of))


def for_the_class(counts: Counts) -> Pooled | None:
    if not counts.total:
        return None
    findings = [trn("{n} trial by the class.", "{n} trials by the class.", counts.total)]
    if counts.is_event:
        findings = counts.shares(True)
    elif counts.exact:
        findings.append(tr("The black marks show the exact chances."))
    return Pooled(counts.picture(True if counts.is_event else None, titled=False), findings)
