from oddice.widgets.teacher.page import TeacherRoom
from tests.helpers.script import Script
from tests.helpers.user import User


def test_a_lesson_that_pools_its_own_trials_offers_its_pictures_and_no_count_of_rolls(school):
    school.set(lesson="10")
    teacher = User(TeacherRoom(school.teacher))
    assert "rolls by the class" not in teacher.text
    teacher.click("Our simulations")
    assert teacher.page.select_one("option[selected]").text == "Our simulations"


def test_answers_on_a_diagram_come_with_its_picture_and_not_its_description(school):
    school.set(lesson="10")
    script = Script(school.join("Ada"), "10")
    script.send(script.attempt("table", "1; 12; 18; 30; 23", variant=0, right=False))
    page = User(TeacherRoom(school.teacher)).page
    (heading,) = page.select("h3.od-asked")
    assert heading.text.endswith("each played the computer. Complete the table.")
    assert heading.find_next("details").select("figure svg")
