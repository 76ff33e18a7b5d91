"""Registering a game and its panel is all that saves, lessons and rooms need."""

import pytest

import oddice
from oddice.games import registry
from oddice.rooms.limits import Refused
from oddice.widgets import StudentRoom, TeacherRoom
from oddice.widgets import registry as panels
from oddice.widgets.lessons import Lesson, Play
from tests.helpers.third_game import Pig, PigPanel
from tests.helpers.user import User


@pytest.fixture
def pig():
    registry.register(Pig)
    panels.register(PigPanel)
    yield Pig.for_players(["Ada", "Ben"])
    del registry.GAMES[Pig.kind], panels.PANELS[Pig.kind]


def test_a_third_game_is_saved_and_opened(pig):
    game = pig.play("roll 6").play("hold").roll(1).with_id("p")
    opened = oddice.load_game(game.to_json())
    assert (opened, opened.totals, opened.random_rolls, opened.id) == (game, (6, 0), {2}, "p")


def test_a_game_that_is_not_registered_is_refused_by_name():
    with pytest.raises(oddice.InvalidSave, match='know: "pig"'):
        oddice.load_game(Pig.for_players(["Ada", "Ben"]).to_json())


def test_a_third_game_is_shown_announced_and_resumed_in_a_lesson(pig):
    def lesson(**hello):
        made = Lesson("pig", "Pig", guided=True)
        made.step("Play", Play(pig.play("roll 6")))
        return User(made, **hello)

    user = lesson().click("Hold")
    assert user.widget._signal["say"] == "Ben has the pig."
    assert "Ben has the pig." in lesson(shelf=user.shelf).text


def test_a_third_game_is_offered_played_and_won_in_a_room(pig, school):
    seats = school.join("Ada"), school.join("Ben")
    school.set(typed_rolls=True)
    ada = User(StudentRoom(seats[0]))
    games = [option.text for option in ada.page.select("[name=game] option")]
    assert [title for title in games if "(our" not in title] == ["Odicey", "Inverted Dice", "Pig"]
    assert ada.page.select("[name=seat6]") and PigPanel.seating in ada.text

    ada.submit(game="pig", seat6="2")
    ben = User(StudentRoom(seats[1])).click("Accept")
    ada.wait().click("Type in real dice").submit(dice="6")
    assert "Ada has the pig." in ben.wait().text and not ben.action("Hold")

    ada.click("Again").submit(dice="5").click("Hold")
    teacher = User(TeacherRoom(school.teacher)).click("Games")
    assert "Pig: Ada 11 and Ben 0. Won by Ada." in teacher.text
    assert "Ada brings home the pig." in teacher.click("Project:").text


@pytest.mark.parametrize(
    ("kind", "words"),
    [("pig", "Pig is for 2 to 6 players, not 1"), ("go", 'called "go"'), ([], "no game called")],
)
def test_a_room_refuses_an_unknown_game_or_too_few_players(pig, school, kind, words):
    with pytest.raises(Refused, match=words):
        school.join("Ada").call("POST", "games", {"id": "g", "game": kind, "seats": [1]})
