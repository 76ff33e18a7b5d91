"""Pictures of Odicey: the sea and its two ports."""

from collections.abc import Collection
from typing import cast

from oddice.drawing import canvas
from oddice.drawing.dice import Look, die_at
from oddice.drawing.markup import Html, h, join
from oddice.odicey.game import Game
from oddice.odicey.position import TURN_NAMES, Position
from oddice.odicey.sea import CELLS, COLUMNS, ROWS, SIDE_NAMES, SIDES, WHITE, Sea

_CELL, _MARGIN = 60, 26
_SIZE = 5 * _CELL + _MARGIN + 10


def look(colour: str) -> Look:
    return "zeus" if colour == WHITE else cast(Look, colour)


def sea_shape(sea: Sea, marked: Collection[str] = ()) -> Html:
    parts = []
    for i, (column, row) in enumerate(zip(COLUMNS, ROWS, strict=True)):
        middle = _MARGIN + _CELL * i + _CELL / 2
        parts += [canvas.text(middle, 18, column, 15), canvas.text(13, middle + 5, row, 15)]
    for cell in CELLS:
        x, y = _MARGIN + _CELL * COLUMNS.index(cell[0]), _MARGIN + _CELL * ROWS.index(cell[1])
        lit = cell in marked
        fill, edge = (canvas.GOLD_PALE, canvas.GOLD_DARK) if lit else (canvas.SEA, "#8fb9c2")
        box = {"x": x + 1, "y": y + 1, "width": _CELL - 2, "height": _CELL - 2, "rx": 6}
        parts.append(h("rect", fill=fill, stroke=edge, stroke_width=3 if lit else 1, **box))
        if cell in sea:
            parts.append(die_at(x + 6, y + 6, _CELL - 12, sea[cell].value, look(sea[cell].colour)))
    return join(parts)


def sea_picture(sea: Sea, marked: Collection[str] = ()) -> Html:
    return canvas.picture(_SIZE, _SIZE, sea.describe(), sea_shape(sea, marked))


def position_picture(position: Position) -> Html:
    caption = f"{SIDE_NAMES[position.side]} to play {TURN_NAMES[position.kind]}"
    return _board(position, caption, [])


def game_picture(game: Game) -> Html:
    hand = [
        die_at(_SIZE + 8 + 36 * i, 250, 34, die.value, look(die.colour))
        for i, die in enumerate(game.hand)
    ]
    return _board(game, f"{SIDE_NAMES[game.side]} to {game.phase}", hand)


def _board(shown: Position | Game, caption: str, hand: list[Html]) -> Html:
    won = {cell for line in shown.winning_lines() for cell in line}
    beside = [
        join(
            die_at(_SIZE + 8, 30 + 56 * i, 40, None, look(side)),
            canvas.text(_SIZE + 54, 56 + 56 * i, f"× {shown.port(side)}", 17, text_anchor="start"),
        )
        for i, side in enumerate(SIDES)
    ]
    return canvas.picture(
        _SIZE + 120,
        _SIZE + 26,
        shown.describe(),
        sea_shape(shown.sea, won),
        canvas.text(_SIZE + 8, 18, "In port", 15, text_anchor="start"),
        beside,
        hand and canvas.text(_SIZE + 8, 240, "In hand", 15, text_anchor="start"),
        hand,
        canvas.text(_MARGIN, _SIZE + 14, "Game over" if won else caption, 16, text_anchor="start"),
    )
