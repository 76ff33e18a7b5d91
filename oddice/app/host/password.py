"""The teachers' password. While its file exists, notes and keys are closed to everyone else.

The file is read at each use, so a command can change it under a running server. A password is
always ours, and too long to guess, so tries need no limit that could lock a teacher out.
"""

import hmac
import re
import secrets
from pathlib import Path

from oddice.errors import OddiceError
from oddice.paths import data_dir
from oddice.rooms.store import ALPHABET
from oddice.text.messages import tr

_GROUPS, _GROUP = 3, 4
_FORM = re.compile("-".join([f"[{ALPHABET}]{{{_GROUP}}}"] * _GROUPS))


def path() -> Path:
    return data_dir() / "teachers-password.txt"


def current() -> str | None:
    """None while the keys are open. It is empty if the file is damaged, which keeps them closed."""
    try:
        found = path().read_text("ascii").strip()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, UnicodeError):
        return ""
    return found if _FORM.fullmatch(found) else ""


def matches(typed: str, password: str) -> bool:
    """Letter case, spaces and dashes don't count."""
    given, wanted = (re.sub(r"[\W_]", "", text).upper().encode() for text in (typed, password))
    return bool(wanted) and hmac.compare_digest(given, wanted)


def close() -> str:
    return current() or renew()


def renew() -> str:
    groups = ("".join(secrets.choice(ALPHABET) for _ in range(_GROUP)) for _ in range(_GROUPS))
    password, draft = "-".join(groups), path().with_suffix(".new")
    try:
        draft.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(0o600)
        draft.write_text(f"{password}\n", "ascii")
        draft.replace(path())
    except OSError as error:
        raise _unwritable(error) from None
    return password


def remove() -> None:
    try:
        path().unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(error) from None


def _unwritable(error: OSError) -> OddiceError:
    words = tr(
        "Nothing has changed, as {file} can’t be written: {cause}.",
        file=str(path()),
        cause=error.strerror,
    )
    return OddiceError(words)
