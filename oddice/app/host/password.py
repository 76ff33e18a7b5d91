"""The teachers' password, and the host's choice to do without it.

Both are files that are read at each use, so a command can change them under a running server.
A password is always ours and too long to guess, so tries need no limit, which could lock teachers
out.
"""

import hmac
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from oddice.base.errors import OddiceError
from oddice.base.messages import tr
from oddice.base.paths import data_dir
from oddice.rooms.database.store import ALPHABET

_GROUPS, _GROUP = 3, 4
_FORM = re.compile("-".join([f"[{ALPHABET}]{{{_GROUP}}}"] * _GROUPS))
_WHILE_OPEN = "While this file is here, anyone who can reach oddice can read its notes and keys.\n"


def path() -> Path:
    return data_dir() / "teachers-password.txt"


def current() -> str:
    """Empty if there is none yet, or if its file is damaged. Nothing then matches it."""
    try:
        found = path().read_text("ascii").strip()
    except (OSError, UnicodeError):
        return ""
    return found if _FORM.fullmatch(found) else ""


def to_show() -> str:
    """It is made when the host is first to be shown it."""
    return current() if os.path.lexists(path()) else renew()


def matches(typed: str, password: str) -> bool:
    """Letter case, spaces and dashes don't count."""
    given, wanted = (re.sub(r"[\W_]", "", text).upper().encode() for text in (typed, password))
    return bool(wanted) and hmac.compare_digest(given, wanted)


def renew() -> str:
    groups = ("".join(secrets.choice(ALPHABET) for _ in range(_GROUP)) for _ in range(_GROUPS))
    password, draft = "-".join(groups), path().with_suffix(".new")
    with _changing(path()):
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(0o600)
        draft.write_text(f"{password}\n", "ascii")
        draft.replace(path())
    return password


def is_waived() -> bool:
    """Whether the host has opened notes and keys to everyone."""
    return os.path.isfile(_waiver())


def waive() -> None:
    with _changing(_waiver()):
        data_dir().mkdir(parents=True, exist_ok=True)
        _waiver().write_text(_WHILE_OPEN, "ascii")


def require() -> None:
    if is_waived():
        with _changing(_waiver()):
            _waiver().unlink(missing_ok=True)


def _waiver() -> Path:
    return data_dir() / "keys-are-open.txt"


@contextmanager
def _changing(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        words = tr(
            "Nothing has changed, as {file} can’t be written: {cause}.",
            file=str(file),
            cause=error.strerror,
        )
        raise OddiceError(words) from None
