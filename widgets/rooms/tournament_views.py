"""Drawings of a tournament, alike for the students, the teacher and the projector."""

import math
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from oddice.base.markup import Child, Html, h
from oddice.base.messages import figures, known, tr, trc, trn
from oddice.games.table import Table
from oddice.games.tournaments import ranking
from oddice.games.tournaments.formats import BREAK, OVER, SameDice, format_of, title

from ..controls.elements import (
    Action,
    box,
    button,
    columns,
    group,
    note,
    prompt,
    row,
    stack,
    switch,
    verdict,
)
from ..registry import embedded_panel
from ..runtime.panel import later, on

Data: TypeAlias = Mapping[str, Any]

_DIGITS = ((600, 10), (60, 10), (10, 6), (1, 10))
"""For each digit of the clock: the seconds that it counts, and how many values it has."""
_ROWS_ON_A_WALL = 12
_MOST_COLUMNS = 3
_MOST_CHOICES = 4


def is_on_the_same_dice(data: Data) -> bool:
    return isinstance(format_of(data), SameDice)


def await_reviews(data: Data | None, poll: Callable[[], object]) -> None:
    """While drawing: has `poll` called when a review may be ready, which the room doesn't tell."""
    if data and data["reviewing"]:
        later(1, poll)


def clock(data: Data) -> Child:
    """The browser counts it down by itself: each digit is a strip that a style sheet moves."""
    if data["phase"] == OVER:
        return None
    left = min(max(0, data["left"]), 99 * 60 + 59)
    digits = []
    for unit, base in _DIGITS:
        period = unit * base
        gone = period - 1 - left % period
        laps = (gone + left + 0.5) / period
        style = f"--period:{period}s;--gone:-{gone}s;--laps:{laps:.6f}"
        digits.append(h("span", h("i", class_=f"od-of{base}", style=style)))
    words = tr("Time left: {time}", time=f"{left // 60}:{left % 60:02}")
    return h(
        "span",
        h("span", digits[:2], ":", digits[2:], class_="od-digits", aria_hidden="true"),
        not data["running"] and h("small", tr("paused")),
        class_=["od-clock", not data["running"] and "od-stopped"],
        role="timer",
        aria_label=words,
        data_key=f"clock {left} {data['running']}",
    )


def stage_in_words(data: Data) -> str:
    if data["phase"] == OVER:
        return tr("Final standings")
    if data["phase"] == BREAK:
        return tr("Round {n} starts soon", n=data["round"] + 1)
    if data["rounds"] > 1:
        return trc("tournament", "Round {n} of {rounds}", n=data["round"], rounds=data["rounds"])
    return ""


def heading(data: Data, *more: Child) -> Html:
    stage = stage_in_words(data)
    return h(
        "div",
        h("h2", title(data)),
        stage and h("p", stage),
        more,
        h("span", clock(data), class_="od-clock-place", data_key="clock"),
        class_="od-tournament-head",
        data_key="head",
    )


def skill_switch(data: Data, by_skill: bool, action: Action) -> Child:
    is_offered = is_on_the_same_dice(data) and bool(data["rows"])
    return is_offered and row(switch(tr("Rank by skill"), by_skill, action))


class Standings:
    """With the choices that each page makes for itself: the ranking, and seeing the best move."""

    def __init__(self) -> None:
        self.by_skill = False
        self._revealed: int | None = None
        """The tournament whose best move has been asked for."""

    def table(self, data: Data, names: Mapping[int, str], me: int | None = None) -> Child:
        return [
            skill_switch(data, self.by_skill, on("click", self._flip)),
            _standings_table(data, names, me, by_skill=self.by_skill),
        ]

    def decision(self, data: Data) -> Child:
        reveal = row(button(tr("Show the best move"), on("click", self._reveal, data["id"])))
        is_revealed = self._revealed == data["id"]
        return data["hardest"] is not None and box(decision_view(data, is_revealed, reveal))

    def _flip(self) -> None:
        self.by_skill = not self.by_skill

    def _reveal(self, tournament: int) -> None:
        self._revealed = tournament


def standings_wall(data: Data, names: Mapping[int, str], by_skill: bool = False) -> Html:
    """With the heading, and as many leaders as fit without scrolling."""
    is_by_skill = by_skill and is_on_the_same_dice(data)
    return stack(
        heading(data, is_by_skill and h("p", tr("Ranked by skill"))),
        _standings_table(data, names, wall=True, by_skill=by_skill),
        look="standings-wall",
    )


