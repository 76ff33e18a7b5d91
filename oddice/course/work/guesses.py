"""A student's prediction, from its record."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from oddice.course.parts.predictions import Prediction, bars_in, in_words
from oddice.course.work.kinds import MAX_TEXT
from oddice.drawing.prose import plain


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


def as_asked(prediction: Prediction) -> dict[str, Any]:
    """What a record says of a prediction that the course doesn't have."""
    texts = prediction.question, *prediction.options
    wording, *options = (str(plain(text))[:MAX_TEXT] for text in texts)
    return {"wording": wording, **({"options": options} if options else {})}
