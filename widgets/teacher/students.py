"""The class list: who has a seat, and their personal codes."""

from typing import Any

from oddice.base.markup import Child, h
from oddice.base.messages import sentences, tr, trn
from oddice.base.words import listed
from oddice.games.names import NICKNAME, folded
from oddice.rooms.client import Room
from oddice.rooms.names import written_code

from ..controls.elements import (
    action_on,
    button,
    field,
    form,
    link_button,
    note,
    prompt,
    row,
    stack,
    submit,
    switch,
)
from ..runtime.panel import Fields, confirm, on, say
from .adding import Adding
from .tab import Desk, Tab


class StudentsTab(Tab):
    id, title = "students", tr("Students")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._seats: dict[int, dict[str, Any]] = {}
        self._adding = Adding(desk)
        self._shows_codes = False

    def read(self, room: Room) -> None:
        self._seats = {seat["id"]: seat for seat in room.call("GET", "roster")["students"]}

    def render(self) -> Child:
        desk = self.desk
        names = {key: name for key, name in desk.names.items() if key in self._seats}
        is_closed = desk.settings["closed_to_newcomers"]
        door = switch(
            tr("Close to newcomers"), is_closed, on("click", desk.flip, "closed_to_newcomers")
        )
        who_may_join = note(
            tr("Only students with a personal code can come in.")
            if is_closed
            else tr("Anyone with the room’s code can take a new seat.")
        )
        if self._adding.is_open:
            return self._adding.render()
        if not names:
            return [self._adding.render(), row(door), who_may_join]
        order = list(names)
        if not desk.settings["names_hidden"]:
            order.sort(key=lambda key: folded(names[key]))
        return [
            prompt(
                trn(
                    "{n} student. Tap the name for their personal code.",
                    "{n} students. Tap a name for their personal code.",
                    len(names),
                )
            ),
            row(
                self._cards(tr("Print cards"), look="main"),
                button(tr("Add students"), on("click", self._adding.open)),
                switch(tr("Show all codes"), self._shows_codes, on("click", self._flip_codes)),
                door,
            ),
            who_may_join,
            h("div", (self._seat(key, names[key]) for key in order), class_="od-roster"),
        ]

    def _cards(self, words: str, only: str = "", look: str = "") -> Child:
        if not (room := self.desk.room):
            return None
        link = f"{self.desk.root or room.server}room/cards{only}#{room.member}"
        return link_button(words, link, look, target="_blank")

    def _seat(self, key: int, name: str) -> Child:
        seat, is_hidden = self._seats[key], self.desk.settings["names_hidden"]
        code = h("span", written_code(seat["personal_code"]), class_="od-personal-code")
        waiting = not seat["devices"] and h("small", tr("not signed in"))
        renaming = form(
            on("submit", self._rename, key),
            field(tr("Nickname"), "nickname", "" if is_hidden else name, maxlength=NICKNAME),
            submit(tr("Rename"), ""),
            mirrors=True,
        )
        inside = stack(
            h("p", code),
            note(
                trn("Signed in on {n} device.", "Signed in on {n} devices.", seat["devices"])
                if seat["devices"]
                else tr("Not signed in on any device.")
            ),
            row(
                self._cards(tr("Print this card"), f"?student={key}"),
                _careful(tr("New code"), name, on("click", self._ask_to_reset, key)),
            ),
            renaming,
            row(
                _careful(tr("Clear their data"), name, on("click", self._ask_to_clear, key)),
                _careful(tr("Remove"), name, on("click", self._ask_to_remove, key)),
            ),
        )
        title = h("summary", h("bdi", name), code if self._shows_codes else waiting)
        return h("details", title, inside, class_="od-fold", data_key=key)

    def _flip_codes(self) -> None:
        self._shows_codes = not self._shows_codes

    def _rename(self, key: int, fields: Fields) -> None:
        self.desk.call("PATCH", f"students/{key}", {"nickname": fields.get("nickname", "")})
        say(tr("The nickname has been changed."))

    def _ask_to_reset(self, key: int) -> None:
        change = {"old_code": self._seats[key]["personal_code"]}
        confirm(
            tr(
                "Give {name} a new personal code? The old code and card stop working, and every"
                " device is signed out of this seat. Their work stays.",
                name=self.desk.names[key],
            ),
            tr("Yes, make a new code"),
            lambda: self.desk.call("PATCH", f"students/{key}", change),
        )

    def _ask_to_clear(self, key: int) -> None:
        question = tr(
            "Clear the data of {name}? They stay in the room, and their lessons start again.",
            name=self.desk.names[key],
        )
        confirm(
            sentences(question, *self._losses(key)),
            tr("Yes, clear it"),
            lambda: self.desk.call("DELETE", f"work/{key}"),
        )

    def _ask_to_remove(self, key: int) -> None:
        question = tr(
            "Remove {name} from the room? They are told, and their personal code stops working.",
            name=self.desk.names[key],
        )
        confirm(
            sentences(question, *self._losses(key)),
            tr("Yes, remove them"),
            lambda: self.desk.call("DELETE", f"students/{key}"),
        )

    def _losses(self, key: int) -> list[str]:
        """A sentence for each."""
        held = self.desk.call("GET", f"students/{key}")
        if not held:
            return []
        losses: list[str] = [
            tr(
                "This deletes their predictions and answers, {rolls} and {games}.",
                rolls=trn("{n} roll", "{n} rolls", held["rolls"]),
                games=trn("{n} game", "{n} games", held["games"]),
            )
        ]
        if rivals := [name for seat, name in self.desk.names.items() if seat in held["rivals"]]:
            losses.append(tr("Their games are also deleted for {names}.", names=listed(rivals)))
        return [*losses, tr("Their marks, hand-ins and tournament games go too.")]


def _careful(label: str, name: str, action: dict[str, Any]) -> Child:
    return button(label, action, aria_label=action_on(label, name), data_once=True)
