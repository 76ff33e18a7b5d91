"""A teacher's Windows laptop: a real Windows Python under Wine, and a real browser."""

import io
import shutil
import signal
from urllib.parse import urlsplit

import openpyxl
import pytest

import oddice
from oddice import inverted
from oddice.inverted.solver import storage
from tests.browser.rooms import join, open_room, private_link
from tests.browser.student import work_through
from tests.browser.visitor import PHONE
from tests.helpers import serving, wine
from tests.helpers.paths import REFERENCE
from tests.helpers.serving import at_school, crowd

NAME = "Zoë Łuk 李"


@pytest.fixture(scope="module")
def windows(browser, tmp_path_factory):
    with wine.windows(tmp_path_factory.mktemp("windows")) as system:
        yield system


@pytest.fixture(scope="module")
def laptop(windows):
    with windows.serve() as server:
        server.school = at_school(server.url)
        assert "can hold 400 pages" in server.log
        yield server
        assert "Traceback" not in server.log


def test_a_lesson_is_done_in_a_room_and_the_rooms_file_restores_it(laptop, visitor):
    teacher = visitor()
    student = join(visitor(**PHONE), laptop.school, open_room(teacher, laptop.school), NAME)
    work_through(student.settle(), 2)
    teacher.sees("21 rolls by the class")
    book = openpyxl.load_workbook(io.BytesIO(teacher.click("Gradebook").download("Everything")))
    assert {cell.value for cell in book["Rolls"]["A"][1:]} == {NAME}

    file = teacher.click("Room").download("Download the room")
    oddice.join_room(private_link(teacher, laptop.url)).delete()
    teacher.page.goto(f"{laptop.school}room")
    chosen = {"name": "room.oddice", "mimeType": "text/plain", "buffer": file}
    teacher.page.get_by_label("The file").set_input_files(chosen)
    teacher.button("Restore the room").click()
    teacher.sees("Keep your private link")
    teacher.settle().click("Class").sees("21 rolls by the class")
    teacher.sees(NAME)


def test_a_tournament_calls_a_student_though_no_request_is_held_open(laptop, visitor):
    room = oddice.open_room(laptop.url)
    student = join(visitor(**PHONE), laptop.school, room.code, NAME)
    with student.page.expect_response("**/api/calls/*") as first:
        student.open(f"{laptop.school}lessons/2")
    assert first.value.json()["calls"] == []
    room.call("POST", "tournaments", {"key": "k", "kind": "inverted-dice", "variant": "sprint"})
    student.sees("Tournament: play now")


def test_a_page_works_among_more_connections_than_windows_can_wait_for(laptop, visitor):
    with crowd(laptop, 600):
        student = visitor().open(f"{laptop.school}lessons/2").fill("The result is", 0, enter=True)
        assert student.has(".od-wrong")


def test_the_solver_builds_its_table_for_a_page_and_gets_it_right(windows, laptop, visitor):
    player = visitor().open(f"{laptop.school}play/inverted-dice")
    player.click("Start the game", "Roll", "Hint")
    player.sees("getting ready")
    player.page.get_by_text("getting ready").wait_for(state="detached", timeout=400_000)
    player.sees("Final total, on average")
    assert storage.is_whole(windows.home / storage.path("points").name)
    asked = windows.python("-c", "from oddice import inverted; print(inverted.outlook())")
    assert float(asked.stdout) == pytest.approx(inverted.outlook())


def test_the_commands_work_beside_a_running_server_in_a_folder_with_any_name(windows, laptop):
    room = oddice.open_room(laptop.url, name=NAME)
    shutil.copy(REFERENCE / "class-files/workbook.xlsx", windows.home)
    for words, status, expected in (
        (["recover"], 0, room.code),
        (["keys", "new-password"], 0, "password is"),
        (["rolls", f"{windows.home.name}\\workbook.xlsx"], 0, "Expected"),
        (["lab", "--copy-only", windows.home.name], 0, "Copied"),
        (["tables", "points"], 0, "points-v"),
        (["--no-browser", f"--port={urlsplit(laptop.url).port}"], 1, "another oddice"),
    ):
        done = windows.oddice(*words)
        assert done.returncode == status and expected in done.stdout + done.stderr, done


def test_ctrl_c_stops_it_quietly_and_leaves_no_process(windows, laptop, visitor):
    visitor().open(f"{laptop.school}adviser").choose("Goal", "master").sees("getting ready")
    serving.wait_until(lambda: any(windows.home.glob("master-*.progress")))
    assert laptop.stop(signal.SIGINT) == 0
    windows.wait_for_every_process_to_end()
    assert not any(windows.home.glob("master-*.table"))
