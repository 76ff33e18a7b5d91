"""The room itself: its name, its private link, how long it lasts, and its file."""

from oddice.base.markup import Child, Html, h
from oddice.base.messages import tr, trn
from oddice.drawing.qr import qr_code
from oddice.rooms import descriptions, limits

from ..controls.elements import (
    box,
    button,
    columns,
    copy_button,
    field,
    fold,
    form,
    link_button,
    note,
    row,
    select,
    submit,
)
from ..runtime.panel import Fields, confirm, on, say
from .tab import Desk, Tab

_DAYS_OF_WARNING = 3
_DAYS_MORE = 30


def reminders(desk: Desk) -> Child:
    """What goes above the tabs: what she must do so as not to lose it."""
    days = desk.overview["days_left"]
    keep = not desk.settings["link_kept"] and _reminder(
        [
            h("strong", tr("Keep your private link.")),
            " ",
            tr("Without it, only this browser can open the room."),
        ],
        *_ways_to_keep(desk),
        button(tr("I have kept it"), on("click", desk.flip, "link_kept"), data_once=True),
    )
    extend = days <= _DAYS_OF_WARNING and _reminder(
        descriptions.ending(desk.overview) if days <= 0 else _closing_within(days),
        button(
            tr("Open it for {n} days", n=_DAYS_MORE)
            if days <= 0
            else tr("Keep it open for {n} days", n=_DAYS_MORE),
            on("click", desk.call, "PATCH", "life", {"days": _DAYS_MORE}),
        ),
    )
    return h("div", keep, extend, class_="od-reminders", data_key="reminders")


def _closing_within(days: int) -> str:
    return trn(
        "This room closes to students within a day.",
        "This room closes to students within {n} days.",
        days,
    )


def _reminder(words: Child, *buttons: Child) -> Html:
    return h("div", h("p", words), row(*buttons), class_="od-reminder")


def _with_key(desk: Desk, address: str) -> str:
    return f"{address}#{desk.room.member}" if desk.room else ""


def _private_link(desk: Desk) -> str:
    return _with_key(desk, f"{desk.server}room/teach")


def _ways_to_keep(desk: Desk) -> list[Html]:
    copy = copy_button(tr("Copy the link"), _private_link(desk))
    sheet = _with_key(desk, f"{desk.root or desk.server}room/sheet")
    return [copy, link_button(tr("Sheet to print"), sheet, target="_blank")]


class RoomTab(Tab):
    id, title = "room", tr("Room")

    def render(self) -> Child:
        parts = columns([self._life(), self._link()], [self._file(), self._end()])
        return h("div", parts, class_="od-room-tab")

    def _life(self) -> Child:
        room = self.desk.overview
        name = field(tr("The room’s name"), "name", room["name"], maxlength=limits.ROOM_NAME)
        longer = {
            days: words
            for days, words in descriptions.LIFETIMES.items()
            if days > room["days_left"]
        }
        extend = form(
            on("submit", self._extend),
            select(tr("From today, keep it open for"), longer, None, name="days"),
            submit(tr("Extend"), ""),
            key=room["expires"],
            mirrors=True,
        )
        return box(
            h("h2", tr("Name and lifetime")),
            form(
                on("submit", self._rename),
                name,
                submit(tr("Rename"), ""),
                key=f"name {room['name']}",
                mirrors=True,
            ),
            h("p", descriptions.ending(room)),
            extend
            if longer
            else note(tr("That is a year from now, the most. You can extend it later.")),
        )

    def _rename(self, fields: Fields) -> None:
        self.desk.call("PATCH", "life", {"name": fields.get("name", "")})
        say(tr("The room is renamed."))

    def _extend(self, fields: Fields) -> None:
        days = {str(days): days for days in descriptions.LIFETIMES}.get(fields.get("days", ""))
        self.desk.call("PATCH", "life", {"days": days})
        say(descriptions.ending(self.desk.overview))

    def _link(self) -> Child:
        link = _private_link(self.desk)
        return box(
            h("h2", tr("Your private link")),
            note(descriptions.ways_in(link), " ", tr("Keep it from students.")),
            row(*_ways_to_keep(self.desk)),
            fold(
                tr("Show the link, with a QR code for your phone"),
                field(tr("Private link"), "link", link, readonly=True, size=80),
                qr_code(link),
            ),
        )

    def _file(self) -> Child:
        return box(
            h("h2", tr("The whole room as one file")),
            note(
                tr(
                    "It is a backup, and “Open a room” on any oddice server can restore it. It"
                    " holds every student’s work and personal code, so keep it private."
                )
            ),
            self._download(),
        )

    def _download(self) -> Child:
        """It may be too big for a widget to send. In this tab, Voilà would end the kernel."""
        return h(
            "form",
            h("input", type="hidden", name="key", value=self.desk.room and self.desk.room.member),
            row(h("button", tr("Download the room"), class_="od-button")),
            method="post",
            action=f"{self.desk.root or self.desk.server}room/file",
            target="_blank",
        )

    def _end(self) -> Child:
        listed = self.desk.root and note(
            tr(
                "This browser lists the room. On a shared computer, forget it there when you"
                " finish."
            )
        )
        rooms = self.desk.root and link_button(tr("Your rooms"), f"{self.desk.root}room")
        delete = button(tr("Delete the room"), on("click", self._ask_to_delete), data_once=True)
        return box(h("h2", tr("When you finish")), listed, row(rooms, delete))

    def _ask_to_delete(self) -> None:
        confirm(
            trn(
                "Delete the room? It has {n} student. All their rolls, predictions, answers and"
                " games go for good, so download the room first if you need them.",
                "Delete the room? It has {n} students. All their rolls, predictions, answers and"
                " games go for good, so download the room first if you need them.",
                len(self.desk.names),
            ),
            tr("Yes, delete the room"),
            lambda: self.desk.call("DELETE"),
        )
