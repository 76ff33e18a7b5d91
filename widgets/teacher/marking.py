"""Marking written answers: the questions, and then each student's answer to one of them."""

from collections.abc import Callable

from oddice.base.markup import Child, Html, h
from oddice.base.messages import joined, tr, trn
from oddice.course.marks.gradebook import Gradebook
from oddice.course.marks.written import Script, WrittenQuestion, written_questions
from oddice.course.work.records import Subject
from oddice.rooms import limits

from ..controls.elements import (
    action_on,
    box,
    button,
    field,
    form,
    note,
    pressed,
    row,
    spread,
    stack,
    with_form,
)
from ..runtime.panel import Fields, effect, on, say
from .tab import Desk


def waiting_in_words(count: int) -> str:
    return trn("{n} waiting", "{n} waiting", count)


def listed(desk: Desk, book: Gradebook) -> dict[int, str]:
    """The names as the page shows them. An alphabetical order would give hidden ones away."""
    names = desk.names
    order = names if desk.settings["names_hidden"] else book.names
    return {student: names[student] for student in order if student in names}


class Marking:
    """A question's list keeps its order and its answers until she asks for the new ones.

    So nothing moves under her finger, and a mark is only ever for what she was shown.
    """

    def __init__(self, desk: Desk, book: Callable[[], Gradebook]) -> None:
        self._desk, self._book = desk, book
        self.is_open = False
        self._chosen: tuple[Subject, str] | None = None
        self._shown: dict[int, set[str]] = {}
        """The ids of each listed student's answers."""

    def open(self, subject: Subject | None = None, key: str = "", first: int | None = None) -> None:
        """At one question, perhaps with one student `first`, or else at the list of them."""
        self.is_open, self._chosen, self._shown = True, subject and (subject, key), {}
        if question := self._question():
            order = {student: n for n, student in enumerate(listed(self._desk, self._book()))}

            def turn(student: int) -> tuple[bool, bool, bool, int]:
                script = question.scripts[student]
                return student != first, not script.is_waiting, not script.said, order[student]

            for student in sorted(question.scripts.keys() & order.keys(), key=turn):
                self._shown[student] = {one.id for one in question.scripts[student].said}
        effect("top")

    def _close(self) -> None:
        self.is_open = False
        effect("top")

    def _questions(self) -> list[WrittenQuestion]:
        book = self._book()
        return [one for column in book.columns for one in written_questions(book, column)]

    def _question(self) -> WrittenQuestion | None:
        return next((q for q in self._questions() if self._chosen == _place(q)), None)

    def render(self) -> Child:
        question = self._question()
        return self._answers(question) if question else self._list()

    def _list(self) -> Child:
        back = button(tr("Back to the marks"), on("click", self._close))
        return box(
            spread(_heading(tr("Written answers")), back),
            [self._offer(question) for question in self._questions()]
            or h("p", tr("Written answers appear here as students work.")),
            data_key="questions",
        )

    def _offer(self, question: WrittenQuestion) -> Html:
        waiting, title = question.waiting, _title(question)
        is_answered = any(script.said for script in question.scripts.values())
        state = tr("All marked") if is_answered else tr("No answers")
        state = waiting_in_words(waiting) if waiting else state
        return spread(
            h("div", h("strong", title), h("p", question.example.prompt)),
            button(
                state,
                on("click", self.open, *_place(question)),
                "main" if waiting else "",
                aria_label=action_on(state, title),
            ),
            look="to-mark",
            data_key=str(_place(question)),
        )

    def _answers(self, question: WrittenQuestion) -> Child:
        example, names = question.example, self._desk.names
        model = example.question.key if example.question else ""
        students = (one for one in self._shown if one in question.scripts and one in names)
        state = waiting_in_words(question.waiting) if question.waiting else tr("All marked")
        back = button(tr("All questions"), on("click", self.open))
        return h(
            "div",
            box(
                spread(_heading(_title(question)), back),
                h("p", example.prompt, class_="od-asked"),
                model
                and h("p", h("strong", tr("Model answer:")), " ", model, class_="od-key-idea"),
                note(tr("Students see each mark at once, and a comment when you leave its box.")),
            ),
            stack(
                [self._card(question, one, names[one]) for one in students],
                spread(h("strong", state), self._onwards(question)),
            ),
            class_="od-marking",
            data_key=str(self._chosen),
        )

    def _onwards(self, question: WrittenQuestion) -> Child:
        unseen = sum(
            any(one.id not in self._shown.get(student, ()) for one in script.said)
            for student, script in question.scripts.items()
        )
        if unseen:
            words = trn("Show {n} new answer", "Show {n} new answers", unseen)
            return button(words, on("click", self.open, *_place(question)), "main")
        places = [_place(one) for one in self._questions() if one.waiting or one == question]
        at = places.index(_place(question))
        if following := places[at + 1 :] + places[:at]:
            return button(tr("Next question"), on("click", self.open, *following[0]), "main")
        return button(tr("Back to the marks"), on("click", self._close))

    def _card(self, question: WrittenQuestion, student: int, name: str) -> Html:
        script, key = question.scripts[student], f"grade {student}"
        answer, said = script.answer, [s for s in script.said if s.id in self._shown[student]]
        texts: dict[str, bool] = {}
        for one in said:
            texts.setdefault(one.text, one.is_handed_in)
        quotes = [
            h("blockquote", text, at_home and h("small", " ⌂ ", tr("from a hand-in")), dir="auto")
            for text, at_home in texts.items()
        ]
        is_waiting = bool(script.unmarked & self._shown[student])
        is_theirs = bool(said) and answer.prompt != question.example.prompt

        def give(label: str, mark: int | None) -> Html:
            action = on("submit", self._give, *_place(question), student, mark)
            is_given = answer.mark == mark and not is_waiting
            return button(
                label,
                (mark is not None or answer.mark is not None) and with_form(action, key),
                "quiet" if mark is None else "",
                aria_label=action_on(label, name),
                aria_pressed=mark is not None and pressed(is_given),
            )

        marks = row(give(tr("1 mark"), 1), give(tr("0 marks"), 0), give(tr("Unmark"), None))
        comment = form(
            on("submit", self._comment, *_place(question), student) | {"data_sends_itself": True},
            field(
                tr("Comment"),
                "comment",
                answer.comment,
                maxlength=limits.TEXT,
                autocapitalize="sentences",
                spellcheck="true",
                aria_label=action_on(tr("Comment"), name),
            ),
            key=key,
        )
        return h(
            "div",
            spread(h("h3", h("bdi", name)), note(_state(script, self._shown[student]))),
            is_theirs and note(answer.prompt),
            quotes or note(tr("Nothing written.")),
            h("div", marks, comment, class_="od-grading"),
            class_=["od-box od-script", is_waiting and "od-unmarked"],
            data_key=student,
        )

    def _give(
        self, subject: Subject, key: str, student: int, mark: int | None, fields: Fields
    ) -> None:
        read = [] if mark is None else sorted(self._shown[student])
        self._send(subject, key, student, {"mark": mark, "read": read}, fields)
        if (question := self._question()) and student in question.scripts:
            say(_state(question.scripts[student], self._shown[student]))

    def _comment(self, subject: Subject, key: str, student: int, fields: Fields) -> None:
        self._send(subject, key, student, {}, fields)

    def _send(
        self, subject: Subject, key: str, student: int, grade: dict[str, object], fields: Fields
    ) -> None:
        body = {"subject": list(subject), "step": key, "comment": fields.get("comment", "").strip()}
        self._desk.call("POST", f"grades/{student}", body | grade)


def _place(question: WrittenQuestion) -> tuple[Subject, str]:
    return question.column.subject, question.key


def _title(question: WrittenQuestion) -> str:
    return joined(" · ", [question.column.heading, question.example.label])


def _heading(words: str) -> Html:
    return h("h2", words, tabindex=-1, data_top=True)


def _state(script: Script, shown: set[str]) -> str:
    answer, facts = script.answer, []
    if script.unmarked:
        facts.append(tr("waiting") if script.unmarked <= shown else tr("has written more"))
    if answer.mark is not None:
        facts.append(tr("1 mark") if answer.mark else tr("0 marks"))
    if answer.comment:
        facts.append(tr("comment sent"))
    return joined(" · ", facts)
