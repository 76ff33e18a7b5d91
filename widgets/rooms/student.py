"""A student's page in a room: their seat, the lesson, dice for the pool, and games."""

from collections import Counter
from contextlib import suppress
from typing import Any

from oddice import inverted
from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, h
from oddice.base.messages import tr, trc, trn
from oddice.chance.dice import roll
from oddice.course import number_of
from oddice.course.work.records import PRACTICE
from oddice.drawing import charts
from oddice.practice.work.assignments import FOR_NOW, Assignment
from oddice.practice.work.history import History
from oddice.rooms.client import Room
from oddice.rooms.experiments import open_in
from oddice.rooms.limits import Refused
from oddice.rooms.names import written_code
from oddice.rooms.own_lessons import served_in

from ..controls.elements import (
    box,
    button,
    columns,
    figure,
    link_button,
    note,
    prompt,
    row,
    switch,
    tray,
    tumbling,
)
from ..practice.assigned import assignments, told
from ..runtime.panel import Visit, effect, on, say
from ..runtime.view import View
from ..work.link import RoomLink
from ..work.whose import ask_to_leave
from .member import MemberPanel
from .student_games import StudentGames


class StudentPanel(MemberPanel):
    def __init__(self, room: Room | None) -> None:
        self._last: tuple[int | None, ...] = (None,) * 5
        self._throws = 0
        self._shows_pool = self._shows_code = False
        self._was_given_a_room = room is not None
        self._games = StudentGames(self)
        self._practice: RoomLink | None = None
        self._history = History()
        super().__init__(room)

    def read(self, room: Room) -> dict[str, Any]:
        lobby = room.call("GET", "lobby")
        if assignments(lobby["settings"]):
            self._read_practice(room)
        return lobby | room.call("GET", "pool") if self._shows_pool else lobby

    def _read_practice(self, room: Room) -> None:
        if not (self._practice and self._practice.room is room):
            self._practice = RoomLink(room, PRACTICE)
        self._practice.read()
        self._history.read(self._practice.held)

    def arrive(self, visit: Visit) -> None:
        super().arrive(visit)
        self._games.arrive(visit)

    def page(self) -> Child:
        return [
            self._greeting(),
            self._experiment(),
            [self._assigned(*one) for one in assignments(self.overview["settings"]).items()],
            columns([self._games.render(), self._dice()], [self._seat(), self._pool()]),
        ]

    def _greeting(self) -> Child:
        state = self.overview
        is_called = state["settings"][FOR_NOW] or open_in(state["settings"])
        lesson, look = state["settings"]["lesson"], "" if is_called else "main"
        own = served_in(state)
        links = self.root and [
            own and link_button(tr("Open “{title}”", title=own.title), self.root + own.route, look),
            number_of(lesson)
            and link_button(tr("Open lesson {n}", n=lesson), f"{self.root}lessons/{lesson}", look),
            link_button(tr("Practice"), f"{self.root}practice"),
            link_button(tr("Tournament"), f"{self.root}room/tournament"),
            state["has_exams"] and link_button(trc("exams", "Tests"), f"{self.root}room/test"),
        ]
        may_leave = not state["settings"]["paused"] and on("click", self._ask_to_leave)
        hello = prompt(tr("Hello, {name}.", name=state["nickname"]))
        where = state["name"] and note(h("bdi", state["name"]))
        return box(
            h("div", hello, where),
            row(links, button(tr("Not you? Leave"), may_leave)),
            look="greeting",
        )

    def _experiment(self) -> Child:
        sent, address = open_in(self.overview["settings"]), f"{self.root}room/experiment"
        way = self.root and row(link_button(tr("Go to the experiment"), address, "main"))
        return sent and box(prompt(h("bdi", sent.posed().asked)), way, look="greeting")

    def _assigned(self, name: str, assignment: Assignment) -> Child:
        progress, look = assignment.progress(self._history), "main" if name == FOR_NOW else ""
        way = self.root and row(link_button(tr("Go to practice"), f"{self.root}practice", look))
        return box(told(name, assignment, progress), way, look="greeting", data_key=name)

    def _seat(self) -> Child:
        """The code waits for a tap, as a neighbour may be looking."""
        code = self.overview["personal_code"]
        shown = self._shows_code and [
            h("p", written_code(code), class_="od-personal-code"),
            note(
                tr(
                    "With this and the room’s code, {room}, you can carry on from any device."
                    " Keep it to yourself.",
                    room=self.room.code if self.room else "",
                )
            ),
        ]
        return box(
            row(
                switch(tr("Show my personal code"), self._shows_code, on("click", self._flip_code))
            ),
            shown,
        )

    def _flip_code(self) -> None:
        self._shows_code = not self._shows_code

    def _dice(self) -> Child:
        paused, rolled = self.overview["settings"]["paused"], self.overview["rolled"]
        rolls = (
            button(tr("Roll {n}", n=count), not paused and on("click", self._roll, count))
            for count in (1, 10)
        )
        return box(
            prompt(
                tr("Your teacher has paused the class.")
                if paused
                else trn(
                    "You have added {n} roll to the class’s.",
                    "You have added {n} rolls to the class’s.",
                    rolled,
                )
            ),
            tray((tumbling(face, self._throws) for face in self._last), tr("Your last roll")),
            row(rolls),
            look="felt",
        )

    def _pool(self) -> Child:
        """Behind a switch, not a fold, so that we know when every classmate's roll is news."""
        showing = switch(
            tr("Show the class’s rolls"), self._shows_pool, on("click", self._toggle_pool)
        )
        if not (self._shows_pool and "counts" in self.overview):
            return box(row(showing))
        counts = Counter[int]()
        for _, result, count in self.overview["counts"]:
            counts[result] += count
        return box(row(showing), figure(charts.histogram(counts, over=range(1, 21))))

    def _toggle_pool(self) -> None:
        self._shows_pool = not self._shows_pool
        self.poll()

    def _roll(self, count: int) -> None:
        rolls = [roll() for _ in range(count)]
        if self.room:
            self.room.add_rolls(rolls)
        self._last, self._throws = rolls[-1], self._throws + 1
        say(rolls[-1].describe())
        say(tr("The result is {n}.", n=inverted.score(rolls[-1])))
        self.poll()

    def _ask_to_leave(self) -> None:
        ask_to_leave(self.overview["nickname"], self._leave)

    def _leave(self) -> None:
        self.poll()
        if self.room and self.overview["settings"]["paused"]:
            raise InvalidInput(tr("Your teacher has paused the class. You can leave afterwards."))
        if self.room and not self._was_given_a_room:
            # So that no other tab keeps the seat. If the room can't be told, this tab still leaves.
            with suppress(Refused):
                self.room.call("DELETE", "lobby")
        self.room = self.game = None
        effect("leave")


class StudentRoom(View[StudentPanel]):
    """Takes a room from `oddice.join_room`. As a page, it uses the one that the browser joined."""

    def __init__(self, room: Room | None = None, **kwargs: Any) -> None:
        super().__init__(StudentPanel(room), **kwargs)
