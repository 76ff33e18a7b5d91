import pytest

from oddice import InvalidInput, inverted, odicey

ROLLED = odicey.Game().play("roll 1 2 3")


@pytest.mark.parametrize("call", [odicey.review, odicey.hints, odicey.bot("careful")])
@pytest.mark.parametrize("wrong", [None, 3, "game", odicey.Position(), inverted.Game(["Ada"])])
def test_only_a_game_of_odicey_is_analysed(call, wrong):
    with pytest.raises(InvalidInput, match="Give a game"):
        call(wrong)


@pytest.mark.parametrize(
    ("call", "wrong"),
    [
        *((lambda count: odicey.hints(ROLLED, count), count) for count in ("3", 2.5, -1)),
        (odicey.Die.parse, ["r3"]),
        (odicey.Sea.parse, 5),
        (odicey.Sea, "r3...."),
        (odicey.Sea().without, "a1"),
        (odicey.Sea().cells_of, "green"),
        (odicey.Position().port, "white"),
        (ROLLED.port, "Red"),
        (ROLLED.cells_for, "r1"),
    ],
)
def test_a_wrong_argument_is_named(call, wrong):
    with pytest.raises(InvalidInput) as refusal:
        call(wrong)
    assert str(wrong) in str(refusal.value)


def test_two_names_alone_are_warned_that_they_are_team_mates():
    with pytest.warns(UserWarning, match=r"team mates.*Game\(\['Ada'\], \['Ben'\]\)"):
        game = odicey.Game(["Ada", "Ben"])
    assert game == odicey.Game(["Ada", "Ben"], ["Blue"])
