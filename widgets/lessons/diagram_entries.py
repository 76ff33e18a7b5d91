"""Answering on a diagram: filling its boxes, tapping its places, and putting events on a line.

Each draws from a question's `shown`, so it works where the page has no answers.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, Generic, TypeVar

from oddice.base.markup import Child, Html, h
from oddice.base.messages import joined, sentences, tr, trc, trn
from oddice.chance.diagrams import Box, Grid, Listing, Tree, Venn
from oddice.course.questions import Given, Question, Verdict
from oddice.course.shown import LETTERS, Boxes, Line, Places, lettered, parts_of
from oddice.drawing.chance_line import NAMED
from oddice.drawing.prose import inline, plain
from oddice.drawing.spots import Layout, layout_of

from ..controls.elements import button, form, group, note, pressable, pressed, row, stack, submit
from ..runtime.panel import Fields, on, say
from .entries import Entry, Standing, register

T = TypeVar("T")

_FINGER = 44.5
_LEAST_SCALE = 0.6
_HOW_TO_TAP = {
    Tree: tr("Tap the end of each path that you choose."),
    Venn: tr("Tap a region to shade it, and again to clear it."),
    Grid: tr("Tap each cell that you choose."),
    Listing: tr("Tap each one that you choose."),
}
_SIGNS = {
    "right": ("✓", trc("one box of several", "right")),
    "wrong": ("✗", trc("one box of several", "wrong")),
    "follows": ("↳", tr("follows from your slip")),
}
_LOOK_AGAIN = tr("Have another look.")
_layout_of = lru_cache(32)(layout_of)


@dataclass(frozen=True)
class _Unnamed(Generic[T]):
    """An action's argument that is no part of its name, so a click straight after a tap counts."""

    value: T

    def __str__(self) -> str:
        return ""


def _look(verdict: Verdict) -> str:
    return "right" if verdict.right else "follows" if verdict.follows else "wrong"


def _sign(verdict: Verdict | None) -> Child:
    if verdict is None:
        return None
    look = _look(verdict)
    return h("b", _SIGNS[look][0], class_=f"od-judged od-is-{look}", aria_hidden="true")


def _judged(words: str, verdict: Verdict | None) -> str:
    return joined(", ", [words, _SIGNS[_look(verdict)][1]]) if verdict else words


def _each(standing: Standing) -> dict[str, Verdict]:
    return dict(zip(LETTERS, standing.verdict.blanks if standing.verdict else (), strict=False))


def _last(standing: Standing) -> str:
    return standing.tried[-1] if standing.tried else ""


def _overlaid(
    picture: Html, layout: Layout, targets: list[str], controls: Child, is_open: bool
) -> Html:
    """It scrolls sideways before its `targets` come too close for a finger."""
    least = layout.width * max(_FINGER / layout.pitch(targets), _LEAST_SCALE)
    sizes = f"--od-drawn:{layout.width:.0f};--od-tall:{layout.height:.0f};--od-least:{least:.0f}px"
    inside = h("div", picture, controls)
    return h(
        "div",
        h("div", inside, class_="od-overlaid", tabindex=None if is_open and targets else 0),
        h(
            "p",
            tr("Slide the diagram sideways to see the rest."),
            " →",
            class_="od-note",
            aria_hidden="true",
        ),
        class_="od-on-a-diagram",
        style=sizes,
    )


def _finish(standing: Standing, action: dict[str, str]) -> Child:
    look = "" if standing.tried else "main"
    return standing.is_open and row(button(standing.action, action, look, data_once=True))


@register
class _Boxes(Entry):
    answers = Boxes

    def render(self, question: Question, standing: Standing) -> Child:
        shown = question.shown
        assert isinstance(shown, Boxes)
        typed, each = dict(zip(LETTERS, parts_of(_last(standing)), strict=False)), _each(standing)

        def filled(box: Box, style: str | None = None) -> Html:
            text, verdict = typed.get(box.letter, ""), each.get(box.letter)
            name = tr("Box {letter}: {what}", letter=box.letter, what=plain(box.name))
            if standing.is_open:
                inside = _input(box.letter, text, _judged(name, verdict), verdict)
            else:
                said = _judged(joined(", ", [name, text]), verdict)
                inside = h("span", text, role="img", aria_label=said)
            look = ["od-blank", verdict and f"od-is-{_look(verdict)}"]
            return h("span", inside, _sign(verdict), class_=look, style=style)

        parts: list[Child] = []
        if picture := shown.picture():
            layout = _layout_of(picture)
            boxes = [filled(box, layout.place(box.letter)) for box in shown.inside]
            parts.append(
                _overlaid(
                    picture, layout, [box.letter for box in shown.inside], boxes, standing.is_open
                )
            )
        for box in shown.below:
            asks = h("span", lettered(box.letter, inline(box.name)))
            parts.append(h("div", asks, filled(box), class_="od-blank-below"))
        if not standing.is_open:
            return parts
        return form(
            on("submit", self._send, len(shown.boxes)),
            parts,
            row(submit(standing.action, "" if standing.tried else "main")),
            key=f"version {standing.version}",
            look="stack",
        )

    def _send(self, count: int, fields: Fields) -> None:
        # A semicolon would move every later answer into the wrong box.
        texts = (fields.get(letter, "").replace(";", ":").strip() for letter in LETTERS[:count])
        self.check({"text": "; ".join(texts)})


