import oddice
from tests.browser.visitor import MAIN, WIDE_PHONE
from tests.helpers import serving

NAMES = ["<img src=x>", "=1+1", "Zoë"]
_CLOCK = """() => [...document.querySelectorAll(".od-digits i")].map((strip) => {
  const [box, frame] = [strip, strip.parentNode].map((one) => one.getBoundingClientRect());
  return Math.round((box.bottom - frame.bottom) / frame.height);
})"""


def seconds_shown(person):
    digits = person.page.evaluate(_CLOCK)
    return sum(digit * unit for digit, unit in zip(digits, (600, 60, 10, 1), strict=True))


def in_view(person, selector):
    box = person.page.locator(selector).first.bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= 720


def test_a_sprint_ends_with_right_standings_and_odicey_follows(server, visitor):
    room = oddice.open_room(server.url)
    teacher = visitor().open(room.teacher_link)
    students = [visitor(**WIDE_PHONE), visitor(), visitor()]
    for student, name in zip(students, NAMES, strict=True):
        student.page.goto(room.seat_link(name))
        student.sees("Warm up")
    teacher.click("Games").inspect("tournament-start").click("Sprint").sees("Not here:")
    for student in students:
        student.click("Tournament").page.get_by_role("link", name="Play", exact=True).click()
        student.sees("Round 1 of 5")
        student.settle().click("Roll")
    trays = {student.page.get_by_label("The dice").first.aria_snapshot() for student in students}
    assert len(trays) == 1
    first = seconds_shown(students[0])
    assert 100 < first <= 300
    serving.wait_until(lambda: 100 < seconds_shown(students[0]) < first)
    for student in students[:2]:
        student.inspect("tournament-sprint")
        assert in_view(student, ".od-clock")
        assert in_view(student, ".od-main")

    for student in students[:2]:
        while "You scored" not in student.text:
            student.move_in_inverted_dice()
    teacher.sees("Finished: 2 of the 3")
    teacher.inspect("tournament-under-way").click("End the tournament", "Yes, end it")
    for person in (teacher, *students):
        person.sees("The decision that most got wrong")
        assert not person.has("img")
    total = students[0].page.inner_text(".od-me b")
    assert f"You scored {total}." in students[0].text
    assert students[0].page.locator(".od-bout .od-banner", has_text=total).count() == 1
    rows = [
        row.split("\t") for row in teacher.page.locator(".od-ranking tbody tr").all_inner_texts()
    ]
    assert [row[:3] for row in rows[:2]] == [["1", name, total] for name in NAMES[:2]]
    assert rows[2][1:] == [NAMES[2], "0", "0 of 5 rounds"]
    teacher.click("Show the best move").inspect("tournament-ended")
    students[0].inspect("tournament-standings")

    teacher.click("Odicey")
    for student in students:
        student.sees("Round 1 of 3")
    for student in students[:2]:
        student.settle().inspect("tournament-odicey")
        assert in_view(student, ".od-main")
    alone = next(student for student in students if "Computer" in student.text)
    alone.press(MAIN).click("a1", "c2", "e5").sees("Blue port: 10")
