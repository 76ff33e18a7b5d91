"""What the projector shows, drawn from what the room has sent it."""

import json
from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias

from oddice.base.display import Drawable
from oddice.base.markup import Child, Html, h
from oddice.base.messages import local, tr, trc, trn
from oddice.course import lessons, number_of
from oddice.course.counts import Counts, for_the_class
from oddice.course.lessons import pool
from oddice.course.pictures import drawn
from oddice.course.work.outline import Slot
from oddice.course.work.records import Subject
from oddice.course.work.steps import course_steps
from oddice.drawing.prose import plain
from oddice.drawing.qr import qr_code
from oddice.games.registry import load_game
from oddice.games.results import numbered_players, renamed
from oddice.games.table import Table
from oddice.games.tournaments.formats import Pairs, format_of
from oddice.games.tournaments.ranking import BY_SKILL
from oddice.practice.mistaken import Mistaken
from oddice.rooms.client import is_local
from oddice.rooms.experiments import Sent

from ..registry import embedded_panel
from ..rooms.tournament_views import decision_view, standings_wall
from .experiment import experiment
from .mistaken import discussed
from .predictions import chart

Showing: TypeAlias = dict[str, Any]
"""The room's reply to `GET projector`."""

_MOST_NAMES = 40


def slide(showing: Showing) -> Html:
    """It scales as a whole, so what fits one screen fits any."""
    view = showing["view"]
    has_corner = showing["code"] and view not in ("join", "blank")
    corner = has_corner and h("p", _short(showing["link"]), class_="od-slide-corner")
    body = h("div", _VIEWS[view](showing), corner, class_=f"od-slide-body od-slide-{view}")
    return h("section", body, class_="od-slide", aria_label=tr("The projector"), data_key=view)


def _short(link: str) -> str:
    return link.removeprefix("http://")


def _sized(text: str, *limits: int) -> str:
    """A class for smaller type, the more of the `limits` that the text's length passes."""
    return f"od-length-{sum(len(local(text)) > limit for limit in limits)}"


def _title(words: str) -> Html:
    return h("h2", words, class_=_sized(words, 55, 150, 350), dir="auto")


def _stage(*children: Child) -> Html:
    return h("div", children, class_="od-slide-stage")


def _beside(pictures: list[Html], stage: Html) -> Html:
    if not pictures:
        return stage
    return h("div", _stage(pictures), stage, class_="od-slide-pictured")


def _waiting(words: str) -> Html:
    return _stage(h("p", words, class_="od-slide-waiting"))


def _findings(*sentences: Child) -> Html:
    return h("p", ([h("span", words), " "] for words in sentences), class_="od-slide-findings")


def _join(showing: Showing) -> Child:
    link, nicknames = showing["link"], showing["nicknames"]
    words = h(
        "div",
        h("p", tr("Go to")),
        h("p", _short(link), class_=["od-slide-link", _sized(link, 42, 80)]),
        h("p", tr("Room code")),
        h("p", link.rpartition("/")[2], class_="od-slide-code"),
    )
    names = [h("li", h("bdi", name)) for name in nicknames[-_MOST_NAMES:]]
    return [
        _title(showing["room"] or tr("Join the room")),
        h("div", words, qr_code(link), class_="od-slide-invitation"),
        names and h("ul", names, class_="od-slide-names"),
        _findings(
            trn("{n} student has a seat.", "{n} students have a seat.", showing["seats"]),
            is_local(link) and tr("Only this computer can open that link."),
        ),
    ]


def _predictions(showing: Showing) -> Child:
    slot, pictures = course_part(showing["lesson"], showing["item"])
    prompt, options = showing["prompt"], showing["options"]
    if slot and slot.prediction:
        prompt, options = plain(slot.prediction.question), list(map(plain, slot.options))
    made, started = showing["made"], max(showing["started"], showing["made"])
    title = _title(prompt or tr("Predictions"))
    if showing["predictions"]:
        size = trn("{n} prediction.", "{n} predictions.", made)
        revealed = _stage(chart(showing["predictions"], options))
        return [title, _beside(pictures, revealed), _findings(size)]
    count = h("p", tr("{some} of {n}", some=made, n=started), class_="od-slide-count")
    listed = h("ul", (h("li", option) for option in options), class_="od-slide-options")
    return [title, _beside(pictures, _stage(count, h("p", tr("Predictions locked in")), listed))]


