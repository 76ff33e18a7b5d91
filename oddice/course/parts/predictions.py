"""Predictions, which lock before anything is revealed."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.base.messages import figures, joined, tr, trn
from oddice.base.numbers import is_share, read_within
from oddice.base.words import listed
from oddice.course.steps import Entry, Part
from oddice.drawing.prose import plain


@dataclass(frozen=True)
class Recall:
    """A prediction, shown again."""

    prediction: Prediction


class Prediction(Part):
    kind, comes_first = "prediction", True
    options: Sequence[str] = ()
    made: Sequence[Mapping[str, Any]] = ()
    """Of two that were locked in on different devices, the first stands."""

    def __init__(self, question: str) -> None:
        self.question = question

    def read(self, records: Sequence[Entry]) -> None:
        made = (one.data for one in records if one.kind == "prediction")
        self.made = [data for data in made if self._in_words(data, plain)]

    @property
    def todo(self) -> str:
        return "" if self.made else tr("Lock in your prediction first.")

    @property
    def text(self) -> str:
        return self.said(plain)

    def said(self, drawn: Callable[[str], str]) -> str:
        """What the student predicted, with each option `drawn` from its Markdown."""
        return self._in_words(self.made[0], drawn) if self.made else ""

    def _in_words(self, data: Mapping[str, Any], drawn: Callable[[str], str]) -> str:
        """An option that its author has since reworded stays as the student had it."""
        now = {plain(option): drawn(option) for option in self.options}
        then = [now.get(option, option) for option in data.get("options", ())]
        return in_words(data, then or [drawn(option) for option in self.options])

    def recall(self) -> Recall:
        """Put this in a later step, without the brackets, to show the prediction again."""
        return Recall(self)


class NumberPrediction(Prediction):
    """With `count`, it is a whole number out of `most`, and a share such as 30% is one of that."""

    def __init__(
        self, question: str, least: int = 0, most: int = 100, *, count: bool = False
    ) -> None:
        super().__init__(question)
        self.least, self.most, self.is_a_count = least, most, count

    def number_in(self, text: str) -> float:
        """For one that is not a count."""
        number = read_within(text, self.least, self.most)
        ends = {"least": self.least, "most": self.most}
        if is_share(text) and self.most > 1:
            raise InvalidInput(
                tr(
                    "Type a plain number from {least} to {most}, with no % sign or fraction.",
                    **ends,
                )
            )
        if not self.least <= number <= self.most:
            raise InvalidInput(tr("Predict a number from {least} to {most}.", **ends))
        return float(number)

    def as_a_count(self, text: str) -> str:
        return str(round(read_within(text, 0, 1) * self.most)) if is_share(text) else text


class ChoicePrediction(Prediction):
    """Outside a room, which counts the votes itself, a show of hands can be counted instead."""

    def __init__(self, question: str, options: Sequence[str]) -> None:
        super().__init__(question)
        self.options = options


class DrawnPrediction(Prediction):
    """The student draws the shape of a distribution."""

    def __init__(self, question: str, over: range = range(1, 21)) -> None:
        super().__init__(question)
        self.over = over

    @property
    def shares(self) -> dict[int, float]:
        heights = bars_in(self.made[0]) if self.made else {}
        return {result: height / sum(heights.values()) for result, height in heights.items()}


def bars_in(data: Mapping[str, Any]) -> dict[int, int]:
    """The height of each bar, if the prediction was drawn."""
    drawn = data.get("bars", {}).items()
    bars = {int(at): tall for at, tall in drawn if len(at) <= 4 and _is_whole(at) and tall >= 0}
    return dict(sorted(bars.items())) if any(bars.values()) else {}


def _is_whole(text: str) -> bool:
    return text.removeprefix("-").isdecimal()


def in_words(data: Mapping[str, Any], options: Sequence[str]) -> str:
    if "option" in data:
        return dict(enumerate(options)).get(data["option"], "")
    if "hands" in data:
        votes = zip(options, data["hands"], strict=False)
        each = (trn("{option} ({n} vote)", "{option} ({n} votes)", n, option=o) for o, n in votes)
        return joined("; ", each)
    if "number" in data:
        number = data["number"]
        return figures(str(int(number)) if number == int(number) else f"{number:g}")
    if bars := bars_in(data):
        tallest = [at for at, tall in bars.items() if tall == max(bars.values())]
        if len(tallest) == len(bars):
            return tr("all equally likely")
        # Translators: of the bars that a student drew. {results} is such as "9 and 10".
        return tr("tallest at {results}", results=listed(tallest))
    return str(data.get("text", ""))
