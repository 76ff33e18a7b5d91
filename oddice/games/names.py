"""Players' names: which are allowed, and when a class would take two for the same."""

import unicodedata
from collections.abc import Iterable

from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import Text, tr

MAX_NAME = 40
NICKNAME = 24
"""The most letters in a name that a class sees."""


def check_name(name: object) -> str:
    if not isinstance(name, str):
        raise InvalidInput(f"A name must be text, not {quote(name)}.")
    # A seat's own name, such as Red, stays a message. What someone types never is one.
    name = name if isinstance(name, Text) else name.strip()
    if len(name) > MAX_NAME:
        raise InvalidInput(
            tr(
                "The name {name} is too long: use at most {most} letters.",
                name=quote(name),
                most=MAX_NAME,
            )
        )
    if all(unicodedata.category(letter)[0] in "CZ" for letter in name):
        raise InvalidInput(tr("A name is blank. Give every player a name."))
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" for c in name):
        raise InvalidInput(
            tr("The name {name} holds a control character. Type it on one line.", name=ascii(name))
        )
    return name


def check_names(names: Iterable[str]) -> tuple[str, ...]:
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise InvalidInput(f'Give the players as a list such as ["Ada"], not {quote(names)}.')
    checked = tuple(map(check_name, names))
    seen = set()
    for name in checked:
        key = unicodedata.normalize("NFC", name)
        if key in seen:
            raise InvalidInput(
                tr("Two players are called {name}. Names must differ.", name=quote(name))
            )
        seen.add(key)
    return checked


def shortened(name: str, most: int = NICKNAME) -> str:
    """The last words become initials, until it fits."""
    words = name.split()
    for place in range(len(words) - 1, 0, -1):
        if len(" ".join(words)) > most:
            words[place] = f"{words[place][0]}."
    return " ".join(words)[:most].strip()


def folded(nickname: str) -> str:
    """Nicknames that a class could not tell apart are the same."""
    seen = "".join(letter for letter in nickname if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", seen).casefold().split())
