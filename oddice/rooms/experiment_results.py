"""A class's guesses and trials of the questions that were sent to it, as rows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from oddice.base.display import Cell, frame
from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import joined, tr, trc
from oddice.chance.lab.posed import YES
from oddice.rooms.class_records import Call
from oddice.rooms.experiments import REAL, WAYS, Sent, hits_in, sent_in

if TYPE_CHECKING:
    import pandas as pd

NAME = re.compile(r"experiment-(\d+)")
"""What `Room.data` calls one."""


def _students(call: Call, sent: Sent) -> list[dict[str, Any]]:
    return list(call("GET", f"experiments/{sent.id}")["students"])


def summary_rows(call: Call) -> list[list[Cell]]:
    """A header, then a row for each student who took part in each question."""
    rows: list[list[Cell]] = [
        [
            trc("noun", "Experiment"),
            tr("Question"),
            tr("Student"),
            trc("column", "Guess"),
            tr("Real trials"),
            tr("Real: it happened"),
            tr("Trials on screen"),
            tr("On screen: it happened"),
            tr("Real outcomes"),
        ]
    ]
    for sent in sent_in(call("GET", "")["settings"]):
        posed = sent.posed()
        for one in _students(call, sent):
            hits = [hits_in(posed, one[way]) for way in WAYS]
            counts = [count for each in hits for count in (len(each), sum(each))]
            tallied = (
                tr("{name}: {count}", name=name, count=one[REAL].count(place))
                for place, name in enumerate(posed.results)
            )
            outcomes = joined("; ", tallied) if one[REAL] else ""
            rows.append([sent.number, posed.wording, one["name"], one["guess"], *counts, outcomes])
    return rows


def _trials(call: Call, sent: Sent) -> Iterator[tuple[str, float | None, str, int]]:
    for one in _students(call, sent):
        yield from ((one["name"], one["guess"], way, at) for way in WAYS for at in one[way])


def trial_rows(call: Call, sent: Sent) -> list[list[Cell]]:
    """A header, then a row for each trial."""
    names = sent.posed().results
    header: list[Cell] = [tr("Student"), trc("column", "Guess"), tr("Tried"), tr("Result")]
    trials = _trials(call, sent)
    return [header, *([who, guess, WAYS[way], names[at]] for who, guess, way, at in trials)]


def trials_frame(call: Call, name: str) -> pd.DataFrame:
    every = {f"experiment-{one.number}": one for one in sent_in(call("GET", "")["settings"])}
    if not (sent := every.get(name)):
        raise InvalidInput(
            f"No question has been sent to this room as {quote(name)}. It has:"
            f" {', '.join(every) or 'none'}."
        )
    posed = sent.posed()
    rows = [
        [who, guess, way == REAL, str(posed.results[at]), posed.counts(at), at == YES]
        for who, guess, way, at in _trials(call, sent)
    ]
    return frame([["student", "guess", "real", "result", "counts", "happened"], *rows])
