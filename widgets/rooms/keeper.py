"""Keeping a page's work in its student's room, so that any device can carry on with it.

The room's copy wins. A device adds to it only work that is known to be the same student's.
"""

from __future__ import annotations

import hashlib
import json
import re
import secrets
from typing import Any

from oddice.rooms.client import Room
from oddice.rooms.work import Entry

from .link import RoomCopy, RoomLink, fingerprint
from .owner import Owner, SetAside

VERSION = 1
_MOST_CATCHING_UP = 2
"""In one click. Past that another device is busy with the same work, and a timer tries again."""


class Keeper:
    """A subclass says what the work is. Its methods that take work may raise anything."""

    unpausable = False
    owner: Owner

    def __init__(self, room: Room, name: str, aside: SetAside) -> None:
        self._copy, self._aside = RoomCopy(_copy_name(name)), aside
        self.link = RoomLink(room, self._copy, self.unpausable)
        self.is_looking = True
        """Until it is known whose the work on this device is."""
        self.unclaimed = False
        """Whether the work was here before this student. None is sent until they claim it."""
        self.was_cleared = False

    @staticmethod
    def has_work(work: Any) -> bool:
        return bool(work)

    def work(self) -> Any:
        """JSON for the room to keep, without its owner. None if there is nothing to keep."""
        raise NotImplementedError

    def show(self, work: Any) -> None:
        """Puts this in place of the page's work. None is a fresh start."""
        raise NotImplementedError

    def joined(self, rooms: Any, own: Any) -> Any:
        """The room's work, with whatever this device's can add to it."""
        raise NotImplementedError

    def rolls(self) -> dict[str, list[Any]]:
        return {}

    def entries(self) -> list[Entry]:
        return []

    def may_be_anothers(self) -> bool:
        """Whether work that was done outside any room must be claimed."""
        return True

    def heard(self) -> None:
        """The link may have new settings from the teacher."""

    def before_sending(self, poll: bool) -> None:
        """The page's work is known to be this student's, and is about to be read."""

    def stay_in_place(self, own: Any, was_idle: bool) -> None:
        """After an open page has taken the room's work: keeps what its student was looking at."""

    def poll(self) -> None:
        self.sync(poll=True)

    def sync(self, poll: bool = False) -> None:
        """Sends what is new. With `poll`, the room is asked for its news even if nothing is."""
        if self.is_looking or self.unclaimed:
            if poll:
                self._sit_down()
            return
        self._send(poll)
        for _ in range(_MOST_CATCHING_UP):
            if not (self._start_again_if_cleared() or (self.link.is_behind and self._catch_up())):
                break
            self._send()
        self.heard()

    def claim(self) -> None:
        """The work is this student's. Rolls that the room may have already are not sent again."""
        room, before = self.link.room, self.owner
        was_in_another_room = before.code not in ("", room.code)
        pooled = set() if was_in_another_room else before.confirmed & self.rolls().keys()
        self._take(Owner(code=room.code, confirmed=pooled, cleared=self.link.cleared))

    def start_afresh(self) -> None:
        """The work goes, and the seat stays."""
        self.show(None)
        self.owner = Owner()
        self.claim()

    def _take(self, owner: Owner) -> None:
        owner.member = fingerprint(self.link.room.member)
        owner.line = owner.line or secrets.token_hex(8)
        self.owner, self.link.confirmed = owner, owner.confirmed
        self._copy.seen, self._copy.sent = owner.revision, owner.sent
        self.is_looking = self.unclaimed = False

    def _sit_down(self) -> None:
        """Finds this student's work: on the page, set aside on this device, or in the room."""
        text, room = self.link.fetch(), self.link.room
        line, rooms = _opened(text or "")
        self.heard()

        def is_theirs(owner: Owner) -> bool:
            return owner.member == fingerprint(room.member) or bool(line and owner.line == line)

        if is_theirs(self.owner):
            self._take(self.owner)
        elif found := self._aside.take(is_theirs):
            self._put_aside()
            self._show_or_start(found.work)
            self._take(found.owner)
        elif not self.has_work(self.work()):
            if self.owner.member:
                self.show(None)
            self.claim()
        elif text is None:
            return
        elif self.has_work(rooms) or self.owner.is_kept_in(room.code):
            self._put_aside()
            self.start_afresh()
        elif self.owner.member or self.may_be_anothers():
            self.is_looking, self.unclaimed = False, True
            return
        else:
            self.claim()
        if text is None:
            self._copy.latest = self._copy.seen
        elif text and not self.link.is_behind and fingerprint(text) != self.owner.sent:
            # The room was restored from a file, and has since come to this revision another way.
            self._copy.seen += 1
        self._start_again_if_cleared()
        if self.link.is_behind:
            if self.has_work(work := self.work()) and not is_sent(work, self.owner):
                # Its rolls and results count, whichever copy wins.
                self._send()
            self._catch_up(was_open=False)
        self.sync()

    def _put_aside(self) -> None:
        if self.has_work(work := self.work()) and not is_sent(work, self.owner):
            self._aside.put(work, self.owner)

    def _send(self, poll: bool = False) -> None:
        self.before_sending(poll)
        link, owner, copy = self.link, self.owner, self._copy
        copy.data = _packed(self.work(), owner)
        link.sync(self.rolls(), self.entries(), poll, owner.cleared)
        owner.confirmed, owner.revision, owner.sent = link.confirmed, copy.seen, copy.sent
        if link.closed:
            # The seat may be gone, and its copy with it.
            owner.revision = 0

    def _start_again_if_cleared(self) -> bool:
        if self.owner.cleared is None:
            self.owner.cleared = self.link.cleared
        if self.link.cleared in (None, self.owner.cleared):
            return False
        self._aside.drop(self.owner.line)
        self.start_afresh()
        self.was_cleared = True
        return True

    def _catch_up(self, was_open: bool = True) -> bool:
        if (text := self.link.fetch()) is None:
            return False
        self.heard()
        self._start_again_if_cleared()
        if self.link.is_behind:
            self._join(text, was_open)
        return True

    def _join(self, text: str, was_open: bool) -> None:
        link, owner, copy = self.link, self.owner, self._copy
        (line, rooms), own = _opened(text), self.work()
        # A room that was restored from a file may have lost what it once confirmed.
        went_back = copy.latest < copy.seen
        had_nothing_new = is_sent(own, owner) and not went_back
        link.confirmed = set() if went_back else link.confirmed & self.rolls().keys()
        owner.line, copy.seen, copy.sent = line or owner.line, copy.latest, ""
        if rooms is None:
            return
        if not self._try_to_show(rooms):
            self._show_or_start(own)
            return
        link.confirmed |= self.rolls().keys()
        rooms = self.work()
        may_add = self.has_work(own) and not had_nothing_new
        if may_add and not self._try_to_show(self.joined(rooms, own)):
            self.show(rooms)
        if not was_open:
            copy.sent = fingerprint(_packed(rooms, owner))
            return
        self.stay_in_place(own, had_nothing_new)
        if had_nothing_new:
            # Two open pages would otherwise answer each other for ever.
            link.confirmed |= {fingerprint(entry) for entry in self.entries()}
            copy.sent = fingerprint(_packed(self.work(), owner))

    def _try_to_show(self, work: Any) -> bool:
        try:
            self.show(work)
        except Exception:
            return False
        return True

    def _show_or_start(self, work: Any) -> None:
        if not self._try_to_show(work):
            self.show(None)


def is_sent(work: Any, owner: Owner) -> bool:
    return owner.revision > 0 and owner.sent == fingerprint(_packed(work, owner))


def _packed(work: Any, owner: Owner) -> str | None:
    copy = {"version": VERSION, "line": owner.line, "work": work}
    return None if work is None else json.dumps(copy, separators=(",", ":"), sort_keys=True)


def _copy_name(name: str) -> str:
    if re.fullmatch(r"\w{1,32}", name, re.ASCII):
        return name
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:32]


def _opened(text: str) -> tuple[str, Any]:
    """A copy's line and its work. One that can't be read is as good as none."""
    try:
        copy = json.loads(text)
        return (str(copy["line"]), copy["work"]) if copy["version"] == VERSION else ("", None)
    except (ValueError, KeyError, TypeError, RecursionError):
        return "", None
