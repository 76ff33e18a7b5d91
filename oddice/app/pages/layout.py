"""The frame around every page, on the server and on the static site alike."""

import re
import zlib
from functools import cache
from pathlib import Path

from oddice.base import catalogues
from oddice.base.language import current
from oddice.base.markup import Child, Html, h, join
from oddice.base.messages import tr
from oddice.drawing import canvas
from oddice.drawing.dice import die, die_shape
from oddice.widgets.runtime.bundle import LOOK_SCRIPT, stylesheet, view_script
from oddice.widgets.runtime.switch import switch

_OWN = Path(__file__).parent / "assets"
_OF_THE_SEAT = "device.js", "seat.js"
_COMMENT_LINE = re.compile(rb"(?m)^ *(//.*|/\*[^*\n]*\*/)$")


@cache
def assets() -> dict[str, bytes]:
    """Every file that a page may ask for, by name."""
    whole = [*_OWN.glob("*.js"), LOOK_SCRIPT, _OWN / "voila-page.css"]
    icon = h("svg", die_shape(5, "red"), xmlns="http://www.w3.org/2000/svg", viewBox="0 0 100 100")
    files = {
        "oddice.css": stylesheet().encode() + b"\n" + (_OWN / "page.css").read_bytes(),
        "view.js": view_script().encode(),
        "icon.svg": icon.encode(),
    } | {path.name: path.read_bytes() for path in whole}
    # Comments are a tenth of a page's download. Their lines stay, for the numbers in an error.
    return {name: _COMMENT_LINE.sub(b"", content) for name, content in files.items()}


@cache
def asset_folder() -> str:
    """Named after its contents, so that browsers may keep it for ever."""
    return f"assets/{zlib.crc32(b''.join(assets()[name] for name in sorted(assets()))):08x}/"


def document(
    title: str, root: str, *body: Child, script: str = "", heading: bool = True, head: Child = None
) -> Html:
    """`root` is the home page's address, with its slash."""
    files, language = root + asset_folder(), current()
    # A static site's addresses are relative, and it has no rooms.
    is_served = root.startswith("/")
    head = h(
        "head",
        h("meta", charset="utf-8"),
        h("meta", name="viewport", content="width=device-width, initial-scale=1"),
        h("meta", name="theme-color", content=canvas.FELT),
        h("title", title, " · oddice"),
        not is_served
        and h("script", src=f"{files}follow.js", data_languages=list(catalogues.offered())),
        h("link", rel="icon", href=f"{files}icon.svg"),
        h("link", rel="stylesheet", href=f"{files}oddice.css"),
        script and h("script", type="module", src=files + script),
        is_served and h("script", type="module", src=f"{files}calls.js"),
        is_served and [h("link", rel="modulepreload", href=files + name) for name in _OF_THE_SEAT],
        h("script", type="module", src=f"{files}language.js"),
        h("script", type="module", src=f"{files}look.js"),
        head,
    )
    words = h("b", "oddice"), h("span", tr("Home"))
    home = h("a", die(5, "red"), words, href=root or "./", class_="od-home")
    header = h("header", home, heading and h("h1", title), switch())
    page = h(
        "body",
        header,
        h("main", body, class_="od-stack"),
        is_served and _covers(),
        class_="od",
        data_oddice_root=root or "./",
        data_reconnecting=tr("Reconnecting…"),
        data_unanswered=tr("The server doesn’t answer. Check the Wi-Fi and try again."),
    )
    return join(
        Html("<!doctype html>"), h("html", head, page, lang=language.code, dir=language.direction)
    )


def _covers() -> Child:
    """What device.js shows in place of a page that may be the last student's."""
    # The heading takes the focus, so that a stray key answers nothing.
    focused = {"id": "who", "tabindex": "-1", "autofocus": True}
    question = h(
        "div",
        h("h1", tr("Are you {name}?", name=h("bdi")), **focused),
        h("h1", tr("Were you the last to use this device?"), **focused),
        h("p", tr("This device has not been used for a while.")),
        h(
            "div",
            h("button", tr("Yes, carry on"), class_="od-button"),
            h("button", tr("No, I’m someone else"), class_="od-button"),
            class_="od-row",
        ),
        class_="od-stack",
    )
    waiting = h("p", tr("Reconnecting…"), id="who", class_="od-prompt")
    return [
        h("template", h("dialog", inside, class_="od-who", aria_labelledby="who"), id=name)
        for name, inside in (("are-you", question), ("changed-hands", waiting))
    ]


def loading(blurb: str = "") -> Html:
    words = h("span", tr("Getting the dice out…"))
    return join(
        blurb and h("p", blurb, class_="od-prompt od-loading"),
        h("label", words, h("progress"), class_="od-progress od-loading", role="status"),
        h("noscript", tr("This page needs JavaScript.")),
    )


def message(title: str, root: str, words: str) -> Html:
    link = h("p", h("a", tr("Back to the home page"), href=root, class_="od-button"))
    return document(title, root, h("div", h("p", words, class_="od-prompt"), link, class_="od-box"))


def form(name: str, button: str, *fields: Child, look: str = "main") -> Html:
    submit = h("button", button, class_=["od-button", look and f"od-{look}"])
    problem = h("p", role="alert", class_="od-verdict od-wrong", hidden=True)
    return h("form", fields, submit, problem, id=name, class_="od-box od-narrow")


def field(label: str, entry: Html) -> Html:
    return h("label", h("span", label), entry, class_="od-field")
