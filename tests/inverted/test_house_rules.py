"""The engine under other dice, rolls, bonuses and boxes."""

import json
import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oddice import IllegalMove, InvalidInput, InvalidSave, load_game
from oddice.inverted import PUBLISHED, QUICK, SPRINT, Card, Game, Rules
from oddice.inverted.rules import boxes_as_typed, read_boxes
from tests.helpers.paths import FIXTURES

GROUPS = [set(range(1, 6)), set(range(6, 16)), set(range(16, 21))]
BOXES = st.builds(
    set.union,
    st.sets(st.integers(1, 20), min_size=1, max_size=4),
    st.sampled_from([set(), *GROUPS]),
)
RULES = st.builds(Rules, st.integers(4, 6), st.integers(1, 5), st.integers(0, 1000), BOXES)
VERSION_2 = (FIXTURES / "inverted-dice-v2.json").read_text("utf-8")


def played(rules, moves):
    game = Game(["Ada"], rules=rules)
    for move in filter(None, moves.split(";")):
        game = game.play(move)
    return game


@given(RULES, st.integers(1, 3), st.integers(0, 1000))
def test_random_play_keeps_the_invariants_under_random_rules(rules, players, seed):
    game, chooser = Game(["Ada", "Ben", "Cy"][:players], rules=rules), random.Random(seed)
    scored, turns, rolls = [set() for _ in range(players)], 0, 0
    while not game.is_over:
        assert (game.round, game.seat) == (turns // players + 1, turns % players)
        if game.awaits_roll:
            game, rolls = game.roll(seed), rolls + 1
            assert len(game.dice) == rules.dice and rolls <= rules.rolls
            continue
        result, moves = 21 - sum(set(game.dice)), game.legal_moves()
        hits, is_last = result in game.card.open, rolls == rules.rolls
        offered = {"score": hits, "keep": not is_last, "cross": is_last and not hits}
        assert {move.verb for move in moves} == {verb for verb in offered if offered[verb]}
        move = "score" if hits and chooser.random() < 0.8 else chooser.choice(moves)
        if move == "score":
            scored[game.seat].add(result)
        game = game.play(move)
        if not move.startswith("keep"):
            turns, rolls = turns + 1, 0
    assert turns == players * len(rules.boxes) == players * game.rounds
    for card, boxes in zip(game.cards, scored, strict=True):
        assert card == Card(boxes, set(rules.boxes) - boxes, rules)
        assert card.total == sum(boxes) + rules.bonus * sum(group <= boxes for group in GROUPS)
    opened = load_game(game.to_json())
    assert (opened, opened.cards, opened.to_json()) == (game, game.cards, game.to_json())


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"dice": 3}, "dice must be a whole number from 4 to 6, not 3"),
        ({"dice": 7}, "from 4 to 6, not 7"),
        ({"dice": 5.0}, "from 4 to 6, not 5.0"),
        ({"rolls": 0}, "rolls must be a whole number from 1 to 5, not 0"),
        ({"rolls": 6}, "from 1 to 5, not 6"),
        ({"rolls": True}, "from 1 to 5, not True"),
        ({"bonus": -1}, "bonus must be a whole number from 0 to 1,000"),
        ({"bonus": 1001}, "from 0 to 1,000"),
        ({"boxes": []}, "at least one box"),
        ({"boxes": range(21)}, "from 1 to 20, not 0"),
        ({"boxes": range(1, 10**12)}, "from 1 to 20, not 21"),
        ({"boxes": 10}, "as a set"),
        ({"boxes": "123"}, "as a set"),
    ],
)
def test_rules_out_of_range_are_refused(given, words):
    with pytest.raises(InvalidInput, match=words):
        Rules(**given)


def test_rules_are_a_value_and_tell_cards_and_games_apart():
    assert {Rules(boxes=[15, 3, 9, 6, 12, 3]), Rules()} == {SPRINT, PUBLISHED}
    assert replace(PUBLISHED, boxes=range(6, 16)) == QUICK
    with pytest.raises(AttributeError):
        QUICK.rolls = 4
    assert len({Card(), Card(rules=Rules()), Card(rules=Rules(rolls=4))}) == 2
    assert len({Game(), Game(rules=Rules()), Game(rules=Rules(rolls=4))}) == 2


@given(RULES)
def test_rules_and_cards_are_read_back_as_they_are_written(rules):
    card = Card(rules.boxes[:1], rules=rules)
    assert eval(repr(card)) == card
    assert read_boxes(boxes_as_typed(rules.boxes)) == set(rules.boxes)


def test_typed_boxes_may_mix_runs_and_numbers():
    assert read_boxes(" 1 – 3,9 18 to 20") == {1, 2, 3, 9, 18, 19, 20}


@pytest.mark.parametrize("text", ["1-", "-3", "1-3-5", "2.5", "all", "0-5", "1-99", "1 " * 999])
def test_typed_boxes_that_are_unclear_are_refused(text):
    with pytest.raises(InvalidInput):
        read_boxes(text)


def test_a_group_earns_its_bonus_only_if_it_is_wholly_on_the_card():
    rules = Rules(bonus=30, boxes=range(2, 16))
    assert Card(rules.boxes, rules=rules).total == 119 + 30
    assert Card(SPRINT.boxes, rules=SPRINT).total == 45


def test_titles_belong_to_the_published_rules():
    titles = [Card(range(1, 21), rules=rules).title for rules in (Rules(), Rules(rolls=4))]
    assert titles == ["Inverted Grandmaster", None]


