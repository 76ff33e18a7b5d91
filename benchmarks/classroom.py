"""A class on loopback: 30 light clients and a browser, then plain Voilà, then the API."""

import asyncio
import json
import os
import random
import re
import secrets
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

import oddice
from benchmarks import p95, seconds
from benchmarks.pages import POOR_WIFI, click_to_paint, visits
from oddice import inverted
from oddice.app.pages import built_in
from oddice.rooms.client import Room, request
from tests import serving
from tests.browser.student import work_through
from tests.browser.visitor import Visitor
from tests.light_client import LightClient, run

STUDENTS, ROLLING = 30, 120


def megabytes(server: serving.Process) -> float:
    return float(sum(kernel.memory_full_info().pss for kernel in server.children())) / 1e6


async def rush(url: str, route: str, members: list[str]) -> list[LightClient]:
    async def arrive(member: str) -> tuple[LightClient, float]:
        return await LightClient(url).open(route, member=member), time.perf_counter() - start

    start = time.perf_counter()
    arrivals = await asyncio.gather(*map(arrive, members), return_exceptions=True)
    opened = [arrival for arrival in arrivals if isinstance(arrival, tuple)]
    print(
        f"  {route}: {len(opened)} of {len(members)} opened, the last after"
        f" {max(t for _, t in opened):.1f} s"
    )
    return [client for client, _ in opened]


async def roll(client: LightClient) -> list[float]:
    """A roll every second or so, and the page's own polling in between."""
    await asyncio.sleep(random.uniform(0, 3))
    faces = re.search(r'od-tray"[^>]*aria-label="([^"]+)', client.state["_html"])
    await client.submit(
        {"result": str(inverted.score(map(int, re.findall(r"\d", faces[1] if faces else ""))))}
    )
    await client.click("Next")
    await client.submit({"bar9": "5"})
    await client.click("Next")
    times, end = [], time.perf_counter() + ROLLING
    while time.perf_counter() < end:
        await asyncio.sleep(min(pause := random.uniform(0.5, 2.5), 2))
        start = time.perf_counter()
        await (client.tick() if pause > 2 else client.click("Roll 1"))
        times += [time.perf_counter() - start] * (pause <= 2)
    return times


def in_a_browser(url: str, member: str) -> int:
    with sync_playwright() as playwright:
        student = Visitor(serving.chromium(playwright))
        student.context.add_init_script(f"localStorage['oddice:member'] = '\"{member}\"'")
        work_through(student.open(f"{url}lessons/2"), 2, until="Roll 20 times")
        session, rolls = student.context.new_cdp_session(student.page), 40
        session.send("Network.enable")
        for name in ("loopback", "throttled"):
            times = [
                (time.sleep(1), click_to_paint(student, ".od-felt .od-button"))[1]
                for _ in range(rolls)
            ]
            print(f"  the browser's click to repaint, {name}: p95 {p95(times):.0f} ms")
            session.send("Network.emulateNetworkConditions", POOR_WIFI)
        student.leave()
        return 2 * rolls


async def lesson() -> None:
    with serving.serve("--class-size=32") as server:
        code, key = request("POST", f"{server.url}api/rooms", {}).values()
        teacher = await LightClient(server.url).open("room/teach", teacher=f"{code}.{key}")
        members = [
            oddice.join_room(f"{server.url}join/{code}", f"S{n}").member
            for n in range(STUDENTS + 1)
        ]
        await asyncio.sleep(60)
        clients = await rush(server.url, "lessons/2", members[1:])
        work = asyncio.gather(
            asyncio.to_thread(in_a_browser, server.url, members[0]), *map(roll, clients)
        )
        while not work.done():
            await teacher.tick()
            await asyncio.sleep(1)
        by_browser, *each = work.result()
        times = [one for some in each for one in some]
        await teacher.tick()
        shown = re.findall(r"([\d,]+) rolls by the class", teacher.state["_html"])[0]
        print(
            f"  click to reply: p95 {1e3 * p95(times):.0f} ms. {len(times) + by_browser:,} rolls,"
            f" and the teacher sees {shown}"
        )
        print(f"  kernels: {megabytes(server) / STUDENTS:.0f} MB a student")
        for route in ("play/odicey", "dice-lab"):
            await asyncio.gather(*(client.leave() for client in clients))
            clients = await rush(server.url, route, members[1:])
        print(f"  after three pages: {megabytes(server) / STUDENTS:.0f} MB a student")


def plain_voila(scratch: Path) -> None:
    (page,) = (page for page in built_in() if page.route == "lessons/2")
    (scratch / "lesson.ipynb").write_text(json.dumps(page.notebook()))
    port = serving.free_port()
    command = [
        sys.executable,
        "-m",
        "voila",
        "--no-browser",
        f"--port={port}",
        "--Voila.ip=127.0.0.1",
        str(scratch),
    ]
    with (
        serving.Process(command, f"http://127.0.0.1:{port}/") as server,
        sync_playwright() as playwright,
    ):
        visitor = Visitor(serving.chromium(playwright))
        visits(visitor, f"{server.url}voila/render/lesson.ipynb")
        visitor.leave()
        run(rush(server.url, "voila/render/lesson.ipynb", [""] * STUDENTS))
        print(f"  kernels: {megabytes(server) / STUDENTS:.0f} MB a student")


def api_alone(students: int = 300, duration: int = 30) -> None:
    """Each student sends a roll every two seconds, and each of ten teachers polls every second."""

    def keep_asking(job: tuple[Room, bool]) -> list[float]:
        room, teaches = job
        times, end = [], time.perf_counter() + duration
        while time.perf_counter() < end:
            time.sleep(1 if teaches else random.uniform(1, 3))
            work: Any = {"rolls": {secrets.token_hex(8): [9]}}
            times.append(
                seconds(
                    lambda: (
                        room.call("GET", "overview") if teaches else room.call("POST", "work", work)
                    )
                )
            )
        return times

    with serving.serve("--max-kernels=0") as server:
        teachers = [
            Room(server.url, *request("POST", f"{server.url}api/rooms", {}).values())
            for _ in range(10)
        ]
        pupils = [
            oddice.join_room(f"{server.url}join/{teachers[n % 10].code}", f"S{n}")
            for n in range(students)
        ]
        with ThreadPoolExecutor(students + 10) as pool:
            jobs = [(room, room in teachers) for room in (*pupils, *teachers)]
            times = [one for some in list(pool.map(keep_asking, jobs))[:students] for one in some]
        stored = sum(len(teacher.rolls().records) for teacher in teachers)
        print(
            f"  {len(times) / duration:.0f} writes a second, p95 {1e3 * p95(times):.0f} ms,"
            f" {stored:,} of {len(times):,} stored"
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ODDICE_HOME"] = home
        print("oddice serve")
        asyncio.run(lesson())
        print("Plain Voilà")
        plain_voila(Path(home))
        print("The rooms' API alone")
        api_alone()
