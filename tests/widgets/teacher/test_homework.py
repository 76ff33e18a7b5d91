"""Homework's links, names and times."""

import json
import time
from datetime import UTC, datetime, timedelta

import pytest

from oddice.base.dates import moment
from oddice.course.marks.hand_ins import HandIn
from oddice.course.marks.marksheet import Marksheet
from oddice.widgets.lessons import Tailor, guided
from tests.helpers.gradebooks import ONE, book, tab
from tests.helpers.logged import homework
from tests.helpers.pupils import Pupil
from tests.helpers.tailorings import SUM, desk, only, tailor
from tests.helpers.user import User, drop

LONG = "Maria Fernanda Oliveira dos Santos"


@pytest.fixture
def in_india(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "IST-5:30")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.posix
def test_a_hand_ins_time_has_its_zone(in_india):
    work = HandIn.parse(Pupil().hand_in("Ada"))
    assert work.when.utcoffset() == timedelta(hours=5.5)
    assert abs(work.when - datetime.now(UTC)) < timedelta(hours=1)


@pytest.mark.posix
def test_times_are_shown_on_one_clock_and_one_without_a_zone_as_it_is(in_india):
    assert moment("2026-03-02 23:40-05:00") == "2026-03-03 10:10 (UTC+05:30)"
    assert moment("2026-03-02 23:40") == "2026-03-02 23:40"
    assert moment("0001-01-01 00:00+14:00") == "0001-01-01 00:00+14:00"


@pytest.mark.posix
def test_hand_ins_are_in_the_order_of_their_instants(in_india):
    def saved(at):
        fields = json.loads(homework("Ada", 0))
        fields["records"][-1][6] = at
        return HandIn.parse(json.dumps(fields))

    times = ["2026-03-02 11:00+05:30", "2026-03-02 10:00+01:00", "2026-03-02 05:00-05:00"]
    works = list(map(saved, times))
    assert Marksheet(reversed(works)).hand_ins == works


def test_a_long_name_makes_a_student_who_is_offered_for_the_next_hand_in(school):
    teacher = drop(tab(school), homework(LONG, 3))
    assert "A new student called Maria Fernanda O. d. S." in teacher.text
    teacher.submit(seat="new")
    assert book(school).names == {1: "Maria Fernanda O. d. S."}
    assert book(school).mark(1, ONE).score == 3
    drop(teacher, homework(LONG, 2, lesson=2))
    assert teacher.page.select_one("[name=seat] [selected]")["value"] == "1"


@pytest.mark.parametrize(
    ("root", "warning"),
    [
        ("http://127.0.0.1:8866/", "only on this computer"),
        ("http://localhost:8866/", "only on this computer"),
        ("http://dice.localhost/", "only on this computer"),
        ("http://[::1]:8866/", "only on this computer"),
        ("http://0.0.0.0:8866/", "only on this computer"),
        ("http://192.168.1.5:8866/", "only on this network"),
        ("http://100.64.0.5/", "only on this network"),
        ("http://maths-laptop:8866/", "only on this network"),
        ("http://maths-laptop.local/", "only on this network"),
        ("https://school.example/dice/", None),
    ],
)
def test_a_link_that_students_cannot_open_at_home_says_so(root, warning):
    for user in (User(Tailor(), root=root), User(Tailor()).submit(site=root)):
        assert warning in user.text if warning else "opens only" not in user.text


def test_a_site_with_no_readable_host_is_refused():
    assert "address looks like" in User(Tailor()).submit(site="http://[oops/").text


def test_a_link_says_when_it_gives_away_answers(school):
    assert "can find the answers" not in desk(school).text
    tailor(school, only(2, questions=(SUM,)))
    assert "can find the answers" in desk(school).text


def test_a_room_with_no_lesson_has_not_moved_on(school):
    school.set(lesson="")
    ada = User(guided(1), member=school.join("Ada").member, root=school.url)
    assert "moved on" not in ada.text and "In room" in ada.text
    school.set(lesson="3")
    assert "moved on to another lesson" in ada.wait().text
    school.set(lesson="1")
    ben = User(guided(1), member=school.join("Ben").member, root=school.url)
    school.set(lesson="")
    assert "moved on" not in ben.wait().text and "has left this lesson" in ben.text
    assert "Warm up" in ben.click("Stay here").wait().text


def test_hidden_names_stay_hidden_when_a_hand_in_is_in_doubt(school):
    school.set(names_hidden=True)
    teacher = drop(tab(school), homework("Ada Lovelace", 3))
    assert "Lovelace" not in teacher.widget._html and "need your attention" in teacher.text
    school.set(names_hidden=False)
    assert "Lovelace" in teacher.wait().text
