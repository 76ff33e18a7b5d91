"""Formulas on a device with no maths font, judged by their pixels."""

import io
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from oddice.drawing.prose import inline
from oddice.widgets.runtime.bundle import stylesheet
from tests.browser import engines
from tests.helpers import serving

pytestmark = pytest.mark.browser

SHOWN = ["$sqrt(100)$", r"$\sqrt{100}$", "$100$", "$n$", r"${n}$", "$40/sqrt(100)$"]
BOXES = """[...document.querySelectorAll("p")].map((p) => p.getBoundingClientRect().toJSON())"""


@pytest.fixture
def page_file(tmp_path, monkeypatch):
    """Leaves the browser two text fonts, with no maths table and no maths italics."""
    serving.needs(shutil.which("fc-match"), "fontconfig")
    (fonts := tmp_path / "fonts").mkdir()
    # Firefox stretches the ordinary root sign of a text font, which the second one has.
    for family in ("Liberation Sans", "DejaVu Sans Mono"):
        shutil.copy(subprocess.check_output(["fc-match", "-f%{file}", family], text=True), fonts)
    config = tmp_path / "fonts.conf"
    config.write_text(f"<fontconfig><dir>{fonts}</dir><cachedir>{fonts}</cachedir></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(config))
    styles = stylesheet()
    look = "float: left; width: 280px; height: 200px; padding: 30px; font-size: 48px; color: black"
    lines = "".join(f"<p style='{look}; background: white'>{inline(text)}</p>" for text in SHOWN)
    file = tmp_path / "formulas.html"
    file.write_text(
        f"<!doctype html><meta charset=utf-8><style>{styles}</style><div class=od>{lines}</div>",
        "utf-8",
    )
    return file.as_uri()


def check(screenshot, boxes):
    if folder := os.environ.get("SCREENSHOTS"):
        Path(folder, f"formulas-{len(screenshot)}.png").write_bytes(screenshot)
    dark = np.array(Image.open(io.BytesIO(screenshot)).convert("L")) < 128

    def ink(box):
        area = dark[int(box["top"]) : int(box["bottom"]), int(box["left"]) : int(box["right"])]
        rows, columns = np.nonzero(area)
        return area[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]

    root, latex_root, digits, n, latex_n, fraction = map(ink, boxes)
    height, width = digits.shape
    for drawn in (root, latex_root, fraction):
        bars = drawn.sum(axis=1) >= width
        assert np.diff(bars, prepend=False).sum() // 2 == 1 + (drawn is fraction)
    for drawn in (root, latex_root):
        sign = drawn[:, : drawn.shape[1] - width - 10]
        assert 12 < sign.shape[1] < 50, "There is one sign before the digits."
        assert sign.any(axis=1).sum() >= height
        assert not sign[: len(sign) // 4, : sign.shape[1] // 2].any(), "It is a box, not a tick."
    for letter in (n, latex_n):
        assert len(letter) < 0.9 * height, "A missing letter's box is as tall as a digit."


def test_chromium(browser, page_file):
    bare = browser.browser_type.launch(executable_path=serving.chromium_path(), env=os.environ)
    try:
        page = bare.new_page()
        page.goto(page_file)
        check(page.screenshot(), page.evaluate(BOXES))
    finally:
        bare.close()


def test_firefox(page_file, tmp_path):
    with engines.running(engines.Firefox, tmp_path) as engine:
        engine.goto(page_file)
        check(engine.screenshot(), engine.evaluate(BOXES))


def test_the_signs_of_an_aligned_formula_are_one_above_the_other(visitor):
    styles = stylesheet()
    lines = inline(r"$\begin{aligned} a + b &= 1 \\ c &= 2000 \end{aligned}$")
    page = visitor().page
    page.set_content(f"<style>{styles}</style><div class=od>{lines}</div>")
    upper, lower = (sign.bounding_box() for sign in page.locator("mo", has_text="=").all())
    assert upper["x"] == pytest.approx(lower["x"], abs=1)
    assert lower["y"] > upper["y"] + upper["height"]
