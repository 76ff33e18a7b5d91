"""Choosing the paper for a test, and looking at it before it is set."""

import secrets
from collections.abc import Callable, Collection
from itertools import count

from oddice.base.markup import Child, h
from oddice.base.messages import joined, local, tr, trn
from oddice.course.making.skill import LEVELS
from oddice.course.skills import SKILLS
from oddice.practice.papers import MAX_QUESTIONS, Paper, paper
from oddice.rooms.exams import LONGEST_TITLE, written

from ..controls.elements import (
    action_on,
    box,
    button,
    field,
    fold,
    form,
    group,
    main_button,
    note,
    number_menu,
    prompt,
    row,
    spread,
    submit,
    toggle,
)
from ..controls.skill_picker import SkillPicker
from ..runtime.panel import Fields, Panel, effect, on
from .tab import Desk

_LENGTHS = range(1, MAX_QUESTIONS + 1)


class ExamForm(Panel):
    """`when_set` is given the new test's name."""

    def __init__(self, desk: Desk, when_set: Callable[[str], None]) -> None:
        self._desk, self._when_set = desk, when_set
        self._picker, self._level, self._length = SkillPicker(), 2, 10
        self._paper: Paper | None = None
        self._name = ""
        self.titles: Collection[str] = ()
        """Those that are taken."""

    def take(self, made: Paper) -> None:
        self._paper, self._name = made, secrets.token_hex(6)
        self._picker.choose(made.skills)
        self._level, self._length = made.level, len(made.swaps)
        effect("top")

    def render(self) -> Child:
        return self._preview(self._paper) if self._paper else self._choices()

    def _choices(self) -> Child:
        levels = (
            toggle(words, level == self._level, on("click", self._use, level))
            for level, words in LEVELS.items()
        )
        length = number_menu(
            tr("Questions"), _LENGTHS, self._length, **on("change", self._lengthen)
        )
        pasting = form(
            on("submit", self._paste),
            field(tr("The paper’s link"), "link", size=40),
            submit(tr("Use this paper"), ""),
            key="link",
        )
        preview = main_button(
            tr("Preview the test"), bool(self._picker.chosen) and on("click", self._make)
        )
        return box(
            prompt(tr("Tick the skills to test, and choose a level and a length.")),
            self._picker.render(),
            row(group(tr("Level"), levels, look="row"), length, preview),
            fold(tr("Or paste the link of a paper that you have made"), pasting),
            look="exam-form",
            data_key="choices",
        )

    def _use(self, level: int) -> None:
        self._level = level

    def _lengthen(self, value: str) -> None:
        self._length = {str(n): n for n in _LENGTHS}.get(value, self._length)

    def _make(self) -> None:
        self.take(paper(self._picker.chosen, self._level, self._length))

    def _paste(self, fields: Fields) -> None:
        self.take(Paper.read(fields.get("link", "")))

    def _preview(self, made: Paper) -> Child:
        titles = (local(tr("Test {n}", n=n)) for n in count(len(self.titles) + 1))
        title = next(one for one in titles if one not in self.titles)
        facts = [
            LEVELS[made.level],
            trn("{n} question", "{n} questions", len(made.marks)),
            trn("{n} mark", "{n} marks", sum(made.marks)),
        ]
        setting = form(
            on("submit", self._set),
            field(tr("The test’s name"), "title", title, maxlength=LONGEST_TITLE),
            submit(tr("Set the test")),
            button(tr("Change the skills"), on("click", self._go_back)),
            key=self._name,
        )
        how = tr(
            "Each student gets questions like these, with numbers of their own. The test opens as"
            " soon as you set it."
        )
        return [
            box(prompt(joined(" · ", facts)), setting, note(how), data_key="setting"),
            h(
                "div",
                (self._question(made, n) for n in range(len(made.marks))),
                class_="od-exam-preview",
            ),
        ]

    def _question(self, made: Paper, place: int) -> Child:
        asked, title = made.asked[place], tr("Question {n}", n=place + 1)
        facts = SKILLS[asked.skill].title, trn("{n} mark", "{n} marks", made.marks[place])
        label = tr("Swap it")
        swap = button(label, on("click", self._swap, place + 1), aria_label=action_on(label, title))
        return box(
            spread(h("div", h("h3", title), note(joined(" · ", facts))), swap),
            h("div", asked.question.printed(), class_="od-prose"),
        )

    def _swap(self, number: int) -> None:
        self._paper = self._paper and self._paper.swapped(number)

    def _go_back(self) -> None:
        self._paper = None

    def _set(self, fields: Fields) -> None:
        if self._paper:
            asked = {"title": fields.get("title", ""), "paper": written(self._paper)}
            self._desk.call("POST", f"exams/{self._name}", asked)
            self._paper = None
            self._when_set(self._name)
