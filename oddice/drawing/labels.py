"""What all counting pictures share: their labels, and the look of what is lit or ruled out."""

import re
from fractions import Fraction

from oddice.base.markup import Child, join
from oddice.base.messages import figures, joined, tr
from oddice.chance import equations
from oddice.chance.diagrams import Box
from oddice.drawing import canvas
from oddice.drawing.blocks import Block, card, words
from oddice.drawing.dice import die_at
from oddice.drawing.spots import spot
from oddice.drawing.typesetting import arithmetic

_ARITHMETIC = re.compile(r"(?=.*\d)(?=.*([/*^]|C\())([\d\s.,+*/^()=≈×÷−-]|C\()+")

# What is lit is darker and has a heavy edge, and what is ruled out is struck through.
PLAIN = {"fill": "#ffffff", "stroke": "#b9b09c"}
LIT = {"fill": canvas.GOLD, "stroke": canvas.INK, "stroke_width": 2.5}
RULED_OUT = {"fill": "#e9e6df", "stroke": canvas.LINE}
BOX_WIDTH, BOX_HEIGHT = 68, 52


def written(value: object) -> str:
    """A word, a number or an outcome, as plain text."""
    if isinstance(value, str):
        return value
    if isinstance(value, Box):
        return (
            tr("box {letter}", letter=value.letter) if value.holds == "" else written(value.holds)
        )
    if isinstance(value, tuple | list):
        return joined(", ", map(written, value))
    if isinstance(value, int) and abs(value) < 10**12:
        return figures(equations.in_print(f"{int(value):,}"))
    number = equations.number(value) if isinstance(value, int | Fraction) else str(value)
    return figures(equations.in_print(number))


def label(
    value: object, size: float, room: float, bold: bool = False, colour: str = canvas.INK
) -> Block:
    """Fractions and other arithmetic are set as maths."""
    if isinstance(value, Box):
        return box(value)
    source = equations.number(value) if isinstance(value, int | Fraction) else value
    if isinstance(source, str) and _ARITHMETIC.fullmatch(source):
        return arithmetic(source, size, room, bold)
    return words(written(value), size, room, bold=bold, colour=colour)


def box(
    marker: Box, width: float = BOX_WIDTH, height: float = BOX_HEIGHT, is_oval: bool = False
) -> Block:
    """Its letter is on its top left corner."""
    holds = label(marker.holds, 17, 200, bold=True, colour=canvas.BLUE).fitted(width - 8)
    inset = 9 if is_oval else 5
    letter = words(marker.letter, 13, bold=True, colour="#ffffff")
    tag = card(max(letter.width + 6, 17), 17, letter.shapes, fill=canvas.BLUE, rx=8.5)
    inside = join(
        holds.shapes,
        tag.at(inset - width / 2, 5 - height / 2),
        spot(marker.letter, width, height),
    )
    look = {"fill": "#ffffff", "stroke": canvas.BLUE, "stroke_width": 2}
    return card(width, height, inside, **look, rx=height / 2 if is_oval else 7)


def die_block(face: int, size: float, numeral: bool) -> Block:
    return Block(size, size, die_at(-size / 2, -size / 2, size, face, numeral=numeral))


def tick(size: float) -> Block:
    mark = canvas.line("M-8 0l6 6L8-7", canvas.INK, 3.4, stroke_linejoin="round")
    return Block(20, 20, mark).fitted(size)


def cell(width: float, height: float, inside: Child, is_lit: bool, is_ruled_out: bool) -> Block:
    if not is_ruled_out:
        return card(width, height, inside, **(LIT if is_lit else PLAIN))
    x, y = width / 2 - 4, height / 2 - 4
    stroke = canvas.line(f"M{-x:.1f} {y:.1f}L{x:.1f} {-y:.1f}", canvas.MUTED, 1.2)
    return card(width, height, join(inside, stroke), **RULED_OUT)
