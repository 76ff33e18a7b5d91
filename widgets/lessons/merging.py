"""Joining one student's work on a lesson from two devices. Where they differ, the room's wins."""

from collections.abc import Sequence
from typing import Any

from oddice.course.first_marks import first_count
from oddice.course.handins import MAX_ATTEMPTS

from .asking import Ask
from .part import Part
from .repeating import Repeated


def merged(rooms: dict[str, Any], own: dict[str, Any], parts: Sequence[Part]) -> dict[str, Any]:
    """Both are copies of today's version, and `parts` hold the room's work just now."""
    work, seeds = dict(rooms.get("parts", {})), dict(rooms.get("seeds", {}))
    by_key = {part.key: part for part in parts}
    for key, mine in own["parts"].items():
        seed = own.get("seeds", {}).get(key, own["seed"])
        if not work.get(key):
            work[key], seeds[key] = mine, seed
        elif seed == seeds.get(key, rooms["seed"]):
            work[key] = _both(by_key.get(key), work[key], mine)
    further = own if own["reached"] > rooms.get("reached", 0) else rooms
    return (own | rooms) | {
        "at": further.get("at", 0),
        "reached": further.get("reached", 0),
        "student": rooms.get("student") or own["student"],
        "parts": work,
        "origins": own["origins"] | rooms.get("origins", {}),
        "seeds": {key: seed for key, seed in seeds.items() if seed != rooms["seed"]},
        "followed": max(own.get("followed", 0), rooms.get("followed", 0)),
    }


def _both(part: Part | None, rooms: Any, mine: Any) -> Any:
    if isinstance(part, Ask):
        return _attempts(part, rooms, mine)
    if isinstance(rooms, int) and isinstance(mine, int):
        return max(rooms, mine)
    if isinstance(rooms, list) and isinstance(mine, list):
        if mine[: len(rooms)] == rooms:
            return mine
        if isinstance(part, Repeated):
            return _batches(rooms, mine)
    return rooms


def _attempts(part: Ask, rooms: list[Any], mine: list[Any]) -> list[Any]:
    """A question that the room has as finished stays so. Otherwise the room's tries come first."""
    (answer,) = part.answers()
    if answer.right or answer.solution or (answer.written and answer.attempts):
        return rooms
    first, my_first = first_count(rooms), first_count(mine)
    if part.drawn(first) != part.drawn(my_first):
        return rooms  # They were asked different versions.
    if rooms[4:] and rooms[0] and rooms[4]["wording"] != mine[4]["wording"]:
        return rooms  # A step's function asked them different questions.
    tried, hint = rooms[:2]
    new = mine[0][len(tried) :]
    if mine[0][: len(tried)] != tried:
        new = [text for text in mine[0] if text not in tried]
    rest = (mine if new else rooms)[4:]
    if my_first is not None and first == len(tried):
        first += sum(text in mine[0][:my_first] for text in new)
    return [(tried + new)[:MAX_ATTEMPTS], hint or mine[1], mine[2], first, *rest]


def _batches(rooms: list[Any], mine: list[Any]) -> list[Any]:
    """A batch for the pool has a tag. With the index that it had, it keeps its dice and its id."""
    held = {batch["tag"] for batch in rooms if isinstance(batch, dict)}
    return rooms + [
        {"index": index} | batch
        for index, batch in enumerate(mine)
        if isinstance(batch, dict) and batch["tag"] not in held
    ]
