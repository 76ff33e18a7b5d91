"""Things for a question's `picture`. Each is drawn only when it is wanted, and says what it shows.

A face is a whole number, or one of the `COLOURS`. Cards may also have letters.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from oddice.base.display import Drawable
from oddice.base.markup import Child, Html, h
from oddice.base.messages import joined, tr
from oddice.chance.diagrams import Diagram, Tree
from oddice.chance.trials.trial import Face
from oddice.drawing import canvas, diagrams, things
from oddice.drawing.diagram_words import described
from oddice.drawing.dice import die_at

_WIDE = 400
"""A page stretches a picture, so even a narrow thing gets this much paper."""
_TALL, _ACROSS = 220, 7


@dataclass(frozen=True)
class Pictured(Drawable):
    words: Callable[[], str]
    drawing: Callable[[str], Html]

    def describe(self) -> str:
        return self.words()

    def svg(self) -> str:
        return self.drawing(self.words())


def diagram(shown: Diagram) -> Pictured:
    """A table, a tree or the like, with no blanks."""
    in_full = isinstance(shown, Tree)
    return Pictured(lambda: described(shown, in_full), lambda said: diagrams.draw(shown, said))


def spinner(faces: Sequence[Face]) -> Pictured:
    """An equal sector for each of up to 12 faces, which may repeat."""
    return _round(
        lambda: tr(
            "A spinner with {n} equal sectors: {faces}.", n=len(faces), faces=joined(", ", faces)
        ),
        lambda: [things.even_wheel(faces), things.placed(50, 50, 75, things.arrow())],
        faces,
    )


def bag(counters: Mapping[Face, int]) -> Pictured:
    """Up to about 20 counters, which can be counted."""

    def words() -> str:
        held = joined(
            ", ", (tr("{kind}: {n}", kind=kind, n=n) for kind, n in counters.items() if n)
        )
        return tr("A bag of counters: {faces}.", faces=held)

    return _round(words, lambda: things.bag(counters), counters)


def roll(faces: Sequence[int | None], sides: int = 6) -> Pictured:
    """None is a die that is hidden, or still to be rolled."""

    def words() -> str:
        said = (tr("a die marked “?”") if face is None else face for face in faces)
        return tr("The dice: {faces}.", faces=joined(", ", said))

    def shape(place: int, x: float, y: float) -> Html:
        return die_at(x - 31, y - 31, 62, faces[place], numeral=sides > 6)

    return _in_rows(words, len(faces), shape, 70, 70)


def cards(faces: Sequence[Face]) -> Pictured:
    """Each has a number or a letter."""

    def shape(place: int, x: float, y: float) -> Child:
        size = {"x": x - 23, "y": y - 32, "width": 46, "height": 64, "rx": 7}
        return [
            h("rect", fill="#ffffff", stroke=canvas.MUTED, stroke_width=1.5, **size),
            canvas.text(x, y + 9, faces[place], 26, font_weight=700),
        ]

    return _in_rows(
        lambda: tr("The cards: {faces}.", faces=joined(", ", faces)), len(faces), shape, 54, 72
    )


def _round(words: Callable[[], str], shapes: Callable[[], Child], on: Iterable[Face]) -> Pictured:
    """A key names each colour by its mark, for print and for those who can't tell colours apart."""
    colours = [face for face in dict.fromkeys(on) if isinstance(face, str)]

    def drawing(said: str) -> Html:
        top = _TALL / 2 - 19 * (len(colours) - 1)
        key = (
            [
                things.placed(270, top + 38 * row, 30, things.counter(colour)),
                canvas.text(294, top + 38 * row + 6, colour, 18, text_anchor="start"),
            ]
            for row, colour in enumerate(colours)
        )
        thing = things.placed(130 if colours else _WIDE / 2, _TALL / 2, _TALL - 10, shapes())
        return canvas.picture(_WIDE, _TALL, said, thing, key)

    return Pictured(words, drawing)


def _in_rows(
    words: Callable[[], str],
    count: int,
    shape: Callable[[int, float, float], Child],
    width: int,
    height: int,
) -> Pictured:
    rows = math.ceil(count / _ACROSS)
    across = math.ceil(count / rows)
    wide = max(_WIDE, across * width + 16)

    def drawing(said: str) -> Html:
        left = (wide - (across - 1) * width) / 2
        spots = (
            (left + n % across * width, 8 + (n // across + 0.5) * height) for n in range(count)
        )
        shapes = (shape(place, *spot) for place, spot in enumerate(spots))
        return canvas.picture(wide, rows * height + 16, said, shapes)

    return Pictured(words, drawing)
