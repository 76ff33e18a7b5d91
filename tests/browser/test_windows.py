"""The zip on a teacher's Windows laptop: built here, run under Wine, and used in a real browser."""

import io
import json
import re
import shutil
import signal
import sqlite3
import zipfile
from contextlib import closing
from urllib.parse import urlsplit

import openpyxl
import pefile
import pytest

import oddice
from oddice import inverted
from oddice.app.pages import notebooks, papers, units
from oddice.inverted.solver import storage
from oddice.sheets.reading import read_file
from release.windows import fetching, licences
from release.windows.build import ARCHIVE, LAUNCHER, LICENCES, PROGRAM, READ_ME, build
from tests.browser.rooms import join, open_room, private_link
from tests.browser.student import work_through
from tests.browser.visitor import PHONE
from tests.helpers import serving, wine
from tests.helpers.paths import REFERENCE, ROOT
from tests.helpers.serving import at_school, crowd

# The first test waits for the solver's tables.
pytestmark = [pytest.mark.linux, pytest.mark.timeout(1200)]

NAME = "Zoë Łuk 李"
IN_WINDOWS_10 = re.compile(
    r"(api-ms-win-(crt|core)-.*|advapi32|bcrypt|crypt32|iphlpapi|kernel32|ole32|oleaut32|pdh"
    r"|powrprof|psapi|rpcrt4|shell32|user32|version|ws2_32)\.dll"
)
IMPORT_EVERYTHING = """
import importlib, pathlib, sys
import oddice.widgets.runtime.runner
program = pathlib.Path(sys.executable).parent
for file in sorted([*program.glob("oddice/**/*.pyc"), *program.glob("*.pyd")]):
    if file.stem not in ("__main__", "__init__") and file.parent.name != "__pycache__":
        importlib.import_module(".".join(file.relative_to(program).with_suffix("").parts))
for name in sys.argv[1:]:
    importlib.import_module(name)
"""


@pytest.fixture(scope="module")
def built(browser, tmp_path_factory):
    for program in ("wine", "micromamba"):
        serving.needs(shutil.which(program), program)
    return build(tmp_path_factory.mktemp("built"))


@pytest.fixture(scope="module")
def packed(built):
    with zipfile.ZipFile(built) as archive:
        yield archive


@pytest.fixture(scope="module")
def windows(built, tmp_path_factory):
    with wine.windows(tmp_path_factory.mktemp("windows"), built) as system:
        yield system


@pytest.fixture(scope="module")
def laptop(windows):
    """Its rooms are the first release's, so that every migration must run."""
    windows.home.mkdir(exist_ok=True)
    with closing(sqlite3.connect(windows.home / "rooms.sqlite")) as database:
        database.executescript((ROOT / "tests/fixtures/rooms-v1.sql").read_text("utf-8"))
    with windows.double_click() as server:
        server.school = at_school(server.url)
        yield server
        assert "Traceback" not in server.log


def test_the_zip_is_small_and_plain_and_its_paths_are_short(built, packed):
    names = packed.namelist()
    assert built.name == f"oddice-{oddice.__version__}-windows.zip"
    assert built.stat().st_size < 110e6 and len(names) < 1300
    assert {name.split("/")[0] for name in names} == {LAUNCHER, READ_ME, LICENCES, PROGRAM}
    # This leaves 160 of Windows' 260 characters for the folder that it is unzipped in.
    assert max(map(len, names)) < 100
    for name in (LAUNCHER, READ_ME, LICENCES):
        assert packed.read(name).count(b"\n") == packed.read(name).count(b"\r\n") > 0


def test_every_dll_is_part_of_windows_or_is_beside_python(packed):
    names = {name.lower(): name for name in packed.namelist()}
    binaries = [name for name in names if name.endswith((".exe", ".dll", ".pyd"))]
    assert len(binaries) > 30
    for name in binaries:
        file = pefile.PE(data=packed.read(names[name]), fast_load=True)
        kinds = ("IMAGE_DIRECTORY_ENTRY_IMPORT", "IMAGE_DIRECTORY_ENTRY_DELAY_IMPORT")
        file.parse_data_directories([pefile.DIRECTORY_ENTRY[kind] for kind in kinds])
        for entry in (one for kind in kinds for one in getattr(file, kind[len("IMAGE_") :], [])):
            dll = entry.dll.decode().lower()
            assert f"{PROGRAM}/{dll}" in names or IN_WINDOWS_10.fullmatch(dll), (name, dll)


