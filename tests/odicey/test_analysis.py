import random
from fractions import Fraction
from functools import reduce
from itertools import permutations, product

import numpy as np
import pytest

from oddice import odicey
from oddice.games.matches import play_out
from oddice.odicey import CELLS, LINES, Game, Position
from oddice.odicey.gifts import endings, gift, placed
from oddice.odicey.puzzles import CHANCE, PICK, WIN, puzzles
from tests.helpers.games import RUNS, random_position, turn_endings

GAP = "r1b2r3.b5/...../...../...../..w1.. red normal"


def brute_force(position, pick):
    values = {cell: die.value for cell, die in position.sea.items() if cell not in pick}

    def wins(placed):
        return any(tuple(map(placed.get, line)) in RUNS for line in LINES)

    spots = list(permutations(set(CELLS) - set(values), 2))
    rolls = product(range(1, 7), repeat=2)
    return Fraction(sum(any(wins(values | {p: a, q: b}) for p, q in spots) for a, b in rolls), 36)


@pytest.mark.parametrize("seed", range(15))
def test_win_chances_match_brute_force(seed):
    position = random_position(seed)
    chances = position.win_chances()
    for pick in [max(chances, key=chances.get), *random.Random(seed).sample(list(chances), 3)]:
        assert position.win_chance(pick) == chances[pick] == brute_force(position, pick)
    assert position.best_chance() == max(chances.values())


def test_the_grid_says_where_the_winning_dice_go():
    wins = Position.parse("r2.b4.r6/...../...../...../..w1.. red normal").win_grid("port port").wins
    assert wins == dict.fromkeys([(3, 5), (5, 3)], (("b1", 3), ("d1", 5)))


@pytest.mark.parametrize("level", ["random", "careful", "expert"])
def test_bots_finish_every_kind_of_turn_and_take_their_wins(level):
    strategy, rng = odicey.bot(level, seed=1), np.random.default_rng(1)
    full = "r6b4b6r6b5/b4b5b2r4r3/r4b1b3w6r3/b1b1r6r1r3/r3b6r3r6b4 red zeus"
    for position in [None, full, *map(random_position, range(15))]:
        game = play_out(
            Game(position=position), [strategy] * 2, rng, lambda game: game.side == "blue"
        )
        for before, move in game.history():
            if move.verb == "roll" and before.pick and level != "random":
                could_win = move.values in before.position.win_grid(before.pick).wins
                last_roll = "roll" not in [m.verb for m in game.moves[len(before.moves) + 1 :]]
                assert could_win == (game.is_over and last_roll)
            if level == "careful" and not before.awaits_roll:
                assert move.verb == "pick" or (
                    move.verb == "place" and move.words[1] not in before.sea
                )


@pytest.mark.parametrize("seed", range(12))
def test_careful_takes_the_best_chance_and_leaves_the_least(seed):
    careful, position = odicey.bot("careful", seed), random_position(seed)
    game = Game(position=position)
    game = game.play(careful(game))
    best = [
        pick for pick, chance in position.win_chances().items() if chance == position.best_chance()
    ]
    assert game.pick in best
    assert game.pick.count("port") == max(pick.count("port") for pick in best)
    rolled = game = game.roll(seed)
    while game.phase == "place":
        game = game.play(careful(game))
    seas = (placed(rolled.sea, rolled.hand, cells) for cells in endings(rolled.sea, rolled.hand))
    assert game.is_over or gift(game.sea, "red") == min(gift(sea, "red") for sea in seas)


def test_the_expert_switches_to_take_control_and_removes_a_threat():
    expert = odicey.bot("expert")
    game = (
        Game(position="r5r5b2r5r5/...../..w1../...../..... red normal")
        .play("pick port port")
        .play("roll 2 6")
    )
    assert expert(game) == "place r2 c1"
    game = Game(position="b5b5b5b5b1/b3b3b3b3b2/..w6../...../..... red athena")
    assert expert(game).verb == "remove"


def test_the_levels_are_in_order_and_long_games_are_unfinished():
    assert odicey.tournament(["careful", "random"], 6, seed=1).win_rate("careful").value >= 0.9
    assert odicey.tournament(["expert", "careful"], 4, seed=1).win_rate("expert").value >= 0.75
    stopped = odicey.tournament(["random", "random"], 4, seed=1, max_turns=2)
    games = stopped.games()
    assert (stopped.unfinished, games["win"].isna().all(), set(games["turns"])) == (4, True, {2})
    assert list(games["first"][::2]) == [True, False] * 2


def test_hints_name_an_idea_only_where_it_applies():
    assert odicey.hints(Game(position="w1..../...../...../...../..... red normal"))[0].ideas == ()
    hints = odicey.hints(Game(position="r1b2r3r6b5/...../b6.r6b6r6/...../..w1.. red normal"), 5)
    forks = {hint.move: hint.reason[:5] for hint in hints if "Forks" in hint.ideas}
    assert (forks["pick d1 port"], "pick port port" in forks) == ("20/36", False)
    block = odicey.hints(Game(position=GAP).play("pick port port").play("roll 6 5"))[0]
    assert block.move.endswith("d1")
    assert "Blocks" in block.ideas


@pytest.mark.parametrize(("roll", "slip"), [("4 6", "Missed a win"), ("3 6", "Gave away 11/36")])
def test_the_review_finds_a_slip_and_where_to_retry_it(roll, slip):
    moves = ["pick port port", f"roll {roll}", f"place r{roll[0]} a3", "place r6 b4"]
    (turn,) = odicey.review(reduce(Game.play, moves, Game(position=GAP)))
    assert (turn.chance, turn.slip[: len(slip)], len(turn.retry.hand)) == (
        Fraction(11, 36),
        slip,
        2,
    )


def solutions(puzzle):
    """Every right answer: the lines that win, a pick, a chance, or the sea to leave."""
    game, position = puzzle.game, puzzle.game.start
    if puzzle.kind == CHANCE:
        return {str(position.win_chance(game.pick))}
    if puzzle.kind == PICK:
        chances = position.win_chances()
        return {" ".join(pick) for pick in chances if chances[pick] == max(chances.values())}
    ends = turn_endings(game)
    if puzzle.kind == WIN:
        return {" ".join(line) for end in ends for line in end.winning_lines()}
    return {str(end.sea) for end in ends if not gift(end.sea, game.side)}


@pytest.mark.parametrize("puzzle", puzzles())
def test_a_puzzle_has_just_its_one_answer(puzzle):
    assert solutions(puzzle) == {puzzle.answer}
    if puzzle.game.hand:
        assert len(turn_endings(puzzle.game)) > 2


def test_there_are_twenty_puzzles_of_every_kind_and_grade():
    assert len({puzzle.position for puzzle in puzzles()}) >= 20
    assert len({(puzzle.kind, puzzle.grade) for puzzle in puzzles()}) == 12
