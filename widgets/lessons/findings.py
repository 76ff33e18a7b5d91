"""A class's rolls beside the exact chances, and the verdict on its dice."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from oddice import inverted
from oddice.classroom.rolls import ClassRolls
from oddice.dice import FACES
from oddice.drawing import charts
from oddice.drawing.markup import Child, h
from oddice.stats.distribution import Distribution
from oddice.text.words import counted

from ..common.controls import columns, figure, fold, verdict

FAIR = Distribution(dict.fromkeys(FACES, 1), "Face")
_REMARKS_SHOWN = 30


class Findings(NamedTuple):
    """What is shown of some rolls, which is small enough to keep however many they were."""

    results: list[tuple[int, int]]
    faces: list[tuple[int, int]]
    words: str
    remarks: list[tuple[str, list[str]]]
    understood: str = ""

    @classmethod
    def of(cls, rolls: ClassRolls, understood: str) -> Findings:
        kinds = (
            (
                rolls.mismatches,
                "result that disagrees with its dice",
                "results that disagree with their dice",
            ),
            (rolls.notes, "note on what was read", "notes on what was read"),
        )
        remarks = [
            (counted(len(found), one, many), found[:_REMARKS_SHOWN])
            for found, one, many in kinds
            if found
        ]
        results, faces = (sorted(rolls.counts(of).items()) for of in ("result", "face"))
        return cls(results, faces, rolls.fit().describe(), remarks, understood)

    def render(self) -> Child:
        results, faces = dict(self.results), dict(self.faces)
        rolls = counted(sum((results or faces).values()), "roll")
        return [
            columns(chart(results, inverted.distribution()), chart(faces, FAIR)),
            verdict(None, h("strong", rolls, ". "), self.words),
            [
                fold(title, h("ul", (h("li", remark) for remark in remarks)), is_open=True)
                for title, remarks in self.remarks
            ],
        ]


def chart(counts: Mapping[int, int], exact: Distribution) -> Child:
    if not counts:
        return None
    if exact is FAIR:
        return figure(charts.histogram(counts, exact, x_label="Face", unit="dice"))
    return figure(charts.histogram(counts, exact))
