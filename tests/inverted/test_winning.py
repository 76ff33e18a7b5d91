"""Forecasts, advice for winning, and the rival."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest

from oddice import IllegalMove, InvalidInput, inverted
from oddice.chance.percents import percent
from oddice.course.lessons import lesson_6_which_box as which_box
from oddice.games.matches import play_out
from oddice.inverted import QUICK, SPRINT, Card, Game, Rules, forecast, winning
from oddice.inverted.solver import solutions
from oddice.inverted.winning import duel, estimate
from oddice.inverted.winning.duel import DUELS
from tests.helpers.references import VARIANTS
from tests.inverted import duel_oracle

REFERENCE = VARIANTS["duels"]
NAMES = ["Ada", "Ben", "Cy", "Di", "Ed"]


@pytest.fixture(autouse=True)
def nothing_solved():
    DUELS.forget()


def ending(rules, *cards):
    """Each card is given by its open boxes and its crossed-out ones."""
    made = [Card(set(rules.boxes) - left - lost, lost, rules) for left, lost in cards]
    return Game(NAMES[: len(cards)], made)


def played(start, seed=1, level="rival"):
    bots = [inverted.bot(level, seed)] * len(start.players)
    return play_out(start, bots, np.random.default_rng(seed))


def moments(game):
    return [before for before, _ in game.history()]


@pytest.mark.parametrize("case", REFERENCE, ids=range(len(REFERENCE)))
def test_a_duel_has_the_reference_chances_before_and_after_each_move(case):
    game = Game(NAMES[:2], [Card(**card) for card in case["cards"]])
    first = case["first_wins"]
    assert forecast(game).is_exact
    assert dict(forecast(game)) == pytest.approx({"Ada": first, "Ben": 1 - first}, abs=1e-9)
    game = game.play("roll " + " ".join(map(str, case["first_roll"])))
    advice = inverted.advise_to_win(game)
    assert {o.move: o.value for o in advice} == pytest.approx(case["moves"], abs=1e-9)
    assert [o.value for o in advice] == sorted((o.value for o in advice), reverse=True)
    for move, chance in case["moves"].items():
        assert forecast(game.play(move))["Ada"] == pytest.approx(chance, abs=1e-9)


@pytest.mark.parametrize(
    "start",
    [
        ending(Rules(4, 2, 7, [1, 2, 3, 4, 5, 9]), ({5, 9}, set()), ({4, 9}, set())),
        ending(Rules(4, 5, 0, [2, 9, 11]), ({9}, {11}), ({11}, {9})),
        ending(Rules(5, 1, 50, range(5, 16)), ({5, 7}, set()), ({6, 9}, set())),
        ending(Rules(6, 2, 50, [3, 6]), ({6}, set()), ({6}, set())),
    ],
    ids=lambda game: game.rules.describe(),
)
def test_every_moment_of_a_tiny_ending_agrees_with_brute_force(start):
    rules = start.rules.dice, start.rules.rolls, start.rules.bonus
    assert 0.01 < forecast(start)["Ada"] < 0.99
    for game in (m for seed in range(2) for m in moments(played(start, seed, "random"))):
        own, other = ((game.cards[s].scored, game.cards[s].open) for s in (game.seat, ~game.seat))
        if game.awaits_roll:
            right = duel_oracle.turn(own, other, *rules)(game.dice, game.rerolls)
        else:
            after = (forecast(game.play(move))[game.player] for move in game.legal_moves())
            right = max(after)
        assert forecast(game)[game.player] == pytest.approx(float(right), abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        (QUICK, 2),
        (SPRINT, 5),
        (Rules(6, 1, 1000, range(1, 9)), 3),
        (Rules(4, 4, 0, range(1, 8)), 2),
    ],
)
def test_chances_add_up_at_every_moment_and_the_advice_agrees(rules, players):
    finished = played(Game(NAMES[:players], rules=rules), level="random")
    for game in moments(finished):
        chances = forecast(game)
        assert list(chances) == NAMES[:players]
        assert sum(chances.values()) == pytest.approx(1)
        assert all(0 <= chance <= 1 for chance in chances.values())
        assert chances.is_exact == (players == 2 and all(len(c.open) <= 6 for c in game.cards))
        if not game.awaits_roll:
            advice = inverted.advise_to_win(game)
            assert {option.move for option in advice} == set(game.legal_moves())
            assert advice[0].value == pytest.approx(chances[game.player], abs=1e-8)
    assert {name for name, chance in forecast(finished).items() if chance} == set(finished.winners)


def test_a_shared_win_is_split_equally_and_a_lone_player_is_sure():
    game = Game(NAMES[:3], rules=Rules(rolls=1, boxes=[5]))
    for move in ["roll 2 3 5 5 6", "score", "roll 1 1 1 1 1", "cross 5", "roll 2 3 5 5 6", "score"]:
        game = game.play(move)
    assert (forecast(game), forecast(game).is_exact) == ({"Ada": 0.5, "Ben": 0, "Cy": 0.5}, True)
    assert (forecast(Game(["Ada"])), forecast(Game(["Ada"])).is_exact) == ({"Ada": 1}, True)


def test_ties_among_five_are_shared_as_counting_them_would():
    players = np.random.default_rng(1).dirichlet(np.ones(3), 5)
    counted = np.zeros(5)
    for totals in map(np.array, product(range(3), repeat=5)):
        best = totals == totals.max()
        counted += players[range(5), totals].prod() * best / best.sum()
    assert estimate.shares(list(players)) == pytest.approx(counted)


@pytest.mark.parametrize(
    ("left", "lost", "error"),
    [({2, 5, 9, 14, 16}, {20}, 1e-9), ({1, 4, 6, 9, 12, 13, 15, 17}, {19, 20}, 0.15)],
)
def test_estimated_totals_have_the_solvers_mean_and_nearly_its_shape(left, lost, error):
    card = ending(Rules(), (left, lost)).card
    chances, right = estimate.totals(card), np.zeros(361)
    for total, chance in inverted.final_totals(card).items():
        right[total] = chance
    assert chances @ np.arange(361) == pytest.approx(inverted.outlook(card), abs=0.01)
    assert abs((chances - right).cumsum()).max() < error


def test_an_estimate_is_labelled_even_handed_and_the_same_every_time():
    game = Game(NAMES[:2], rules=QUICK)
    assert forecast(game).describe() == "Estimated chances of winning: Ada 50% and Ben 50%."
    game = game.roll(1)
    first = forecast(game)
    for kept in (estimate.totals, estimate.totals_after):
        kept.cache_clear()
    assert forecast(game) == first


def test_a_forecast_draws_names_as_text_and_makes_a_frame():
    chances = forecast(Game(["<b>Ada", "Ben"], rules=Rules(boxes=[9])))
    words = list(ElementTree.fromstring(chances.svg()).itertext())
    assert words[1:] == ["Exact chances of winning", "<b>Ada", "50.0%", "Ben", "50.0%"]
    assert "<img" in chances._repr_html_()
    assert list(chances.to_frame()) == ["player", "chance", "is_exact"]


def test_a_page_gets_an_estimate_until_the_slices_have_solved_the_ending():
    game = Game(NAMES[:2], rules=SPRINT)
    assert winning.has_work(game)
    assert winning.work_on(game, 0)
    assert not winning.forecast_now(game).is_exact
    while winning.work_on(game, 0):
        pass
    assert winning.forecast_now(game).is_exact
    assert not any(map(winning.has_work, moments(played(game, level="random"))))


def test_a_page_gets_no_estimate_while_the_table_is_missing(monkeypatch):
    monkeypatch.setattr(solutions, "building", lambda name, card: 0.5)
    assert winning.forecast_now(Game(NAMES[:2])) is None


def test_one_solve_serves_a_whole_games_turns(monkeypatch):
    game, solves = played(Game(NAMES[:2], rules=SPRINT), level="random"), []
    begin = duel.Duel
    monkeypatch.setattr(duel, "Duel", lambda cards: solves.append(cards) or begin(cards))
    chances = [forecast(moment) for moment in winning.turns(game)]
    assert (len(chances), len(solves), chances[-1]) == (11, 1, forecast(game))


def test_a_solve_is_not_reused_for_another_lead_or_other_rules_and_few_are_kept(monkeypatch):
    monkeypatch.setattr(duel, "KEPT", 2)
    games = [
        ending(Rules(rolls=rolls, boxes=[1, 7, 9]), ({7, 9}, lost), ({7, 9}, set()))
        for rolls in (2, 3)
        for lost in (set(), {1})
    ]
    assert len({round(forecast(game)["Ada"], 6) for game in games}) == 4
    assert [winning.has_work(game) for game in games] == [True, True, False, False]


def test_threads_that_share_a_solve_all_get_its_answer():
    case = REFERENCE[11]
    game = Game(NAMES[:2], [Card(**card) for card in case["cards"]])
    with ThreadPoolExecutor(4) as pool:
        chances = [each["Ada"] for each in pool.map(forecast, [game] * 4)]
    assert chances == pytest.approx([case["first_wins"]] * 4, abs=1e-9)


ONE_ROLL = Rules(rolls=1, boxes=[3, 5, 9, 10, 13, 15, 19, 20])


def must_cross(ada, ben, choice):
    """Ada has missed, and each has scored these boxes. Ben has next to no chance of more."""
    lost = set(ONE_ROLL.boxes)
    game = ending(ONE_ROLL, (choice, lost - choice - ada), ({19, 20}, lost - {19, 20} - ben))
    return game.play("roll 1 1 1 1 2")


@pytest.mark.parametrize(("ben", "move"), [({3}, "cross 13"), ({10}, "cross 5")])
def test_the_rival_agrees_with_lesson_6(ben, move):
    game = must_cross(set(), ben, {5, 13})
    best = inverted.advise_to_win(game)[0]
    assert (inverted.bot("rival")(game), inverted.optimal(game)) == (move, "cross 5")
    assert percent(best.value) in which_box.TO_WIN.solution


def test_the_one_behind_is_told_of_spread():
    # Of 7,776 rolls, 360 make 13 and 930 make 9. So the boxes are worth 0.60 and 1.08.
    assert winning.reason(must_cross(set(), {10}, {9, 13})) == (
        "“Cross out 9” wins 4.6% of the time. “Cross out 13” is best for points, by 0.47 points on"
        " average, but wins 0% of the time. You are on course to finish about 9 points behind Ben,"
        " so you need spread: this move gives up points on average for a better chance of a high"
        " total."
    )


def test_the_one_ahead_is_told_of_safety():
    game = ending(Rules(rolls=2, boxes=[3, 4, 6, 9, 19]), ({3, 9}, {6, 19}), ({6, 19}, {3, 4, 9}))
    game = game.play("roll 3 3 4 5 6")
    sure, greedy = (forecast(game.play(move))["Ada"] for move in ("score", inverted.optimal(game)))
    words = winning.reason(game)
    assert words.startswith(f"“Score 3” wins {percent(sure)} of the time.")
    assert f"but wins {percent(greedy)} of the time" in words
    assert "about 8 points ahead of Ben, so you need safety" in words


def test_no_reason_is_given_that_the_moves_do_not_bear_out():
    assert winning.reason(must_cross(set(), {10}, {5, 13})) == ""
    assert winning.reason(Game(NAMES[:2])) == ""
    words = winning.reason(must_cross(set(), {3}, {5, 13}))
    assert words.startswith("“Cross out 13” wins 7.7% of the time.")
    assert words.endswith("how often you finish ahead of Ben, and not by how much.")


def test_where_the_game_is_decided_the_rival_plays_for_points():
    game = ending(QUICK, ({7, 9}, {6, 15}), ({7, 9}, set())).play("roll 1 1 2 5 6")
    advice = inverted.advise_to_win(game)
    assert {option.value for option in advice} == {0}
    assert [o.move for o in advice] == [o.move for o in inverted.advise(game.card, game.dice)]


def test_in_a_tournament_the_rival_sees_the_others_and_takes_turns_to_start():
    seats = []

    def watcher(game):
        seats.append((game.seat, len(game.players)))
        return inverted.greedy(game)

    result = inverted.tournament(["rival", watcher], 2, seed=1, rules=SPRINT)
    assert list(dict.fromkeys(seats)) == [(1, 2), (0, 2)]
    assert result.win_rate("rival")[0] + result.win_rate("watcher")[0] == 1
    alone = (inverted.simulate_totals(level, 5, 1, rules=SPRINT) for level in ("rival", "optimal"))
    assert np.array_equal(*alone)
    assert inverted.tournament(games=1, rules=SPRINT).strategies == ("random", "greedy", "optimal")
    with pytest.raises(InvalidInput, match="seats 5, not 6"):
        inverted.tournament(["rival"] * 6, 1)


def test_bad_input_is_refused_by_name():
    for function in (forecast, inverted.advise_to_win, winning.reason, winning.forecast_now):
        with pytest.raises(InvalidInput, match="Give a game of Inverted Dice"):
            function(Card())
    with pytest.raises((IllegalMove, InvalidInput), match="roll"):
        inverted.advise_to_win(Game(NAMES[:2]))
