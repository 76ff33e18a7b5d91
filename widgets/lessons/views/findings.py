"""A class's rolls beside the exact chances, and the verdict on its dice."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from oddice.base.errors import whole
from oddice.base.markup import Child, h
from oddice.base.messages import trn
from oddice.chance.distribution import RESULT, Distribution
from oddice.chance.fit import fit
from oddice.drawing import charts
from oddice.drawing.chart_words import FACE, amount
from oddice.sheets.rolls import ClassRolls
from oddice.sheets.selection import Rolled

from ...controls.elements import columns, figure, fold, verdict

_REMARKS_SHOWN = 30
_MOST_RESULT = 10_000


def _mismatches(n: int) -> str:
    return trn(
        "{n} result that disagrees with its dice", "{n} results that disagree with their dice", n
    )


def _notes(n: int) -> str:
    return trn("{n} note on what was read", "{n} notes on what was read", n)


class Findings(NamedTuple):
    """What is shown of some rolls. Its counts are small enough to keep, however many they were."""

    results: Mapping[int, int]
    faces: Mapping[int, int]
    exact: Distribution | None
    """Of the results, if it is known."""
    rolled: Rolled
    words: str
    remarks: Sequence[tuple[str, list[str]]] = ()

    @classmethod
    def of(cls, rolls: ClassRolls) -> Findings:
        kinds = (rolls.mismatches, _mismatches), (rolls.notes, _notes)
        remarks = [(title(len(found)), found[:_REMARKS_SHOWN]) for found, title in kinds if found]
        results, faces = (dict(sorted(rolls.counts(of).items())) for of in ("result", "face"))
        return cls(results, faces, rolls.exact, rolls.rolled, rolls.fit().describe(), remarks)

    def written(self) -> dict[str, Any]:
        """For a "counts" record."""
        counts: dict[str, Any] = {"results": as_text(self.results), "faces": as_text(self.faces)}
        if self.rolled != Rolled():
            counts["rolled"] = self.rolled.to_json()
        return counts if self.exact == self.rolled.exact else counts | {"other": True}

    @classmethod
    def read(cls, data: Mapping[str, Any]) -> Findings | None:
        results, faces = (as_numbers(data[name]) for name in ("results", "faces"))
        if not (results or faces):
            return None
        rolled = Rolled.from_json(data.get("rolled", {}))
        if data.get("other"):
            return cls(results, faces, None, rolled, "")
        has_all_faces = sum(faces.values()) >= rolled.dice * sum(results.values())
        test = fit(faces, rolled.die) if has_all_faces else fit(results, rolled.exact)
        return cls(results, faces, rolled.exact, rolled, test.describe())

    def render(self) -> Child:
        rolls = amount("rolls", sum((self.results or self.faces).values()))
        return [
            verdict(None, h("strong", rolls, ". "), self.words),
            columns(chart(self.results, self.exact), chart(self.faces, self.rolled.die)),
            [
                fold(title, h("ul", (h("li", remark) for remark in remarks)), is_open=True)
                for title, remarks in self.remarks
            ],
        ]


def as_text(counts: Mapping[int, int]) -> dict[str, int]:
    return {str(value): count for value, count in counts.items()}


def as_numbers(counts: Mapping[str, int]) -> dict[int, int]:
    return {whole(int(v), "A result", 0, _MOST_RESULT): n for v, n in counts.items() if n > 0}


def chart(counts: Mapping[int, int], exact: Distribution | None) -> Child:
    if not counts:
        return None
    if exact and exact.name == FACE:
        return figure(charts.histogram(counts, exact, x_label=FACE, unit="dice"))
    return figure(charts.histogram(counts, exact, x_label=exact.name if exact else RESULT))
