"""Teachers' and students' pages against the real API, which runs in this process."""

import csv
import io
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest
import sqlalchemy as sa

import oddice
from oddice import inverted
from oddice.course import LESSONS
from oddice.course.questions import Number
from oddice.rooms import limits
from oddice.rooms.database import store
from oddice.rooms.limits import Refused
from oddice.rooms.requests import lifetime, seats
from oddice.widgets import InvertedDice
from oddice.widgets.lessons import Experiment, guided
from oddice.widgets.lessons.asking import Ask
from oddice.widgets.lessons.lesson import Lesson
from oddice.widgets.rooms.student import StudentRoom
from oddice.widgets.teacher.page import TeacherRoom
from tests.helpers.script import Script
from tests.helpers.user import User, copied


def tab(seat=None, shelf=None):
    lesson = Lesson("rolls", "Rolls", guided=True)
    lesson.step("Roll", Experiment(sizes=(1, 10), pooled=True), Number("Sides?", 6))
    return User(lesson, shelf, member=seat and seat.member)


def last_turn(seat):
    """A game on the student's own device, which one more move ends."""
    page = User(InvertedDice(), member=seat.member)
    page.widget.game = inverted.Game(["Zed"], rules=inverted.Rules(boxes=[5])).play(
        "roll 2 3 5 5 6"
    )
    return page.deliver({"kind": "show"})


def finish(page):
    page.widget.game = page.widget.game.play("score")
    return page.deliver({"kind": "show"})


def results(school):
    return len(school.teacher.answers().query("kind == 'game'"))


def play(host, rival):
    host.call("POST", "games", {"id": "g", "game": "odicey", "seats": [1, 2]})
    rival.call("POST", "challenges/g", {"answer": "accept"})


def test_two_tabs_each_add_their_own_rolls_once(school):
    ada = school.join("Ada")
    first = tab(ada).click("Roll 1")
    second = tab(ada, first.shelf).click("Roll 1", "Roll 1")
    first.click("Roll 10", "Roll 10")
    assert school.rolls == 23
    for page in (first, second):
        tab(ada, copied(page.shelf))
    assert school.rolls == 23
    twins = [tab(ada, first.shelf) for _ in range(2)]
    rolled = [
        one.click("Roll 10").wait().widget._progress.parts[0].part.data.tolist() for one in twins
    ]
    assert rolled[1][:33] == rolled[0] and rolled[1][33:] != rolled[0][23:]


def test_work_waits_while_the_database_cannot_be_opened(school):
    ada = school.join("Ada")
    page, teacher = tab(ada), User(TeacherRoom(school.teacher))
    with school.unopenable():
        page.click("Roll 1", "Roll 10").wait()
        assert "Your work is kept here" in page.text
        assert "can't be opened" in teacher.wait().text
    tab(ada, page.shelf)
    assert school.rolls == 11
    assert "kept here" not in page.wait().text
    assert "can't be opened" not in teacher.wait().text
    assert school.rolls == 11


def test_a_full_disk_is_named_to_the_teacher_and_loses_nothing(school):
    lesson = Lesson("rolls", "Rolls", guided=True)
    lesson.step("Roll", Experiment(sizes=(2000,), pooled=True))
    page, teacher = (
        User(lesson, member=school.join("Ada").member),
        User(TeacherRoom(school.teacher)),
    )
    school.limit_pages(1)
    assert "Your work is kept here" in page.click("Roll 2").text
    assert "disk is full" in teacher.wait().text
    with pytest.raises(Refused, match="disk is full"):
        for _ in range(50):
            school.open()
    school.limit_pages(10**6)
    assert "kept here" not in page.wait().text
    assert school.rolls == 2000
    assert "disk is full" not in teacher.wait().text


def test_rolls_past_the_limit_are_told_and_cost_no_answer(school):
    (ada := school.join("Ada")).add_rolls([9] * limits.ROLLS_PER_STUDENT)
    page = tab(ada).click("Roll 1")
    assert "did not reach the room" in page.submit(answer="6").wait().text
    assert len(school.teacher.answers().query("kind == 'answer'")) == 1
    assert school.rolls == limits.ROLLS_PER_STUDENT and "Roll 1." in tab(ada).text


