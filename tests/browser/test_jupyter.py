"""Our widgets among other people's: in JupyterLab, in stock Voilà and in an export."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from oddice.app.pages import notebooks
from oddice.chance.lab.gallery import gallery
from oddice.inverted import distribution, score
from tests.browser.jupyter import WAKEFUL, jupyter, notebook, pages_that_differ
from tests.browser.switch import pick, said
from tests.helpers.paths import ROOT

README = (ROOT / "README.md").read_text("utf-8")
DASHBOARD = re.search(r"```python\n(from ipywidgets.*?)```", README, re.DOTALL)[1]
# The manual's remedy for nbclient's rare hang on an Output widget, which this dashboard has.
BOXES = """
from ipywidgets import *
from oddice.widgets import *
from oddice.widgets import lessons

twice, slider, echo = Dice([1, 1, 1]), IntSlider(description="Guest"), Label()
dlink((slider, "value"), (echo, "value"), lambda n: f"The guest says {n}")
lesson = lessons.Lesson("guests", "Guests")
lesson.step("With guests", "Some **text**.", VBox([slider, echo]), Dice([4, 4]))
lesson.step("Alone", "No guests.")
VBox([
    HBox([twice, Odicey()]),
    GridBox([twice, Explainer()], layout=Layout(grid_template_columns="1fr 1fr")),
    Tab([DiceLab(), Label()], titles=["Lab", "Other"]),
    Accordion([PositionEditor()], titles=["Editor"], selected_index=0),
    AppLayout(left_sidebar=Dice(2), center=InvertedDice()),
    HBox([Dice(1, layout=Layout(width="300px")), Label("Beside")]),
    lesson,
])
"""
CHANCE_LAB = """
from ipywidgets import Label, dlink, interact
from oddice import Space
from oddice.widgets import ChanceLab

