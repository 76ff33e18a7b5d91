"""A file of a student's practice, for their teacher."""

import re

from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.games.names import check_name
from oddice.practice.work.hand_ins import hand_in

from ..controls.elements import field, fold, form, note, submit
from ..lessons.hand_in import in_a_room
from ..runtime.panel import Fields, Panel, download, on, warn
from ..work.practising import Practising


class HandingIn(Panel):
    def __init__(self, work: Practising) -> None:
        self._work = work

    def render(self) -> Child:
        log, link = self._work.log, self._work.keeper.link
        if not any(one.out_of for one in self._work.history.standings.values()):
            return None
        named = log.latest("name")
        name = named.data["name"] if named else link.nickname if link else ""
        entry = field(tr("Your name"), "name", name, maxlength=40, autocapitalize="words")
        return fold(
            tr("Hand in your practice"),
            in_a_room(link, log)
            if link
            else h("p", tr("Download your answers, and give the file to your teacher.")),
            form(on("submit", self._download), entry, submit(tr("Download my answers"), "")),
            note(tr("The file holds all your practice so far, in every skill.")),
        )

    def _download(self, fields: Fields) -> None:
        log, student = self._work.log, check_name(fields.get("name", ""))
        log.add("name", name=student)
        made, name = hand_in(log), re.sub(r"\W+", "-", f"practice {student!s}").strip("-")
        download(f"{name}.json", made.to_json(), "application/json")
        if len(made.log.records) < len(log.records):
            warn(tr("You have done more than one file can hold, so this has your latest rounds."))