def test_a_game_that_ends_in_a_pause_is_reported_but_rolls_wait(school):
    ada = school.join("Ada")
    game, lesson = last_turn(ada), tab(ada)
    school.set(paused=True)
    finish(game), lesson.click("Roll 1")
    assert (results(school), school.rolls) == (1, 0)
    school.set(paused=False)
    lesson.wait()
    assert school.rolls == 1


def test_a_result_that_could_not_be_sent_is_tried_again(school):
    page = last_turn(school.join("Ada"))
    with school.unopenable():
        assert "will be sent" in finish(page).text
    assert "will be sent" not in page.wait().text
    assert results(school) == 1


def test_clearing_asks_names_the_rival_and_starts_the_lesson_again(school):
    ada, ben = school.join("Ada"), school.join("Ben")
    play(ada, ben)
    page, rival = tab(ada).click("Roll 1", "Roll 10"), User(StudentRoom(ben)).click("Play")
    closed_tab = copied(page.shelf)
    teacher = User(TeacherRoom(school.teacher)).click("Students", "Clear their data: Ada")
    assert "start again. This deletes their predictions and answers, 11 rolls" in teacher.text
    assert "1 game. Their games are also deleted for Ben." in teacher.text
    teacher.click("Cancel")
    assert school.rolls == 11
    teacher.click("Clear their data: Ada", "Yes")
    school.set(hints_locked=True)
    assert "cleared your work" in page.click("Roll 10").text
    assert "cleared your work" in tab(ada, closed_tab).text
    assert school.rolls == 0
    assert "deleted this game" in rival.wait().wait().text
    assert "Roll 1." in tab(ada, page.click("Start again", "Roll 1").shelf).text
    assert school.rolls == 1


@pytest.mark.parametrize(("choice", "rolls"), [("It’s mine", 11), ("Not mine", 0)])
def test_earlier_work_on_a_tablet_is_sent_only_when_claimed(school, choice, rolls):
    earlier, ada = tab().click("Roll 1", "Roll 10").submit(answer="6"), school.join("Ada")
    page = tab(ada, tab(ada, earlier.shelf).wait().shelf)
    assert "Is it yours?" in page.text
    assert school.rolls == 0 and set(school.teacher.answers()["kind"]) <= {"step"}
    page.click(choice)
    assert ("Roll 11." in page.text) == bool(rolls)
    assert school.rolls == rolls
    assert ("answer" in set(school.teacher.answers()["kind"])) == bool(rolls)
    assert "Is it yours?" not in tab(ada, page.shelf).text


def test_a_projected_game_opens_at_its_top(school):
    ada, ben = school.join("Ada"), school.join("Ben")
    play(ada, ben)
    assert User(TeacherRoom(school.teacher)).click("Games", "Project:").widget._signal.get("top")


def test_claimed_rolls_are_pooled_once_in_each_room(school):
    shelf, next_week = tab().click("Roll 1").shelf, school.open()
    ada = school.join("Ada")
    for seat in (ada, ada, school.join("Ada", next_week)):
        tab(seat, copied(shelf)).click("It’s mine")
    assert (school.rolls, len(next_week.rolls().records)) == (1, 1)


def test_a_removed_student_is_stopped_and_told(school):
    page = tab(school.join("Ada")).click("Roll 1")
    school.set(paused=True)
    assert "paused" in page.wait().text and not page.action("Not you?")
    User(TeacherRoom(school.teacher)).click("Students", "Remove: Ada", "Yes")
    assert "you are not in it" in page.wait().text
    assert not page.action("Roll")
    assert "No rolls yet." in page.click("Carry on alone").text
    assert page.widget._signal["leave"]


def test_leaving_asks_and_is_no_way_out_of_a_pause(school):
    ada = school.join("Ada")
    page = User(StudentRoom(), member=ada.member).click("Not you? Leave")
    assert "leave" not in page.widget._signal
    school.set(paused=True)
    assert "leave" not in page.click("Leave the room").widget._signal
    assert not page.action("Not you? Leave")
    school.set(paused=False)
    assert page.wait().click("Not you? Leave", "Leave the room").widget._signal["leave"]
    with pytest.raises(Refused, match="Your nickname is blank"):
        school.join(" \u200b")


