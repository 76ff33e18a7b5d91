"""What a projector is sent, and who may choose it."""

import json

import pytest

from oddice.base import catalogues
from oddice.base.errors import OddiceError
from oddice.base.language import speaking
from oddice.base.messages import local
from oddice.course.lessons import lesson_4_threats as threats
from oddice.course.own_questions import OwnQuestion
from oddice.course.questions import Choice, Number
from oddice.course.tailoring import Tailoring
from oddice.course.work.outline import outline
from oddice.drawing.prose import plain
from oddice.rooms.client import Room
from oddice.widgets import Projector, TeacherRoom, lessons
from oddice.widgets.projector.slides import slide
from tests.helpers.classful import post, send, worked
from tests.helpers.pupils import Pupil
from tests.helpers.user import User, parsed


@pytest.fixture
def wall(school):
    key = school.teacher.call("GET", "desk")["projector_key"]
    return Room(school.url, school.teacher.code, key)


def show(school, **choice):
    school.teacher.call("PATCH", "projector", choice)


def sent(wall):
    return json.dumps(wall.call("GET", "projector"))


def write(student, text):
    return post(student, 2, ("try", "check-3", {"variant": 0, "text": text}))[0]


def test_a_projectors_key_only_shows_and_a_student_sees_nothing(school, wall):
    ada = school.join("Ada")
    reads = [("GET", path) for path in ("", "desk", "grid", "marks", "roster", "projector/choices")]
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
    for name, guess in [("Ada", {"option": 2}), ("Ben", {"text": "something rude"}), ("Cy", None)]:
        send(school.join(name), 4, worked(4, 1, predict=guess, experiment=None))
    assert "2 of 3" in User(Projector(wall)).text and "rude" not in sent(wall)
    desk.click("Reveal the predictions")
    text = User(Projector(wall)).text
    assert "Exactly 2/6 (1 student)" in text and "More than 2/6 (0 students)" in text
    assert "Something else (1 student)" in text and "rude" not in sent(wall)


@pytest.mark.parametrize("lesson", "12345678")
def test_a_projected_question_has_the_picture_of_its_own_version(school, wall, lesson):
    school.set(lesson=lesson)
    ada = school.join("Ada")
    for slot in (slot for step in outline(Tailoring(int(lesson))) for slot in step.questions):
        for variant, question in enumerate(slot.versions):
            if question.picture:
                data = {"variant": variant, "text": "1", "right": False}
                (id,) = post(ada, lesson, ("try", slot.key, data))
                show(school, view="answer", item=slot.key, answer=f"1/{id}")
                shown = slide(wall.call("GET", "projector"))
                assert question.picture in shown
                assert parsed(str(shown)).h2.text == plain(question.prompt)


def test_a_chosen_option_is_sent_as_its_number_and_shown_in_the_walls_language(school, wall):
    school.set(lesson="1")
    ada = Pupil(school.join("Ada"))
    question = ada.go(ada.steps_of(Choice)[0]).answer(True).question
    User(TeacherRoom(school.teacher)).click("Projector", "An answer", plain(question.answer))
    showing = wall.call("GET", "projector")
    assert showing["tried"].keys() == {"variant", "option"}
    with speaking(catalogues.named("fr")):
        shown = parsed(str(local(slide(showing))))
        assert shown.h2.text == local(plain(question.prompt))
        assert shown.blockquote.text == local(plain(question.answer))
    assert shown.h2.text != plain(question.prompt)


def test_an_answer_is_still_shown_once_its_step_is_left_out(school, wall):
    Pupil(school.join("Ada"), 2).go("Check 2").answer(True)
    User(TeacherRoom(school.teacher)).click("Projector", "An answer", "The ")
    before = User(Projector(wall)).text
    without = Tailoring(2, frozenset({"check-2"}))
    school.teacher.call("POST", "tailorings", {"tailoring": without.packed()})
    assert "better guide" in before and User(Projector(wall)).text == before


def test_the_teachers_own_question_is_shown_without_its_answer(school, wall):
    own = OwnQuestion("own-abcd", "choice", "Which <die>?", "Blue", ("Red", "Blue"), "", "warm-up")
    school.teacher.call(
        "POST", "tailorings", {"tailoring": Tailoring(2, questions=(own,)).packed()}
    )
    Pupil(school.join("Ada"), 2).go("Teacher’s question 1").page.click("Red")
    User(TeacherRoom(school.teacher)).click("Projector", "An answer", "Red")
    page = User(Projector(wall)).page
    assert (page.h2.text, page.blockquote.text) == ("Which <die>?", "Red")
    assert "Blue" not in sent(wall)


