"""Every page in a made-up language: no English is left, and all fits a phone and 200% zoom."""

import random

import pytest

import oddice
from oddice.app.pages import notebooks, papers
from oddice.course.lessons import plans, pools
from tests.browser.proofreader import Proofreader
from tests.browser.student import do_step, title
from tests.browser.visitor import MAIN
from tests.browser.voices import with_voices
from tests.helpers import made_up, serving
from tests.helpers.classful import send, worked

STUDENTS = ["Åsa Øst", "李明", "مريم"]
VOICE = {"name": "Made up", "lang": made_up.CODE, "localService": True, "default": True}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("made-up")
    (catalogue := home / "made-up.po").write_bytes(made_up.catalogue())
    with serving.serve("--language", str(catalogue), env={"ODDICE_HOME": str(home)}) as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture
def proofreader(browser):
    made = []

    def make(*own, **options):
        made.append(with_voices(Proofreader(browser, [*STUDENTS, *own], **options), [VOICE]))
        return made[-1]

    yield make
    for one in made:
        one.leave()
    findings = [f"{place}: {what}" for one in made for what, place in one.findings.items()]
    if faults := findings + [fault for one in made for fault in one.faults]:
        pytest.fail("\n".join(faults), pytrace=False)


def test_the_check_sees_english_a_spill_and_a_bar(proofreader):
    reader = proofreader()
    reader.page.set_content(
        "<input placeholder=Guess><button style='width: 40px'>Ŕóóóóóóóóóóóóóóļļ</button>"
        "<nav style='position: sticky; bottom: 0; height: 70px'></nav>"
    )
    reader.proofread("here")
    assert {
        "English: Guess",
        "On a phone: Ŕóóóóóóóóóóóóóóļļ leaves button.",
        "On 200%: nav. covers the work",
    } <= set(reader.findings)
    reader.findings.clear()


def test_plain_pages_papers_and_each_pages_frame(server, proofreader):
    room = oddice.open_room(server.url)
    reader = proofreader(room.code, locale=made_up.CODE)
    plain = ["", "join", f"join/{room.code}", "join/ZZZZZZ", "room", "host", "check", "nowhere"]
    for route in [*plain, "check/it-note", *papers.pages()]:
        reader.page.goto(server.url + route)
        reader.proofread(route or "home")
    for page in notebooks.built_in():
        reader.page.goto(server.url + page.route)
        reader.page.wait_for_selector(".od[aria-busy=false]")
        reader.proofread(page.route)


@pytest.mark.parametrize("number", plans())
def test_a_lesson(server, proofreader, number):
    student = proofreader("Ada", "Ben", "Name", "Dice", "Result", "file1")
    student.open(f"{server.url}lessons/{number}")
    while (name := title(student)) != "Hand in":
        do_step(student, number, name)
        student.inspect(f"lesson {number}, {name}").press(".od-onward .od-main")
    hand_in = student.fill("Your name", STUDENTS[0]).download("Download my answers")
    if number == 2:
        student.open(f"{server.url}marksheet").upload(hand_in, b"a list").inspect("marksheet")


def test_inverted_dice(server, proofreader):
    player = proofreader().hurry().open(f"{server.url}play/inverted-dice")
    player.press(player.page.locator(".od-quick-starts button", has_text="Quick").first)
    player.press(MAIN).click("Hint").inspect("Inverted Dice")
    while not player.wait_for_the_computer().has("button:has-text('Review')"):
        player.move_in_inverted_dice()
    player.click("Review").inspect("Inverted Dice, over")


def test_odicey(server, proofreader):
    player, rng = proofreader().open(f"{server.url}play/odicey"), random.Random(1)
    player.press(player.page.locator(".od-quick-starts button").last)
    player.switch("Show chances")
    for _ in range(20):
        player.page.wait_for_selector(f"{MAIN}, .od-offered")
        player.move_in_odicey(rng)
    player.inspect("Odicey").press(".od-move-list button").inspect("Odicey, looking back")


def test_the_tutorial_a_puzzle_and_the_editor(server, proofreader):
    guest = proofreader().open(f"{server.url}odicey/tutorial")
    guest.click("a1", "b1", "Try again", "e2", "Next rule", "port").sees("where your dice wait")
    guest.click("c3", "Roll c3", "c3", "Next rule", "c3", "Roll c3", "c3", "Next rule")
    guest.click("c3", "a1", "b1", "Next rule", "Roll two", "a2", "b2").inspect("an Aegis")
    guest.click("Send two", "a1", "b1", "Send a1", "Next rule", "b3", "d3", "Roll b3", "b3", "d3")
    guest.inspect("tutorial").open(f"{server.url}odicey/puzzles").unfold("All puzzles").click("2")
    guest.fill("Chance", "?", enter=True).fill("Chance", "1/2", enter=True).inspect("puzzle")
    guest.open(f"{server.url}odicey/editor").click("a1", "b2").inspect("editor")