def _pool(showing: Showing) -> Child:
    if showing["counts"] and (own := for_the_class(counts := Counts.read(showing["counts"]))):
        return [_title(counts.name), _stage(own.picture), _findings(*own.findings)]
    chosen = pool(showing["lesson"], showing["item"])
    pooled = chosen.draw(showing["samples"], showing["revealed"])
    if not pooled:
        return [_title(chosen.title), _waiting(tr("A chart will grow here as the class works."))]
    return [_title(chosen.title), _stage(pooled.picture), _findings(*pooled.findings)]


def _answer(showing: Showing) -> Child:
    if (tried := showing["tried"]) is None:
        return [_title(tr("One of our answers")), _waiting(tr("Your teacher is choosing one."))]
    slot, pictures = course_part(showing["lesson"], showing["item"])
    prompt, text = tried.get("wording", ""), tried.get("text", "")
    if slot and slot.versions and "variant" in tried:
        question = slot.version(tried["variant"])
        prompt, text = plain(question.prompt), question.spelled(question.text_of(tried))
        pictures += question.pictures()
    quoted = h("blockquote", text, class_=_sized(text, 30, 160, 450), dir="auto")
    return [_title(prompt), _beside(pictures, _stage(quoted))]


def _question(showing: Showing) -> Child:
    if not (mistaken := Mistaken.read(showing["item"])):
        return [_title(tr("A question")), _waiting(tr("Your teacher is choosing one."))]
    return discussed(mistaken, showing["stage"])


def _experiment(showing: Showing) -> Child:
    if not showing["sent"]:
        return [_title(tr("Class experiment")), _waiting(tr("Your teacher is choosing one."))]
    return [_title(Sent(**showing["sent"]).posed().asked), experiment(showing)]


def _game(showing: Showing) -> Child:
    if not showing["save"]:
        return [_title(tr("A game")), _waiting(tr("Your teacher is choosing one."))]
    game = load_game(_named_in_words(showing))
    if isinstance(game, Drawable):
        picture: Child = Html(game.svg())
    else:
        picture = embedded_panel(Table(game)).picture(game)
    players = []
    totals = dict(enumerate(game.totals))
    nicknames = dict(enumerate(showing["players"]))
    for seat, name in enumerate(game.players):
        is_up = name in game.winners if game.is_over else seat == game.seat
        state = is_up and (tr("Winner") if game.is_over else trc("beside a player", "To move"))
        about = [h("span", fact) for fact in (nicknames.get(seat) and name, state) if fact]
        line = [h("bdi", nicknames.get(seat) or name), h("b", totals.get(seat)), h("small", about)]
        players.append(h("li", line, class_=is_up and "od-up"))
    return [h("div", h("h2", game.full_title), h("ol", players)), _stage(picture)]


def _named_in_words(showing: Showing) -> str:
    """A tournament's seats go by their sides, and hidden names by numbers."""
    save: str = showing["save"]
    if "tournament" in showing and isinstance(chosen := format_of(showing["tournament"]), Pairs):
        return renamed(save, list(chosen.sides))
    if showing["names"]:
        return save
    return renamed(save, numbered_players(len(json.loads(save)["seats"])))


def _standings(showing: Showing) -> Child:
    if not showing["standings"]:
        return [_title(tr("Standings")), _waiting(tr("No tournament has begun yet."))]
    names, by_skill = dict(showing["students"]), showing["item"] == BY_SKILL
    return _stage(standings_wall(showing["standings"], names, by_skill))


def _decision(showing: Showing) -> Child:
    if not showing["standings"]:
        return [_title(tr("The hardest decision")), _waiting(tr("No tournament has begun yet."))]
    return _stage(decision_view(showing["standings"], showing["revealed"]))


_VIEWS: dict[str, Callable[[Showing], Child]] = {
    "join": _join,
    "predictions": _predictions,
    "pool": _pool,
    "answer": _answer,
    "question": _question,
    "experiment": _experiment,
    "game": _game,
    "standings": _standings,
    "decision": _decision,
    "blank": lambda showing: None,
}


def course_part(lesson: str, key: str) -> tuple[Slot | None, list[Html]]:
    """A question or prediction, and the boards, tables and charts that stand beside it."""
    for step in course_steps(Subject(lesson)).values():
        for slot in step.slots:
            if slot.key == key:
                return slot, list(map(drawn, _pictures(lesson)[step.id]))
    return None, []


@cache
def _pictures(lesson: str) -> dict[str, list[Html | Drawable]]:
    number = number_of(lesson)
    return {
        step.id: [item for item in step.content if isinstance(item, Html | Drawable)]
        for step in (lessons.steps(number) if number else ())
    }
