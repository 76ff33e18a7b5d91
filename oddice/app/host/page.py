"""How the host's page looks, at the server's computer and anywhere else."""

import sys
from collections.abc import Sequence

from oddice.app.host.keys import HOURS
from oddice.app.host.reach import Reach
from oddice.app.pages.layout import document
from oddice.base.dates import day
from oddice.base.markup import Child, Html, h
from oddice.base.messages import tr, trn
from oddice.drawing.qr import qr_code
from oddice.rooms.database.recovery import Listed
from oddice.widgets.controls.elements import box, link_button, note, prompt, row, stack


def controls(
    root: str, reach: Reach, password: str | None, rooms: Sequence[Listed], problem: str = ""
) -> Html:
    """`password` is None while notes and keys are open to all, and empty if none can be had."""
    sections = (
        _section("class", tr("Who can reach oddice"), _reach(root, reach, bool(rooms))),
        _section("keys", tr("Notes and answer keys"), _keys(password)),
    )
    return document(
        tr("This computer"),
        root,
        problem and h("p", problem, role="alert", class_="od-verdict od-wrong"),
        h("div", sections, class_="od-columns"),
        _section("rooms", tr("Recover a room’s private link"), _rooms(rooms, reach.for_a_class)),
    )


def elsewhere(root: str, reach: Reach) -> Html:
    commands = (
        ("oddice recover", tr("Lists the rooms, and makes a new private link for one.")),
        ("oddice keys", tr("Shows the teachers’ password for the notes and keys.")),
    )
    if reach.behind_proxy or not reach.listens_on_loopback:
        how: Child = [
            h("p", tr("Ask them to run one of these commands on the server.")),
            (h("p", h("code", command), h("br"), words) for command, words in commands),
        ]
    else:
        how = [
            h("p", tr("Open this address in a browser on the computer that runs oddice:")),
            h("p", h("strong", f"{reach.local}host")),
        ]
    words = tr("Only the person who runs oddice can recover a link or look up the password.")
    return document(tr("For the host"), root, box(prompt(words), how, look="narrow"))


def firewall(root: str) -> Child:
    """What Windows asks when a server first listens on the network."""
    warning = tr(
        "When you choose “For a class”, Windows may ask whether to let Python through its firewall."
        " That is oddice. Tick both private and public networks if it lists them, and press Allow."
    )
    to_it = h(
        "a", tr("If it needs an administrator, print this note."), href=f"{root}check/it-note"
    )
    return sys.platform == "win32" and h(
        "div", h("p", warning, " ", to_it), id="firewall", class_="od-verdict"
    )


def _section(name: str, title: str, body: Child) -> Html:
    return h("section", h("h2", title), body, id=name, class_="od-box od-host")


def _button(words: str, action: str, look: str = "") -> Html:
    return h("button", words, name="do", value=action, class_=["od-button", look])


def _form(*parts: Child) -> Html:
    # Without an action, the address's fragment would scroll a refusal out of view.
    return h("form", parts, method="post", action="/host", class_="od-row")


def _reach(root: str, reach: Reach, has_rooms: bool) -> Child:
    if not reach.for_a_class:
        return [
            prompt(tr("Only this computer can reach oddice just now.")),
            h("p", tr("Join the school’s network, then let your students’ devices in.")),
            firewall(root),
            _form(_button(tr("For a class"), "class", "od-main")),
            note(
                tr(
                    "Anyone on the same network can then open the games and lessons, until you"
                    " switch back or stop oddice. If your computer asks whether to allow"
                    " connections, say yes."
                )
            ),
        ]
    back = reach.can_choose and [
        _form(_button(tr("For this computer only"), "alone")),
        note(tr("That disconnects every other device. Rooms and their work are kept.")),
    ]
    if not reach.has_a_network:
        words = tr("This computer is on no network. Join the school’s, then reload this page.")
        return [h("p", words, role="status", class_="od-verdict"), back]
    address = h(
        "div",
        prompt(tr("Your class can reach oddice at:")),
        h("p", reach.public, id="address", class_="od-host-address"),
    )
    to_rooms = tr("Go to your rooms") if has_rooms else tr("Open a room")
    onward = (
        link_button(to_rooms, f"{root}room", "main"),
        link_button(tr("Check the connection"), f"{root}check"),
    )
    return [
        h("div", address, qr_code(reach.public), class_="od-host-invitation"),
        row(onward),
        back,
    ]


def _keys(password: str | None) -> Child:
    if password is None:
        return [
            prompt(tr("Students can read the notes and keys.")),
            h("p", tr("Close them, and other devices need the teachers’ password.")),
            _form(_button(tr("Close them to students"), "close")),
            note(tr("Lessons and worksheets stay open. The choice outlasts a restart.")),
        ]
    if password:
        lasting = tr(
            "Type it on any lesson’s notes or key. That browser can then read them all for up to"
            " {hours} hours. A new password locks every other browser again.",
            hours=HOURS,
        )
        code = h("p", h("code", password), id="password", class_="od-host-address")
        shown = h("div", code, note(lasting))
        summary = h("summary", tr("Show the teachers’ password"))
        way_in = h("details", summary, shown, class_="od-fold")
    else:
        words = tr("The password’s file is missing or damaged. Make a new password.")
        way_in = h("p", words, class_="od-verdict")
    return [
        prompt(tr("Notes and keys are closed to students.")),
        h(
            "p",
            tr(
                "On this computer they open without a password. Other devices need one: show it"
                " only while your class can’t see this screen."
            ),
        ),
        way_in,
        _form(_button(tr("New password"), "renew"), _button(tr("Open them to everyone"), "open")),
    ]


def _rooms(rooms: Sequence[Listed], for_a_class: bool) -> Child:
    if not rooms:
        return h("p", tr("There is no room to list."))
    listing = [
        h("p", tr("Choose the room whose link is lost.")),
        h("div", map(_room, rooms), class_="od-host-rooms"),
    ]
    if not for_a_class:
        return listing
    # The class's address is projected from this page, and a code lets anyone into its room.
    summary = h("summary", tr("Show the rooms and their codes"))
    return h("details", summary, stack(listing), class_="od-fold")


def _room(room: Listed) -> Html:
    last_day = day(room.last_day)
    if room.is_closed:
        facts = trn(
            "Code {code}, {n} student, ended on {day}",
            "Code {code}, {n} students, ended on {day}",
            room.students,
            code=room.code,
            day=last_day,
        )
    else:
        facts = trn(
            "Code {code}, {n} student, until {day}",
            "Code {code}, {n} students, until {day}",
            room.students,
            code=room.code,
            day=last_day,
        )
    warning = tr(
        "This makes a new private link. The old one and its projector link stop working. Students"
        " keep their seats and their work."
    )
    form = _form(
        h("input", type="hidden", name="code", value=room.code),
        _button(tr("Make a new link"), "recover"),
    )
    name = h("bdi", room.name or tr("A room with no name"))
    return h(
        "details",
        h("summary", name, " ", h("span", facts, class_="od-note")),
        stack(h("p", warning), form),
        name="room",
        class_="od-fold",
    )
