"""Small pictures for the glossary. They have no words, so they serve every language.

Each shows a case that no lesson asks about.
"""

from collections.abc import Collection, Sequence
from typing import Literal

from oddice.base.markup import Child, Html, h, join
from oddice.base.messages import figures
from oddice.drawing import canvas
from oddice.drawing.dice import Look, die_at
from oddice.odicey.emblems import Emblem, emblem_at

WIDTH, HEIGHT = 240, 104
_LOOKS: dict[str, Look] = {
    "p": "plain",
    "d": "dim",
    "m": "missing",
    "r": "red",
    "b": "blue",
    "w": "zeus",
}
_GODS: dict[str, Emblem] = {god: god for god in ("athena", "hermes", "zeus", "wreath")}
_STEP = 37
_BASE = 88


def strips(*lines: str) -> Html:
    """One or two centred lines of things, with spaces between them.

    A thing is a die (`p3` plain, `d3` dim, `m3` missing, `r3` red, `b3` blue, `w3` Zeus', `p?`
    unrolled), a box (`o3` open, `s3` scored, `x3` crossed out), an emblem's name, or signs and
    numbers, in which `_` is a space.
    """
    top = (HEIGHT - 46 * len(lines)) / 2 + 6
    return join(_strip(line.split(), top + 46 * row) for row, line in enumerate(lines))


def _strip(things: list[str], y: float) -> Html:
    widths = [_STEP if thing[0].isalpha() else 10 + 10 * len(thing) for thing in things]
    x, parts = (WIDTH - sum(widths)) / 2, []
    for thing, width in zip(things, widths, strict=True):
        parts.append(_thing(thing, x + width / 2, y))
        x += width
    return join(parts)


def _thing(thing: str, middle: float, y: float) -> Html:
    kind, number, x = thing[0], thing[1:], middle - 17
    if thing in _GODS:
        return emblem_at(x, y, 34, _GODS[thing])
    if kind in _LOOKS:
        return die_at(x, y, 34, None if number == "?" else int(number), _LOOKS[kind])
    if not kind.isalpha():
        return _number(middle, y + 24, thing.replace("_", " "))
    fill, ink = (canvas.TEAL, "#ffffff") if kind == "s" else ("#ffffff", canvas.INK)
    return join(
        h("rect", x=x, y=y, width=34, height=34, rx=6, fill=fill, stroke=canvas.MUTED),
        _number(middle, y + 23, number, fill=ink),
        kind == "x" and canvas.line(f"M{x + 5} {y + 5}l24 24m0-24l-24 24", canvas.RED, 2.5),
    )


def _number(x: float, y: float, signs: str, size: int = 18, **style: object) -> Html:
    return canvas.text(x, y, figures(signs), size, font_weight=650, **style)


