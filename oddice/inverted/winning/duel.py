"""The exact ending of a game for two, with both playing to win.

What is still to come depends on each card's open boxes, on its bonuses that can still be won, and
on the lead. A pass forward lists the positions that can arise and are undecided, and a pass back
solves a turn for each. Both go in short steps, so that a page can take a few at a time.
"""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from oddice.inverted.card import Card
from oddice.inverted.rules import BOXES, Rules
from oddice.inverted.solver import hands
from oddice.inverted.solver.hands import Array
from oddice.inverted.solver.induction import endings_of

MOST_OPEN = 6
KEPT = 64
"""How many solved endings are remembered. The largest takes about a megabyte."""

_BATCH = 512
_PROSPECTS = 256
"""More than can follow from one card: six boxes over three live groups make 216."""


class Prospect(NamedTuple):
    """All of a card that matters from here on, apart from its total."""

    open: frozenset[int]
    live: frozenset[range]

    @classmethod
    def of(cls, card: Card) -> Prospect:
        bonuses = zip(card.rules.groups, card.bonuses, strict=True)
        live = (group for group, bonus in bonuses if bonus is None and card.rules.bonus)
        return cls(card.open, frozenset(live))

    def score(self, box: int) -> Prospect:
        rest = self.open - {box}
        return Prospect(rest, frozenset(g for g in self.live if not rest.isdisjoint(g)))

    def cross(self, box: int) -> Prospect:
        return Prospect(self.open - {box}, frozenset(g for g in self.live if box not in g))

    def most(self, rules: Rules) -> int:
        """The most points that the card can still gain."""
        return sum(self.open) + rules.bonus * len(self.live)


class _Side:
    """Every prospect that can follow from one card, numbered, and the steps between them."""

    def __init__(self, card: Card) -> None:
        self.boxes = np.array(sorted(card.open), int)
        prospects = [Prospect.of(card)]
        self.numbers = {prospects[0]: 0}
        # For scoring and for crossing out, each box and each prospect; -1 if the box is closed.
        self.following = np.full((2, len(self.boxes), _PROSPECTS), -1)
        for number, prospect in enumerate(prospects):
            for row, box in enumerate(self.boxes.tolist()):
                if box in prospect.open:
                    for way, after in enumerate((prospect.score(box), prospect.cross(box))):
                        if after not in self.numbers:
                            self.numbers[after] = len(prospects)
                            prospects.append(after)
                        self.following[way, row, number] = self.numbers[after]
        self.most = np.array([prospect.most(card.rules) for prospect in prospects])


def _key(first: Array, second: Array, lead: Array) -> Array:
    key: Array = (lead * _PROSPECTS + first) * _PROSPECTS + second
    return key


def _parts(keys: Array) -> tuple[Array, Array, Array]:
    rest, second = np.divmod(keys, _PROSPECTS)
    lead, first = np.divmod(rest, _PROSPECTS)
    return first, second, lead


def _turns_left(cards: Sequence[Card]) -> int:
    """Even when the first player is to move, and odd when the second is."""
    return len(cards[0].open) + len(cards[1].open)


class Duel:
    """The first player's chance in each position that can follow from two cards."""

    def __init__(self, cards: Sequence[Card]) -> None:
        self._rules, self._sides = cards[0].rules, (_Side(cards[0]), _Side(cards[1]))
        self._start = _turns_left(cards)
        # By the number of turns left: the undecided positions in order, and their chances.
        self._keys = {self._start: self._undecided(self._key_of(cards))}
        self._chances: dict[int, Array] = {}
        self._solving, self._done = 0, 0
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
        side, own = self._sides[turns % 2], (first, second)[turns % 2]
        following = side.following[:, :, own]
        is_open, following = following >= 0, np.maximum(following, 0)
        gains = side.most[own] - side.most[following]
        gains[1] = 0
        if turns % 2:
            return _key(first, following, lead - gains), is_open
        return _key(following, second, lead + gains), is_open

    def _after(self, turns: int, keys: Array) -> tuple[Array, Array]:
        following, is_open = self._following(turns, keys)
        won, lost = self._verdicts(following)
        chances, undecided = won.astype(float), is_open & ~(won | lost)
        places = np.searchsorted(self._keys[turns - 1], following[undecided])
        chances[undecided] = self._chances[turns - 1][places]
        both = np.full((2, len(BOXES), len(keys)), -1.0)
        own = 1 - chances if turns % 2 else chances
        both[:, self._sides[turns % 2].boxes - 1] = np.where(is_open, own, -1)
        return both[0], both[1]

    def _solve_batch(self) -> None:
        turns, keys = self._solving, self._keys[self._solving]
        # With no turn left, the only undecided position is a tie.
        chances = self._chances.setdefault(turns, np.full(len(keys), 0.5))
        batch = slice(self._done, self._done + _BATCH)
        if turns and len(keys):
            endings = endings_of(*self._after(turns, keys[batch]))
            own = hands.of(self._rules.dice).turn_value(endings, self._rules.rolls).clip(0, 1)
            chances[batch] = 1 - own if turns % 2 else own
        is_last = batch.stop >= len(keys)
        self._done, self._solving = (0, turns + 1) if is_last else (batch.stop, turns)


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
