"""The save format, which docs/developer/formats.md describes."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from oddice.base.decoding import decoded
from oddice.base.errors import InvalidSave, quote
from oddice.base.messages import tr

FORMAT = "oddice game"
VERSION = 2
"""The newest that can be read. A game is saved in the oldest version that can hold it."""
MAX_BYTES = 1_000_000
MAX_MOVES = 20_000


class Save(NamedTuple):
    """What a save holds, whatever its game. Only the rules can say whether it is legal."""

    kind: str
    id: str | None
    players: Sequence[str]
    options: Sequence[Mapping[str, Any]]
    start: Mapping[str, Any]
    moves: Sequence[str]
    random_rolls: frozenset[int]
    version: int = 1


def write_save(save: Save) -> str:
    moves = [
        {"roll": move, "random": index in save.random_rolls} if move.startswith("roll ") else move
        for index, move in enumerate(save.moves)
    ]
    seats = [
        {"name": name, "options": dict(options)}
        for name, options in zip(save.players, save.options, strict=True)
    ]
    header = {"format": FORMAT, "version": save.version, "game": save.kind, "id": save.id}
    # Plain ASCII comes through whichever encoding the file is written and read in.
    return json.dumps(header | {"seats": seats, "start": save.start, "moves": moves})


def read_save(text: str | bytes) -> Save:
    fields = _read(text)
    kind = _field(fields, "game", str)
    seats, moves = _field(fields, "seats", list), _field(fields, "moves", list)
    if len(moves) > MAX_MOVES:
        raise InvalidSave(
            tr(
                "This save has {moves} moves. The limit is {most}.",
                moves=len(moves),
                most=MAX_MOVES,
            )
        )
    return Save(
        kind=kind,
        id=None if fields.get("id") is None else _field(fields, "id", str)[:64],
        players=[_field(seat, "name", str) for seat in seats],
        options=[_options(seat) for seat in seats],
        start=_field(fields, "start", dict),
        moves=[move if isinstance(move, str) else _field(move, "roll", str) for move in moves],
        random_rolls=frozenset(
            index
            for index, move in enumerate(moves)
            if isinstance(move, dict) and _field(move, "random", bool)
        ),
        version=fields["version"],
    )


def _read(text: str | bytes) -> dict[str, Any]:
    if not isinstance(text, str | bytes):
        raise InvalidSave(f"Give the text of a save, as in path.read_text(), not {quote(text)}.")
    if len(text) > MAX_BYTES:
        raise InvalidSave(
            tr("This file is too big to be a saved game: over {most} bytes.", most=MAX_BYTES)
        )
    try:
        save = _parsed(text)
    except (ValueError, RecursionError):
        raise InvalidSave(
            tr("This file is cut short, damaged, or not a saved game: it is not complete JSON.")
        ) from None
    if not isinstance(save, dict) or save.get("format") != FORMAT:
        raise InvalidSave(tr("This file is not a game saved by oddice."))
    version = _field(save, "version", int)
    if version > VERSION:
        raise InvalidSave(
            tr(
                "This save is in format version {version}, which is newer than this oddice "
                "reads ({newest}). Update oddice to open it.",
                version=quote(version),
                newest=VERSION,
            )
        )
    if version < 1:
        raise InvalidSave(
            tr(
                "This save is damaged: there is no format version {version}.",
                version=quote(version),
            )
        )
    return save


def _parsed(text: str | bytes) -> Any:
    return json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else decoded(text) or "")


def _options(seat: object) -> dict[str, Any]:
    options: dict[str, Any] = _field(seat, "options", dict)
    plain = all(isinstance(value, str | int) for value in options.values())
    if not plain or not "".join(map(str, [*options, *options.values()])).isprintable():
        raise InvalidSave(
            tr("This save is damaged: a seat's options must be text or whole numbers.")
        )
    return options


def _field(fields: object, name: str, kind: type) -> Any:
    value = fields.get(name) if isinstance(fields, dict) else None
    if type(value) is not kind:
        raise InvalidSave(
            tr('This save is damaged: its "{name}" is missing or malformed.', name=name)
        )
    return value
