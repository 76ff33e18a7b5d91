"""Computing a table and storing it, in this process."""

from __future__ import annotations

import os

from oddice.inverted.card import Card
from oddice.inverted.solver.goals import GOALS
from oddice.inverted.solver.hands import Array
from oddice.inverted.solver.induction import Progress, solve
from oddice.inverted.solver.solutions import solution
from oddice.inverted.solver.storage import (
    TOTALS,
    checksum,
    load,
    path,
    unwritable,
)
from oddice.inverted.solver.totals import chances_of_totals


def build(name: str, progress: Progress | None = None, patience: float = -1) -> None:
    """Build the table in this process, unless it is there or another is slow to let go of it."""
    from filelock import FileLock, Timeout

    file = path(name)
    note, draft = file.with_suffix(".progress"), file.with_suffix(".part")

    def report(done: float) -> None:
        note.write_text(str(done))
        if progress:
            progress(done)

    if load(name):
        return
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(file.with_suffix(".lock"), timeout=patience):
            if load(name):
                return
            report(0)
            data = _compute(name, report).astype("<f4", copy=False).ravel()
            with draft.open("wb") as out:
                out.writelines([data.data, checksum(file, data)])
                out.flush()
                os.fsync(out.fileno())
            draft.replace(file)
            note.unlink()
    except Timeout:
        return
    except OSError as error:
        raise unwritable(name) from error


def _compute(name: str, progress: Progress) -> Array:
    if name != TOTALS:
        return solve(GOALS[name], progress=progress).table
    build("points")
    return chances_of_totals(solution(GOALS["points"], Card()), Card(), progress)
