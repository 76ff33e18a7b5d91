"""What a class pooled at one step, as a table of its trials."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from oddice.base.display import frame
from oddice.base.errors import InvalidInput, quote
from oddice.course import lessons, number_of
from oddice.course.counts import Counts, Result
from oddice.course.parts.repeating import Repeated
from oddice.course.work.log import logs_of
from oddice.course.work.outline import slots_of
from oddice.course.work.records import Record, record_in
from oddice.rooms.protocol import NEWS

if TYPE_CHECKING:
    import pandas as pd


def trials_frame(
    call: Callable[..., dict[str, Any]], step: str, lesson: str | int | None
) -> pd.DataFrame:
    """The room's own lesson comes first, if the step is in several."""
    reply = call("POST", f"data/{NEWS}", {"step": str(step)})
    by_lesson = defaultdict[str, list[tuple[str, Record]]](list)
    for name, *row in reply["records"]:
        by_lesson[record_in(row).lesson].append((name, record_in(row)))
    parts_of = cache(_pooled_parts)
    found = {one: list(_trials(records, parts_of(one))) for one, records in by_lesson.items()}
    with_data = [one for one in found if found[one]]
    if lesson is None and step in parts_of(reply["lesson"]):
        lesson = reply["lesson"]
    if lesson is None and reply["lesson"] not in with_data and len(with_data) > 1:
        raise InvalidInput(
            f"Several lessons have data at {quote(step)}. Say which with lesson=:"
            f" {', '.join(with_data)}."
        )
    if lesson is None:
        lesson = with_data[0] if len(with_data) == 1 else reply["lesson"]
    steps = [*parts_of(str(lesson)), *reply["steps"]]
    if not with_data and step not in steps:
        raise InvalidInput(
            f"Nothing has been pooled at a step with the id {quote(step)}. Those that pool are:"
            f" {', '.join(dict.fromkeys(steps)) or 'none so far'}."
        )
    if with_data and str(lesson) not in with_data and step not in parts_of(str(lesson)):
        raise InvalidInput(
            f"Lesson {quote(lesson)} has no data at {quote(step)}. Those that have are:"
            f" {', '.join(with_data)}."
        )
    return frame([["student", "result"], *found.get(str(lesson), ())])


def _pooled_parts(lesson: str) -> dict[str, Repeated]:
    """New ones, by their keys, if it is one of the course's."""
    number = number_of(lesson)
    slots = (slot for step in (lessons.steps(number) if number else ()) for slot in slots_of(step))
    return {
        key: part
        for key, _, _, part in slots
        if isinstance(part, Repeated) and (part.is_pooled or key in lessons.pooled_steps(lesson))
    }


def _trials(records: list[tuple[str, Record]], parts: dict[str, Repeated]) -> Iterator[list[Any]]:
    names, first = {one.owner: name for name, one in records}, records[0][1]
    part = parts.get(first.step)
    for log in logs_of(one for _, one in records):
        results: list[Result] = []
        if latest := log.latest("pooled", first.step):
            results = [one for one, n in Counts.read(latest.data).of.items() for _ in range(n)]
        elif part:
            # A student's device made the records, so they may make no sense.
            with suppress(ValueError, LookupError):
                part.start(log.seed(first.step))
                part.read(log.records)
                results = part.results()
        yield from ([names[log.owner], result] for result in results)
