"""A teacher's folder: its pages' addresses, titles and images."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from oddice.app.cli import main
from oddice.app.voila import cells
from oddice.app.voila.folder import Folder
from tests.helpers.notebook_files import code, save, text


def test_every_name_has_an_address_of_its_own_that_other_files_do_not_move(tmp_path):
    for name in ("My Page", "my-page", "Würfel", "骰子", "概率"):
        save(tmp_path / f"{name}.ipynb")
    (tmp_path / "._My Page.ipynb").write_bytes(b"\0 macOS leaves these on a memory stick")
    folder = Folder(tmp_path)
    routes = {page.path.stem: page.route for page in folder.pages()}
    assert len(set(routes.values())) == 5
    assert (routes["My Page"], routes["Würfel"]) == ("own/my-page", "own/w-rfel")
    save(tmp_path / "my page.ipynb")
    assert {folder.find(route).path.stem: route for route in routes.values()} == routes


@pytest.mark.parametrize(
    ("content", "metadata", "title"),
    [
        ([code("# A comment"), text("Hello\n\n## Two *dice* & a coin")], {}, "Two dice & a coin"),
        ([text("```\n# Not this\n```\nThis\n====", "notebook-only")], {}, "This"),
        ([text("# Heading")], {"title": "Named"}, "Named"),
        ([text("# Heading")], {"title": "Named", "oddice": {"title": "Ours"}}, "Ours"),
        ([text("No heading ![lost](attachment:gone.png)")], {}, "My page"),
    ],
)
def test_a_title_comes_from_metadata_a_heading_or_the_name(tmp_path, content, metadata, title):
    save(tmp_path / "my-page.ipynb", *content, **metadata)
    assert [page.title for page in Folder(tmp_path).pages()] == [title]


def test_cells_keep_their_numbers_when_some_are_left_out(tmp_path):
    save(tmp_path / "a.ipynb", text("Run this", "notebook-only"), code("1"), text("Two"))
    assert [cell.number for cell in cells.read(tmp_path / "a.ipynb").cells] == [2, 3]


def test_only_images_that_a_page_shows_are_found(tmp_path):
    root = tmp_path / "pages"
    (root / "art").mkdir(parents=True)
    shown = ["a b.png", "art/é.JPG", "widget.svg", "step.gif"]
    hidden = ["key.png", "comment.png", "quoted.png", "lab.png", "class.csv", "../above.png"]
    for name in shown + hidden:
        (root / name).write_text("x")
    (root / "link.png").symlink_to(root / "class.csv")
    save(
        root / "a.ipynb",
        text("![](a%20b.png) <img src='./art/é.JPG?v=2'> [key](key.png) `![](quoted.png)`"),
        text("<!-- <img src='comment.png'> -->\n\n![](class.csv) ![](../above.png) ![](link.png)"),
        text("![](lab.png)", "notebook-only"),
        code("%matplotlib inline\nHTML('<img src=widget.svg>'), open('key.png')"),
        code("step('''Look:\n\n        ![](step.gif)''')"),
    )
    folder = Folder(root)
    assert [name for name in [*shown, *hidden, "link.png"] if folder.image(name)] == shown
    save(root / "a.ipynb", text("![](key.png)"))
    assert [name for name in shown + hidden if folder.image(name)] == ["key.png"]


@pytest.mark.parametrize("content", ["{", "[]", '{"cells": [1], "metadata": {}}'])
def test_a_broken_notebook_is_named_at_the_start(tmp_path, capsys, content):
    (tmp_path / "broken.ipynb").write_text(content)
    # Playwright may have left a loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(main, ["serve", "--no-browser", f"--pages={tmp_path}"]).result() == 1
    assert "broken.ipynb is not a notebook" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("parts.Lesson('a', 'Sam\\'s (fair) bet')", {"a": ("Sam's (fair) bet", "own/mine")}),
        ("%matplotlib inline\nLesson(title='T', name='a')", {"a": ("T", "own/mine")}),
        ("# Lesson('old', 'Old')\nLesson('a', str(1 / 0))", {"a": ("Mine", "own/mine")}),
        ("Lesson(name, 'T')", {}),
        ("Lesson(2, 'Named as one of the course')", {}),
        (f"Lesson('{'a' * 101}', 'T')", {}),
        ("Lesson('a', 'T'", {}),
    ],
)
def test_a_lesson_is_found_without_running_it_and_not_in_a_copy(tmp_path, source, found):
    for name in ("mine", "mine-Copy1"):
        save(tmp_path / f"{name}.ipynb", code(source))
    assert Folder(tmp_path).lessons() == found
