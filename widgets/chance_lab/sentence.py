"""The question as a sentence of menus."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Literal

from oddice.base.markup import Child, h
from oddice.base.messages import tr, trc
from oddice.base.numbers import read_whole_number
from oddice.chance.lab.menus import Clause
from oddice.chance.lab.question import MAX_CLAUSES, Question, Statement
from oddice.chance.trials import words

from ..controls.elements import action_on, button, group, row, spread
from ..runtime.panel import on

Side = Literal["asked", "given"]

OPENINGS = {"asked": tr("What is the chance that…"), "given": tr("…given that…")}
_JOINTS = {"and": trc("between clauses", "and"), "or": trc("between clauses", "or")}
_LONGEST_MENU = 400
"""Where there are more numbers to choose from, one is typed."""


class Sentence:
    """`on_change` is given the question that a menu has made."""

    def __init__(self, question: Question, on_change: Callable[[Question], None]) -> None:
        self._on_change = on_change
        self.show(question)

    def show(self, question: Question) -> None:
        self.question = question
        self._added: tuple[Side, int] | None = None
        """The clause that has just been added, which takes the focus."""

    def render(self) -> Child:
        has_condition = bool(self.question.given.clauses)
        return [self._statement("asked"), has_condition and self._statement("given")]

    def _statement(self, side: Side) -> Child:
        clauses = self._of(side).clauses
        has_room = len(clauses) < MAX_CLAUSES
        more = [
            has_room and self._adder(tr("+ and / or"), side, side),
            not self.question.given.clauses and self._adder(tr("+ given that"), "given", "opens"),
        ]
        lines = (self._clause(side, place, clause) for place, clause in enumerate(clauses))
        opening = h("p", OPENINGS[side], class_="od-opening-words")
        return group(OPENINGS[side], opening, lines, row(more), look="statement", data_key=side)

    def _adder(self, label: str, side: Side, key: str) -> Child:
        return button(
            label, on("click", self._add, side), "quiet", data_key=f"add {key}", data_once=True
        )

    def _clause(self, side: Side, place: int, clause: Clause) -> Child:
        menus, statement = self.question.menus, self._of(side)

        def menu(label: str, slot: str, options: Mapping[str, str]) -> Child:
            change = on("change", self._choose, side, place, slot)
            change["data_awaited"] = slot == "subject" and (side, place) == self._added
            return _menu(label, options, getattr(clause, slot), change, key=slot)

        joint = place > 0 and _menu(
            tr("“And” or “or”"),
            _JOINTS,
            "or" if statement.any_will_do else "and",
            on("change", self._join, side),
            key="joint",
        )
        subjects = {id: subject.words for id, subject in menus.subjects.items()}
        numbers, named = menus.values(clause)
        if len(numbers) > _LONGEST_MENU:
            value = self._typed(side, place, clause)
        else:
            value = menu(tr("Value"), "value", {str(n): words.face(n) for n in numbers} | {**named})
        is_needed = side == "asked" and len(statement.clauses) == 1
        remove = not is_needed and button(
            "×",
            on("click", self._remove, side, place),
            "quiet",
            aria_label=action_on(tr("Remove"), menus.said(clause)),
            data_once=True,
        )
        pieces = [
            joint,
            menu(tr("What to look at"), "subject", subjects),
            menu(tr("What to count"), "counted", menus.countable(clause)),
            menu(tr("Comparison"), "relation", menus.relations(clause)),
            value,
        ]
        return spread(h("div", pieces, class_="od-clause"), remove, data_key=f"clause {place}")

    def _typed(self, side: Side, place: int, clause: Clause) -> Child:
        return h(
            "input",
            type="text",
            inputmode="numeric",
            size=6,
            value=clause.value,
            aria_label=tr("Value"),
            data_key="typed",
            **on("change", self._type, side, place),
        )

    def _of(self, side: Side) -> Statement:
        return self.question.asked if side == "asked" else self.question.given

    def _change(self, side: Side, **changes: Any) -> None:
        changed: dict[str, Any] = {side: self._of(side)._replace(**changes)}
        self._on_change(replace(self.question, **changed))

    def _choose(self, side: Side, place: int, slot: str, id: str) -> None:
        clauses = list(self._of(side).clauses)
        clauses[place] = clauses[place]._replace(**{slot: id})
        self._change(side, clauses=tuple(clauses))

    def _type(self, side: Side, place: int, text: str) -> None:
        numbers = self.question.menus.values(self._of(side).clauses[place]).numbers
        number = read_whole_number(text, tr("The number"), numbers[0], numbers[-1])
        self._choose(side, place, "value", str(number))

    def _join(self, side: Side, joint: str) -> None:
        self._change(side, any_will_do=joint == "or")

    def _add(self, side: Side) -> None:
        self._change(side, clauses=(*self._of(side).clauses, self.question.new_clause()))
        self._added = side, len(self._of(side).clauses) - 1

    def _remove(self, side: Side, place: int) -> None:
        clauses = self._of(side).clauses
        self._change(side, clauses=(*clauses[:place], *clauses[place + 1 :]))


def _menu(
    label: str, options: Mapping[str, str], chosen: str, change: Mapping[str, Any], key: str
) -> Child:
    items = [h("option", text, value=id, selected=id == chosen) for id, text in options.items()]
    return bool(items) and h("select", items, aria_label=label, data_key=key, **change)