def test_a_projection_follows_hide_names_and_outlasts_a_restart(school):
    ada, ben = school.join("Adaline"), school.join("Ben")
    play(ada, ben)
    projector = User(TeacherRoom(), teacher=school.teacher.member).click("Games", "Project:")
    for hidden in (True, False, True):
        school.set(names_hidden=hidden)
        assert ("Adaline" in projector.wait().widget._html) != hidden
    with school.unopenable():
        again = User(TeacherRoom(), teacher=school.teacher.member, saved=projector.stored)
    assert again.wait().action("Back to the room")
    assert "Adaline" not in again.widget._html and not again.action("Not you?")


@pytest.mark.parametrize("path", ["", "students/1", "work/1", None])
def test_what_is_deleted_or_expires_is_in_no_file(school, path):
    script = Script(school.join("Zebedee"))
    script.send(script.attempt("check-1", "My secret " * 150, right=False))
    assert b"Zebedee" in school.files and b"My secret" in school.files
    if path is None:
        for now in (2**40, 2**40 + 60 * 86_400):
            school.service.database._store._clock = lambda: now
            school.service.database._store.sweep()
    else:
        school.teacher.call("DELETE", path)
    assert b"My secret" not in school.files
    assert (b"Zebedee" in school.files) == (path == "work/1")


def test_a_home_may_have_any_name(school):
    assert list(school.home.parent.iterdir()) == [school.home]
    assert school.teacher.code.encode() in school.files


def test_each_version_of_a_question_has_its_own_heading(school):
    school.set(lesson="own")
    step = {"id": "a", "check": 1, "slots": [{"key": "a", "kind": "number"}]}
    for name, variant, prompt in (("A", 0, "Of 10?"), ("B", 1, "Of 12?"), ("C", 0, "Of 10?")):
        script = Script(school.join(name), "own")
        asked = {"variant": variant, "among": 2, "wording": prompt, "right": False}
        script.send(script.record("outline", steps=[step]), script.attempt("a", "3", **asked))
    page = User(TeacherRoom(school.teacher)).page
    assert [(h.text, h.find_next("p").text) for h in page.select("h3") if "version" in h.text] == [
        ("Check 1, all versions", "3 wrong"),
        ("Check 1, version 1 of 2. Of 10?", "2 wrong"),
        ("Check 1, version 2 of 2. Of 12?", "1 wrong"),
    ]


def test_an_export_holds_the_whole_of_each_question_with_its_board_or_table(school):
    asks = [p for n in LESSONS for p in guided(n)._progress.parts if isinstance(p, Ask)]
    questions = [question for ask in asks for question in ask._versions]
    assert max(len(question.wording) for question in questions) <= limits.TEXT
    question = next(q for q in questions if q.picture and isinstance(q, Number))
    lesson = Lesson("boards", "Boards", guided=True)
    lesson.step("Look", question)
    User(lesson, member=school.join("Ada").member).submit(answer="1")
    sent = (
        User(TeacherRoom(school.teacher))
        .click("Gradebook", "Answers (CSV)")
        .widget._signal["download"]
    )
    rows = csv.DictReader(io.StringIO(b64decode(sent["data"]).decode("utf-8-sig")))
    assert [row["prompt"] for row in rows if row["kind"] == "answer"] == [question.wording]
    assert len(question.wording) > len(question.prompt)


def test_two_servers_share_one_sqlite_file(tmp_path):
    url = f"sqlite:///{tmp_path}/rooms.sqlite"
    with closing(store.Store(url)) as one, closing(store.Store(url)) as other:
        code, key = lifetime.open_room(one, "2").values()
        with ThreadPoolExecutor(1) as pool, one.caller(code, key) as teacher:
            joining = pool.submit(seats.join, other, code, "Ada", "a" * 32)
            wait([joining], timeout=0.2)
            store.change_settings(teacher, {"paused": True})
        assert joining.result()["code"] == code


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
@pytest.mark.linux
def test_postgresql_in_another_encoding_is_refused_by_name(postgresql, encoding):
    engine = sa.create_engine(postgresql, poolclass=sa.NullPool, isolation_level="AUTOCOMMIT")
    with engine.connect() as db:
        db.exec_driver_sql(f"CREATE DATABASE {encoding} ENCODING '{encoding}' TEMPLATE template0")
    with pytest.raises(oddice.OddiceError, match=f"{encoding}, and nicknames need UTF8"):
        store.Store(f"{postgresql.rpartition('/')[0]}/{encoding.lower()}")
