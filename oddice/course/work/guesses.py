"""A student's prediction, from its record."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from oddice.base.messages import figures, joined, tr, trn
from oddice.base.words import listed


class Guess(NamedTuple):
    id: str
    label: str
    """Its step's title."""
    prompt: str
    options: Sequence[str]
    data: Mapping[str, Any]

    @property
    def text(self) -> str:
        return in_words(self.data, self.options)

    @property
    def bars(self) -> dict[int, int]:
        return bars_in(self.data)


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
