"""A page's styles and the widgets' share one document."""

import re
from pathlib import Path

import oddice
import oddice.widgets


def test_no_widget_style_reaches_the_box_round_a_published_notebook():
    template = Path(oddice.__file__).parent / "app/voila/template/index.html.j2"
    box = re.search(r'<div class="([\w-]+)">', template.read_text("utf-8"))[1]
    styles = list((Path(oddice.widgets.__file__).parent / "runtime/styles").glob("*.css"))
    assert styles
    assert [one.name for one in styles if re.search(rf"\.{box}\b", one.read_text("utf-8"))] == []
