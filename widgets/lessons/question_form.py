"""The form in which a teacher writes or changes a question of her own."""

from collections.abc import Callable, Mapping

from oddice.base.markup import Child, h
from oddice.base.messages import tr, trc
from oddice.course.own_questions import MAX_OPTIONS, OwnQuestion, check_new_key, new_id

from ..controls.elements import box, button, field, form, note, row, select, submit, text_area
from ..runtime.panel import Fields, Panel, on

TITLES = {
    "number": tr("A number"),
    "choice": tr("A choice"),
    "written": tr("A written answer"),
}


class QuestionForm(Panel):
    """`places` are the titles of the steps that it may follow, by their ids."""

    def __init__(
        self,
        kind: str,
        old: OwnQuestion | None,
        places: Mapping[str, str],
        save: Callable[[OwnQuestion, OwnQuestion | None], object],
        cancel: Callable[[], object],
    ) -> None:
        self._kind, self._old, self._places = kind, old, places
        self._save, self._cancel = save, cancel
        self._id = old.id if old else new_id()

    def render(self) -> Child:
        old = self._old
        places = {"": tr("At the end")} | {
            id: tr("After “{step}”", step=title) for id, title in self._places.items()
        }
        earlier = {"keep": tr("Keep them: it is the same question"), "drop": tr("Ask it afresh")}
        return box(
            h("h2", tr("Change your question") if old else TITLES[self._kind]),
            form(
                on("submit", self._submit),
                text_area(tr("Question"), "prompt", old.prompt if old else "", data_awaited=True),
                self._answer(),
                field(tr("Hint, if you like"), "hint", old.hint if old else ""),
                select(trc("in a lesson", "Place"), places, old.after if old else "", name="after"),
                bool(old) and select(tr("Answers given so far"), earlier, "keep", name="earlier"),
                row(
                    submit(tr("Save the question")), button(tr("Cancel"), on("click", self._cancel))
                ),
                key=f"{self._kind} {old.id if old else ''}",
                look="stack",
            ),
        )

    def _answer(self) -> Child:
        answer = self._old.answer if self._old else ""
        if self._kind == "number":
            return [
                field(tr("Right answer"), "answer", answer),
                note(tr("Give it exactly, as 12, 5/16 or 30%. Students may round a fraction.")),
            ]
        if self._kind == "written":
            return field(tr("A model answer to show afterwards, if you like"), "answer", answer)
        options = [*(self._old.options if self._old else ()), *[""] * MAX_OPTIONS][:MAX_OPTIONS]
        lines = (
            _option(n, text, bool(text) and text == answer) for n, text in enumerate(options, 1)
        )
        return [
            h("p", tr("Type the options, and mark the right one.")),
            h("div", lines, class_="od-tailor-options"),
        ]

    def _submit(self, fields: Fields) -> None:
        typed = {str(n): fields.get(f"option{n}", "").strip() for n in range(1, MAX_OPTIONS + 1)}
        answer = fields.get("answer", "").strip()
        if self._kind == "number" and not (self._old and self._old.answer == answer):
            check_new_key(answer)
        question = OwnQuestion(
            self._id,
            self._kind,
            fields.get("prompt", "").strip(),
            typed.get(fields.get("right", ""), "") if self._kind == "choice" else answer,
            tuple(filter(None, typed.values())),
            fields.get("hint", "").strip(),
            fields.get("after", ""),
        )
        self._save(question.afresh() if fields.get("earlier") == "drop" else question, self._old)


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
