"""One turn, move by move: pick, roll, place, and what comes next."""

from __future__ import annotations

import re
from typing import NamedTuple

from oddice.base.errors import IllegalMove, quote
from oddice.base.messages import tr
from oddice.base.words import listed
from oddice.games.game import Move
from oddice.odicey.position import (
    ATHENA,
    NORMAL,
    OPENING,
    PORT,
    REPLY,
    ZEUS,
    Position,
    check_cell,
)
from oddice.odicey.sea import CELLS, DICE, SIDE_NAMES, SIDES, WHITE, Die, Sea, other

PICK, ROLL, PLACE, OVER = "pick", "roll", "place", "over"


class Turn(NamedTuple):
    """Where a game stands: the position in which the turn began, and what has happened since."""

    position: Position
    sea: Sea
    phase: str
    played: tuple[int, ...] = (0, 0)  # turns finished by red and by blue, less extra ones
    pick: tuple[str, ...] = ()
    lifted: tuple[str, ...] = ()
    rolled: tuple[Die, ...] = ()
    hand: tuple[Die, ...] = ()

    @classmethod
    def begin(cls, position: Position, played: tuple[int, ...] = (0, 0)) -> Turn:
        if position.kind == OPENING:
            colours = (position.side, position.side, WHITE)
            return cls(position, position.sea, ROLL, played, lifted=colours)
        return cls(position, position.sea, PICK, played)

    def cells_for(self, die: Die) -> tuple[str, ...]:
        """Where a die in hand may go: any empty cell, or a switch by Hermes' trick."""
        if self.phase != PLACE or die not in self.hand:
            return ()
        if self.position.kind == OPENING:
            return self.sea.empty_cells
        sea = self.sea
        return tuple(
            cell
            for cell in CELLS
            if cell not in sea or (sea[cell].value == die.value and sea[cell] != die)
        )

    def legal_moves(self) -> tuple[Move, ...]:
        if self.phase == PICK:
            moves = [Move.of("pick", *pair) for pair in self.position.picks()]
            moves += [Move.of("remove", *pair) for pair in self.position.removals()]
            if self.position.is_extra_turn:
                moves.append(Move("pass"))
            return tuple(moves)
        return tuple(
            Move(f"place {die} {cell}")
            for die in dict.fromkeys(self.hand)
            for cell in self.cells_for(die)
        )

    def step(self, move: Move) -> tuple[Move, Turn]:
        """The move in its standard spelling and the turn after it."""
        if move.verb == "roll":
            dice = tuple(map(Die, self.lifted, move.values))
            after = self._replace(phase=PLACE, lifted=(), rolled=dice, hand=dice)
            return Move.of("roll", *move.values), after
        who = SIDE_NAMES[self.position.side]
        if self.phase == PLACE and move.verb != "place":
            raise IllegalMove(
                tr(
                    "{side} can't {verb} now. The turn goes on until the hand is empty, and it "
                    "holds {dice}.",
                    side=who,
                    verb=move.verb,
                    dice=self._hand_in_words(),
                )
            )
        if self.phase == PICK and move.verb == "place":
            raise IllegalMove(
                tr("{side} has no dice in hand. First pick two dice and roll them.", side=who)
            )
        rule = {"pick": self._pick, "place": self._place, "remove": self._remove}
        return rule.get(move.verb, self._pass)(_words(move))

    def _pick(self, words: list[str]) -> tuple[Move, Turn]:
        pick = self.position.check_pick(words)
        lifted = tuple(self.position.side if s == PORT else self.sea[s].colour for s in pick)
        after = self._replace(sea=self.sea.without(pick), phase=ROLL, pick=pick, lifted=lifted)
        return Move.of("pick", *pick), after

    def _remove(self, words: list[str]) -> tuple[Move, Turn]:
        cells = self.position.check_removal(words)
        return Move.of("remove", *cells), self._hand_over(self.sea.without(cells))

    def _pass(self, words: list[str]) -> tuple[Move, Turn]:
        if not self.position.is_extra_turn:
            raise IllegalMove(tr("Only an extra turn, earned by a double, may be declined."))
        if words:
            raise IllegalMove(tr('To decline the extra turn, play "pass" with nothing after it.'))
        return Move("pass"), self._hand_over(self.sea)

    def _place(self, words: list[str]) -> tuple[Move, Turn]:
        die, cell = self._check_placement(words)
        hand = list(self.hand)
        hand.remove(die)
        if cell in self.sea:
            hand.append(self.sea[cell])
        after = self._replace(sea=self.sea.put(cell, die), hand=tuple(hand))
        return Move.of("place", die, cell), after._settled()

    def _check_placement(self, words: list[str]) -> tuple[Die, str]:
        if len(words) != 2:
            raise IllegalMove(tr('Name a die from the hand and a cell, as in "place r3 c3".'))
        name, cell = words
        # Where both words could be either, as in "b3 b1", the die comes first.
        if (name not in DICE or cell not in CELLS) and cell in DICE and name in CELLS:
            name, cell = cell, name
        die = DICE.get(name)
        if die is None or die not in self.hand:
            hand = self._hand_in_words()
            if die:
                raise IllegalMove(
                    tr("There is no {die} in hand. The hand holds {dice}.", die=die.name, dice=hand)
                )
            raise IllegalMove(
                tr(
                    "{given} is not a die in hand. The hand holds {dice}.",
                    given=quote(name),
                    dice=hand,
                )
            )
        check_cell(cell)
        if cell in self.cells_for(die):
            return die, cell
        there = self.sea[cell]
        if self.position.kind == OPENING:
            rule = tr("No switch is allowed in the opening, so choose an empty cell.")
        elif there == die:
            rule = tr("A die can't be switched with its exact twin, as that would change nothing.")
        else:
            rule = tr(
                "A die goes on an empty cell, or by Hermes' trick on a die of the same value."
            )
        raise IllegalMove(
            tr(
                "The {die} can't go on {cell}, which holds a {other}. {rule}",
                die=die.name,
                cell=cell,
                other=there.name,
                rule=rule,
            )
        )

    def _settled(self) -> Turn:
        position = self.position
        if self.sea.winning_lines():
            final = Position(self.sea, position.side, position.kind)
            return self._replace(position=final, phase=OVER)
        if self.hand:
            return self
        if position.kind == OPENING:
            return self._hand_over(self.sea, REPLY)
        first, second = self.rolled
        if first.value != second.value:
            return self._hand_over(self.sea)
        aegis = ZEUS if first.value == self.sea.zeus else ATHENA
        return Turn.begin(Position(self.sea, position.side, aegis), self.played)

    def _hand_over(self, sea: Sea, kind: str = NORMAL) -> Turn:
        mover = self.position.side
        played = tuple(n + (side == mover) for n, side in zip(self.played, SIDES, strict=True))
        return Turn.begin(Position(sea, other(mover), kind), played)

    def _hand_in_words(self) -> str:
        return listed(tr("a {die} ({code})", die=die.name, code=die) for die in self.hand)


def _words(move: Move) -> list[str]:
    """The dice and cells of a move, however they are spaced."""
    packed = "".join(move.words)
    tokens = re.findall(r"port|[a-z][0-9]", packed)
    return tokens if "".join(tokens) == packed else list(move.words)
