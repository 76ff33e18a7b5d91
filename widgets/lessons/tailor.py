"""Leaving steps out of a lesson and adding questions, for a room or for a link."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, h
from oddice.base.messages import tr, trn
from oddice.course import LESSONS, lessons
from oddice.course.own_questions import OwnQuestion, new_id
from oddice.course.questions import Marking
from oddice.course.tailoring import MAX_QUESTIONS, Added, Tailoring
from oddice.course.work.outline import Heading, needs, numbered, outline

from ..controls.elements import box, button, columns, note, prompt, row, select, switch
from ..runtime.context import context
from ..runtime.panel import Panel, Visit, confirm, effect, on, say
from ..runtime.view import Trait, View
from .question_form import FORMS, READY_MADE, TYPED, AddingForm
from .sharing import Sharing
from .tailored_sheets import sheets

_KEY_CHANGED = tr(
    "You have changed the options or the right answer, so students will be asked afresh. Their"
    " answers so far will no longer count."
)
_ANOTHER_QUESTION = tr(
    "This is now another question, so students will be asked afresh. Their answers so far will no"
    " longer count."
)


class Editor(Panel):
    """Its owner keeps the tailorings: it can `read` a lesson's, and `write` a changed one."""

    def __init__(
        self, read: Callable[[int], Tailoring], write: Callable[[Tailoring], object]
    ) -> None:
        self._read, self._write = read, write
        self.lesson = 2
        self.sharing = Sharing(lambda root: self.tailoring.link(root), self._about_the_link)
        self._form: AddingForm[Any] | None = None
        self.root = ""
        """The home page's address, as this browser knows it."""
        self.has_keys = False
        """Whether a static site has pages for the keys, as every server does."""

    @property
    def tailoring(self) -> Tailoring:
        return self._read(self.lesson)

    def render(self) -> Child:
        count = len(outline(self.tailoring))
        steps = box(
            note(trn("{n} step, then the hand-in.", "{n} steps, then the hand-in.", count)),
            h("ol", self._lines(), class_="od-tailor-steps"),
            bool(self.tailoring)
            and row(button(tr("Undo all changes"), on("click", self._ask_to_undo))),
        )
        if self._form:
            return h(
                "div", columns(self._form.render(), steps), class_="od-tailor", data_key="form"
            )
        papers = sheets(self.tailoring, self.root, self.has_keys or bool(context().server))
        tools = [self._adder(), papers, self.sharing.render()]
        return h("div", columns(tools, steps), class_="od-tailor")

    def _about_the_link(self, link: str) -> Child:
        return bool(self.tailoring.typed) and note(
            tr(
                "Whoever has the link can find the answers to your questions. Only a room keeps"
                " them secret, for students who join it and are not given the link."
            )
        )

    def _lines(self) -> Iterator[Child]:
        tailoring, whole = self.tailoring, outline(Tailoring(self.lesson))
        titles = {step.id: step.title for step in whole}
        for step in whole:
            lacking = [id for id in needs(self.lesson)[step.id] if id in tailoring.left_out]
            yield self._step(step, titles[lacking[0]] if lacking else "")
            yield [self._own(one) for one in tailoring.questions if one.after == step.id]
        yield [self._own(one) for one in tailoring.questions if one.after not in titles]

    def _step(self, step: Heading, lacking: str) -> Child:
        remark = tr("extra") if step.extra else ""
        if not remark and len(step.slots) == len(step.questions) == 1:
            remark = step.questions[0].versions[0].wording
        if lacking:
            remark = tr("goes with “{step}”", step=lacking)
        words = h("span", h("b", step.title), remark and [" ", h("small", remark)])
        is_on = not lacking and step.id not in self.tailoring.left_out
        flip = not lacking and on("click", self._flip, step.id)
        return h("li", switch(words, is_on, flip), data_key=step.id)

    def _own(self, question: Added) -> Child:
        if not isinstance(question, OwnQuestion):
            key = h("small", FORMS[question.kind].title)
        elif question.asked().marking is not Marking.BY_TEACHER:
            key = h("small", tr("Answer: {key}", key=question.answer))
        else:
            key = None
        edit = tr("Change: {question}", question=question.summary)
        remove = tr("Remove: {question}", question=question.summary)
        return h(
            "li",
            h("p", h("bdi", question.summary), key),
            row(
                button(tr("Change"), on("click", self._edit, question.id), aria_label=edit),
                button(
                    tr("Remove"), on("click", self._ask_to_remove, question.id), aria_label=remove
                ),
            ),
            class_="od-own",
            data_key=question.id,
        )

    def _adder(self) -> Child:
        titles = {n: numbered(n, plan.title) for n, plan in lessons.plans().items()}
        chooser = select(tr("Lesson"), titles, self.lesson, **on("change", self.choose))
        has_room = len(self.tailoring.questions) < MAX_QUESTIONS
        adds = {
            form: button(form.title, has_room and on("click", self._open, kind))
            for kind, form in FORMS.items()
        }
        return box(
            prompt(tr("Switch off the steps that you don’t want, or add a question.")),
            row(chooser),
            h("p", tr("Add a question that asks for:")),
            row(adds[form] for form in TYPED),
            h("p", tr("Or add one that is ready made:")),
            row(adds[form] for form in READY_MADE),
            not has_room
            and note(tr("A lesson takes up to {n} of your questions.", n=MAX_QUESTIONS)),
        )

    def choose(self, lesson: str) -> None:
        if lesson in map(str, LESSONS):
            self.lesson, self._form = int(lesson), None

    def change(self, tailoring: Tailoring) -> None:
        if not outline(tailoring):
            raise InvalidInput(tr("A lesson needs at least one step."))
        self._write(tailoring)

    def _flip(self, id: str) -> None:
        before = len(outline(self.tailoring))
        self.change(replace(self.tailoring, left_out=self.tailoring.left_out ^ {id}))
        if (more := before - len(outline(self.tailoring)) - 1) > 0:
            say(trn("{n} step that needs it goes too.", "{n} steps that need it go too.", more))

    def _open(self, kind: str, old: Added | None = None) -> None:
        places = {step.id: step.title for step in outline(Tailoring(self.lesson))}
        skills = lessons.plan(self.lesson).skills
        self._form = FORMS[kind](old, places, skills, self._save, self._close)
        effect("top")

    def _edit(self, id: str) -> None:
        for question in self.tailoring.questions:
            if question.id == id:
                self._open(question.kind, question)

    def _close(self) -> None:
        self._form = None

    def _save(self, question: Added, old: Added | None) -> None:
        if old and old.id == question.id and (words := _why_afresh(question, old)):
            afresh = replace(question, id=new_id())
            confirm(words, tr("Ask it afresh"), partial(self._save, afresh, old))
            return
        self.change(self.tailoring.with_question(question, old.id if old else ""))
        self._form = None
        say(tr("Saved."))

    def _ask_to_remove(self, id: str) -> None:
        words = tr("Remove this question? Answers to it will no longer count.")
        confirm(words, tr("Remove the question"), lambda: self._remove(id))

    def _remove(self, id: str) -> None:
        self.change(self.tailoring.without_question(id))
        self._form = None

    def _ask_to_undo(self) -> None:
        words = tr("Bring back every step of this lesson, and delete your questions in it?")
        confirm(words, tr("Undo them all"), partial(self.change, Tailoring(self.lesson)))


