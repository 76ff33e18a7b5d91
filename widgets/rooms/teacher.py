"""The teacher's page, made to be projected."""

import time
from collections import Counter, defaultdict
from typing import Any
from urllib.parse import urlsplit

from oddice import inverted
from oddice.classroom.spreadsheets import CSV_TYPE, XLSX_TYPE, to_csv, to_xlsx
from oddice.course.entries import readable, titled
from oddice.course.lessons import NO_LESSON, plans
from oddice.drawing import charts
from oddice.drawing.markup import Child, h, table
from oddice.drawing.qr import qr_code
from oddice.rooms.client import Room
from oddice.rooms.work import COLUMNS, Entry
from oddice.text.words import counted, listed

from ..common.controls import (
    box,
    button,
    columns,
    field,
    figure,
    fold,
    note,
    prompt,
    row,
    select,
    switch,
    verdict,
    whole_number,
)
from ..runtime.panel import Visit, confirm, download, on
from ..runtime.view import View
from . import results
from .link import room_of
from .member import MemberPanel
from .watching import game_in_words

_SWITCHES = {
    "paused": "Pause the class",
    "hints_locked": "Lock hints",
    "names_hidden": "Hide names",
    "typed_rolls": "Allow real dice in games",
}
_MOST_STEPS = 20


