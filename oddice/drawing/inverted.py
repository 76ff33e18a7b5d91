"""Pictures of Inverted Dice: the two methods, a card and a game."""

from oddice.drawing import canvas
from oddice.drawing.dice import die_at
from oddice.drawing.markup import Html, h, join
from oddice.inverted.card import BONUS, GROUPS, Card, group_name
from oddice.inverted.game import Game
from oddice.inverted.scoring import Explanation

_MOST_DICE = 24
_CARD_WIDTH, _CARD_HEIGHT = 560, 176


def explanation_picture(steps: Explanation) -> Html:
    numeral = steps.dice.sides > 6
    dice = sorted(steps.dice) if len(steps.dice) <= _MOST_DICE else list(steps.shown)
    first = [
        die_at(16 + 56 * i, 40, 50, face, "missing" if face in steps.missing else "dim", numeral)
        for i, face in enumerate(steps.faces)
    ]
    second = [
        die_at(16 + 56 * i, 166, 50, face, "dim" if face in dice[:i] else "plain", numeral)
        for i, face in enumerate(dice)
    ]
    lines = [
        (28, "Method 1: add the missing faces", 15),
        (118, steps.method_1, 20),
        (154, f"Method 2: take the faces shown from {sum(steps.faces)}", 15),
        (244, steps.method_2, 20),
    ]
    words = [canvas.text(16, y, text, size, text_anchor="start") for y, text, size in lines]
    width = max(380, 28 + 56 * max(len(first), len(second)))
    return canvas.picture(width, 262, steps.describe(), first, second, words)


def card_picture(card: Card) -> Html:
    return canvas.picture(_CARD_WIDTH, _CARD_HEIGHT, card.describe(), _card(card, "Total"))


def game_picture(game: Game) -> Html:
    stage = "Game over" if game.is_over else f"Round {game.round}"
    dice = [die_at(150 + 52 * i, 8, 46, face) for i, face in enumerate(game.dice)]
    cards = [
        h("g", _card(card, name), transform=f"translate(0 {56 + _CARD_HEIGHT * seat})")
        for seat, (name, card) in enumerate(zip(game.players, game.cards, strict=True))
    ]
    heading = canvas.text(14, 38, stage, 20, text_anchor="start", font_weight=700)
    height = 56 + _CARD_HEIGHT * len(cards)
    return canvas.picture(_CARD_WIDTH, height, game.describe(), heading, dice, cards)


def _card(card: Card, name: str) -> Html:
    heading = f"{name}: {card.total}, {card.title}" if card.title else f"{name}: {card.total}"
    parts = [canvas.text(14, 26, heading, 17, text_anchor="start", font_weight=700)]
    for row, (group, bonus) in enumerate(zip(GROUPS, card.bonuses, strict=True)):
        y = 38 + 44 * row
        parts += [_box(14 + 42 * i, y, box, card.state(box)) for i, box in enumerate(group)]
        words = {None: f"{group_name(group)}: +{BONUS}?", 0: "bonus lost"}.get(bonus, f"+{BONUS}")
        parts.append(canvas.text(_CARD_WIDTH - 14, y + 25, words, 15, text_anchor="end"))
    return join(parts)


def _box(x: int, y: int, box: int, state: str) -> Html:
    fill, ink = (canvas.TEAL, "#ffffff") if state == "scored" else ("#ffffff", canvas.INK)
    return join(
        h("rect", x=x, y=y, width=38, height=38, rx=7, fill=fill, stroke=canvas.MUTED),
        canvas.text(x + 19, y + 25, box, 17, fill=ink, font_weight=600),
        state == "crossed"
        and h("path", d=f"M{x + 5} {y + 5}l28 28m0-28l-28 28", stroke=canvas.RED, stroke_width=2),
    )