def _why_afresh(new: Added, old: Added) -> str:
    if isinstance(new, OwnQuestion) and isinstance(old, OwnQuestion):
        return "" if new.marks_like(old) else _KEY_CHANGED
    return "" if replace(new, after=old.after) == old else _ANOTHER_QUESTION


class TailorPanel(Editor):
    """With no room, her browser keeps the tailorings."""

    def __init__(self) -> None:
        self._kept: dict[int, Tailoring] = {}
        super().__init__(lambda lesson: self._kept.get(lesson, Tailoring(lesson)), self._keep)

    def _keep(self, tailoring: Tailoring) -> None:
        self._kept[tailoring.lesson] = tailoring

    def arrive(self, visit: Visit) -> None:
        self.root = self.sharing.root = visit.root

    def snapshot(self) -> Any:
        packed = [tailoring.packed() for tailoring in self._kept.values() if tailoring]
        return {"lesson": self.lesson, "tailorings": packed} if packed else None

    def restore(self, saved: Any) -> None:
        saved = saved or {"lesson": 2, "tailorings": []}
        self._kept = {one.lesson: one for one in map(Tailoring.unpack, saved["tailorings"])}
        self.choose(str(saved["lesson"]))


class Tailor(View[TailorPanel]):
    """Leave steps out of a lesson, and add questions.

    `keys` is for a static site that has the lessons' keys. Other keywords are any ipywidget's.

    >>> Tailor().tailoring.lesson
    2
    """

    _natural_width = 60
    tailoring = Trait[Tailoring, Tailoring](
        "The changes to the chosen lesson, for `guided`. Its `link(site)` gives a link.",
        read_only=True,
    )

    def __init__(self, *, keys: bool = False, **kwargs: Any) -> None:
        panel = TailorPanel()
        panel.has_keys = keys
        super().__init__(panel, **kwargs)
