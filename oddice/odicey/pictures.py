"""Pictures of Odicey: the sea and its two harbours."""

from collections.abc import Collection
from typing import cast

from oddice.base.markup import Child, Html, h, join
from oddice.base.messages import tr
from oddice.drawing import canvas
from oddice.drawing.dice import Look, die_at
from oddice.odicey.emblems import Emblem, emblem_at
from oddice.odicey.game import Game
from oddice.odicey.omens import omen
from oddice.odicey.position import ATHENA, TURN_NAMES, ZEUS, Position
from oddice.odicey.sea import BLUE, COLUMNS, RED, ROWS, SIDE_NAMES, WHITE, Sea
from oddice.odicey.seascape import DEEP, HARBOURS, OLYMPUS, SKY, STONE, WATER, WAVE_SCROLL

_CELL, _MARGIN = 60, 24
_WIDTH, _HEIGHT = 5 * _CELL + 2 * _MARGIN, 5 * _CELL + _MARGIN + 18
_COAST, _QUAY, _HARBOUR = 68, 16, 148
_COLOURS = {RED: canvas.RED, BLUE: canvas.BLUE}


def look(colour: str) -> Look:
    return "zeus" if colour == WHITE else cast(Look, colour)


def sea_shape(sea: Sea, marked: Collection[str] = (), strength: float = 1) -> Html:
    water = [
        h("rect", width=_WIDTH, height=_HEIGHT, fill=canvas.SEA),
        h("g", WATER, transform=f"translate({_MARGIN} {_MARGIN}) scale({_CELL / 100})"),
    ]
    parts = [
        h("g", water, opacity=strength),
        _window(WAVE_SCROLL, 0, _HEIGHT - 12, _WIDTH, 12, f"0 0 {_WIDTH * 20 / 12:g} 20"),
    ]
    for i, (column, row) in enumerate(zip(COLUMNS, ROWS, strict=True)):
        middle = _MARGIN + _CELL * i + _CELL / 2
        parts += [_label(middle, 17, column), _label(12, middle + 5, row)]
    for cell in sorted(marked):
        x, y = _corner(cell)
        box = {"x": x + 2, "y": y + 2, "width": _CELL - 4, "height": _CELL - 4, "rx": 6}
        parts.append(h("rect", fill=canvas.GOLD, stroke=canvas.INK, stroke_width=3, **box))
    for cell, die in sea.items():
        x, y = _corner(cell)
        parts.append(die_at(x + 6, y + 6, _CELL - 12, die.value, look(die.colour)))
    return join(parts)


def sea_picture(sea: Sea, marked: Collection[str] = ()) -> Html:
    return canvas.picture(_WIDTH, _HEIGHT, sea.describe(), sea_shape(sea, marked), _frame(_HEIGHT))


def board_to_print() -> Html:
    """An empty sea for real dice. It fills a page, so its water is thinned to spare ink."""
    return canvas.picture(
        _WIDTH, _HEIGHT, Sea().describe(), sea_shape(Sea(), strength=0.45), _frame(_HEIGHT)
    )


def position_picture(position: Position) -> Html:
    caption = tr(
        "{side} to play {turn}", side=SIDE_NAMES[position.side], turn=TURN_NAMES[position.kind]
    )
    gods: dict[str, Emblem] = {ATHENA: "athena", ZEUS: "zeus"}
    return _board(position, caption, gods.get(position.kind))


def game_picture(game: Game) -> Html:
    left, top = _WIDTH - 4 - 30 * len(game.hand), _COAST + _HEIGHT + 5
    hand = [
        die_at(left + 30 * i, top, 28, die.value, look(die.colour))
        for i, die in enumerate(game.hand)
    ]
    in_hand = bool(hand) and [
        canvas.text(left - 6, top + 19, tr("In hand"), 14, text_anchor="end"),
        hand,
    ]
    acting = omen(game)
    return _board(game, _task(game), acting.god if acting else None, in_hand)


def _task(game: Game) -> str:
    side = SIDE_NAMES[game.side]
    if game.phase == "pick":
        return tr("{side} to pick", side=side)
    if game.phase == "roll":
        return tr("{side} to roll", side=side)
    return tr("{side} to place", side=side)


def _board(shown: Position | Game, caption: str, god: Emblem | None, hand: Child = None) -> Html:
    won = {cell for line in shown.winning_lines() for cell in line}
    if won:
        caption, god = tr("Game over"), "wreath"
    foot = _COAST + _HEIGHT
    return canvas.picture(
        _WIDTH,
        foot + 38,
        shown.describe(),
        _coast(shown),
        h("g", sea_shape(shown.sea, won), transform=f"translate(0 {_COAST})"),
        _frame(foot),
        god and emblem_at(6, foot + 4, 30, god),
        canvas.text(42 if god else 10, foot + 24, caption, 16, text_anchor="start"),
        hand,
    )


def _coast(shown: Position | Game) -> Html:
    land, gap = _COAST - _QUAY, _WIDTH - 2 * _HARBOUR
    view = f"{240 - _HARBOUR * 70 / land:g} 0 {_HARBOUR * 70 / land:g} 70"
    red, blue = (
        join(_window(HARBOURS[side], 0, 0, _HARBOUR, land, view), _quay(side, shown.port(side)))
        for side in (RED, BLUE)
    )
    return join(
        h("rect", width=_WIDTH, height=_COAST, fill=SKY),
        h("rect", y=land - 12, width=_WIDTH, height=_QUAY + 13, fill=canvas.SEA),
        _window(OLYMPUS, _HARBOUR, 4, gap, land - 12, "0 0 90 70"),
        red,
        h("g", blue, transform=f"matrix(-1 0 0 1 {_WIDTH} 0)"),
        _label(6, 15, tr("Red port: {count}", count=shown.port(RED)), 13, "start"),
        _label(_WIDTH - 6, 15, tr("Blue port: {count}", count=shown.port(BLUE)), 13, "end"),
    )


def _quay(side: str, count: int) -> Html:
    """Red's dice are square and blue's are round, as on the sea."""
    top = _COAST - _QUAY
    dice = (
        h("rect", x=4 + 11.8 * n, y=top + 3, width=10, height=10, rx=1 if side == RED else 5)
        for n in range(count)
    )
    stone = h("rect", y=top, width=_HARBOUR, height=_QUAY, fill=STONE, stroke=canvas.GOLD_DARK)
    return join(stone, h("g", dice, fill=_COLOURS[side]))


def _window(drawn: Html, x: float, y: float, width: float, height: float, view: str) -> Html:
    """The part of `drawn` that is within the viewBox `view`."""
    return h("svg", drawn, x=x, y=y, width=width, height=height, viewBox=view)


def _frame(height: int) -> Html:
    box = {"x": 1, "y": 1, "width": _WIDTH - 2, "height": height - 2}
    return h("rect", fill="none", stroke=DEEP, stroke_width=2, **box)


def _label(x: float, y: float, words: str, size: int = 15, anchor: str = "middle") -> Html:
    return canvas.text(x, y, words, size, font_weight=600, text_anchor=anchor)


def _corner(cell: str) -> tuple[int, int]:
    return _MARGIN + _CELL * COLUMNS.index(cell[0]), _MARGIN + _CELL * ROWS.index(cell[1])
