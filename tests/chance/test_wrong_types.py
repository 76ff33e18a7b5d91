"""Every argument of the public functions, given each kind of wrong value."""

import json
import tracemalloc

import numpy as np
import pytest
from matplotlib.figure import Figure

import oddice
from oddice import OddiceError, inverted
from oddice.inverted.odds.rolling import results_of

D6 = oddice.die(6)
CARD = inverted.Card(scored=range(1, 20))
GAME = inverted.Game(["Ada"], [CARD]).play("roll 1 2 3 4 5")
REVIEW = inverted.review(GAME)
AX = Figure().subplots()
SIZE = {"dice": 2, "sides": 2, "weights": [1, 2]}
ROLLS = {"rolls": 2, "seed": 1, **SIZE}
GAMES = {"strategy": "greedy", "games": 1, "seed": 1, "card": CARD, "workers": 1}
WORDS = oddice.Distribution({"red": 2, "blue": 1})
SPACE = oddice.Space(D6, times=2)
TOTAL = SPACE.sum()
SEVEN = TOTAL == 7
WAIT = SEVEN.wait()
CALLS = [
    (oddice.Distribution, {"ways": {1: 1}, "name": "Face"}),
    (oddice.Roll, {"faces": [1], "sides": 6}),
    (oddice.Roll.parse, {"text": "1"}),
    (oddice.die, {"sides": 6}),
    (oddice.roll, {"dice": 1, "sides": 6, "seed": 1}),
    (oddice.load_game, {"text": GAME.to_json()}),
    (D6.exactly, {"result": 1}),
    (D6.at_least, {"result": 1}),
    (D6.at_most, {"result": 1}),
    (D6.chance_of, {"results": [1]}),
    (D6.given, {"results": [1]}),
    (D6.beats, {"other": 1}),
    (D6.ties, {"other": 1}),
    (D6.map, {"function": abs}),
    (D6.quantile, {"share": 0.5}),
    (D6.sample, {"n": 1, "seed": 1}),
    (D6.fit, {"counts": dict.fromkeys(D6, 9)}),
    (D6.svg, {"highlight": 1}),
    (D6.plot, {"ax": AX, "observed": [1]}),
    (WORDS.fit, {"counts": dict.fromkeys(WORDS, 9)}),
    (WORDS.plot, {"ax": Figure().subplots()}),
    (lambda part, times: oddice.Space(part, times=times), {"part": D6, "times": 2}),
    (oddice.Space.draw, {"bag": [1, 2], "n": 1}),
    (SPACE.then, {"part": lambda *_: D6}),
    (SPACE.map, {"function": sum}),
    (SPACE.highest, {"n": 1}),
    (SPACE.lowest, {"n": 1}),
    (lambda values: SPACE.count(values), {"values": 6}),
    (SPACE.sample, {"n": 1, "seed": 1}),
    (TOTAL.given, {"condition": SEVEN}),
    (TOTAL.isin, {"values": [7]}),
    (TOTAL.named, {"name": "it"}),
    (TOTAL.plot, {"ax": AX, "highlight": 7}),
    (SEVEN.given, {"condition": SEVEN}),
    (SEVEN.independent_of, {"other": SEVEN}),
    (SEVEN.times, {"trials": 2}),
    (SEVEN.named, {"name": "it"}),
    (SEVEN.plot, {"ax": Figure().subplots()}),
    (WAIT.exactly, {"trials": 1}),
    (WAIT.at_least, {"trials": 1}),
    (WAIT.at_most, {"trials": 1}),
    (WAIT.plot, {"ax": AX}),
    (oddice.joint, {"first": TOTAL, "second": SPACE[0]}),
    (oddice.joint(TOTAL, SPACE[0]).plot, {"ax": AX}),
    (inverted.Rules, {"dice": 4, "rolls": 2, "bonus": 0, "boxes": [3]}),
    (inverted.forecast, {"game": GAME}),
    (inverted.advise_to_win, {"game": GAME}),
    (inverted.Card, {"scored": [1], "crossed": [2], "rules": inverted.PUBLISHED}),
    (CARD.score, {"box": 20}),
    (CARD.cross, {"box": 20}),
    (CARD.state, {"box": 20}),
    (inverted.Game, {"players": ["Ada"], "cards": [CARD]}),
    (GAME.play, {"move": "keep 1"}),
    (GAME.at, {"moves": 0}),
    (GAME.at(0).roll, {"rng": 1}),
    (GAME.with_options, {"seat": 0, "computer": "greedy"}),
    (inverted.advise, {"card": CARD, "dice": [1] * 5, "rerolls": 1, "goal": "points"}),
    (inverted.policy, {"card": CARD, "goal": "points"}),
    (inverted.guide, {}),
    (inverted.outlook, {"card": CARD, "goal": "points"}),
    (inverted.bot, {"level": "random", "seed": 1}),
    (inverted.bot("random"), {"game": GAME}),
    (inverted.greedy, {"game": GAME}),
    (inverted.optimal, {"game": GAME}),
    (inverted.review, {"game": GAME}),
    (REVIEW.to_frame, {"by": "move"}),
    (REVIEW[0].worst, {"count": 1}),
    (inverted.final_totals, {"card": CARD}),
    (inverted.chance_to_hit, {"boxes": [1], "rolls": 1}),
    (inverted.distribution, {**SIZE, "keep": [1]}),
    (inverted.sum_distribution, {**SIZE, "keep": [1]}),
    (inverted.ways_to_roll, {"result": 1, **SIZE, "limit": 1}),
    (inverted.ways_to_show, {"faces": 1, "dice": 2, "spare": 1}),
    (inverted.explain, {"dice": [1], "sides": 6}),
    (inverted.score, {"dice": [1], "sides": 6}),
    (inverted.roll_faces, ROLLS),
    (inverted.simulate, ROLLS),
    (inverted.simulate_rolls, ROLLS),
    (inverted.simulate_totals, GAMES),
    (inverted.simulate_games, GAMES),
    (inverted.tournament, {"strategies": ["random"], "games": 1, "seed": 1, "workers": 1}),
]
WRONG = {
    "nothing": None,
    "text": "3",
    "blank": "",
    "decimal": 2.5,
    "nan": float("nan"),
    "texts": ["3"],
    "nested": [[None]],
    "array": np.array([["a", "b"]]),
    "object": object(),
}
OPTIONAL = {"seed", "rng", "weights", "n", "highlight", "ax", "observed", "cards", "computer"}
OPTIONAL |= {"rerolls", "rules"}
FINE = {
    "text": {"name", "text", "computer"},
    "blank": {"name", "computer"},
    "decimal": {"result", "results", "other", "highlight", "values"},
    "texts": {"players"},
}


