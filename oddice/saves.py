"""The save format, which docs/formats.md describes."""

import json
import locale
from typing import Any

from oddice import inverted, odicey
from oddice.errors import InvalidSave, OddiceError, quote
from oddice.game import AnyGame

FORMAT = "oddice game"
VERSION = 1
MAX_BYTES = 1_000_000
MAX_MOVES = 20_000
GAMES: dict[str, type[AnyGame]] = {game.kind: game for game in (inverted.Game, odicey.Game)}


def save_game(game: AnyGame) -> str:
    moves = [
        {"roll": move, "random": index in game.random_rolls} if move.verb == "roll" else move
        for index, move in enumerate(game.moves)
    ]
    seats = [
        {"name": name, "options": dict(options)}
        for name, options in zip(game.players, game.options, strict=True)
    ]
    header = {"format": FORMAT, "version": VERSION, "game": game.kind, "id": game.id}
    fields = header | {"seats": seats, "start": game._setup(), "moves": moves}
    # Plain ASCII comes through whichever encoding the file is written and read in.
    return json.dumps(fields)


def load_game(text: str | bytes) -> Any:
    """The game, of either kind, from the `text` that `game.to_json()` gave.

    >>> import oddice
    >>> from oddice import inverted
    >>> game = inverted.Game(["Ada"]).play("roll 2 3 5 5 6")
    >>> oddice.load_game(game.to_json()) == game
    True
    """
    save = _read(text)
    kind = _field(save, "game", str)
    if kind not in GAMES:
        raise InvalidSave(f"This save is of a game that oddice doesn't know: {quote(kind)}.")
    seats, moves = _field(save, "seats", list), _field(save, "moves", list)
    if len(moves) > MAX_MOVES:
        raise InvalidSave(f"This save has {len(moves):,} moves. The limit is {MAX_MOVES:,}.")
    names = [_field(seat, "name", str) for seat in seats]
    options = tuple(_options(seat) for seat in seats)
    start = _field(save, "start", dict)
    texts = [move if isinstance(move, str) else _field(move, "roll", str) for move in moves]
    random = [i for i, m in enumerate(moves) if isinstance(m, dict) and _field(m, "random", bool)]
    game_id = None if save.get("id") is None else _field(save, "id", str)[:64]
    try:
        game = GAMES[kind]._from_setup(names, start)._replay(texts, random)
    except OddiceError as error:
        raise InvalidSave(f"This save can't be opened. {error}") from None
    return game._but(_id=game_id, _options=options)


def _read(text: str | bytes) -> dict[str, Any]:
    if not isinstance(text, str | bytes):
        raise InvalidSave(f"Give the text of a save, as in path.read_text(), not {quote(text)}.")
    if len(text) > MAX_BYTES:
        raise InvalidSave(f"This file is too big to be a saved game: over {MAX_BYTES:,} bytes.")
    try:
        save = _parsed(text)
    except (ValueError, RecursionError):
        raise InvalidSave(
            "This file is cut short, damaged, or not a saved game: it is not complete JSON."
        ) from None
    if not isinstance(save, dict) or save.get("format") != FORMAT:
        raise InvalidSave("This file is not a game saved by oddice.")
    version = _field(save, "version", int)
    if version > VERSION:
        raise InvalidSave(
            f"This save is in format version {quote(version)}, which is newer than this oddice "
            f"reads ({VERSION}). Update oddice to open it."
        )
    if version < 1:
        raise InvalidSave(f"This save is damaged: there is no format version {quote(version)}.")
    return save


def _parsed(text: str | bytes) -> Any:
    if isinstance(text, str):
        return json.loads(text.removeprefix("\ufeff"))
    try:
        return json.loads(text)
    except UnicodeDecodeError:
        # A save may hold letters such as "ë" as they are, in the default encoding of Windows.
        local = locale.getencoding()
        return json.loads(text.decode(local if local.startswith("cp") else "cp1252"))


def _options(seat: object) -> dict[str, Any]:
    options: dict[str, Any] = _field(seat, "options", dict)
    plain = all(isinstance(value, str | int) for value in options.values())
    if not plain or not "".join(map(str, [*options, *options.values()])).isprintable():
        raise InvalidSave("This save is damaged: a seat's options must be text or whole numbers.")
    return options


def _field(fields: object, name: str, kind: type) -> Any:
    value = fields.get(name) if isinstance(fields, dict) else None
    if type(value) is not kind:
        raise InvalidSave(f'This save is damaged: its "{name}" is missing or malformed.')
    return value
