"""30 students open a lesson at once and then move to a game, with us and with stock Voilà."""

import asyncio
import json
import math
import sys
import tempfile
from collections.abc import Awaitable, Sequence
from pathlib import Path

from benchmarks.load.browser import Browser, chromium
from benchmarks.load.meters import Work, cold_server, megabytes
from benchmarks.load.people import GAME, LESSON, enrol, leave, rush
from oddice.app.pages.notebooks import built_in
from tests.helpers import serving
from tests.helpers.light_client import VoilaClient

STUDENTS = 30
READING_SECONDS = 2


class StockClient(VoilaClient):
    """It spares Voilà the files of its front end, and the work of ending the last page's kernel."""

    async def go_to(self, route: str) -> None:
        await self.leave()
        await self.open(route)

    async def leave(self) -> None:
        if self.socket:
            self.socket.close()


async def _together(arrivals: Sequence[Awaitable[object]], browser: Browser, url: str) -> float:
    (last, failed), real = await asyncio.gather(rush(arrivals), browser.open(url))
    print(f"    the last light client after {last:.2f} s, {failed} failing; Chromium {real:.2f} s")
    # A page that never opens would count as its time limit, and flatter the other side.
    return math.nan if failed else max(last, real)


async def ours() -> list[float]:
    with cold_server() as server:
        (teacher,), (students,) = enrol(server.url, 1, STUDENTS - 1)
        await teacher.open("room/teach")
        async with chromium(teacher.admit("Chromium")) as browser:
            times = []
            for route in (LESSON, GAME):
                await asyncio.sleep(READING_SECONDS)
                print(f"  oddice, {route}")
                work, arrivals = Work(server), [student.open(route) for student in students]
                times.append(await _together(arrivals, browser, server.url + route))
                print(f"    each took {work.each(STUDENTS)}")
        await leave([teacher, *students])
    return times


def stock_voila(folder: str) -> serving.Process:
    for page in built_in():
        if page.route in (LESSON, GAME):
            Path(folder, _file(page.route)).write_text(json.dumps(page.notebook()))
    port = serving.free_port()
    options = ["--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1", folder]
    return serving.Process([sys.executable, "-m", "voila", *options], f"http://127.0.0.1:{port}/")


def _file(route: str) -> str:
    return route.replace("/", "-") + ".ipynb"


async def theirs() -> list[float]:
    with tempfile.TemporaryDirectory() as folder, stock_voila(folder) as server:
        students = [StockClient(server.url) for _ in range(STUDENTS - 1)]
        async with chromium() as browser:
            times, idle = [], megabytes(server)
            for route in (LESSON, GAME):
                await asyncio.sleep(READING_SECONDS)
                print(f"  stock Voilà, {route}")
                path = f"voila/render/{_file(route)}"
                arrivals = [student.go_to(path) for student in students]
                times.append(await _together(arrivals, browser, server.url + path))
                if route == LESSON:
                    print(f"    {(megabytes(server) - idle) / STUDENTS:.0f} MB a student")
        await asyncio.gather(*(student.leave() for student in students))
    return times


async def run(with_voila: bool) -> None:
    print(f"{STUDENTS} students open a lesson at once, and then move to a game")
    times = await ours()
    if with_voila:
        for route, our, their in zip((LESSON, GAME), times, await theirs(), strict=True):
            ratio = f"all in {our:.2f} s against {their:.1f} s, {their / our:.0f}× as fast"
            print(
                f"  {route}: {'no ratio, as a page failed' if math.isnan(our + their) else ratio}"
            )
