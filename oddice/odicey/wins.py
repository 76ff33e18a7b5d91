"""Winning on one roll, as an event of two dice that can show its working."""

from functools import reduce

from oddice.base.messages import tr
from oddice.chance.distribution import die
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.space import Space
from oddice.odicey.threats import Needs, WinGrid

_ROLL = Space(die(6), times=2)


def as_event(grid: WinGrid) -> Event:
    """Its words say where each die goes. Ways that add no winning roll are left out."""
    ways = sorted(set(grid.wins.values()), key=lambda needs: (len(needs), needs))
    if not ways:
        return _ROLL[0].isin([]).named(tr("a roll that completes a line"))
    return reduce(_either, map(_rolling, ways))


def _either(one: Event, other: Event) -> Event:
    return (one | other).named(tr("{one}, or {other}", one=one.describe(), other=other.describe()))


def _rolling(needs: Needs) -> Event:
    if len(needs) == 1:
        return _die_for(*needs[0])
    (cell, value), (other_cell, other_value) = needs
    if value != other_value:
        return _die_for(cell, value) & _die_for(other_cell, other_value)
    name = tr("a double {value} for {one} and {other}", value=value, one=cell, other=other_cell)
    return (_ROLL.count(value) == 2).named(name)


def _die_for(cell: str, value: int) -> Event:
    return (_ROLL.count(value) >= 1).named(tr("a {value} for {cell}", value=value, cell=cell))