def _standings_table(
    data: Data,
    names: Mapping[int, str],
    me: int | None = None,
    wall: bool = False,
    by_skill: bool = False,
) -> Child:
    by_skill = by_skill and is_on_the_same_dice(data)
    rows = ranking.by_skill(data["rows"]) if by_skill else data["rows"]
    if not rows:
        is_over = data["phase"] == OVER
        return note(tr("Nobody played.") if is_over else tr("Nobody has started yet."))
    numbers = {key: n for n, key in enumerate(data["seats"], 1)}
    shown = rows[: _ROWS_ON_A_WALL * _MOST_COLUMNS] if wall else rows
    height = math.ceil(len(shown) / math.ceil(len(shown) / _ROWS_ON_A_WALL)) if wall else len(shown)

    def line(row: Data) -> Html:
        name = names.get(row["student"]) or tr("Student {n}", n=numbers[row["student"]])
        is_mine = row["student"] == me
        who = h("th", h("bdi", name), is_mine and h("small", tr("you")), scope="row")
        cells = h("td", row["place"] or "–"), who, _figures(data, row, by_skill)
        return h("tr", cells, class_=is_mine and "od-me")

    head = h("thead", h("tr", (h("th", name, scope="col") for name in _headings(data))))
    tables = (
        h("table", head, h("tbody", map(line, shown[first : first + height])))
        for first in range(0, len(shown), height)
    )
    hidden = len(rows) - len(shown)
    return [
        group(tr("Standings"), tables, look="ranking"),
        note(
            _key(data),
            hidden > 0 and [" ", trn("{n} more is not shown.", "{n} more are not shown.", hidden)],
        ),
        data["trouble"] and verdict(None, known(data["trouble"])),
    ]


def _headings(data: Data) -> list[Child]:
    first = [h("abbr", "#", title=trc("in standings", "Place")), tr("Player")]
    if is_on_the_same_dice(data):
        return [*first, tr("Total"), tr("Luck"), tr("Skill")]
    return [
        *first,
        tr("Points"),
        trc("games in standings", "Won"),
        trc("games in standings", "Shared"),
    ]


def _figures(data: Data, row: Data, by_skill: bool) -> Child:
    """The one that they are ranked by is bold."""
    if not isinstance(chosen := format_of(data), SameDice):
        whole, half = divmod(round(2 * row["points"]), 2)
        points = h("b", f"{whole or ''}½" if half else whole)
        if ranking.was_only_absent(row):
            absent = trc("in standings", "absent")
            return [h("td", points), h("td", absent, colspan=2, class_="od-unfinished")]
        return [h("td", cell) for cell in (points, row["won"], row["shared"])]
    total = h("td", row["total"] if by_skill else h("b", row["total"]))
    if not row["finished"]:
        done = tr("{n} of {rounds} rounds", n=row["turns"], rounds=chosen.turns(chosen.start())[1])
        return [total, h("td", done, colspan=2, class_="od-unfinished")]
    if row["skill"] is None:
        return [total, h("td", "…"), h("td", "…")]
    # Luck takes up the rounding, so that what is printed adds up.
    skill = round(10 * row["skill"])
    luck = 10 * row["total"] - round(10 * data["par"]) - skill
    return [
        total,
        h("td", _signed(luck)),
        h("td", h("b", _signed(skill)) if by_skill else _signed(skill)),
    ]


def _signed(tenths: int) -> str:
    return figures(f"{'−' if tenths < 0 else '+' if tenths else ''}{abs(tenths) / 10:.1f}")


def _key(data: Data) -> str:
    if not is_on_the_same_dice(data):
        return tr("A win is 1 point. A game that runs out of time is shared: ½ each.")
    if data["par"] is None:
        return tr("Luck and skill appear as each player finishes.")
    return tr(
        "Total = {par} + luck + skill. Best play averages {par}. Skill is what choices gave away,"
        " so 0 is perfect.",
        par=figures(f"{round(10 * data['par']) / 10:.1f}"),
    )


def decision_view(data: Data, revealed: bool, control: Child = None) -> Child:
    """The decision that most got wrong. `control` stands in for the answer until it is revealed."""
    chosen, hardest = format_of(data), data["hardest"]
    if hardest is None or not isinstance(chosen, SameDice):
        return note(tr("The hardest decision appears after a game on the same dice has ended."))
    if not hardest:
        return verdict(True, tr("Nobody made a mistake."))
    position = embedded_panel(Table(chosen.start())).decision(hardest)
    count = tr(
        "Round {round}: {wrong} of the {faced} who faced this got it wrong.",
        **{name: hardest[name] for name in ("round", "wrong", "faced")},
    )
    answer = _choices(chosen, hardest) if revealed and hardest["best"] else control
    return stack(
        h("h2", tr("The decision that most got wrong")),
        columns(position, [prompt(count), answer]),
        look="hardest",
    )


def _choices(chosen: SameDice, hardest: Data) -> Child:
    headings = tr("Move"), tr("Chosen by"), tr("Points lost, on average")
    rows = (
        h(
            "tr",
            h("td", chosen.move_in_words(hardest, move)),
            h("td", count),
            h("td", "0" if move == hardest["best"] else chosen.loss_in_words(loss)),
        )
        for move, count, loss in hardest["choices"][:_MOST_CHOICES]
    )
    others = sum(count for _, count, _ in hardest["choices"][_MOST_CHOICES:])
    rest = others > 0 and h("tr", h("td", tr("Other moves")), h("td", others), h("td"))
    head = h("thead", h("tr", (h("th", name, scope="col") for name in headings)))
    best = chosen.move_in_words(hardest, hardest["best"])
    return [
        verdict(True, tr("The best move: {move}.", move=best)),
        h("table", head, h("tbody", rows, rest)),
    ]