@pytest.mark.parametrize(
    ("rules", "roll"), [(Rules(6, 1), "123456"), (Rules(5, 1, 0, [20]), "12345")]
)
def test_a_result_that_is_not_on_the_card_is_a_miss(rules, roll):
    game = played(rules, f"roll {' '.join(roll)}")
    assert game.legal_moves() == tuple(f"cross {box}" for box in rules.boxes)
    assert game.to_frame()["result"].tolist() == [21 - sum(map(int, roll))]


def test_with_four_dice_boxes_1_and_2_stay_on_the_card_to_be_crossed_out():
    game = played(Rules(dice=4, rolls=1, boxes=[1, 2]), "roll 3 4 5 6")
    assert (game.result, game.legal_moves()) == (3, ("cross 1", "cross 2"))


@pytest.mark.parametrize(
    ("rules", "moves", "words"),
    [
        (Rules(dice=6), "roll 1 2 3 4 5", "of 6 dice, not 5"),
        (Rules(dice=6), "roll 1 2 3 4 5 6;score", "The result is 0, but the card has no box 0"),
        (Rules(dice=6), "roll 1 2 3 4 5 6;keep 1 2 3 4 5 6", "at most five"),
        (Rules(dice=4), "roll 1 2 3 4;keep 1 2 3 4", "at most three"),
        (Rules(rolls=1), "roll 1 1 1 1 1;keep", "there is no reroll"),
        (Rules(rolls=1), "roll 1 1 1 1 1;cross 3", "The first roll made 20"),
        (Rules(rolls=2), "roll 1 1 1 1 1;keep 1 1 1 1;roll 1;keep", "only one reroll"),
        (Rules(rolls=4), "roll 1 1 1 1 1" + ";keep 1 1 1 1;roll 1" * 4, "only three rerolls"),
        (Rules(rolls=5), "roll 1 1 1 1 1;cross 3", "after a fifth roll"),
        (QUICK, "roll 1 1 1 1 1;score", "no box 20"),
        (replace(QUICK, rolls=1), "roll 1 1 1 1 1;cross 20", '"cross 15". The card has boxes 6 to'),
    ],
)
def test_an_illegal_move_names_the_rule_that_is_in_play(rules, moves, words):
    with pytest.raises(IllegalMove, match=words):
        played(rules, moves)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Card({5}, rules=QUICK), "Box 5 is not on this card, which has boxes 6 to 15"),
        (lambda: Card(rules=SPRINT).cross(4), "which has boxes 3, 6, 9, 12 and 15"),
        (lambda: Card(rules=SPRINT).state(4), "not on this card"),
        (lambda: Card(rules="quick"), "Give rules such as"),
        (lambda: Game(rules={"rolls": 4}), "Give rules such as"),
        (lambda: Game(["Ada"], QUICK), "rules=rules"),
        (lambda: Game(["Ada"], [Card()], QUICK), "share its rules"),
        (lambda: Game(["Ada", "Ben"], [Card(), Card(rules=Rules(rolls=4))]), "card of Ben"),
    ],
)
def test_boxes_cards_and_games_must_agree_on_their_rules(make, words):
    with pytest.raises(InvalidInput, match=words):
        make()


def test_a_game_takes_the_rules_of_its_cards():
    game = Game(["Ada"], [Card({9}, rules=QUICK)])
    assert (game.rules, game.round, game.rounds) == (QUICK, 2, 10)


@pytest.mark.parametrize("value", [Card(rules=SPRINT), Game(rules=SPRINT)], ids=["card", "game"])
def test_a_picture_shows_only_the_cards_boxes_and_names_its_rules(value):
    assert value.describe().startswith("Sprint: 5 dice, 3 rolls a turn, boxes 3, 6, 9, 12 and 15")
    picture = value.svg()
    assert [box for box in range(1, 21) if f">{box}</text>" in picture] == [3, 6, 9, 12, 15]
    assert ">Sprint: " in picture and "+50" not in picture


def test_a_published_game_still_saves_as_version_1():
    text = (FIXTURES / "inverted-dice-v1.json").read_text("utf-8")
    assert load_game(text).to_json() == json.dumps(json.loads(text))


def test_a_version_2_save_opens_whole_and_is_written_alike():
    game = load_game(VERSION_2)
    rules = Rules(6, 2, 25, [1, 2, 3, 4, 5, 20])
    assert game.cards == (Card(crossed={20}, rules=rules), Card({1}, rules=rules))
    assert (game.dice, game.rerolls, game.random_rolls) == ((1, 4, 5, 5, 5, 6), 1, {6})
    assert game.to_json() == VERSION_2.strip()
    assert json.loads(VERSION_2)["version"] == 2


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"dice": 6', '"dice": 9', "from 4 to 6, not 9"),
        ('"dice": 6', '"dice": 5', "Move 1"),
        ('"rolls": 2, ', "", "must give the dice, rolls"),
        ('"rolls": 2', '"rolls": 2, "sides": 8', "and no more"),
        ("[1, 2, 3, 4, 5, 20]", "null", "as a set"),
        ('"rules"', '"roles"', "does not fit format version 2"),
        ('"version": 2', '"version": 1', "does not fit format version 1"),
    ],
)
def test_a_save_with_damaged_rules_is_refused(old, new, words):
    with pytest.raises(InvalidSave, match=words):
        load_game(VERSION_2.replace(old, new))
