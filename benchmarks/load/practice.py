"""A class of 30 at practice beside one at a lesson, each on a new server."""

import asyncio
import random
import re
import time

from benchmarks.load.meters import Work, cold_server, megabytes
from benchmarks.load.people import LESSON, Student, Teacher, leave, rush
from benchmarks.load.school import CLASS_SIZE, spread
from oddice.course.shown import LETTERS
from oddice.practice.work.attempts import asked_at

SLIPS = 0.3


class Practiser(Student):
    """Takes rounds in any skills. Typed answers are mostly right, and taps are at random."""

    async def take_step(self) -> bool:
        head, _, step = self.html.partition('class="od-stack od-step"')
        step, _, onward = step.partition("od-onward")
        if not step:
            return await self._one_of(head, "od-skill ")
        if "od-round-end" in step:
            return await self._one_of(head, "All skills")
        if "od-main" in onward:
            return await self._one_of(onward, "od-main")
        if "data-submit" in step:
            return await self.submit(self._typed(step))
        return await self._one_of(step, "Show the solution" if "Show the solution" in step else "")

    def _typed(self, step: str) -> dict[str, str]:
        asked = asked_at(re.findall(r'data-key="step ([^"]+)', step)[0])
        assert asked
        question = asked.question
        slips = list(getattr(question, "mistakes", ()))
        text = random.choice(slips) if slips and random.random() < SLIPS else question.key
        parts = str(text).split("; ")
        return dict(zip(LETTERS, parts, strict=False)) | {"answer": parts[0]}

    async def _one_of(self, html: str, mark: str) -> bool:
        buttons = re.findall(r"<button[^>]*data-click=.*?</button>", html)
        chosen = random.choice([one for one in buttons if mark in one])
        return await self.act(re.findall(r'data-click="([^"]+)', chosen)[0])


async def _one_class(route: str, kind: type[Student], seconds: float) -> None:
    with cold_server() as server:
        idle, teacher = megabytes(server), Teacher(server.url)
        students = [kind(server.url, teacher.admit(f"S{n}")) for n in range(CLASS_SIZE)]
        await teacher.open("room/teach")
        if kind is Practiser:
            await teacher.click("Practice")
        last, failed = await rush([student.open(route) for student in students])
        print(f"  {route}: the last has it after {last:.2f} s, {failed} failing")
        work, end = Work(server), time.monotonic() + seconds
        await asyncio.gather(*(student.keep_rolling(end) for student in students))
        waits, busy = [wait for one in students for wait in one.waits], megabytes(server)
        print(f"    {spread(waits)}")
        print(f"    each click took {work.each(len(waits))}")
        print(f"    memory: {idle:.0f} MB idle, {busy:.0f} MB in use")
        await leave([teacher, *students])


async def run(seconds: float) -> None:
    print(f"{CLASS_SIZE} students click every five seconds, with their teacher's page open")
    await _one_class(LESSON, Student, seconds)
    await _one_class("practice", Practiser, seconds)
