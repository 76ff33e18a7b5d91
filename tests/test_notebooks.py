import doctest
import json
import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from oddice.app import pages
from oddice.app.lab import copy_notebooks

ROOT = Path(__file__).parents[1]
NOTEBOOKS = pages.notebooks(ROOT / "notebooks")


@pytest.mark.parametrize("path", sorted(NOTEBOOKS, reverse=True), ids=lambda path: path.stem)
def test_a_notebook_is_committed_clean_and_runs(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    for target in re.findall(r"\]\((\S+\.ipynb)\)", path.read_text("utf-8")):
        assert (path.parent / target).exists()
    NotebookClient(notebook, timeout=300, shutdown_kernel="immediate").execute()
    assert "went wrong on our side" not in json.dumps(notebook)


def test_copies_never_replace_edits_and_assignments_hold_no_solution(tmp_path):
    copy_notebooks(tmp_path)
    (tmp_path / "home.ipynb").write_text("mine")
    assert copy_notebooks(tmp_path) == []
    assert (tmp_path / "home.ipynb").read_text() == "mine"
    labs = [path.read_text("utf-8") for path in sorted((tmp_path / "assignments").iterdir())]
    assert [
        (lab.count("YOUR CODE HERE"), "SOLUTION" in lab or "HIDDEN" in lab) for lab in labs
    ] == [(4, False), (3, False)]


@pytest.mark.parametrize("name", ["README.md", "docs/library.md"])
def test_the_manuals_examples_run(name):
    text = (ROOT / name).read_text("utf-8").replace("```", "\n")
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, name, name, 0)
    )
    assert (result.failed, result.attempted > 0) == (0, True)
