"""Bars that are dragged to a height: the weights of a loaded die, or a drawn prediction."""

from collections.abc import Mapping

from oddice.base.markup import Html, h
from oddice.base.messages import joined, tr
from oddice.base.numbers import read_whole_number

from ..runtime.panel import Fields


def bars(heights: Mapping[int, int], most: int, name: str) -> Html:
    """Goes in a form. Nothing is sent until that is submitted."""
    sliders = (
        h(
            "label",
            h(
                "input",
                type="range",
                name=f"bar{key}",
                min=0,
                max=most,
                value=height,
                aria_label=joined(" ", [name, key]),
            ),
            h("span", key, aria_hidden="true"),
            style=f"--fill:{height / most:.3f}",
        )
        for key, height in heights.items()
    )
    return h("div", sliders, class_="od-bars")


def read_bars(fields: Fields, keys: range, most: int) -> dict[int, int]:
    return {
        key: read_whole_number(fields.get(f"bar{key}", "0"), tr("A height"), 0, most)
        for key in keys
    }
