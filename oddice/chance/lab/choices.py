"""What a question may look for on a part: a face, or a kind of card."""

import json
from typing import NamedTuple

from oddice.base.messages import tr, trc
from oddice.chance.lab.faces import CARD_COLOURS, PICTURE_CARDS, RANKS, SUITS
from oddice.chance.lab.things import Cards, Thing
from oddice.chance.trials import words
from oddice.chance.trials.trial import Face


class Choice(NamedTuple):
    faces: frozenset[Face]
    one: str
    many: str
    python: str
    definition: str = ""
    """For a kind of card, the line that gives the name in `python` its meaning."""


def choices_on(thing: Thing) -> dict[str, Choice]:
    """By their ids, which links keep."""
    if isinstance(thing, Cards):
        return _KINDS_OF_CARD
    return {str(face): _face(face) for face in thing.faces}


def _face(face: Face) -> Choice:
    name = face if isinstance(face, str) else words.face(face)
    return Choice(frozenset([face]), name, name, json.dumps(face))


def _cards(name: str, cards: frozenset[str], one: str, many: str) -> tuple[str, Choice]:
    """Cards that share their ranks or their suits."""
    ranks = [rank for rank, own in RANKS.items() if own <= cards]
    marks = ranks or [suit for suit, own in SUITS.items() if own <= cards]
    wanted = ", ".join(map(json.dumps, marks))
    test = "startswith" if ranks else "endswith"
    test += f"({wanted})" if len(marks) == 1 else f"(({wanted}))"
    line = f"{name} = [card for card in pack if card.{test}]"
    return name, Choice(cards, one, many, name, line)


def _numbered(n: int) -> tuple[str, Choice]:
    one = trc("a card is", "an 8") if n == 8 else trc("a card is", "a {n}", n=n)
    return _cards(f"rank_{n}", RANKS[str(n)], one, trc("cards are", "{n}s", n=n))


_KINDS_OF_CARD = dict(
    [
        _cards("reds", CARD_COLOURS["red"], trc("a card is", "red"), trc("cards are", "red")),
        _cards(
            "blacks", CARD_COLOURS["black"], trc("a card is", "black"), trc("cards are", "black")
        ),
        _cards("hearts", SUITS["hearts"], tr("a heart"), trc("cards are", "hearts")),
        _cards("diamonds", SUITS["diamonds"], tr("a diamond"), trc("cards are", "diamonds")),
        _cards("clubs", SUITS["clubs"], tr("a club"), trc("cards are", "clubs")),
        _cards("spades", SUITS["spades"], tr("a spade"), trc("cards are", "spades")),
        _cards("pictures", PICTURE_CARDS, tr("a picture card"), tr("picture cards")),
        _cards("aces", RANKS["ace"], tr("an ace"), tr("aces")),
        *map(_numbered, range(2, 11)),
        _cards("jacks", RANKS["jack"], tr("a jack"), tr("jacks")),
        _cards("queens", RANKS["queen"], tr("a queen"), tr("queens")),
        _cards("kings", RANKS["king"], tr("a king"), tr("kings")),
    ]
)
