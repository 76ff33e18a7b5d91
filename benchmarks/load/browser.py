"""The one student who has a real browser."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar

from playwright.sync_api import sync_playwright

from benchmarks import seconds
from benchmarks.load.people import CLICK_EVERY, Rolls, faces_in
from benchmarks.pages import click_to_paint
from tests.browser.student import work_through
from tests.browser.visitor import Visitor
from tests.helpers import serving

T = TypeVar("T")


class Browser:
    """Playwright has a thread to itself, so that the light clients never wait for it."""

    def __init__(self) -> None:
        self.rolls = Rolls()
        self.paints: list[float] = []
        """Milliseconds from each click to its repaint."""
        self._thread = ThreadPoolExecutor(1)

    async def start(self, member: str) -> None:
        def start() -> None:
            self._playwright = sync_playwright().start()
            self._visitor = Visitor(serving.chromium(self._playwright))
            self._visitor.hold(member)

        await self._do(start)

    async def open(self, url: str) -> float:
        """Seconds until the page can be used."""
        return await self._do(lambda: seconds(lambda: self._visitor.open(url)))

    async def reach_the_experiment(self) -> None:
        await self._do(lambda: work_through(self._visitor, 2, until="Roll 20 times"))

    async def keep_rolling(self, end: float) -> None:
        while time.monotonic() + CLICK_EVERY < end:
            await asyncio.sleep(CLICK_EVERY)
            await self._do(self._roll)

    def _roll(self) -> None:
        visitor = self._visitor.settle()
        before = visitor.page.inner_text(".od-felt .od-prompt")
        paint = click_to_paint(visitor, ".od-felt .od-button")
        if visitor.page.inner_text(".od-felt .od-prompt") != before:
            self.paints.append(paint)
            self.rolls[faces_in(visitor.page.inner_html(".od-felt"))] += 1

    async def stop(self) -> None:
        def stop() -> None:
            self._visitor.leave()
            self._visitor.context.browser.close()
            self._playwright.stop()

        await self._do(stop)
        self._thread.shutdown()

    async def _do(self, job: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, job)


@asynccontextmanager
async def chromium(member: str = "") -> AsyncIterator[Browser]:
    browser = Browser()
    await browser.start(member)
    try:
        yield browser
    finally:
        await browser.stop()
