"""Pictures for counting: the 6 × 6 grid, a tree and a Venn diagram."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from oddice.base.markup import Html, h, join
from oddice.base.messages import figures, joined, local, tr
from oddice.chance.dice import FACES
from oddice.drawing import canvas
from oddice.drawing.dice import die_at

_CELL = 52
_LETTER = 0.56
"""About how wide a letter is, for its size."""


def grid(labels: Mapping[tuple[int, int], object], description: str) -> Html:
    """The 36 rolls of two dice, first die down the side. Rolls with a label are lit."""
    shapes = [die_at(8, 8 + _CELL * face, 40, face) for face in FACES]
    shapes += [die_at(8 + _CELL * face, 8, 40, face) for face in FACES]
    for roll in product(FACES, FACES):
        x, y, lit = 3 + _CELL * roll[1], 3 + _CELL * roll[0], roll in labels
        fill, edge = (canvas.GOLD, canvas.GOLD_DARK) if lit else ("#ffffff", canvas.LINE)
        shapes.append(h("rect", x=x, y=y, width=50, height=50, rx=6, fill=fill, stroke=edge))
        if lit:
            shapes.append(canvas.text(x + 25, y + 30, _written(labels[roll]), 15, font_weight=700))
    return canvas.picture(7 * _CELL + 8, 7 * _CELL + 8, description, shapes)


class Branch(NamedTuple):
    """`weight` is written along the branch, and `end` after a branch that has no others."""

    name: str
    weight: object = ""
    then: Sequence["Branch"] = ()
    end: object = ""
    lit: bool = False

    @property
    def leaves(self) -> int:
        return sum(branch.leaves for branch in self.then) or 1

    @property
    def depth(self) -> int:
        return 1 + max((branch.depth for branch in self.then), default=0)

    def paths(self) -> list[str]:
        name = (
            joined("", [self.name, " (", _written(self.weight), ")"]) if self.weight else self.name
        )
        after = [
            # Translators: a path through a tree, as in "1, then 2, then 2: both faces".
            tr("{branch}, then {rest}", branch=name, rest=path)
            for branch in self.then
            for path in branch.paths()
        ]
        return after or [
            tr("{branch}: {end}", branch=name, end=_written(self.end)) if self.end else name
        ]


def tree(branches: Sequence[Branch]) -> Html:
    root = Branch("", then=branches)
    step = min(170, 390 // (root.depth - 1))
    gap = 54 if root.leaves <= 6 else 34

    def draw(branch: Branch, x: float, top: float) -> Html:
        y, parts = top + gap * branch.leaves / 2, []
        for child in branch.then:
            to_x, to_y = x + step - 62, top + gap * child.leaves / 2
            pen = {"stroke": canvas.MUTED, "stroke_width": 2}
            fill = canvas.GOLD if child.lit else "#ffffff"
            lift = -9 if to_y <= y else 19
            parts += [
                h("path", d=f"M{x} {y}L{to_x} {to_y}", **pen),
                canvas.text((x + to_x) / 2, (y + to_y) / 2 + lift, _written(child.weight), 16),
                h("rect", x=to_x, y=to_y - 14, width=62, height=28, rx=8, fill=fill, **pen),
                _label(to_x + 31, to_y + 5, child.name, 15, 60, font_weight=600),
                _label(to_x + 72, to_y + 5, _written(child.end), 16, 118, text_anchor="start"),
                draw(child, x + step, top),
            ]
            top += gap * child.leaves
        return join(parts)

    paths = joined(". ", (path for branch in branches for path in branch.paths()))
    words = tr("A tree. {paths}.", paths=paths)
    return canvas.picture(
        step * (root.depth - 1) + 140, gap * root.leaves + 20, words, draw(root, 10, 10)
    )


def venn(left: str, right: str, regions: Sequence[object]) -> Html:
    """The regions are: left only, both, right only, and neither."""
    pen = {"r": 90, "cy": 135, "fill_opacity": 0.25, "stroke_width": 3}
    spots = ((125, 144), (210, 144), (295, 144), (385, 222))
    words = tr(
        "A Venn diagram. Only {left}: {only_left}. Both: {both}. Only {right}: {only_right}."
        " Neither: {neither}.",
        left=left,
        only_left=regions[0],
        both=regions[1],
        right=right,
        only_right=regions[2],
        neither=regions[3],
    )
    return canvas.picture(
        420,
        245,
        words,
        h("rect", x=4, y=4, width=412, height=237, rx=10, fill="none", stroke=canvas.MUTED),
        h("circle", cx=160, fill=canvas.GOLD, stroke=canvas.GOLD_DARK, **pen),
        h("circle", cx=260, fill=canvas.BLUE, stroke=canvas.BLUE, stroke_dasharray="9 5", **pen),
        _label(120, 32, left, 17, 176, font_weight=600),
        _label(300, 32, right, 17, 176, font_weight=600),
        (
            canvas.text(x, y, str(n), 26, font_weight=700)
            for (x, y), n in zip(spots, regions, strict=True)
        ),
    )


def _written(value: object) -> str:
    return value if isinstance(value, str) else figures(str(value))


def _label(x: float, y: float, words: str, size: float, room: float, **attributes: object) -> Html:
    """In smaller letters if it would be wider than its `room`."""
    width = _LETTER * size * len(local(_written(words)))
    return canvas.text(x, y, words, size if width <= room else size * room / width, **attributes)
