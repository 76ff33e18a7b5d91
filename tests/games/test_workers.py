import random
import subprocess
import sys
import threading
import traceback
from functools import cache, partial
from random import choice

import numpy as np
import psutil
import pytest

from oddice import InvalidInput, OddiceError, inverted, odicey
from oddice.games import workers as sharing
from oddice.games.matches import StrategyError
from oddice.games.series import play_series

SHORT = inverted.Rules(boxes=[5, 9, 12])
BLUE_TO_WIN = "r1r2b3w4./...../...../...../b6.... blue normal"
RNG, CARD = np.random.default_rng(), inverted.Card(rules=SHORT)


def any_move(below):
    return lambda game: game.legal_moves()[below(len(game.legal_moves()))]


@cache
def factorial(n):
    return n * factorial(n - 1) if n else 1


class Gambler:
    def __init__(self):
        self.own, self.old = random.Random(), np.random.RandomState()

    def __call__(self, game):
        return self.own.choice(self.old.permutation(game.legal_moves()).tolist())


def of_every_kind():
    return {
        "a seeded bot": inverted.bot("random", seed=1),
        "an unseeded bot": inverted.bot("random"),
        "a level": "greedy",
        "a closure": any_move(np.random.default_rng().integers),
        "a global generator": lambda game: any_move(RNG.integers)(game),
        "random, both ways": lambda game: choice(random.sample(game.legal_moves(), 1) * 2),
        "np.random": lambda game: any_move(np.random.randint)(game),
        "an object": Gambler(),
        "a partial": partial(Gambler.__call__, Gambler()),
        "caches": lambda game: game.legal_moves()[-factorial(len(CARD.open) - 2) + CARD.total],
    }


@pytest.fixture
def one_worker_here(monkeypatch):
    """A worker's own code without the cost of a process. It takes the batches last first."""

    def gather(parcel, games, workers):
        monkeypatch.setattr(sharing, "_parcel", parcel)
        sharing._unpacked.cache_clear()
        batches = [*sharing._batches(games, workers)][::-1]
        return [one for batch in [*map(sharing._play, batches)][::-1] for one in batch]

    monkeypatch.setattr(sharing, "_gather", gather)


def test_the_seed_alone_decides_whatever_chance_a_strategy_uses(one_worker_here):
    play = partial(inverted.tournament, games=4, rules=SHORT)
    strategies = of_every_kind()
    shared = play(strategies, seed=1, workers=2).results
    assert play(strategies, seed=1).results == shared == play(of_every_kind(), seed=1).results
    assert play(strategies, seed=2).results != shared


def test_a_bot_chooses_afresh_in_each_game_and_generators_are_left_as_they_were():
    own, seen = np.random.default_rng(1), []

    def play(number, dice):
        seen.extend([own.random(), random.random(), np.random.random(), dice.random()])

    before = random.getstate(), np.random.get_state()[1].tolist()
    play_series(play, 3, np.random.default_rng(1), 1)
    assert len(set(seen)) == 12
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before
    assert own.random() == np.random.default_rng(1).random()


def test_games_at_one_table_and_games_alone_are_shared_too(one_worker_here):
    for play in (
        lambda **how: inverted.tournament(["rival", "random"], 2, 1, rules=SHORT, **how).results,
        lambda **how: list(inverted.simulate_games(Gambler(), 3, 1, rules=SHORT, **how)["total"]),
    ):
        sharing._unpacked.cache_clear()
        assert play(workers=2) == play()
        assert sharing._unpacked.cache_info().currsize == 1


def test_a_strategy_that_remembers_plays_its_games_in_order(one_worker_here):
    def played(**how):
        seen = []

        def learner(game):
            seen.append(game.dice)
            return game.legal_moves()[len(seen) % len(game.legal_moves())]

        return inverted.simulate_totals(learner, 4, 1, rules=SHORT, **how).tolist(), seen

    with pytest.warns(UserWarning, match="in order, without workers") as caught:
        assert played(workers=2) == played()
    assert caught[0].filename == __file__


def test_a_strategys_error_has_its_line_and_its_position(one_worker_here):
    def faulty(game):
        return 1 / 0

    with pytest.raises(StrategyError, match=r"(?s)faulty.*ZeroDivisionError.*position") as caught:
        odicey.tournament([faulty, faulty], 2, 1, position=BLUE_TO_WIN, workers=2)
    assert str(caught.value.game.position) == BLUE_TO_WIN
    assert traceback.extract_tb(caught.value.__cause__.__traceback__)[-1].line == "return 1 / 0"