@pytest.mark.parametrize(("function", "good"), CALLS, ids=[f.__qualname__ for f, _ in CALLS])
def test_a_wrong_type_is_refused_in_words(function, good):
    function(**good)
    let_through = []
    for name in good:
        for kind, value in WRONG.items():
            takes_a_rolls_own = name == "sides" and function in (inverted.explain, inverted.score)
            is_default = value is None and (name in OPTIONAL or name == "card" or takes_a_rolls_own)
            if is_default or name in FINE.get(kind, ()):
                continue
            try:
                function(**good | {name: value})
                let_through.append((name, kind, "accepted"))
            except OddiceError:
                pass
            except Exception as error:
                let_through.append((name, kind, repr(error)))
    assert let_through == []


def test_the_table_has_every_function_of_inverted_dice():
    functions = {name for name in inverted.__all__ if callable(getattr(inverted, name))}
    assert functions <= {function.__name__ for function, _ in CALLS}


@pytest.mark.parametrize("function", [oddice.read_rolls, oddice.join_room])
@pytest.mark.parametrize("value", [None, 3, ["a"], b"a"])
def test_a_path_or_a_link_must_be_text(function, value):
    with pytest.raises(OddiceError):
        function(value)


def test_input_past_a_limit_is_refused_and_not_cut_short():
    with pytest.raises(OddiceError, match="1,000"):
        inverted.ways_to_show(10**5, 10**5)
    with pytest.raises(OddiceError, match="1,000"):
        oddice.Roll.parse("1" * 1001)


def test_any_number_can_be_held_against_a_result():
    assert (D6.exactly(2.5), D6.at_least(-np.inf), D6.at_most(np.float32(6.5))) == (0, 1, 1)


def test_every_option_that_is_taken_loads_again():
    game = GAME.with_options(0, a="Łukasz", b=np.int64(3), c=True)
    assert oddice.load_game(game.to_json()).options[0] == {"a": "Łukasz", "b": 3, "c": True}
    for options in ({"a": "two\nlines"}, {"a\n": 1}, {"a": 10**5000}):
        with pytest.raises(OddiceError):
            GAME.with_options(0, **options)


def test_many_sides_take_no_more_memory_than_a_batch():
    faces = inverted.roll_faces(200_000, 1, dice=1, sides=100)
    tracemalloc.start()
    results = results_of(faces, 100)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (results == 5050 - faces[:, 0]).all()
    assert peak < 20_000_000


@pytest.mark.parametrize("encoding", ["cp1252", "ascii", "utf-8"])
def test_a_save_can_be_written_in_any_encoding(encoding):
    game = inverted.Game(["Łukasz", "Zoë 🎲"])
    assert oddice.load_game(game.to_json().encode(encoding)) == game


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_a_save_with_unescaped_letters_opens(encoding):
    text = json.dumps(json.loads(inverted.Game(["Zoë"]).to_json()), ensure_ascii=False)
    assert oddice.load_game(text.encode(encoding)).players == ("Zoë",)
