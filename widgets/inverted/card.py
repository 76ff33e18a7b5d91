"""The score card, and everyone's cards together."""

import math
from collections.abc import Callable
from functools import cache, partial
from itertools import groupby

from oddice.base.markup import Child, Html, h
from oddice.base.messages import joined, tr
from oddice.inverted.card import Card, group_name
from oddice.inverted.game import Game
from oddice.inverted.rules import Rules
from oddice.inverted.turns import Ending

from ..controls.elements import Action, box, pressable

_ACROSS = 5
_ROWS_IN_VIEW = 4


def score_card(
    card: Card, name: str, action: Callable[[int], Action] = lambda box: None, lit: bool = True
) -> Html:
    """`lit` marks the boxes that can be clicked."""
    return _card(card, name, lambda number: _box_button(card, number, action(number), lit))


def cards_in_play(game: Game, action: Callable[[int], Action], last: Ending | None) -> Child:
    """Every card if they are short. Otherwise the mover's, above a strip for each player."""
    if _all_fit(game):
        return [_in_play(game, seat, action, last) for seat in range(len(game.players))]
    return [_in_play(game, game.seat, action, last), _standings(game, last)]


def all_cards(game: Game) -> Html:
    """Every player's whole card, to look at. The winners' are marked, or else the mover's."""
    cards = (
        _card(
            card,
            name,
            partial(_box_picture, card),
            is_marked=name in (game.winners or [game.player]),
            remark=_honours(game, name, card),
        )
        for name, card in zip(game.players, game.cards, strict=True)
    )
    return h("div", cards, class_=["od-score-cards", not _all_fit(game) and "od-small-cards"])


def _all_fit(game: Game) -> bool:
    rows = sum(math.ceil(len(boxes) / _ACROSS) for _, boxes in _sections(game.rules))
    return len(game.players) == 1 or rows * len(game.players) <= _ROWS_IN_VIEW


def _in_play(game: Game, seat: int, action: Callable[[int], Action], last: Ending | None) -> Html:
    card, name, is_moving = game.cards[seat], game.players[seat], seat == game.seat
    return _card(
        card,
        name,
        lambda number: _box_button(card, number, is_moving and action(number), lit=True),
        is_marked=is_moving and len(game.players) > 1,
        just_won=last.bonus_group if last and last.player == name else None,
    )


def _card(
    card: Card,
    name: str,
    draw_box: Callable[[int], Html],
    is_marked: bool = False,
    just_won: range | None = None,
    remark: str = "",
) -> Html:
    sections = (
        h(
            "div",
            h("div", map(draw_box, boxes), class_="od-boxes"),
            _bonus_line(card, group, group == just_won) if group else None,
            class_="od-group",
        )
        for group, boxes in _sections(card.rules)
    )
    total = h("span", tr("Total {total}", total=card.total))
    return box(
        h("p", h("bdi", name), total, class_="od-card-head"),
        sections,
        remark and h("p", remark, class_="od-honours"),
        look="card",
        role="group",
        aria_label=tr("Score card: {name}", name=name),
        aria_current="true" if is_marked else None,
    )


def _sections(rules: Rules) -> list[tuple[range | None, list[int]]]:
    """The boxes in order: each group that can earn a bonus, and the runs between them."""
    groups = rules.groups if rules.bonus else ()
    group_of = {number: group for group in groups for number in group}
    return [(group, list(boxes)) for group, boxes in groupby(rules.boxes, group_of.get)]


@cache
def _box_label(number: int, state: str) -> str:
    if state == "open":
        return tr("Box {box}, open", box=number)
    if state == "scored":
        return tr("Box {box}, scored", box=number)
    return tr("Box {box}, crossed out", box=number)


def _box_button(card: Card, number: int, click: Action, lit: bool) -> Html:
    state = card.state(number)
    looks = ["od-score-box", f"od-{state}", bool(click) and lit and "od-offered"]
    label = _box_label(number, state)
    return pressable(number, click, class_=looks, aria_label=label, data_once=lit)


def _box_picture(card: Card, number: int) -> Html:
    state = card.state(number)
    label = _box_label(number, state)
    return h("span", number, class_=f"od-score-box od-{state}", role="img", aria_label=label)


def _bonus_line(card: Card, group: range, is_new: bool) -> Html:
    bonus = card.bonuses[card.rules.groups.index(group)]
    if bonus is None:
        state = h("strong", tr("{bonus} bonus", bonus=card.rules.bonus))
    elif bonus:
        won = tr("+{bonus} won", bonus=bonus)
        state = h("strong", won, class_=["od-bonus", is_new and "od-moment"])
    else:
        state = h("strong", tr("bonus lost"))
    # Translators: {state} is "50 bonus", "+50 won" or "bonus lost".
    words = tr("All of {group}: {state}", group=group_name(group), state=state)
    return h("p", words, class_="od-note")


def _honours(game: Game, name: str, card: Card) -> str:
    has_won = name in game.winners and len(game.players) > 1
    return joined(" · ", filter(None, [has_won and tr("★ Winner"), card.title]))


def _standings(game: Game, last: Ending | None) -> Html:
    def remark(name: str, card: Card) -> Html:
        if last and last.bonus_group and last.player == name:
            won = tr("Bonus +{bonus}", bonus=game.rules.bonus)
            return h("span", won, class_="od-bonus od-moment")
        return h("span", card.title, class_="od-note")

    rows = (
        h(
            "li",
            h("bdi", name),
            remark(name, card),
            h("strong", card.total),
            h(
                "span",
                (h("i", number, class_=f"od-{card.state(number)}") for number in game.rules.boxes),
                class_="od-strip",
                role="img",
                aria_label=card.describe(),
            ),
            aria_current="true" if name == game.player else None,
        )
        for name, card in zip(game.players, game.cards, strict=True)
    )
    return h("ul", rows, class_="od-standings", aria_label=tr("Totals"))
