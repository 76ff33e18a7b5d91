from functools import reduce

import pytest

from oddice import IllegalMove, InvalidInput
from oddice.odicey import Game, Position

MIDDLE = "r1b2.../.w4.../..b4../...r3./b6.... red normal"
OPENING = ["roll 2 2 5", "place r2 a1", "place r2 b1", "place w5 c3"]


def played(*moves, start=MIDDLE, **teams):
    return reduce(Game.play, moves, Game(position=start, **teams))


def double(value, **teams):
    return played(
        "pick port port",
        f"roll {value} {value}",
        f"place r{value} e1",
        f"place r{value} e2",
        **teams,
    )


@pytest.mark.parametrize(
    ("row", "wins"),
    [
        ("r1b2r3b4r5", True),
        ("b6b5b4b3b2", True),
        ("r2b2r2b2r2", True),
        ("r1r2r3r5r4", False),
        ("r3r4r5r6r1", False),
        ("r2r2r2r2.", False),
    ],
)
def test_a_line_is_alike_or_in_order(row, wins):
    assert (
        bool(Position.parse(f"{row}/...../...../...../w1.... red normal").winning_lines()) == wins
    )


def test_the_game_ends_with_a_die_in_hand_and_on_the_other_sides_dice():
    game = played(
        "pick a1 port",
        "roll 1 6",
        "place b1 a1",
        start="b4b2b3b4b5/w4..../...../...../..... red normal",
    )
    assert (game.winners, len(game.hand), game.legal_moves()) == (("Red",), 1, ())


def test_a_double_in_the_opening_earns_nothing_and_the_reply_is_from_the_port():
    game = played(*OPENING, start=None)
    assert (game.player, game.legal_moves()) == ("Blue", ("pick port port",))


def test_switches_and_doubles_apply_in_the_reply():
    game = played(
        *OPENING,
        "pick port port",
        "roll 2 2",
        "place b2 a1",
        "place r2 e1",
        "place b2 e2",
        start=None,
    )
    assert (game.side, game.position.kind) == ("blue", "athena")


def test_zeus_favour_frees_a_matching_die_which_keeps_its_colour():
    assert [str(die) for die in played("pick c3 port", "roll 1 5").hand] == ["b1", "r5"]


def test_switches_chain_through_zeus_die_with_the_hand_in_any_order():
    game = played(
        "pick port port", "roll 4 5", "place r4 b2", "place r5 e5", "place w4 c3", "place b4 e1"
    )
    assert str(game.position) == "r1b2..b4/.r4.../..w4../...r3./b6...r5 blue normal"


def test_athena_offers_a_turn_a_removal_or_a_pass():
    game = double(5)
    assert {move.verb for move in game.legal_moves()} == {"pick", "remove", "pass"}
    assert (
        game.play("remove c3 b1").port("blue"),
        game.play("remove b1 c3").side,
        game.play("pass").side,
    ) == (11, "blue", "blue")


def test_zeus_aegis_frees_any_two_and_a_rerolled_zeus_can_make_a_double():
    game = double(4)
    assert {"pick a5 b2", "pick port port"} <= set(game.legal_moves())
    game = reduce(Game.play, ["pick a5 b2", "roll 1 1", "place b1 c1", "place w1 d1"], game)
    assert (game.position.zeus, game.position.kind, game.side) == (1, "zeus", "red")


def test_team_mates_alternate_but_an_extra_turn_stays():
    game = double(5, red=["A", "B"], blue=["C", "D"])
    assert game.player == "A"
    game = reduce(
        Game.play, ["pass", "pick port port", "roll 1 3", "place b1 c1", "place b3 d1"], game
    )
    assert (game.movers[-1], game.player) == ("C", "B")


def test_play_goes_on_on_a_full_sea():
    game = Game(position="r6b4b6r6b5/b4b5b2r4r3/r4b1b3w6r3/b1b1r6r1r3/r3b6r3r6b4 blue normal")
    assert len(game.legal_moves()) == 120
    assert not any("port" in move for move in game.legal_moves())


@pytest.mark.parametrize(
    ("game", "move", "cause"),
    [
        (played(), "pick b1 port", "matches Zeus' die, which shows 4"),
        (played(), "pick b2 port", "only under Zeus' Aegis"),
        (played(), "pick e5 port", "no die on e5"),
        (played(), "pass", "Only an extra turn"),
        (played(), "remove b1 c3", "only under Athena"),
        (played("pick port port", "roll 1 5"), "place r1 a1", "exact twin"),
        (played("pick port port", "roll 1 5"), "place r5 b1", "same value"),
        (
            played(*OPENING[:1], "place w5 a1", "place r2 a2", start=None),
            "place r2 a2",
            "No switch",
        ),
        (double(5), "remove b1 b2", "never takes Zeus"),
        (double(5), "remove b1", "exactly two"),
        (
            played(start="r1b2w4../...../...../...../..... red athena"),
            "remove a1 b1",
            "sea holds 1 blue die",
        ),
        (double(4), "remove b1 c3", "only under Athena"),
        (double(4), "pick b1 port", "together with a port die"),
    ],
)
def test_an_illegal_move_names_its_rule(game, move, cause):
    with pytest.raises(IllegalMove, match=cause):
        game.play(move)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("r1r1r2r1r1/r1r1r2r1r1/r2r2r1w1./...../..... red normal", "13 red dice"),
        ("w1w2.../...../...../...../..... red normal", "exactly one white"),
        ("r1..../...../...../...../..... red normal", "exactly one white"),
        ("r7w1.../...../...../...../..... red normal", "r7"),
        ("w1.../...../...../...../..... red normal", "Row 1 needs 5 cells"),
        ("w1..../...../...../...../..... green normal", "red or blue"),
        ("hello", "not a position"),
    ],
)
def test_a_bad_position_names_its_cause(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        Position.parse(text)
