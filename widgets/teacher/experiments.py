"""Sending a question to the room, revealing its answer, and going back to an earlier one."""

import secrets
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, h
from oddice.base.messages import tr, trc
from oddice.chance.lab.posed import LONGEST_RESULT, LONGEST_WORDS, Posed
from oddice.chance.percents import percent
from oddice.rooms import experiment_results
from oddice.rooms.client import Room
from oddice.rooms.experiments import WAYS, Sent, hits_in, open_in, sent_in
from oddice.sheets.files.writing import XLSX_TYPE, to_xlsx

from ..controls.elements import (
    box,
    button,
    columns,
    field,
    fold,
    form,
    link_button,
    main_button,
    note,
    prompt,
    row,
    select,
    stack,
    submit,
    text_area,
)
from ..projector.slides import slide
from ..runtime.panel import Fields, confirm, download, on, say
from .tab import Desk, Tab

_VIEW = "experiment"


def reminder(desk: Desk) -> Child:
    """For the other tabs, as students are called to it until she ends it."""
    sent = open_in(desk.settings)
    return sent and h(
        "div",
        h("p", tr("Students are called to experiment {n}.", n=sent.number)),
        row(button(tr("End the experiment"), on("click", _end, desk, sent.id), data_once=True)),
        class_="od-reminder",
    )


def _end(desk: Desk, id: str) -> None:
    desk.call("PATCH", f"experiments/{id}", {"is_open": False})


