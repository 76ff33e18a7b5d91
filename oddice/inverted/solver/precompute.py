"""Computing a table and storing it. Run as a program, with a table's name, this is a builder."""

import sys

from filelock import FileLock, Timeout

from oddice.inverted.card import Card
from oddice.inverted.odds.hands import Array
from oddice.inverted.solver import builders, solutions, storage
from oddice.inverted.solver.crew import solve_together
from oddice.inverted.solver.goals import check_goal
from oddice.inverted.solver.induction import Progress
from oddice.inverted.solver.totals import chances_of_totals


def build(name: str, progress: Progress | None = None, patience: float = -1) -> None:
    """Build the table in this process, unless it is there or another is slow to let go of it."""

    def report(done: float) -> None:
        storage.note_progress(name, done)
        if progress:
            progress(done)

    if storage.load(name):
        return
    file = storage.path(name)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(storage.lock(name), timeout=patience):
            if not storage.load(name):
                if name not in storage.NAMES:
                    storage.make_room(name)
                report(0)
                storage.store(name, _compute(name, report))
    except Timeout:
        return
    except OSError as error:
        raise storage.unwritable(name) from error


def _compute(name: str, progress: Progress) -> Array:
    if name != storage.TOTALS:
        return solve_together(name, progress)
    build("points")
    return chances_of_totals(solutions.solution(check_goal("points"), Card()), Card(), progress)


if __name__ == "__main__":
    builders.end_with_the_server()
    build(sys.argv[1], patience=1)
