"""The question on the table and those before it, so that changing a question loses no trials."""

from typing import Any

from oddice.chance.lab.experiment import Experiment
from oddice.chance.lab.question import Question

VERSION = 1
MAX_EARLIER = 30


class History:
    def __init__(self, first: Experiment) -> None:
        self.current = first
        self.earlier: list[Experiment] = []
        """Those with a guess or trials, the latest first."""

    def show(self, experiment: Experiment) -> None:
        kept = (one for one in [self.current, *self.earlier] if one is not experiment)
        self.earlier = [one for one in kept if one.has_work][:MAX_EARLIER]
        self.current = experiment

    def find(self, question: Question) -> Experiment:
        """A question that was asked before comes back with its trials."""
        every = [self.current, *self.earlier]
        same = (one for one in every if one.question and one.question.fragment == question.fragment)
        return next(same, None) or Experiment.of(question)

    def written(self) -> dict[str, Any]:
        every = (one.written() for one in [self.current, *self.earlier])
        return {"version": VERSION, "experiments": list(filter(None, every))}

    def restore(self, saved: Any) -> None:
        self.current, *self.earlier = _read(saved) or [self.current]

    def merge(self, saved: Any) -> None:
        """Another tab's work is added where there is room, and pushes out none of this one's."""
        ours = {one.id: one for one in [self.current, *self.earlier]}
        for theirs in _read(saved):
            if theirs.id in ours:
                ours[theirs.id].merge(theirs)
            elif theirs.has_work and len(self.earlier) < MAX_EARLIER:
                self.earlier.append(theirs)


def _read(saved: Any) -> list[Experiment]:
    if saved["version"] != VERSION:
        raise ValueError
    return list(map(Experiment.read, saved["experiments"][: MAX_EARLIER + 1]))
