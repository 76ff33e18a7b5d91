import re
from functools import partial

import pytest

from oddice.base.markup import join
from oddice.games.tournaments import formats
from oddice.rooms.limits import Refused
from oddice.rooms.tournaments import records, ticking
from oddice.widgets import Projector, TeacherRoom, Tournament
from oddice.widgets.rooms.tournament_views import decision_view, standings_wall
from tests.helpers import serving
from tests.helpers.classful import sprint
from tests.helpers.user import User, parsed

SPRINT = {"kind": "inverted-dice", "variant": "sprint"}
HOSTILE = "<img src=x>"


@pytest.fixture
def hurry(school):
    """Lets so many seconds pass, between two of the server's ticks."""

    def by(seconds):
        tick = partial(ticking.tick, school.teacher.code)
        count = school.on_loop(school.service.database.run(partial(tick, None, 0))).count
        school.on_loop(school.service.database.run(partial(tick, count, seconds)))

    return by


def finish(player):
    choices = ".od-main[data-click], .od-score-box[data-click], .od-die-button[data-click]"
    while "You scored" not in player.text:
        offered = player.page.select(choices)
        main = [one for one in offered if "od-main" in one["class"]]
        player.send((main or offered)[0]["data-click"])
    return player


def cells(page):
    rows = page.select(".od-ranking tbody tr")
    return [[cell.get_text() for cell in row.select("td, bdi")] for row in rows]


def test_a_sprint_from_two_taps_to_the_hardest_decision(school):
    ada, ben = (User(Tournament(school.join(name))) for name in ("Ada", HOSTILE))
    assert "No tournament has started" in ada.text
    teacher = User(TeacherRoom(school.teacher)).click("Games", "Sprint")
    ada.wait().click("Roll")
    assert not {"Hint", "Coach", "Type in real dice"} & set(ada.page.stripped_strings)
    assert ada.action("Undo") is None
    assert "Keep the dice to yourself" in finish(ada).text
    assert not ben.wait().page.select(".od-ranking")
    finish(ben)
    serving.wait_until(
        lambda: "most got wrong" in teacher.wait().text or "Nobody m" in teacher.text
    )
    first, second = cells(teacher.page)
    assert (first[1], second[1]) == ("Ada", HOSTILE)
    assert first[:1] + first[2:] == second[:1] + second[2:]
    par = float(re.search(r"Total = ([\d.]+)", teacher.text)[1])
    total, luck, skill = (float(cell.replace("−", "-")) for cell in first[2:])
    assert par + luck + skill == pytest.approx(total)
    assert "The best move:" not in teacher.text
    assert "The best move:" in teacher.click("Show the best move").text
    assert "Sent to the projector" in teacher.click("Project the standings").text
    assert school.teacher.call("GET", "projector")["view"] == "standings"
    assert not teacher.page.select("img") + ada.wait().page.select("img")
    school.set(names_hidden=True)
    assert HOSTILE not in ada.wait().text


def test_standings_can_be_ranked_by_skill_on_every_page(school):
    school.teacher.call("POST", "tournaments", {"key": "k"} | SPRINT)
    seats = [school.join(name) for name in ("Lucky", "Able", "Idle")]
    for seat, moves in zip(seats, (100, 100, 0), strict=True):
        sprint(seat, moves)

    def give_figures(store):
        with store.caller(*school.teacher.member.split(".")) as caller:
            bouts = records.bouts_of(caller, records.find(caller))
            for bout, total, skill in zip(bouts, (40, 30, 0), (-9, -1, 0), strict=True):
                bout.summary |= {"total": total, "par": 20, "luck": 0, "skill": skill}
                bout.keep(caller)

    def order(user):
        return [" ".join(row[:2]) for row in cells(user.wait().page)]

    school.on_loop(school.service.database.run(give_figures))
    by_total, by_skill = ["1 Lucky", "2 Able", "3 Idle"], ["1 Able", "2 Lucky", "– Idle"]
    teacher, wall = (
        User(TeacherRoom(school.teacher)).click("Games"),
        User(Projector(school.teacher)),
    )
    for user in (teacher, User(Tournament(seats[0]))):
        assert order(user) == by_total
        assert order(user.click("Rank by skill")) == by_skill
    teacher.click("Project the standings", "Projector", "Show names")
    assert order(wall) == by_skill and "Ranked by skill" in wall.text
    teacher.click("Rank by skill")
    assert order(wall) == by_total


