"""A device's copies of its games and its dice lab, and the results that a room was told."""

import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from typing import Any

from oddice.course.migrations.draft import Draft, digest, fitted
from oddice.course.work.kinds import MAX_LONG_TEXT
from oddice.course.work.records import Record

_HOUSE = re.compile(r".*\((\d) dice, (\d) rolls? a turn, box(.+), (?:no bonus|a bonus of (.+))\)")
_WINNERS = {"Red won": [0], "Blue won": [1]}
_MOST_LAB_BYTES = 400_000
_NO_COINCIDENCE = 5
"""Two runs that begin with so many of the same results had them from one copy."""
_INVERTED = "inverted-dice"
_PUBLISHED = {"dice": 5, "rolls": 3, "bonus": 50}
_TITLES: dict[str, dict[str, Any]] = {
    "Odicey": {"game": "odicey"},
    "Inverted Dice": {"game": _INVERTED},
    **{
        f"Inverted Dice (our {name})": {"game": _INVERTED, "rules": _PUBLISHED | {"boxes": boxes}}
        for name, boxes in (("quick game", list(range(6, 16))), ("sprint", [3, 6, 9, 12, 15]))
    },
}


def add_game(draft: Draft, copy: Mapping[str, Any], step: str = "") -> None:
    if "game" in copy:
        options = copy.get("options", {}) | ({"goal": copy["coach"]} if copy.get("coach") else {})
        save = copy["game"]
        draft.add("game", step, save, save=save, options=options, by=digest(save), n=1, after={})


def result_of(title: str, words: str, more: Mapping[str, Any]) -> dict[str, Any]:
    """A "result" record's data. 0.1.0 sent no `more`."""
    totals = [int(total) for total in re.findall(r"\d+", words)]
    said = {"players": [], "totals": totals, "winners": _WINNERS.get(words, [])}
    return game_titled(title) | {name: more.get(name, value) for name, value in said.items()}


def game_titled(title: str) -> dict[str, Any]:
    if found := _HOUSE.fullmatch(title):
        ends = [int(box) for box in re.findall(r"\d\d?", found[3])]
        boxes = list(range(min(ends), max(ends) + 1)) if " to " in found[3] else ends
        bonus = int((found[4] or "0").replace(",", ""))
        rules = {"dice": int(found[1]), "rolls": int(found[2]), "bonus": bonus, "boxes": boxes}
        return {"game": _INVERTED, "rules": rules}
    return _TITLES.get(title, {"game": fitted(title)})


def add_run(draft: Draft, copy: Mapping[str, Any], held: Iterable[Record]) -> None:
    """A new tab began from another's copy, so the rolls that begin a `held` run are left out."""
    run, (low, high) = digest(copy), _planes(copy["rolls"])
    runs = (_planes("".join(one.data["packed"]))[0] for one in held if one.kind == "results")
    shared = max((_in_common(low, other) for other in runs), default=0)
    if low and shared == len(low):
        return
    draft.add("run", run, dice=copy["dice"], weights=copy["weights"], plain=copy["plain"])
    if low:
        start = shared if shared >= _NO_COINCIDENCE else 0
        packed = b64encode(zlib.compress(low[start:] + high[start:])).decode()
        pieces = [packed[at : at + MAX_LONG_TEXT] for at in range(0, len(packed), MAX_LONG_TEXT)]
        draft.add("results", run, "", packed=pieces, last=copy["last"])


def _in_common(one: bytes, other: bytes) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _planes(packed: str) -> tuple[bytes, bytes]:
    """The rolls' low bytes, and their high ones."""
    reader = zlib.decompressobj()
    try:
        planes = reader.decompress(b64decode(packed), _MOST_LAB_BYTES + 1)
    except zlib.error:
        raise ValueError(packed) from None
    if packed and not reader.eof:
        raise ValueError(packed)
    return planes[: len(planes) // 2], planes[len(planes) // 2 :]
