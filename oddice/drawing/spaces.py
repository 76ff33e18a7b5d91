"""How a space, an event and a joint distribution show themselves in a notebook."""

import math
import textwrap
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple

from oddice.base.markup import Child, Html, h
from oddice.base.messages import figures, joined, local, sentences, tr, trn
from oddice.chance.exact import in_order
from oddice.chance.percents import fraction, fraction_and_percent, percent
from oddice.chance.trials.trial import Source, Trial
from oddice.chance.trials.words import capitalised, trial_in_words
from oddice.drawing import canvas
from oddice.drawing.charts import BAR, WIDTH, axis_label, clipped, fitting

_MARGIN = 20
_ROOM = WIDTH - 2 * _MARGIN
_MOST_SOURCES, _MOST_FACES, _MOST_CELLS = 5, 8, 60
_FEW_VALUES = 12


class _Card:
    """A picture that is filled from the top down."""

    def __init__(self, title: str) -> None:
        self.title = capitalised(title)
        self.shapes: list[Child] = []
        self.y = 12.0

    def write(self, words: str, size: int = 14, **look: object) -> None:
        letters = int(_ROOM / (0.58 * size))
        for line in textwrap.wrap(local(words)[:1000], letters, max_lines=5, placeholder="…"):
            self.y += 1.35 * size
            self.shapes.append(canvas.text(WIDTH / 2, self.y, line, size, **look))
        self.y += 6

    def write_title(self) -> None:
        self.write(self.title, 18, font_weight=600)

    def note(self, words: str) -> None:
        self.write(words, fill=canvas.MUTED)

    def picture(self, *details: str) -> Html:
        said = sentences(joined("", [self.title, "."]), *details)
        return canvas.picture(WIDTH, round(self.y + 12), said, self.shapes)


def in_words(title: str, note: str) -> Html:
    """For what has no picture, with the reason why."""
    card = _Card(title)
    card.write_title()
    card.note(note)
    return card.picture(note)


def event(words: str, trial: Trial, chance: Fraction) -> Html:
    card, answer = _Card(words), fraction_and_percent(chance)
    card.write_title()
    card.note(capitalised(trial_in_words(trial)))
    card.write(answer, 26, font_weight=700, fill=canvas.TEAL)
    bar = {"x": _MARGIN, "y": card.y + 8, "height": 18}
    card.shapes += [
        h("rect", width=_ROOM, fill=canvas.SAND, stroke=canvas.LINE, **bar),
        h("rect", width=_ROOM * float(chance), fill=BAR, stroke=canvas.TEAL, **bar),
    ]
    card.y += 34
    return card.picture(tr("Its chance is {chance}.", chance=answer))


def space(trial: Trial) -> Html:
    card = _Card(trial_in_words(trial))
    card.write_title()
    for source in trial.sources[:_MOST_SOURCES]:
        if len(trial.sources) > 1 or trial.then:
            card.note(capitalised(trial_in_words(Trial((source,)))))
        card.shapes += _faces(source, card.y + 6)
        card.y += 70
    if (unseen := len(trial) - sum(one.times for one in trial.sources[:_MOST_SOURCES])) > 0:
        card.note(trn("and {n} more part", "and {n} more parts", unseen))
    return card.picture()


def _faces(source: Source, y: float) -> Iterable[Html]:
    """A tile for each face, over its chance or the number in the bag."""
    total, faces = sum(source.ways.values()), list(source.ways)
    if len(faces) > _MOST_FACES:
        faces = [*faces[: _MOST_FACES - 2], None, faces[-1]]
    longest = max(len(clipped(face, 20)) for face in faces if face is not None)
    each = min(_ROOM / len(faces), max(56, 24 + 10 * longest))
    for place, face in enumerate(faces):
        x = WIDTH / 2 + each * (place - (len(faces) - 1) / 2)
        if face is None:
            yield canvas.text(x, y + 26, "…", 18)
            continue
        word, ways = clipped(face, int(each / 7)), source.ways[face]
        under = figures(f"× {ways:,}") if source.is_bag else fraction(Fraction(ways, total), total)
        box = {"x": x - each / 2 + 5, "y": y, "width": each - 10, "height": 40}
        yield h("rect", rx=8, fill="#ffffff", stroke=canvas.INK, stroke_width=1.5, **box)
        yield canvas.text(x, y + 26, word, fitting(17, word, each - 14), font_weight=600)
        yield canvas.text(x, y + 57, under, fitting(13, under, each - 4), fill=canvas.MUTED)


