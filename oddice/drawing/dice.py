"""The one drawing of a die, for notebooks, widgets and print."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, TypeAlias

from oddice.base.language import cached_by_language
from oddice.base.markup import Html, h, join
from oddice.drawing import canvas

Look: TypeAlias = Literal["plain", "ghost", "missing", "dim", "red", "blue", "zeus"]

_PIPS = {
    1: ((1, 1),),
    2: ((2, 0), (0, 2)),
    3: ((2, 0), (1, 1), (0, 2)),
    4: ((0, 0), (2, 0), (0, 2), (2, 2)),
    5: ((0, 0), (2, 0), (1, 1), (0, 2), (2, 2)),
    6: ((0, 0), (2, 0), (0, 1), (2, 1), (0, 2), (2, 2)),
}
# Face, edge, pips and corner radius. Red is square and blue is round, so colour is never needed.
_LOOKS: dict[Look, tuple[str, str, str, int]] = {
    "plain": ("#ffffff", "#b9b09c", canvas.INK, 18),
    "dim": ("#ffffff", "#b9b09c", canvas.INK, 18),
    "ghost": ("none", "#7b8594", "#7b8594", 18),
    "missing": (canvas.GOLD_PALE, canvas.GOLD_DARK, canvas.GOLD_DARK, 18),
    "red": (canvas.RED, "#7d1f18", "#ffffff", 7),
    "blue": (canvas.BLUE, "#103a75", "#ffffff", 44),
    "zeus": ("#fffbea", "#c98a00", canvas.INK, 18),
}
_BOLT = "M91 0 74 20h9l-6 17 22-24h-10l7-13z"


@lru_cache(maxsize=512)
def die_shape(face: int | None, look: Look = "plain", numeral: bool = False) -> Html:
    """A die in a 100 × 100 square. None is one not yet rolled; `missing` is a lit ghost."""
    fill, edge, ink, radius = _LOOKS[look]
    ghost = look in ("ghost", "missing")
    body = {"x": 5, "width": 90, "height": 88, "rx": radius}
    step = 20 if look == "blue" else 23
    if face is None or numeral or face not in _PIPS:
        label = "?" if face is None else str(face)
        marks = canvas.text(50, 64, label, 46 if len(label) < 3 else 32, fill=ink, font_weight=700)
    else:
        marks = join(
            h("circle", cx=50 + (x - 1) * step, cy=48 + (y - 1) * step, r=step * 0.37, fill=ink)
            for x, y in _PIPS[face]
        )
    return h(
        "g",
        not ghost and h("rect", y=10, fill=edge, **body),
        h(
            "rect",
            y=4,
            fill=fill,
            stroke=edge,
            stroke_width=5 if look == "zeus" else 3 if ghost else 2,
            stroke_dasharray="9 7" if ghost else None,
            **body,
        ),
        marks,
        look == "zeus" and h("path", d=_BOLT, fill=canvas.GOLD, stroke=canvas.GOLD_DARK),
        opacity=0.35 if look == "dim" else None,
    )


def die_at(
    x: float, y: float, size: float, face: int | None, look: Look = "plain", numeral: bool = False
) -> Html:
    """A die within a larger picture, with its top left corner at x, y."""
    return h(
        "g", die_shape(face, look, numeral), transform=f"translate({x} {y}) scale({size / 100})"
    )


@cached_by_language(512)
def die(face: int | None, look: Look = "plain", label: str = "", numeral: bool = False) -> Html:
    """A die for a page, sized by the CSS variable --od-die. Without a label it is decoration."""
    return h(
        "svg",
        die_shape(face, look, numeral),
        viewBox="0 0 100 100",
        class_="od-die",
        role="img" if label else None,
        aria_label=label or None,
        aria_hidden=None if label else "true",
    )


def roll_picture(faces: Sequence[int], description: str, sides: int = 6) -> Html:
    across, cell = min(len(faces), 10), 64
    dice = (
        die_at(12 + i % across * cell, 12 + i // across * cell, 58, face, numeral=sides > 6)
        for i, face in enumerate(faces)
    )
    down = -(-len(faces) // across)
    return canvas.picture(across * cell + 18, down * cell + 18, description, dice)
