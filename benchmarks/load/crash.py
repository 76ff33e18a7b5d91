"""kill -9 of a worker and then of the server, while a school is rolling."""

import asyncio
import signal
import time
from collections.abc import Sequence
from contextlib import suppress

import psutil

from benchmarks.load.browser import chromium
from benchmarks.load.meters import cold_server
from benchmarks.load.people import LESSON, Challenger, Student, enrol, leave, rush
from benchmarks.load.school import CHALLENGERS, CLASS_SIZE, SETTLING_SECONDS, count_rolls
from tests.helpers import serving

ROLLING_SECONDS = 40
BETWEEN_KILLS = 6
TO_END_SECONDS = 5


def _is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


async def _left_behind(processes: Sequence[psutil.Process]) -> int:
    end = time.monotonic() + TO_END_SECONDS
    while any(map(_is_alive, processes)) and time.monotonic() < end:
        await asyncio.sleep(0.05)
    return sum(map(_is_alive, processes))


async def _resumption(students: Sequence[Student], since: float, before: int) -> str:
    await asyncio.sleep(0.5)
    await asyncio.gather(*(student.usable() for student in students))
    resumed = sum(student.restarts for student in students) - before
    return f"{resumed} pages resumed within {time.monotonic() - since:.1f} s"


async def _kill_both(server: serving.Process, students: Sequence[Student]) -> None:
    await asyncio.sleep(BETWEEN_KILLS)
    worker = next(child for child in server.children() if "workers.worker" in str(child.cmdline()))
    doomed, start = [worker, *worker.children(recursive=True)], time.monotonic()
    worker.kill()
    left = await _left_behind(doomed)
    print(f"  a worker: {left} processes left, {await _resumption(students, start, 0)}")

    await asyncio.sleep(BETWEEN_KILLS)
    doomed, start = server.children(), time.monotonic()
    before = sum(student.restarts for student in students)
    await asyncio.to_thread(server.stop, signal.SIGKILL)
    left = await _left_behind(doomed)
    await asyncio.to_thread(server.start)
    print(
        f"  the server, which is then started again: {left} of {len(doomed)} processes left,"
        f" {await _resumption(students, start, before)}"
    )


async def _reach_the_experiment(student: Student) -> None:
    await student.open(LESSON)
    while not student.rolls:
        await student.take_step()


async def run(rooms: int) -> None:
    print(f"kill -9 while {rooms * CLASS_SIZE} students and Chromium roll")
    with cold_server() as server:
        teachers, classes = enrol(server.url, rooms, CLASS_SIZE)
        students = [student for students in classes for student in students]
        challengers = [Challenger(server.url) for _ in range(CHALLENGERS)]
        await asyncio.gather(*(teacher.open("room/teach") for teacher in teachers))
        async with chromium(teachers[0].admit("Chromium")) as browser:
            await browser.open(server.url + LESSON)
            await browser.reach_the_experiment()
            await rush([_reach_the_experiment(student) for student in students])
            end = time.monotonic() + ROLLING_SECONDS
            await asyncio.gather(
                _kill_both(server, students),
                browser.keep_rolling(end),
                *(student.keep_rolling(end) for student in students),
                *(challenger.keep_playing(end) for challenger in challengers),
            )
            await asyncio.sleep(SETTLING_SECONDS)
            count_rolls(teachers, classes, browser)
            print(f"  {sum(student.cut_short for student in students)} clicks got no answer")
        await leave([*students, *teachers, *challengers])
