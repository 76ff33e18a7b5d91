"""A school opens a lesson at once, rolls while ten play the expert, and leaves."""

import asyncio
import time
from collections.abc import Sequence
from statistics import median

from benchmarks import p95
from benchmarks.load.browser import Browser, chromium
from benchmarks.load.device import Device
from benchmarks.load.meters import Work, cold_server, megabytes
from benchmarks.load.people import LESSON, Challenger, Rolls, Student, Teacher, enrol, leave, rush
from tests.helpers import serving

CLASS_SIZE = 30
CHALLENGERS = 10
SETTLING_SECONDS = 4
TIDYING_SECONDS = 22


def count_rolls(
    teachers: Sequence[Teacher], classes: Sequence[Sequence[Student]], browser: Browser
) -> None:
    """Room by room and by their faces. The browser's student is in the first room."""
    made = [sum((student.rolls for student in students), Rolls()) for students in classes]
    made[0] += browser.rolls
    stored = [teacher.rolls_stored() for teacher in teachers]
    lost = sum((ours - theirs).total() for ours, theirs in zip(made, stored, strict=True))
    print(
        f"  rolls: {sum(rolls.total() for rolls in made):,} shown to students, {lost} of them lost;"
        f" {sum(rolls.total() for rolls in stored):,} stored;"
        f" {sum(teacher.rolls_shown for teacher in teachers):,} on the teachers' pages"
    )


def spread(waits: Sequence[float]) -> str:
    middle, high, most = (1e3 * wait for wait in (median(waits), p95(waits), max(waits)))
    return f"{len(waits):,} clicks, median {middle:.0f} ms, p95 {high:.0f} ms, worst {most:.0f} ms"


async def _once_gone(server: serving.Process, devices: Sequence[Device]) -> float:
    await leave(devices)
    await asyncio.sleep(TIDYING_SECONDS)
    return megabytes(server)


async def run(rooms: int, seconds: float) -> None:
    count = rooms * CLASS_SIZE
    print(f"{count} students and Chromium, in {rooms} rooms whose teachers' pages are open")
    with cold_server() as server:
        idle = megabytes(server)
        teachers, classes = enrol(server.url, rooms, CLASS_SIZE)
        students = [student for students in classes for student in students]
        challengers = [Challenger(server.url) for _ in range(CHALLENGERS)]
        await asyncio.gather(*(teacher.open("room/teach") for teacher in teachers))
        async with chromium(teachers[0].admit("Chromium")) as browser:
            work = Work(server)
            (last, failed), real = await asyncio.gather(
                rush([student.open(LESSON) for student in students]),
                browser.open(server.url + LESSON),
            )
            print(f"  the last has the lesson after {last:.1f} s, {failed} failing")
            print(f"  Chromium has it after {real:.1f} s")
            print(f"  each opening took {work.each(count)}")
            await browser.reach_the_experiment()

            work, end = Work(server), time.monotonic() + seconds
            await asyncio.gather(
                browser.keep_rolling(end),
                *(student.keep_rolling(end) for student in students),
                *(challenger.keep_playing(end) for challenger in challengers),
            )
            waits = [wait for student in students for wait in student.waits]
            print(f"  students, for {seconds:.0f} s: {spread(waits)}")
            print(f"  each click, with all else that went on, took {work.each(len(waits))}")
            print(f"  the expert's opponents: {spread([w for c in challengers for w in c.waits])}")
            print(f"  the expert played {sum(c.experts_turns for c in challengers)} turns")
            print(f"  Chromium's click to repaint: {spread([ms / 1e3 for ms in browser.paints])}")
            print(f"  {sum(student.restarts for student in students)} pages had to start again")
            await asyncio.sleep(SETTLING_SECONDS)
            count_rolls(teachers, classes, browser)
            busy = megabytes(server)
        after = await _once_gone(server, [*students, *teachers, *challengers])
        print(f"  memory: {idle:.0f} MB idle, {busy:.0f} MB in use, {after:.0f} MB once all left")
        print(f"  that is {(busy - idle) / count:.2f} MB a student")
        await rush([student.open(LESSON) for student in students])
        print(f"  {await _once_gone(server, students):.0f} MB once all came back and left again")
