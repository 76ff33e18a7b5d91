"""A chance lab question, or a teacher's own, sent to a room."""

import pytest

import oddice
from oddice.base.errors import InvalidInput
from oddice.chance.lab.gallery import gallery
from oddice.chance.lab.menus import Clause
from oddice.chance.lab.question import Question, Statement
from oddice.chance.lab.things import Coins
from oddice.course.work.log import Log
from oddice.course.work.records import EXPERIMENTS
from oddice.rooms.experiment_results import trials_frame
from oddice.rooms.experiments import Effort
from oddice.rooms.limits import Refused
from oddice.widgets import ChanceLab, ClassExperiment, Projector, TeacherRoom
from tests.helpers.user import User, choose, table

SEVEN = gallery()["Seven with two dice"].fragment
GIVEN = gallery()["Two heads, given at least one"].fragment
PIN = {"words": "Point <up>?", "results": ["Up", "Down"]}


def send(school, id="a1", **asked):
    school.teacher.call("POST", f"experiments/{id}", asked)
    school.teacher.call("PATCH", "projector", {"view": "experiment", "item": id})


def pooled(school, id="a1"):
    return school.teacher.call("GET", f"experiments/{id}")


def tap(user, *places):
    for place in places:
        user.send(user.page.select(".od-outcomes button")[place]["data-click"])
    return user


def test_a_pasted_question_is_guessed_tried_and_only_then_revealed(school):
    teacher = User(TeacherRoom(school.teacher)).click("Experiment")
    assert "cut short" in teacher.submit(link=f"chance-lab{SEVEN[:-9]}").text
    teacher.submit(link=f"http://school/chance-lab{SEVEN}")
    ada = User(ClassExperiment(school.join("Ada")))
    assert "Try it" not in ada.text and "between 0 and 1" in ada.submit(guess="7").text
    ada.submit(guess="1/4").click("100 times", "With real things")
    tap(ada, 0, 1, 1, 1, 0).click("Undo")
    wall = User(Projector(school.teacher))
    assert "Real trials: “Yes” in 1 of 4 (25.0%)" in wall.text and "Guesses: 1 of 1" in wall.text
    assert " of 100 (" in wall.text and "Change my guess" not in ada.text
    assert not any("1/6" in one.text or "Exact" in one.text for one in (ada, wall, teacher.wait()))
    teacher.click("Reveal the exact chance")
    assert all("exact chance is 1/6" in one.wait().text for one in (ada, wall))
    teacher.click("Begin the working")
    assert wall.wait().page.select(".od-slide-words li")
    teacher.click("End the experiment")
    assert "has ended" in ada.wait().text and not ada.page.select(".od-outcomes")


def test_drawing_pins_are_only_tapped_and_an_earlier_question_keeps_its_data(school, tmp_path):
    teacher = User(TeacherRoom(school.teacher)).click("Experiment")
    assert "different outcomes" in teacher.submit(words="Up?", asked="Up", others="up").text
    teacher.submit(words="Point <up>?", asked="Up", others="Down\n\nOn its edge")
    ada = tap(User(ClassExperiment(school.join("Ada"))).submit(guess="60%"), 0, 0, 2, 1)
    assert "Point <up>?" in ada.text and "On screen" not in ada.text
    assert "Reveal" not in teacher.wait().text and "2 of 4" in teacher.text
    first = school.teacher.call("GET")["settings"]["experiments"][0]["id"]
    teacher.click("Send another").submit(link=GIVEN)
    tap(ada.wait().submit(guess="1/2").click("With real things"), 0, 1, 2)
    assert "Real trials: “Yes” in 1 of 2" in teacher.wait().text
    assert "“Up” in 2 of 4" in choose(teacher, "Experiment", first).text
    pins, coins = table(teacher.click("Gradebook"), "Experiments (CSV)")
    assert (pins["Guess"], pins["Real outcomes"]) == ("0.6", "Up: 2; Down: 1; On its edge: 1")
    assert (coins["Real trials"], coins["Real: it happened"]) == ("2", "1")

    school.teacher.save(tmp_path / "room.oddice")
    restored = oddice.restore_room(school.teacher.server, tmp_path / "room.oddice")
    assert list(trials_frame(restored.call, "experiment-1").result) == [
        "Up",
        "Up",
        "On its edge",
        "Down",
    ]
    assert list(trials_frame(restored.call, "experiment-2").counts) == [True, True, False]


