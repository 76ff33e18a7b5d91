"""A student's page in a test: its questions, and once they are released, its marks."""

from typing import Any

from oddice.base.errors import InvalidInput
from oddice.base.language import current
from oddice.base.markup import Child, Html, h
from oddice.base.messages import joined, sentences, tr, trc, trn
from oddice.course.skills import Asked
from oddice.practice.exams import unsealed
from oddice.rooms.client import Room
from oddice.rooms.exams import subject_of
from oddice.rooms.limits import Refused

from ..controls.elements import (
    box,
    button,
    group,
    link_button,
    main_button,
    note,
    pressable,
    prompt,
    row,
    spread,
    stack,
    toggle,
)
from ..runtime.panel import Visit, confirm, effect, on, say, warn
from ..runtime.view import View
from ..work.keeper import Keeper
from .exam_question import Answering, Marked, given_in
from .member import MemberPanel


class ExamPanel(MemberPanel):
    def __init__(self, room: Room | None) -> None:
        self._keeper = Keeper(subject_of(""), lambda keeper: None)
        self.shelf = self._keeper.device.shelf
        self._name, self._number = "", 0
        """Of the test and its question. Number 0 is the cover."""
        self._owner = ""
        self._open: list[str] = []
        self._question: Answering | Marked | None = None
        self._fetched: object = None
        super().__init__(room)

    def arrive(self, visit: Visit) -> None:
        self._keeper.root = visit.root
        super().arrive(visit)

    def read(self, room: Room) -> dict[str, Any]:
        state = room.call("GET", "sittings")
        names = [one["name"] for one in state["exams"]]
        was_open, self._open = self._open, [one["name"] for one in state["exams"] if one["is_open"]]
        is_called = set(self._open) - set(was_open) and self._name not in self._open
        if is_called or self._name not in names or self._owner != state["owner"]:
            self._name, self._number = (self._open or names or [""])[-1], 0
        self._owner = state["owner"]
        self._keeper.poll()
        return state

    @property
    def _exam(self) -> dict[str, Any]:
        exams = self.overview.get("exams", ()) if self.room else ()
        return next((one for one in exams if one["name"] == self._name), {})

    def settle(self) -> None:
        keeper, exam = self._keeper, self._exam
        if not (self.room and exam):
            self._question = self._fetched = None
            return
        keeper.turn_to(subject_of(self._name))
        keeper.sit_in(self.room)
        keeper.catch_up()
        if self._question:
            self._question.settle()
        keeper.save()
        self._drop_refused()
        try:
            self._fetch(self.room, exam)
        except Refused as refusal:
            self._trouble = str(refusal)

    def _drop_refused(self) -> None:
        """The page shows only answers that count, or that are still on their way."""
        keeper = self._keeper
        refused = keeper.link.refused if keeper.link else {}
        for record in [one for one in keeper.log.records if one.id in refused]:
            keeper.withdraw(record)
            lost = tr("Your last answer to question {n} was not saved.", n=record.step)
            warn(sentences(lost, refused[record.id]))

    def _fetch(self, room: Room, exam: dict[str, Any]) -> None:
        is_revealed, log = "earned" in exam, self._keeper.log
        if not (exam["is_open"] or is_revealed):
            self._number = 0
        elif not 0 < self._number <= len(exam["marks"]):
            self._number = int(is_revealed)
        wanted = log, self._number, is_revealed, current()
        if wanted == self._fetched:
            return
        self._question = self._fetched = None
        if self._number and log.owner:
            asked = {"number": self._number, "language": current().code}
            reply = room.call("POST", f"sittings/{self._name}", asked)
            if "kept" in reply:
                self._question = Marked(Asked(*reply["model"]), reply["kept"])
            else:
                self._question = Answering(unsealed(reply["sealed"]), log, str(self._number))
        self._fetched = wanted

    def trouble(self) -> str:
        link = self._keeper.link
        return super().trouble() or (link.trouble(self._keeper.log) if link and self._exam else "")

    def page(self) -> Child:
        if not (exam := self._exam):
            words = tr("No test has been set. It will open here when your teacher sets one.")
            return box(prompt(words), row(self._way_back()))
        self._keeper.keep_up()
        if exam["is_open"] and self.overview["settings"]["paused"]:
            body: Child = box(prompt(tr("Your teacher has paused the class.")))
        elif self._number:
            body = self._paper(exam)
        else:
            body = self._cover(exam) if exam["is_open"] else self._ended(exam)
        who = note(h("bdi", self.overview["nickname"]))
        top = spread(h("h2", h("bdi", exam["title"]), tabindex=-1, data_top=True), who)
        is_sitting = exam["is_open"] and self._number
        return stack(top, body, not is_sitting and self._others(), look="exam")

    def _cover(self, exam: dict[str, Any]) -> Child:
        marks = exam["marks"]
        size = trn("{n} question", "{n} questions", len(marks)), _marks(sum(marks.values()))
        rules = (
            tr("Everyone has their own numbers."),
            tr("Answer in any order. You can change an answer until you finish."),
            tr("Give exact answers, or decimals to at least two significant figures."),
            tr("You will see your mark when your teacher releases it."),
        )
        first = next(iter(self._unanswered(exam)), 1)
        label = tr("Carry on") if exam["has_started"] else tr("Start the test")
        return box(
            prompt(joined(" · ", size)),
            h("ul", (h("li", rule) for rule in rules)),
            row(main_button(label, on("click", self._turn_to, first))),
        )

    def _ended(self, exam: dict[str, Any]) -> Child:
        if not exam["has_started"]:
            return box(prompt(tr("This test is closed. If you missed it, ask your teacher.")))
        count = len(exam["marks"])
        answered = count - len(self._unanswered(exam))
        return box(
            prompt(tr("Your test is handed in.")),
            h("p", tr("Questions answered: {some} of {n}.", some=answered, n=count)),
            h("p", tr("You will see your mark when your teacher releases it.")),
        )

    def _unanswered(self, exam: dict[str, Any]) -> list[int]:
        return [int(one) for one in exam["marks"] if not given_in(self._keeper.log, one)]

    @property
    def _is_all_saved(self) -> bool:
        link = self._keeper.link
        return bool(link and not link.lacks(self._keeper.log))

    def _paper(self, exam: dict[str, Any]) -> Child:
        number, marks, question = str(self._number), exam["marks"], self._question
        total, worth = None, _marks(marks[number])
        if "earned" in exam:
            mark, out_of = sum(exam["earned"].values()), sum(marks.values())
            total = prompt(tr("Your mark: {mark} out of {n}", mark=mark, n=out_of))
            earned = exam["earned"].get(number, 0)
            worth = trn("{some} of {n} mark", "{some} of {n} marks", marks[number], some=earned)
        title = h("h3", tr("Question {number} of {n}", number=self._number, n=len(marks)))
        if isinstance(question, Answering):
            asked = question.drawn(self._is_all_saved)
        else:
            asked = question.render() if question else None
        return [
            total,
            group(tr("Questions"), (self._tab(exam, one) for one in marks), look="exam-numbers"),
            stack(
                spread(title, note(worth)),
                asked,
                data_key=f"{self._name} {number}",
                data_closed_book=exam["is_open"],
            ),
            self._onward(exam),
        ]

    def _tab(self, exam: dict[str, Any], number: str) -> Html:
        if "earned" in exam:
            earned, out_of = exam["earned"].get(number, 0), exam["marks"][number]
            look = "right" if earned == out_of else "partly" if earned else "wrong"
            sign = f"{earned}/{out_of}"
            label = tr("Question {number}: {mark} out of {n}", number=number, mark=earned, n=out_of)
        elif given_in(self._keeper.log, number):
            look, sign, label = "answered", "●", tr("Question {n}, answered", n=number)
        else:
            look, sign, label = "empty", "○", tr("Question {n}, not answered", n=number)
        return pressable(
            [h("b", number), h("small", sign)],
            on("click", self._turn_to, int(number)),
            class_=f"od-exam-{look}",
            aria_label=label,
            aria_current=int(number) == self._number and "step",
        )

    def _onward(self, exam: dict[str, Any]) -> Child:
        number, is_last = self._number, self._number == len(exam["marks"])
        finish = on("click", self._ask_to_finish)
        return h(
            "div",
            button(tr("Back"), number > 1 and on("click", self._turn_to, number - 1)),
            exam["is_open"] and button(tr("Finish the test"), finish, "main" * is_last),
            button(
                tr("Next"),
                not is_last and on("click", self._turn_to, number + 1),
                "main" * (not is_last),
            ),
            class_="od-spread od-onward",
        )

    @property
    def _unread(self) -> str:
        """An answer that is saved on the way to a button is gone before its problem can be read."""
        why = self._question.problem if isinstance(self._question, Answering) else ""
        return why and sentences(tr("Look again at question {n}.", n=self._number), why)

    def _turn_to(self, number: int) -> None:
        warn(self._unread)
        self._number = number
        say(tr("Question {number} of {n}", number=number, n=len(self._exam["marks"])))
        effect("top")

    def _ask_to_finish(self) -> None:
        left = self._unanswered(self._exam)
        gaps = bool(left) and trn(
            "Question {numbers} has no answer.",
            "These questions have no answer: {numbers}.",
            len(left),
            numbers=", ".join(map(str, left)),
        )
        words = tr("Finish the test? You can’t change your answers afterwards.")
        confirm(sentences(self._unread, gaps, words), tr("Yes, finish"), self._finish)

    def _finish(self) -> None:
        if not (self.room and self._is_all_saved):
            raise InvalidInput(tr("An answer is not saved yet. Wait a moment, and try again."))
        self.room.call("PATCH", f"sittings/{self._name}", {})
        self.poll()
        say(tr("Your test is handed in."))
        effect("top")

    def _others(self) -> Child:
        exams = self.overview["exams"]
        tests = (
            toggle(
                h("bdi", one["title"]),
                one["name"] == self._name,
                on("click", self._choose, one["name"]),
            )
            for one in exams
        )
        return [
            len(exams) > 1 and group(trc("exams", "Tests"), tests, look="row"),
            row(self._way_back()),
        ]

    def _choose(self, name: str) -> None:
        self._name, self._number = name, 0
        effect("top")

    def _way_back(self) -> Child:
        return self.root and link_button(tr("Back to the room"), f"{self.root}room/student")

    def snapshot(self) -> Any:
        return [self._owner, self._name, self._number] if self._number else None

    def restore(self, saved: Any) -> None:
        owner, name, number = saved or ("", "", 0)
        self._owner, self._name, self._number = str(owner), str(name), int(number)


def _marks(count: int) -> str:
    return trn("{n} mark", "{n} marks", count)


class ClassTest(View[ExamPanel]):
    """Takes a room from `oddice.join_room`. As a page, it uses the one that the browser joined."""

    def __init__(self, room: Room | None = None, **kwargs: Any) -> None:
        super().__init__(ExamPanel(room), **kwargs)