def test_every_package_inside_has_its_licence(packed):
    _, *parts = packed.read(LICENCES).decode().split(licences.RULE)
    titles = (title.split()[0].lower().replace("_", "-") for title in parts[::2])
    texts = dict(zip(titles, parts[1::2], strict=True))
    with zipfile.ZipFile(io.BytesIO(packed.read(f"{PROGRAM}/{ARCHIVE}"))) as library:
        wheels = [name.split("-")[0] for name in library.namelist() if name.endswith("/METADATA")]
    conda = [pin.split("=")[0] for pin in fetching.pins("conda.txt")]
    assert set(texts) == {name.lower().replace("_", "-") for name in ["oddice", *conda, *wheels]}
    for name, words in texts.items():
        assert re.search("copyright|license terms", words, re.IGNORECASE), name
    assert "OpenBLAS" in texts["numpy"]


def test_a_launcher_on_its_own_says_to_unzip_and_waits(windows, packed, tmp_path):
    done = windows.run(packed.extract(LAUNCHER, tmp_path))
    assert "Extract All" in done.stdout and "Press any key" in done.stdout


def test_a_failure_leaves_the_window_open(windows):
    done = windows.run(windows.unzipped / LAUNCHER, "--port=99999")
    assert "The port" in done.stderr and "Press any key" in done.stdout


def test_a_double_click_opens_the_home_page_and_a_second_opens_it_again(windows, laptop):
    assert serving.wait_until(lambda: windows.opened) == [laptop.url]
    assert "firewall" in laptop.log and "can hold 400 pages" in laptop.log
    again = windows.run(windows.unzipped / LAUNCHER)
    assert "already running" in again.stdout and "Press any key" not in again.stdout
    serving.wait_until(lambda: windows.opened == [laptop.url] * 2)


@pytest.mark.parametrize("device", [{}, PHONE], ids=["wide", "narrow"])
def test_the_home_page_warns_only_the_teacher_of_the_firewall(laptop, visitor, device):
    teacher = visitor(**device)
    teacher.page.goto(laptop.school)
    assert "firewall" not in teacher.text
    for route in ("host", ""):
        teacher.page.goto(laptop.url + route)
        teacher.inspect(f"firewall-{route or 'home'}").sees("press Allow")
    teacher.page.get_by_role("link", name="print this note").click()
    teacher.sees("python.exe")


def test_every_module_and_page_is_whole(windows, laptop, visitor):
    late = "openpyxl xlrd defusedxml.ElementTree charset_normalizer tqdm threadpoolctl segno"
    done = windows.python("-c", IMPORT_EVERYTHING, *late.split(), "latex2mathml.converter")
    assert done.returncode == 0, done.stderr
    for route in ["join", "room", "check", "check/device", *papers.pages(), *units.pages()]:
        assert serving.fetch(laptop.url + route)[0] == 200, route
    guest = visitor(locale="fr")
    for page in notebooks.built_in():
        guest.open(laptop.url + page.route)
    room = oddice.open_room(laptop.url)
    room.add_students("Ada")
    for route in ("room/cards", "room/sheet"):
        guest.page.goto(f"{laptop.url}{route}#{room.member}")
        guest.page.wait_for_selector(".od-qr")
    assert "Traceback" not in laptop.log


def test_spreadsheets_and_figures_go_in_and_out(windows, laptop, visitor):
    for name in ("old-excel.xls", "libreoffice.ods"):
        file = ROOT / "tests/teacher-files/given" / name
        done = windows.oddice("rolls", wine.as_windows(file), "--json")
        assert json.loads(done.stdout) == json.loads(json.dumps(read_file(file).summary()))
    guest = visitor().open(f"{laptop.school}dice-lab").click("Roll 10").unfold("Download")
    assert len(guest.download("Rolls (CSV)").splitlines()) == 11
    assert guest.download("Figure (PNG)").startswith(b"\x89PNG")
    assert guest.download("Figure (SVG)").startswith(b"<svg")