class TeacherPanel(MemberPanel):
    way_in = "Open a room", "room"
    projects = True

    def __init__(self, room: Room | None) -> None:
        self._exact = True
        super().__init__(room)

    def room_for(self, visit: Visit) -> Room | None:
        return room_of(visit.teacher)

    def read(self, room: Room) -> dict[str, Any]:
        return room.call("GET", "overview")

    @property
    def _settings(self) -> dict[str, Any]:
        return dict(self.overview["settings"])

    def _names(self) -> dict[int, str]:
        hidden = self._settings["names_hidden"]
        return {
            key: f"Student {n}" if hidden else name
            for n, (key, name) in enumerate(self.overview["students"], 1)
        }

    def trouble(self) -> str:
        failure = self.overview.get("trouble")
        advice = (
            "Students’ work is not reaching this page. Their lessons keep it, and send it once the"
            " server is mended."
        )
        return super().trouble() or (f"{failure} {advice}" if failure else "")

    def page(self) -> Child:
        names, settings = self._names(), self._settings
        entries = self._entries()
        work = [(names[who], entry) for who, entry in entries if entry.lesson == settings["lesson"]]
        steps = {
            who: e for who, e in entries if e.kind == "step" and e.lesson == settings["lesson"]
        }
        totals = [
            [names[who], entry.prompt, entry.text] for who, entry in entries if entry.kind == "game"
        ]
        pooled, samples = self.pooled(), self._samples()
        chart = charts.histogram(
            pooled, inverted.distribution() if self._exact and pooled else None, over=range(1, 21)
        )
        reveal = row(
            switch(
                "Reveal the predictions",
                settings["predictions_shown"],
                on("click", self._flip, "predictions_shown"),
            )
        )
        return [
            self._invitation(),
            self._controls([step.detail.splitlines() for step in steps.values()]),
            columns(
                box(
                    h("h2", f"{counted(pooled.total(), 'roll')} by the class"),
                    figure(chart),
                    row(switch("Show the exact chances", self._exact, on("click", self._toggle))),
                ),
                box(
                    h("h2", counted(len(names), "student")),
                    h(
                        "ul",
                        (
                            _student(name, steps.get(key), samples[key])
                            for key, name in names.items()
                        ),
                        class_="od-class",
                    ),
                ),
            ),
            columns(
                box(
                    h("h2", "Predictions"),
                    reveal,
                    results.predictions(work, settings["predictions_shown"]),
                ),
                box(h("h2", "Answers"), results.answers(work)),
            ),
            box(
                h("h2", "Games"),
                self.game_list(self.overview["games"], names, "Project"),
                totals
                and table(["Student", "On their own device", "Result"], totals, "Game totals"),
            ),
            self._housekeeping(names),
        ]

    def _invitation(self) -> Child:
        link = self.overview["link"]
        local = urlsplit(link).hostname in ("127.0.0.1", "localhost", "::1")
        warning = local and verdict(
            None,
            "Only this computer can open that link. For a class, start oddice with: oddice serve"
            " --host 0.0.0.0",
        )
        words = h(
            "div",
            note("Go to"),
            prompt(link),
            note("Room code"),
            h("p", link.rpartition("/")[2], class_="od-code"),
            warning,
        )
        return fold(
            "How to join", h("div", words, qr_code(link), class_="od-invitation"), is_open=True
        )

    def _controls(self, titles: list[list[str]]) -> Child:
        settings = self._settings
        lessons = {str(number): f"{number}. {plan.title}" for number, plan in plans().items()}
        for _, lesson, *_ in self.overview["entries"]:
            if lesson:
                lessons.setdefault(lesson, lesson)
        lessons[""] = NO_LESSON
        holds = {0: "No hold"} | {step: f"Step {step}" for step in range(1, _MOST_STEPS + 1)}
        holds |= {n: f"{n}. {title}" for n, title in enumerate(titles[0] if titles else (), 1)}
        return row(
            select("Lesson", lessons, settings["lesson"], **on("change", self._teach)),
            select("Hold the class at", holds, settings["hold"], **on("change", self._hold)),
            (
                switch(label, settings[name], on("click", self._flip, name))
                for name, label in _SWITCHES.items()
            ),
        )

    def _samples(self) -> defaultdict[int, Counter[int]]:
        """Each student's own counts."""
        samples = defaultdict[int, Counter[int]](Counter)
        for student, result, count in self.overview["counts"]:
            samples[student][result] = count
        return samples

    def _housekeeping(self, names: dict[int, str]) -> Child:
        exports = (
            button(label, on("click", self._export, kind))
            for kind, label in (
                ("xlsx", "Everything (xlsx)"),
                ("Rolls", "Rolls (CSV)"),
                ("Answers", "Answers (CSV)"),
                ("Games", "Games (CSV)"),
            )
        )
        students = (
            [
                name,
                row(
                    _careful("Clear their data", name, on("click", self._ask_to_clear, key)),
                    _careful("Remove", name, on("click", self._ask_to_remove, key)),
                ),
            ]
            for key, name in names.items()
        )
        server = self.overview["link"].rpartition("join/")[0]
        link = self.room and f"{server}room/teach#{self.room.member}"
        ends = time.strftime("%d %B at %H:%M", time.localtime(self.overview["expires"]))
        return [
            fold("Export", row(exports), note("Exports always hold the nicknames.")),
            fold(
                "Your private link",
                note("It opens this page on any device. Save it, and keep it off the projector."),
                field("Private link", "link", link, readonly=True, size=80),
            ),
            fold(
                "Remove students or the room",
                table(["Student", "Action"], students, "Students"),
                note(f"The room is deleted on {ends}."),
                row(button("Delete the room", on("click", self._ask_to_delete), data_once=True)),
            ),
        ]

    def _ask_to_clear(self, key: int) -> None:
        confirm(
            f"Clear the data of {self._names()[key]}? They stay in the room, and the lessons on"
            f" their device start again. {self._losses(key)}",
            "Yes, clear it",
            lambda: self._call("DELETE", f"work/{key}"),
        )

    def _ask_to_remove(self, key: int) -> None:
        confirm(
            f"Remove {self._names()[key]} from the room? They are told, and can join again with the"
            f" code. {self._losses(key)}",
            "Yes, remove them",
            lambda: self._call("DELETE", f"students/{key}"),
        )

    def _losses(self, key: int) -> str:
        games = [game for game in self.games() if key in game["seats"]]
        seated = {seat for game in games for seat in game["seats"]} - {key}
        rivals = [name for seat, name in self._names().items() if seat in seated]
        rolls, played = counted(self._samples()[key].total(), "roll"), counted(len(games), "game")
        lost = f"This deletes their predictions and answers, {rolls} and {played}."
        if rivals:
            return f"{lost} Their games are also deleted for {listed(rivals)}."
        return lost

    def _ask_to_delete(self) -> None:
        confirm(
            f"Delete the room? It has {counted(len(self._names()), 'student')}. All their rolls,"
            " predictions, answers and games go for good, so export them first if you need them.",
            "Yes, delete the room",
            lambda: self._call("DELETE"),
        )

    def _call(self, method: str, path: str = "", body: object = None) -> None:
        if self.room:
            self.room.call(method, path, body)
        self.poll()

    def _flip(self, name: str) -> None:
        self._call("PATCH", "", {name: not self._settings[name]})

    def _teach(self, lesson: str) -> None:
        self._call("PATCH", "", {"lesson": lesson, "hold": 0, "predictions_shown": False})

    def _hold(self, step: str) -> None:
        self._call("PATCH", "", {"hold": whole_number(step, "The step", 0, _MOST_STEPS)})

    def _entries(self) -> list[tuple[int, Entry]]:
        return titled((who, Entry(*fields)) for who, *fields in self.overview["entries"])

    def _toggle(self) -> None:
        self._exact = not self._exact

    def _export(self, kind: str) -> None:
        if not self.room:
            return
        names = dict(self.overview["students"])
        rolls = ([r.student, *(r.dice or [None] * 5), r.result] for r in self.room.rolls().records)
        sheets: dict[str, list[Any]] = {
            "Rolls": [["Student", *(f"Die {n}" for n in range(1, 6)), "Result"], *rolls],
            "Answers": [
                ["student", *COLUMNS],
                *([names[who], *readable(entry)[: len(COLUMNS)]] for who, entry in self._entries()),
            ],
            "Games": [["Game"], *([game_in_words(game, names)] for game in self.overview["games"])],
        }
        if kind == "xlsx":
            download(f"room-{self.room.code}.xlsx", to_xlsx(sheets), XLSX_TYPE)
        else:
            download(f"room-{self.room.code}-{kind.lower()}.csv", to_csv(sheets[kind]), CSV_TYPE)


def _student(name: str, step: Entry | None, counts: Counter[int]) -> Child:
    rolls = counted(counts.total(), "roll")
    words = f"Step {step.text}, {rolls}" if step else f"Joined, {rolls}"
    return h("li", h("bdi", name), results.sample(counts), note(words))


def _careful(label: str, name: str, action: dict[str, Any]) -> Child:
    return button(label, action, aria_label=f"{label}: {name}", data_once=True)


class TeacherRoom(View[TeacherPanel]):
    """Takes `oddice.join_room(private_link)`. As a page, it reads the link's key itself."""

    def __init__(self, room: Room | None = None, **kwargs: Any) -> None:
        super().__init__(TeacherPanel(room), **kwargs)
