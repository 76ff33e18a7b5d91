"""The projector's remote control."""

from collections import Counter
from functools import partial
from textwrap import shorten
from typing import Any

from oddice.course.outcomes import Outcome
from oddice.course.pools import pool, pools
from oddice.course.reading_back import read_entry
from oddice.drawing.markup import Child, h
from oddice.drawing.qr import qr_code
from oddice.rooms.client import Room
from oddice.rooms.work import Entry
from oddice.text.messages import changed, tr, trc, trn
from oddice.tournaments.ranking import BY_SKILL

from ...common.controls import button, field, fold, note, pressed, prompt, row, select, switch
from ...runtime.panel import on
from ...work.link import fingerprint
from ..projector_predictions import asked_in, course_steps
from ..projector_slides import slide
from ..tournament_views import await_reviews, skill_switch
from ..watching import game_in_words
from .tab import Tab

_VIEWS = {
    "join": tr("Join code"),
    "predictions": tr("Predictions"),
    "pool": tr("Class data"),
    "answer": tr("An answer"),
    "game": tr("A game"),
    "standings": tr("Standings"),
    "decision": tr("Hardest decision"),
    "blank": trc("screen", "Blank"),
}
_WITH_NAMES = ("join", "game", "standings")
_MOST_GAMES = 50


