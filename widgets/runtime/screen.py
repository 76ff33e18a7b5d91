"""Python's half of a widget: takes the browser's messages and draws the panel again."""

import json
import logging
import time
from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from oddice.base import catalogues
from oddice.base.errors import InvalidInput, OddiceError
from oddice.base.language import ENGLISH, Language, chosen_in_code, reading_in, speaking
from oddice.base.language import current as current_language
from oddice.base.markup import Child, h, join
from oddice.base.messages import sentences, tr

from .context import context
from .panel import (
    Confirmation,
    Frame,
    Kind,
    Panel,
    ShownInPlace,
    Visit,
    confirm,
    current,
    effect,
    on,
)
from .shelf import Shelf
from .words import meaning, notices, reading_aids

MAX_TEXT = 500_000
MAX_VIEWS = 100
MAX_LANGUAGES = 20
FAULT = tr("Something went wrong on our side, and that step was not taken. Please try another.")
LOST = tr("The connection was cut, so your last click may not have counted. Please check it.")
TOO_BIG = tr("That is too much to send at once. The limit is 8 MB.")

_log = logging.getLogger("oddice")


class Screen:
    """`resumes` is whether the browser's copy may replace what the panel starts with."""

    def __init__(self, panel: Panel, key: str, resumes: bool = True) -> None:
        self.panel, self._key, self.resumes = panel, key, resumes
        self._frame, self._due = Frame(), list[float]()
        self._seen: dict[str, int] = {}
        self._count = 0
        self._problem: str = ""
        self._stored = ""
        self._may_be_anothers = self._greeted = False
        self._asking: Confirmation | None = None
        self._visit = Visit()
        self._shelf: Shelf | None = None
        self._body, self._store = join(), None
        self._of_browser: Language | None = None
        self._is_picked = False
        self._locales: list[str] = []
        self._told: Language | None = None
        self.html = ""
        self.signal: dict[str, Any] = {}
        self.draw()

    @property
    def language(self) -> Language:
        """The switch comes first, then `set_language`, then the browser's setting."""
        in_code = None if self._is_picked else chosen_in_code()
        return in_code or self._of_browser or current_language()

    def receive(self, message: dict[str, Any]) -> None:
        kind = message.get("kind")
        if kind == "show":
            self.draw()
        elif kind == "hello":
            self._hear_languages(message.get("languages"), bool(message.get("picked")))
            self._locales = _tags(message.get("locales"))
            self.draw(lambda: self._greet(message))
        elif kind == "language":
            self._hear_languages(message.get("languages"), is_picked=True)
            self.draw()
        elif kind == "meaning":
            self.draw(lambda: current.get().effects.update(meaning=meaning(message.get("term"))))
        elif kind == "merge":
            self.draw(lambda: self._merge([message.get("saved")]))
        elif kind == "shelf" and self._shelf:
            self._shelf.hear(message.get("items"), is_all=False)
            self.draw()
        elif kind == "borrowed" and self.panel.borrowed:
            self.panel.borrowed.shelf.hear(message.get("items"), bool(message.get("all")))
            self.draw()
        elif kind == "news":
            self._hear_news()
        elif kind == "tick":
            if message.get("count") == self._count:
                self.draw(self._tick)
        elif isinstance(seq := message.get("seq"), int):
            # A message is sent again until it is acknowledged, so it may arrive twice.
            view = str(message.get("view"))[:40]
            fresh = seq == self._seen.get(view, 0) + 1
            self._seen[view] = self._seen.get(view, 0) + fresh
            if len(self._seen) > MAX_VIEWS:
                del self._seen[next(iter(self._seen))]
            self.draw(lambda: self._act(message) if fresh else None)

    def draw(self, change: Callable[[], object] = lambda: None) -> None:
        with speaking(language := self.language), reading_in(self._locales):
            self._draw(change)
            self.signal["language"] = [language.code, language.direction]
            if language is not self._told:
                self._told, self.signal["notices"] = language, notices()
                if self._greeted:
                    self.signal["reading"] = reading_aids()

    def _hear_languages(self, wanted: object, is_picked: bool) -> None:
        self._told = None
        if isinstance(wanted, list):
            self._of_browser, self._is_picked = catalogues.find(_tags(wanted)) or ENGLISH, is_picked

    def _draw(self, change: Callable[[], object]) -> None:
        frame = Frame()
        token = current.set(frame)
        try:
            self._guarded(change)
            self._asking = frame.confirmation or self._asking
            self._guarded(self.panel.settle)
            self._problem = frame.problem or self._problem
            frame.actions.clear()
            frame.timers.clear()
            frame.followers.clear()
            try:
                self._body, self._store = join(self.panel.render()), self.panel.snapshot()
            except Exception:
                self._fail()
                frame.actions = dict(self._frame.actions)
                frame.followers = list(self._frame.followers)
            self.html = str(join(self._dialog(), self._notice(), self._body))
        finally:
            current.reset(token)
        self._frame, self._count = frame, self._count + 1
        self._due = [time.monotonic() + seconds for seconds, _ in frame.timers]
        wait = min((seconds for seconds, _ in frame.timers), default=None)
        state = {"key": self._key, "count": self._count, "seen": dict(self._seen)}
        self.signal = state | {"wait": wait, "merges": self.panel.merges} | frame.effects
        self.signal["shelves"] = self.panel.shelf is not None
        if self._shelf and (changes := self._shelf.take_changes()):
            self.signal["shelf"] = changes
        if self.panel.borrowed:
            route, key, shelf = self.panel.borrowed
            self.signal["borrows"] = [route, f"{context().notebook}|{key}", shelf.is_open]
            if changes := shelf.take_changes():
                self.signal["borrowed"] = changes
        if self._greeted and (stored := json.dumps(self._store)) != self._stored:
            self._stored, self.signal["store"] = stored, self._store

    def _guarded(self, change: Callable[[], object]) -> None:
        try:
            change()
        except ShownInPlace:
            pass
        except OddiceError as error:
            self._problem = str(error)
        except Exception:
            self._fail()

    def _fail(self) -> None:
        _log.exception("A widget failed")
        self._problem = FAULT

    def _greet(self, message: dict[str, Any]) -> None:
        if self.resumes and not self._greeted and message.get("saved") is not None:
            try:
                self.panel.restore(message["saved"])
                self._may_be_anothers = not message.get("own")
            except Exception as error:
                self.panel.restore(None)
                cause = str(error) if isinstance(error, OddiceError) else tr("It is damaged.")
                self._problem = sentences(tr("What this browser had kept can't be resumed."), cause)
        if self.resumes and not self._greeted:
            self._shelf = self.panel.shelf
        if self._shelf:
            self._shelf.hear(message.get("shelf"), is_all=True)
        if message.get("lost"):
            self._problem = self._problem or LOST
        self._greeted, self._stored = True, ""
        self._merge(message.get("others"))
        names = ("teacher", "root", "member", "page", "fragment", "query")
        self._visit = Visit(*(str(message.get(name) or "") for name in names))
        self.panel.arrive(self._visit)

    def _merge(self, copies: object) -> None:
        for saved in copies if self.panel.merges and isinstance(copies, list) else ():
            # A damaged copy is reported by the tab that owns it.
            with suppress(Exception):
                self.panel.merge(saved)

    def _tick(self) -> None:
        soonest = min(self._due, default=0)
        for due, (_, action) in zip(self._due, self._frame.timers, strict=True):
            if due <= max(soonest, time.monotonic()) + 0.01:
                action()

    def _hear_news(self) -> None:
        """If the news changes nothing here, the browser keeps its drawing and its timer."""
        if not (followers := self._frame.followers):
            return
        html, signal, due = self.html, self.signal, self._due
        self.draw(lambda: [action() for action in followers])
        same_timers = self.signal["wait"] == signal["wait"] and len(self._due) == len(due)
        has_orders = self._frame.effects or self.signal.keys() & {"store", "shelf", "borrowed"}
        if self.html == html and same_timers and not has_orders:
            self.signal, self._count, self._due = signal, signal["count"], due

    def _act(self, message: dict[str, Any]) -> None:
        if offered := self._frame.actions.get(str(message.get("action"))):
            kind, action, args = offered
            self._problem, self._asking = "", None
            if action not in (self._offer_afresh, self._cancel):
                self._may_be_anothers = False
            if message.get("too_big"):
                raise InvalidInput(TOO_BIG)
            action(*args, *_values(kind, message.get("value")))
            current.get().effects["taken"] = [message.get("view"), message["seq"]]

    def _dialog(self) -> Child:
        if not (asking := self._asking):
            return None
        buttons = (
            _button(
                tr("Cancel"), on("click", self._cancel), "main", data_cancel=True, autofocus=True
            ),
            _button(asking.yes, on("click", asking.agree), "danger", data_once=True),
        )
        question = h("p", asking.question, class_="od-prompt")
        inside = h("div", question, h("div", buttons, class_="od-row"), class_="od-stack")
        return h("dialog", inside, role="alertdialog", aria_label=asking.question)

    def _notice(self) -> Child:
        close = _button(tr("Close"), on("click", self._dismiss), look="quiet")
        if self._problem:
            words, look = h("p", self._problem), "od-notice od-problem"
            return h("div", words, close, class_=look, role="alert", data_key="notice")
        if not self._may_be_anothers or self.panel.belongs_to_visitor:
            return None
        return h(
            "div",
            h("p", tr("Carrying on where this device left off.")),
            _button(tr("Not you? Start afresh"), on("click", self._offer_afresh)),
            close,
            class_="od-notice od-resumed",
            role="status",
            data_key="notice",
        )

    def _dismiss(self) -> None:
        """Any action closes the notice."""

    def _cancel(self) -> None:
        """Any action closes the dialog."""

    def _offer_afresh(self) -> None:
        question = sentences(tr("Start afresh?"), self.panel.erased)
        confirm(question, tr("Erase and start afresh"), self._afresh)

    def _afresh(self) -> None:
        self.panel.restore(None)
        self.panel.arrive(self._visit)
        effect("forget")


def _values(kind: Kind, value: Any) -> list[object]:
    if kind == "click":
        return []
    if kind == "files":
        if "over" in value:
            megabytes = float(value["over"]) / 1e6
            raise InvalidInput(
                tr("That is too big to open here. The limit is {size} MB.", size=megabytes)
            )
        return [[(_text(name), b64decode(data)) for name, data in value["files"]]]
    if kind == "submit":
        return [{str(name): _text(text) for name, text in value.items()}]
    return [_text(value)]


def _text(value: object) -> str:
    if len(text := str(value)) > MAX_TEXT:
        raise InvalidInput(tr("That is too long. The limit is {most} characters.", most=MAX_TEXT))
    return text.encode(errors="replace").decode()


def _tags(sent: object) -> list[str]:
    tags = sent[:MAX_LANGUAGES] if isinstance(sent, list) else []
    return [tag for tag in tags if isinstance(tag, str)]


def _button(label: str, action: dict[str, Any], look: str = "", **attributes: object) -> Child:
    classes = ["od-button", look and f"od-{look}"]
    return h("button", label, type="button", **action, class_=classes, **attributes)
