"""Coins, counters, cards, spinners and bags, as shapes for a square that is `SIDE` wide.

Each colour has a mark of its own, so that it can be told from the others without being seen.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate, cycle

from oddice.base.markup import Child, Html, h, join
from oddice.base.messages import local, trc
from oddice.chance.lab.faces import CARD_COLOURS, COLOURS, HEADS, PACK
from oddice.chance.trials.trial import Face
from oddice.drawing import canvas

SIDE = 100
WHEEL = 43
"""A spinner's radius, which leaves room for knobs on its rim."""
BAG_MOUTH = 50, 8

_WHITE, _FAINT = "#ffffff", "#9db8b2"
# A fill, the ink that reads on it, and a mark around the origin that is about 20 wide.
_PAINTS = {
    "red": (canvas.RED, _WHITE, "M0-10 10 8H-10z"),
    "blue": (canvas.BLUE, _WHITE, "M-8-8H8V8H-8z"),
    "yellow": ("#ffd83d", canvas.INK, "M0-11 3-4l8 1-6 5 2 8-7-4-7 4 2-8-6-5 8-1z"),
    "green": ("#55bd5f", canvas.INK, "M-3-10h6v7h7v6H3v7h-6V3h-7v-6h7z"),
    "purple": ("#7a3fb0", _WHITE, "M0-11 9 0 0 11-9 0z"),
    "orange": ("#f58a2a", canvas.INK, "M-11-4h22v8h-22z"),
    "white": (_WHITE, canvas.INK, "M-7 0A7 7 0 0 0 7 0 7 7 0 0 0-7 0"),
    "black": ("#1b1e23", _WHITE, "M-9-9H9L-9 9H9z"),
}
_SUITS = {
    "hearts": "M0 10C-16-2-8-15 0-5 8-15 16-2 0 10z",
    "diamonds": "M0-11 8 0 0 11-8 0z",
    "clubs": "M-3-2A4.7 4.7 0 1 1 3-2 4.7 4.7 0 1 1 1 4l3 6h-8l3-6A4.7 4.7 0 1 1-3-2z",
    "spades": "M0-11C16 1 7 10 1 4l3 6h-8l3-6C-7 10-16 1 0-11z",
}
_LETTERS = {
    "ace": trc("a card’s letter", "A"),
    "jack": trc("a card’s letter", "J"),
    "queen": trc("a card’s letter", "Q"),
    "king": trc("a card’s letter", "K"),
}
_HEAD = "M37 60c0-5 5-6 5-11-9-8-7-27 8-27 9 0 12 6 12 12l4 7-4 2c0 7-1 8-7 8 0 4 6 4 6 9z"
_LEAF = "M36 54C31 33 46 22 66 22c1 21-9 35-27 34l-4 6-3-2 23-26z"
_SACK = "M36 20C20 27 5 42 5 68c0 22 12 29 45 29s45-7 45-29C95 42 80 27 64 20l7-15q-21 5-42 0z"


def svg(*shapes: Child, label: str = "") -> Html:
    """For a page, which gives it its size. Without a label it is decoration."""
    meaning = {"role": "img", "aria_label": label} if label else {"aria_hidden": "true"}
    return h("svg", shapes, viewBox=f"0 0 {SIDE} {SIDE}", **meaning)


def placed(x: float, y: float, width: float, *shapes: Child) -> Html:
    """Shapes shrunk to this width, with their centre at x, y."""
    corner = f"{x - width / 2:.2f} {y - width / 2:.2f}"
    return h("g", shapes, transform=f"translate({corner}) scale({width / SIDE:.3f})")


def coin(face: str | None) -> Html:
    """None is one not yet tossed."""
    fill, edge = ("#e3e7ec", "#6b7480") if face and face != HEADS else ("#f7cf5e", canvas.GOLD_DARK)
    return join(
        h("circle", cx=50, cy=52, r=46, fill=edge),
        h("circle", cx=50, cy=48, r=45, fill=fill, stroke=edge, stroke_width=2),
        h("circle", cx=50, cy=48, r=40, fill="none", stroke=edge, stroke_dasharray="1 3"),
        (canvas.shape(_HEAD if face == HEADS else _LEAF, edge), _words(50, 72, face, 16))
        if face
        else _words(50, 48, "?", 46),
    )


def counter(face: Face, is_named: bool = False) -> Html:
    fill, ink, _ = _PAINTS.get(face, (canvas.PAPER, canvas.INK, ""))
    if not isinstance(face, str):
        marks = _words(50, 50, face, 54, ink, room=74)
    elif is_named:
        marks = join(_mark(50, 32, 26, face), _words(50, 62, face, 24, ink, room=76))
    else:
        marks = _mark(50, 50, 44, face)
    edge = _FAINT if face == "black" else canvas.INK
    return join(h("circle", cx=50, cy=50, r=46, fill=fill, stroke=edge, stroke_width=3), marks)


def no_counter(fill: str = "none") -> Html:
    """Where one was, or will be."""
    dashes = {"stroke": _FAINT, "stroke_width": 3, "stroke_dasharray": "9 7"}
    return join(
        h("circle", cx=50, cy=50, r=50, fill=fill),
        h("circle", cx=50, cy=50, r=44, fill="none", **dashes),
    )


def card(face: str | None) -> Html:
    """None is one that lies face down."""
    blank = h("rect", x=16, y=2, width=68, height=96, rx=7, fill=_WHITE, stroke=canvas.MUTED)
    if face is None:
        back = h("rect", x=21, y=7, width=58, height=86, rx=4, fill=canvas.BLUE)
        lattice = "M50 14 73 50 50 86 27 50zM50 30 63 50 50 70 37 50z"
        return join(blank, back, canvas.line(lattice, _WHITE, 1.5))
    rank, suit = PACK[face]
    ink = canvas.RED if face in CARD_COLOURS["red"] else canvas.INK
    pip = h("path", d=_SUITS[suit], fill=ink, transform="translate(50 68) scale(2.1)")
    return join(blank, _words(50, 25, _LETTERS.get(rank, rank), 36, ink), pip)