def test_a_click_is_one_request_and_a_reload_leaves_the_dice_where_they_lay(school, monkeypatch):
    monkeypatch.setattr("oddice.inverted.same_dice.face", lambda _, round, roll, die: 7 - roll)
    User(TeacherRoom(school.teacher)).click("Games", "Quick game")
    room, asked = school.join("Ada"), []
    ada, call = User(Tournament(room)), room.call
    room.call = lambda *words: asked.append(words[:2]) or call(*words)
    ada.click("Roll", "Die 1", "Reroll 1 die")
    assert asked == [("POST", "bouts")] * 2
    for page in (ada, User(Tournament(room))):
        assert page.action("Die 1: 5")


def test_the_computer_stands_in_and_the_next_round_starts_by_itself(school, hurry):
    rooms = [school.join(name) for name in ("Computer", "Ben")]
    teacher = User(TeacherRoom(school.teacher)).click("Games", "Odicey")
    pages = [User(Tournament(room)) for room in rooms]
    red, blue = sorted(pages, key=lambda page: not page.action("Roll"))
    hurry(formats.PATIENCE)
    assert "standing in for your rival" in blue.wait().text
    assert "moving for you" not in red.wait().click("I am back").text
    teacher.wait().click("Pause the class")
    assert not red.wait().page.select(".od-cell[data-click]")
    teacher.click("Carry on", "Add 2 minutes")
    assert red.wait().page.select_one(".od-clock")["aria-label"] == "Time left: 11:00"
    red.send(red.page.select_one(".od-cell[data-click]")["data-click"])
    hurry(660)
    assert "your game is shared" in red.wait().text
    assert [row[2] for row in cells(red.page)] == ["½", "½"]
    hurry(formats.BREAK_SECONDS)
    assert "Round 2 of 3" in blue.wait().text
    assert blue.action("Roll")
    teacher.wait().click("End the tournament", "Yes, end it", "Delete this", "Yes, delete it")
    assert "No tournament has started" in blue.click("Roll").text


def test_the_other_games_are_the_accepted_ones_and_only_for_the_teacher(school):
    ada, _ = school.join("Ada"), school.join("Ben")
    ada.call("POST", "games", {"id": "alone", "game": "inverted-dice", "seats": [1]})
    ada.call("POST", "games", {"id": "unanswered", "game": "odicey", "seats": [1, 2]})
    teacher = User(TeacherRoom(school.teacher)).click("Games")
    assert teacher.action("Project: Odicey") is None
    teacher.click("Project: Inverted Dice")
    assert school.teacher.call("GET", "projector")["item"] == "alone"
    with pytest.raises(Refused, match="Only the teacher"):
        ada.call("GET", "played")


def test_a_wall_has_columns_and_says_how_many_it_leaves_out():
    rows = [
        {"student": n, "place": n, "points": 10.5, "won": 1, "shared": 1, "absent": 0}
        for n in range(1, 41)
    ]
    stage = {"kind": "odicey", "variant": "", "phase": "over", "trouble": ""}
    page = parsed(
        join(standings_wall(stage | {"rows": rows, "seats": [row["student"] for row in rows]}, {}))
    )
    assert [len(table.select("tbody tr")) for table in page.select("table")] == [12, 12, 12]
    assert "4 more are not shown" in page.text
    assert cells(page)[0][:3] == ["1", "Student 1", "10½"]


def test_only_the_best_move_of_the_hardest_decision_loses_nothing():
    choices = [["keep 2", 3, 1.5], ["keep 3", 2, 0.03], ["keep 5", 1, 0.001], ["score", 1, 0.0]]
    hardest = {"dice": [2, 3, 5, 5, 6], "scored": [], "crossed": [], "rerolls": 2, "round": 1}
    hardest |= {"wrong": 3, "faced": 7, "best": "score", "choices": choices}
    data = {"kind": "inverted-dice", "variant": "", "hardest": hardest}
    cells = re.findall(r"<td>([^<]*)</td></tr>", str(join(decision_view(data, revealed=True))))
    assert cells[-4:] == ["1.50", "0.03", "under 0.01", "0"]


def test_a_hidden_name_has_the_same_number_on_the_wall_as_on_the_teachers_page(school):
    _, ben = school.join("Ada"), school.join("Ben")
    school.set(names_hidden=True)
    teacher = User(TeacherRoom(school.teacher)).click("Games", "Sprint")
    User(Tournament(ben))
    teacher.wait().click("Project the standings")
    for page in (teacher, User(Projector(school.teacher))):
        assert [name.text for name in page.page.select("tbody th bdi")] == ["Student 2"]
