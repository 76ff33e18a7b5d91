"""The saved work of a lesson's parts other than its questions."""

import json
import re
import zlib
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from oddice.course.migrations.answers import add_guess
from oddice.course.migrations.course import Was
from oddice.course.migrations.draft import Draft, fitted
from oddice.course.migrations.games import add_game

_MOST_BATCHES = 2000
_LONGEST_PREDICTION = 500
_PASTED, _UNNAMED, _ROOMS = "Pasted cells", "Your file", "This room’s rolls."
_TOO_BIG = re.compile(r"(.+?): .* To change how it is read, open the file again\.", re.DOTALL)


class Saved(NamedTuple):
    key: str
    work: Any
    seed: int
    origin: str
    """The key that the part had first. With the seed, it gave the part's dice."""


def fingerprint(value: object) -> str:
    return f"{zlib.crc32(repr(value).encode(errors='replace')):08x}"


def _batches(draft: Draft, saved: Saved, was: Was) -> None:
    """Each is a size, typed faces or a tapped outcome. One for a room's pool also had a tag."""
    stem = [saved.seed, zlib.crc32(saved.origin.encode())]
    for place, entry in enumerate(saved.work[:_MOST_BATCHES]):
        fields = entry if isinstance(entry, dict) else {"batch": entry}
        batch, index, tag = fields["batch"], fields.get("index", place), fields.get("tag")
        seed = [*stem, index, tag] if tag else [*stem, index]
        name = f"{saved.seed:x}-{fingerprint(saved.origin)}-{index:04}" + (
            f"-{tag:x}" if tag else ""
        )
        pool, known_by = {"pool": name} if tag or was.pooled else {}, [seed, batch]
        if isinstance(batch, int):
            draft.add("batch", saved.key, known_by, size=batch, seed=seed, **pool)
        elif isinstance(batch, str):
            tapped = dict(zip(("value", "cell"), map(int, batch.split()), strict=False))
            draft.add("tapped", saved.key, known_by, **tapped, **pool)
        else:
            draft.add("typed", saved.key, known_by, faces=batch, **pool)


def _prediction(draft: Draft, saved: Saved, was: Was) -> None:
    guess = saved.work
    if isinstance(guess, dict):
        guess = {name.removeprefix("bar"): int(height) for name, height in guess.items()}
    add_guess(draft, saved.key, guess, was)


def _done(draft: Draft, saved: Saved, was: Was) -> None:
    count, *faces = saved.work if isinstance(saved.work, list) else [saved.work]
    if count:
        draft.add("done", saved.key, count=count)
    if faces:
        draft.add("dice", saved.key, faces=faces[0])


def _dice(draft: Draft, saved: Saved, was: Was) -> None:
    draft.add("dice", saved.key, faces=saved.work)


def _cells(draft: Draft, saved: Saved, was: Was) -> None:
    cells, checks, is_checked = saved.work
    if checks:
        draft.add("cells", saved.key, cells=cells, checked=True)
    if not is_checked:
        draft.add("cells", saved.key, cells=cells, checked=False)


def _rows(draft: Draft, saved: Saved, was: Was) -> None:
    for row in saved.work:
        draft.add("row", saved.key, row=row)


def _clicks(draft: Draft, saved: Saved, was: Was) -> None:
    """Each was the call that it made, such as `_decide(cross 20)`."""
    moves, shown = list[str](), False
    for click, *_ in saved.work:
        name, _, given = click.removesuffix(")").partition("(")
        if name == "_decide":
            moves = [given]
        elif name == "play_and_roll":
            moves = [given.rpartition(",")[0]]
        elif name == "reset":
            moves, shown = [], False
        shown |= name == "_show"
    if moves or shown:
        draft.add("moves", saved.key, moves=moves, shown=shown)


def _game(draft: Draft, saved: Saved, was: Was) -> None:
    add_game(draft, saved.work, saved.key)


def _class_data(draft: Draft, saved: Saved, was: Was) -> None:
    key, work = saved.key, saved.work
    if isinstance(work, str):
        draft.add("file", key, work, data=b64encode(zlib.compress(work.encode("latin-1"))).decode())
        return
    if file := work.get("file"):
        named = {_PASTED: {"name": ""}, _UNNAMED: {}}.get(file["name"], {"name": file["name"]})
        opened = draft.add("file", key, data=file["data"], **named)
        draft.add("choices", key, file=opened.id, choices=json.dumps(file["choices"]))
    elif work["findings"]:
        draft.add("counts", key, **_counts(*work["findings"]))
    if tally := {name.removeprefix("count"): int(n) for name, n in work["tally"].items()}:
        draft.add("tally", key, **tally)


def _counts(results: Any, faces: Any, _: str, __: Any, source: str = "") -> dict[str, Any]:
    counts: dict[str, Any] = {"results": _by_value(results), "faces": _by_value(faces)}
    if found := _TOO_BIG.fullmatch(source):
        return counts | {"name": "" if found[1] == _PASTED else fitted(found[1])}
    return counts | {"room": True} if source == _ROOMS else counts


def _by_value(pairs: Sequence[Sequence[int]]) -> dict[str, int]:
    return {str(value): count for value, count in pairs}


READERS: Mapping[str, Callable[[Draft, Saved, Was], None]] = {
    "Repeated": _batches,
    **dict.fromkeys(("Prediction", "DrawnPrediction"), _prediction),
    **dict.fromkeys(("Practice", "Staged", "Build"), _done),
    "Methods": _dice,
    "Grid": _cells,
    "TwoWayTable": _rows,
    **dict.fromkeys(("Decision", "BestPick"), _clicks),
    "Play": _game,
    "ClassData": _class_data,
}
"""By the name of a part's class."""


def kinds_that_fit(work: Any) -> list[str]:
    """For a room, which has no author's parts. A part passes over records of another kind."""
    match work:
        case int():
            return ["Staged"]
        case {"game": _}:
            return ["Play"]
        case {"tally": _}:
            return ["ClassData"]
        case str() if len(work) > _LONGEST_PREDICTION or "\n" in work:
            return ["ClassData"]
        case [list(), int(checks), bool()] if not isinstance(checks, bool):
            return ["Grid"]
        case [[str(), *_], *_] | [[], *_]:
            return ["Decision"] if all(isinstance(one, list) for one in work) else []
        case [0, [*_]]:
            return ["Build"]
        case [0] | [0, 1] | [1, 0]:
            return ["TwoWayTable"]
        case [1]:
            return ["Repeated", "TwoWayTable"]
        case [int(), [_, _, _, _, _]]:
            return ["Repeated", "Build"]
        case [int(), int(), int(), int(), int()] if max(work) <= 6:
            return ["Repeated", "Methods"]
    return ["Repeated"] if isinstance(work, list) else []
