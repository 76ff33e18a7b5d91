"""What the host's page does, as commands, for a server with no screen or behind a proxy."""

import os
from contextlib import closing

import sqlalchemy as sa

from oddice.app.host import password
from oddice.base.errors import OddiceError
from oddice.base.messages import tr, trn
from oddice.base.paths import data_dir
from oddice.base.terminal import takes_commands
from oddice.rooms.database import recovery
from oddice.rooms.database.store import Store

_OPEN = tr("Notes and keys are open to everyone. To close them, run: oddice keys close")
_CLOSED = tr("Notes and keys are closed to students.")


def recover(code: str | None, server: str) -> list[str]:
    """The lines to print. `server` is the home page's address."""
    with closing(_existing_store()) as store:
        if code is not None:
            return [
                tr("The old private link and its projector link no longer work. The new one is:"),
                server + recovery.new_private_link(store, code),
            ]
        rooms = recovery.every_room(store)
    if not rooms:
        return [tr("There is no room to list.")]
    return [*map(_line, rooms), tr("For a new private link, run: oddice recover CODE")]


def keys(action: str | None) -> list[str]:
    match action:
        case "close":
            password.require()
        case "new-password":
            password.renew()
        case "open":
            password.waive()
    if password.is_waived():
        return [_OPEN]
    file = str(password.path())
    where = tr("It is kept in {file}, which must be in the server’s own data folder.", file=file)
    return [_CLOSED, _the_password(), where]


def keys_for_a_class() -> list[str]:
    """What a server prints when others can reach it. Without a password, it still serves."""
    if not takes_commands():
        # A teacher's window may be on the projector. The host's page shows the password on request.
        return []
    if password.is_waived():
        return [_OPEN]
    try:
        return [_CLOSED, _the_password()]
    except OddiceError as error:
        return [_CLOSED, tr("There is no teachers’ password."), str(error)]


def _the_password() -> str:
    if secret := password.to_show():
        return tr("The teachers’ password is {password}", password=secret)
    file = str(password.path())
    raise OddiceError(
        tr("{file} is damaged or can’t be read. Run: oddice keys new-password", file=file)
    )


def _existing_store() -> Store:
    if url := os.environ.get("ODDICE_DATABASE_URL"):
        return Store(url)
    path = data_dir() / "rooms.sqlite"
    if not path.exists():
        words = tr(
            "There are no rooms in {folder}. Run this as the server’s user, with the server’s"
            " ODDICE_HOME or ODDICE_DATABASE_URL.",
            folder=str(data_dir()),
        )
        raise OddiceError(words)
    return Store(sa.URL.create("sqlite", database=str(path)))


def _line(room: recovery.Listed) -> str:
    # Anyone can name a room, and a terminal would obey control characters.
    name = "".join(letter if letter.isprintable() else "?" for letter in room.name)
    size = trn("{n} student", "{n} students", room.students)
    day = room.last_day.isoformat()
    until = tr("ended {day}", day=day) if room.is_closed else tr("until {day}", day=day)
    return f"{room.code}  {until!s}  {size!s:>12}  {name}".rstrip()
