"""The exact ending of a game for two, with both playing to win.

What is still to come depends on each card's open boxes, on its bonuses that can still be won, and
on the lead. A pass forward lists the positions that can arise and are undecided, and a pass back
solves a turn for each. Both go in short steps, so that a page can take a few at a time.
"""

from __future__ import annotations

import threading
from collections.abc import Sequence

import numpy as np

from oddice.inverted.card import Card
from oddice.inverted.odds import hands
from oddice.inverted.odds.hands import Array
from oddice.inverted.solver.induction import endings_of
from oddice.inverted.winning.prospects import MOST_OPEN, MOST_PROSPECTS, Prospect, Prospects

KEPT = 64
"""How many solved endings are remembered. The largest takes about a megabyte."""

_BATCH = 512


def _key(first: Array, second: Array, lead: Array) -> Array:
    key: Array = (lead * MOST_PROSPECTS + first) * MOST_PROSPECTS + second
    return key


def _parts(keys: Array) -> tuple[Array, Array, Array]:
    rest, second = np.divmod(keys, MOST_PROSPECTS)
    lead, first = np.divmod(rest, MOST_PROSPECTS)
    return first, second, lead


def _turns_left(cards: Sequence[Card]) -> int:
    """Even when the first player is to move, and odd when the second is."""
    return len(cards[0].open) + len(cards[1].open)


class Duel:
    """The first player's chance in each position that can follow from two cards."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self._rules, self._sides = cards[0].rules, (Prospects(cards[0]), Prospects(cards[1]))
        self._start = _turns_left(cards)
        # By the number of turns left: the undecided positions in order, and their chances.
        self._keys = {self._start: self._undecided(self._key_of(cards))}
        self._chances: dict[int, Array] = {}
        self._solving, self._done = 0, 0
        self._seen: dict[bytes, float] = {}
        self._lock = threading.Lock()

    @property
    def is_solved(self) -> bool:
        return self._solving > self._start

    def covers(self, cards: Sequence[Card]) -> bool:
        if cards[0].rules != self._rules or (keys := self._keys.get(_turns_left(cards))) is None:
            return False
        key = self._key_of(cards)
        return len(key) > 0 and bool(np.isin(self._undecided(key), keys).all())

    def step(self) -> None:
        """A few milliseconds of the work. If it is interrupted, the next step does it again."""
        with self._lock:
            if (turns := min(self._keys)) > 0:
                following, is_open = self._following(turns, self._keys[turns])
                self._keys[turns - 1] = np.unique(self._undecided(following[is_open]))
            elif not self.is_solved:
                self._solve_batch()

    def solve(self) -> None:
        while not self.is_solved:
            self.step()

    def after(self, cards: Sequence[Card]) -> tuple[Array, Array]:
        """The mover's chance after scoring each box and after crossing it; -1 if it is closed."""
        self.solve()
        return self._after(_turns_left(cards), self._key_of(cards))

    def _key_of(self, cards: Sequence[Card]) -> Array:
        """Empty if a card can't follow from the start."""
        first, second = (self._sides[s].numbers.get(Prospect.of(cards[s])) for s in (0, 1))
        if first is None or second is None:
            return np.zeros(0, np.int64)
        return _key(*np.array([[first], [second], [cards[0].total - cards[1].total]], np.int64))

    def _verdicts(self, keys: Array) -> tuple[Array, Array]:
        """Whether the first player is sure to win, and whether they are sure to lose."""
        first, second, lead = _parts(keys)
        return lead > self._sides[1].most[second], -lead > self._sides[0].most[first]

    def _undecided(self, keys: Array) -> Array:
        won, lost = self._verdicts(keys)
        undecided: Array = keys[~(won | lost)]
        return undecided

    def _following(self, turns: int, keys: Array) -> tuple[Array, Array]:
        """The position after each way to end the turn, and whether that way is open."""
        first, second, lead = _parts(keys)
        following, gains, is_open = self._sides[turns % 2].steps((first, second)[turns % 2])
        if turns % 2:
            return _key(first, following, lead - gains), is_open
        return _key(following, second, lead + gains), is_open

    def _after(self, turns: int, keys: Array) -> tuple[Array, Array]:
        following, is_open = self._following(turns, keys)
        won, lost = self._verdicts(following)
        chances, undecided = won.astype(float), is_open & ~(won | lost)
        places = np.searchsorted(self._keys[turns - 1], following[undecided])
        chances[undecided] = self._chances[turns - 1][places]
        return self._sides[turns % 2].by_box(1 - chances if turns % 2 else chances, is_open)

    def _solve_batch(self) -> None:
        turns, keys = self._solving, self._keys[self._solving]
        # With no turn left, the only undecided position is a tie.
        chances = self._chances.setdefault(turns, np.full(len(keys), 0.5))
        batch = slice(self._done, self._done + _BATCH)
        if turns and len(keys):
            own = self._turn_values(endings_of(*self._after(turns, keys[batch])))
            chances[batch] = 1 - own if turns % 2 else own
        if batch.stop < len(keys):
            self._done = batch.stop
        else:
            self._done, self._solving, self._seen = 0, turns + 1, {}

    def _turn_values(self, endings: Array) -> Array:
        """Many positions have the same endings, and each such turn is solved only once."""
        names = [column.tobytes() for column in np.ascontiguousarray(endings.T)]
        if new := {name: place for place, name in enumerate(names) if name not in self._seen}:
            unseen = endings.take(list(new.values()), axis=1)
            values = hands.of(self._rules.dice).turn_value(unseen, self._rules.rolls)
            self._seen.update(zip(new, values.clip(0, 1).tolist(), strict=True))
        return np.array([self._seen[name] for name in names])


class _Duels:
    """The endings that were last asked for. Any game that reaches one of them shares it."""

    def __init__(self) -> None:
        self._duels: list[Duel] = []
        self._lock = threading.Lock()

    def solved(self, cards: Sequence[Card]) -> Duel | None:
        """It starts nothing, and changes nothing."""
        return next((d for d in list(self._duels) if d.is_solved and d.covers(cards)), None)

    def covering(self, cards: Sequence[Card]) -> Duel:
        """A solved one if there is one, or else one that is begun, or else a new one."""
        with self._lock:
            begun = (duel for duel in self._duels if duel.covers(cards))
            duel = self.solved(cards) or next(begun, None) or Duel(cards)
            self._duels = [duel, *(other for other in self._duels if other is not duel)][:KEPT]
            return duel

    def forget(self) -> None:
        self._duels = []


DUELS = _Duels()


def is_duel(cards: Sequence[Card]) -> bool:
    """Whether the chances from these cards are worked out exactly."""
    return len(cards) == 2 and all(len(card.open) <= MOST_OPEN for card in cards)