class ExperimentTab(Tab):
    id, title = "experiment", trc("noun", "Experiment")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._chosen = ""
        self._pooled: dict[str, Any] = {"sent": None}
        self._is_asking = False
        self._offered: Posed | None = None
        self._new_id = secrets.token_hex(6)
        """The next question's, so that a request that is sent twice makes only one."""

    def offer(self, link: str) -> None:
        self._offered = _checked(link)

    def read(self, room: Room) -> None:
        every = sent_in(room.call("GET")["settings"])
        sent = max(
            every, key=lambda one: (one.id == self._chosen, one.is_open, one.number), default=None
        )
        self._every, self._projected = every, room.call("GET", "projector/chosen")
        self._pooled = room.call("GET", f"experiments/{sent.id}") if sent else {"sent": None}

    def render(self) -> Child:
        if self._offered:
            return self._offer(self._offered)
        if self._is_asking or not self._pooled["sent"]:
            return self._forms()
        sent = Sent(**self._pooled["sent"])
        stage = self._projected["stage"] if self._is_projected(sent) else 0
        preview = slide(self._pooled | {"view": _VIEW, "stage": stage, "code": False})
        controls = [self._chooser(sent), self._state(sent), self._revealing(sent, stage)]
        return [
            h("div", stack(controls), stack(preview, self._projecting(sent)), class_="od-columns"),
            fold(tr("Each student’s guess and trials"), self._students(sent), self._files(sent)),
        ]

    def _cancel(self) -> Child:
        return button(tr("Cancel"), on("click", self._ask_another, False))

    def _offer(self, posed: Posed) -> Child:
        return box(
            prompt(posed.asked),
            h("p", posed.setting),
            note(tr("Students guess, then try it. They see the exact chance when you reveal it.")),
            posed.chance is None and note(tr("It is too big to count, so it has no exact answer.")),
            row(main_button(tr("Send it to the class"), on("click", self._accept)), self._cancel()),
        )

    def _forms(self) -> Child:
        root, send = self.desk.root, tr("Send it to the class")
        from_the_lab = box(
            h("h2", tr("From the chance lab")),
            note(tr("Build a question in the lab, and choose “Send to my room” there.")),
            root and row(link_button(tr("Open the chance lab"), f"{root}chance-lab", "main")),
            form(
                on("submit", self._send_link),
                field(tr("Or paste its link"), "link", size=30),
                submit(send, ""),
                key=f"link {self._new_id}",
            ),
        )
        pin = tr("What is the chance that a drawing pin lands point up?")
        in_own_words = box(
            h("h2", tr("A question of your own")),
            note(tr("For real things with no exact answer, such as drawing pins.")),
            form(
                on("submit", self._send_words),
                text_area(tr("Question"), "words", pin, maxlength=LONGEST_WORDS),
                field(
                    tr("The outcome that you ask about"),
                    "asked",
                    tr("Point up"),
                    maxlength=LONGEST_RESULT,
                ),
                text_area(tr("The other outcomes, one on each line"), "others", tr("Point down")),
                row(submit(send, "")),
                key=f"words {self._new_id}",
                look="stack",
            ),
        )
        return [
            prompt(tr("Send a question for the class to guess, and then to try together.")),
            columns(from_the_lab, in_own_words),
            bool(self._every) and row(self._cancel()),
        ]

    def _chooser(self, sent: Sent) -> Child:
        if len(self._every) < 2:
            return None
        options = {
            one.id: tr("{step}: {question}", step=one.number, question=one.posed().asked)
            for one in reversed(self._every)
        }
        menu = select(trc("noun", "Experiment"), options, sent.id, **on("change", self._choose))
        return h("div", menu, class_="od-experiment-chooser")

    def _state(self, sent: Sent) -> Child:
        if sent.is_open:
            words, label = tr("Students are guessing and trying."), tr("End the experiment")
        else:
            words, label = tr("This experiment has ended."), trc("an experiment", "Open it again")
        flip = on("click", self._change, sent.id, "is_open", not sent.is_open)
        another = button(tr("Send another"), on("click", self._ask_another, True))
        return box(prompt(words), row(button(label, flip, data_once=True), another))

    def _revealing(self, sent: Sent, stage: int) -> Child:
        working = sent.posed().working
        if not working:
            return note(tr("There is no exact answer. The class’s trials are the best estimate."))
        flip = on("click", self._change, sent.id, "is_revealed", not sent.is_revealed)
        if not sent.is_revealed:
            return box(
                row(main_button(tr("Reveal the exact chance"), flip)),
                note(tr("It then shows on the projector, and on the students’ pages.")),
            )
        onward = stage < len(working.steps) and on("click", self._project, sent.id, stage + 1)
        return box(
            row(
                button(tr("Next step") if stage else tr("Begin the working"), onward, "main"),
                button(
                    tr("Back to the charts"), stage > 0 and on("click", self._project, sent.id, 0)
                ),
                button(tr("Hide the answer"), flip, "quiet"),
            )
        )

    def _is_projected(self, sent: Sent) -> bool:
        return bool((self._projected["view"], self._projected["item"]) == (_VIEW, sent.id))

    def _projecting(self, sent: Sent) -> Child:
        opening = link_button(
            tr("Open the projector"),
            self.desk.projector_link(self.desk.root),
            target="_blank",
            rel="noopener",
        )
        showing = on("click", self._project, sent.id, 0)
        return row(
            opening,
            not self._is_projected(sent) and button(tr("Show it on the projector"), showing),
        )

    def _students(self, sent: Sent) -> Child:
        posed, found = sent.posed(), {one["id"]: one for one in self._pooled["students"]}
        headings = [tr("Student"), trc("column", "Guess"), *WAYS.values()]
        lines = (
            h("tr", h("th", h("bdi", name), scope="row"), _cells(posed, found.get(student)))
            for student, name in self.desk.names_in_order.items()
        )
        head = h("thead", h("tr", (h("th", words, scope="col") for words in headings)))
        return h("table", head, h("tbody", lines))

    def _files(self, sent: Sent) -> Child:
        return row(
            button(tr("Trials (xlsx)"), on("click", self._download, sent.id)),
            button(tr("Delete the experiment"), on("click", self._ask_to_delete, sent.id), "quiet"),
        )

    def _ask_another(self, is_asking: bool) -> None:
        self._is_asking, self._offered = is_asking, None

    def _accept(self) -> None:
        assert self._offered
        self._send(self._offered)

    def _send_link(self, fields: Fields) -> None:
        self._send(_checked(fields.get("link", "")))

    def _send_words(self, fields: Fields) -> None:
        others = filter(str.strip, fields.get("others", "").splitlines())
        self._send(Posed.in_own_words(fields.get("words", ""), [fields.get("asked", ""), *others]))

    def _send(self, posed: Posed) -> None:
        assert self.desk.room
        asked: dict[str, Any] = {"words": posed.asked, "results": posed.results}
        if posed.question:
            asked = {"link": posed.question.fragment}
        self.desk.room.call("POST", f"experiments/{self._new_id}", asked)
        self._chosen, self._new_id = self._new_id, secrets.token_hex(6)
        self._is_asking, self._offered = False, None
        self._project(self._chosen, 0)
        say(tr("Students are guessing and trying."))

    def _choose(self, id: str) -> None:
        self._chosen = id
        self.desk.poll()

    def _change(self, id: str, name: str, value: bool) -> None:
        self._chosen = id
        self.desk.call("PATCH", f"experiments/{id}", {name: value})
        if name == "is_revealed" or value:
            self._project(id, 0)

    def _project(self, id: str, stage: int) -> None:
        self.desk.call("PATCH", "projector", {"view": _VIEW, "item": id, "stage": stage})

    def _download(self, id: str) -> None:
        room, sent = self.desk.room, next(one for one in self._every if one.id == id)
        assert room
        rows = experiment_results.trial_rows(room.call, sent)
        file = f"room-{room.code}-experiment-{sent.number}.xlsx"
        download(file, to_xlsx({sent.title: rows}), XLSX_TYPE)

    def _ask_to_delete(self, id: str) -> None:
        confirm(
            tr("Delete this experiment? Its guesses and trials go for good."),
            tr("Yes, delete the experiment"),
            lambda: self.desk.call("DELETE", f"experiments/{id}"),
        )


def _checked(link: str) -> Posed:
    posed = Posed.from_link(link)
    if posed.cannot_be_tried:
        raise InvalidInput(posed.answer.why_not)
    return posed


def _cells(posed: Posed, work: dict[str, Any] | None) -> Child:
    if not work:
        return [h("td") for _ in range(1 + len(WAYS))]
    hits = (hits_in(posed, work[way]) for way in WAYS)
    return [
        h("td", work["guess"] is not None and percent(work["guess"])),
        (h("td", each and tr("{some} of {n}", some=sum(each), n=len(each))) for each in hits),
    ]
