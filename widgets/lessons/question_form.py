"""The forms in which a teacher adds a question to a lesson, or changes one."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from oddice.base.markup import Child, h
from oddice.base.messages import tr, trc
from oddice.chance.lab.gallery import gallery
from oddice.course.making.skill import LEVELS
from oddice.course.own_questions import MAX_OPTIONS, OwnQuestion, check_new_key, new_id
from oddice.course.skills import SKILLS
from oddice.course.tailoring import Added
from oddice.course.tailoring.additions import AddedLab, AddedSkill
from oddice.practice.work.standings import CORE

from ..controls.elements import box, button, field, form, note, row, select, submit, text_area
from ..runtime.panel import Fields, Panel, on

A = TypeVar("A", bound=Added)


class AddingForm(Panel, Generic[A]):
    """`places` are the titles of the steps that it may follow, by their ids.

    `skills` are the lesson's own.
    """

    kind: str
    title: str

    def __init__(
        self,
        old: A | None,
        places: Mapping[str, str],
        skills: Sequence[str],
        save: Callable[[A, A | None], object],
        cancel: Callable[[], object],
    ) -> None:
        self._old, self._places, self._skills = old, places, skills
        self._save, self._cancel = save, cancel
        self._id = old.id if old else new_id()

    def render(self) -> Child:
        old = self._old
        places = {"": tr("At the end")} | {
            id: tr("After “{step}”", step=title) for id, title in self._places.items()
        }
        return box(
            h("h2", tr("Change your question") if old else self.title),
            form(
                on("submit", self._submit),
                self._fields(),
                select(trc("in a lesson", "Place"), places, old.after if old else "", name="after"),
                self._last_fields(),
                row(
                    submit(tr("Save the question")), button(tr("Cancel"), on("click", self._cancel))
                ),
                key=f"{self.kind} {old.id if old else ''}",
                look="stack",
            ),
        )

    def _fields(self) -> Child:
        raise NotImplementedError

    def _last_fields(self) -> Child:
        return None

    def _made_of(self, fields: Fields) -> A:
        raise NotImplementedError

    def _submit(self, fields: Fields) -> None:
        self._save(self._made_of(fields), self._old)


class QuestionForm(AddingForm[OwnQuestion]):
    def _fields(self) -> Child:
        old = self._old
        return [
            text_area(tr("Question"), "prompt", old.prompt if old else "", data_awaited=True),
            self._answer_fields(old.answer if old else ""),
            field(tr("Hint, if you like"), "hint", old.hint if old else ""),
        ]

    def _last_fields(self) -> Child:
        earlier = {"keep": tr("Keep them: it is the same question"), "drop": tr("Ask it afresh")}
        return bool(self._old) and select(
            tr("Answers given so far"), earlier, "keep", name="earlier"
        )

    def _answer_fields(self, answer: str) -> Child:
        raise NotImplementedError

    def _answer_in(self, fields: Fields) -> tuple[str, tuple[str, ...]]:
        """The answer, and any options."""
        return fields.get("answer", "").strip(), ()

    def _made_of(self, fields: Fields) -> OwnQuestion:
        question = OwnQuestion(
            self._id,
            self.kind,
            fields.get("prompt", "").strip(),
            *self._answer_in(fields),
            fields.get("hint", "").strip(),
            fields.get("after", ""),
        )
        return question.afresh() if fields.get("earlier") == "drop" else question


class _NumberForm(QuestionForm):
    kind, title = "number", tr("A number")

    def _answer_fields(self, answer: str) -> Child:
        return [
            field(tr("Right answer"), "answer", answer),
            note(tr("Give it exactly, as 12, 5/16 or 30%. Students may round a fraction.")),
        ]

    def _answer_in(self, fields: Fields) -> tuple[str, tuple[str, ...]]:
        answer, options = super()._answer_in(fields)
        if not (self._old and self._old.answer == answer):
            check_new_key(answer)
        return answer, options


class _ChoiceForm(QuestionForm):
    kind, title = "choice", tr("A choice")

    def _answer_fields(self, answer: str) -> Child:
        options = [*(self._old.options if self._old else ()), *[""] * MAX_OPTIONS][:MAX_OPTIONS]
        lines = (
            _option(n, text, bool(text) and text == answer) for n, text in enumerate(options, 1)
        )
        return [
            h("p", tr("Type the options, and mark the right one.")),
            h("div", lines, class_="od-tailor-options"),
        ]

    def _answer_in(self, fields: Fields) -> tuple[str, tuple[str, ...]]:
        typed = {str(n): fields.get(f"option{n}", "").strip() for n in range(1, MAX_OPTIONS + 1)}
        return typed.get(fields.get("right", ""), ""), tuple(filter(None, typed.values()))


class _WrittenForm(QuestionForm):
    kind, title = "written", tr("A written answer")

    def _answer_fields(self, answer: str) -> Child:
        return field(tr("A model answer to show afterwards, if you like"), "answer", answer)


class _SkillForm(AddingForm[AddedSkill]):
    kind, title = AddedSkill.kind, tr("A practice skill")

    def _fields(self) -> Child:
        old, titles = self._old, {id: skill.title for id, skill in SKILLS.items()}
        chosen = old.skill if old else next(iter(self._skills), None)
        return [
            note(tr("It adds one marked question, with different numbers for different students.")),
            select(tr("Skill"), titles, chosen, name="skill", data_awaited=True),
            select(tr("Level"), LEVELS, old.level if old else CORE, name="level"),
        ]

    def _made_of(self, fields: Fields) -> AddedSkill:
        level = next((one for one in LEVELS if str(one) == fields.get("level")), 0)
        return AddedSkill(self._id, fields.get("skill", ""), level, fields.get("after", ""))


class _LabForm(AddingForm[AddedLab]):
    kind, title = AddedLab.kind, tr("A chance lab question")

    def _fields(self) -> Child:
        ready = {"": tr("The one in the link")} | {
            q.fragment: name for name, q in gallery().items()
        }
        link = self._old.fragment if self._old else ""
        return [
            note(tr("Students guess, try it, and then see the exact answer. It carries no mark.")),
            field(tr("Its link, copied from the chance lab"), "link", link, data_awaited=True),
            select(tr("Or choose a question"), ready, "", name="ready"),
        ]

    def _made_of(self, fields: Fields) -> AddedLab:
        link = fields.get("ready") or fields.get("link", "")
        return AddedLab.from_link(self._id, link, fields.get("after", ""))


TYPED = _NumberForm, _ChoiceForm, _WrittenForm
READY_MADE = _SkillForm, _LabForm
FORMS: dict[str, type[AddingForm[Any]]] = {one.kind: one for one in (*TYPED, *READY_MADE)}


def _option(number: int, text: str, is_right: bool) -> Child:
    right, option = tr("Option {n} is right", n=number), tr("Option {n}", n=number)
    mark = h("input", type="radio", name="right", value=number, checked=is_right, aria_label=right)
    words = h(
        "input",
        type="text",
        name=f"option{number}",
        value=text,
        autocomplete="off",
        aria_label=option,
    )
    return h("div", h("label", mark), h("div", words, class_="od-field"), class_="od-tailor-option")
