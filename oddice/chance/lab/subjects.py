"""What a clause can be about, for the things that are on the table."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from oddice.base.messages import tr
from oddice.chance.lab.choices import Choice, choices_on
from oddice.chance.lab.things import Thing, part_names, parts_of, space_of
from oddice.chance.trials import terms, words
from oddice.chance.trials.terms import Absolute, Arithmetic, Shown, Term, Total

COUNT = "count"

_MOST_ADDED = 4
"""The most parts that a total names one by one, or picks as the highest."""
_COUNTS = {
    "dice": tr("the number of dice that show"),
    "coins": tr("the number of coins that show"),
    "spinner": tr("the number of spins that land on"),
    "bag": tr("the number of counters that are"),
    "cards": tr("the number of cards that are"),
}
_BESIDE_COLOURS = {"reds": tr("red cards"), "blacks": tr("black cards")}


class Subject(NamedTuple):
    """It is one of some `numbers`, or else a part that shows one of some `choices`."""

    words: str
    term: Term
    python: str
    numbers: Sequence[int] = ()
    choices: Mapping[str, Choice] = {}
    kind: str = ""
    """If it is a single part, the kind of its thing."""


def subjects_for(things: Sequence[Thing]) -> dict[str, Subject]:
    """By their ids, which links keep. The first is the likeliest to be wanted."""
    parts = dict(_parts(things))
    if len(parts) == 1:
        return parts
    numbered = [part for part in parts.values() if part.numbers]
    sums = _sums(things, numbered) if len(numbered) == len(parts) else _some_added(numbered)
    return {**dict(sums), **dict(_of_a_pair(numbered)), **dict(_tallies(things)), **parts}


def _parts(things: Sequence[Thing]) -> Iterator[tuple[str, Subject]]:
    """A part's id counts only those of its kind, so it outlasts changes to the other things."""
    seen = Counter[str]()
    for place, (thing, name) in enumerate(zip(parts_of(things), part_names(things), strict=True)):
        seen[thing.kind] += 1
        part = Subject(name, Shown(place), f"s[{place}]", kind=thing.kind)
        if isinstance(thing.faces[0], str):
            part = part._replace(choices=choices_on(thing))
        else:
            part = part._replace(numbers=sorted(thing.faces))
        yield f"{thing.kind} {seen[thing.kind]}", part


def _sums(things: Sequence[Thing], parts: Sequence[Subject]) -> Iterator[tuple[str, Subject]]:
    trial, size = space_of(things).trial, len(parts)
    least, most = (sorted(part.numbers[end] for part in parts) for end in (0, -1))

    def total(start: int, stop: int, python: str) -> Subject:
        numbers = range(sum(least[start:stop]), sum(most[start:stop]) + 1)
        return Subject(words.said(trial, Total(start, stop)), Total(start, stop), python, numbers)

    yield "total", total(0, size, "s.sum()")
    yield "highest", total(size - 1, size, "s.highest()")
    yield "lowest", total(0, 1, "s.lowest()")
    for n in range(2, min(size, _MOST_ADDED + 1)):
        yield f"highest {n}", total(size - n, size, f"s.highest({n})")
    faces = parts[0].numbers
    if all(part.numbers == faces for part in parts):
        numbers = range(sum(faces[:-size]), sum(faces[1:]) + 1)
        missing = terms.Missing(frozenset(faces))
        yield "inverted", Subject(tr("the inverted sum"), missing, "s.inverted()", numbers)


def _some_added(parts: Sequence[Subject]) -> Iterator[tuple[str, Subject]]:
    """The total of the parts that show numbers, where others show words."""
    if 2 <= len(parts) <= _MOST_ADDED:
        least, most = (sum(part.numbers[end] for part in parts) for end in (0, -1))
        term = reduce(lambda one, other: Arithmetic("+", one, other), (p.term for p in parts))
        python = "(" + " + ".join(part.python for part in parts) + ")"
        yield "total", Subject(tr("the total"), term, python, range(least, most + 1))


def _of_a_pair(parts: Sequence[Subject]) -> Iterator[tuple[str, Subject]]:
    if len(parts) != 2:
        return
    a, b = parts
    gaps = range(max(a.numbers[-1] - b.numbers[0], b.numbers[-1] - a.numbers[0]) + 1)
    gap = Absolute(Arithmetic("-", a.term, b.term))
    yield "difference", Subject(tr("the difference"), gap, f"abs({a.python} - {b.python})", gaps)
    products = range(a.numbers[0] * b.numbers[0], a.numbers[-1] * b.numbers[-1] + 1)
    product = Arithmetic("*", a.term, b.term)
    yield "product", Subject(tr("the product"), product, f"({a.python} * {b.python})", products)


def _tallies(things: Sequence[Thing]) -> Iterator[tuple[str, Subject]]:
    """A count's term is made once a clause has said what to count."""
    kinds, size = {thing.kind for thing in things}, len(parts_of(things))
    name = _COUNTS[things[0].kind] if len(kinds) == 1 else tr("the number of results that are")
    choices = {id: choice for thing in things for id, choice in choices_on(thing).items()}
    if len(kinds) > 1 and "cards" in kinds:
        choices |= {id: choices[id]._replace(many=many) for id, many in _BESIDE_COLOURS.items()}
    yield COUNT, Subject(name, terms.Count(frozenset()), "s.count", range(size + 1), choices)
    if len(kinds) == 1 and kinds != {"cards"}:
        alike, different = tr("the most that match"), tr("the number of different results")
        yield "alike", Subject(alike, terms.MostAlike(), "s.most_alike()", range(1, size + 1))
        numbers = range(1, min(size, len(choices)) + 1)
        yield "different", Subject(different, terms.Distinct(), "s.distinct()", numbers)
