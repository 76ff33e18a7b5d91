"""What students, teachers and the expert's opponents do on their devices."""

import asyncio
import random
import re
import time
from collections import Counter
from collections.abc import Awaitable, Iterable, Sequence

import oddice
from benchmarks.load.device import Device
from oddice import inverted
from oddice.rooms.client import Room, request

LESSON, GAME = "lessons/2", "play/odicey"
CLICK_EVERY = 5
Rolls = Counter[tuple[int, ...]]


def faces_in(html: str) -> tuple[int, ...]:
    """The first five dice on a page, by their pips."""
    dice = re.findall(r'class="od-die".*?</svg>', html[html.index("od-tray") :])[:5]
    return tuple(sorted(die.count("<circle") for die in dice))


class Student(Device):
    def __init__(self, url: str, member: str) -> None:
        super().__init__(url, member=member)
        self.rolls = Rolls()
        """Those that the page has shown."""
        self.waits: list[float] = []
        self.cut_short = 0
        """Clicks that got no answer, as the page had to start again."""
        self._step = 0

    async def keep_rolling(self, end: float) -> None:
        """A click every five seconds: four to reach the lesson's experiment, and then rolls."""
        due = time.monotonic() + random.uniform(0, CLICK_EVERY)
        while due < end:
            await asyncio.sleep(due - time.monotonic())
            await self.usable()
            start = time.monotonic()
            if await self.take_step():
                self.waits.append(time.monotonic() - start)
            else:
                self.cut_short += 1
            due = max(due + CLICK_EVERY, time.monotonic())

    async def take_step(self) -> bool:
        if self._step == 0:
            was_taken = await self.submit({"result": str(inverted.score(faces_in(self.html)))})
        elif self._step == 2:
            was_taken = await self.submit({"bar9": "5"})
        elif self._step < 4:
            was_taken = await self.click("Next")
        elif was_taken := await self.click("Roll 1"):
            self.rolls[faces_in(self.html)] += 1
        self._step += was_taken
        return was_taken


class Teacher(Device):
    """Opens a room, and follows it on the teacher's page."""

    def __init__(self, url: str) -> None:
        self.room = Room(url, *request("POST", f"{url}api/rooms", {}).values())
        super().__init__(url, teacher=self.room.member)

    def admit(self, nickname: str) -> str:
        return oddice.join_room(f"{self.url}join/{self.room.code}", nickname).member

    @property
    def rolls_shown(self) -> int:
        return int(re.findall(r"([\d,]+) rolls? by the class", self.html)[0].replace(",", ""))

    def rolls_stored(self) -> Rolls:
        return Counter(tuple(sorted(record.dice)) for record in self.room.rolls().records)


class Challenger(Device):
    """Plays Odicey against the expert, at random and with a click every second or so."""

    def __init__(self, url: str) -> None:
        super().__init__(url)
        self.waits: list[float] = []
        self.experts_turns = 0

    async def keep_playing(self, end: float) -> None:
        await self.open(GAME)
        while time.monotonic() < end:
            if ">Please wait<" in self.html:
                await self.until(lambda: ">Please wait<" not in self.html)
                self.experts_turns += 1
            await asyncio.sleep(random.uniform(0.5, 1.5))
            await self.usable()
            start = time.monotonic()
            if ">Please wait<" not in self.html and await self._move():
                self.waits.append(time.monotonic() - start)

    async def _move(self) -> bool:
        if "od-line-up" in self.html:
            return await self.submit({"name0": "Red", "name2": "Blue", "level2": "expert"})
        buttons = re.findall(r"<button[^>]*data-click=[^>]*>", self.html)
        main = [tag for tag in buttons if "od-main" in tag]
        offered = [tag for tag in buttons if "od-offered" in tag]
        choice = random.choice(main or offered or buttons)
        return await self.act(re.findall(r'data-click="([^"]+)', choice)[0])


def enrol(url: str, rooms: int, size: int) -> tuple[list[Teacher], list[list[Student]]]:
    teachers = [Teacher(url) for _ in range(rooms)]
    return teachers, [[Student(url, t.admit(f"S{n}")) for n in range(size)] for t in teachers]


async def rush(arrivals: Sequence[Awaitable[object]]) -> tuple[float, int]:
    """All at once. Gives the seconds until the last was there, and how many failed."""
    start = time.monotonic()
    outcomes = await asyncio.gather(*arrivals, return_exceptions=True)
    failures = [outcome for outcome in outcomes if isinstance(outcome, BaseException)]
    if failures:
        print(f"  the first failure: {failures[0]!r}")
    return time.monotonic() - start, len(failures)


async def leave(devices: Iterable[Device]) -> None:
    await asyncio.gather(*(device.leave() for device in devices))
