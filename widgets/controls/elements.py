"""Buttons, fields and boxes, so that every panel looks and sounds alike."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias

from oddice.base.display import Drawable
from oddice.base.markup import Child, Html, h
from oddice.base.messages import figures, local, tr
from oddice.drawing.dice import Look, die
from oddice.drawing.prose import plain

Action: TypeAlias = Mapping[str, Any] | Literal[False] | None


def pressable(label: Child, action: Action, **attributes: object) -> Html:
    """Without an action it is switched off, in a way that lets it keep the keyboard's focus."""
    state = action or {"aria_disabled": "true", "tabindex": -1}
    return h("button", label, type="button", **state, **attributes)


def button(label: Child, action: Action, look: str = "", **attributes: object) -> Html:
    classes = f"od-button od-{look}" if look else "od-button"
    return pressable(label, action, class_=classes, **attributes)


def main_button(label: Child, action: Action, **attributes: object) -> Html:
    return button(label, action, "main", data_once=True, **attributes)


def toggle(label: Child, state: bool, action: Action) -> Html:
    """A button that shows whether it is the chosen one."""
    return button(label, action, aria_pressed=pressed(state))


def link_button(label: Child, href: str, look: str = "", **attributes: object) -> Html:
    return h("a", label, href=href, class_=["od-button", look and f"od-{look}"], **attributes)


def copy_button(label: str, text: str, look: str = "") -> Html:
    return button(label, {"data_copy": text, "data_copied": tr("Copied")}, look)


def action_on(action: str, name: str) -> str:
    """What a screen reader says of a control that each line of a list has."""
    return tr("{action}: {name}", action=action, name=name)


def die_button(picture: Child, action: Action, label: str, **attributes: object) -> Html:
    return pressable(picture, action, class_="od-die-button", aria_label=label, **attributes)


def submit(label: str, look: str = "main") -> Html:
    return h(
        "button", label, type="submit", class_=["od-button", look and f"od-{look}"], data_once=True
    )


def drags(name: str) -> dict[str, Any]:
    """Attributes for something that can be dragged to whatever `drops` it by this name."""
    return {"data_drag": name}


def drops(clicks: Mapping[str, Action]) -> dict[str, Any]:
    """Attributes for a place to drop on. A drop is one click, so it is never half played."""
    taken = {name: click["data_click"] for name, click in clicks.items() if click}
    return {"data_drop": json.dumps(taken)} if taken else {}


def pressed(state: bool) -> str:
    return "true" if state else "false"


def row(*children: Child) -> Html:
    return h("div", children, class_="od-row")


def box(*children: Child, look: str = "", **attributes: object) -> Html:
    return h("div", children, class_=["od-box", look and f"od-{look}"], **attributes)


def stack(*children: Child, look: str = "", **attributes: object) -> Html:
    return h("div", children, class_=["od-stack", look and f"od-{look}"], **attributes)


def spread(*children: Child, look: str = "", **attributes: object) -> Html:
    """A line with its children at the two ends."""
    return h("div", children, class_=["od-spread", look and f"od-{look}"], **attributes)


def group(label: str, *children: Child, look: str, **attributes: object) -> Html:
    """Only a screen reader says the `label`."""
    return h("div", children, class_=f"od-{look}", role="group", aria_label=label, **attributes)


def revealed(name: str, *children: Child, **attributes: object) -> Html:
    """It is scrolled into view when a click brings it, or changes its `name`."""
    return stack(children, look="", data_reveal=name, **attributes)


def columns(*children: Child) -> Html:
    return h("div", (stack(child) for child in children if child), class_="od-columns")


def prompt(*words: Child) -> Html:
    return h("p", words, class_="od-prompt")


def note(*words: Child) -> Html:
    return h("p", words, class_="od-note")


def verdict(right: bool | None, *words: Child) -> Html:
    look, mark = {True: ("right", "✓"), False: ("wrong", "✗"), None: ("neutral", "→")}[right]
    sign = h("span", mark, aria_hidden="true", class_="od-mark")
    return h("div", sign, h("div", words), class_=f"od-verdict od-{look}")


