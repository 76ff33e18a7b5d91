"""Pages with a direct line to the server, as in a worker. No test here sends a tick unasked."""

import asyncio
import time

import pytest
import sqlalchemy as sa

from oddice.app.server.room_service import RoomService
from oddice.base.markup import join
from oddice.rooms import news
from oddice.rooms.client import Room
from oddice.rooms.requests import lifetime, seats
from oddice.widgets.lessons import Experiment, guided
from oddice.widgets.lessons.lesson import Lesson
from oddice.widgets.projector.page import Projector
from oddice.widgets.rooms.student import StudentRoom
from oddice.widgets.runtime.panel import Frame, current
from oddice.widgets.teacher.page import TeacherRoom
from tests.helpers import light_client
from tests.helpers.classful import post
from tests.helpers.direct_line import Line, Page
from tests.helpers.user import User


@pytest.fixture(autouse=True)
def no_gathering(monkeypatch):
    monkeypatch.setattr(news, "GATHER", 0)


def rolling():
    lesson = Lesson("2", "Rolls", guided=True)
    lesson.step("Roll", Experiment(sizes=(1, 10), pooled=True))
    return lesson


def lesson_of(school, seat):
    return Page(school, rolling, member=seat.member)


def projector(school):
    return Page(school, TeacherRoom, teacher=school.teacher.member)


def asking(room, method="GET", path="", **more):
    code, secret = room.member.split(".")
    return {"method": method, "path": f"{code}/{path}", "secret": secret} | more


def test_a_roll_is_news_only_to_pages_that_show_the_pool(school):
    ada, ben, cy, di = map(school.join, ("Ada", "Ben", "Cy", "Di"))
    roller, lesson = lesson_of(school, ada), lesson_of(school, ben)
    lobby, pool = (Page(school, StudentRoom, member=seat.member) for seat in (cy, di))
    elsewhere = Page(school, TeacherRoom, teacher=school.open().member)
    teacher, empty = projector(school), pool.click("Show the class’s rolls").widget._html
    roller.click("Roll 1")
    assert "1 roll by the class" in teacher.hear().text
    assert pool.hear().widget._html != empty
    assert not any(page.has_news for page in (roller, lesson, lobby, elsewhere))
    cy.add_rolls([9, 9])
    assert "You have added 2 rolls" in lobby.hear().text
    assert not any(page.polls for page in (roller, lobby, pool, teacher))


def test_rolls_are_gathered_but_a_pause_is_told_at_once(school, monkeypatch):
    monkeypatch.setattr(news, "GATHER", 20)
    ada, teacher = school.join("Ada"), projector(school)
    ada.add_rolls([9])
    assert not teacher.has_news
    for paused in (True, False, True):
        school.set(paused=paused)
    assert len(teacher.line.told) == 1
    assert "1 roll by the class" in teacher.hear().text


def test_a_lesson_opened_in_a_pause_hears_it_end_and_then_sends_its_work(school):
    ada = school.join("Ada")
    school.set(paused=True)
    page = lesson_of(school, ada)
    assert "paused" in page.text and not page.polls
    school.set(paused=False)
    assert page.hear().action("Roll 1")
    assert list(school.teacher.answers()["kind"]) == ["step"]


def test_a_wall_hears_that_its_answer_was_cleared(school):
    (id,) = post(school.join("Ada"), 2, ("try", "check-3", {"variant": 0, "text": "Few ways"}))
    chosen = {"view": "answer", "item": "check-3", "answer": f"1/{id}"}
    school.teacher.call("PATCH", "projector", chosen)
    wall = Page(school, Projector, teacher=school.teacher.member)
    assert "Few ways" in wall.text
    school.teacher.call("DELETE", "work/1")
    assert "Few ways" not in wall.hear().text


def test_a_game_is_offered_played_and_deleted_by_news(school):
    ada, ben = school.join("Ada"), school.join("Ben")
    rival = Page(school, StudentRoom, member=ben.member)
    ada.call("POST", "games", {"id": "g", "game": "odicey", "seats": [1, 2]})
    before = rival.hear().click("Accept").text
    mover = Page(school, StudentRoom, member=ada.member).click("Play", "Roll")
    assert rival.hear().text != before
    assert not mover.has_news
    school.teacher.call("DELETE", "work/1")
    assert "deleted this game" in rival.hear().text
    school.join("Cy")
    assert "Cy" in rival.hear().text


def test_only_a_right_secret_is_told_news_and_only_until_it_is_removed_or_gone(school):
    ada, ben = school.join("Ada"), school.join("Ben")
    stranger, removed, gone = Line(school), lesson_of(school, ada), lesson_of(school, ben)
    assert stranger.ask(asking(ada) | {"secret": "guess"})["status"] == 401
    school.service.loop.call_soon_threadsafe(school.service.forget, gone.line)
    school.teacher.call("DELETE", "students/1")
    assert "you are not in it" in removed.hear().text
    school.set(paused=True)
    assert not (removed.has_news or removed.polls or gone.has_news or stranger.told)


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"method": "PATCH", "body": {"paused": True}}, 403),
        ({"method": "PATCH", "body": []}, 400),
        ({"method": "PUT"}, 404),
        ({"path": None}, 404),
        ({"secret": None}, 401),
    ],
)
def test_a_page_is_refused_as_over_http(school, change, status):
    answer = Line(school).ask(asking(school.join("Ada")) | change)
    assert (answer["status"], list(answer["reply"])) == (status, ["error"])


