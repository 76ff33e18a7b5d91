"""Level 1."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from oddice.base.messages import joined, sentences, tr
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.space import Space
from oddice.chance.workings.sums import number
from oddice.course.making import asking, pictures, singles
from oddice.course.making.draw import Draw
from oddice.course.making.singles import PLAIN_COLOURS
from oddice.course.questions import Question
from oddice.course.skills.scale.common import (
    HALF_HINT,
    WORDS,
    on_the_line,
    place_for,
    so_many,
    word_for_event,
)
from oddice.course.tapping import OnTheLine


def _colours(held: Mapping[str, int], wanted: Sequence[str]) -> list[Event]:
    """A colour may be one that is not there."""
    faces = singles.spread(held)
    place = Space(range(len(faces)))[0]
    return [
        place.isin(n for n, face in enumerate(faces) if face == colour).named(colour)
        for colour in wanted
    ]


def word_for_a_bag(draw: Draw) -> Question:
    colour, other = draw.some(2, PLAIN_COLOURS)
    total = draw.between(6, 12, 2)
    fit = so_many(draw, total)
    held = {one: n for one, n in ((colour, fit), (other, total - fit)) if n}
    story = tr("How likely is it to be {colour}?", colour=colour)
    (event,) = _colours(held, [colour])
    picture = pictures.bag(held)
    return word_for_event(sentences(singles.AT_RANDOM, story), event, total, picture=picture)


def spinner_on_the_line(draw: Draw) -> Question:
    colours, total = draw.some(3, PLAIN_COLOURS), draw.one_of((4, 4, 6))
    first = draw.between(1, total)
    held = {colours[0]: first, colours[1]: total - first}
    picture = pictures.spinner(draw.shuffled(singles.spread(held)))
    events = _colours(held, draw.some(draw.between(2, 3), colours))
    return on_the_line(singles.SPUN, events, total, picture=picture)


def words_on_the_line(draw: Draw) -> Question:
    day, month = draw.between(32, 39), draw.between(13, 19)
    never, half, always = (
        (
            tr("Next month has {n} days", n=day),
            tr("An ordinary die shows {n}", n=draw.between(7, 12)),
            tr("Next year has {n} months", n=month),
        ),
        (
            tr("A fair coin lands on heads"),
            tr("A fair die shows an odd number"),
            tr("A fair die shows an even number"),
        ),
        (
            tr("Next week has a Monday"),
            tr("An ordinary die shows less than {n}", n=draw.between(7, 12)),
            tr("Next week has seven days"),
        ),
    )
    words = list(WORDS)
    places = []
    for place, events in zip((0, 2, 4), (never, half, always), strict=True):
        name = draw.one_of((words[place], draw.one_of(events), draw.one_of(events)))
        meaning = WORDS[words[place]]
        if name in events:
            meaning = joined(" ", [tr("“{event}”:", event=name), meaning])
        places.append((name, Fraction(place, 4), meaning))
    places = draw.shuffled(places)
    ask = tr("This line shows how likely things are. Put each of these in its place.")
    steps = (number(chance).step(meaning) for _, chance, meaning in places)
    return OnTheLine(
        ask,
        {name: place_for(name, chance) for name, chance, _ in places},
        hint=HALF_HINT,
        worked=asking.in_steps(ask, *steps),
    )


def word_for_cards(draw: Draw) -> Question:
    total, edge = draw.between(4, 6, 2), draw.between(7, 12)
    kind, fit = draw.one_of(singles.easy_kinds(edge)), so_many(draw, total)
    numbers = draw.some(fit, filter(kind.fits, range(1, 21)))
    numbers += draw.some(total - fit, (n for n in range(1, 21) if not kind.fits(n)))
    story = tr(
        "One of these cards is taken at random. How likely are you to get {event}?", event=kind.name
    )
    picture = pictures.cards(sorted(numbers))
    return word_for_event(story, kind.among(numbers), total, picture=picture)


SETTINGS = word_for_a_bag, spinner_on_the_line, words_on_the_line, word_for_cards
