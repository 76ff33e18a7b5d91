"""Setting practice in a room, for now or as homework, and seeing who has done it."""

from functools import partial

from oddice.base.dates import day
from oddice.base.markup import Child, h
from oddice.base.messages import joined, tr, trn
from oddice.practice.work.assignments import DONE, FOR_NOW, HOMEWORK, Assignment, Progress
from oddice.practice.work.rounds import LENGTH
from oddice.rooms.client import Room

from ..controls.elements import box, button, fold, main_button, note, row, spread
from ..practice.assigned import assignments
from ..runtime.panel import confirm, effect, on, say
from .practice_link import Choosing
from .tab import Desk, Tab


class AssigningPage(Tab):
    id, title = "assigning", tr("Set practice")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._choosing = Choosing()
        self._progress: dict[Assignment, dict[int, Progress]] = {}

    def read(self, room: Room) -> None:
        self.desk.practice.read(room.call)

    def settle(self) -> None:
        self._choosing.sharing.root = self.desk.server
        skills, students = self.desk.practice.skills, self.desk.nicknames
        self._progress = {
            one: {student: skills[student].progress(one) for student in students}
            for one in assignments(self.desk.settings).values()
        }

    def render(self) -> Child:
        count = LENGTH * len(self._choosing.assignment.skills)
        ways = row(
            main_button(tr("Practise now"), count > 0 and on("click", self._set, FOR_NOW)),
            button(
                tr("Set as homework"), count > 0 and on("click", self._ask_to_set), data_once=True
            ),
            count > 0 and note(trn("That is {n} question.", "That is {n} questions.", count)),
        )
        link = count > 0 and fold(tr("Give it as a link"), self._choosing.sharing.render())
        return [
            [self._as_set(*one) for one in assignments(self.desk.settings).items()],
            box(self._choosing.render(), ways, note(DONE), link, look="assigning", data_key="new"),
        ]

    def _as_set(self, name: str, assignment: Assignment) -> Child:
        progress, names = self._progress[assignment], self.desk.names_in_order
        done = sum(not one.left for one in progress.values())
        facts = [
            assignment.level_in_words,
            tr("Set on {date}", date=day(assignment.time.astimezone())),
            h("strong", tr("Done: {some} of {n}", some=done, n=len(names))),
        ]
        students = (_student(who, progress[student]) for student, who in names.items())
        end = (
            button(tr("End the practice"), on("click", end_practice, self.desk), data_once=True)
            if name == FOR_NOW
            else button(tr("Remove the homework"), on("click", self._ask_to_remove))
        )
        return box(
            spread(h("div", h("h2", heading(name, assignment)), note(joined(" · ", facts))), end),
            fold(tr("Who has done it"), h("ul", students, class_="od-doing")),
            look="assigned",
            data_key=name,
        )

    def _ask_to_set(self) -> None:
        if Assignment.in_room(self.desk.settings, HOMEWORK):
            words = tr(
                "Replace the homework? Students keep their work, but the list of who has done it"
                " starts again."
            )
            confirm(words, tr("Yes, replace it"), partial(self._set, HOMEWORK))
        else:
            self._set(HOMEWORK)

    def _set(self, name: str) -> None:
        assignment = self._choosing.assignment
        self.desk.change(**{name: assignment.written()})
        say(heading(name, assignment))
        effect("top")

    def _ask_to_remove(self) -> None:
        words = tr(
            "Remove the homework? Students keep their work, but the list of who has done it goes."
        )
        confirm(words, tr("Yes, remove it"), partial(self.desk.change, **{HOMEWORK: {}}))


def heading(name: str, assignment: Assignment) -> str:
    if name == FOR_NOW:
        return tr("For now: {skills}", skills=assignment.title)
    return tr("Homework: {skills}", skills=assignment.title)


def end_practice(desk: Desk) -> None:
    desk.change(**{FOR_NOW: {}})


def _student(name: str, progress: Progress) -> Child:
    answered, out_of, marks, left = progress
    if not left:
        words = tr("done, marks {marks}/{out_of}", marks=marks, out_of=out_of)
    elif answered:
        words = tr("{some} of {n} answered", some=answered, n=out_of)
    else:
        words = tr("not started")
    return h(
        "li",
        h("bdi", name),
        h("small", not left and h("span", "✓ ", aria_hidden="true"), words),
        class_=not left and "od-done",
        style=f"--share:{answered / out_of:.0%}",
    )
