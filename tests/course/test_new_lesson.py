"""A new lesson is its module and its notebook."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat

from oddice.app.pages.notebooks import built_in
from oddice.course import LESSONS, MODULES
from oddice.course.lessons import plans
from tests.helpers.paths import ROOT

NEW = Path(__file__).with_name("new_lesson")


def test_the_modules_are_numbered_from_1_and_each_has_its_notebook():
    assert sorted(MODULES) == list(LESSONS)
    pages = {page.route: page.title for page in built_in() if page.route.startswith("lessons/")}
    assert pages == {f"lessons/{number}": plan.title for number, plan in plans().items()}


def test_one_more_lesson_is_found_everywhere(tmp_path):
    package, number = tmp_path / "oddice", len(LESSONS) + 1
    shutil.copytree(ROOT / "oddice", package)
    for folder in ("widgets", "notebooks", "data"):
        shutil.copytree(ROOT / folder, package / folder)

    shutil.copy(NEW / "doubles.py", package / f"course/lessons/lesson_{number}_doubles.py")
    code = f"from oddice.widgets.lessons import guided\nguided({number})"
    page = {"route": f"lessons/{number}", "title": "How often is a double?"}
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(code)], metadata={"oddice": page}
    )
    nbformat.write(notebook, package / f"notebooks/lessons/{number}-doubles.ipynb")

    places = map(str, (tmp_path, ROOT, ROOT / "tests/helpers/seeded"))
    env = {"PYTHONPATH": os.pathsep.join(places), "ODDICE_HOME": str(tmp_path / "home")}
    command = [sys.executable, NEW / "visit.py", str(number)]
    subprocess.run(command, cwd=tmp_path, env=os.environ | env, check=True)
