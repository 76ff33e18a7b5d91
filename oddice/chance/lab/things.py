"""The things on the chance lab's table: dice, coins, a spinner, a bag and a pack of cards."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar

from oddice.base.errors import InvalidInput, quote, whole
from oddice.base.messages import tr, trn
from oddice.chance.dice import NUMBER_OF_DICE, NUMBER_OF_SIDES
from oddice.chance.lab.faces import COIN, COLOURS, PACK, RANKS, SUITS
from oddice.chance.spaces.space import Space
from oddice.chance.trials.trial import Face, Outcome, Source, Trial

MAX_THINGS = 3
MAX_SIDES = 365
MAX_KINDS = len(COLOURS)
"""The most sectors on a spinner, and kinds of counter in a bag."""
MAX_AMOUNT = 100
"""The most counters in a bag, and the most that a spinner's sizes add up to."""
MAX_NUMBER = 100
"""The highest on a sector or a counter."""

_DAMAGED = tr("These are not things that the chance lab knows.")
_COLOURS = {colour: colour for colour in COLOURS}


class Thing:
    """Something that is thrown, spun or drawn from so many `times`, each one part of the trial."""

    kind: ClassVar[str]
    """Its id in links."""
    most_times: ClassVar[int]
    _part_names: ClassVar[tuple[str, ...]]
    """An only part, and then the first few of several."""
    times: int

    @property
    def faces(self) -> list[Face]:
        return list(self._ways)

    @property
    def space(self) -> Space:
        if self._keeps_what_is_drawn:
            return Space.draw(self._ways, self.times)
        return Space(self._ways, times=self.times)

    @property
    def python(self) -> str:
        """An expression for its space. Cards need the lines that `python_of` puts first."""
        if self._keeps_what_is_drawn:
            return f"Space.draw({self._part}, {self.times})"
        times = f", times={self.times}" if self.times > 1 else ""
        return f"Space({self._part}{times})"

    @property
    def data(self) -> dict[str, Any]:
        """JSON that `read_thing` reads. Amounts are pairs, as a JSON key can't be a number."""
        values = {
            name: list(value.items()) if isinstance(value, Mapping) else value
            for name, value in vars(self).items()
        }
        return dict(json.loads(json.dumps({"kind": self.kind, **values})))

    def describe(self) -> str:
        raise NotImplementedError

    def part_name(self, number: int, of: int) -> str:
        if of == 1:
            return self._part_names[0]
        is_early = number < len(self._part_names)
        return self._part_names[number] if is_early else self._numbered(number)

    def _numbered(self, n: int) -> str:
        raise NotImplementedError

    @property
    def _ways(self) -> Mapping[Face, int]:
        raise NotImplementedError

    @property
    def _part(self) -> str:
        """One part, in Python."""
        pairs = (f"{json.dumps(face)}: {ways}" for face, ways in self._ways.items())
        return "{" + ", ".join(pairs) + "}"

    @property
    def _keeps_what_is_drawn(self) -> bool:
        return False

    def _keep(self, **checked: object) -> None:
        for name, value in checked.items():
            object.__setattr__(self, name, value)


@dataclass(frozen=True)
class Dice(Thing):
    sides: int = 6
    times: int = 1

    kind, most_times = "dice", 30
    _part_names = tr("the die"), tr("the first die"), tr("the second die"), tr("the third die")

    def __post_init__(self) -> None:
        self._keep(
            sides=whole(self.sides, NUMBER_OF_SIDES, 2, MAX_SIDES),
            times=whole(self.times, NUMBER_OF_DICE, 1, self.most_times),
        )

    def describe(self) -> str:
        n, sides = self.times, self.sides
        return trn("a die with {sides} sides", "{n} dice with {sides} sides", n, sides=sides)

    def _numbered(self, n: int) -> str:
        return tr("die {n}", n=n)

    @property
    def _ways(self) -> Mapping[Face, int]:
        return dict.fromkeys(range(1, self.sides + 1), 1)

    @property
    def _part(self) -> str:
        return f"die({self.sides})"