def test_trials_wait_for_the_room_and_follow_the_seat_and_not_the_tablet(school):
    send(school, **PIN)
    seat = school.join("Ada")
    ada = User(ClassExperiment(seat)).submit(guess="1/2")
    with school.unopenable():
        assert "will be sent" in tap(ada, 0, 0).text
    elsewhere = tap(User(ClassExperiment(seat)), 1)
    assert "2 of 3" in ada.wait().text and "2 of 3" in elsewhere.wait().text
    ben = ada.reopened(ClassExperiment(school.join("Ben")))
    assert "First, guess" in ben.text and "of 3" not in ben.text
    assert pooled(school)["real"] == [1, 0, 0]
    school.set(lesson="")
    assert school.teacher.call("GET", "grid/0")["elsewhere"] == []
    school.teacher.call("DELETE", f"work/{seat.call('GET')['id']}")
    assert "First, guess" in elsewhere.wait().click("Start again").text
    assert pooled(school)["real"] == pooled(school)["guesses"] == []


def test_a_late_guess_is_refused_and_a_deleted_question_leaves_nothing(school):
    send(school, link=SEVEN)
    ada = User(ClassExperiment(school.join("Ada")))
    school.teacher.call("PATCH", "experiments/a1", {"is_revealed": True})
    assert "before your guess" in ada.submit(guess="1/6").text
    assert "You guessed" not in ada.click("10 times").text and pooled(school)["guesses"] == []
    school.teacher.call("DELETE", "experiments/a1")
    send(school, **PIN)
    school.teacher.call("DELETE", "experiments/a1")
    assert "has not sent" in ada.wait().text and "did not reach" not in ada.text
    send(school, **PIN)
    assert "First, guess" in ada.wait().text and pooled(school)["screen"] == []


def test_the_room_takes_only_trials_that_the_question_can_have(school):
    send(school, **PIN)
    seat = school.join("Ada")
    log = Log(seat.call("GET")["owner"], EXPERIMENTS)
    log.add("trials", "a1", way="screen", results=[0])
    log.add("trials", "a1", way="real", results=[2])
    log.add("guess", "a1", chance=1.5)
    log.add("hint", "a1", variant=0)
    written = [one.written() for one in log.records]
    body = {"subject": list(EXPERIMENTS), "records": written, "after": 0}
    assert seat.call("POST", "work", body)["count"] == 0
    with pytest.raises(Refused, match="Only the teacher"):
        seat.call("GET", "experiments/a1")
    ada = User(ClassExperiment(seat))
    school.set(paused=True)
    assert "paused" in ada.wait().text and not ada.page.select("form")
    with pytest.raises(Refused, match="paused"):
        seat.call("POST", "work", body)


def test_a_students_chance_lab_withholds_the_answer_too(school):
    send(school, link=SEVEN)
    lab = User(ChanceLab(), member=school.join("Ada").member, fragment=SEVEN)
    assert "exact chance is" not in lab.click("2,000 times").text
    school.teacher.call("PATCH", "experiments/a1", {"is_revealed": True})
    assert "is 1/6" in lab.wait().click("Show the exact chance").text


def test_a_question_that_can_never_happen_is_not_sent(school):
    heads, tails = (Clause("coins 1", "==", face) for face in ("heads", "tails"))
    never = Question((Coins(2),), Statement((heads,)), Statement((heads, tails)))
    teacher = User(TeacherRoom(school.teacher)).click("Experiment")
    assert "can never happen" in teacher.submit(link=never.fragment).text
    with pytest.raises(InvalidInput, match="It has: none"):
        trials_frame(school.teacher.call, "experiment-1")


def test_trials_past_the_limit_and_a_guess_after_trying_do_not_count():
    log = Log("visitor-1", EXPERIMENTS)
    log.add("guess", chance=0.1), log.add("guess", chance=0.2)
    for _ in range(3):
        log.add("trials", way="screen", results=[0] * 400)
    log.add("guess", chance=1.0)
    effort = Effort.of(log.records)
    assert (effort.guess, len(effort.results("screen"))) == (0.2, 800)
