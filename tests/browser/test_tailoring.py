from playwright.sync_api import expect

import oddice
from tests.browser.rooms import seated
from tests.browser.visitor import WIDE_PHONE
from tests.helpers.serving import at_school

QUESTION = "Is <img src=x> *fair*?"
COVERED = """() => {
  const call = document.querySelector(".od-call");
  const box = call.getBoundingClientRect();
  if (box.top < 0 || box.bottom > innerHeight || box.right > innerWidth) return true;
  return [...document.querySelectorAll("a, button, input, select, summary")]
    .filter((node) => node !== call && !node.closest("dialog") && node.checkVisibility())
    .map((node) => node.getBoundingClientRect())
    .filter((other) => other.left < box.right - 1 && box.left < other.right - 1)
    .some((other) => other.top < box.bottom - 1 && box.top < other.bottom - 1);
}"""


def challenge(host, rival, id):
    seats = [seat.call("GET")["id"] for seat in (host, rival)]
    host.call("POST", "games", {"id": id, "game": "inverted-dice", "seats": seats})


def call_of(student, words):
    expect(student.page.locator(".od-call")).to_have_text(words)
    student.page.wait_for_function(f"() => !({COVERED})()")
    return student.page.locator(".od-call")


def test_a_teacher_tailors_homework_and_a_student_follows_its_link(server, visitor):
    url = at_school(server.url)
    teacher = visitor().open(f"{url}tailor").choose("Lesson", 4)
    teacher.switch("Warm up").switch("Experiment").click("A choice")
    teacher.fill("Question", QUESTION).fill("Option 1", "Yes").fill("Option 2", "No & never")
    teacher.page.get_by_role("radio", name="Option 2").check()
    teacher.choose("Place", "warm-up").inspect("tailor-form").click("Save the question")
    teacher.reload().sees("Answer: No & never")
    teacher.inspect("tailor").click("Copy the homework link").sees("Copied")
    teacher.click("A number").page.get_by_role("textbox", name="Question").press("Control+V")
    link = teacher.page.get_by_role("textbox", name="Question").input_value()
    teacher.page.set_viewport_size(WIDE_PHONE["viewport"])
    teacher.inspect("tailor-form").click("Cancel").inspect("tailor")

    student = visitor(**WIDE_PHONE).open(link[:-12])
    student.inspect("tailored-damaged").sees("damaged or cut short")
    student.open(link).sees(QUESTION)
    student.click("No & never").reload().inspect("tailored").sees("Right.")
    assert "1\xa0of\xa012" in student.text and "damaged" not in student.text


def test_a_challenge_reaches_a_student_on_every_kind_of_page(server, visitor):
    url, room = (
        at_school(server.url),
        oddice.open_room(server.url),
    )
    ada, ben = (oddice.join_room(room.link, name) for name in ("<b>Ada", "Ben"))
    student = seated(visitor, url, ben, **WIDE_PHONE).open(f"{url}lessons/2")
    challenge(ada, ben, "first")
    call_of(student, "<b>Ada challenges you")
    student.inspect("call-lesson").open(f"{url}play/odicey")
    call_of(student, "<b>Ada challenges you")
    student.page.goto(url)
    student.page.mouse.wheel(0, 700)
    call_of(student, "<b>Ada challenges you").click()
    student.inspect("call-dialog").button("Decline").click()
    expect(student.page.locator(".od-call")).to_have_count(0)
    assert ada.call("GET", "games/first")["called_off"] == 1

    host = seated(visitor, url, ada).open(f"{url}room/student").unfold("Start a game")
    host.choose("Game", "inverted-dice").page.get_by_label("Player 2").select_option(label="Ben")
    host.press("form button:has-text('Start')").sees("Waiting for Ben")
    host.inspect("challenge-waiting").open(f"{url}lessons/1")
    call_of(student, "<b>Ada challenges you").click()
    student.button("Accept").click()
    student.sees("Back to the room")
    call_of(host, "Your game can begin")
    host.inspect("call-lesson").page.locator(".od-call").click()
    host.page.get_by_role("link", name="Play", exact=True).click()
    host.sees("Back to the room")
    host.click("Roll")
    expect(host.page.locator(".od-call")).to_have_count(0)


def test_a_tournament_calls_until_the_student_is_at_it_or_puts_it_off(server, visitor):
    room = oddice.open_room(server.url)
    student = seated(visitor, server.url, oddice.join_room(room.link, "Ada"))
    student.open(f"{server.url}lessons/2")
    room.call("POST", "tournaments", {"key": "k", "kind": "inverted-dice", "variant": "sprint"})
    call_of(student, "Tournament: play now").click()
    student.page.get_by_role("link", name="Play", exact=True).click()
    student.page.wait_for_url("**/room/tournament")
    assert not student.settle().has(".od-call")
    student.page.goto(server.url)
    call_of(student, "Tournament: play now").click()
    student.button("Not now").click()
    expect(student.page.locator(".od-call")).to_have_count(0)
