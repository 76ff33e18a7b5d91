"""What a lesson's copy remembers of each step that a cell added, until that cell is run again."""

from typing import Any, NamedTuple

from oddice.course.handins import HandIn
from oddice.dice import whole
from oddice.text.messages import tr

from .step import Step


class Outlined(NamedTuple):
    title: str
    score: int
    out_of: int
    labels: dict[str, str]
    """Each part's title, by its origin."""

    @classmethod
    def of(cls, step: Step) -> "Outlined":
        answers = tuple(answer for part in step.parts for answer in part.answers())
        work = HandIn("", "", "", "", answers, ())
        labels = {part.origin: part.title for part in step.parts}
        return cls(step.title, work.score, len(work.marked), labels)

    @classmethod
    def read(cls, saved: Any) -> "Outlined":
        title, score, out_of, labels = saved
        score, out_of = (whole(n, tr("A count"), 0, 1000) for n in (score, out_of))
        return cls(str(title), score, out_of, {key: str(one) for key, one in labels.items()})
