"""Taking a student's rolls and answers."""

from collections.abc import Mapping
from typing import Any

from oddice.errors import InvalidInput
from oddice.rooms import limits, queries
from oddice.rooms.answers import POOL, WORK, Answer, Request, rolls_topic
from oddice.rooms.limits import Refused
from oddice.rooms.store import Caller, status
from oddice.rooms.work import check_entry, check_roll, check_text


def answer(caller: Caller, request: Request) -> Answer:
    has_rolls = request.body.get("rolls")
    changed = {WORK, POOL, rolls_topic(caller.student)} if has_rolls else {WORK}
    return Answer(save_work(caller, request.body), changed=changed)


def save_work(caller: Caller, work: Mapping[str, Any]) -> dict[str, Any]:
    """A batch of rolls has an id, so one that is sent again counts once.

    Work that says it dates from before the student's data was `cleared` is not taken.
    """
    batches, written = work.get("rolls", {}), work.get("entries", [])
    if (
        not isinstance(batches, dict)
        or not isinstance(written, list)
        or not all(isinstance(b, list) for b in batches.values())
    ):
        raise InvalidInput("That is not work that a room takes.")
    # A game on the student's own device can't be paused, so its result may come at any time.
    only_results = not batches and all(check_entry(entry).kind == "game" for entry in written)
    caller.must_play(even_in_a_pause=only_results)
    if work.get("cleared") not in (None, caller.times_cleared):
        return status(caller)
    # An empty batch counts as one roll, so that there can't be any number of them.
    offered = sum(max(len(batch), 1) for batch in batches.values())
    if len(written) > limits.ENTRIES or offered > limits.ROLLS_PER_STUDENT:
        raise _too_much()
    if batches:
        _add_rolls(caller, batches)
    if written:
        _put_entries(caller, written)
    return status(caller)


def _add_rolls(caller: Caller, batches: dict[str, list[Any]]) -> None:
    names = [check_text(name, "A batch's id", 64) for name in batches]
    asked = {"student": caller.student, "names": names}
    known = set(caller.db.scalars(queries.BATCHES_HELD, asked))
    new = [
        {"student": caller.student, "batch": name, "number": number, "dice": dice, "result": result}
        for name in names
        if name not in known
        for number, (dice, result) in enumerate(map(check_roll, batches[name]))
    ]
    if new:
        caller.db.execute(queries.ADD_ROLLS, new)
        if caller.held(queries.ROLLS_HELD) > limits.ROLLS_PER_STUDENT:
            raise _too_much()


def _put_entries(caller: Caller, written: list[Any]) -> None:
    whose = {"student": caller.student, "saved": caller.now}
    rows = [whose | check_entry(fields)._asdict() for fields in written]
    caller.db.execute(queries.PUT_ENTRIES, rows)
    if caller.held(queries.ENTRIES_HELD) > limits.ENTRIES:
        raise _too_much()


def _too_much() -> Refused:
    return Refused(
        f"A room takes up to {limits.ROLLS_PER_STUDENT:,} rolls and {limits.ENTRIES} answers from"
        " each student.",
        limits.CONFLICT,
    )
