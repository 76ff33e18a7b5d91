"""Taking homework hand-ins into a room, and asking the teacher whose they are when unsure."""

from collections import Counter
from itertools import count
from typing import NamedTuple

from oddice.base.dates import moment
from oddice.base.errors import InvalidInput, OddiceError, quote
from oddice.base.markup import Child, h
from oddice.base.messages import tr, trn
from oddice.course.marks.gradebook import likely_seat, seat_of
from oddice.course.marks.hand_ins import HandIn
from oddice.course.marks.marksheet import merged_downloads, source_of
from oddice.course.work.owners import same_seat
from oddice.course.work.records import PRACTICE
from oddice.games.names import shortened
from oddice.practice.work.hand_ins import pieces, total
from oddice.practice.work.history import History
from oddice.rooms import limits

from ..controls.elements import box, button, form, note, prompt, select, submit, upload, verdict
from ..runtime.panel import Fields, Files, on, say
from .tab import Desk

_MOST_BYTES = 5_000_000
_MOST_FILES = 300
_NEW = "new"


class _Doubt(NamedTuple):
    file: str
    work: HandIn
    why: str
    guess: int | None
    replaces: bool = False
    """Whether she has been told that the guessed student has a hand-in already."""


class Homework:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._doubts: dict[int, _Doubt] = {}
        self._numbers = count()
        self._problems: list[str] = []
        self._taken = 0

    def chooser(self) -> Child:
        return upload(tr("Add hand-ins"), on("files", self._add), _MOST_BYTES, multiple=True)

    def render(self) -> Child:
        taken = trn("{n} hand-in was added.", "{n} hand-ins were added.", self._taken)
        added = bool(self._taken) and verdict(True, taken)
        if self._desk.settings["names_hidden"] and (self._problems or self._doubts):
            words = tr(
                "Some hand-ins need your attention. Turn off “Hide names” on the Class tab to see"
                " them."
            )
            return [added, verdict(None, words)]
        return [
            added,
            [verdict(False, problem) for problem in self._problems],
            self._question(next(iter(self._doubts))) if self._doubts else None,
        ]

    def _question(self, number: int) -> Child:
        doubt, more = self._doubts[number], len(self._doubts) - 1
        work, names = doubt.work, sorted(self._desk.names.items(), key=lambda s: s[1].casefold())
        seats = {"": tr("Choose…"), **{str(seat): name for seat, name in names}}
        nickname = shortened(work.student)
        seats[_NEW] = (
            tr("A new student with this name")
            if nickname == work.student
            else tr("A new student called {name}", name=nickname)
        )
        is_practice = work.log.subject == PRACTICE
        score, out_of = total(History(work.log)) if is_practice else work.mark[:2]
        facts = tr(
            "{title}: {score} of {out_of}, saved {date}.",
            title=tr("Practice") if is_practice else work.title,
            score=score,
            out_of=out_of,
            date=moment(work.when.isoformat()),
        )
        return box(
            prompt(tr("Whose hand-in is this?"), " ", h("bdi", work.student)),
            h("p", facts, " ", doubt.why),
            form(
                on("submit", self._settle, number),
                select(tr("It belongs to"), seats, str(doubt.guess or ""), name="seat"),
                submit(tr("Use this hand-in")),
                button(tr("Leave it out"), on("click", self._leave_out, number), data_once=True),
                key=number,
                mirrors=True,
            ),
            bool(more) and note(trn("{n} more to place.", "{n} more to place.", more)),
        )

    def _add(self, files: Files) -> None:
        if len(files) + len(self._doubts) > _MOST_FILES:
            raise InvalidInput(tr("Add up to {n} hand-ins at a time.", n=_MOST_FILES))
        self._problems, self._taken = [], 0
        read = self._read(files)
        names, owners = self._desk.nicknames, self._desk.call("GET", "gradebook")["students"]

        def made_in(work: HandIn) -> int | None:
            return next((id for id, _, owner in owners if same_seat(owner, work.log.owner)), None)

        unseated = (work for work in read if made_in(work) is None)
        claims = Counter((seat_of(work.student, names), work.log.subject) for work in unseated)
        for work in sorted(read, key=lambda one: (one.student, one.when)):
            seat, file = made_in(work) or seat_of(work.student, names), read[work]
            if seat is None:
                why = tr("Nobody in the room has exactly that name.")
                self._ask(_Doubt(file, work, why, likely_seat(work.student, names)))
            elif claims[seat, work.log.subject] > 1 and not made_in(work):
                why = tr("More than one hand-in for this lesson has that name.")
                self._ask(_Doubt(file, work, why, seat))
            else:
                try:
                    self._send(file, work, seat, replace=False)
                except OddiceError as error:
                    self._refuse(file, error)
        self._desk.poll()
        say(trn("{n} hand-in was added.", "{n} hand-ins were added.", self._taken))

    def _read(self, files: Files) -> dict[HandIn, str]:
        """Each with its file's name. Downloads of one log merge, even with one yet to be placed."""
        read, names = [], {}
        for file, data in files:
            try:
                read.append(work := HandIn.parse(data))
                names[source_of(work)] = file
            except InvalidInput as error:
                self._refuse(file, error)
        for number, doubt in list(self._doubts.items()):
            if source_of(doubt.work) in names:
                read.append(self._doubts.pop(number).work)
        return {work: names[source_of(work)] for work in merged_downloads(read)}

    def _refuse(self, file: str, error: OddiceError) -> None:
        words = tr("{file} was left out. {cause}", file=quote(file, 80), cause=error.args[0])
        self._problems.append(words)

    def _ask(self, doubt: _Doubt, first: bool = False) -> None:
        new = {next(self._numbers): doubt}
        self._doubts = new | self._doubts if first else self._doubts | new

    def _send(self, file: str, work: HandIn, seat: int, replace: bool) -> None:
        if not (room := self._desk.room):
            return
        is_practice = work.log.subject == PRACTICE
        for piece in pieces(work, limits.PRACTICE_AT_ONCE) if is_practice else [work]:
            body = {"data": piece.to_json(), "replace": replace}
            reply = room.call("POST", f"hand-ins/{seat}", body)
        if reply["taken"]:
            self._taken += 1
            return
        why = tr(
            "That student already has a hand-in for this lesson, with {score} of {out_of}."
            " This one would replace it.",
            **reply["held"],
        )
        self._ask(_Doubt(file, work, why, seat, replaces=True), first=True)

    def _settle(self, number: int, fields: Fields) -> None:
        doubt, chosen = self._doubts[number], fields.get("seat", "")
        seats = {str(seat): seat for seat in self._desk.nicknames}
        seat = self._new_seat(doubt.work.student) if chosen == _NEW else seats.get(chosen)
        if seat is None:
            raise InvalidInput(tr("Choose the student whose hand-in this is."))
        self._send(doubt.file, doubt.work, seat, doubt.replaces and seat == doubt.guess)
        del self._doubts[number]
        self._desk.poll()

    def _new_seat(self, name: str) -> int:
        before = self._desk.nicknames
        reply = self._desk.call("POST", "roster", {"names": [shortened(name)]})
        seat: int = reply["seats"][0]["id"]
        if seat in before:
            raise InvalidInput(
                tr("A student has that name already. Add the other under Students, and come back.")
            )
        return seat

    def _leave_out(self, number: int) -> None:
        del self._doubts[number]
