import random
from functools import cache
from itertools import combinations_with_replacement

import numpy as np
import pytest
from pytest import approx

from benchmarks import thumb as exact
from oddice import inverted
from oddice.games.matches import play_out
from oddice.inverted import Card, Game, Rules
from oddice.inverted.players import guides, thumb
from tests.helpers.paths import ROOT
from tests.helpers.user import parsed

PRINTED = """
    Try for a big box. Is your result under 13? Then look at each die whose face no other die shows.
    If your result plus that face is an open box of 13 or more, reroll just that die. If several
    dice fit, take the highest of them.

    Score. If your result’s box is open, score it. Your turn is over.

    Step up. If your result plus a face that you can see is an open box, reroll every die with that
    face, and keep the others. If several faces fit, take the highest of them.

    Keep one of each. If box 13, 14 or 15 is open, keep one 1 and one 2. If not, keep one 3, one 4,
    one 5 and one 6. Skip any face that you don’t have, and reroll all the other dice.

    Score or cross out. If your result’s box is open, score it. If not, cross out your highest open
    box from 16 to 20. If none of those is open, cross out your lowest open box.
"""


def reader(open_boxes, dice, roll):
    """Follows PRINTED with none of our code. It gives the rule's number and the move."""

    def keep(kept):
        return " ".join(["keep", *map(str, sorted(kept))])

    result = sum(face for face in range(1, 7) if face not in dice)
    if roll == 3:
        if result in open_boxes:
            return 5, "score"
        high = [box for box in open_boxes if 16 <= box <= 20]
        return 5, f"cross {max(high) if high else min(open_boxes)}"
    if result < 13:
        for die in sorted(dice, reverse=True):
            others = list(dice)
            others.remove(die)
            if die not in others and result + die in open_boxes and result + die >= 13:
                return 1, keep(others)
    if result in open_boxes:
        return 2, "score"
    for face in (6, 5, 4, 3, 2, 1):
        if face in dice and result + face in open_boxes:
            return 3, keep(die for die in dice if die != face)
    wanted = {1, 2} if open_boxes & {13, 14, 15} else {3, 4, 5, 6}
    return 4, keep(wanted & set(dice))


def test_the_reader_was_written_from_the_words_on_the_page():
    printed = [" ".join(rule.words.replace("**", "").split()) for rule in guides.RULES]
    assert printed == [" ".join(rule.split()) for rule in PRINTED.split("\n\n")]


def test_the_reader_and_the_bot_agree_on_every_roll_of_cards_of_every_size():
    draw, used = random.Random(1), set()
    for size in range(1, 21):
        boxes = set(draw.sample(range(1, 21), size))
        for dice in combinations_with_replacement(range(1, 7), 5):
            for roll in (1 + size % 2, 3):
                rule, move = reader(boxes, dice, roll)
                assert thumb.by_the_rules(boxes, dice, 3 - roll) == move
                used.add(rule)
    assert used == {1, 2, 3, 4, 5}


def test_the_reader_and_the_bot_play_the_same_games():
    def reading(game):
        return reader(game.card.open, game.dice, game.rolls)[1]

    totals = [inverted.simulate_totals(one, 5, seed=1).tolist() for one in ("thumb", reading)]
    assert totals[0] == totals[1]


def test_each_example_shows_its_own_rule_where_best_play_agrees():
    examples = {n: rule.example for n, rule in enumerate(guides.RULES, 1) if rule.example}
    assert [one.kept for one in examples.values()] == [(1, 2, 2, 4), (1, 1, 6), (4, 6)]
    for number, one in examples.items():
        assert reader(one.boxes, one.dice, 1)[0] == number
        assert one.words.startswith(f"Only {' and '.join(map(str, sorted(one.boxes)))} ")
        assert f"result is {inverted.score(one.dice)}" in one.words
        best = inverted.advise(Card(rules=Rules(boxes=one.boxes)), one.dice)[0]
        assert best.move.values == one.kept


def test_the_printed_mean_was_measured_for_these_very_moves():
    """If a move has changed, `python -m benchmarks.thumb` gives both numbers anew."""
    assert (thumb.MEAN, exact.fingerprint()) == (193.61, 230922693)
    for page in ("developer/benchmarks.md", "teacher/games.md"):
        assert str(thumb.MEAN) in (ROOT / "docs" / page).read_text("utf-8")


def test_the_exact_mean_of_a_last_turn_is_what_the_reader_would_score():
    card = Card(scored=set(range(1, 21)) - {14})

    @cache
    def points(dice, roll):
        if len(dice) < 5:
            return sum(points(tuple(sorted((*dice, face))), roll) for face in range(1, 7)) / 6
        verb, *kept = reader({14}, dice, roll)[1].split()
        if verb == "keep":
            return points(tuple(map(int, kept)), roll + 1)
        return 14 + 50 if verb == "score" else 0

    assert exact.mean(card) == approx(card.total + points((), 1))


def test_the_guide_shows_its_rules_and_both_means_in_a_notebook():
    shown = parsed(inverted.guide()._repr_html_())
    assert (len(shown.select("li")), len(shown.select("img[alt]"))) == (5, 3)
    assert "193.61" in shown.text and f"{inverted.outlook():.2f}" in shown.text


@pytest.mark.parametrize("dice", [4, 6])
def test_the_bot_plays_under_house_rules(dice):
    start = Game(rules=Rules(dice=dice, rolls=4, boxes=[1, 9, 20]))
    assert play_out(start, [inverted.bot("thumb")], np.random.default_rng(1)).is_over


def test_the_bot_never_keeps_all_of_four_dice():
    game = Game(rules=Rules(dice=4, boxes=[1])).play("roll 3 4 5 6")
    assert inverted.bot("thumb")(game) in game.legal_moves()
