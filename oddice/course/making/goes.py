"""One go with a die or a spinner, for questions that repeat it or give a prize for it."""

from typing import NamedTuple

from oddice.base.messages import tr
from oddice.chance.lab.faces import COLOURS
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.space import Space
from oddice.course.making import pictures
from oddice.course.making.draw import Draw, need
from oddice.course.making.singles import split, spread


class Go(NamedTuple):
    """Of so many equally likely results, so many `fit` the event, which has this `name`."""

    name: str
    event: Event
    fit: int
    out_of: int


def go(name: str, fit: list[int], out_of: int) -> Go:
    return Go(name, Space(range(1, out_of + 1))[0].isin(fit).named(name), len(fit), out_of)


def with_a_die(draw: Draw, sides: int) -> Go:
    """Its name is what can be rolled, such as "a multiple of 3". It is never an even chance."""
    faces, n = range(1, sides + 1), draw.between(2, sides - 1)
    name, fit = draw.one_of(
        [
            (tr("a number greater than {n}", n=n), [face for face in faces if face > n]),
            (tr("a number less than {n}", n=n), [face for face in faces if face < n]),
            (tr("a multiple of {n}", n=n), [face for face in faces if face % n == 0]),
        ]
    )
    need(2 * len(fit) != sides, len(fit) > 1 or fit == [sides])
    return go(name, fit, sides)


def colours(draw: Draw, kinds: int, total: int) -> dict[str, int]:
    """So many things, shared out among so many colours."""
    return dict(zip(draw.some(kinds, COLOURS[:6]), split(draw, total, kinds), strict=True))


def with_a_spinner(sectors: dict[str, int], colour: str) -> Go:
    return go(colour, list(range(1, sectors[colour] + 1)), sum(sectors.values()))


def spinner(draw: Draw, sectors: dict[str, int]) -> pictures.Pictured:
    return pictures.spinner(draw.shuffled(spread(sectors)))
