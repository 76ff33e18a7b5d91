"""A student's page in a room: the lesson, dice for the pool, and games with classmates."""

from typing import Any

from oddice import inverted
from oddice.dice import roll
from oddice.drawing import charts
from oddice.drawing.markup import Child, h
from oddice.errors import InvalidInput
from oddice.rooms.client import Room
from oddice.text.words import counted

from ..common.controls import (
    box,
    button,
    columns,
    figure,
    prompt,
    row,
    switch,
    tray,
    tumbling,
)
from ..runtime.panel import Visit, confirm, effect, on, say
from ..runtime.view import View
from .link import room_of
from .member import MemberPanel
from .student_games import StudentGames


class StudentPanel(MemberPanel):
    way_in = "Join your class", "join"

    def __init__(self, room: Room | None) -> None:
        self._last: tuple[int | None, ...] = (None,) * 5
        self._throws = 0
        self._shows_pool = False
        self._games = StudentGames(self)
        super().__init__(room)

    def room_for(self, visit: Visit) -> Room | None:
        return room_of(visit.member)

    def read(self, room: Room) -> dict[str, Any]:
        lobby = room.call("GET", "lobby")
        return lobby | room.call("GET", "pool") if self._shows_pool else lobby

    def page(self) -> Child:
        state = self.overview
        lesson, paused = state["settings"]["lesson"], state["settings"]["paused"]
        link = (
            self.root
            and lesson.isdecimal()
            and h(
                "a",
                f"Open lesson {lesson}",
                href=f"{self.root}lessons/{lesson}",
                class_="od-button od-main",
            )
        )
        rolls = (
            button(f"Roll {count}", not paused and on("click", self._roll, count))
            for count in (1, 10)
        )
        dice = box(
            prompt(
                "Your teacher has paused the class."
                if paused
                else f"You have added {counted(state['rolled'], 'roll')} to the class’s."
            ),
            tray((tumbling(face, self._throws) for face in self._last), "Your last roll"),
            row(rolls),
            look="felt",
        )
        return [
            box(
                prompt("Hello, ", h("bdi", state["nickname"]), "."),
                row(link, button("Not you? Leave", not paused and on("click", self._ask_to_leave))),
            ),
            columns([self._games.render(), dice], self._pool()),
        ]

    def _pool(self) -> Child:
        """Behind a switch, not a fold, so that we know when every classmate's roll is news."""
        toggle = switch("Show the class’s rolls", self._shows_pool, on("click", self._toggle_pool))
        has_pool = self._shows_pool and "counts" in self.overview
        chart = has_pool and figure(charts.histogram(self.pooled(), over=range(1, 21)))
        return box(row(toggle), chart)

    def _toggle_pool(self) -> None:
        self._shows_pool = not self._shows_pool
        self.poll()

    def _roll(self, count: int) -> None:
        rolls = [roll() for _ in range(count)]
        if self.room:
            self.room.add_rolls(rolls)
        self._last, self._throws = rolls[-1], self._throws + 1
        say(f"{rolls[-1].describe()} The result is {inverted.score(rolls[-1])}.")
        self.poll()

    def _ask_to_leave(self) -> None:
        nickname = self.overview["nickname"]
        confirm(
            f"Leave the room? This device stops being {nickname}. The room keeps that seat, with"
            f" its rolls, answers and games. To come back, join on this device as {nickname}.",
            "Leave the room",
            self._leave,
        )

    def _leave(self) -> None:
        self.poll()
        if self.room and self.overview["settings"]["paused"]:
            raise InvalidInput("Your teacher has paused the class. You can leave afterwards.")
        self.room = self.game = None
        effect("leave")


class StudentRoom(View[StudentPanel]):
    """Takes a room from `oddice.join_room`. As a page, it uses the one that the browser joined."""

    def __init__(self, room: Room | None = None, **kwargs: Any) -> None:
        super().__init__(StudentPanel(room), **kwargs)