def moment(words: Child, key: object = None) -> Html:
    """A win or a bonus. It is celebrated when it appears, and again if the `key` changes."""
    return h("p", words, class_="od-moment od-banner", data_key=f"moment {key}")


def fold(title: str, *children: Child, is_open: bool = False) -> Html:
    body = stack(children)
    return h("details", h("summary", title), body, class_="od-fold", open=is_open, data_key=title)


def form(
    action: Mapping[str, Any],
    *children: Child,
    key: object = None,
    look: str = "row",
    mirrors: bool = False,
) -> Html:
    """What was typed is kept for the question that `key` names, which a reload must not change.

    A form that `mirrors` shows how things stand, so it keeps nothing: a change that isn't submitted
    goes at the next click.
    """
    marks = {"data_key": key, "data_mirrors": mirrors}
    return h("form", children, class_=f"od-{look}", novalidate=True, **marks, **action)


def with_form(action: Mapping[str, Any], key: str) -> dict[str, Any]:
    """Makes a `submit` action the click of a button that lies outside the form with this `key`."""
    return {"data_click": action["data_submit"], "data_with": f'form[data-key="{key}"]'}


def field(label: Child, name: str, value: object = "", **attributes: object) -> Html:
    plain = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}
    entry = h("input", type="text", name=name, value=value, **(plain | attributes))
    return h("label", h("span", label), entry, class_="od-field")


def text_area(label: Child, name: str, value: str = "", **attributes: object) -> Html:
    entry = h("textarea", value, name=name, rows=3, **attributes)
    return h("label", h("span", label), entry, class_="od-field od-wide")


def select(label: str, options: Mapping[Any, str], chosen: object, **attributes: object) -> Html:
    items = (h("option", text, value=str(v), selected=v == chosen) for v, text in options.items())
    return h("label", h("span", label), h("select", items, **attributes), class_="od-field")


def number_menu(label: str, numbers: Iterable[int], chosen: int, **attributes: object) -> Html:
    return select(label, {number: str(number) for number in numbers}, chosen, **attributes)


def switch(label: Child, state: bool, action: Action) -> Html:
    return pressable(label, action, role="switch", aria_checked=pressed(state), class_="od-switch")


def upload(
    label: str, action: Mapping[str, Any], limit: int = 5_000_000, multiple: bool = False
) -> Html:
    """The browser refuses over `limit` bytes, as a huge message would end the connection."""
    chooser = h("input", type="file", multiple=multiple, data_limit=limit, **action)
    return h("label", label, chooser, class_=["od-button od-upload", multiple and "od-drop"])


def figure(picture: Html | Drawable, caption: Child = None) -> Html:
    drawn = picture if isinstance(picture, Html) else Html(picture.svg())
    return h("figure", drawn, caption and h("figcaption", caption), class_="od-figure")


def progress(label: str, done: float) -> Html:
    bar = h("progress", value=f"{done:.2f}", max=1)
    words = h("span", label, " (", figures(f"{done:.0%}"), ")")
    return h("label", words, bar, class_="od-progress")


def tumbling(face: int | None, throw: object, look: Look = "plain", numeral: bool = False) -> Html:
    """A die that tumbles whenever `throw` changes to a true value, even onto the same face."""
    drawn = die(face, look, numeral=numeral)
    return h("span", drawn, class_=["od-slot", throw and "od-tumble"], data_key=f"throw{throw}")


def tray(dice: Iterable[Child], label: str) -> Html:
    return group(label, dice, look="tray")


_BRIEF = 22


def option_list(buttons: Child, options: Iterable[str]) -> Html:
    """Brief options share a line, which keeps what follows them on a phone's screen."""
    brief = all(len(local(plain(option))) <= _BRIEF for option in options)
    return h("div", buttons, class_=["od-options", brief and "od-brief"])
