"""The gods' emblems and the winner's wreath, each a medallion in a 100 × 100 square."""

from typing import Literal, TypeAlias

from oddice.base.markup import Child, Html, h, join
from oddice.drawing import canvas
from oddice.drawing.canvas import line, shape

Emblem: TypeAlias = Literal["hermes", "athena", "zeus", "wreath"]

_IVORY = "#fff8e3"


def _medallion(ground: str, *figure: Child) -> Html:
    ring = {"cx": 50, "cy": 50, "stroke": canvas.GOLD}
    return join(h("circle", r=47, fill=ground, stroke_width=5, **ring), figure)


def _with_mirror_image(half: Html) -> Html:
    return join(half, h("g", half, transform="matrix(-1 0 0 1 100 0)"))


def _winged_helmet() -> Html:
    wing = "M37 58C20 58 13 47 14 42l7 2c-5-4-6-9-5-13l8 6c-3-6-2-12 1-17 3 12 15 16 14 30z"
    return _medallion(
        "#0d7680",
        _with_mirror_image(shape(wing, _IVORY)),
        shape("M31 63c0-35 38-35 38 0zM18 68q32-13 64 0-32 17-64 0z", canvas.GOLD),
        line("M32 61q18 7 36 0M42 48q2-5 7-6", canvas.GOLD_DARK, 2.5),
    )


def _owl() -> Html:
    ground = "#5a3a86"
    body = "M28 20q9 6 22 5t22-5q4 14 0 25c8 20-6 35-22 35S20 65 28 45q-4-11 0-25z"
    eye = h("circle", cx=40, cy=40, r=6.5, fill=canvas.INK, stroke=canvas.GOLD, stroke_width=5)
    return _medallion(
        ground,
        shape(body, _IVORY),
        _with_mirror_image(eye),
        shape("M46 48h8l-4 9z", "#c97a00"),
        line("M29 52q10 8 7 23M71 52q-10 8-7 23M43 62l3 3 4-3 4 3 3-3M46 70l4 3 4-3", ground, 2),
        line("M29 82h42M44 78v6M56 78v6", canvas.GOLD, 3.5),
    )


def _thunderbolt() -> Html:
    cloud = "M28 52a11 11 0 0 1-1-22 15 15 0 0 1 26-8 12 12 0 0 1 19 8 11 11 0 0 1 0 22z"
    bolt = "M48 32 35 63h13l-6 27 26-37H54l9-21z"
    return _medallion(
        "#1e2f5c",
        shape(cloud, _IVORY),
        h("path", d=bolt, fill=canvas.GOLD, stroke="#1e2f5c", stroke_width=2.5),
        line("M28 61l-4 8M74 61l-4 8M65 72l-3 6", "#9db7e8", 3),
    )


def _wreath() -> Html:
    leaves = "M0 0q-9-1-12-11Q-2-9 0 0q8-4 7-14Q-1-9 0 0"
    branch = join(
        h("path", d=leaves, transform=f"rotate({turn} 50 50) translate(21 50)")
        for turn in (-72, -46, -20, 6, 32)
    )
    star = "M50 33l4.5 11 12 1-9 8 2.8 11.5L50 58l-10.3 6.5L42.5 53l-9-8 12-1z"
    return _medallion(
        canvas.FELT,
        h("g", _with_mirror_image(branch), fill=canvas.GOLD),
        shape(star, _IVORY),
    )


_SHAPES = {
    "hermes": _winged_helmet(),
    "athena": _owl(),
    "zeus": _thunderbolt(),
    "wreath": _wreath(),
}


def emblem(name: Emblem) -> Html:
    """For a page, as decoration beside words that say the same."""
    return h("svg", _SHAPES[name], viewBox="0 0 100 100", class_="od-emblem", aria_hidden="true")


def emblem_at(x: float, y: float, size: float, name: Emblem) -> Html:
    """Within a larger picture, with its top left corner at x, y."""
    return h("g", _SHAPES[name], transform=f"translate({x} {y}) scale({size / 100})")
