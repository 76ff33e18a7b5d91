"""What `oddice lab` copies."""

import re

import nbformat
import pytest

from oddice.app.cli import main


def holding(folder, words):
    return sorted(one.name for one in folder.rglob("*.ipynb") if words in one.read_text("utf-8"))


def copy(folder, *options):
    assert main(["lab", str(folder), "--copy-only", *options]) == 0


def test_no_solution_and_no_hidden_test_is_copied_unless_asked_for(tmp_path, capsys):
    copy(tmp_path)
    assert holding(tmp_path, "BEGIN SOLUTION") == holding(tmp_path, "HIDDEN TESTS") == []
    assert holding(tmp_path, "inverted.distribution(9, 20).mean") == []
    assert len(holding(tmp_path, "YOUR CODE HERE")) == 4
    assert "give --solutions" in capsys.readouterr().out


@pytest.mark.parametrize("options", [(), ("--solutions",)])
def test_every_link_between_the_copies_leads_to_one(tmp_path, options):
    copy(tmp_path, *options)
    targets = [
        (path.parent / link).resolve()
        for path in tmp_path.rglob("*.ipynb")
        for cell in nbformat.read(path, 4).cells
        for link in re.findall(r"\]\(([^)]*\.ipynb)\)", cell.source)
    ]
    assert len(targets) > 30 and [one for one in targets if not one.is_file()] == []


def test_solutions_can_be_added_later_and_no_edit_is_lost(tmp_path, capsys):
    copy(tmp_path)
    (tmp_path / "assignments/2-what-if.ipynb").write_text("mine")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.ipynb")}
    copy(tmp_path, "--solutions")
    assert {path: path.read_bytes() for path in before} == before
    assert len(holding(tmp_path / "explore", "HIDDEN TESTS")) == 4
    (tmp_path / "explore/2-what-if.ipynb").write_text("mine too")
    copy(tmp_path, "--solutions")
    assert (tmp_path / "explore/2-what-if.ipynb").read_text() == "mine too"
    capsys.readouterr()
    copy(tmp_path)
    assert "solutions: explore/3-solve-backwards.ipynb" in capsys.readouterr().out
