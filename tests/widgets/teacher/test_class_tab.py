from oddice.course.tailoring import Tailoring
from oddice.course.work.outline import outline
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
    school.set(lesson="3")
    script = Script(school.join("Ada"), "3")
    (step,) = (one for one in outline(Tailoring(3)) if one.title == "Three dice")
    script.send(script.attempt(step.questions[0].key, "1; 18; 19; 6", variant=0, right=False))
    page = User(TeacherRoom(school.teacher)).page
    (heading,) = page.select("h3.od-asked")
    assert heading.text == "Three dice. Write the result of each path."
    diagram = heading.find_next("details")
    assert diagram.select("figure svg") and "How many paths make 18?" in diagram.text
    assert "(a) 1; (b) 18; (c) 19; (d) 6" in diagram.find_next("table").text