def test_news_that_changes_nothing_sends_no_drawing_even_under_a_dialog(school):
    teacher = projector(school).click("Room", "Delete the room")
    signal = teacher.widget._signal
    school.set(paused=False)
    assert teacher.hear().widget._signal is signal
    assert "This room has closed" in teacher.click("Yes, delete").text


def test_a_page_reads_again_in_the_end_with_no_news(school, monkeypatch):
    monkeypatch.setattr(news, "RECHECK", 0.001)
    page = lesson_of(school, school.join("Ada"))
    school.service.database._store._clock = lambda: time.time() + 8 * 86_400
    assert "This room has closed" in page.hear().text


def test_a_page_that_has_just_read_the_room_is_not_told_to_recheck_it(school, monkeypatch):
    monkeypatch.setattr(news, "RECHECK", 1000)
    page = lesson_of(school, school.join("Ada"))
    (followers,) = school.service.news._rooms.values()
    first = followers[page.line].timer
    page.click("Roll 1")
    (followers,) = school.service.news._rooms.values()
    assert first.cancelled() and not followers[page.line].timer.cancelled()


def test_unsent_work_is_tried_again_and_the_teacher_hears_why(school):
    page, teacher = lesson_of(school, school.join("Ada")), projector(school)
    with school.unopenable():
        assert page.click("Roll 1").polls
        assert "can't be opened" in teacher.hear().text
    assert not page.wait().polls
    assert "1 roll by the class" in teacher.wait().text
    assert not teacher.polls


@pytest.mark.parametrize("one_is_bad", [False, True])
def test_requests_at_once_share_a_commit_but_not_a_refusal(database, monkeypatch, one_is_bad):
    monkeypatch.setenv("ODDICE_DATABASE_URL", database)
    service, commits = RoomService("", behind_proxy=False), []
    code, key = lifetime.open_room(service.database._store, "2").values()
    seats.join(service.database._store, code, "Ada", "a" * 32)
    sa.event.listen(service.database._store._engine, "commit", commits.append)
    works = [{"batch": f"batch {n}", "rolls": [9]} for n in range(5)]
    works[2] |= {"rolls": ["no roll"]} if one_is_bad else {}
    ada = Room("", code, "a" * 32)

    async def send_all():
        asked = (asking(ada, "POST", "rolls", body=work) for work in works)
        answers = await asyncio.gather(*(service.answer_page(Line(), one) for one in asked))
        shared = len(commits) == 1
        kept = await service.answer_page(Line(), asking(Room("", code, key), path="rolls"))
        return [answer["status"] for answer in answers], shared, len(kept["reply"]["rolls"])

    try:
        if one_is_bad:
            assert light_client.run(send_all()) == ([200, 200, 400, 200, 200], False, 4)
        else:
            assert light_client.run(send_all()) == ([200] * 5, True, 5)
    finally:
        service.database.close()


def state_of(value, seen=()):
    """All that can be reached from a widget's panel, as plain values."""
    if id(value) in seen:
        return None
    seen = (*seen, id(value))
    if isinstance(value, dict):
        return {key: state_of(item, seen) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [state_of(item, seen) for item in value]
    if type(value).__module__.startswith(("oddice.widgets", "oddice.rooms")):
        return state_of(vars(value), seen)
    return set(value) if isinstance(value, set) else id(value)


def test_drawing_twice_changes_nothing_and_calls_nothing(school, monkeypatch):
    ada, ben = school.join("Ada"), school.join("Ben")
    ada.call("POST", "games", {"id": "g", "game": "odicey", "seats": [1, 2]})
    ben.call("POST", "challenges/g", {"answer": "accept"})
    rolled = User(rolling(), member=ada.member)
    notebook = Lesson("own", "Mine")
    notebook.step("Look", "Words.")
    cell = notebook.step("Roll", Experiment())
    views = [
        rolled.widget,
        cell,
        User(guided(2), member=ben.member).widget,
        User(StudentRoom(ada)).click("Show the class’s rolls").widget,
        User(StudentRoom(ada)).click("Play").widget,
        User(TeacherRoom(school.teacher)).widget,
    ]
    for lesson in (rolled.widget, notebook):
        lesson._progress.parts[0].add("batch", size=1, seed=[1])
    monkeypatch.setattr(Room, "call", lambda *_: pytest.fail("A drawing called the room."))
    for view in views:
        panel, frame = view._panel, Frame()
        before, token = state_of(panel), current.set(frame)
        first, second = ((str(join(panel.render())), panel.snapshot()) for _ in range(2))
        current.reset(token)
        assert first == second
        assert state_of(panel) == before
        assert not frame.effects


def test_leaving_reaches_the_students_other_tabs_and_no_classmates(school):
    ada, ben = school.join("Ada"), school.join("Ben")
    lesson, lobby = lesson_of(school, ada), Page(school, StudentRoom, member=ada.member)
    classmate = lesson_of(school, ben)
    ada.call("DELETE", "lobby")
    assert all("Ada" not in page.hear().text for page in (lesson, lobby))
    assert not classmate.has_news
