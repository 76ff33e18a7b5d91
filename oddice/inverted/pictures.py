"""Pictures of Inverted Dice: the two methods, a card, a game and its forecast."""

from collections.abc import Sequence
from textwrap import wrap

from oddice.base.markup import Html, h, join
from oddice.base.messages import figures, joined, local, tr, trc
from oddice.drawing import canvas
from oddice.drawing.dice import die_at
from oddice.inverted.card import Card, group_name
from oddice.inverted.game import Game
from oddice.inverted.rules import GROUPS, Rules, rules_in_words
from oddice.inverted.scoring import Explanation

_MOST_DICE = 24
_CARD_WIDTH, _ROW_HEIGHT, _LINE_HEIGHT = 560, 44, 20
_WIDTH, _MARGIN, _ROW = 480, 16, 48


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
        (28, tr("Method 1: add the missing faces"), 15),
        (118, steps.method_1, 20),
        (154, tr("Method 2: take the faces shown from {sum}", sum=sum(steps.faces)), 15),
        (244, steps.method_2, 20),
    ]
    words = [canvas.text(16, y, text, size, text_anchor="start") for y, text, size in lines]
    width = max(380, 28 + 56 * max(len(first), len(second)))
    return canvas.picture(width, 262, steps.describe(), first, second, words)


def card_picture(card: Card) -> Html:
    return _with_rules(
        card.rules, _card_height(card.rules), card.describe(), _card(card, tr("Total"))
    )


def game_picture(game: Game) -> Html:
    stage = tr("Game over") if game.is_over else tr("Round {round}", round=game.round)
    dice = [die_at(150 + 52 * i, 8, 46, face) for i, face in enumerate(game.dice)]
    height = _card_height(game.rules)
    cards = [
        h("g", _card(card, name), transform=f"translate(0 {56 + height * seat})")
        for seat, (name, card) in enumerate(zip(game.players, game.cards, strict=True))
    ]
    heading = canvas.text(14, 38, stage, 20, text_anchor="start", font_weight=700)
    drawn = join(heading, dice, cards)
    return _with_rules(game.rules, 56 + height * len(cards), game.describe(), drawn)


def _with_rules(rules: Rules, height: int, description: str, drawn: Html) -> Html:
    """The picture, with any house rules written beneath it."""
    lines = [] if rules.is_published else wrap(local(rules_in_words(rules)), 72)
    caption = [
        canvas.text(14, height + 10 + _LINE_HEIGHT * i, line, 13, text_anchor="start")
        for i, line in enumerate(lines)
    ]
    height += _LINE_HEIGHT * len(lines)
    return canvas.picture(_CARD_WIDTH, height, description, drawn, caption)


def _rows(rules: Rules) -> list[tuple[int, ...]]:
    """A row for each group's boxes, or a single row if they are few and earn no bonus."""
    if not rules.groups and len(rules.boxes) <= 12:
        return [rules.boxes]
    return [row for group in GROUPS if (row := tuple(b for b in group if b in rules.boxes))]


def _card_height(rules: Rules) -> int:
    return _ROW_HEIGHT * (1 + len(_rows(rules)))


def _card(card: Card, name: str) -> Html:
    heading = tr("{name}: {total}", name=name, total=card.total)
    if card.title:
        heading = joined(", ", [heading, card.title])
    parts = [canvas.text(14, 26, heading, 17, text_anchor="start", font_weight=700)]
    bonuses = _bonuses(card)
    for index, row in enumerate(_rows(card.rules)):
        y = 38 + _ROW_HEIGHT * index
        parts += [_box(14 + 42 * i, y, box, card.state(box)) for i, box in enumerate(row)]
        if row in bonuses:
            parts.append(canvas.text(_CARD_WIDTH - 14, y + 25, bonuses[row], 15, text_anchor="end"))
    return join(parts)


def _bonuses(card: Card) -> dict[tuple[int, ...], str]:
    """How each bonus stands, by the boxes that earn it."""
    worth = card.rules.bonus

    def words(group: range, bonus: int | None) -> str:
        if bonus is None:
            return tr("{group}: +{bonus}?", group=group_name(group), bonus=worth)
        return figures(f"+{worth}") if bonus else trc("in little room", "bonus lost")

    pairs = zip(card.rules.groups, card.bonuses, strict=True)
    return {tuple(group): words(group, bonus) for group, bonus in pairs if worth}


def _box(x: int, y: int, box: int, state: str) -> Html:
    fill, ink = (canvas.TEAL, "#ffffff") if state == "scored" else ("#ffffff", canvas.INK)
    return join(
        h("rect", x=x, y=y, width=38, height=38, rx=7, fill=fill, stroke=canvas.MUTED),
        canvas.text(x + 19, y + 25, box, 17, fill=ink, font_weight=600),
        state == "crossed"
        and h("path", d=f"M{x + 5} {y + 5}l28 28m0-28l-28 28", stroke=canvas.RED, stroke_width=2),
    )


def forecast_picture(
    heading: str, bars: Sequence[tuple[str, float, str]], description: str
) -> Html:
    """Each bar has a name, a chance, and that chance in words."""
    room = _WIDTH - 2 * _MARGIN
    shapes = [canvas.text(_MARGIN, 28, heading, 17, text_anchor="start", font_weight=700)]
    for row, (name, chance, words) in enumerate(bars):
        y = 58 + _ROW * row
        bar = {"x": _MARGIN, "y": y + 7, "height": 14, "rx": 4}
        shapes += [
            canvas.text(_MARGIN, y, name, 15, text_anchor="start"),
            canvas.text(_WIDTH - _MARGIN, y, words, 15, text_anchor="end", font_weight=700),
            h("rect", width=room, fill=canvas.SAND, stroke=canvas.LINE, **bar),
            h("rect", width=round(room * chance, 1), fill=canvas.TEAL, **bar),
        ]
    return canvas.picture(_WIDTH, 48 + _ROW * len(bars), description, shapes)
