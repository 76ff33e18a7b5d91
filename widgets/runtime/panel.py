"""Panels: plain Python objects that draw themselves as HTML and name what a click does.

A browser can trigger only the actions that the last drawing offered. So a lock, a role or a hidden
answer is enforced by not drawing it.
"""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from oddice.base.markup import Child, h
from oddice.base.messages import local, tr

from .context import context
from .shelf import Borrowed, Shelf

Kind: TypeAlias = Literal["click", "submit", "change", "files"]
Fields: TypeAlias = dict[str, str]
Files: TypeAlias = list[tuple[str, bytes]]


class ShownInPlace(Exception):
    """From an action that refuses what was typed and draws why. The text stays in its field."""


class Panel:
    merges = False
    """Whether `merge` is given what other tabs have stored."""

    erased: str = tr("All that this device has kept from this page will be erased.")
    """What starting afresh costs."""

    shelf: Shelf | None = None
    """For work that all of a device's tabs share. A `snapshot` is each tab's own."""

    borrowed: Borrowed | None = None
    """For work that belongs with another page's. The browser reads it only once this is set."""

    @property
    def belongs_to_visitor(self) -> bool:
        """Whether the panel itself sees to whose work it shows."""
        return self.shelf is not None

    def settle(self) -> None:
        """After each change and before drawing: do what `render` may not, as it must be pure.

        A panel that holds others passes this on to those that it shows.
        """

    def render(self) -> Child:
        raise NotImplementedError

    def snapshot(self) -> Any:
        """JSON for the browser to keep; None if there is nothing to come back to."""
        return None

    def restore(self, saved: Any) -> None:
        """Go back to a snapshot, or with None to the start. A bad one may raise anything."""

    def merge(self, saved: Any) -> None:
        """Add another tab's snapshot to this one's work."""

    def arrive(self, visit: Visit) -> None:
        """A browser has opened the panel."""


@dataclass(frozen=True)
class Visit:
    """What the browser says about itself. None of it is trusted."""

    teacher: str = ""
    root: str = ""
    member: str = ""
    page: str = ""
    """A random id for this load of the page."""
    fragment: str = ""
    """The end of the page's address, if it has the form `#name=value`."""
    query: str = ""
    """What the address has from its `?` on, before that."""


@dataclass(frozen=True)
class Confirmation:
    question: str
    yes: str
    action: Callable[[], object]

    def agree(self) -> None:
        self.action()


@dataclass
class Frame:
    """What one drawing offers, and what the browser is to do besides showing it."""

    actions: dict[str, tuple[Kind, Callable[..., object], tuple[object, ...]]] = field(
        default_factory=dict
    )
    timers: list[tuple[float, Callable[[], object]]] = field(default_factory=list)
    followers: list[Callable[[], object]] = field(default_factory=list)
    effects: dict[str, Any] = field(default_factory=dict)
    confirmation: Confirmation | None = None
    problem: str = ""


current: ContextVar[Frame] = ContextVar("frame")


def _frame() -> Frame:
    return current.get(None) or Frame()


def on(kind: Kind, action: Callable[..., object], *args: object) -> dict[str, Any]:
    """Attributes that call `action(*args)`, with the form's fields, the value or the files last."""
    owner = id(getattr(action, "__self__", action))
    token = f"{owner:x}.{action.__name__}({','.join(map(str, args))})"
    _frame().actions[token] = kind, action, args
    return {f"data_{kind}": token}


@contextmanager
def offering_nothing() -> Iterator[None]:
    """What is drawn within this is only a picture: its actions and timers are dropped."""
    token = current.set(Frame())
    try:
        yield
    finally:
        current.reset(token)


def later(seconds: float, action: Callable[[], object]) -> None:
    """While drawing: call this after a pause, unless the panel is drawn again first."""
    _frame().timers.append((seconds, action))


def follow(seconds: float, action: Callable[[], object]) -> None:
    """While drawing: call this when the server has news, or after a pause where it can't tell us.

    The server has news once, when something changes that the page has read since the last news.
    """
    if context().ask_server:
        _frame().followers.append(action)
    else:
        later(seconds, action)


def confirm(question: str, yes: str, action: Callable[[], object]) -> None:
    """In an action that would destroy work: ask first. The question says what would go."""
    _frame().confirmation = Confirmation(question, yes, action)


def say(words: str) -> None:
    """Announce this to a screen reader."""
    effects = _frame().effects
    effects["say"] = f"{effects.get('say', '')} {local(words)}".strip()


def warn(words: str) -> None:
    """Show this as a refusal would be shown, and carry on."""
    _frame().problem = words


def download(name: str, data: bytes | str, media_type: str) -> None:
    """For `image/png`, give SVG, which the browser converts."""
    encoded = b64encode(data.encode() if isinstance(data, str) else data).decode()
    _frame().effects["download"] = {"name": local(name), "type": media_type, "data": encoded}


def effect(name: Literal["top", "leave", "forget"]) -> None:
    """Scroll to the top, forget this browser's room, or erase its copies of this widget's work."""
    _frame().effects[name] = True


def after_leaving(address: str) -> None:
    """With the effect "leave": where this tab goes next."""
    _frame().effects["then"] = address


def show_in_address(fragment: str) -> None:
    """End the page's address with this `#name=value`, so that a reload or a bookmark keeps it."""
    _frame().effects["fragment"] = fragment


def is_widget(item: object) -> bool:
    return hasattr(item, "get_view_spec")


def embedded(widget: object) -> Child:
    """A place in which guests.js has Jupyter's front end show the widget. A closed one has none."""
    model = getattr(widget, "model_id", None)
    return model and h("div", data_embed=model, data_key=model)
