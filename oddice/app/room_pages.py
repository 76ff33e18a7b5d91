"""The pages that lead into a room, and the connection check."""

from urllib.parse import urlsplit

from oddice.app.layout import document
from oddice.app.network import is_loopback
from oddice.app.papers import paper
from oddice.course.lessons import NO_LESSON, plans
from oddice.drawing.markup import Child, Html, h
from oddice.drawing.qr import qr_code
from oddice.rooms import limits
from oddice.text.prose import prose


def _form(name: str, button: str, *fields: Child) -> Html:
    submit = h("button", button, class_="od-button od-main")
    problem = h("p", role="alert", class_="od-verdict od-wrong", hidden=True)
    return h("form", fields, submit, problem, id=name, class_="od-box od-narrow")


def _field(label: str, entry: Html) -> Html:
    return h("label", h("span", label), entry, class_="od-field")


def join(root: str, code: str | None = None) -> Html:
    plain = {"required": True, "autocomplete": "off", "spellcheck": "false"}
    form = _form(
        "join",
        "Join",
        h(
            "p",
            h("a", "Go back to the last room that this device joined", href=f"{root}room/student"),
            id="known",
            hidden=True,
        ),
        _field(
            "Room code",
            h(
                "input",
                name="code",
                value=(code or "").upper(),
                autocapitalize="characters",
                **plain,
            ),
        ),
        _field("Nickname", h("input", name="nickname", maxlength=limits.NICKNAME, **plain)),
        h(
            "p",
            f"Your class sees your nickname. Your teacher sees your work, for up to {limits.DAYS}"
            " days.",
            class_="od-note",
        ),
    )
    return document("Join your class", root, form, script="rooms.js")


def open_a_room(root: str) -> Html:
    lessons = (
        h("option", f"{n}. {plan.title}", value=n, selected=n == 2) for n, plan in plans().items()
    )
    form = _form(
        "open",
        "Open a room",
        h(
            "p",
            "Students join with a code and a nickname. Their rolls and answers appear on your"
            " page.",
        ),
        _field("Lesson", h("select", lessons, h("option", NO_LESSON, value=""), name="lesson")),
        h(
            "p",
            f"A room and all that it holds are deleted after {limits.DAYS} days.",
            class_="od-note",
        ),
        h(
            "p",
            h("a", "Go back to the room that this tab had open", href=f"{root}room/teach"),
            id="known",
            hidden=True,
        ),
    )
    return document("Open a room", root, form, script="rooms.js")


def connection_check(root: str, public: str) -> Html:
    link = f"{public}check/device"
    if is_loopback(urlsplit(public).hostname or ""):
        steps: Child = prose("""
            > Only this computer can reach oddice just now.

            To serve a class, join the school's network, stop oddice with Ctrl-C, and start it again
            with `oddice serve --host 0.0.0.0`.
        """)
    else:
        steps = [
            h(
                "p",
                "On a student’s device, scan this code or open ",
                h("strong", link),
                class_="od-prompt",
            ),
            qr_code(link),
            h(
                "p",
                "No device has got through yet.",
                id="devices",
                role="status",
                class_="od-verdict",
            ),
        ]
    note = h(
        "a",
        "No luck? Print a note for your school’s IT",
        href=f"{root}check/it-note",
        class_="od-button",
    )
    return document(
        "Check the connection",
        root,
        h("div", steps, note, class_="od-box od-narrow"),
        script="rooms.js",
    )


def device_check(root: str) -> Html:
    state = h("p", "Checking…", id="device", role="status", class_="od-box od-narrow od-prompt")
    return document("Check the connection", root, state, script="rooms.js")


def it_note(root: str, public: str) -> Html:
    address = urlsplit(public)
    port = address.port or (443 if address.scheme == "https" else 80)
    words = prose(f"""
        A teacher is running oddice, an open-source kit for teaching probability, and students’
        devices can’t reach it. It is one web server, at `{public}`.

        **What it needs**

        - Inbound TCP to `{address.hostname}`, port `{port}`, from the students’ network. Check that
          computer’s own firewall too.
        - No client isolation between the students’ Wi-Fi and that computer.
        - WebSocket upgrades on the same port, with no web filter or proxy that drops them.

        **What it doesn’t do**

        - It needs no internet, and pages ask no other host for anything.
        - It has no accounts, tracking or advertising, and installs nothing on students’ devices.
        - Visitors can’t run code on the computer or read its files.

        **What it stores**

        Only in a room: nicknames, dice rolls, answers and games, on that computer, for
        {limits.DAYS} days or until the teacher deletes the room. It logs no addresses.
        Without a proxy that adds HTTPS, traffic on your network is not encrypted.

        **To test it,** open `{public}check/device` on a student’s device.

        If no port can be opened, `oddice site` makes plain files for any web server. They hold the
        games and lessons, though not live rooms.
    """)
    return paper("A note for school IT", root, h("div", words, class_="od-prose"))