def sea(dice: str = "", lit: Collection[int] = ()) -> Html:
    """Cells are counted from 0, row by row. `dice` is like `0:r1 6:b2`."""

    def corner(cell: int) -> tuple[float, float]:
        return 71 + 19.6 * (cell % 5), 3 + 19.6 * (cell // 5)

    parts = []
    for cell in range(25):
        (x, y), fill = corner(cell), canvas.GOLD if cell in lit else canvas.SEA
        parts.append(h("rect", x=x, y=y, width=18.6, height=18.6, rx=2, fill=fill))
    for place, die in (word.split(":") for word in dice.split()):
        x, y = corner(int(place))
        parts.append(die_at(x + 1, y + 1, 16.6, int(die[1]), _LOOKS[die[0]]))
    return join(parts)


def port(arriving: bool = False) -> Html:
    """A quay with dice on it, and perhaps two more on their way from the sea."""
    waiting = range(2 if arriving else 6)
    return join(
        h("rect", x=6, y=66, width=WIDTH - 12, height=32, rx=8, fill=canvas.SEA),
        h("rect", x=14, y=54, width=76 if arriving else 212, height=18, rx=3, fill="#a58a56"),
        (die_at(20 + 34 * n, 24, 30, None, "blue") for n in waiting),
        arriving and [_number(120, 62, "←", 30), die_at(150, 52, 32, 5, "blue")],
        arriving and die_at(188, 52, 32, 2, "blue"),
    )


def bars(
    heights: Sequence[float],
    lit: Collection[int] = (),
    level: float | None = None,
    faces: bool = False,
) -> Html:
    """Heights are out of 10. With `faces`, a die stands under each bar."""
    step, base = 216 / len(heights), 76 if faces else _BASE + 6
    unit = (base - 8) / 10
    parts: list[Child] = [canvas.line(f"M10 {base}H230", canvas.INK, 1.5)]
    for place, height in enumerate(heights):
        x, fill = 12 + step * place, canvas.GOLD if place in lit else canvas.TEAL
        size = {"width": step * 0.8, "height": unit * height}
        parts.append(h("rect", x=x + step * 0.1, y=base - unit * height, fill=fill, **size))
        parts.append(faces and die_at(x + step / 2 - 11, base + 3, 22, place + 1))
    if level:
        course = f"M10 {base - unit * level}H230"
        parts.append(canvas.line(course, canvas.RED, 2.5, stroke_dasharray="6 5"))
    return join(parts)


def crowd(lit: Collection[int], count: int = 20) -> Html:
    """Dots in rows of ten. Those that are lit are also larger."""
    top = HEIGHT / 2 - 11 * (count // 10 - 1)
    return join(
        h(
            "circle",
            cx=21 + 22 * (n % 10),
            cy=top + 22 * (n // 10),
            r=9 if n in lit else 5.5,
            fill=canvas.GOLD if n in lit else canvas.TEAL,
            stroke=canvas.INK if n in lit else None,
        )
        for n in range(count)
    )


def spread(piles: Sequence[int], reach: float) -> Html:
    """Piles of dots, over a bar that reaches so many piles either side of their middle."""
    left, far = WIDTH / 2 - 10 * (len(piles) - 1), 20 * reach
    dots = (
        h("circle", cx=left + 20 * place, cy=68 - 14 * n, r=6, fill=canvas.TEAL)
        for place, pile in enumerate(piles)
        for n in range(pile)
    )
    ends = f"M{120 - far} 81v14m0-7H{120 + far}m0-7v14"
    return join(dots, canvas.line(ends, canvas.RED, 3), h("circle", cx=120, cy=88, r=5))


def circles(lit: Literal["both", "either", "outside"]) -> Html:
    """A Venn diagram. With `outside`, it has only one circle."""
    centres = [120] if lit == "outside" else [96, 144]
    ground = canvas.GOLD if lit == "outside" else "#ffffff"
    inside = canvas.GOLD if lit == "either" else "#ffffff"
    return join(
        h("rect", x=30, y=6, width=180, height=92, rx=6, fill=ground, stroke=canvas.MUTED),
        (h("circle", cx=x, cy=52, r=40, fill=inside) for x in centres),
        lit == "both" and canvas.shape("M120 20a40 40 0 0 1 0 64a40 40 0 0 1 0-64", canvas.GOLD),
        (h("circle", cx=x, cy=52, r=40, fill="none", stroke=canvas.INK) for x in centres),
    )


def branches() -> Html:
    course = "M30 52 100 28M30 52 100 76M124 28l60-13M124 28l60 11M124 76l60-11M124 76l60 13"
    ends = [(100, 28), (100, 76), (186, 15), (186, 39), (186, 65), (186, 89)]
    return join(
        canvas.line(course, canvas.MUTED, 2),
        (die_at(x, y - 11, 23, 3 + n % 2) for n, (x, y) in enumerate(ends)),
    )


def split_counts() -> Html:
    course = "M52 47 92 30M52 57 92 74M126 25l52-10M126 31l52 8M126 73l52-8M126 79l52 10"
    groups = [(34, 52, 20), (109, 28, 13), (109, 76, 7)]
    ends = [(194, 15, 9), (194, 39, 4), (194, 65, 2), (194, 89, 5)]
    return join(
        canvas.line(course, canvas.MUTED, 2),
        (_number(x, y + 6, str(count)) for x, y, count in groups + ends),
    )


def two_ways(one_row: bool = False) -> Html:
    cells = [["", "✓", "✗"], ["✓", "2", "7"], ["✗", "6", "8"]]
    return join(
        one_row and h("rect", x=48, y=37, width=144, height=30, fill=canvas.GOLD),
        canvas.line("M48 37H192M48 67H192M96 8V97M144 8V97", canvas.MUTED, 1.5),
        (
            _number(72 + 48 * x, 29 + 30 * y, cell)
            for y, row in enumerate(cells)
            for x, cell in enumerate(row)
        ),
    )


def tally() -> Html:
    strokes = "".join(f"M{x} 34v36" for x in (88, 98, 108, 118, 140, 150))
    return join(
        die_at(26, 32, 40, 2),
        canvas.line(f"{strokes}M82 64l42-24", canvas.INK, 3),
        _number(194, 60, "= 7", 22),
    )
