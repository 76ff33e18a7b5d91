"""Odicey's scenery: the water, the harbours and Olympus, for pages and pictures alike.

It is sent with every drawing, so each colour is one path. It has no gradients or patterns, whose
ids would clash between two pictures on a page. The water is pale, so that dice print dark on it.
"""

from oddice.base.markup import Html, h, join
from oddice.drawing import canvas
from oddice.drawing.canvas import line, shape

SKY, STONE, DEEP = "#fdeec6", "#e2cfa4", "#0f4c63"
_FOAM, _MARBLE, _CHARTED = "#f2fdfd", "#fffdf6", "#4aa6bd"

_WAVES = (
    *((22, 30), (135, 72), (228, 26), (330, 66), (38, 168), (222, 140), (432, 128), (122, 232)),
    *((336, 274), (428, 226), (236, 372), (28, 336), (130, 468), (326, 432), (420, 480)),
)
_DOLPHIN = (
    "M416 366c2-24 24-38 44-35l9-8-1 11c9 4 14 11 15 17l7 6-12-1c-8-2-14-3-20-3l-7 8v-8"
    "c-12 1-22 6-29 15l4 10-9-6-10 3z"
)
_FISH = "".join(
    f"M{x} {y}q10-9 22-1l7-5v12l-7-5q-12 8-22-1z" for x, y in ((218, 446), (246, 434), (244, 462))
)
_GALLEY = (
    "M14 250q4 8 14 8h42q12-2 12-16 8 6 3 17-5 10-17 10H30q-14-2-16-19z"
    "M49 218h2v40h-2zM33 224h34q5 14 0 28H33q5-14 0-28z"
)


def _water() -> Html:
    shelf = (
        "M60 22C150-8 200 30 280 12S470-6 484 80s-14 120 4 200 6 190-80 204-130-12-200 4"
        "S24 500 14 410s18-120 0-200S0 44 60 22z"
    )
    deep = (
        "M130 92c60-34 110 4 170-16s128 10 122 80 22 100 4 170-40 104-120 92-110 22-180-4"
        "S92 320 78 260s-4-136 52-168z"
    )
    rose = "M250 208l8 34 34 8-34 8-8 34-8-34-34-8 34-8z"
    waves = "".join(f"M{x} {y}q8 1 12-8 3 9 12 8 8 1 12-8 3 9 12 8" for x, y in _WAVES)
    grid = "".join(f"M{at} 0v500M0 {at}h500" for at in range(0, 501, 100))
    return join(
        shape(shelf, "#9adbe2"),
        shape(deep, "#80cedd"),
        line(waves, _FOAM, 2.5, opacity=0.8),
        line("M0 0l500 500M500 0 0 500", _CHARTED, 2, stroke_dasharray="1 9"),
        line("M250 224a26 26 0 1 0 .1 0", _CHARTED, 2),
        shape(rose + _DOLPHIN + _FISH + _GALLEY, _CHARTED),
        line(grid, "#2b7f99", 1.6),
    )


def _harbour(colour: str) -> Html:
    houses = ((8, 52), (30, 46), (52, 54), (74, 48))
    walls = "".join(f"M{x} {y}h18V70h-18z" for x, y in houses)
    roofs = "".join(f"M{x - 2} {y}l11-7 11 7z" for x, y in houses)
    windows = "".join(f"M{x + 4} {y + 4}h3v5h-3zm7 0h3v5h-3z" for x, y in houses)
    columns = "".join(f"M{x} 34h3.5v15h-3.5z" for x in range(102, 131, 7))
    return join(
        shape("M-200 70V30q80-24 150-4T50 24t100 32v14z", "#c5cf9a"),
        shape("M150 54h90v16h-90z", canvas.SEA),
        shape("M-200 70V44q90-14 170-4t110 2q26 6 56 8t24 20z", "#8fae6b"),
        shape("M141 62q-6-12 0-26 6 14 0 26zM96 60q-6-12-1-26 6 14 1 26z", "#3f6b45"),
        shape(f"{walls}{columns}M99 49h38v4H99zM99 31h38v4H99zM217 70l4-46h12l4 46z", _MARBLE),
        shape(
            f"{windows}M156 52q3 7 10 7h32q8-2 7-12 8 8 2 17-3 4-9 4h-30q-11-2-12-16z", "#6b4423"
        ),
        line("M182 20v40M167 26h30M219 24h16", "#6b4423", 2),
        shape(
            f"{roofs}M97 31l21-10 21 10zM168 27h28q5 14 0 27h-28q5-13 0-27z"
            "M220 34h14l.8 9h-15.6zM218.4 53h17.2l.8 9h-18.8z",
            colour,
        ),
        line("M179 28q4 12 0 25M187 28q4 12 0 25", _MARBLE, 3),
        shape("M227 23c-10-3-4-10 0-18 4 8 10 15 0 18z", "#f29a1f"),
    )


def _wave_scroll() -> Html:
    crests = "c10 0 12-14 23-14 6 0 9 5 7 8-3-4-9-2-8 2 1 3 4 4 8 4" * 40
    return shape(f"M0 16{crests}v4H0z", DEEP)


WATER = _water()
"""The five by five cells, in a 500 × 500 square, to lie on `canvas.SEA`."""
HARBOURS = {"red": _harbour(canvas.RED), "blue": _harbour(canvas.BLUE)}
"""Each in 240 × 70, with the open sea to its right. Its land runs on to the left."""
OLYMPUS = join(
    shape("M-14 70 18 24l9 9L45 2l19 29 8-8 32 47z", "#9aa7bd"),
    shape("M45 2l13 20-8-4-5 7-5-7-7 4z", _MARBLE),
    shape("M-4 70a9 9 0 0 1 8-14 12 12 0 0 1 22-3h38a12 12 0 0 1 22 3 9 9 0 0 1 8 14z", _MARBLE),
)
"""In 90 × 70."""
WAVE_SCROLL = _wave_scroll()
"""A border of 40 crests, in 1200 × 20."""


def scenery(drawn: Html, width: int, height: int, fit: str = "none") -> Html:
    """A backdrop for a page. `fit` is SVG's preserveAspectRatio."""
    box = {"viewBox": f"0 0 {width} {height}", "preserveAspectRatio": fit}
    return h("svg", drawn, class_="od-scenery", aria_hidden="true", **box)
