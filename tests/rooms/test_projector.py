"""What a projector is sent, and who may choose it."""

import json

import pytest

from oddice.course.lessons import threats
from oddice.course.outline import outline
from oddice.course.tailoring import Tailoring
from oddice.errors import OddiceError
from oddice.rooms.client import Room
from oddice.text.prose import plain
from oddice.widgets import Projector, TeacherRoom, lessons
from oddice.widgets.rooms.projector_slides import slide
from tests.rooms.classful import send, worked
from tests.widgets.user import User, parsed


@pytest.fixture
def wall(school):
    key = school.teacher.call("GET", "desk")["projector_key"]
    return Room(school.url, school.teacher.code, key)


def show(school, **choice):
    school.teacher.call("PATCH", "projector", choice)


def sent(wall):
    return json.dumps(wall.call("GET", "projector"))


def write(student, text):
    entry = ["2", "answer", "Check 3", "Why?", text, text, "written", ""]
    student.call("POST", "work", {"entries": [entry]})


def test_a_projectors_key_only_shows_and_a_student_sees_nothing(school, wall):
    ada = school.join("Ada")
    reads = [("GET", path) for path in ("", "desk", "overview", "roster", "projector/choices")]
    for method, path in [*reads, ("PATCH", "projector"), ("PATCH", ""), ("DELETE", "")]:
        with pytest.raises(OddiceError, match=r"[Oo]nly"):
            wall.call(method, path, None if method == "GET" else {})
    for method, path in [("GET", ""), ("GET", "/choices"), ("PATCH", "")]:
        with pytest.raises(OddiceError, match="Only the teacher"):
            ada.call(method, f"projector{path}", None if method == "GET" else {"names": True})


@pytest.mark.parametrize(
    "choice", [{"view": "keys"}, {"names": 1}, {"colour": "red"}, {"answer": "x" * 1001}]
)
def test_a_bad_choice_changes_nothing(school, wall, choice):
    before = sent(wall)
    with pytest.raises(OddiceError, match=r"no choice|at most 1,000"):
        show(school, **{"code": True} | choice)
    assert sent(wall) == before


def test_no_name_is_sent_until_she_asks_in_that_view(school, wall):
    ada, ben = school.join("Adalind"), school.join("Benedikt")
    seats = [id for id, _ in school.teacher.call("GET", "desk")["students"]]
    ada.call("POST", "games", {"id": "g", "game": "odicey", "seats": seats})
    school.teacher.call("POST", "tournaments", {"key": "k", "kind": "odicey"})
    for student in (ada, ben):
        stage = student.call("GET", "bouts")["tournament"]
        student.call("POST", "bouts", {"id": stage["id"], "round": 1})
    for view, item in [("join", ""), ("game", "g"), ("game", "table 1"), ("standings", "")]:
        show(school, view=view, item=item)
        assert "Adalind" not in sent(wall), view
        show(school, names=True)
        assert "Adalind" in User(Projector(wall)).text, view


def test_a_game_on_the_same_dice_is_never_shown(school, wall):
    ada = school.join("Ada")
    started = {"key": "k", "kind": "inverted-dice", "variant": "sprint"}
    id = school.teacher.call("POST", "tournaments", started)["id"]
    ada.call("POST", "bouts", {"id": id, "round": 1})
    show(school, view="game", item="table 1")
    assert wall.call("GET", "projector")["save"] == ""


def test_predictions_are_counted_and_then_revealed(school, wall):
    school.set(lesson="4")
    desk = User(TeacherRoom(school.teacher)).click("Projector", "Predictions")
    assert "What is Red’s chance" in User(Projector(wall)).text
    for name, guess in [("Ada", "Exactly 2/6"), ("Ben", "something rude"), ("Cy", None)]:
        send(school.join(name), 4, worked(4, 1, predict=guess, experiment=None))
    assert "2 of 3" in User(Projector(wall)).text and "rude" not in sent(wall)
    desk.click("Reveal the predictions")
    text = User(Projector(wall)).text
    assert "Exactly 2/6 (1 student)" in text and "More than 2/6 (0 students)" in text
    assert "Something else (1 student)" in text and "rude" not in text


@pytest.mark.parametrize("lesson", "12345678")
def test_a_projected_question_has_the_picture_of_its_own_version(school, wall, lesson):
    school.set(lesson=lesson)
    for step in outline(Tailoring(int(lesson))):
        for slot in step.slots:
            for question in (one for one in slot.versions if one.picture):
                show(school, view="answer", item=slot.label, question=question.wording, answer="1")
                shown = slide(wall.call("GET", "projector"))
                assert question.picture in shown
                assert parsed(str(shown)).h2.text == plain(question.prompt)


