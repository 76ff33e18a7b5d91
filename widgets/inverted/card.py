"""The score card."""

from collections.abc import Callable

from oddice.drawing.markup import Child, Html, h
from oddice.inverted.card import BONUS, BOXES, GROUPS, Card, group_name
from oddice.inverted.game import Game

from ..common.controls import Action, box, pressable

_STATES = {"open": "open", "scored": "scored", "crossed": "crossed out"}


def score_card(
    card: Card, name: str, action: Callable[[int], Action] = lambda box: None, lit: bool = True
) -> Html:
    """`lit` marks the boxes that can be clicked."""

    def one(number: int) -> Html:
        click, state = action(number), card.state(number)
        looks = ["od-score-box", f"od-{state}", bool(click) and lit and "od-offered"]
        label = f"Box {number}, {_STATES[state]}"
        return pressable(number, click, class_=looks, aria_label=label, data_once=lit)

    groups = (
        h(
            "div",
            h("div", map(one, group), class_="od-boxes"),
            h("p", f"All of {group_name(group)}: ", h("strong", _bonus(bonus)), class_="od-note"),
            class_="od-group",
        )
        for group, bonus in zip(GROUPS, card.bonuses, strict=True)
    )
    head = h("p", h("bdi", name), h("span", f"Total {card.total}"), class_="od-card-head")
    return box(head, groups, look="card", role="group", aria_label=f"Score card: {name}")


def _bonus(bonus: int | None) -> str:
    if bonus is None:
        return f"{BONUS} bonus"
    return f"+{BONUS} won" if bonus else "bonus lost"


def standings(game: Game) -> Child:
    rows = (
        h(
            "li",
            h("bdi", name),
            h("span", card.title, class_="od-note"),
            h("strong", card.total),
            h(
                "span",
                (h("i", number, class_=f"od-{card.state(number)}") for number in BOXES),
                class_="od-strip",
                role="img",
                aria_label=card.describe(),
            ),
            aria_current="true" if name in (game.winners or [game.player]) else None,
        )
        for name, card in zip(game.players, game.cards, strict=True)
    )
    return len(game.players) > 1 and h("ul", rows, class_="od-standings", aria_label="Totals")
