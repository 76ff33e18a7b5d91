"""The line from 0 to 1, with letters at some of its marks."""

from collections.abc import Mapping
from fractions import Fraction

from oddice.drawing import canvas
from oddice.drawing.blocks import Block, card, from_corner, stacked, words
from oddice.drawing.labels import LIT, label

NAMED = (Fraction(0), Fraction(1, 2), Fraction(1))
"""The marks that have their number written."""
_LENGTH, _END = 440, 16


def chance_line(steps: int, letters: Mapping[str, Fraction]) -> Block:
    """With no letters, it leaves room for a pencil's."""
    piles = [
        stacked((_tag(one) for one, chance in letters.items() if chance * steps == step), 2)
        for step in range(steps + 1)
    ]
    y = max(24, *(pile.height for pile in piles)) + 16
    shapes = [canvas.line(f"M{_END} {y}h{_LENGTH}", canvas.INK, 2.5)]
    for step, pile in enumerate(piles):
        x, chance = _END + _LENGTH * step / steps, Fraction(step, steps)
        reach = 11 if chance in NAMED else 7
        shapes.append(canvas.line(f"M{x:.1f} {y - reach}v{2 * reach}", canvas.INK, 2))
        shapes.append(pile.at(x, y - 15 - pile.height / 2))
        if chance in NAMED:
            shapes.append(label(chance, 17, 40).at(x, y + 34))
    return from_corner(_LENGTH + 2 * _END, y + 56, shapes)


def _tag(letter: str) -> Block:
    return card(21, 24, words(letter, 16, bold=True).shapes, **LIT | {"stroke_width": 1.5})