def no_card() -> Html:
    dashes = {"stroke": _FAINT, "stroke_width": 3, "stroke_dasharray": "9 7"}
    return h("rect", x=17, y=3, width=66, height=94, rx=7, fill="none", **dashes)


def pack() -> Html:
    return join(placed(50 + shift, 50 + shift, 84, card(None)) for shift in (6, 4, 2, 0))


def spans(sectors: Mapping[Face, int]) -> dict[Face, tuple[float, float]]:
    """Where each sector starts and ends, in turns clockwise from the top."""
    total = sum(sectors.values())
    ends = zip(sectors.items(), accumulate(sectors.values()), strict=True)
    return {face: ((end - size) / total, end / total) for (face, size), end in ends}


def wheel(sectors: Mapping[Face, int]) -> Html:
    """A spinner without its arrow. The ticks on its rim count out the sizes."""
    total = sum(sectors.values())
    ticks = (f"M{_xy(n / total, WHEEL)} {_xy(n / total, WHEEL - 3)}" for n in range(total))
    paints = cycle(COLOURS)
    return join(
        h("circle", cx=50, cy=50, r=WHEEL + 2.5, fill=canvas.SAND),
        (
            _sector(face, face if isinstance(face, str) else next(paints), *span)
            for face, span in spans(sectors).items()
        ),
        canvas.line("".join(ticks), canvas.SAND, 0.7),
    )


def even_wheel(faces: Sequence[Face]) -> Html:
    """A spinner of equal sectors, on which a face may repeat."""
    n = len(faces)
    spokes = "".join(f"M50 50 {_xy(place / n, WHEEL)}" for place in range(n))
    return join(
        (
            _sector(face, face if isinstance(face, str) else "white", place / n, (place + 1) / n)
            for place, face in enumerate(faces)
        ),
        canvas.line(spokes, canvas.INK, 0.8),
        h("circle", cx=50, cy=50, r=WHEEL, fill="none", stroke=canvas.INK, stroke_width=1.2),
    )


def arrow() -> Html:
    """It points to the top."""
    pen = {"fill": canvas.INK, "stroke": _WHITE, "stroke_linejoin": "round"}
    return join(
        h("path", d="M50 25 55 36h-3l1 22h-6l1-22h-3z", **pen),
        h("circle", cx=50, cy=50, r=3.5, fill=canvas.GOLD, stroke=canvas.INK),
    )


def bag(counters: Mapping[Face, int]) -> Html:
    """It can be seen through, so that its counters can be counted."""
    return join(
        h("path", d=_SACK, fill=canvas.SAND, stroke="#b39b6b", stroke_width=1.5),
        canvas.line("M35 20q15 4 30 0l8 6m-8-6 10-1", canvas.GOLD_DARK, 2.5),
        (
            placed(*spot, counter(face))
            for face, spots in spots_in_bag(counters).items()
            for spot in spots
        ),
    )


def spots_in_bag(counters: Mapping[Face, int]) -> dict[Face, list[tuple[float, float, float]]]:
    """The centre and the width of each counter. They lie in rows, from the bottom up."""
    total = sum(counters.values())
    across = max(3, math.ceil(math.sqrt(1.3 * total)))
    width = 70 / across

    def spot(number: int) -> tuple[float, float, float]:
        row, column = divmod(number, across)
        in_row = min(across, total - row * across)
        return 50 + (column - (in_row - 1) / 2) * width, 91 - (row + 0.5) * width, width

    spots = map(spot, range(total))
    return {face: [next(spots) for _ in range(n)] for face, n in counters.items()}


def _sector(face: Face, colour: str, start: float, end: float) -> Html:
    fill, ink, _ = _PAINTS[colour]
    share = end - start
    arc = f"A{WHEEL} {WHEEL} 0 {int(share > 0.5)} 1 {_xy(end, WHEEL)}"
    slice_ = h("path", d=f"M50 50 {_xy(start, WHEEL)}{arc}z", fill=fill, stroke=canvas.SAND)
    x, y = _point(start + share / 2, 29)
    size = min(13, 130 * share)
    if not isinstance(face, str):
        return join(slice_, _words(x, y, face, size, ink, room=1.3 * size))
    if share < 0.16:
        return join(slice_, _mark(x, y, 0.7 * size, face))
    return join(slice_, _mark(x, y - 4, 7, face), _words(x, y + 4, face, 7, ink, room=20))


def _point(turn: float, radius: float) -> tuple[float, float]:
    return 50 + radius * math.sin(math.tau * turn), 50 - radius * math.cos(math.tau * turn)


def _xy(turn: float, radius: float) -> str:
    x, y = _point(turn, radius)
    return f"{x:.2f} {y:.2f}"


def _mark(x: float, y: float, width: float, colour: str) -> Html:
    _, ink, outline = _PAINTS[colour]
    where = f"translate({x:.2f} {y:.2f}) scale({width / 20:.3f})"
    return h("path", d=outline, fill=ink, transform=where)


def _words(
    x: float, y: float, face: Face, size: float, ink: str = canvas.INK, room: float = 60
) -> Html:
    """Centred on x, y, and made smaller if it is too long for its room in this language."""
    words = str(local(face))
    size = min(size, room / (0.58 * len(words)))
    return canvas.text(x, y + 0.35 * size, words, size, fill=ink, font_weight=700)
