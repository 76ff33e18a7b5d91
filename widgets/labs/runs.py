"""The dice lab's rolls in a log.

A run is what one page rolled with one set of dice, and is a step of its own. The lab adds up the
runs of the same dice. So clearing it never takes a run that it has not shown.
"""

from __future__ import annotations

import secrets
import zlib
from base64 import b64decode
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from oddice import inverted
from oddice.base.errors import InvalidInput, whole
from oddice.base.messages import tr
from oddice.chance.dice import Roll, generator
from oddice.chance.distribution import Distribution
from oddice.course.work.log import Log
from oddice.course.work.records import Record
from oddice.inverted.odds.hands import Array
from oddice.inverted.odds.rolling import results_of

from .lab_dice import LabDice, lowest_terms

MAX_ROLLS = 200_000
MAX_BATCHES = 4000
"""Fewer than a room keeps of one log."""


@lru_cache(maxsize=64)
def _simplest(dice: LabDice) -> LabDice:
    return dice._replace(weights=tuple(lowest_terms(dice.weights)))


@lru_cache(maxsize=16)
def _exact(dice: LabDice) -> Distribution:
    odds = inverted.sum_distribution if dice.plain else inverted.distribution
    return odds(dice.number, len(dice.weights), weights=dice.weights)


class _Batch(NamedTuple):
    results: Array
    last: list[int]


_NOTHING = _Batch(np.zeros(0, np.int32), [])


class Runs:
    """What one page shows of a log. `read` brings it up to date."""

    def __init__(self, log: Log, dice: LabDice) -> None:
        _exact(_simplest(dice))
        self.log, self.dice = log, dice
        self.results, self.last = _NOTHING
        self.others: list[LabDice] = []
        """Other dice, of which there are rolls too."""
        self._own = ""
        self._shown: list[str] = []
        self._drawn: dict[str, _Batch] = {}
        self._read: object = None

    @property
    def exact(self) -> Distribution:
        return _exact(_simplest(self.dice))

    @property
    def is_damaged(self) -> bool:
        return any(not batch.last for batch in self._drawn.values())

    def start(self, dice: LabDice) -> None:
        """Clears the rolls that are shown."""
        _exact(_simplest(dice))
        for step in self._shown:
            self.log.add("cleared", step)
        self.note(dice, secrets.token_hex(4))

    def note(self, dice: LabDice, step: str = "") -> None:
        """Without a new `step`, these are the same dice, though their weights may be multiples."""
        self._own = step or self._own or secrets.token_hex(4)
        if self.log.owner:
            self.log.add("run", self._own, **dice.written())
        self._show(dice)

    def roll(self, count: int, rng: np.random.Generator) -> None:
        if len(self.results) + count > MAX_ROLLS:
            raise InvalidInput(
                tr("The lab holds up to {most} rolls. Clear it to roll more.", most=MAX_ROLLS)
            )
        if len(self._drawn) >= MAX_BATCHES:
            raise InvalidInput(tr("The lab is full. Clear it to roll more."))
        if not self._own:
            self.note(self.dice)
        # A seeded lab would otherwise make the same rolls again after a reload.
        seed = [int(rng.integers(2**53)), len(self.results)]
        self.log.add("batch", self._own, size=count, seed=seed)
        self.read()

    def swap(self) -> None:
        self.note(self.others[0], secrets.token_hex(4))

    def _show(self, dice: LabDice) -> None:
        self.dice, self._read = dice, None
        self.read(stays=True)

    def read(self, stays: bool = False) -> None:
        """A page stays with its dice for as long as they have a run, or else takes the latest."""
        if self._read is self.log.records:
            return
        self._read, runs = self.log.records, self._runs()
        alike = [dice for dice in runs.values() if _simplest(dice) == _simplest(self.dice)]
        found = (alike if stays or self._shown else []) or list(runs.values())
        if found and not stays and found[-1].written() != self.dice.written():
            self.dice = found[-1]
        ours = {step for step, dice in runs.items() if _simplest(dice) == _simplest(self.dice)}
        self._shown, self._own = sorted(ours), self._own if self._own in ours else ""
        batches = [one for one in self.log.of("batch", "results") if one.step in runs]
        other_steps = dict.fromkeys(one.step for one in batches if one.step not in ours)
        self.others = [dice for step, dice in runs.items() if step in other_steps]
        self._add_up([one for one in batches if one.step in ours])

    def _runs(self) -> dict[str, LabDice]:
        """By step, with the one that was last used last."""
        runs: dict[str, LabDice] = {}
        for one in self.log.records:
            if one.kind == "run":
                with suppress(ValueError):
                    _simplest(dice := LabDice.read(one.data))
                    runs[one.step] = dice
            if one.step in runs:
                runs[one.step] = runs.pop(one.step)
        return runs

    def _add_up(self, records: list[Record]) -> None:
        """Two pages together may pass the limit, but a damaged log may not do so without end."""
        drawn, count = {}, 0
        for one in records:
            if count < 10 * MAX_ROLLS:
                drawn[one.id] = self._drawn.get(one.id) or self._draw(one)
                count += len(drawn[one.id].results)
        batches = [_NOTHING, *(batch for batch in drawn.values() if batch.last)]
        self._drawn, self.last = drawn, batches[-1].last
        self.results = np.concatenate([batch.results for batch in batches])

    def _draw(self, record: Record) -> _Batch:
        """A damaged record costs only itself."""
        number, weights, plain = _simplest(self.dice)
        data, sides = record.data, len(weights)
        with suppress(ValueError, zlib.error):
            if record.kind == "results":
                results = _unpack("".join(data["packed"]))
                if set(np.unique(results).tolist()) <= self.exact.keys():
                    return _Batch(results, list(Roll(data["last"], sides)))
            else:
                size = whole(data["size"], "A batch", 1, MAX_ROLLS)
                rng = generator(0, *data["seed"])
                loaded = weights if set(weights) != {1} else None
                faces = inverted.roll_faces(size, rng, dice=number, sides=sides, weights=loaded)
                results = faces.sum(axis=1) if plain else results_of(faces, sides)
                return _Batch(results, faces[-1].tolist())
        return _NOTHING


def _unpack(text: str) -> Array:
    """All the low bytes, then all the high ones."""
    unpacker = zlib.decompressobj()
    data = unpacker.decompress(b64decode(text), 2 * MAX_ROLLS + 1)
    if not unpacker.eof:
        raise ValueError
    low, high = np.frombuffer(data, np.uint8).reshape(2, -1).astype(np.int32)
    results: Array = low + 256 * high
    return results
