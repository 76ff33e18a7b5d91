"""`--pages` and `--voila`: Voilà's own front end, under a prefix and on a school's plain HTTP."""

import re
import urllib.request

import pytest
from matplotlib.figure import Figure
from playwright.sync_api import expect

import oddice
from oddice.course.marks.hand_ins import HandIn
from tests.browser.jupyter import pages_that_differ
from tests.browser.rooms import class_of, join, lay_idle, only_asks, open_room, scan
from tests.browser.student import work_through
from tests.browser.visitor import WIDE_PHONE, shows
from tests.helpers import serving
from tests.helpers.notebook_files import code, save, text
from tests.helpers.serving import at_school, fetch

LINKED = """
import matplotlib.pyplot as plt
from ipywidgets import HBox, Label, VBox, dlink, interactive_output
from oddice.widgets import Dice

dice, label = Dice(), Label()
dice.faces = (2, 3, 5, 5, 6)
dlink((dice, "result"), (label, "value"), lambda result: f"Linked result: {result}")

def plot(faces):
    plt.figure(figsize=(5, 2.5))
    plt.bar(range(1, 7), [faces.count(face) for face in range(1, 7)])
    plt.show()

HBox([dice, VBox([label, interactive_output(plot, {"faces": dice})])])
"""
DOUBLES = [
    "from fractions import Fraction\nfrom oddice.widgets import lessons as parts\n"
    "lesson = parts.Lesson('doubles', 'How often is a double?')\nlesson",
    "guess = parts.NumberPrediction('How many doubles in 60 rolls?', 0, 60)\n"
    "lesson.step('Predict', 'A **double** is two of a kind, like [4 4].', guess)",
    "lesson.step('Experiment', parts.Experiment(2, lambda dice: dice[0] == dice[1], 'Double'))",
    "lesson.check(parts.Chance('What is the chance of a double?', Fraction(1, 6)))",
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("own pages é")


@pytest.fixture(scope="module")
def published(browser, folder):
    options = (f"--pages={folder}", "--voila", "--base-url=/dice/", "--max-kernels=4")
    with serving.serve(*options, prefix="dice/") as running:
        running.school = at_school(running.url)
        yield running


def show(guest, url):
    """For a page that may have none of our widgets."""
    guest.page.on("console", lambda said: note_a_refusal(guest, said.text))
    guest.page.goto(url)
    expect(guest.page.locator(".od-loading")).to_have_count(0)
    return guest.page


def note_a_refusal(guest, words):
    if "Content Security Policy" in words:
        guest.faults.append(words)


def kernel_of(page):
    return page.get_attribute("[data-kernel]", "data-kernel")


@pytest.mark.parametrize("device", [{}, WIDE_PHONE])
def test_a_die_in_an_hbox_moves_a_label_and_a_plot(published, folder, visitor, device):
    save(folder / "Linked dice.ipynb", text("# Linked dice\nTap a die."), code(LINKED))
    guest = visitor(**device)
    plot = show(guest, f"{published.school}own/linked-dice").locator(".widget-output img")
    guest.settle().sees("Linked result: 5")
    before = plot.get_attribute("src")
    guest.click("Die 1", "Set to 1").sees("Linked result: 6")
    expect(plot).not_to_have_attribute("src", before)
    expect(plot).to_be_visible()
    assert plot.evaluate("img => img.naturalWidth / img.width") > 1.9
    assert (
        min(plot.bounding_box()["width"], guest.button("Die 1").bounding_box()["width"] * 6) > 260
    )
    assert guest.text.count("Linked dice") == 1
    guest.inspect("own-linked", within="header, .od .od")


def test_any_notebook_shows_all_its_outputs_and_none_of_its_files(published, folder, visitor):
    for name in ("the die.png", "shown-2.png", "answers.png"):
        Figure(figsize=(1, 1)).savefig(folder / name)
    (folder / "class.csv").write_text("d1,d2,d3,d4,d5\n2,3,5,5,6\n1,1,1,1,1\n")
    (folder / "beside.py").write_text("WORD = 'imported'")
    save(
        folder / "Würfel.ipynb",
        text("# Würfel & <i>more</i>\n$\\frac{1}{6}$ ![A die](the%20die.png)"),
        text("Press Shift+Enter.", "notebook-only"),
        code("raise SystemExit", "notebook-only"),
        code("import beside, oddice\nrolls = oddice.read_rolls('class.csv')"),
        code("print(f'<b>{len(rolls)} rolls', beside.WORD)"),
        code("from IPython.display import Image, Math\nImage(url=f'shown-{len(rolls)}.png')"),
        code("Math(r'\\binom{5}{2}')"),
        code("import ipywidgets as w\nw.Button(description='Icon', icon='check')"),
        code("@w.interact(n=(0, 3))\ndef share(n=2):\n    print('Each gets', 6 // n)"),
    )
    guest = visitor()
    guest.page.goto(published.school)
    guest.page.get_by_role("link", name="Würfel & more").click()
    assert guest.page.url == f"{published.school}own/w-rfel"
    page = show(guest, f"{published.school}own/w-rfel/")
    guest.sees("<b>2 rolls imported")
    guest.sees("Each gets 3")
    expect(page.locator("mjx-container")).to_have_count(2)
    page.wait_for_function("[...document.images].filter(img => img.naturalWidth).length == 2")
    page.wait_for_function(
        "['Awesome', 'MJX'].every(name => [...document.fonts].some("
        "font => font.family.includes(name) && font.status == 'loaded'))"
    )
    page.get_by_role("slider").press("ArrowLeft")
    guest.sees("Each gets 6")
    page.get_by_role("slider").press("ArrowLeft")
    guest.sees("This part of the page didn’t work")
    assert "6 // n" in published.log
    assert not re.search(r"Shift\+Enter|6 // n|read_rolls|ZeroDivision", page.content())

    private = ["own/answers.png", "own/class.csv", "own/beside.py", "own/W%C3%BCrfel.ipynb", "own/"]
    private += ["voila/files/answers.png", "voila/tree", "api/kernels", "api/contents"]
    private += ["front-end/0/static/../../../../class.csv"]
    assert {fetch(published.url + route)[0] for route in private} == {404}
    # The kernel answers in order, so it would have run the code before it moved the slider.
    page.evaluate("void jupyterapp.widgetManager.kernel.requestExecute({code: `open('ran', 'w')`})")
    page.get_by_role("slider").press("ArrowRight")
    guest.sees("Each gets 6")
    assert not (folder / "ran").exists()
    assert guest.context.cookies() == []


def test_a_failure_names_its_cell_and_a_saved_fix_is_served(published, folder, visitor):
    path, url, guest = folder / "draft.ipynb", f"{published.url}own/draft", visitor()
    opening = [text("Notes", "notebook-only"), text("**Hello**")]
    save(path, *opening, code("secret / 0"), code("print('After' + 'wards')"))
    show(guest, url)
    guest.sees("Cell 3 stopped with NameError")
    guest.inspect("own-failure").sees("Hello")
    assert not re.search("secret|Afterwards", fetch(url)[1])
    assert "draft.ipynb: Cell 3 stopped with NameError.\n  Why: name 'secret'" in published.log

    save(path, *opening, code("secret ="))
    assert "Cell 3 stopped with SyntaxError" in fetch(url)[1]
    save(path, *opening, code("import os\nos._exit(1)"))
    assert "Cell 3 made Python quit" in fetch(url)[1]
    path.write_text('{"cells": [')
    assert "can’t be read" in fetch(url)[1] and fetch(published.url)[0] == 200
    save(path, text("# Mended"), code("1 / 0", "raises-exception"), code("print(6 * 7)"))
    show(guest, url)
    guest.sees("42")
    assert "Mended" in fetch(published.url)[1] and not guest.has(".od-failure")
    path.unlink()
    assert fetch(url)[0] == 404


def test_a_teachers_lesson_resumes_when_its_kernel_has_gone(published, folder, visitor):
    save(folder / "doubles.ipynb", *map(code, DOUBLES))
    student = visitor(**WIDE_PHONE).open(f"{published.school}own/doubles")
    student.page.locator(".od .od input").first.fill("10")
    student.click("Lock it in", "Next").sees("No rolls yet")
    old = kernel_of(student.page)
    fetch(f"{published.url}api/kernels/{old}/leave", "POST", b"")
    expect(student.page.locator("[data-kernel]")).not_to_have_attribute("data-kernel", old)
    student.settle().sees("No rolls yet")


def test_a_room_on_a_teachers_own_lesson(published, folder, visitor):
    title, url = "Is <b>six</b> slow?", published.school
    start = (
        f"from oddice.widgets import lessons\nlesson = lessons.Lesson('slow', {title!r})\nlesson"
    )
    save(
        folder / "Week 3.ipynb",
        text("# Monday"),
        code(start),
        code(DOUBLES[1].replace("parts", "lessons")),
    )
    teacher = visitor()
    room = open_room(teacher, url, lesson="slow")
    menu = teacher.page.get_by_role("combobox", name=re.compile("^Lesson"))
    expect(menu.locator("option:checked")).to_have_text(title)
    student = join(visitor(**WIDE_PHONE), url, room, "Zoë")
    assert student.page.url == f"{url}own/week-3"
    student.sees("How many doubles in 60 rolls?")

    menu.select_option("")
    student.page.get_by_role("link", name="Go to the room", exact=True).click()
    student.sees("Hello, Zoë.")
    menu.select_option(label=title)
    way_back = student.page.get_by_role("link", name=f"Open “{title}”")
    expect(way_back).to_have_attribute("href", f"{url}own/week-3")
    student.inspect("own-lesson-in-the-room")


def test_a_shared_device_asks_who_is_there_and_changes_hands(published, visitor):
    room, tablet = class_of(published, "Rae", "Sam"), visitor()
    raes = scan(tablet, room, "Rae")
    lay_idle(raes)
    raes.reload()
    only_asks(raes, "Rae")
    tablet.button("Yes, carry on").click()
    tablet.sees("Hello, Rae.")
    scan(tablet, room, "Sam")
    shows(raes, "Hello, Sam.")


def test_the_cap_holds_and_leaving_frees_a_seat(folder, visitor):
    save(folder / "plain.ipynb", code("print('Seated')"))
    save(folder / "endless.ipynb", code("import time\ntime.sleep(600)"))
    with serving.serve(f"--pages={folder}", "--max-kernels=1") as server:
        guest = visitor()
        page = show(guest, f"{server.url}own/plain")
        assert fetch(f"{server.url}own/plain")[0] == 503
        kernel = f"{server.url}api/kernels/{kernel_of(page)}"
        page.get_by_role("link", name="Home").click()
        serving.wait_until(lambda: fetch(kernel)[0] == 404, seconds=20)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{server.url}own/endless") as reply:
            assert reply.read(15) == b"<!doctype html>"
        serving.wait_until(lambda: fetch(f"{server.url}own/plain")[0] == 200)
        assert "Traceback" not in server.log


def test_the_front_end_comes_compressed_and_only_once(published, visitor):
    guest = visitor()
    sizes = (
        "performance.getEntriesByType('resource').filter(file => file.name.includes('front-end'))"
        ".reduce(([a, b], file) => [a + file.transferSize, b + file.decodedBodySize], [0, 0])"
    )
    sent, unpacked = guest.open(f"{published.school}explain").page.evaluate(sizes)
    assert 0 < sent < unpacked / 3
    assert guest.open(f"{published.school}dice-lab").page.evaluate(sizes)[0] < sent / 20


def test_every_page_of_ours_opens_at_its_address(published, visitor):
    guest = visitor()
    for page in pages_that_differ():
        show(guest, published.school + page.route)
        assert guest.settle().page.evaluate("jupyterapp.name") == "Voila"
        assert guest.page.inner_text("header h1") == page.title
        assert not guest.has(".od-failure") and "Shift+Enter" not in guest.text, page.route


def test_a_game_resumes_after_a_reload_and_downloads(published, visitor):
    player = visitor().open(f"{published.school}play/odicey")
    player.click("Start the game", "Roll", "a1", "b2", "c3").reload().sees("Blue, roll two dice")
    player.inspect("voila-odicey")
    kernel = kernel_of(player.page)
    assert oddice.load_game(player.unfold("Options").download("Save to a file")).moves
    assert fetch(f"{published.url}api/kernels/{kernel}")[0] == 200


def test_a_room_and_a_whole_lesson(published, visitor):
    teacher = visitor()
    room = open_room(teacher, published.school)
    student = join(visitor(**WIDE_PHONE), published.school, room, "Zoë")
    student.page.get_by_role("link", name="Go to the room").click()
    student.page.get_by_role("link", name="Open lesson 2").click()
    work_through(student.settle(), 2, until="Predict")
    student.inspect("voila-lesson")
    expect(student.page.locator(".od-onward")).to_be_in_viewport()
    work_through(student, 2)
    hand_in = student.fill("Your name", "Zoë").download("Download my answers")
    assert HandIn.parse(hand_in).guesses
    teacher.reload().sees("21 rolls by the class")
    teacher.inspect("voila-teacher")
    assert "Zoë".encode() in teacher.click("Gradebook").download("Rolls (CSV)")
