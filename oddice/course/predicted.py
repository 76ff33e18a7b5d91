"""A prediction in words. It is stored in English, and read back to be shown in any language."""

import re
from collections.abc import Iterable, Sequence

from oddice.text.messages import figures, joined, tr, trn
from oddice.text.prose import inline, plain
from oddice.text.words import listed

__all__ = ["FLAT", "drawn", "read_back", "tallest_at", "votes"]

FLAT = tr("all equally likely")
_VOTES = re.compile(r"(.+?) \((\d{1,3}) votes?\)(?:; |$)")


def tallest_at(results: Iterable[object]) -> str:
    # Translators: of the bars that a student drew. {results} is such as "9 and 10".
    return tr("tallest at {results}", results=listed(results))


def votes(hands: Iterable[tuple[str, int]]) -> str:
    each = (trn("{option} ({n} vote)", "{option} ({n} votes)", n, option=o) for o, n in hands)
    return joined("; ", each)


def drawn(stored: str, options: Sequence[str]) -> str:
    """The prediction with its `options` as they were offered, dice and formulas included."""
    ours = {plain(option): inline(option) for option in options}
    hands = _VOTES.findall(stored)
    if stored not in ours and hands and all(option in ours for option, _ in hands):
        return votes((ours[option], int(n)) for option, n in hands)
    return ours.get(stored, stored)


def read_back(stored: str, options: Sequence[str] = ()) -> str:
    """The same text, as a message if it is one of the `options` or made by this module."""
    ours = {words: words for words in (*map(plain, options), FLAT)}
    if stored in ours:
        return ours[stored]
    if re.fullmatch(r"-?[\d.]+", stored):
        return figures(stored)
    hands = [(ours.get(option, option), int(n)) for option, n in _VOTES.findall(stored)]
    readings = votes(hands), tallest_at(re.findall(r"-?\d+", stored))
    return next((words for words in readings if words == stored), stored)
