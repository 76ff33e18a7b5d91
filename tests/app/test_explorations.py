"""Notebooks as articles. tests/browser/test_site.py reads the real ones."""

import pytest
from bs4 import BeautifulSoup

from oddice.app.explorations.articles import article
from oddice.base.errors import OddiceError
from tests.helpers.notebook_files import code, save, text

PROSE = r"""
# Tom & Jerry

[Next](2-next.ipynb), [play](../play/odicey.ipynb), [a room](../teach/room.ipynb), $\sqrt{2}$.
"""
EXERCISE = """
def answer():
    ### BEGIN SOLUTION
    return 6 * 7
    ### END SOLUTION
print("secret", answer.__code__.co_consts)
"""
CHECK = """
assert answer()
### BEGIN HIDDEN TESTS
print("secret")
### END HIDDEN TESTS
"""
NOISY = """
import os, sys, warnings
from tqdm import tqdm
warnings.warn("careful")
for n in tqdm(range(2)):
    print(answer() + n, flush=True)
open("litter", "w").close()
"""
WIDGETS = """
import matplotlib.pyplot as plt
from ipywidgets import Checkbox, Dropdown, HBox, IntSlider, interactive_output
from oddice.widgets import Dice
size = IntSlider(3, description="Size")
def chart(size):
    plt.bar(["cats", "dogs"], [1, size])
    plt.ylabel("Legs")
plot = interactive_output(chart, {"size": size})
HBox([size, Dropdown(options=["red", "blue"], index=1), Checkbox(True), Dice([1, 2]), plot])
"""


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    path = tmp_path_factory.mktemp("explore") / "1-lab.ipynb"
    cells = map(code, (EXERCISE, CHECK, NOISY, WIDGETS, "size.value = 0"))
    save(path, text(PROSE), *cells, kernelspec={"name": "other", "display_name": "Other"})
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(path.parent)
        one = article(path, {"explore/2-next.ipynb": "explore/2/", "play/odicey.ipynb": "o/"})
    assert list(path.parent.iterdir()) == [path]
    return one


@pytest.fixture
def page(written):
    return BeautifulSoup(written.body, "html.parser")


def test_a_link_leads_into_the_site_or_is_only_its_words(written, page):
    assert written.title == "Tom & Jerry"
    assert [link["href"] for link in page.p("a")] == ["../../explore/2/", "../../o/"]
    assert "a room" in page.p.text and page.p.math.msqrt


def test_a_lab_shows_results_but_no_solution_no_warning_and_no_progress_bar(written, page):
    assert [one.text for one in page.select(".od-cell-run > pre")] == ["42\n43"]
    for shown in (page.text, written.files["1-lab.ipynb"].decode()):
        assert "YOUR CODE HERE" in shown and "6 * 7" not in shown and "HIDDEN" not in shown


def test_each_widget_is_drawn_once_as_it_was_when_its_cell_ran(written, page):
    (still,) = page.select(".od-still")
    assert [one.text for one in still.select(".od-control")] == ["Size3", "blue ▾", ""]
    assert still.select("input[checked]") and len(still.select(".od-widget .od-die-button")) == 2
    assert written.files[still.img["src"]].startswith(b"\x89PNG")
    assert still.img["alt"] == (
        "A bar chart. Across: cats and dogs. Up: Legs, marked 0.0 to 3.0."
        " The tallest bar is at dogs."
    )


def test_an_error_that_stops_no_cell_is_a_failure_too(tmp_path):
    source = "from ipywidgets import interact\ninteract(lambda n=0: 1 / n, n=(0, 3));"
    save(path := tmp_path / "1-bad.ipynb", text("# Bad"), code(source))
    with pytest.raises(OddiceError, match=r"1-bad\.ipynb failed.*\nCell 2: ZeroDivisionError"):
        article(path, {})
