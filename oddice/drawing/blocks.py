"""Pieces of an SVG that know their size, so that a picture makes room for its words.

No font is at hand to measure, so the widths of letters are estimates, on the generous side.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from unicodedata import east_asian_width

from oddice.base.markup import Child, Html, h, join
from oddice.base.messages import local
from oddice.drawing import canvas

_LEADING = 1.25
_MOST_LINES = 12


class Block(NamedTuple):
    """Its shapes are drawn around the origin."""

    width: float = 0
    height: float = 0
    shapes: Child = None

    def at(self, x: float, y: float) -> Html:
        """With its centre there."""
        if not self.shapes:
            return join()
        return h("g", self.shapes, transform=f"translate({x:.1f} {y:.1f})")

    def fitted(self, room: float) -> Block:
        """Smaller, if it is wider than its `room`."""
        if self.width <= room:
            return self
        scale = room / self.width
        return Block(
            room, self.height * scale, h("g", self.shapes, transform=f"scale({scale:.3f})")
        )

    def turned(self) -> Block:
        """To be read upwards."""
        return Block(self.height, self.width, h("g", self.shapes, transform="rotate(-90)"))

    def picture(self, description: str, margin: float = 12) -> Html:
        width, height = round(self.width + 2 * margin), round(self.height + 2 * margin)
        return canvas.picture(width, height, description, self.at(width / 2, height / 2))


def from_corner(width: float, height: float, *shapes: Child) -> Block:
    """For shapes that are measured from the top left."""
    return Block(width, height, Block(shapes=join(shapes)).at(-width / 2, -height / 2))


def beside(blocks: Iterable[Block], gap: float = 0, flush_top: bool = False) -> Block:
    shapes, x = [], 0.0
    shown = [block for block in blocks if block.width]
    width = sum(block.width for block in shown) + gap * max(len(shown) - 1, 0)
    height = max((block.height for block in shown), default=0)
    for block in shown:
        y = (block.height - height) / 2 if flush_top else 0
        shapes.append(block.at(x + (block.width - width) / 2, y))
        x += block.width + gap
    return Block(width, height, join(shapes))


def stacked(blocks: Iterable[Block], gap: float = 0, flush_left: bool = False) -> Block:
    shapes, y = [], 0.0
    shown = [block for block in blocks if block.height]
    width = max((block.width for block in shown), default=0)
    height = sum(block.height for block in shown) + gap * max(len(shown) - 1, 0)
    for block in shown:
        x = (block.width - width) / 2 if flush_left else 0
        shapes.append(block.at(x, y + (block.height - height) / 2))
        y += block.height + gap
    return Block(width, height, join(shapes))


def card(width: float, height: float, inside: Child, /, **look: object) -> Block:
    outline = {"x": -width / 2, "y": -height / 2, "width": width, "height": height, "rx": 7}
    return Block(width, height, join(h("rect", **(outline | look)), inside))


def words(
    text: str,
    size: float = 16,
    room: float = 1000,
    *,
    bold: bool = False,
    colour: str = canvas.INK,
    flush_left: bool = False,
) -> Block:
    """On as many lines as its `room` needs. A word that is a little too long is made smaller."""
    em = size * (1.05 if bold else 1)
    lines = list(_lines(local(text), room / em))
    if not lines:
        return Block()
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = ["…"]
    width, step = em * max(map(_ems, lines)), _LEADING * size
    x, top = -width / 2 if flush_left else 0, 0.35 * size - step * (len(lines) - 1) / 2
    look = {
        "fill": colour,
        "font_weight": 700 if bold else None,
        "text_anchor": "start" if flush_left else "middle",
    }
    shapes = (canvas.text(x, top + step * n, line, size, **look) for n, line in enumerate(lines))
    return Block(width, step * len(lines), join(shapes)).fitted(room)


def _lines(text: str, room: float) -> Iterator[str]:
    line = ""
    # A space that must not break stays within its word.
    for word in re.findall(rf"[\S\u00a0\u202f]{{1,{max(int(2.2 * room), 16)}}}", text):
        if line and _ems(f"{line} {word}") > room:
            yield line
            line = ""
        line = f"{line} {word}".lstrip(" ")
    if line:
        yield line


def _ems(text: str) -> float:
    return sum(map(_letter, text))


@lru_cache(maxsize=512)
def _letter(letter: str) -> float:
    if letter in " \u00a0\u202f.,:;!'’|ijlIí":
        return 0.3
    if letter in "frt()/-":
        return 0.4
    if letter in "mwMW%…⋯" or east_asian_width(letter) == "W":
        return 0.95
    return 0.6 if letter.islower() else 0.63 if letter.isdigit() else 0.72