@dataclass(frozen=True)
class Coins(Thing):
    times: int = 1

    kind, most_times = "coins", 30
    _part_names = tr("the coin"), tr("the first coin"), tr("the second coin"), tr("the third coin")

    def __post_init__(self) -> None:
        self._keep(times=whole(self.times, tr("The number of coins"), 1, self.most_times))

    def describe(self) -> str:
        return trn("a coin", "{n} coins", self.times)

    def _numbered(self, n: int) -> str:
        return tr("coin {n}", n=n)

    @property
    def _ways(self) -> Mapping[Face, int]:
        return dict.fromkeys(COIN, 1)

    @property
    def _part(self) -> str:
        return json.dumps(COIN)


@dataclass(frozen=True)
class Spinner(Thing):
    """`sectors` gives the size of each colour or number, clockwise from the top."""

    sectors: Mapping[Face, int] = field(hash=False)
    times: int = 1

    kind, most_times, fewest_kinds = "spinner", 10, 2
    _part_names = tr("the spin"), tr("the first spin"), tr("the second spin"), tr("the third spin")

    def __post_init__(self) -> None:
        whole(len(self.sectors), tr("The number of sectors"), self.fewest_kinds, MAX_KINDS)
        self._keep(
            sectors=_amounts(self.sectors, tr("The size of a sector")),
            times=whole(self.times, tr("The number of spins"), 1, self.most_times),
        )
        whole(sum(self.sectors.values()), tr("The total of the sectors’ sizes"), 2, MAX_AMOUNT)

    def describe(self) -> str:
        return trn("one spin", "{n} spins", self.times)

    def _numbered(self, n: int) -> str:
        return tr("spin {n}", n=n)

    @property
    def _ways(self) -> Mapping[Face, int]:
        return self.sectors


@dataclass(frozen=True)
class Bag(Thing):
    """`counters` gives how many there are of each colour or number."""

    counters: Mapping[Face, int] = field(hash=False)
    times: int = 1
    put_back: bool = False

    kind, most_times, fewest_kinds = "bag", 10, 1
    _part_names = (
        tr("the counter"),
        tr("the first counter"),
        tr("the second counter"),
        tr("the third counter"),
    )

    def __post_init__(self) -> None:
        whole(
            len(self.counters), tr("The number of kinds of counter"), self.fewest_kinds, MAX_KINDS
        )
        self._keep(
            counters=_amounts(self.counters, tr("The number of counters")),
            times=whole(self.times, tr("The number of draws"), 1, self.most_times),
            put_back=_yes_or_no(self.put_back),
        )
        held = whole(sum(self.counters.values()), tr("The number of counters"), 1, MAX_AMOUNT)
        if self.times > held and not self.put_back:
            raise InvalidInput(
                tr(
                    "The bag holds only {held}, so {n} can't be drawn unless they are put back.",
                    held=held,
                    n=self.times,
                )
            )

    def describe(self) -> str:
        if self.put_back:
            return trn("one counter, put back", "{n} counters, each put back", self.times)
        return trn("one counter", "{n} counters, not put back", self.times)

    def _numbered(self, n: int) -> str:
        return tr("counter {n}", n=n)

    @property
    def _ways(self) -> Mapping[Face, int]:
        return self.counters

    @property
    def _keeps_what_is_drawn(self) -> bool:
        return not self.put_back


@dataclass(frozen=True)
class Cards(Thing):
    times: int = 1
    put_back: bool = False

    kind, most_times = "cards", 10
    _part_names = tr("the card"), tr("the first card"), tr("the second card"), tr("the third card")

    def __post_init__(self) -> None:
        self._keep(
            times=whole(self.times, tr("The number of cards"), 1, self.most_times),
            put_back=_yes_or_no(self.put_back),
        )

    def describe(self) -> str:
        if self.put_back:
            return trn("one card, put back", "{n} cards, each put back", self.times)
        return trn("one card", "{n} cards, not put back", self.times)

    def _numbered(self, n: int) -> str:
        return tr("card {n}", n=n)

    @property
    def _ways(self) -> Mapping[Face, int]:
        return dict.fromkeys(PACK, 1)

    @property
    def _part(self) -> str:
        return "pack"

    @property
    def _keeps_what_is_drawn(self) -> bool:
        return not self.put_back


_KINDS = {kind.kind: kind for kind in (Dice, Coins, Spinner, Bag, Cards)}


def space_of(things: Sequence[Thing]) -> Space:
    trial = Space(*(thing.space for thing in things)).trial
    return Space.of(Trial(trial.sources, names=tuple(part_names(things))))