def test_a_lesson_is_done_in_a_room_and_the_rooms_file_restores_it(laptop, visitor):
    teacher = visitor()
    student = join(visitor(**PHONE), laptop.school, open_room(teacher, laptop.school), NAME)
    work_through(student.settle(), 2)
    hand_in = student.download("Download my answers")
    marker = visitor().open(f"{laptop.school}marksheet").upload(hand_in)
    assert NAME.encode() in marker.download("Download CSV")
    assert marker.download("Download xlsx").startswith(b"PK")
    teacher.sees("21 rolls by the class")
    book = openpyxl.load_workbook(io.BytesIO(teacher.click("Gradebook").download("Everything")))
    assert {cell.value for cell in book["Rolls"]["A"][1:]} == {NAME}
    for name in ("Rolls (CSV)", "Gradebook (CSV)"):
        assert NAME.encode() in teacher.download(name)
    assert teacher.download("Gradebook (xlsx)").startswith(b"PK")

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


def test_the_published_rules_tables_are_inside(windows, laptop, visitor):
    player = visitor().open(f"{laptop.school}play/inverted-dice")
    assert "Final total, on average" in player.click("Start the game", "Roll", "Hint").text
    player.open(f"{laptop.school}adviser")
    for goal in ("master", "grandmaster"):
        assert "getting ready" not in player.choose("Goal", goal).text
    assert not any(windows.home.glob("*.table"))


def test_a_house_rules_table_is_built_outside_the_folder_and_is_right(windows, laptop):
    card = "inverted.Card(rules=inverted.Rules(boxes=range(1, 14)))"
    asked = windows.python("-c", f"from oddice import inverted; print(inverted.outlook({card}))")
    assert float(asked.stdout) == pytest.approx(inverted.outlook(eval(card)))
    (table,) = windows.home.glob("*.table")
    assert storage.is_whole(table)


def test_the_commands_work_beside_a_running_server_or_say_what_is_left_out(windows, laptop):
    room = oddice.open_room(laptop.url, name=NAME)
    shutil.copy(REFERENCE / "class-files/workbook.xlsx", windows.home)
    for words, status, expected in (
        (["recover"], 0, room.code),
        (["keys", "new-password"], 0, "password is"),
        (["rolls", f"{windows.home.name}\\workbook.xlsx"], 0, "Expected"),
        (["tables", "points"], 0, "solver\\tables\\points-v"),
        (["--no-browser", f"--port={urlsplit(laptop.url).port}"], 1, "another oddice"),
        (["lab", windows.home.name], 1, "leaves out JupyterLab"),
        (["--voila", "--port=0"], 1, "leaves out"),
        (["site", "site"], 1, "leaves out"),
        (["language", "de"], 1, "leaves out"),
    ):
        done = windows.oddice(*words)
        assert done.returncode == status and expected in done.stdout + done.stderr, done


def test_a_newer_zip_finds_the_rooms_and_no_process_outlives_a_server(
    windows, built, packed, laptop, visitor
):
    room = oddice.open_room(laptop.url, name=NAME)
    # Closing the window gives it no time to tidy up.
    windows.process_of(laptop).kill()
    windows.wait_for_every_process_to_end()
    files = [path for path in windows.unzipped.rglob("*") if path.is_file()]
    assert {path.relative_to(windows.unzipped).as_posix() for path in files} == {*packed.namelist()}

    newer = windows.folder / "100% newer %PATH%"
    newer = newer.with_name(newer.name.ljust(160 - len(wine.as_windows(windows.folder)), "x"))
    windows.unzip(built, newer)
    # Without its table, the page starts a builder.
    (table,) = newer.rglob("master-*.table")
    table.write_bytes(b"damaged")
    with windows.start_from(newer) as server:
        join(visitor(), server.url, room.code, "Ada")
        visitor().open(f"{server.url}adviser").choose("Goal", "master").sees("getting ready")
        serving.wait_until(lambda: any(windows.home.glob("master-*.progress")))
        assert server.stop(signal.SIGINT) == 0 and "Traceback" not in server.log
    windows.wait_for_every_process_to_end()
    assert not any(windows.home.glob("master-*.table"))
