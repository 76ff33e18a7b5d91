"""A game of Inverted Dice: one card a player, and a round for each box."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from functools import cache, lru_cache
from itertools import combinations
from types import MappingProxyType
from typing import Any, NamedTuple, Self

from oddice.base.display import Cell, Drawable
from oddice.base.errors import IllegalMove, InvalidInput, quote
from oddice.base.messages import sentences, tr
from oddice.base.words import listed
from oddice.games.game import BaseGame, Move
from oddice.games.names import check_names
from oddice.games.registry import register
from oddice.inverted.card import Card
from oddice.inverted.rules import (
    NUMBER_WORDS,
    PUBLISHED,
    QUICK,
    SPRINT,
    Rules,
    boxes_in_words,
    check_rules,
    rules_in_words,
)
from oddice.inverted.scoring import score

MAX_PLAYERS = 5
_VARIANTS = {"quick": QUICK, "sprint": SPRINT}
_TITLE, _PLAYER = tr("Inverted Dice"), tr("Player")
_LAST_ROLLS = {
    1: tr("first roll"),
    2: tr("second roll"),
    3: tr("third roll"),
    4: tr("fourth roll"),
    5: tr("fifth roll"),
}


class Turn(NamedTuple):
    cards: tuple[Card, ...]
    seat: int = 0
    rolls: int = 0
    dice: tuple[int, ...] = ()  # only the kept ones while a roll is awaited


@cache
def keeps(dice: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """Each distinct set of dice that may be kept from these."""
    kept = (combinations(sorted(dice), size) for size in range(len(dice)))
    return tuple(dict.fromkeys(keep for size in kept for keep in size))


@lru_cache(maxsize=256)
def _keeping(dice: tuple[int, ...]) -> tuple[Move, ...]:
    return tuple(Move.of("keep", *keep) for keep in keeps(dice))


def moves_for(card: Card, dice: tuple[int, ...], rerolls: int) -> tuple[Move, ...]:
    scoring = (Move("score"),) if score(dice) in card.open else ()
    if rerolls:
        return (*scoring, *_keeping(dice))
    return scoring or tuple(Move.of("cross", box) for box in sorted(card.open))


def _full_title(rules: Rules) -> str:
    if rules.is_published:
        return _TITLE
    if rules == QUICK:
        return tr("Inverted Dice (our quick game)")
    if rules == SPRINT:
        return tr("Inverted Dice (our sprint)")
    return tr("Inverted Dice ({rules})", rules=rules.describe())


@register
class Game(Drawable, BaseGame[Turn]):
    """A game of Inverted Dice for 1 to 5 `players`, given by name.

    `cards` starts it from cards that are partly filled, one for each player. The `rules` are
    those of the cards, or else the published ones, unless given.

    >>> from oddice import inverted
    >>> game = inverted.Game(["Ada", "Ben"]).play("roll 2 3 5 5 6").play("score")
    >>> game.player, game.cards[0].total
    ('Ben', 5)
    """

    kind = "inverted-dice"
    title = _TITLE
    player_counts = range(1, MAX_PLAYERS + 1)
    verbs = ("roll", "keep", "score", "cross")
    variants = MappingProxyType({name: _full_title(rules) for name, rules in _VARIANTS.items()})

    def __init__(
        self,
        players: Iterable[str] = (_PLAYER,),
        cards: Iterable[Card] | None = None,
        rules: Rules | None = None,
    ) -> None:
        names = check_names(players)
        if len(names) not in self.player_counts:
            raise InvalidInput(
                tr("Inverted Dice is for 1 to 5 players, not {count}.", count=len(names))
            )
        if isinstance(cards, Rules):
            raise InvalidInput("Give the rules by name, as in Game(players, rules=rules).")
        empty = Card(rules=PUBLISHED if rules is None else check_rules(rules))
        start = tuple(cards) if isinstance(cards, Iterable) else (cards or empty,) * len(names)
        if len(start) != len(names) or not all(isinstance(card, Card) for card in start):
            raise InvalidInput(tr("Give one Card for each player."))
        rules = rules or start[0].rules
        for name, card in zip(names, start, strict=True):
            if card.rules != rules:
                raise InvalidInput(
                    f"The cards of a game share its rules ({rules.describe()!s}), but the card of "
                    f"{name!s} has others ({card.rules.describe()!s}). Use Card(..., rules=rules)."
                )
        if len({len(card.open) for card in start}) > 1 or start[0].is_finished:
            raise InvalidInput(tr("Starting cards need equal numbers of open boxes, at least one."))
        super().__init__(names, Turn(start))

    @classmethod
    def for_players(cls, players: list[str]) -> Self:
        """A game from empty cards, with `players` in seat order.

        >>> from oddice import inverted
        >>> inverted.Game.for_players(["Ada", "Ben"]).totals
        (0, 0)
        """
        return cls(players)

    @classmethod
    def for_variant(cls, players: list[str], variant: object) -> Self:
        """The game for these `players` whose `variant` is "quick" or "sprint".

        >>> from oddice import inverted
        >>> inverted.Game.for_variant(["Ada"], "sprint").rounds
        5
        """
        if not isinstance(variant, str) or variant not in _VARIANTS:
            return super().for_variant(players, variant)
        return cls(players, rules=_VARIANTS[variant])

    @property
    def house_rules(self) -> dict[str, Any]:
        rules = self.rules
        return {} if rules.is_published else asdict(rules) | {"boxes": list(rules.boxes)}

    @classmethod
    def title_under(cls, house_rules: Mapping[str, Any]) -> str:
        """The `full_title` of a game with these `house_rules`.

        >>> from oddice import inverted
        >>> inverted.Game.title_under(inverted.Game(rules=inverted.SPRINT).house_rules)
        'Inverted Dice (our sprint)'
        """
        return _full_title(_saved_rules(house_rules) if house_rules else PUBLISHED)

    @property
    def rules(self) -> Rules:
        return self._start.cards[0].rules

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(card.total for card in self.cards)

    @property
    def cards(self) -> tuple[Card, ...]:
        return self._state.cards

    @property
    def card(self) -> Card:
        """The card of the player to move."""
        return self.cards[self.seat]

    @property
    def seat(self) -> int:
        return self._state.seat

    @property
    def dice(self) -> tuple[int, ...]:
        """The dice on the table, ascending; while a roll is awaited, the kept ones."""
        return self._state.dice

    @property
    def result(self) -> int | None:
        """What the dice make; None while a roll is awaited."""
        return score(self.dice) if len(self.dice) == self.rules.dice else None

    @property
    def rolls(self) -> int:
        """How many rolls this turn has had."""
        return self._state.rolls

    @property
    def rerolls(self) -> int:
        """How many rolls this turn has left."""
        return self.rules.rolls - self.rolls

    @property
    def rounds(self) -> int:
        """There is a round for each box on the card."""
        return len(self.rules.boxes)

    @property
    def round(self) -> int:
        return min(self.rounds, self.rounds - len(self.card.open) + 1)

    @property
    def dice_to_roll(self) -> int:
        return 0 if self.is_over else self.rules.dice - len(self.dice)

    @property
    def is_over(self) -> bool:
        return self.cards[-1].is_finished

    @property
    def winners(self) -> tuple[str, ...]:
        if not self.is_over:
            return ()
        totals = dict(zip(self.players, self.totals, strict=True))
        return tuple(name for name, total in totals.items() if total == max(totals.values()))

    def legal_moves(self) -> tuple[Move, ...]:
        """The decisions on offer; empty at a roll and at the end.

        >>> from oddice import inverted
        >>> inverted.Game(["Ada"]).play("roll 6 6 6 6 6").legal_moves()
        ('score', 'keep', 'keep 6', 'keep 6 6', 'keep 6 6 6', 'keep 6 6 6 6')
        """
        if len(self.dice) < self.rules.dice:
            return ()
        return moves_for(self.card, self.dice, self.rerolls)

    def describe(self) -> str:
        if self.is_over:
            stage = tr("Won by {winners}.", winners=listed(self.winners))
        else:
            stage = tr("Round {round}, {name} to move.", round=self.round, name=self.player)
        cards = (
            tr("{name}: {card}", name=name, card=card.describe_boxes())
            for name, card in zip(self.players, self.cards, strict=True)
        )
        return sentences(
            not self.rules.is_published and rules_in_words(self.rules),
            stage,
            bool(self.dice) and tr("The dice show {faces}.", faces=listed(self.dice)),
            *cards,
        )

    def svg(self) -> str:
        from oddice.inverted.pictures import game_picture

        return game_picture(self)

    def _step(self, state: Turn, move: Move) -> tuple[Move, Turn]:
        if move.verb == "roll":
            dice = tuple(sorted(state.dice + move.values))
            return Move.of("roll", *move.values), state._replace(dice=dice, rolls=state.rolls + 1)
        if move.verb == "keep":
            kept = self._check_keep(move.values)
            return Move.of("keep", *kept), state._replace(dice=kept)
        if move.verb == "score":
            return Move("score"), self._end_turn(self.card.score(self._check_score(move)))
        box = self._check_cross(move.values)
        return Move.of("cross", box), self._end_turn(self.card.cross(box))

    def _check_keep(self, values: tuple[int, ...]) -> tuple[int, ...]:
        if not self.rerolls:
            raise IllegalMove(_no_reroll_left(self.rules.rolls))
        if len(values) >= self.rules.dice:
            most = NUMBER_WORDS[self.rules.dice - 1]
            raise IllegalMove(
                tr("A reroll takes at least one die, so keep at most {most}.", most=most)
            )
        if Counter(values) - Counter(self.dice):
            kept = listed(map(quote, values))
            raise IllegalMove(
                tr(
                    "{name} can't keep {kept}: the dice are {faces}.",
                    name=self.player,
                    kept=kept,
                    faces=listed(self.dice),
                )
            )
        return tuple(sorted(values))

    def _check_score(self, move: Move) -> int:
        result = score(self.dice)
        if move.words:
            raise IllegalMove(
                tr('Only the result can be scored: play "score" with nothing after it.')
            )
        if result not in self.rules.boxes:
            raise IllegalMove(
                tr("The result is {result}, but the card has no box {result}.", result=result)
            )
        if result in self.card.scored:
            raise IllegalMove(
                tr("The result is {result}, but that box is already scored.", result=result)
            )
        if result in self.card.crossed:
            raise IllegalMove(
                tr("The result is {result}, but that box is already crossed out.", result=result)
            )
        return result

    def _check_cross(self, values: tuple[int, ...]) -> int:
        last, boxes = _LAST_ROLLS[self.rules.rolls], self.rules.boxes
        if self.rerolls:
            raise IllegalMove(
                # Translators: {last_roll} is like "third roll".
                tr("A box can be crossed out only after a {last_roll} that fails.", last_roll=last)
            )
        if self.result in self.card.open:
            raise IllegalMove(
                # Translators: {last_roll} is like "third roll".
                tr(
                    "The {last_roll} made {result}, an open box, so it must score.",
                    last_roll=last,
                    result=self.result,
                )
            )
        if len(values) != 1 or values[0] not in boxes:
            raise IllegalMove(
                # Translators: "cross" is typed in English. {boxes} is like "boxes 6 to 15".
                tr(
                    'Name one box to cross out, as in "cross {box}". The card has {boxes}.',
                    box=boxes[-1],
                    boxes=boxes_in_words(boxes),
                )
            )
        if values[0] not in self.card.open:
            raise IllegalMove(
                tr("Box {box} is not open, so it can't be crossed out.", box=values[0])
            )
        return values[0]

    def _end_turn(self, card: Card) -> Turn:
        cards = (*self.cards[: self.seat], card, *self.cards[self.seat + 1 :])
        return Turn(cards, self.seat if cards[-1].is_finished else (self.seat + 1) % len(cards))

    def _facts(self, after: Self) -> dict[str, Cell]:
        shown = after if self.awaits_roll else self
        return {
            "round": self.round,
            "dice": " ".join(map(str, shown.dice)),
            "result": shown.result,
            "total": after.cards[self.seat].total,
        }

    def _setup(self) -> dict[str, Any]:
        cards = self._start.cards
        setup = {
            "cards": [{"scored": sorted(c.scored), "crossed": sorted(c.crossed)} for c in cards]
        }
        return setup if self.rules.is_published else {"rules": asdict(self.rules), **setup}

    @property
    def _save_version(self) -> int:
        return 1 if self.rules.is_published else 2

    @classmethod
    def _from_setup(cls, players: list[str], setup: Mapping[str, Any]) -> Self:
        cards = setup.get("cards")
        if not isinstance(cards, list) or not all(isinstance(card, dict) for card in cards):
            raise InvalidInput(tr("Its starting cards are missing or malformed."))
        rules = _saved_rules(setup["rules"]) if "rules" in setup else PUBLISHED
        return cls(players, [Card(one.get("scored"), one.get("crossed"), rules) for one in cards])

    def __repr__(self) -> str:
        usual = super().__repr__()
        return usual if self.rules.is_published else f"{usual[:-1]}, under {self.rules}>"


def _saved_rules(saved: object) -> Rules:
    if not isinstance(saved, dict) or saved.keys() != asdict(PUBLISHED).keys():
        raise InvalidInput(tr("Its rules must give the dice, rolls, bonus and boxes, and no more."))
    return Rules(**saved)


def _no_reroll_left(rolls: int) -> str:
    if rolls == 1:
        return tr("These rules allow only one roll in a turn, so there is no reroll.")
    if rolls == 2:
        return tr("There is only one reroll in a turn, and it is used.")
    if rolls == 3:
        return tr("There are only two rerolls in a turn, and both are used.")
    return tr(
        "There are only {count} rerolls in a turn, and all are used.", count=NUMBER_WORDS[rolls - 1]
    )


def check_game(game: object) -> Game:
    if not isinstance(game, Game):
        raise InvalidInput(f"Give a game of Inverted Dice, not {quote(game)}.")
    return game
