"""Where a student is in a lesson. Places count from 0, and the hand-in comes after the steps."""

from collections.abc import Sequence

from oddice.course.work.records import Record

END = ""
"""The `step` of a place at the hand-in."""
HAND_IN = "hand-in"
"""What a room's `sent_to` calls that place."""


def places(records: Sequence[Record], ids: Sequence[str]) -> list[int]:
    """For each record of a place. One whose step has gone is at the step after the one before."""
    known = {id: place for place, id in enumerate([*ids, END])}
    found, last = [], -1
    for record in records:
        last = known.get(record.step, last)
        found.append(last if record.step in known else min(last + 1, len(ids)))
    return found