def test_an_error_that_only_a_worker_meets_is_passed_on(one_worker_here):
    original = id(RNG)

    def homesick(game):
        assert id(RNG) == original, "far from home"
        return game.legal_moves()[0]

    with pytest.raises(OddiceError, match=r"(?s)only in a worker.*far from home"):
        inverted.simulate_totals(homesick, 2, rules=SHORT, workers=2)


def test_what_cannot_be_copied_is_refused_for_workers_alone():
    lock = threading.Lock()
    play = partial(inverted.simulate_totals, lambda game: lock and inverted.greedy(game), 2)
    assert len(play(rules=SHORT)) == 2
    with pytest.raises(InvalidInput, match=r"can't be copied.*lock.*workers=1"):
        play(rules=SHORT, workers=2)


@pytest.mark.parametrize("game", [inverted, odicey])
@pytest.mark.parametrize("workers", [0, -1, 1.5, "2", True, None])
def test_workers_are_a_whole_number(game, workers):
    with pytest.raises(InvalidInput, match="number of workers must be a whole number from 1"):
        game.tournament(["random", "random"], 1, workers=workers)


def test_the_strategies_take_turns_at_the_side_to_move_in_a_position():
    sides, careful = [], odicey.bot("careful")

    def watcher(game):
        sides.append(game.side)
        return careful(game)

    certain = "b1b1b1b1./r2r3r4w6./...../...../..... blue normal"
    result = odicey.tournament([watcher, "careful"], 12, 1, position=certain, max_turns=1)
    games = result.games()
    assert list(games["first"][:4]) == [True, False, False, True]
    assert set(sides) == {odicey.Position.parse(certain).side}
    assert result.first_win_rate().value == 1
    assert set(games[~games["first"]]["win"].dropna()) == {0}
    with pytest.raises(InvalidInput, match="already complete"):
        odicey.tournament(position="b1b1b1b1b1/r2r3r4w6./...../...../..... red normal")
    with pytest.raises(InvalidInput, match="Only a tournament of Odicey"):
        inverted.tournament(["random"], 1).first_win_rate()


def test_an_interrupt_ends_the_workers(monkeypatch):
    before, started = set(psutil.Process().children()), []

    def interrupt(batch):
        children = set(psutil.Process().children()) - before
        started.extend(one for one in children if "resource_tracker" not in str(one.cmdline()))
        raise KeyboardInterrupt

    monkeypatch.setattr("concurrent.futures.Future.result", interrupt)
    with pytest.raises(KeyboardInterrupt):
        odicey.tournament(games=100_000, workers=2)
    assert started and not any(one.is_running() for one in started)


SCRIPT = """
import os, functools, threadpoolctl, mine
from oddice import odicey

print("once")
here = os.getpid()
mine.level = "careful"

@functools.cache
def is_ready():
    threads = {pool["num_threads"] for pool in threadpoolctl.threadpool_info()}
    return os.getpid() == here or threads <= {1}

players = [lambda game: is_ready() and mine.play(game), "random"]
one, two = (odicey.tournament(players, 4, 1, max_turns=20, workers=n).results for n in (1, 2))
print(one == two)
"""
MINE = """
from oddice import odicey
bots, level = {"careful": odicey.bot("careful")}, "stale"
play = lambda game: bots[level](game)
"""


def test_a_script_needs_no_main_guard_and_its_modules_go_as_they_are_now(tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, "-W", "error::UserWarning", tmp_path / "script.py"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout.split() == ["once", "True"], done.stderr


def test_a_strategy_that_tries_out_rolls_repeats_too(one_worker_here):
    tried = []

    def imagines(game):
        moves = game.legal_moves()
        return moves[sum(inverted.Game(["Ada"]).roll().dice) % len(moves)]

    def play(number, dice):
        tried.extend(inverted.roll_faces(9).tobytes() for _ in range(2))

    for strategy in (imagines, lambda game: inverted.bot("random")(game)):
        totals = partial(inverted.simulate_totals, strategy, 8, 1, rules=SHORT)
        assert list(totals()) == list(totals()) == list(totals(workers=2))
    for _ in range(2):
        play_series(play, 2, np.random.default_rng(1), 1)
        play(None, None)
    assert tried[:4] == tried[6:10] and len(set(tried)) == 8


def test_an_answer_that_is_no_text_is_shown_a_legal_move():
    with pytest.raises(StrategyError, match=r'text, such as "pick a5 c1"\.'):
        odicey.tournament([lambda game: None] * 2, 1, position=BLUE_TO_WIN)


def test_a_tournament_with_no_finished_game_claims_no_rate():
    result = odicey.tournament(["random", "random"], 2, 1, max_turns=1)
    assert repr(result) == "<Tournament: 2 unfinished>"
