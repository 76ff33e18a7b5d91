"""Each thing at rest, or playing what it shows. styles/things.css moves it, one part to a beat."""

from collections import Counter
from collections.abc import Iterable, Iterator

from oddice.base.markup import Child, Html, h
from oddice.chance.lab.things import Bag, Cards, Coins, Dice, Spinner, Thing
from oddice.chance.trials.trial import Face, Outcome
from oddice.drawing import canvas
from oddice.drawing import things as drawn
from oddice.drawing.dice import die_shape

_LONGEST_BEAT, _LONGEST_PLAY = 1.1, 2.2


def seconds(thing: Thing) -> float:
    """Dice and coins are thrown together, and the others take turns."""
    if isinstance(thing, Dice | Coins):
        return _LONGEST_BEAT
    return min(_LONGEST_BEAT * thing.times, _LONGEST_PLAY)


def source(thing: Thing, shown: Outcome, throw: int) -> Child:
    """The shapes of what the faces come from, if that is more than a hand."""
    match thing:
        case Spinner():
            return drawn.wheel(thing.sectors), _played(throw, _arrows(thing, shown, throw))
        case Bag():
            return drawn.bag(thing.counters), _played(throw, _leaving(thing, shown))
        case Cards():
            dealt = (_on(beat, "od-during od-deal", _top_card()) for beat in range(len(shown)))
            return drawn.pack(), _played(throw, dealt)
    return None


def slot(thing: Thing, beat: int, face: Face | None) -> Html:
    """The place for one part, with the face that comes to it."""
    if isinstance(thing, Dice):
        shape = die_shape(face, numeral=thing.sides > 6)
        return _slot(beat, None, shape, face is not None and "od-roll")
    if isinstance(thing, Coins):
        return _slot(beat, None, drawn.coin(face), face is not None and "od-flip")
    if isinstance(thing, Cards):
        return _slot(beat, drawn.no_card(), face and drawn.card(face), "od-turn-up")
    counter = face is not None and drawn.counter(face, is_named=True)
    return _slot(beat, drawn.no_counter(), counter, "od-arrive")


def _slot(beat: int, beneath: Child, shape: Child, motion: str | bool) -> Html:
    moving = shape and h("span", drawn.svg(shape), class_=[motion])
    return h("span", beneath and drawn.svg(beneath), moving, style=f"--beat:{beat}")


def _played(throw: int, shapes: Iterable[Html]) -> Html:
    """With a new key the browser makes them afresh, and so plays them again."""
    return h("g", shapes, data_key=f"throw{throw}")


def _on(beat: int, motion: str, *shapes: Child, style: str = "") -> Html:
    return h("g", shapes, class_=motion, style=f"--beat:{beat};{style}")


def _top_card() -> Html:
    return drawn.placed(50, 50, 84, drawn.card(None))


def _arrows(spinner: Spinner, shown: Outcome, throw: int) -> Iterator[Html]:
    """An arrow for each spin, which starts where the last one stopped."""
    if not shown:
        yield drawn.arrow()
    spans, turn = drawn.spans(spinner.sectors), 0.0
    for beat, face in enumerate(shown):
        start, end = spans[face]
        # It stops somewhere else each time, but well clear of the sector's edges.
        within = (0.3, 0.7, 0.2, 0.6, 0.8, 0.4)[(throw + beat) % 6]
        before, turn = turn, start + within * (end - start)
        stay = "od-from" if beat == len(shown) - 1 else "od-during"
        style = f"--from:{before:.4f}turn;--to:{turn:.4f}turn"
        yield _on(beat, f"{stay} od-spin", drawn.arrow(), style=style)


def _leaving(bag: Bag, shown: Outcome) -> Iterator[Html]:
    """Each counter rises through the bag's mouth, and leaves a gap unless it is put back."""
    spots, taken = drawn.spots_in_bag(bag.counters), Counter[Face]()
    mouth_x, mouth_y = drawn.BAG_MOUTH
    for beat, face in enumerate(shown):
        taken[face] += 1
        x, y, width = spots[face][-1 if bag.put_back else -taken[face]]
        gap = drawn.placed(x, y, width, drawn.no_counter(canvas.SAND))
        yield _on(beat, "od-during" if bag.put_back else "od-from", gap)
        way = f"--way:{mouth_x - x:.1f}px {mouth_y - y:.1f}px"
        motion = "od-during od-peep" if bag.put_back else "od-during od-leave"
        yield _on(beat, motion, drawn.placed(x, y, width, drawn.counter(face)), style=way)
