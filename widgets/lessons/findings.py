"""A class's rolls beside the exact chances, and the verdict on its dice."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from oddice import inverted
from oddice.classroom.rolls import ClassRolls
from oddice.dice import FACES
from oddice.drawing import charts
from oddice.drawing.chart_words import FACE, amount
from oddice.drawing.markup import Child, h
from oddice.stats.distribution import Distribution
from oddice.stats.fit import fit
from oddice.text.messages import known, trn

from ..common.controls import columns, figure, fold, verdict

FAIR = Distribution(dict.fromkeys(FACES, 1), FACE)
_REMARKS_SHOWN = 30


def _mismatches(n: int) -> str:
    return trn(
        "{n} result that disagrees with its dice", "{n} results that disagree with their dice", n
    )


def _notes(n: int) -> str:
    return trn("{n} note on what was read", "{n} notes on what was read", n)


class Findings(NamedTuple):
    """What is shown of some rolls, which is small enough to keep however many they were."""

    results: list[tuple[int, int]]
    faces: list[tuple[int, int]]
    words: str
    remarks: list[tuple[str, list[str]]]
    understood: str = ""

    @classmethod
    def of(cls, rolls: ClassRolls, understood: str) -> Findings:
        kinds = (rolls.mismatches, _mismatches), (rolls.notes, _notes)
        remarks = [(title(len(found)), found[:_REMARKS_SHOWN]) for found, title in kinds if found]
        results, faces = (sorted(rolls.counts(of).items()) for of in ("result", "face"))
        return cls(results, faces, rolls.fit().describe(), remarks, understood)

    @classmethod
    def restored(cls, saved: Sequence[Any]) -> Findings:
        """Saved words are English. Those that can be made again become messages once more."""
        kept = cls(*saved)
        tests = (kept.faces, FAIR), (kept.results, inverted.distribution())
        verdicts = (fit(dict(counts), exact).describe() for counts, exact in tests if counts)
        remarks = []
        for title, found in kept.remarks:
            number = int(re.sub(r"\D", "", title) or 0)
            remarks.append((_among(title, [_mismatches(number), _notes(number)]), found))
        words = _among(kept.words, verdicts)
        return kept._replace(words=words, remarks=remarks, understood=known(kept.understood))

    def render(self) -> Child:
        results, faces = dict(self.results), dict(self.faces)
        rolls = amount("rolls", sum((results or faces).values()))
        return [
            columns(chart(results, inverted.distribution()), chart(faces, FAIR)),
            verdict(None, h("strong", rolls, ". "), self.words),
            [
                fold(title, h("ul", (h("li", remark) for remark in remarks)), is_open=True)
                for title, remarks in self.remarks
            ],
        ]


def _among(english: str, messages: Iterable[str]) -> str:
    return next((message for message in messages if message == english), english)


def chart(counts: Mapping[int, int], exact: Distribution) -> Child:
    if not counts:
        return None
    if exact is FAIR:
        return figure(charts.histogram(counts, exact, x_label=FACE, unit="dice"))
    return figure(charts.histogram(counts, exact))
