"""Taking a student's rolls and answers, and with them the copy that they carry on from."""

from collections.abc import Mapping
from typing import Any

from oddice.errors import InvalidInput
from oddice.rooms import copies, limits, marking, queries, quick
from oddice.rooms.answers import POOL, SETTINGS, WORK, Answer, Request, rolls_topic
from oddice.rooms.limits import Refused
from oddice.rooms.store import Caller, status
from oddice.rooms.work import Entry, check_entry, check_roll, check_text
from oddice.text.messages import tr


def answer(caller: Caller, request: Request) -> Answer:
    work, own = request.body, copies.topic(caller.student)
    reply = save_work(caller, work)
    changed = {WORK} if work.get("entries") else set()
    if work.get("rolls"):
        changed |= {WORK, POOL, rolls_topic(caller.student)}
    if "copy" not in reply:
        return Answer(reply, changed=changed)
    if reply["copy"].outcome == "kept" and reply["copy"].revision != work["copy"][1]:
        changed.add(own)
    return Answer(reply, read={SETTINGS, own}, changed=changed)


def save_work(caller: Caller, work: Mapping[str, Any]) -> dict[str, Any]:
    """A batch of rolls has an id, so one that is sent again counts once.

    Work that says it dates from before the student's data was `cleared` is not taken. Nor are the
    answers of a page whose `copy` is behind the room's, as they could undo a mark.
    """
    batches, written = work.get("rolls", {}), work.get("entries", [])
    if (
        not isinstance(batches, dict)
        or not isinstance(written, list)
        or not all(isinstance(b, list) for b in batches.values())
    ):
        raise InvalidInput(tr("That is not work that a room takes."))
    # An empty batch counts as one roll, so that there can't be any number of them.
    offered = sum(max(len(batch), 1) for batch in batches.values())
    if len(written) > limits.ENTRIES or offered > limits.ROLLS_PER_STUDENT:
        raise _too_much()
    entries = [check_entry(fields) for fields in written]
    offer = None if work.get("copy") is None else copies.check_offer(work["copy"])
    # A game on the student's own device can't be paused, so its result may come at any time.
    results = [entry for entry in entries if entry.kind == "game"]
    caller.must_play(even_in_a_pause=not batches and results == entries)
    reply = status(caller)
    if work.get("cleared") not in (None, caller.times_cleared):
        return reply
    if offer:
        reply["copy"] = copies.keep(caller, offer)
        entries = results if reply["copy"].outcome == "behind" else entries
    if batches:
        _add_rolls(caller, batches)
    if papers := marking.papers_for(caller, entries):
        _must_have_space(caller, len(entries))
        entries = marking.vouched(entries, papers)
    if entries:
        _put_entries(caller, entries)
    return reply


def mark(caller: Caller, lesson: str, body: Mapping[str, Any]) -> Answer:
    """Takes `work` on the teacher's own questions, by their ids, and says where each stands."""
    caller.must_play()
    paper, work = marking.Paper(caller, lesson), body.get("work")
    if not isinstance(work, dict):
        raise InvalidInput(tr("That is not work that a room takes."))
    offers = {id: marking.check_offer(work[id]) for id in paper.questions if id in work}
    _must_have_space(caller, len(offers))
    if body.get("cleared") in (None, caller.times_cleared):
        for id, offer in offers.items():
            paper.take(id, offer)
    if paper.changed:
        _put_entries(caller, list(paper.changed.values()))
    standings = {id: paper.standing(id) for id in offers}
    reply = {"standings": standings, "locked": caller.settings["hints_locked"]}
    return Answer(reply, changed={WORK} if paper.changed else set())


def _must_have_space(caller: Caller, count: int) -> None:
    """Before marking: a refusal after it would show whether a try had counted, and then undo it."""
    if caller.held(queries.ENTRIES_HELD) + count > limits.ENTRIES:
        raise _too_much()


def _add_rolls(caller: Caller, batches: dict[str, list[Any]]) -> None:
    names = [check_text(name, tr("A batch's id"), 64) for name in batches]
    known = _batches_held(caller, names)
    new: list[quick.Values] = [
        {"student": caller.student, "batch": name, "number": number, "dice": dice, "result": result}
        for name in names
        if name not in known
        for number, (dice, result) in enumerate(map(check_roll, batches[name]))
    ]
    if new:
        quick.run(caller.db, queries.ADD_ROLLS, new)
        if caller.held(queries.ROLLS_HELD) > limits.ROLLS_PER_STUDENT:
            raise _too_much()


def _batches_held(caller: Caller, names: list[str]) -> set[str]:
    """Those of these names at least. A click brings only one."""
    asked = {"student": caller.student, "name": names[0]}
    query = queries.ONE_BATCH_HELD if len(names) == 1 else queries.BATCHES_HELD
    return {name for (name,) in quick.run(caller.db, query, asked)}


def _put_entries(caller: Caller, entries: list[Entry]) -> None:
    whose = {"student": caller.student, "saved": caller.now}
    rows: list[quick.Values] = [whose | entry._asdict() for entry in entries]
    quick.run(caller.db, queries.PUT_ENTRIES, rows)
    if caller.held(queries.ENTRIES_HELD) > limits.ENTRIES:
        raise _too_much()


def _too_much() -> Refused:
    return Refused(
        tr(
            "A room takes up to {rolls} rolls and {answers} answers from each student.",
            rolls=limits.ROLLS_PER_STUDENT,
            answers=limits.ENTRIES,
        ),
        limits.CONFLICT,
    )
