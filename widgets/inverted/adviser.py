"""The coach for a game at a real table."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from oddice.base.errors import InvalidInput, whole
from oddice.base.markup import Child, h
from oddice.base.messages import tr, trc, trn
from oddice.base.numbers import read_whole_number
from oddice.chance.dice import Roll, sides_of
from oddice.inverted.card import Card, check_card
from oddice.inverted.rules import NUMBER_WORDS, PUBLISHED, Rules, rules_in_words
from oddice.inverted.scoring import score
from oddice.inverted.solver.coach import Option, advise

from ..controls.elements import (
    box,
    button,
    field,
    fold,
    form,
    note,
    prompt,
    row,
    select,
    stack,
    submit,
    verdict,
)
from ..labs.dice import DicePanel
from ..runtime.panel import Fields, Panel, confirm, on
from ..runtime.view import Trait, ValueView
from .card import score_card
from .coach import Coach
from .rules_form import rules_form, rules_from

_ROLLS = (
    tr("First roll"),
    tr("Second roll"),
    tr("Third roll"),
    tr("Fourth roll"),
    tr("Fifth roll"),
)
_AFTER = trc("before a menu: First roll, Second roll…", "After the")
_DICE = (2, 3, 5, 5, 6)
_START: list[Any] = [[], [], list(_DICE), 2, None, None]


class AdviserPanel(Panel):
    erased = tr("The card, the rules, the dice and the goal will be erased.")

    def __init__(self, card: Card | None) -> None:
        self._card, self._rerolls = Card(), PUBLISHED.rolls - 1
        self._dice, self._coach = DicePanel(_DICE), Coach()
        if card is not None:
            self.card = card

    @property
    def card(self) -> Card:
        return self._card

    @card.setter
    def card(self, card: Card) -> None:
        before, rules = self._card.rules, check_card(card).rules
        self._card = card
        if rules.dice != before.dice:
            self._dice = DicePanel([*self.faces, 6, 6][: rules.dice])
        if rules.rolls != before.rolls:
            self._rerolls = rules.rolls - 1
        if not rules.is_published:
            self._coach.goal = "points"

    @property
    def faces(self) -> Roll:
        return self._dice.faces

    @faces.setter
    def faces(self, faces: Iterable[int]) -> None:
        if len(dice := Roll(faces, sides_of(faces))) != self.card.rules.dice:
            raise InvalidInput(
                tr(
                    "The adviser needs all {count} dice, not {given}.",
                    count=NUMBER_WORDS[self.card.rules.dice],
                    given=len(dice),
                )
            )
        self._dice.faces = dice

    @property
    def advice(self) -> tuple[Option, ...]:
        if self.card.is_finished:
            return ()
        return advise(self.card, self.faces, self._rerolls, self._coach.goal)

    def settle(self) -> None:
        if not self.card.is_finished:
            self._coach.prepare(self.card, tuple(sorted(self.faces)), self._rerolls)

    def render(self) -> Child:
        dice = tuple(sorted(self._dice.faces))
        finished, rules = self.card.is_finished, self.card.rules
        best = "" if finished else self._coach.best_move(self.card, dice, self._rerolls)
        typed = tr("Or type all {count}", count=NUMBER_WORDS[rules.dice])
        felt = box(
            prompt(tr("Set the dice on your table. These make {result}.", result=score(dice))),
            self._dice.dice(),
            self._dice.setter(),
            form(
                on("submit", self._type),
                field(typed, "dice", inputmode="numeric", size=9),
                submit(trc("button: use the typed dice", "Set"), ""),
                key=dice,
                mirrors=True,
            ),
            h("p", best and tr("Best: {move}", move=h("strong", best)), class_="od-best"),
            look="felt",
        )
        rolls = {rules.rolls - number: _ROLLS[number - 1] for number in range(1, rules.rolls + 1)}
        choices = row(
            select(_AFTER, rolls, self._rerolls, **on("change", self._rolled)),
            rules.is_published and self._coach.chooser(),
        )
        if finished:
            words = tr("This card is finished, with {total}.", total=self.card.total)
            advice: Child = verdict(None, words)
        else:
            advice = self._coach.hint(self.card, dice, self._rerolls)
        card = score_card(
            self.card, tr("Your card"), lambda number: on("click", self._cycle, number), lit=False
        )
        help_ = note(tr("Tap a box once for scored, twice for crossed out, and again for open."))
        is_filled = self.card != Card(rules=rules)
        clear = button(tr("Clear the card"), is_filled and on("click", self._ask_to_clear))
        house = not rules.is_published and note(rules_in_words(rules))
        change = fold(
            tr("Change the rules"), rules_form(rules, self._ask_to_change, self._type_rules)
        )
        # The advice changes its height at every tap, so nothing that is tapped comes after it.
        return h(
            "div",
            stack(felt, box(choices, house)),
            stack(help_, card, row(clear), change, look="adviser-card"),
            h("div", box(advice), class_="od-advice"),
            class_="od-adviser",
        )

    def _ask_to_clear(self) -> None:
        question = trn(
            "Clear the card? Its {n} filled box will be open again.",
            "Clear the card? Its {n} filled boxes will be open again.",
            len(self.card.scored | self.card.crossed),
        )
        confirm(question, tr("Clear it"), self._clear)

    def _clear(self) -> None:
        self.card = Card(rules=self.card.rules)

    def _type_rules(self, fields: Fields) -> None:
        self._ask_to_change(rules_from(fields))

    def _ask_to_change(self, rules: Rules) -> None:
        lost = (self.card.scored | self.card.crossed).difference(rules.boxes)
        if lost:
            question = trn(
                "Change the rules? {n} filled box will be dropped from the card.",
                "Change the rules? {n} filled boxes will be dropped from the card.",
                len(lost),
            )
            confirm(question, trc("the rules", "Change them"), lambda: self._change(rules))
        else:
            self._change(rules)

    def _change(self, rules: Rules) -> None:
        boxes = set(rules.boxes)
        self.card = Card(self.card.scored & boxes, self.card.crossed & boxes, rules)

    def _type(self, fields: dict[str, str]) -> None:
        self.faces = Roll.parse(fields.get("dice", ""))

    def _rolled(self, rerolls: str) -> None:
        self._rerolls = read_whole_number(
            rerolls, tr("The number of rerolls"), 0, self.card.rules.rolls - 1
        )

    def _cycle(self, number: int) -> None:
        state = self.card.state(number)
        reopened = Card(self.card.scored - {number}, self.card.crossed - {number}, self.card.rules)
        if state == "open":
            self.card = reopened.score(number)
        elif state == "scored":
            self.card = reopened.cross(number)
        else:
            self.card = reopened

    def snapshot(self) -> Any:
        card = [sorted(self.card.scored), sorted(self.card.crossed)]
        rules = self.card.rules
        house = None if rules.is_published else asdict(rules) | {"boxes": list(rules.boxes)}
        saved = [*card, list(self.faces), self._rerolls, self._coach.snapshot(), house]
        return None if saved == _START else saved

    def restore(self, saved: Any) -> None:
        # A copy may hold the card alone.
        kept: list[Any] = saved or []
        scored, crossed, faces, rerolls, goal, house = [*kept, *_START[len(kept) :]]
        rules = Rules(**house) if house else PUBLISHED
        self._coach.restore(goal)
        self.card = Card(scored, crossed, rules)
        self.faces = faces
        self._rerolls = whole(rerolls, tr("The number of rerolls"), 0, rules.rolls - 1)


class Adviser(ValueView[AdviserPanel]):
    """The best move for any card and dice.

    `card` is the one to start with, and the advice follows its rules. Other keywords are traits,
    such as `faces` or `layout`.

    >>> last_box = Card(crossed=set(range(1, 21)) - {5})
    >>> Adviser(last_box, faces=[2, 3, 5, 5, 6]).advice[0].move
    'score'
    """

    _main_trait, _natural_width = "card", 46
    card = Trait[Card, Card]("The card to advise on.")
    faces = Trait[Roll, Iterable[int]]("The dice on the table, as many as the card's rules say.")
    advice = Trait[tuple[Option, ...], tuple[Option, ...]](
        "Every legal move, best first, for the roll and the goal on view.", read_only=True
    )

    def __init__(self, card: Card | None = None, **kwargs: Any) -> None:
        super().__init__(AdviserPanel(card), resumes=card is None, **kwargs)
