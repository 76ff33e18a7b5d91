"""Nicknames and personal codes, as people type and read them."""

import unicodedata
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.games.names import NICKNAME, check_name
from oddice.rooms.checks import check_text

PERSONAL_CODE_LENGTH = 8


def is_invisible(text: str) -> bool:
    """Unicode's categories that begin with C are controls, and those with Z are spaces."""
    return all(unicodedata.category(letter).startswith(("C", "Z")) for letter in text)


def checked_nickname(nickname: Any) -> str:
    if isinstance(nickname, str) and is_invisible(nickname):
        raise InvalidInput(tr("Your nickname is blank. Type a name for your class to see."))
    return check_text(" ".join(check_name(nickname).split()), tr("A nickname"), NICKNAME)


def written_code(personal_code: str) -> str:
    """BCDF-3467: in two halves, so that nobody takes it for a room's code."""
    half = PERSONAL_CODE_LENGTH // 2
    return f"{personal_code[:half]}-{personal_code[half:]}"


def read_code(typed: Any) -> str:
    """In any case, with or without spaces and dashes."""
    text = unicodedata.normalize("NFKC", check_text(typed, tr("A personal code"), 100))
    code = "".join(letter for letter in text.upper() if letter.isalnum())
    if len(code) != PERSONAL_CODE_LENGTH:
        raise InvalidInput(
            tr(
                "A personal code has {n} letters and digits. Your teacher can show you yours.",
                n=PERSONAL_CODE_LENGTH,
            )
        )
    return code