def test_a_notebooks_prediction_and_answer_are_shown_in_its_authors_words(school, wall):
    school.set(lesson="colours")
    for name in ("Ada", "Ben"):
        lesson = lessons.Lesson("colours", "Colours", guided=True)
        lesson.step("Predict", lessons.ChoicePrediction("Which?", ["Red", "Blue"]))
        lesson.step("Count", Number("How many?", 6, mistakes={5: "Count again."}))
        page = User(lesson, member=school.join(name).member)
        page.click("Blue", "Lock it in", "Next").submit(answer="5")
    desk = User(TeacherRoom(school.teacher)).click("Projector", "Predictions", "Reveal the")
    text = User(Projector(wall)).text
    assert "Which?" in text and "Blue (2 students)" in text and "Red (0 students)" in text
    assert desk.click("An answer", "52 students").page.select_one(".od-remote-answers .od-note")
    assert wall.call("GET", "projector")["tried"] == {"wording": "How many?", "text": "5"}


@pytest.mark.parametrize("numbers", [(0, 5e-324), (1e300, 1e-300, 0), (1e8, 1e8 + 1e-7)])
def test_no_predicted_number_spoils_the_wall(school, wall, numbers):
    school.set(lesson="7")
    for n, number in enumerate(numbers):
        post(school.join(f"P{n}"), 7, ("prediction", "predict", {"number": number}))
    show(school, view="predictions", item="predict", revealed=True)
    assert f"{len(numbers)} predictions." in User(Projector(wall)).text


def test_a_students_first_prediction_in_the_rooms_version_counts(school, wall):
    school.set(lesson="7")
    ada, link = school.join("Ada"), Tailoring(7, frozenset({"wolf"}))
    post(ada, 7, *(("prediction", "predict", {"number": n}) for n in (90, 10)))
    linked = ("link", "", {"tailoring": link.packed()}), ("prediction", "predict", {"number": 5})
    post(school.join("Ben"), 7, *linked, version=link.version)
    show(school, view="predictions", item="predict", revealed=True)
    assert wall.call("GET", "projector")["predictions"] == [{"number": 90}]


@pytest.mark.parametrize(("view", "item"), [("predictions", "predict"), ("pool", "sixes")])
def test_the_wall_is_sent_the_same_whoever_did_what(school, wall, view, item):
    seen = []
    for seeds in ((1, 2, 3), (3, 1, 2)):
        room = school.open()
        room.call("PATCH", "", {"lesson": "7"})
        for name, seed in zip(("Ada", "Ben", "Cy"), seeds, strict=True):
            send(school.join(name, room), 7, worked(7, seed, predict={"number": seed}))
        room.call("PATCH", "projector", {"view": view, "item": item, "revealed": True})
        showing = room.call("GET", "projector")
        seen.append(showing["samples" if view == "pool" else view])
    assert seen[0] == seen[1] and len(seen[0]) >= 3


@pytest.mark.parametrize("revealed", [False, True])
def test_a_projected_prediction_has_its_steps_board(school, wall, revealed):
    school.set(lesson="4")
    send(school.join("Ada"), 4, worked(4, 1, experiment=None))
    show(school, view="predictions", item="predict", revealed=revealed)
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
    Pupil(school.join("Ada"), 3).go("Experiment").page.click("Roll 1", "Roll 10")
    show(school, view="pool")
    assert "11 rolls by the class" in User(Projector(wall)).text


def test_a_teachers_own_lesson_sends_no_sample(school):
    lesson = lessons.Lesson("1", "Mine", guided=True)
    lesson.step("Roll", lessons.Experiment(), id="experiment")
    User(lesson, member=school.join("Ada").member).click("Roll 1")
    kinds = {one.kind for one in lesson._progress.log.records}
    assert "batch" in kinds and "sample" not in kinds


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
    id = write(ada, "<i>Few</i> rolls make 20")
    User(TeacherRoom(school.teacher)).click("Projector", "An answer", "<i>Few</i>")
    write(ada, "something rude")
    page = User(Projector(wall)).page
    assert page.select_one("blockquote").text == "<i>Few</i> rolls make 20"
    assert id not in sent(wall)
    assert "Adalind" not in sent(wall) and not page.select("[data-click]")
    ((id, _),) = school.teacher.call("GET", "desk")["students"]
    school.teacher.call("DELETE", f"students/{id}")
    assert "Few" not in sent(wall) and b"rolls make 20" not in school.files


@pytest.mark.parametrize("sample", [{}, {"all": [1]}, {"all": [[-1, 2**53]]}, {"other": []}])
def test_a_damaged_sample_spoils_nobody_elses(school, wall, sample):
    school.set(lesson="1")
    send(school.join("Ada"), 1, worked(1, 1))
    post(school.join("Ben"), 1, ("sample", "experiment", sample))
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