@pytest.mark.parametrize("revealed", [False, True])
def test_a_projected_prediction_has_its_steps_board(school, wall, revealed):
    school.set(lesson="4")
    send(school.join("Ada"), 4, worked(4, 1, experiment=None))
    show(school, view="predictions", item="Predict", revealed=revealed)
    assert threats.ONE_GAP.svg() in slide(wall.call("GET", "projector"))


def test_a_loaded_die_stays_on_the_server_until_it_is_revealed(school, wall):
    school.set(lesson="7")
    send(school.join("Ada"), 7, worked(7, 1))
    show(school, view="pool", item="sixes")
    assert "faces" in sent(wall) and "secret" not in sent(wall)
    show(school, revealed=True)
    assert "secret" in sent(wall)
    show(school, item="faces")
    assert "secret" not in sent(wall)


def test_a_students_clicks_reach_the_wall(school, wall):
    school.set(lesson="3")
    lesson = lessons.guided(3)
    ids = list(lesson.titles)
    ada = User(lesson, saved={"version": 2, "seed": 1, "at": 2, "reached": 2, "steps": ids})
    lesson.join(f"{school.url}join/{school.teacher.code}", "Ada")
    ada.click("Roll 1", "Roll 10")
    show(school, view="pool")
    assert "11 rolls by the class" in User(Projector(wall)).text


def test_another_lesson_hides_the_answers_again(school, wall):
    school.join("Ada").add_rolls([9, 9, 18])
    show(school, view="pool", revealed=True)
    school.set(lesson="2", hold=3)
    assert "exact chances" in User(Projector(wall)).text
    school.set(lesson="3")
    school.set(lesson="2")
    show(school, view="pool")
    text = User(Projector(wall)).text
    assert "3 rolls by the class" in text and "xact" not in text


def test_a_chosen_answer_stays_as_she_read_it_and_goes_with_its_student(school, wall):
    ada = school.join("Adalind")
    write(ada, "<i>Few</i> rolls make 20")
    User(TeacherRoom(school.teacher)).click("Projector", "An answer", "<i>Few</i>")
    write(ada, "something rude")
    page = User(Projector(wall)).page
    assert page.select_one("blockquote").text == "<i>Few</i> rolls make 20"
    assert "Adalind" not in sent(wall) and not page.select("[data-click]")
    ((id, _),) = school.teacher.call("GET", "desk")["students"]
    school.teacher.call("DELETE", f"students/{id}")
    assert "Few" not in sent(wall) and b"rolls make 20" not in school.files


@pytest.mark.parametrize(
    "more", ["", "[1]", '{"all": NaN}', '{"all":' + "[" * 400 + "]" * 400 + "}"]
)
def test_a_damaged_sample_spoils_nobody_elses(school, wall, more):
    school.set(lesson="1")
    send(school.join("Ada"), 1, worked(1, 1))
    entry = ["1", "sample", "Roll many", "", "", "", "", "", more]
    school.join("Ben").call("POST", "work", {"entries": [entry]})
    show(school, view="pool")
    assert "11 rolls by the class" in User(Projector(wall)).text


def test_every_view_of_an_empty_room_draws(school):
    school.set(lesson="")
    desk = User(TeacherRoom(school.teacher)).click("Projector")
    for view, words in {
        "Predictions": "Nobody has made a prediction",
        "Class data": "A chart will grow here",
        "An answer": "Nobody has answered",
        "A game": "No game has begun",
        "Standings": "No tournament has begun",
        "Hardest decision": "No tournament has begun",
        "Join code": school.teacher.code,
    }.items():
        assert words in desk.click(view).text


def test_a_game_starts_at_one_that_somebody_is_playing(school, wall):
    ada, ben, *_ = map(school.join, ["Ada", "Ben", "Cy", "Dee", "Eve", "Fay"])
    id = school.teacher.call("POST", "tournaments", {"key": "k", "kind": "odicey"})["id"]
    ada.call("POST", "bouts", {"id": id, "round": 1})
    ada.call("POST", "games", {"id": "g", "game": "odicey", "seats": [1, 2]})
    ben.call("POST", "challenges/g", {"answer": "accept"})
    desk = User(TeacherRoom(school.teacher)).click("Projector", "A game")
    assert desk.text.count("Tournament: ") == 1
    assert wall.call("GET", "projector")["item"].startswith("table")
    school.teacher.call("PATCH", f"tournaments/{id}", {"end": True})
    desk.click("Blank", "A game")
    assert wall.call("GET", "projector")["item"] == "g"


def test_a_student_in_a_room_is_not_offered_a_show_of_hands(school):
    lesson = lessons.Lesson("colours", "Colours", guided=True)
    lesson.step("Predict", lessons.ChoicePrediction("Which?", ["Red", "Blue"]))
    assert "show of hands" in User(lesson).text
    lesson.join(f"{school.url}join/{school.teacher.code}", "Ada")
    assert "Lock it in" in User(lesson).text and "show of hands" not in User(lesson).text
