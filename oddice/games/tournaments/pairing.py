"""Who meets whom in a round: players on like points who have not yet met."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import TypeAlias

Player: TypeAlias = int | None
"""None is the computer."""
Pair: TypeAlias = tuple[Player, Player]
"""In seat order."""

_TRIES = 2000


def pairings(ranked: Sequence[int], earlier: Sequence[Pair]) -> list[Pair]:
    """`ranked` has the leader first. An odd one out comes from its end, and meets the computer."""
    players: list[Player] = [None, *reversed(ranked)] if len(ranked) % 2 else [*ranked]
    met = Counter(frozenset(pair) for pair in earlier)
    attempts = (_match(players, met, repeats, iter(range(_TRIES))) for repeats in count())
    pairs = next(found for found in attempts if found is not None)
    begun = Counter(first for first, _ in earlier)
    return [
        (second, first) if first is None or begun[first] > begun[second] else (first, second)
        for first, second in pairs
    ]


def _match(
    players: list[Player], met: Counter[frozenset[Player]], repeats: int, tries: Iterator[int]
) -> list[Pair] | None:
    """Pairs with at most so many `repeats`, if they are found before the `tries` run out."""
    if not players:
        return []
    first, *others = players
    for second in others:
        if (times := met[frozenset((first, second))]) > repeats:
            continue
        if next(tries, None) is None:
            return None
        rest = _match([one for one in others if one != second], met, repeats - times, tries)
        if rest is not None:
            return [(first, second), *rest]
    return None
