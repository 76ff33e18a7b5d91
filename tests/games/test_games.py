"""What holds for both games."""

import json
import random
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import oddice
from oddice import IllegalMove, InvalidSave, inverted, load_game, odicey
from oddice.games.table import Table
from tests.helpers.paths import FIXTURES, ROOT

NAME = "<b>Zoë</b> & 李"
SAVE = inverted.Game([NAME]).roll(1).to_json()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("start", [inverted.Game(["A", "B"]), odicey.Game(["A", "B"], ["C", "D"])])
def test_random_games_keep_the_invariants(start, seed):
    game, rng = start, random.Random(seed)
    while not game.is_over and len(game.moves) < 400:
        moves = game.legal_moves()
        assert (bool(moves), len(set(moves)), game.winners) == (
            not game.awaits_roll,
            len(moves),
            (),
        )
        game = game.play(rng.choice(moves)) if moves else game.roll(seed)
        if isinstance(game, odicey.Game):
            colours = [die.colour for die in (*game.sea.values(), *game.hand)] + list(game.lifted)
            assert len(colours) + game.port("red") + game.port("blue") == 25
            assert min(game.port("red"), game.port("blue")) >= 0
            assert colours.count("white") == 1
        else:
            turns = sum(move.verb in ("score", "cross") for move in game.moves)
            assert sum(len(card.scored | card.crossed) for card in game.cards) == turns
    again = load_game(game.to_json())
    assert (again, again.random_rolls, again.to_json()) == (game, game.random_rolls, game.to_json())
    assert start.moves == ()


def test_a_seed_gives_the_same_dice_again_but_new_ones_in_a_loop():
    game = inverted.Game().roll(5)
    assert game == inverted.Game().roll(5)
    assert game.play("keep").roll(5).moves[-1] != game.moves[-1]


def test_version_1_saves_open_whole():
    game = load_game((FIXTURES / "inverted-dice-v1.json").read_bytes())
    assert (game.id, game.players, game.options[1], game.random_rolls) == (
        "fixture1",
        ("Zoë", "李"),
        {"computer": "greedy"},
        {2},
    )
    assert (game.cards[0], game.dice_to_roll) == (inverted.Card({1, 2, 5}, {20}), 5)
    game = load_game((FIXTURES / "odicey-v1.json").read_bytes())
    assert (game.player, game.blue, str(game.sea)) == (
        "Ben",
        ("Ben", "Cy"),
        "r1r2b3w4./b3..../...../...../.....",
    )


def test_the_example_games_and_positions_open():
    assert [load_game(path.read_bytes()).is_over for path in ROOT.glob("data/games/*")] == [
        True,
        True,
    ]
    lines = (ROOT / "data/positions/examples.txt").read_text().splitlines()
    assert [str(odicey.Position.parse(line)) for line in lines] == lines


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAVE[:-5], "cut short"),
        ("[" * 100_000, "cut short"),
        (" " * 2_000_000, "too big"),
        ("{}", "not a game"),
        (SAVE.replace('"version": 1', '"version": 3'), "newer"),
        (SAVE[:-2] + ', "cross 1"]}', 'Move 2, "cross 1", is illegal'),
    ],
    ids=range(6),
)
def test_a_bad_save_names_its_cause(text, cause):
    with pytest.raises(InvalidSave, match=cause):
        load_game(text)


@pytest.mark.parametrize("junk", [7.5, "x", [[]], {"cards": 3}])
@pytest.mark.parametrize("field", ["version", "game", "seats", "start", "moves"])
def test_any_damaged_field_is_refused(field, junk):
    with pytest.raises(InvalidSave):
        load_game(json.dumps(json.loads(SAVE) | {field: junk}))


def test_undo_takes_back_decisions_and_typed_dice_but_no_random_roll():
    table = Table(inverted.Game(), 1)
    table.roll()
    table.play("keep")
    table.play("roll 1 1 1 1 1")
    assert table.undo() and table.undo()
    with pytest.raises(IllegalMove, match="random roll"):
        table.undo()
    assert len(table.game.moves) == 1


def test_a_request_for_an_old_revision_is_dropped():
    table = Table(inverted.Game(), 1)
    assert [table.roll(0), table.play("score", 0), len(table.game.moves)] == [True, False, 1]


@pytest.mark.parametrize(
    "value",
    [
        oddice.roll(seed=1),
        inverted.explain([2, 3, 5]),
        inverted.Card({1}, {2}),
        load_game(SAVE),
        inverted.distribution(),
        odicey.Position(),
        odicey.Game([NAME]).roll(1),
    ],
    ids=lambda value: type(value).__name__,
)
def test_values_draw_and_describe_themselves(value):
    assert ElementTree.fromstring(value._repr_svg_()).get("aria-label") == value.describe()
    assert value._repr_html_().startswith('<img src="data:image/svg+xml')
    assert "<b>" not in value._repr_svg_() + value._repr_html_()


def test_importing_oddice_loads_no_heavy_library():
    code = (
        "import sys, oddice; print({'pandas', 'matplotlib', 'ipywidgets', 'anywidget',"
        " 'sqlalchemy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