def test_the_tools(server, proofreader):
    guest = proofreader().open(f"{server.url}explain").click("Die 1").inspect("explain")
    guest.click("Set to 2", "Step by step", "Next step", "Next step")
    guest.open(f"{server.url}dice-lab").click("Roll 1", "Roll 10,000").press("[data-bar='9']")
    guest.inspect("lab").open(f"{server.url}adviser").click("Box 3, open").inspect("adviser")
    guest.open(f"{server.url}chance-lab").click("Two heads, given", "10 times", "2,000 times")
    guest.click("Show me why").inspect("chance-lab").click("A heart or a king")
    guest.open(f"{server.url}practice").click("Venn diagrams", "Hint", "Worked example")
    guest.open(f"{server.url}tailor").switch("Warm up").click("A choice", "Save the question")
    guest.inspect("tailor").click("Cancel", "A number")


def test_a_room(server, proofreader):
    room = oddice.open_room(server.url, name="9Ç")
    seats = [oddice.join_room(room.link, name) for name in STUDENTS[1:]]
    for seed, seat in enumerate(seats):
        send(seat, 2, worked(2, seed))
    student = proofreader(room.code)
    student.page.goto(room.seat_link(STUDENTS[0]))
    student.sees("Warm up")
    student.open(f"{server.url}room/student").click("Roll 10").switch("Show my personal code")
    teacher = proofreader(room.code).open(room.teacher_link)
    for tab in teacher.page.locator(".od-tabs button").all():
        teacher.press(tab).inspect(f"the tab {tab.inner_text()}")
    teacher.click("Games", "Sprint")
    student.inspect("a student's page").open(f"{server.url}room/tournament").click("Roll")
    student.inspect("a sprint")
    while "You scored" not in student.text:
        student.move_in_inverted_dice()
    teacher.click("End the tournament").inspect("a teacher's dialog").click("Yes, end it")
    teacher.click("Show the best move").inspect("standings").click("Odicey").inspect("pairings")
    student.sees("Round 1 of 3")
    student.settle().inspect("a tournament of Odicey")


def test_joining_a_call_and_a_rooms_printouts(server, proofreader):
    room = oddice.open_room(server.url)
    rival = oddice.join_room(room.link, STUDENTS[1])
    reader = proofreader(room.code, locale=made_up.CODE)
    page = reader.page
    page.goto(f"{server.url}join/{room.code}")
    nickname = page.locator("input[name=nickname]")
    nickname.fill(STUDENTS[1])
    nickname.press("Enter")
    reader.sees(made_up.marked("Is it you?"))
    reader.proofread("a name that is taken")
    page.reload()
    nickname.fill(STUDENTS[0])
    nickname.press("Enter")
    page.wait_for_selector(".od-welcome")
    reader.proofread("welcome")

    seats = [seat["id"] for seat in room.call("GET", "roster")["students"]]
    rival.call("POST", "games", {"id": "one", "game": "inverted-dice", "seats": seats})
    page.goto(f"{server.url}dice-lab")
    page.wait_for_selector(".od-call")
    reader.proofread("a call")
    for route in ("room/cards", "room/sheet"):
        page.goto(f"{server.url}{route}#{room.member}")
        page.wait_for_selector(".od-qr")
        reader.proofread(route)


def test_the_projector(server, proofreader):
    room = oddice.open_room(server.url)
    seats = [oddice.join_room(room.link, name) for name in STUDENTS]
    wall = proofreader(room.code)
    wall.open(f"{server.url}room/projector#{room.code}.{room.call('GET', 'desk')['projector_key']}")
    for number in plans():
        room.call("PATCH", "", {"lesson": str(number)})
        for seed, seat in enumerate(seats):
            send(seat, number, worked(number, seed))
        shown = [("pool", pool.id) for pool in pools(str(number))]
        for view, item in [*shown, ("predictions", "predict")]:
            room.call("PATCH", "projector", {"view": view, "item": item, "revealed": True})
            wall.reload()
    wall.inspect("projector")
