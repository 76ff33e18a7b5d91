"""Trials of a question from the chance lab, in a lesson."""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from oddice.base.errors import whole
from oddice.base.messages import tr
from oddice.chance.lab.experiment import MAX_BATCHES, Batch, Experiment
from oddice.chance.lab.posed import Posed
from oddice.course.parts.predictions import Prediction
from oddice.course.steps import Entry, Part

SIZES = 1, 10, 100, 1000
ENOUGH = 100
_MOST = 5000


@dataclass(frozen=True)
class Explained:
    """The guess and the trials beside the exact chance, and its working."""

    trials: LabTrials
    guess: Prediction


class LabTrials(Part):
    comes_first = True

    def __init__(self, posed: Posed) -> None:
        assert posed.question
        self.posed, self.question = posed, posed.question
        self.start(0)

    def start(self, seed: int) -> None:
        self.experiment = Experiment.of(self.question)

    def read(self, records: Sequence[Entry]) -> None:
        batches = self.experiment.batches = []
        for data in (one.data for one in records if one.kind == "batch"):
            size = whole(data["size"], "A batch", 1, SIZES[-1])
            seed = whole(data["seed"][0], "A seed", 0, 2**53)
            if not self.is_full:
                batches.append(Batch(self.experiment.tried, seed, size))

    @property
    def is_full(self) -> bool:
        experiment = self.experiment
        most = min(_MOST, experiment.most_trials)
        return experiment.tried >= most or len(experiment.batches) >= MAX_BATCHES

    @property
    def todo(self) -> str:
        is_enough = self.experiment.tried >= ENOUGH
        return "" if is_enough else tr("Try it at least {n} times first.", n=ENOUGH)

    def new_batch(self, size: int) -> dict[str, object]:
        """The data of its record."""
        return {"size": size, "seed": [secrets.randbits(48)]}
