"""Registering a game and its panel is all that saves, lessons, rooms and tournaments need."""

from functools import partial

import pytest

import oddice
from oddice.games import registry
from oddice.games.tournaments import formats
from oddice.rooms.limits import Refused
from oddice.rooms.tournaments import ticking
from oddice.widgets import StudentRoom, TeacherRoom, Tournament
from oddice.widgets import registry as panels
from oddice.widgets.lessons import Lesson, Play
from tests.helpers import serving, third_game
from tests.helpers.third_game import LonePig, Pig, PigPanel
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


@pytest.fixture
def pig_tournaments(pig):
    registry.register(LonePig)
    panels.register(third_game.LonePigPanel)
    formats.offer(
        third_game.PigInPairs(Pig.kind, "", "Pig duel", "Pigs in pairs", minutes=3),
        third_game.PigOnTheSameDice(LonePig.kind, "", "Pig race", "Racing pigs", minutes=2),
    )
    yield
    del formats.FORMATS[Pig.kind, ""], formats.FORMATS[LonePig.kind, ""]
    del registry.GAMES[LonePig.kind], panels.PANELS[LonePig.kind]


def standings(user):
    rows = user.wait().page.select(".od-ranking tbody tr")
    return {row.bdi.text: [cell.text for cell in row.select("td")[1:]] for row in rows}


def test_a_third_game_has_a_tournament_in_pairs(pig_tournaments, school):
    players = {name: User(Tournament(school.join(name))) for name in ("Ada", "Ben", "Cy")}
    teacher = User(TeacherRoom(school.teacher)).click("Games", "Pig duel")
    assert all("Pigs in pairs" in player.wait().text for player in players.values())
    wall = User(TeacherRoom(school.teacher)).click("Projector", "A game").page
    assert [side.text for side in wall.select(".od-slide ol bdi")] == ["Sow", "Boar"]

    tick = partial(ticking.tick, school.teacher.code, None, 0)
    for _ in range(200):
        school.on_loop(school.service.database.run(tick))
        for player in players.values():
            if move := player.wait().action("Roll") or player.action("Hold"):
                player.send(move)
        if "Round 2 starts soon" in teacher.wait().text:
            break
    assert "Games finished: 2 of 2." in teacher.text
    for name, player in players.items():
        has_won = f"{name} brings home the pig." in player.wait().text
        assert ("You won your game." if has_won else "You lost your game.") in player.text
        assert standings(teacher)[name] == (["1", "1", "0"] if has_won else ["0", "0", "0"])


def test_a_third_game_has_a_tournament_on_the_same_dice(pig_tournaments, school, tmp_path):
    ada, ben = (User(Tournament(school.join(name))) for name in ("Ada", "Ben"))
    teacher = User(TeacherRoom(school.teacher)).click("Games", "Pig race")
    assert "Every pig has the same luck." in ada.wait().text
    ben.wait().click("Roll", "Again", "Hold")
    assert standings(teacher)["Ben"][1] == "1 of 5 rounds"
    for player in (ada, ben):
        while "You scored" not in player.text:
            player.click("Roll", "Hold")

    serving.wait_until(lambda: "There are 3 at stake." in teacher.wait().text)
    (total, _, skill), (bens_total, _, bens_skill) = standings(teacher).values()
    assert (total, skill, bens_skill) == (bens_total, "0.0", "−1.0")
    assert "The best move: hold on 3." in teacher.click("Show the best move").text
    assert "1 pig" in teacher.text

    school.teacher.save(tmp_path / "pigs.oddice")
    restored = oddice.restore_room(school.url, tmp_path / "pigs.oddice")
    assert standings(User(TeacherRoom(restored)).click("Games")) == standings(teacher)
