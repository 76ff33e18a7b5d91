"""The class at work: how to join, the controls, and what has come in."""

from collections import Counter, defaultdict
from urllib.parse import urlsplit

from oddice import inverted
from oddice.course.entries import titled
from oddice.course.lessons import NO_LESSON, plans
from oddice.drawing import charts
from oddice.drawing.markup import Child, h
from oddice.drawing.qr import qr_code
from oddice.rooms.client import Room
from oddice.rooms.work import Entry
from oddice.text.messages import tr
from oddice.text.words import counted

from ...common.controls import (
    box,
    columns,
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
from ...runtime.panel import on
from .. import results
from .tab import Tab

_SWITCHES = {
    "paused": "Pause the class",
    "hints_locked": "Lock hints",
    "names_hidden": "Hide names",
    "typed_rolls": "Allow real dice in games",
}
_MOST_STEPS = 20


class ClassTab(Tab):
    id, title = "class", tr("Class")
    _exact = True

    def read(self, room: Room) -> None:
        self.overview = room.call("GET", "overview")

    def render(self) -> Child:
        names, settings = self.desk.names, self.desk.settings
        entries = self._entries()
        work = [(names[who], entry) for who, entry in entries if entry.lesson == settings["lesson"]]
        steps = {
            who: e for who, e in entries if e.kind == "step" and e.lesson == settings["lesson"]
        }
        pooled, samples = sum(self._samples().values(), Counter[int]()), self._samples()
        chart = charts.histogram(
            pooled, inverted.distribution() if self._exact and pooled else None, over=range(1, 21)
        )
        reveal = row(
            switch(
                "Reveal the predictions",
                settings["predictions_shown"],
                on("click", self.desk.flip, "predictions_shown"),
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
        settings = self.desk.settings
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
                switch(label, settings[name], on("click", self.desk.flip, name))
                for name, label in _SWITCHES.items()
            ),
        )

    def _teach(self, lesson: str) -> None:
        self.desk.call("PATCH", "", {"lesson": lesson, "hold": 0, "predictions_shown": False})

    def _hold(self, step: str) -> None:
        self.desk.call("PATCH", "", {"hold": whole_number(step, "The step", 0, _MOST_STEPS)})

    def _toggle(self) -> None:
        self._exact = not self._exact

    def _samples(self) -> defaultdict[int, Counter[int]]:
        """Each student's own counts."""
        samples = defaultdict[int, Counter[int]](Counter)
        for student, result, count in self.overview["counts"]:
            samples[student][result] = count
        return samples

    def _entries(self) -> list[tuple[int, Entry]]:
        return titled((who, Entry(*fields)) for who, *fields in self.overview["entries"])


def _student(name: str, step: Entry | None, counts: Counter[int]) -> Child:
    rolls = counted(counts.total(), "roll")
    words = f"Step {step.text}, {rolls}" if step else f"Joined, {rolls}"
    return h("li", h("bdi", name), results.sample(counts), note(words))
