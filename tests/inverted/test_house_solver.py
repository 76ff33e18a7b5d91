"""The solver under house rules, and the tables that it keeps for them."""

import json
import os
import random
import time

import numpy as np
import pytest
from filelock import FileLock
from pytest import approx

from oddice import inverted
from oddice.app import cli
from oddice.base.errors import InvalidInput
from oddice.games.matches import play_out
from oddice.inverted import QUICK, SPRINT, Card, Game, Rules
from oddice.inverted.solver import builders, precompute, solutions, storage
from oddice.inverted.solver.reasons import move_in_words
from tests.helpers.paths import REFERENCE
from tests.inverted import oracle

CASES = json.loads((REFERENCE / "variants.json").read_text())["house_rules"]
ODD = [
    Rules(dice=4, rolls=5, bonus=7, boxes=range(1, 7)),
    Rules(dice=6, rolls=2, bonus=100, boxes=(3, 16, 17, 18, 19, 20)),
    Rules(dice=6, rolls=1, bonus=0, boxes=(1, 2, 3, 4, 5, 20)),
    Rules(dice=5, rolls=4, bonus=1000, boxes=(1, 2, 3, 4, 5)),
]


@pytest.fixture
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("ODDICE_HOME", str(tmp_path))
    return tmp_path


@pytest.fixture
def started(empty_home, monkeypatch):
    """The tables whose builders were asked for. None is really started."""
    names = []
    monkeypatch.setattr(builders.Builders, "start", lambda self, name: names.append(name))
    return names


def long_card(bonus):
    """The smallest kind of card that needs a table."""
    return Card(rules=Rules(rolls=1, bonus=bonus, boxes=range(1, 14)))


def table_of(card):
    return storage.name_of("points", card.rules)


def reason(dice, rerolls, **card):
    return inverted.advise(Card(**card), dice, rerolls)[0].reason


# The two whole cards that have bonuses take half a minute, so benchmarks/maths.py checks them.
@pytest.mark.parametrize("case", [case for case in CASES if case["scored"] or not case["bonus"]])
def test_outlooks_under_house_rules_match_the_reference(case):
    rules = Rules(case["dice"], case["rolls"], case["bonus"])
    card = Card(case["scored"], case["crossed"], rules)
    assert inverted.outlook(card) == approx(case["points"], abs=0.001)


@pytest.mark.parametrize("seed", range(8))
def test_outlooks_under_random_rules_match_brute_force(seed):
    rng = random.Random(seed)
    dice, rolls = 4 + seed % 3, 1 + seed % 5
    group = sorted(rng.choice(oracle.GROUPS))
    boxes = sorted({*group, *rng.sample(range(1, 21), 6)})
    last = rng.choice(group)
    still_open = {last, *rng.sample([box for box in boxes if box != last], 2 if dice == 4 else 1)}
    crossed = {rng.choice(boxes)} - still_open
    rules = Rules(dice, rolls, rng.randrange(200), boxes)
    card = Card(set(boxes) - still_open - crossed, crossed, rules)
    exact = oracle.outlook(
        card.scored, card.crossed, "points", dice, rolls, rules.bonus, rules.boxes
    )
    assert inverted.outlook(card) == approx(float(exact), abs=1e-9)


@pytest.mark.parametrize(("dice", "rolls", "box"), [(4, 2, 3), (4, 3, 2), (6, 2, 20), (6, 1, 1)])
def test_the_chance_to_hit_follows_the_dice_and_the_rolls(dice, rolls, box):
    points = oracle.outlook(frozenset(), frozenset(), "points", dice, rolls, 0, (box,))
    assert inverted.chance_to_hit({box}, rolls, dice=dice) * box == points


@pytest.mark.parametrize("rules", ODD, ids=Rules.describe)
def test_totals_simulation_and_the_review_agree_with_the_outlook(rules):
    card = Card(rules=rules)
    totals, expected = inverted.final_totals(card), inverted.outlook(card)
    assert (sum(totals.values()), totals.mean) == approx((1, expected))
    played = inverted.simulate_totals("optimal", 1000, seed=1, rules=rules)
    assert set(played) <= set(totals)
    assert played.mean() == approx(expected, abs=3.5 * played.std() / 1000**0.5)

    bots = [inverted.bot("random", 1), inverted.greedy, inverted.optimal]
    game = play_out(Game(["R", "G", "O"], rules=rules), bots, np.random.default_rng(1))
    reviews = inverted.review(game)
    assert [one.total for one in reviews] == approx(game.totals)
    assert (reviews[2].start, reviews[2].mistakes) == (expected, 0)


@pytest.mark.parametrize("level", ["random", "greedy"])
def test_house_games_played_as_arrays_match_games_played_move_by_move(level):
    rules, strategy = Rules(6, 4, boxes=(1, 2, 3)), inverted.bot(level, seed=1)
    slow = inverted.simulate_totals(lambda game: strategy(game), 60, seed=1, rules=rules)
    fast = inverted.simulate_games(level, 1000, seed=1, rules=rules)["total"]
    assert slow.mean() == approx(fast.mean(), abs=3.5 * fast.std() / 60**0.5)