lab, label = ChanceLab(), Label()
dlink((lab, "trials"), (label, "value"), lambda n: f"{n} so far")
interact(lambda event: print("Asked:", event), event=lab)
lab.event = Space.draw({"red": 5, "blue": 3}, 2).count("red") == 1
label
"""


def the_label_and_the_plot_follow_a_die(user, name):
    plot = user.page.locator(".widget-hbox .jp-RenderedImage img")
    before = plot.get_attribute("src")
    labels = user.page.locator(".od-tray button").evaluate_all("all => all.map(b => b.ariaLabel)")
    faces = [int(re.search(r"shows (\d)", label)[1]) for label in labels]
    face = next(f for f in range(1, 7) if score([f, *faces[1:]]) != score(faces))
    user.click("Die 1", f"Set to {face}")
    result = score([face, *faces[1:]])
    expect(user.page.locator(".widget-label")).to_have_text(
        f"{result} has a chance of {distribution()[result]}"
    )
    expect(plot).not_to_have_attribute("src", before)
    assert user.page.locator(".od[aria-busy]").bounding_box()["width"] > 272
    user.inspect(name, within=".od")


def test_the_readmes_dashboard_is_ten_lines_and_works_in_jupyterlab(lab, visitor):
    assert len(DASHBOARD.splitlines()) <= 10
    explorer = visitor(viewport={"width": 1400, "height": 1000})
    page = lab.run_all(explorer, lab.write(DASHBOARD, "# Later"))
    the_label_and_the_plot_follow_a_die(explorer, "dashboard-lab")
    assert not explorer.has(".od-still")

    later = page.locator(".jp-Cell .cm-content").nth(1)
    later.fill("import oddice; oddice.set_language('fr'); oddice.die(6)")
    later.press("Control+Enter")
    expect(page.locator(".od")).to_have_attribute("lang", "fr")
    assert "shows" not in page.get_attribute(".od-tray button", "aria-label")
    page.locator(".jp-RenderedHTML img[alt*='3,5']").wait_for(state="attached")


def test_a_few_moves_and_a_lesson_in_jupyterlab_which_offers_no_news(lab, visitor):
    explorer = visitor(viewport={"width": 1400, "height": 1300})
    page = lab.run_all(explorer, "play/odicey.ipynb")
    explorer.click("Start the game", "Roll", "a1", "b2", "c3").sees("Blue, roll two dice")
    explorer.inspect("jupyterlab", within=".od")
    page.locator(".jp-CodeCell .cm-content").last.click()
    page.keyboard.press("Control+Enter")
    expect(page.locator(".jp-OutputArea img[alt*='on b2']")).to_be_visible()
    page.evaluate("document.body.dataset.jpThemeLight = false")
    explorer.inspect("jupyterlab-dark", within=".od .od-felt, .od .od-fold, .od .od-port")
    assert "Jupyter news" not in explorer.text

    lab.run_all(explorer, "lessons/3-rare-results.ipynb")
    page.locator(".jp-CodeCell").first.scroll_into_view_if_needed()
    explorer.sees("Warm up")
    explorer.click("Show me").sees("Method 1")
    explorer.inspect("jupyterlab-lesson", within=".od")


def test_the_chance_lab_follows_code_and_code_follows_it_in_jupyterlab(lab, visitor):
    explorer = visitor(viewport={"width": 1400, "height": 1300})
    page = lab.run_all(explorer, lab.write(CHANCE_LAB))
    explorer.sees("Asked: exactly one red")
    explorer.choose("Value", 2).sees("Asked: red comes up exactly twice")
    explorer.click("2,000 times").sees("2000 so far")
    explorer.click("Show me why").sees("5/14")
    assert "#" not in page.url
    page.evaluate("document.body.dataset.jpThemeLight = false")
    explorer.inspect("jupyterlab-chance-lab", within=".od .od-felt, .od .od-fold")


def test_the_readmes_dashboard_and_every_box_work_in_stock_voila(tmp_path, reader):
    notebook(tmp_path / "mine.ipynb", DASHBOARD)
    notebook(tmp_path / "boxes.ipynb", BOXES)
    with jupyter(tmp_path, "voila", tmp_path, WAKEFUL) as voila:
        page = reader.open(f"{voila.url}/voila/render/mine.ipynb").page
        the_label_and_the_plot_follow_a_die(reader, "dashboard-voila")

        page.goto(f"{voila.url}/voila/render/boxes.ipynb")
        expect(page.locator(".od[aria-busy=false]")).to_have_count(11)
        frames = page.locator(".od[aria-busy]")
        widths = frames.evaluate_all("all => all.map(one => one.offsetWidth)")
        assert min(widths) >= 272 and widths[1] > widths[0] and 300 in widths
        reader.click("Die 1", "Set to 6")
        expect(page.get_by_role("button", name="Die 1 shows 6").nth(1)).to_be_visible()

        step = page.locator(".od-step")
        step.locator(".noUi-handle").press("ArrowRight")
        reader.press(step.get_by_role("button", name="Die 2"))
        reader.press(step.get_by_role("button", name="Set to 5"))
        reader.inspect("boxes-voila", within=".od-felt")
        reader.click("Next").sees("No guests.")
        reader.click("Back").sees("The guest says 1")
        expect(step.get_by_role("button", name="Die 2 shows 5")).to_be_visible()
        page.set_viewport_size({"width": 390, "height": 720})
        reader.inspect("boxes-voila", within=".od-felt")
        page.goto("about:blank")


@pytest.fixture(scope="module")
def voila(tmp_path_factory):
    with jupyter(tmp_path_factory.mktemp("voila"), "voila", notebooks.folder("notebooks")) as stock:
        yield stock


def test_stock_voila_shows_each_shipped_page_as_a_dashboard(voila, reader):
    root = notebooks.folder("notebooks")
    for shipped in pages_that_differ():
        reader.open(f"{voila.url}/voila/render/{shipped.path.relative_to(root).as_posix()}")
        outside = reader.page.evaluate(
            """() => {
                const ours = document.querySelectorAll(".od-widget, .od-look, .od-language");
                ours.forEach((one) => (one.style.display = "none"));
                const text = document.body.innerText;
                ours.forEach((one) => (one.style.display = ""));
                return text;
            }"""
        )
        assert outside.strip().endswith(shipped.title), shipped.route
        assert "\n" not in outside.strip(), shipped.route
        ran = reader.page.locator(".celltag_notebook-only .jp-OutputArea")
        assert ran.count() == 0, shipped.route
        if shipped.route in ("lessons/1", "play/odicey"):
            reader.inspect(f"stock-{shipped.path.stem}", within=".od")


def test_stock_voila_keeps_the_chance_labs_question_in_its_address(voila, reader):
    reader.open(f"{voila.url}/voila/render/play/chance-lab.ipynb")
    reader.click("Two reds from the bag", "10 times").reload().sees("of 10 trials")
    assert reader.page.url.endswith(gallery()["Two reds from the bag"].fragment)
    reader.click("Show me why").sees("The exact chance is 5/14")


@pytest.mark.parametrize("reader", ["es-MX"], indirect=True)
def test_stock_voila_follows_the_browser_and_has_a_switch(voila, reader):
    reader.open(f"{voila.url}/voila/render/lessons/1-what-is-missing.ipynb")
    reader.sees(said("es", "What is missing?"))
    pick(reader, "fr").reload().sees(said("fr", "What is missing?"))
    assert "missing" not in reader.text and reader.has(".od[aria-busy][lang=fr]")
    reader.page.click(".od-language summary")
    reader.inspect("stock-french", within=".od")


def test_an_export_shows_a_still_picture_of_each_widget_offline(tmp_path, reader):
    start = "from ipywidgets import HBox\nfrom oddice.widgets import *\n"
    path = notebook(
        tmp_path / "mine.ipynb", f"{start}Dice([6, 2])", "HBox([Explainer(), DiceLab()])"
    )
    command = [sys.executable, "-m", "nbconvert", "--execute", "--to=html", path]
    subprocess.run(command, check=True, capture_output=True)
    reader.page.goto(path.with_suffix(".html").as_uri())
    expect(reader.page.locator(".od:visible")).to_have_count(3)
    assert reader.page.locator("[aria-label^='Die 1 shows 6']").first.bounding_box()["width"] > 60
    reader.inspect("export", within=".od")
