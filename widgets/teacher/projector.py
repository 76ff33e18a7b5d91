"""The projector's remote control."""

from collections import defaultdict
from functools import partial
from textwrap import shorten
from typing import Any

from oddice.base.markup import Child, h
from oddice.base.messages import changed, tr, trc, trn
from oddice.course.lessons import pool, pools
from oddice.course.pools import REVEAL_CHANCES
from oddice.drawing.prose import plain
from oddice.drawing.qr import qr_code
from oddice.games.tournaments.ranking import BY_SKILL
from oddice.practice.mistaken import Mistaken
from oddice.rooms.client import Room

from ..controls.elements import (
    button,
    field,
    fold,
    group,
    link_button,
    note,
    prompt,
    row,
    select,
    stack,
    switch,
    toggle,
)
from ..projector.slides import slide
from ..rooms.tournament_views import await_reviews, skill_switch
from ..rooms.watching import game_in_words
from ..runtime.panel import on
from .following import Following
from .skills import project_one_like
from .tab import Desk, Tab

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
_NOTHING_YET = {
    "game": tr("No game has begun in this room yet."),
    "answer": tr("Nobody has answered a question in this lesson yet."),
    "predictions": tr("Nobody has made a prediction in this lesson yet."),
}
_WITH_NAMES = ("join", "game", "standings")
_MOST_GAMES = 50


class ProjectorTab(Tab):
    id, title = "projector", tr("Projector")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._following = Following()

    def read(self, room: Room) -> None:
        showing = room.call("GET", "projector")
        if showing["view"] in ("predictions", "answer"):
            self._following.read(room)
        self._choices = room.call("GET", "projector/choices") if showing["view"] == "game" else {}
        self._showing = showing

    def render(self) -> Child:
        await_reviews(self._showing.get("standings"), self.desk.poll)
        view = self._showing["view"]
        views = (
            toggle(title, id == view, on("click", self._turn_to, id))
            for id, title in _VIEWS.items()
        )
        controls = [
            prompt(tr("Choose what the class sees.")),
            group(tr("What to show"), views, look="remote-views"),
            view == "question" and self._revealing(),
            view == "experiment" and note(tr("The Experiment tab controls what is showing now.")),
            self._chooser(),
            row(self._switches()),
            view == "answer" and self._answers(),
        ]
        opening = link_button(
            tr("Open the projector"),
            self.desk.projector_link(self.desk.root),
            "" if view == "question" else "main",
            target="_blank",
            rel="noopener",
        )
        preview = [slide(self._showing), row(opening), self._elsewhere()]
        return h("div", stack(controls), stack(preview), class_="od-columns od-remote")

    def _elsewhere(self) -> Child:
        return fold(
            tr("Project from another computer"),
            note(tr("This link shows what you choose here. It can’t open or change the room.")),
            field(
                tr("Projector’s link"), "link", self.desk.projector_link(), readonly=True, size=70
            ),
            qr_code(self.desk.projector_link()),
        )

    def _revealing(self) -> Child:
        if not (mistaken := Mistaken.read(self._showing["item"])):
            return None
        stage = min(max(self._showing["stage"], 0), mistaken.stages)
        reveals = [tr("Reveal the mistake"), tr("Reveal its cause"), tr("Begin the working")]
        onward = stage < mistaken.stages and on("click", self._set, "stage", stage + 1)
        return row(
            button(dict(enumerate(reveals)).get(stage, tr("Next step")), onward, "main"),
            button(tr("Back"), stage > 0 and on("click", self._set, "stage", stage - 1)),
            button(tr("Another like it"), on("click", self._project_another)),
        )

    def _project_another(self) -> None:
        if mistaken := Mistaken.read(self._showing["item"]):
            project_one_like(self.desk, mistaken.asked, mistaken.slip)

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
            case "pool" if self._showing["counts"]:
                return REVEAL_CHANCES if self._showing["has_exact"] else ""
            case "pool":
                return pool(self._showing["lesson"], self._showing["item"]).reveals
            case "decision":
                return tr("Reveal the best move")
        return ""

    def _chooser(self) -> Child:
        view, item, items = self._showing["view"], self._showing["item"], self._items()
        labels = {"pool": tr("Picture"), "game": trc("which game", "Game")}
        if not items and view in _NOTHING_YET:
            return note(_NOTHING_YET[view])
        if not items or list(items) == [item]:
            return None
        options = items if item in items else {item: tr("Choose one"), **items}
        return select(
            labels.get(view, tr("Question")), options, item, **on("change", self._set, "item")
        )

    def _items(self) -> dict[str, str]:
        """What the present view can show, by id."""
        lesson = self._showing["lesson"]
        match self._showing["view"]:
            case "pool":
                return dict(self._showing["pooled"]) | {one.id: one.title for one in pools(lesson)}
            case "predictions":
                return self._questions(self._predictions())
            case "answer":
                return self._questions(self._answered())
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

    def _predictions(self) -> dict[str, str]:
        """The course's are known before anyone has made one."""
        grid = self._following.grid
        made = (guess for one in grid.learners.values() for guess in one.guesses.values())
        return {guess.id: guess.prompt for guess in made} | {
            slot.key: plain(slot.prediction.question)
            for step in grid.steps
            for slot in step.slots
            if slot.prediction
        }

    def _answered(self) -> dict[str, str]:
        learners = self._following.grid.learners.values()
        tried = (answer for one in learners for answer in one.answers.values() if answer.attempts)
        return {one.id: one.prompt for one in sorted(tried, key=lambda one: one.version)[::-1]}

    def _questions(self, prompts: dict[str, str]) -> dict[str, str]:
        """In the lesson's order, and then those that only some students' lessons have."""
        brief = partial(shorten, width=60, placeholder="…")
        short = {part: changed(prompt, brief) for part, prompt in prompts.items()}
        listed = {
            part: tr("{step}: {question}", step=title, question=short.pop(part))
            for _, title, part in self._following.grid.columns
            if part in short
        }
        return listed | short

    def _given(self) -> dict[tuple[str, str], list[str]]:
        """For each question and answer, the name of a try from every student who gave it.

        A first, mistaken answer is often the one to discuss.
        """
        given = defaultdict[tuple[str, str], list[str]](list)
        for student, learner in self._following.grid.learners.items():
            if answer := learner.answers.get(self._showing["item"]):
                tried = list(zip(answer.attempts, answer.tries.counted, strict=True))
                offered = tried if answer.written else tried[:1] + tried[-1:]
                for text, record in dict(offered).items():
                    said = answer.question.spelled(text) if answer.question else text
                    given[answer.prompt, said].append(f"{student}/{record.id}")
        return given

    def _answers(self) -> Child:
        versions: dict[str, list[Child]] = {}
        commonest = sorted(self._given().items(), key=lambda one: (-len(one[1]), one[0]))
        for (question, text), tries in commonest:
            choice = toggle(
                [h("bdi", text), h("small", trn("{n} student", "{n} students", len(tries)))],
                self._showing["answer"] in tries,
                on("click", self._set, "answer", tries[0]),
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
                self._change(item=next(iter(items)))

    def _rank(self, item: str) -> None:
        self._change(item=item, names=self._showing["names"])

    def _set(self, name: str, value: int | str) -> None:
        self._change(**{name: value})