def test_a_tournament_is_played_under_its_rules():
    best = inverted.tournament(["optimal"], 500, seed=1, rules=SPRINT).mean("optimal")
    assert best.value == approx(inverted.outlook(Card(rules=SPRINT)), abs=best.high - best.low)
    with pytest.raises(InvalidInput, match="rules"):
        inverted.simulate_totals("greedy", 1, card=Card(), rules=SPRINT)


def test_advice_starts_after_the_first_roll_of_the_rules_own_turn():
    card, dice = Card(rules=Rules(dice=4, rolls=5, boxes=(9, 20))), [1, 2, 3, 4]
    assert inverted.advise(card, dice) == inverted.advise(card, dice, 4)
    assert inverted.advise(card, dice) != inverted.advise(card, dice, 2)
    with pytest.raises(InvalidInput, match="all four dice, not 5"):
        inverted.advise(card, [*dice, 5])
    once = Card(rules=Rules(dice=6, rolls=1, boxes=(9, 20)))
    assert [one.move for one in inverted.advise(once, range(1, 7))] == ["cross 20", "cross 9"]
    with pytest.raises(InvalidInput, match="rerolls"):
        inverted.advise(once, range(1, 7), rerolls=1)


def test_reasons_give_the_figures_of_the_rules():
    low = Rules(bonus=25, boxes=range(1, 6))
    assert "bonus of 25" in reason((2, 3, 5, 5, 6), 1, scored=range(1, 5), rules=low)
    four = Rules(dice=4, boxes=(1, 9))
    assert reason((1, 1, 1, 1), 0, rules=four) == "No roll of four dice makes 1."
    once = reason((1, 1, 1, 1, 2), 0, rules=Rules(rolls=1, boxes=(1, 9)))
    assert "bonus" not in once and "1.5%" in once
    assert move_in_words(Game().play("roll 1 1 1 1 1").legal_moves()[1], (1,) * 6).endswith("six")


@pytest.mark.parametrize("goal", ["master", "grandmaster"])
def test_a_title_is_refused_under_house_rules_and_builds_nothing(goal, started):
    card = Card(rules=Rules(rolls=4))
    with pytest.raises(InvalidInput, match="published rules alone"):
        inverted.outlook(card, goal)
    solutions.prepare(goal, card)
    assert started == []


@pytest.mark.parametrize("rules", [QUICK, SPRINT])
def test_the_short_games_need_no_table(rules, started, empty_home):
    card = Card(rules=rules)
    solutions.prepare("points", card)
    assert solutions.building("points", card) is None
    assert inverted.final_totals(card).mean == approx(inverted.outlook(card))
    assert started == list(empty_home.iterdir()) == []


def test_a_tables_name_carries_its_rules():
    assert storage.path(table_of(Card())).name == "points-v1.table"
    for rules in (*ODD, Rules(dice=6), Rules(rolls=4), Rules(bonus=0), Rules(boxes=range(2, 21))):
        assert storage.read_name(storage.name_of("points", rules)) == ("points", rules)


def fill_the_cache():
    """The first card's table is the one that was used longest ago."""
    cards = [long_card(bonus) for bonus in range(storage.HOUSE_TABLES)]
    for card in cards:
        precompute.build(table_of(card))
        inverted.outlook(card)
    return cards


@pytest.mark.posix
def test_the_house_table_that_was_used_longest_ago_makes_room(empty_home):
    """Windows deletes no file that is mapped, so there it goes at a build after a restart."""
    storage.store("points", np.zeros(2))
    first, _, *rest = fill_the_cache()
    inverted.outlook(first)
    precompute.build(table_of(long_card(99)))
    kept = {"points", *map(table_of, (first, *rest, long_card(99)))}
    assert set(empty_home.glob("*.table")) == set(map(storage.path, kept))


@pytest.mark.posix
def test_no_visitor_gets_a_build_in_the_place_of_a_table_in_use(started, monkeypatch):
    oldest, *_ = fill_the_cache()
    card = long_card(99)
    solutions.prepare("points", card)
    with pytest.raises(storage.TableUnavailable, match=r"all are in use.*--bonus 99"):
        solutions.building("points", card)
    monkeypatch.setattr(builders, "is_under_a_server", lambda: True)
    with pytest.raises(storage.TableUnavailable, match="all are in use"):
        inverted.outlook(card)
    assert started == []

    long_ago = time.time() - storage.IN_USE_FOR - 1
    os.utime(storage.path(table_of(oldest)), (long_ago, long_ago))
    solutions.prepare("points", card)
    assert started == [table_of(card)]


def test_house_tables_are_built_one_at_a_time(empty_home, monkeypatch):
    monkeypatch.setattr(builders, "_spawn", lambda name: pytest.fail(f"{name} was started."))
    with FileLock(storage.lock(table_of(long_card(1)))):
        solutions.prepare("points", long_card(2))
        assert solutions.building("points", long_card(2)) == 0


def test_the_command_builds_the_table_that_its_flags_name(empty_home, capsys):
    card = long_card(30)
    assert cli.main(storage.command(table_of(card)).split()[1:]) == 0
    assert solutions.building("points", card) is None
    assert cli.main(["tables", "master", "--rolls", "4"]) != 0
    assert cli.main(["tables", "--dice", "7"]) != 0
    assert "only one table" in capsys.readouterr().err