class ProjectorTab(Tab):
    id, title = "projector", tr("Projector")

    def read(self, room: Room) -> None:
        showing = room.call("GET", "projector")
        has_choices = showing["view"] in ("predictions", "answer", "game")
        self._choices = room.call("GET", "projector/choices") if has_choices else {}
        self._showing = showing

    def render(self) -> Child:
        await_reviews(self._showing.get("standings"), self.desk.poll)
        view = self._showing["view"]
        views = (
            button(title, on("click", self._turn_to, id), aria_pressed=pressed(id == view))
            for id, title in _VIEWS.items()
        )
        controls = [
            prompt(tr("Choose what the class sees.")),
            h("div", views, class_="od-remote-views", role="group", aria_label=tr("What to show")),
            self._chooser(),
            row(self._switches()),
            view == "answer" and self._answers(),
        ]
        opening = h(
            "a",
            tr("Open the projector"),
            href=self._link(self.desk.root),
            target="_blank",
            rel="noopener",
            class_="od-button od-main",
        )
        preview = [slide(self._showing), row(opening), self._elsewhere()]
        return h(
            "div",
            h("div", controls, class_="od-stack"),
            h("div", preview, class_="od-stack"),
            class_="od-columns od-remote",
        )

    def _link(self, root: str = "") -> str:
        server, _, code = self.desk.overview["link"].rpartition("join/")
        return f"{root or server}room/projector#{code}.{self.desk.overview['projector_key']}"

    def _elsewhere(self) -> Child:
        return fold(
            tr("Project from another computer"),
            note(tr("This link shows what you choose here. It can’t open or change the room.")),
            field(tr("Projector’s link"), "link", self._link(), readonly=True, size=70),
            qr_code(self._link()),
        )

    def _switches(self) -> Child:
        showing, labels = self._showing, {"revealed": self._reveals()}
        has_names = showing["view"] in _WITH_NAMES
        are_hidden = self.desk.settings["names_hidden"]
        if has_names and not are_hidden:
            labels["names"] = tr("Show names")
        if showing["view"] not in ("join", "blank"):
            labels["code"] = tr("Keep the join link in a corner")
        switches = [
            switch(label, showing[name], on("click", self._set, name, not showing[name]))
            for name, label in labels.items()
            if label
        ]
        why_not = tr("No names are shown while “Hide names” is on, in the Class tab.")
        return [self._ranking(), switches, has_names and are_hidden and note(why_not)]

    def _ranking(self) -> Child:
        if self._showing["view"] != "standings" or not self._showing["standings"]:
            return None
        by_skill = self._showing["item"] == BY_SKILL
        action = on("click", self._rank, "" if by_skill else BY_SKILL)
        return skill_switch(self._showing["standings"], by_skill, action)

    def _reveals(self) -> str:
        match self._showing["view"]:
            case "predictions":
                return tr("Reveal the predictions")
            case "pool":
                return pool(self._showing["lesson"], self._showing["item"]).reveals
            case "decision":
                return tr("Reveal the best move")
        return ""

    def _chooser(self) -> Child:
        view, item, items = self._showing["view"], self._showing["item"], self._items()
        labels = {"pool": tr("Picture"), "game": trc("which game", "Game")}
        if view == "game" and not items:
            return note(tr("No game has begun in this room yet."))
        if view == "answer" and not items:
            return note(tr("Nobody has answered a question in this lesson yet."))
        if view == "predictions" and not items:
            return note(tr("Nobody has made a prediction in this lesson yet."))
        if not items or list(items) == [item]:
            return None
        options = items if item in items else {item: tr("Choose one"), **items}
        return select(labels.get(view, tr("Question")), options, item, **on("change", self._pick))

    def _items(self) -> dict[str, str]:
        """What the present view can show, by id."""
        lesson = self._showing["lesson"]
        match self._showing["view"]:
            case "pool":
                return {found.id: found.title for found in pools(lesson)}
            case "predictions":
                known = {label: asked.prompt for label, asked in asked_in(lesson).items()}
                return self._questions(dict(self._choices.get("labels", ())) | known)
            case "answer":
                return self._questions(dict(self._choices.get("labels", ())))
            case "game":
                return self._games()
        return {}

    def _games(self) -> dict[str, str]:
        """Those under way come before those that are over. Of each, a tournament's are first."""
        names, items, ended = self.desk.names, {}, {}
        for item, players, is_over in self._choices.get("tables", ()):
            ended[item] = is_over
            red, blue = (names.get(player, tr("the computer")) for player in players)
            items[item] = tr("Tournament: {red} and {blue}", red=red, blue=blue)
        begun = list(self._choices.get("games", ()))
        begun.sort(key=lambda game: (game["id"] != self._showing["item"], game["summary"]["over"]))
        for game in begun[:_MOST_GAMES]:
            items[game["id"]] = game_in_words(game, names)
            ended[game["id"]] = game["summary"]["over"]
        return {item: items[item] for item in sorted(items, key=ended.__getitem__)}

    def _questions(self, prompts: dict[str, str]) -> dict[str, str]:
        """In the lesson's order, and then the teacher's own."""
        steps = course_steps(self._showing["lesson"])
        brief = {
            label: changed(
                self._read(label, text).prompt, partial(shorten, width=60, placeholder="…")
            )
            for label, text in prompts.items()
        }
        return {
            label: tr("{step}: {question}", step=step.title, question=brief[label])
            for label, step in steps.items()
            if label in brief
        } | {label: text for label, text in brief.items() if label not in steps}

    def _read(self, label: str, question: str, answer: str = "") -> Entry:
        return read_entry(Entry(self._showing["lesson"], "answer", label, question, text=answer))

    def _given(self) -> Counter[tuple[str, str]]:
        """Questions with their answers. A first, mistaken answer is often the one to discuss."""
        given = Counter[tuple[str, str]]()
        for question, first, last, outcome in self._choices.get("answers", ()):
            texts = [last] if outcome == Outcome.WRITTEN else dict.fromkeys([first, last])
            read = (self._read(self._showing["item"], question, text) for text in texts)
            given.update((entry.prompt, entry.text) for entry in read if entry.text.strip())
        return given

    def _answers(self) -> Child:
        shown = self._showing["question"], self._showing["answer"]
        versions: dict[str, list[Child]] = {}
        for (question, text), count in self._given().most_common():
            choice = button(
                [h("bdi", text), h("small", trn("{n} student", "{n} students", count))],
                on("click", self._show, fingerprint((question, text))),
                aria_pressed=pressed((question, text) == shown),
            )
            versions.setdefault(question, []).append(choice)
        return bool(versions) and [
            h("p", tr("Tap an answer to show it without a name.")),
            (
                h("div", note(question), versions[question], class_="od-remote-answers")
                for question in sorted(versions)
            ),
        ]

    def _change(self, **changes: Any) -> None:
        self.desk.call("PATCH", "projector", changes)

    def _turn_to(self, view: str) -> None:
        if view != self._showing["view"]:
            self._change(view=view)
            if view == self._showing["view"] and (items := self._items()):
                self._pick(next(iter(items)))

    def _pick(self, item: str) -> None:
        self._change(item=item)

    def _rank(self, item: str) -> None:
        self._change(item=item, names=self._showing["names"])

    def _set(self, name: str, value: bool) -> None:
        self._change(**{name: value})

    def _show(self, mark: str) -> None:
        for question, text in self._given():
            if fingerprint((question, text)) == mark:
                self._change(question=question, answer=text)
                return
