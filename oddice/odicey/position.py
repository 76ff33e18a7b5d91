"""The start of a turn: the sea, the side to move, and which dice it may take."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from oddice.base.display import Drawable
from oddice.base.errors import IllegalMove, InvalidInput, quote
from oddice.base.messages import sentences, tr, trn
from oddice.base.words import listed
from oddice.chance.spaces.events import Event
from oddice.odicey import threats
from oddice.odicey.sea import (
    CELLS,
    DICE_A_SIDE,
    RED,
    SIDE_NAMES,
    SIDES,
    WHITE,
    Line,
    Pick,
    Sea,
    check_side,
    line_name,
    other,
)
from oddice.odicey.threats import NearLine, WinGrid
from oddice.odicey.wins import as_event

PORT = "port"
OPENING, REPLY, NORMAL, ATHENA, ZEUS = "opening", "reply", "normal", "athena", "zeus"
KINDS = (OPENING, REPLY, NORMAL, ATHENA, ZEUS)
TURN_NAMES: dict[str, str] = {
    OPENING: tr("the opening"),
    REPLY: tr("the reply"),
    NORMAL: tr("a normal turn"),
    ATHENA: tr("Athena's Aegis"),
    ZEUS: tr("Zeus' Aegis"),
}
EXAMPLE = "r1r2b3w4./...../...../...../b6.... blue normal"
MAX_TEXT = 500
_TWO_TO_PICK = tr('A pick is two dice, such as "a1 port" or "port port".')
_TWO_TO_REMOVE = tr('Athena\'s removal takes exactly two dice, such as "a1 b2".')


@dataclass(frozen=True, repr=False)
class Position(Drawable):
    """The start of a turn: the `sea`, the `side` to move ("red" or "blue") and the `kind` of turn.

    The kinds are "opening", "reply", "normal", "athena" and "zeus". Dice that are not on the sea
    are in their ports. `Position()` is the start of a game, and `parse` reads one from text.

    >>> from oddice import odicey
    >>> odicey.Position()
    Position.parse("...../...../...../...../..... red opening")
    """

    sea: Sea = Sea()  # noqa: RUF009 (a Sea is immutable)
    side: str = RED
    kind: str = OPENING

    def __post_init__(self) -> None:
        if not isinstance(self.sea, Sea):
            raise InvalidInput(f'To make a position from text, use Position.parse("{EXAMPLE}").')
        if self.side not in SIDES:
            raise InvalidInput(
                tr("The side to move is red or blue, not {given}.", given=quote(self.side))
            )
        if self.kind not in KINDS:
            raise InvalidInput(
                tr(
                    "The kind of turn is {kinds}, not {given}.",
                    kinds=listed(KINDS, "or"),
                    given=quote(self.kind),
                )
            )
        self._check_dice()

    @classmethod
    def parse(cls, text: str) -> Position:
        """From `text`: five rows from the top joined by `/`, the side to move and the turn's kind.

        >>> from oddice import odicey
        >>> position = odicey.Position.parse("r1r2b3w4./...../...../...../b6.... blue normal")
        >>> position.side, position.zeus
        ('blue', 4)
        """
        short = isinstance(text, str) and len(text) <= MAX_TEXT
        words = re.sub(r"\s*/\s*", "/", text.lower()).split() if short else []
        if len(words) != 3:
            raise InvalidInput(
                tr(
                    "{given} is not a position. Write the five rows, the side to move and the "
                    'kind of turn, as in "{example}".',
                    given=quote(text),
                    example=EXAMPLE,
                )
            )
        return cls(Sea.parse(words[0]), words[1], words[2])

    @property
    def zeus(self) -> int | None:
        """The value of Zeus' die; None before the opening."""
        return self.sea.zeus

    @property
    def is_extra_turn(self) -> bool:
        return self.kind in (ATHENA, ZEUS)

    def port(self, side: str) -> int:
        """How many dice a `side`, "red" or "blue", has in its home port.

        >>> from oddice import odicey
        >>> odicey.Position().port("red")
        12
        """
        check_side(side)
        return DICE_A_SIDE - len(self.sea.cells_of(side))

    def winning_lines(self) -> tuple[Line, ...]:
        """The complete lines, each as five cell names.

        >>> from oddice import odicey
        >>> text = "r1r2b3w4b5/...../...../...../..... blue normal"
        >>> odicey.Position.parse(text).winning_lines()
        (('a1', 'b1', 'c1', 'd1', 'e1'),)
        """
        return self.sea.winning_lines()

    def picks(self) -> tuple[Pick, ...]:
        """Each legal pair once: cells in alphabetical order, "port" last.

        >>> from oddice import odicey
        >>> position = odicey.Position.parse("r1r2b3w4./...../...../...../b6.... blue normal")
        >>> position.picks()
        (('a5', 'c1'), ('a5', 'port'), ('c1', 'port'), ('port', 'port'))
        """
        if self.kind == OPENING or self.winning_lines():
            return ()
        free = self.free_cells()
        in_port = self.port(self.side)
        pairs = list(combinations(self.sea if self.kind == ZEUS else free, 2))
        if in_port >= 1:
            pairs += [(cell, PORT) for cell in free]
        if in_port >= 2:
            pairs.append((PORT, PORT))
        return tuple(sorted(pairs))

    def free_cells(self) -> tuple[str, ...]:
        """The dice that a normal pick may lift: the side's own, and those in Zeus' favour."""
        if self.kind == REPLY:
            return ()
        zeus = self.zeus
        return tuple(
            cell
            for cell, die in self.sea.items()
            if die.colour == self.side or (die.colour != WHITE and die.value == zeus)
        )

    def removals(self) -> tuple[tuple[str, str], ...]:
        """The pairs that Athena's Aegis may send back to their port."""
        if self.kind != ATHENA or self.winning_lines():
            return ()
        return tuple(combinations(self.sea.cells_of(other(self.side)), 2))

    def check_pick(self, pick: Iterable[str]) -> Pick:
        """The `pick` as `picks` spells it, or an IllegalMove that gives the rule against it."""
        if self.kind == OPENING:
            raise IllegalMove(tr("The opening has no pick: it rolls two port dice and Zeus' die."))
        if lines := self.winning_lines():
            raise IllegalMove(tr("The game is over: {line} is complete.", line=line_name(lines[0])))
        first, second = pair = _pair(pick, _TWO_TO_PICK)
        for source in pair:
            self.check_source(source)
        if first == second and first != PORT:
            raise IllegalMove(
                tr("A pick is two different dice, but {cell} is named twice.", cell=first)
            )
        if pair.count(PORT) > self.port(self.side):
            raise IllegalMove(
                tr("The red port holds only 1 die. Pick another from the sea.")
                if self.side == RED
                else tr("The blue port holds only 1 die. Pick another from the sea.")
            )
        if second == PORT and first != PORT and first not in self.free_cells():
            raise IllegalMove(
                tr(
                    "Only Zeus' Aegis frees the {die} on {cell}, and it takes both dice from "
                    "the sea. That die can't be picked together with a port die.",
                    die=self.sea[first].name,
                    cell=first,
                )
            )
        return pair

    def check_source(self, source: str) -> None:
        """Refuse a `source`, a cell or "port", that is in no legal pick, and give the rule."""
        who = SIDE_NAMES[self.side]
        if source == PORT:
            if not self.port(self.side):
                raise IllegalMove(
                    tr("The red port is empty. Pick dice from the sea.")
                    if self.side == RED
                    else tr("The blue port is empty. Pick dice from the sea.")
                )
            return
        self._check_occupied(source, "pick")
        die = self.sea[source]
        if self.kind == REPLY:
            raise IllegalMove(
                tr("In the reply, {side} must pick two dice from the port.", side=who)
            )
        if self.kind == ZEUS or source in self.free_cells():
            return
        if die.colour == WHITE:
            raise IllegalMove(
                tr(
                    "{side} can't pick Zeus' die on {cell}. It can be picked only under Zeus' "
                    "Aegis.",
                    side=who,
                    cell=source,
                )
            )
        raise IllegalMove(
            sentences(
                tr("{side} can't pick the {die} on {cell}.", side=who, die=die.name, cell=source),
                tr(
                    "A red die is free to pick only when it matches Zeus' die, which shows "
                    "{value}.",
                    value=self.zeus,
                )
                if die.colour == RED
                else tr(
                    "A blue die is free to pick only when it matches Zeus' die, which shows "
                    "{value}.",
                    value=self.zeus,
                ),
            )
        )

    def check_removal(self, cells: Iterable[str]) -> tuple[str, str]:
        """The `cells` as `removals` spells them, or an IllegalMove that gives the rule."""
        them = other(self.side)
        if self.kind != ATHENA:
            raise IllegalMove(
                tr(
                    "Dice can be removed only under Athena's Aegis, after a double that "
                    "differs from Zeus' die. This is {turn}.",
                    turn=TURN_NAMES[self.kind],
                )
            )
        if len(there := self.sea.cells_of(them)) < 2:
            raise IllegalMove(
                trn(
                    "Athena's removal takes exactly two red dice, but the sea holds {n} red die.",
                    "Athena's removal takes exactly two red dice, but the sea holds {n} red dice.",
                    len(there),
                )
                if them == RED
                else trn(
                    "Athena's removal takes exactly two blue dice, but the sea holds {n} blue die.",
                    "Athena's removal takes exactly two blue dice, but the sea holds {n} blue "
                    "dice.",
                    len(there),
                )
            )
        pair = _pair(cells, _TWO_TO_REMOVE)
        for cell in pair:
            self._check_occupied(cell, "remove")
            if self.sea[cell].colour == WHITE:
                raise IllegalMove(tr("Athena's removal never takes Zeus' die."))
            if self.sea[cell].colour != them:
                die = self.sea[cell].name
                raise IllegalMove(
                    tr(
                        "Athena's removal takes red dice, but {cell} holds a {die}.",
                        cell=cell,
                        die=die,
                    )
                    if them == RED
                    else tr(
                        "Athena's removal takes blue dice, but {cell} holds a {die}.",
                        cell=cell,
                        die=die,
                    )
                )
        if pair[0] == pair[1]:
            raise IllegalMove(
                tr("Athena's removal takes two dice, but {cell} is named twice.", cell=pair[0])
            )
        return pair

    def win_chance(self, pick: Iterable[str]) -> Fraction:
        """The exact chance that one roll of `pick`, a pair from `picks()`, can be placed to win.

        >>> from oddice import odicey
        >>> position = odicey.Position.parse("r1r2b3w4./...../...../...../b6.... blue normal")
        >>> position.win_chance(("port", "port"))
        Fraction(11, 36)
        """
        return self.win_grid(pick).chance

    def wins(self, pick: Iterable[str]) -> Event:
        """The event that one roll of `pick` can be placed to win. Its `working()` shows why.

        >>> from oddice import odicey
        >>> position = odicey.Position.parse("r1r2b3w4./...../...../...../b6.... blue normal")
        >>> print(position.wins(("port", "port")))
        a 5 for e1
        >>> print(position.wins(("c1", "port")))
        a 3 for c1 and a 5 for e1
        """
        return as_event(self.win_grid(pick))

    def win_grid(self, pick: Iterable[str]) -> WinGrid:
        """Which of the 36 rolls of `pick`, a pair from `picks()`, win, and where the dice go.

        >>> from oddice import odicey
        >>> position = odicey.Position.parse("r1r2b3w4./...../...../...../b6.... blue normal")
        >>> position.win_grid(("port", "port")).wins[5, 2]
        (('e1', 5),)
        """
        return threats.win_grid(self.sea, self.check_pick(pick))

    def win_chances(self) -> dict[Pick, Fraction]:
        """`win_chance` for every legal pick.

        >>> from oddice import odicey
        >>> position = odicey.Position.parse("r1r2b3w4./...../...../...../b6.... blue normal")
        >>> position.win_chances()["c1", "port"]
        Fraction(1, 18)
        """
        return threats.win_chances(self.sea, self.picks())

    def best_chance(self) -> Fraction:
        """The `win_chance` of the best pick.

        >>> from oddice import odicey
        >>> position = odicey.Position.parse("r1r2b3w4./...../...../...../b6.... blue normal")
        >>> position.best_chance()
        Fraction(11, 36)
        """
        nears = self.near_lines()
        if nears and self.kind != ZEUS:
            free = self.free_cells()
            nears = tuple(near for near in nears if near.wrong.issubset(free))
        # Listing the picks is the slow part, and most positions have no line to complete.
        return threats.best_chance(nears, self.picks()) if nears else Fraction(0)

    def near_lines(self) -> tuple[NearLine, ...]:
        """The lines that are one or two dice short, and the values that they need.

        >>> from oddice import odicey
        >>> position = odicey.Position.parse("r1r2b3w4./...../...../...../b6.... blue normal")
        >>> position.near_lines()[0].needs
        (('e1', 5),)
        """
        return threats.near_lines(self.sea)

    def describe(self) -> str:
        if lines := self.winning_lines():
            state = tr("Complete: {lines}.", lines=listed(map(line_name, lines)))
        else:
            state = tr(
                "{side} to play {turn}.", side=SIDE_NAMES[self.side], turn=TURN_NAMES[self.kind]
            )
        return sentences(self.sea.describe(), state)

    def svg(self) -> str:
        from oddice.odicey.pictures import position_picture

        return position_picture(self)

    def _check_occupied(self, cell: str, verb: str) -> None:
        check_cell(cell)
        if cell not in self.sea:
            raise IllegalMove(
                tr("There is no die on {cell} to pick.", cell=cell)
                if verb == "pick"
                else tr("There is no die on {cell} to remove.", cell=cell)
            )

    def _check_dice(self) -> None:
        for side in SIDES:
            if self.port(side) < 0:
                count = len(self.sea.cells_of(side))
                raise InvalidInput(
                    tr(
                        "The sea holds {count} red dice, but a side has only {most}.",
                        count=count,
                        most=DICE_A_SIDE,
                    )
                    if side == RED
                    else tr(
                        "The sea holds {count} blue dice, but a side has only {most}.",
                        count=count,
                        most=DICE_A_SIDE,
                    )
                )
        if self.kind == OPENING:
            if self.sea:
                raise InvalidInput(
                    tr(
                        "The opening is played on an empty sea. With dice on it, the kind of "
                        "turn is reply, normal, athena or zeus."
                    )
                )
            return
        whites = len(self.sea.cells_of(WHITE))
        # A game can end with Zeus' die still in hand.
        if whites > 1 or (whites == 0 and not self.winning_lines()):
            raise InvalidInput(
                tr(
                    "After the opening the sea holds exactly one white die, Zeus' die, but "
                    "this has {count}.",
                    count=whites,
                )
                if whites
                else tr(
                    "After the opening the sea holds exactly one white die, Zeus' die, but "
                    "this has none."
                )
            )
        if self.kind == REPLY and self.port(self.side) < 2 and not self.winning_lines():
            count = self.port(self.side)
            raise InvalidInput(
                tr("The reply rolls two dice from the red port, which holds {count}.", count=count)
                if self.side == RED
                else tr(
                    "The reply rolls two dice from the blue port, which holds {count}.", count=count
                )
            )

    def __str__(self) -> str:
        return f"{self.sea} {self.side} {self.kind}"

    def __repr__(self) -> str:
        return f'Position.parse("{self}")'


def check_cell(cell: str) -> None:
    if cell not in CELLS:
        raise IllegalMove(
            tr(
                "{given} is not a cell. A cell is a column from a to e and a row from 1 to 5, "
                "such as c3.",
                given=quote(cell),
            )
        )


def _pair(given: Iterable[str], rule: str) -> tuple[str, str]:
    if isinstance(given, str):
        given = given.replace(",", " ").split()
    words = sorted(str(w).strip().lower() for w in given) if isinstance(given, Iterable) else []
    if len(words) != 2:
        raise IllegalMove(rule)
    return words[0], words[1]