class _Scale(NamedTuple):
    """The row or column of each value, and the first value in each of those."""

    cells: dict[Any, int]
    labels: list[str]

    @property
    def is_crowded(self) -> bool:
        return len(set(self.cells.values())) < len(self.cells)

    def ticks(self, most: int) -> list[tuple[int, str]]:
        return list(enumerate(self.labels))[:: math.ceil(len(self.labels) / max(1, most))]


def _scale(given: Iterable[Any]) -> _Scale:
    values = in_order(dict.fromkeys(given))
    if len(values) <= _FEW_VALUES or isinstance(values[-1], str):
        each = math.ceil(len(values) / _MOST_CELLS)
        cells = {value: at // each for at, value in enumerate(values)}
        return _Scale(cells, [clipped(value, 12) for value in values[::each]])
    low, span = values[0], values[-1] - values[0]
    step = min(b - a for a, b in pairwise(values))
    if span > _MOST_CELLS * step or any((value - low) % step for value in values):
        unit = Fraction(10) ** math.floor(math.log10(span / _MOST_CELLS))
        step = next(unit * size for size in (1, 2, 5, 10) if span <= _MOST_CELLS * unit * size)
        low -= low % step
    cells = {value: (value - low) // step for value in values}
    starts = (float(low + step * cell) for cell in range(cells[values[-1]] + 1))
    return _Scale(cells, [clipped(figures(f"{one:,.7g}".replace("-", "−")), 13) for one in starts])


def heat_map(ways: Mapping[tuple[Any, Any], int], names: list[str], title: str, note: str) -> Html:
    """A square for each pair of values, which is darker the likelier it is."""
    across, up = (_scale(values) for values in zip(*ways, strict=True))
    squares = Counter[tuple[int, int]]()
    for (x, y), n in ways.items():
        squares[across.cells[x], up.cells[y]] += n
    total, most = squares.total(), max(squares.values())
    card = _Card(title)
    left, top = 44 + 8 * max(map(len, up.labels)), 20
    width, height = (WIDTH - _MARGIN - left) / len(across.labels), min(70, 280 / len(up.labels))
    bottom = top + height * len(up.labels)
    whole = {"x": left, "y": top, "width": WIDTH - _MARGIN - left, "height": bottom - top}
    card.shapes.append(h("rect", fill="none", stroke=canvas.LINE, **whole))
    has_figures = total < 10**7 and height >= 20 and width >= 8 * len(f"{most}/{total}") + 6
    colour = BAR if has_figures else canvas.TEAL
    for (column, row), n in squares.items():
        x, y, depth = left + column * width, bottom - (row + 1) * height, 0.1 + 0.9 * (n / most)
        box = {"x": x + 0.5, "y": y + 0.5, "width": width - 1, "height": height - 1}
        card.shapes.append(h("rect", fill=colour, fill_opacity=depth, **box))
        if has_figures:
            chance = fraction(Fraction(n, total), total)
            card.shapes.append(canvas.text(x + width / 2, y + height / 2 + 5, chance, 13))
    label_width = 10 + 8 * max(map(len, across.labels))
    for column, label in across.ticks((WIDTH - left) // label_width):
        card.shapes.append(canvas.text(left + (column + 0.5) * width, bottom + 18, label, 13))
    for row, label in up.ticks(15):
        y = bottom - (row + 0.5) * height + 5
        card.shapes.append(canvas.text(left - 6, y, label, 13, text_anchor="end"))
    card.shapes += [
        axis_label((left + WIDTH - _MARGIN) / 2, bottom + 40, names[0], WIDTH - left),
        axis_label(-(top + bottom) / 2, 22, names[1], top + bottom, transform="rotate(-90)"),
    ]
    card.y = bottom + 48
    if note:
        card.write(note, 16, font_weight=600, fill=canvas.TEAL)
    darkest = tr("Darker is likelier, up to {chance}.", chance=percent(Fraction(most, total)))
    is_crowded = across.is_crowded or up.is_crowded
    card.note(sentences(darkest, is_crowded and tr("Neighbouring values share a square.")))
    return card.picture(note and joined("", [note, "."]))