def _input(name: str, text: str, label: str, verdict: Verdict | None) -> Html:
    """It has no `inputmode`, as a phone's keypad for numbers has no slash."""
    return h(
        "input",
        type="text",
        name=name,
        value=text,
        aria_label=label,
        aria_invalid=bool(verdict and not verdict.right) and "true",
        readonly=bool(verdict and verdict.right),
        maxlength=16,
        autocomplete="off",
        autocapitalize="off",
        spellcheck="false",
    )


@register
class _Places(Entry):
    answers = Places

    def __init__(self, check: Callable[[Given], None]) -> None:
        super().__init__(check)
        self._tapped: dict[str, set[int]] = {}
        """What differs from a try, by that try."""

    def render(self, question: Question, standing: Standing) -> Child:
        shown = question.shown
        assert isinstance(shown, Places)
        since, names = _since(standing), shown.names
        chosen = self._chosen(shown, standing)
        picture = shown.picture(chosen)
        layout = _layout_of(picture)

        def tap(place: int) -> dict[str, str]:
            return on("click", self._tap, since, place) if standing.is_open else {}

        areas = (
            h("i", class_="od-region", style=layout.place(name), **tap(int(name.split()[1])))
            for name in layout.spots
            if name.startswith("around")
        )
        buttons = (
            pressable(
                None,
                tap(place),
                aria_label=name,
                aria_pressed=pressed(place in chosen),
                style=layout.place(str(place)),
            )
            for place, name in enumerate(shown.labels, 1)
        )
        across = sum(1 for one in layout.spots.values() if abs(one.y - layout.spots["1"].y) < 1)
        across = len(names) if isinstance(shown.diagram, Venn) else across
        places = group(
            tr("Parts of the diagram"), areas, buttons, look="to-tap", data_arrows=across
        )
        text = self.held(question, standing)
        return [
            standing.is_open and note(_HOW_TO_TAP[type(shown.diagram)]),
            _overlaid(
                picture, layout, [str(at + 1) for at in range(len(names))], places, standing.is_open
            ),
            _finish(standing, on("click", self._send, _Unnamed(text)) if standing.is_open else {}),
        ]

    def _chosen(self, shown: Places, standing: Standing) -> set[int]:
        tapped = self._tapped.get(_since(standing), set()) if standing.is_open else set()
        return (shown.chosen(_last(standing)) ^ tapped) & set(range(1, len(shown.names) + 1))

    def held(self, question: Any, standing: Standing) -> str:
        return "; ".join(map(str, sorted(self._chosen(question.shown, standing))))

    def _tap(self, since: str, place: int) -> None:
        self._tapped = {since: self._tapped.get(since, set()) ^ {place}}

    def _send(self, answer: _Unnamed[str]) -> None:
        self.check({"text": answer.value})


def _since(standing: Standing) -> str:
    return f"{standing.version} {len(standing.tried)} {_last(standing)!s}"


