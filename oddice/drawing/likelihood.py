"""Pictures for a first lesson: the line from 0 to 1 with its words, and two bags to compare."""

from collections.abc import Mapping
from fractions import Fraction

from oddice.base.markup import Child, Html, h
from oddice.base.messages import joined, sentences, tr, trc
from oddice.chance.trials.trial import Face
from oddice.drawing import canvas, things
from oddice.drawing.charts import fitting

WORDS = (
    trc("how likely", "Impossible"),
    trc("how likely", "Unlikely"),
    trc("how likely", "Even chance"),
    trc("how likely", "Likely"),
    trc("how likely", "Certain"),
)
BAGS = tr("Bag A"), tr("Bag B")
_HALF = Fraction(1, 2)
_WIDTH, _LEFT, _LENGTH, _Y = 400, 50, 300, 74


def word_for(chance: Fraction) -> str:
    return WORDS[(chance > 0) + (chance >= _HALF) + (chance > _HALF) + (chance == 1)]


def scale(red: Fraction | None = None) -> Html:
    """A red counter sits on the line at the chance of `red`."""
    shapes: list[Child] = [canvas.line(f"M{_LEFT} {_Y}h{_LENGTH}", canvas.INK, 3)]
    for place, word in enumerate(WORDS):
        x = _LEFT + _LENGTH * place / 4
        if place % 2:
            shapes.append(canvas.line(f"M{x - 62} {_Y + 12}v6h124v-6", canvas.TEAL, 2))
            shapes.append(canvas.text(x, _Y + 38, word, fitting(18, word, 130), fill=canvas.TEAL))
        else:
            size = fitting(17, word, 190 if place == 2 else 104)
            shapes += [
                canvas.text(x, 24, word, size, fill=canvas.TEAL),
                canvas.text(x, 52, ("0", "½", "1")[place // 2], 24, font_weight=700),
                canvas.line(f"M{x} {_Y - 12}v24", canvas.INK, 3),
            ]
    said = tr("A line from 0 to 1: {words}.", words=joined(", ", WORDS))
    if red is not None:
        shapes.append(things.placed(_LEFT + _LENGTH * float(red), _Y, 30, things.counter("red")))
        said = sentences(said, tr("Red is at {chance}.", chance=str(red)))
    return canvas.picture(_WIDTH, 126, said, shapes)


def two_bags(*bags: Mapping[Face, int]) -> Html:
    """A bag with fewer is drawn smaller, so that all the counters are of one size."""
    shapes, said = [], []
    sizes = [next(iter(things.spots_in_bag(one).values()))[0][2] for one in bags]
    for x, name, counters, size in zip((104, 296), BAGS, bags, sizes, strict=True):
        width = 184 * min(sizes) / size
        label = canvas.text(x, 208, name, 20, font_weight=700)
        shapes.append(h("g", things.placed(x, 188 - width / 2, width, things.bag(counters)), label))
        held = joined(", ", (tr("{kind}: {n}", kind=kind, n=n) for kind, n in counters.items()))
        said.append(tr("{bag} holds {counters}.", bag=name, counters=held))
    return canvas.picture(_WIDTH, 220, sentences(*said), shapes)
