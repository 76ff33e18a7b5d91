"""Tells open pages when something that they have read of a room has changed.

News says only "read again", and a page is told once. It follows the room again by reading, for
which it shows its secret. So a removed student hears no more, and no news queues for a slow page.
"""

import asyncio
import random
from collections.abc import Set
from dataclasses import dataclass, field
from typing import Any, Protocol

GATHER = 1.5
"""Seconds after a page's reading before it is told of changes that can wait."""
RECHECK = 60.0
"""Seconds within which it reads again anyway, as rooms expire and servers may share a database."""


class Page(Protocol):
    @property
    def address(self) -> str: ...

    def tell(self, message: dict[str, Any]) -> None: ...


@dataclass
class _Follower:
    since: float
    timer: asyncio.TimerHandle
    topics: set[str] = field(default_factory=set)


class News:
    """For use on the server's event loop only."""

    def __init__(self) -> None:
        self._rooms: dict[str, dict[Page, _Follower]] = {}

    def follow(self, page: Page, code: str, topics: Set[str]) -> None:
        before = self._rooms.get(code, {}).get(page)
        if before and before.topics <= topics:
            # It has just read all that it follows, so it has nothing to recheck.
            self.drop(page, code)
        followers = self._rooms.setdefault(code, {})
        if page not in followers:
            loop = asyncio.get_running_loop()
            # Spread out, so that a class that arrived together doesn't come back together.
            timer = loop.call_later(random.uniform(RECHECK / 2, RECHECK), self._tell, page, code)
            followers[page] = _Follower(loop.time(), timer)
        followers[page].topics |= topics

    def announce(self, code: str, topics: Set[str], urgent: bool, but: Page | None = None) -> None:
        for page, follower in list(self._rooms.get(code, {}).items()):
            if page == but or follower.topics.isdisjoint(topics):
                continue
            due = follower.since + GATHER
            if urgent:
                self._tell(page, code)
            elif follower.timer.when() > due:
                follower.timer.cancel()
                follower.timer = asyncio.get_running_loop().call_at(due, self._tell, page, code)

    def announce_everywhere(self, topics: Set[str]) -> None:
        for code in list(self._rooms):
            self.announce(code, topics, urgent=False)

    def forget(self, page: Page) -> None:
        for code in [code for code, followers in self._rooms.items() if page in followers]:
            self.drop(page, code)

    def drop(self, page: Page, code: str) -> None:
        if follower := self._rooms.get(code, {}).pop(page, None):
            follower.timer.cancel()
            if not self._rooms[code]:
                del self._rooms[code]

    def _tell(self, page: Page, code: str) -> None:
        self.drop(page, code)
        page.tell({"kind": "news"})
