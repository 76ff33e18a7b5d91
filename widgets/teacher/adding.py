"""Pasting a class list, and checking how it was read before anyone is added."""

from oddice.base.markup import Child, h
from oddice.base.messages import tr, trn
from oddice.games.names import folded
from oddice.rooms import limits
from oddice.rooms.class_list import ClassList, Column, Listed, read_class_list

from ..controls.elements import (
    box,
    button,
    form,
    group,
    main_button,
    note,
    prompt,
    row,
    submit,
    switch,
    text_area,
    toggle,
)
from ..runtime.panel import Fields, Panel, effect, on, say
from .tab import Desk


class Adding(Panel):
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.is_open = False
        self._pasted = ""
        self._read: ClassList | None = None

    def open(self) -> None:
        self.is_open = True

    def close(self) -> None:
        self.is_open, self._pasted, self._read = False, "", None
        effect("top")

    def render(self) -> Child:
        if self._read:
            return self._preview(self._read)
        cancel = self.is_open and button(tr("Cancel"), on("click", self.close))
        return box(
            prompt(tr("Paste your class list, or let students choose nicknames as they join.")),
            form(
                on("submit", self._check),
                text_area(
                    tr("Names, one on each line"), "names", self._pasted, data_awaited=self.is_open
                ),
                row(submit(tr("Check the list")), cancel),
                look="stack",
            ),
            note(tr("Classmates see these names. First names are enough.")),
            look="class-list",
            data_key="paste",
        )

    def _preview(self, read: ClassList) -> Child:
        seated = {folded(name) for name in self._desk.nicknames.values()}
        new = sum(folded(student.nickname) not in seated for student in read.students)
        lines = (
            h("li", h("bdi", student.nickname), _remarks(student, seated))
            for student in read.students
        )
        several = read.several_a_line is not None and switch(
            tr("Several students on a line"),
            read.several_a_line,
            on("click", self._read_again, not read.several_a_line),
        )
        add = main_button(trn("Add {n} student", "Add {n} students", new), on("click", self._add))
        clashes = read.clashes(self._desk.nicknames.values())
        if not read.students:
            asked = tr("Which columns hold the names?")
        elif clashes and not new:
            asked = tr("Do they all have a seat already?")
        else:
            asked = tr("Is this your class?") if new else tr("They all have a seat already.")
        left_out = read.left_out[: limits.STUDENTS] if read.students else []
        return box(
            prompt(asked),
            row(bool(new) and add, button(tr("Change the list"), on("click", self._edit)), several),
            (len(read.columns) > 1 or not read.students) and self._columns(read),
            h("ol", lines, class_="od-listed", aria_label=tr("The names as they were read")),
            map(note, clashes),
            (note(tr("Left out:"), " ", h("bdi", line[:100])) for line in left_out),
            data_key="preview",
        )

    def _columns(self, read: ClassList) -> Child:
        def card(column: Column) -> Child:
            is_chosen = column.place in read.chosen
            order = is_chosen and h("b", read.chosen.index(column.place) + 1, aria_hidden="true")
            heading = column.heading[:60] or tr("Column {column}", column=column.place + 1)
            return toggle(
                [
                    h("span", order, h("bdi", heading)),
                    ([" ", h("small", h("bdi", cell[:60]))] for cell in column.examples),
                ],
                is_chosen,
                on("click", self._choose, column.place),
            )

        return [
            note(tr("Tap the columns that hold the names, in the order you want them.")),
            group(tr("The list’s columns"), map(card, read.columns), look="name-columns"),
        ]

    def _check(self, fields: Fields) -> None:
        self._pasted = fields.get("names", "")
        self._read, self.is_open = read_class_list(self._pasted), True

    def _read_again(self, several_a_line: bool) -> None:
        self._read = read_class_list(self._pasted, several_a_line)

    def _choose(self, place: int) -> None:
        before = self._read.chosen if self._read else []
        chosen = [one for one in before if one != place] if place in before else [*before, place]
        self._read = read_class_list(self._pasted, False, chosen)

    def _edit(self) -> None:
        self._read = None

    def _add(self) -> None:
        names = [student.nickname for student in self._read.students] if self._read else []
        added = self._desk.call("POST", "roster", {"names": names}).get("added", 0)
        say(trn("{n} student was added.", "{n} students were added.", added))
        self.close()


def _remarks(student: Listed, seated: set[str]) -> Child:
    is_seated = folded(student.nickname) in seated
    remarks = (
        student.was_shortened and tr("shortened to fit"),
        student.was_numbered and tr("same name as another"),
        is_seated and not student.was_shortened and tr("has a seat already"),
        is_seated and student.was_shortened and tr("may have a seat already"),
    )
    return [[" ", h("small", remark)] for remark in remarks if remark]
