"""Where a picture's boxes and other places lie, so that fields and buttons can be laid on them."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple
from xml.etree import ElementTree

from oddice.base.markup import Html, h

_NOT_IN_XML = re.compile("[\0-\x1f]")


class Spot(NamedTuple):
    """By its centre."""

    x: float
    y: float
    width: float
    height: float


class Layout(NamedTuple):
    width: float
    height: float
    spots: dict[str, Spot]

    def place(self, name: str) -> str:
        """As CSS, in shares of the picture."""
        x, y, width, height = self.spots[name]
        return (
            f"left:{x / self.width:.2%};top:{y / self.height:.2%};"
            f"width:{width / self.width:.2%};height:{height / self.height:.2%}"
        )

    def pitch(self, names: list[str]) -> float:
        """The side of the largest squares that these spots could have without overlapping."""
        pairs = combinations((self.spots[name] for name in names), 2)
        return min((max(abs(a.x - b.x), abs(a.y - b.y)) for a, b in pairs), default=self.width)


def spot(name: object, width: float, height: float, x: float = 0, y: float = 0) -> Html:
    """An unseen mark, centred on x, y."""
    corner = {"x": x - width / 2, "y": y - height / 2}
    return h("rect", **corner, width=width, height=height, fill="none", data_spot=str(name))


def layout_of(picture: Html) -> Layout:
    """Of one that `Block.picture` drew."""
    svg = ElementTree.fromstring(_NOT_IN_XML.sub("", picture))
    width, height = (float(svg.attrib[side]) for side in ("width", "height"))
    return Layout(width, height, dict(_spots(svg, 0, 0, 1)))


def _spots(
    node: ElementTree.Element, x: float, y: float, scale: float
) -> Iterator[tuple[str, Spot]]:
    kind, _, numbers = node.get("transform", "").rstrip(")").partition("(")
    if kind == "translate" and "(" not in numbers:
        across, down = map(float, numbers.split())
        x, y = x + scale * across, y + scale * down
    elif kind == "scale":
        scale *= float(numbers)
    elif kind:
        return
    if name := node.get("data-spot"):
        sides = ("x", "y", "width", "height")
        left, top, width, height = (scale * float(node.attrib[side]) for side in sides)
        yield name, Spot(x + left + width / 2, y + top + height / 2, width, height)
    for child in node:
        yield from _spots(child, x, y, scale)
