"""What coins, counters and cards show. Each face is its English id, and is drawn translated."""

from oddice.base.messages import tr, trc

HEADS, TAILS = COIN = trc("a coin shows", "heads"), trc("a coin shows", "tails")

COLOURS = (
    trc("a colour", "red"),
    trc("a colour", "blue"),
    trc("a colour", "yellow"),
    trc("a colour", "green"),
    trc("a colour", "purple"),
    trc("a colour", "orange"),
    trc("a colour", "white"),
    trc("a colour", "black"),
)

_RANKS = (
    trc("a card", "ace"),
    *map(str, range(2, 11)),
    trc("a card", "jack"),
    trc("a card", "queen"),
    trc("a card", "king"),
)
_SUITS = (
    trc("a suit", "hearts"),
    trc("a suit", "diamonds"),
    trc("a suit", "clubs"),
    trc("a suit", "spades"),
)

PACK = {
    tr("{rank} of {suit}", rank=rank, suit=suit): (rank, suit) for suit in _SUITS for rank in _RANKS
}
"""Each card, with its rank and suit."""


def _cards(*marks: str) -> frozenset[str]:
    return frozenset(card for card, own in PACK.items() if set(own) & set(marks))


RANKS = {rank: _cards(rank) for rank in _RANKS}
SUITS = {suit: _cards(suit) for suit in _SUITS}
CARD_COLOURS = {COLOURS[0]: _cards("hearts", "diamonds"), COLOURS[-1]: _cards("clubs", "spades")}
PICTURE_CARDS = _cards("jack", "queen", "king")