@register
class _Line(Entry):
    answers = Line

    def __init__(self, check: Callable[[Given], None]) -> None:
        super().__init__(check)
        self._since = ""
        self._moved: dict[int, str] = {}
        self._in_hand: int | None = None

    def _put(self, shown: Line, standing: Standing) -> list[str]:
        """Where each event is, if anywhere."""
        is_current = standing.is_open and self._since == _since(standing)
        put = dict(enumerate(parts_of(_last(standing)))) | (self._moved if is_current else {})
        marks = shown.marks
        return [put[at] if put.get(at) in marks else "" for at in range(len(shown.events))]

    def held(self, question: Any, standing: Standing) -> str:
        return "; ".join(self._put(question.shown, standing))

    def _verdicts(self, put: list[str], standing: Standing) -> list[Verdict | None]:
        """An event that has been moved since loses its own."""
        tried, each = dict(enumerate(parts_of(_last(standing)))), _each(standing)
        return [
            each.get(LETTERS[at]) if tried.get(at) == one else None for at, one in enumerate(put)
        ]

    def _next(self, shown: Line, standing: Standing) -> int | None:
        put = self._put(shown, standing)
        states = enumerate(zip(put, self._verdicts(put, standing), strict=True))
        return next((at for at, (mark, it) in states if not mark or (it and not it.right)), None)

    def _event_in_hand(self, shown: Line, standing: Standing) -> int:
        if self._since == _since(standing) and self._in_hand is not None:
            return min(self._in_hand, len(shown.events) - 1)
        return self._next(shown, standing) or 0

    def render(self, question: Question, standing: Standing) -> Child:
        shown, is_open = question.shown, standing.is_open
        assert isinstance(shown, Line)
        put, held = self._put(shown, standing), self._event_in_hand(shown, standing)
        verdicts, now = self._verdicts(put, standing), _Unnamed((shown, standing))
        events = []
        for at, (event, mark) in enumerate(zip(shown.events, put, strict=True)):
            where = tr("At {chance}", chance=mark) if mark else tr("Not on the line yet")
            said = sentences(lettered(LETTERS[at], plain(event)), _judged(where, verdicts[at]))
            events.append(
                button(
                    [
                        h("b", LETTERS[at], class_="od-letter"),
                        h("span", inline(event)),
                        _sign(verdicts[at]),
                    ],
                    is_open and on("click", self._take, now, at),
                    aria_label=said,
                    aria_pressed=pressed(is_open and at == held),
                )
            )
        marks = (
            pressable(
                [
                    h(
                        "span",
                        (
                            h("b", LETTERS[at], class_="od-letter")
                            for at, one in enumerate(put)
                            if one == mark
                        ),
                    ),
                    h("i"),
                    h("span", Fraction(mark) in NAMED and ("½" if mark == "1/2" else mark)),
                ],
                is_open and on("click", self._drop, now, step),
                aria_label=tr("Put {letter} at {chance}", letter=LETTERS[held], chance=mark),
            )
            for step, mark in enumerate(shown.marks)
        )
        size = "short" if shown.steps <= 6 else "middling" if shown.steps <= 12 else "long"
        return [
            is_open
            and note(tr("Where does ({letter}) go? Tap the line below.", letter=LETTERS[held])),
            stack(
                group(tr("Events"), events, look="options"),
                group(
                    shown.in_words,
                    marks,
                    look=f"chance-line od-{size}",
                    data_arrows=shown.steps + 1,
                ),
                look="on-the-line",
            ),
            _finish(standing, on("click", self._send, now) if is_open else {}),
        ]

    def _take(self, now: _Unnamed[tuple[Line, Standing]], event: int) -> None:
        since = _since(now.value[1])
        if since != self._since:
            self._since, self._moved = since, {}
        self._in_hand = event

    def _drop(self, now: _Unnamed[tuple[Line, Standing]], step: int) -> None:
        shown, standing = now.value
        held, mark = self._event_in_hand(shown, standing), shown.marks[step]
        self._take(now, held)
        self._moved[held] = mark
        say(tr("{letter} is at {chance}.", letter=LETTERS[held], chance=mark))
        event = self._next(shown, standing)
        if event is not None and event != held:
            self._in_hand = event
            say(lettered(LETTERS[event], plain(shown.events[event])))

    def _send(self, now: _Unnamed[tuple[Line, Standing]]) -> None:
        self.check({"text": "; ".join(self._put(*now.value))})


def box_by_box(verdict: Verdict, otherwise: str = _LOOK_AGAIN) -> tuple[str, list[str]]:
    """How many of a wrong try's blanks are right, and what is said of the others."""
    right = sum(bool(one.right) for one in verdict.blanks)
    count = trn(
        "{n} of the {all} is right.", "{n} of the {all} are right.", right, all=len(verdict.blanks)
    )
    letters: dict[str, list[str]] = {}
    each = zip(LETTERS, verdict.blanks, strict=False)
    for letter, one in sorted(each, key=lambda pair: pair[1].follows):
        if not one.right and (reply := one.reply or otherwise):
            letters.setdefault(reply, []).append(letter)
    return count, [lettered(", ".join(some), reply) for reply, some in letters.items()]