def python_of(things: Sequence[Thing]) -> list[str]:
    """Lines that make the space `s`, once `Space` and `die` have been imported."""
    pack = [
        f"ranks = {json.dumps(list(RANKS))}",
        f"suits = {json.dumps(list(SUITS))}",
        'pack = [f"{rank} of {suit}" for suit in suits for rank in ranks]',
    ]
    spaces = ", ".join(thing.python for thing in things)
    space = f"s = {spaces}" if len(things) == 1 else f"s = Space({spaces})"
    return [*pack, space] if any(isinstance(thing, Cards) for thing in things) else [space]


def parts_of(things: Sequence[Thing]) -> list[Thing]:
    """The thing behind each part of the trial."""
    return [thing for thing in things for _ in range(thing.times)]


def part_names(things: Sequence[Thing]) -> list[str]:
    """The second spin, and so on. Parts are numbered among all those of their kind."""
    parts = parts_of(things)
    kinds = [part.kind for part in parts]
    return [
        part.part_name(kinds[: place + 1].count(part.kind), of=kinds.count(part.kind))
        for place, part in enumerate(parts)
    ]


def shared_out(things: Sequence[Thing], outcome: Outcome) -> list[Outcome]:
    """What each thing shows. Faces that were written in code become messages."""
    pairs = zip(parts_of(things), outcome, strict=True)
    faces = (part.faces[part.faces.index(face)] for part, face in pairs)
    return [tuple(next(faces) for _ in range(thing.times)) for thing in things]


def read_things(data: object) -> tuple[Thing, ...]:
    """From a list of each one's `data`, which is not trusted."""
    if not isinstance(data, list):
        raise InvalidInput(_DAMAGED)
    whole(len(data), tr("The number of things on the table"), 1, MAX_THINGS)
    return tuple(map(read_thing, data))


def read_thing(data: object) -> Thing:
    match data:
        case {"kind": str(name), **given} if name in _KINDS:
            kind: Any = _KINDS[name]
            if set(given) == {one.name for one in fields(kind)}:
                for amounts in given.keys() & {"sectors", "counters"}:
                    given[amounts] = _read_pairs(given[amounts])
                thing: Thing = kind(*(given[one.name] for one in fields(kind)))
                return thing
    raise InvalidInput(_DAMAGED)


def things_in(trial: Trial) -> tuple[Thing, ...] | None:
    """The things that make just this trial, if there are any.

    A bag whose counters are put back is the same trial as a spinner, and is taken for one.
    """
    if trial.then or len(trial.sources) > MAX_THINGS:
        return None
    try:
        return tuple(map(_thing_in, trial.sources))
    except InvalidInput:
        return None


def checked_number(face: object) -> int:
    return whole(face, tr("The number on a sector or a counter"), 0, MAX_NUMBER)


def _thing_in(source: Source) -> Thing:
    ways, times = source.ways, source.times
    if ways == dict.fromkeys(PACK, 1):
        return Cards(times, put_back=not source.is_bag)
    if source.is_bag:
        return Bag(ways, times)
    is_fair = len(set(ways.values())) == 1
    if is_fair and set(ways) == set(COIN):
        return Coins(times)
    if is_fair and set(ways) == set(range(1, len(ways) + 1)):
        return Dice(len(ways), times)
    return Spinner(ways, times)


def _read_pairs(data: object) -> dict[Face, object]:
    amounts: dict[Face, object] = {}
    for pair in data if isinstance(data, list) else [None]:
        match pair:
            case [int(face) | str(face), amount] if face not in amounts:
                amounts[face] = amount
            case _:
                raise InvalidInput(_DAMAGED)
    return amounts


def _amounts(amounts: Mapping[Face, int], what: str) -> dict[Face, int]:
    faces = _colours_or_numbers(amounts)
    sizes = (whole(amount, what, 1, MAX_AMOUNT) for amount in amounts.values())
    return dict(zip(faces, sizes, strict=True))


def _colours_or_numbers(faces: Iterable[Face]) -> list[Face]:
    if not any(isinstance(face, str) for face in faces):
        return list(map(checked_number, faces))
    if strays := [face for face in faces if face not in _COLOURS]:
        raise InvalidInput(tr("{face} is not one of the lab’s colours.", face=quote(strays[0])))
    return [_COLOURS[face] for face in faces]


def _yes_or_no(value: object) -> bool:
    if not isinstance(value, bool):
        raise InvalidInput(_DAMAGED)
    return value
