"""The manual and `help()` are our promise to users' programs, so all that they show is tried."""

import argparse
import ast
import doctest
import importlib
import inspect
import pkgutil
import re
import shlex
from pathlib import Path

import mistune
import nbformat
import pytest
from ipywidgets import Widget
from matplotlib import pyplot

import oddice
from oddice import inverted, odicey, widgets
from oddice.app import cli
from oddice.app.pages import notebooks
from oddice.inverted.solver.totals import Totals
from oddice.widgets import lessons
from tests.helpers.paths import ROOT
from tests.helpers.serving import fetch
from tests.helpers.user import User

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*/*.md")), ROOT / "data/README.md"]
FOR_USERS = [page for page in PAGES if page.parent.name != "developer"]
CHANGELOG = ROOT / "CHANGELOG.md"
USUAL_SERVER = "http://127.0.0.1:8866/"


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: str(path.relative_to(ROOT)))


def tokens(page):
    return mistune.create_markdown(renderer=None, plugins=["table"])(page.read_text("utf-8"))


def find(nodes, *kinds):
    for node in nodes:
        if node["type"] in kinds:
            yield node
        yield from find(node.get("children", ()), *kinds)


def text_of(node):
    return node.get("raw") or "".join(map(text_of, node.get("children", ())))


def blocks(page, language):
    found = find(tokens(page), "block_code")
    return [one["raw"] for one in found if one.get("attrs", {}).get("info") == language]


def code_in(*pages):
    return [one["raw"] for page in pages for one in find(tokens(page), "codespan", "block_code")]


# Links and paths


def anchors(page):
    """As GitHub makes them."""
    headings = (text_of(one).lower() for one in find(tokens(page), "heading"))
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}


def links(page):
    """Each is a file of ours, and an anchor or nothing."""
    for link in find(tokens(page), "link", "image"):
        name, _, anchor = link["attrs"]["url"].partition("#")
        if "://" not in name:
            yield (page.parent / name).resolve() if name else page, anchor


@each([*PAGES, CHANGELOG])
def test_every_link_leads_somewhere(path):
    assert [file for file, _ in links(path) if not file.exists()] == []
    assert [(file, at) for file, at in links(path) if at and at not in anchors(file)] == []


def test_every_page_can_be_reached_from_the_readme():
    reached = [ROOT / "README.md"]
    for page in reached:
        reached += {file for file, _ in links(page) if file.suffix == ".md"} - set(reached)
    assert set(ROOT.glob("docs/**/*.md")) - set(reached) == set()


@each(PAGES)
def test_every_path_that_a_page_names_exists(path):
    ours = r"(?<![\w/.-])(?:oddice|widgets|notebooks|tests|benchmarks|docs)/[\w./*-]+"
    named = re.findall(ours, "\n".join(code_in(path)))
    assert [name for name in named if "NAME" not in name and not any(ROOT.glob(name))] == []


def test_every_page_that_the_code_names_exists():
    folders = ("oddice", "widgets", "notebooks", "tests", "benchmarks")
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.*")]
    texts = (file.read_text("utf-8") for file in files if file.suffix in (".py", ".ipynb", ".js"))
    named = {name for text in texts for name in re.findall(r"\bdocs/[\w/-]+\.\w+", text)}
    assert named and [name for name in named if not (ROOT / name).exists()] == []


# Examples


def run(example, names):
    """Results are stated after `>>>`, where they are checked, and never in a comment."""
    if not example.startswith(">>>"):
        assert "  # " not in example
        exec(example, names)
        return
    test = doctest.DocTestParser().get_doctest(example, names, "example", None, 0)
    report = []
    result = doctest.DocTestRunner(verbose=False).run(test, out=report.append, clear_globs=False)
    assert not result.failed, "".join(report)
    names |= test.globs


@pytest.fixture
def notebook(tmp_path, monkeypatch):
    """The names of a new notebook, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    yield {}
    pyplot.close("all")
    Widget.close_all()


@each([page for page in FOR_USERS if blocks(page, "python")])
def test_a_pages_examples_run_in_order(path, notebook, server):
    for example in blocks(path, "python"):
        run(example.replace(USUAL_SERVER, server.url), notebook)


def test_the_readmes_picture_is_what_its_first_example_draws(notebook):
    *lines, last = blocks(ROOT / "README.md", "python")[0].splitlines()
    run("\n".join(lines), notebook)
    drawn = Path("working.svg").absolute()
    drawn.write_text(eval(last, notebook).svg() + "\n", "utf-8")
    shown = (ROOT / "docs/working.svg").read_text("utf-8")
    assert shown == drawn.read_text("utf-8"), f"Copy {drawn} to docs/."


def test_the_manuals_own_lesson_is_a_dashboard_too(notebook, monkeypatch):
    monkeypatch.setenv("ODDICE_PAGES", "served")
    for example in blocks(ROOT / "docs/explorer/writing-a-lesson.md", "python"):
        run(example, notebook)
    assert "1\N{NO-BREAK SPACE}of" in User(notebook["lesson"]).text


def docstring_examples():
    for folder, package in (("oddice", "oddice"), ("widgets", "oddice.widgets")):
        for path in sorted((ROOT / folder).rglob("*.py")):
            if ">>> " not in (source := path.read_text("utf-8")):
                continue
            parts = path.relative_to(ROOT / folder).with_suffix("").parts
            module = ".".join([package, *parts]).removesuffix(".__init__")
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.FunctionDef | ast.ClassDef):
                    _, prompt, example = (ast.get_docstring(node) or "").partition(">>>")
                    if prompt:
                        yield pytest.param(module, prompt + example, id=f"{module}.{node.name}")


@pytest.mark.parametrize(("module", "example"), list(docstring_examples()))
def test_a_docstrings_example_runs(module, example, notebook):
    if module.startswith(("oddice.widgets", "oddice.course", "oddice.practice")):
        notebook |= vars(importlib.import_module(module))
    run(example, notebook)


def test_the_docstring_that_needs_a_room_runs_in_one(server):
    example = inspect.getdoc(oddice.join_room).replace("# doctest: +SKIP", "")
    run(example[example.index(">>>") :], {"link": oddice.open_room(server.url).link})


# Public only because other modules call them, or the same on every value that draws itself.
NEED_NO_EXAMPLE = {"describe", "svg", "rows", "free_cells", "removals", "from_save"}


def public():
    for package in (oddice, inverted, odicey):
        for name in package.__all__:
            if callable(thing := getattr(package, name)):
                yield f"{package.__name__}.{name}", thing
            if inspect.isclass(thing):
                yield from methods(f"{package.__name__}.{name}", thing)
    yield from methods("Totals", Totals)


def methods(owner, kind):
    for name, method in inspect.getmembers(kind, inspect.isroutine):
        is_ours = (getattr(method, "__module__", None) or "").startswith("oddice")
        if is_ours and not name.startswith(("_", "check_")) and name not in NEED_NO_EXAMPLE:
            yield f"{owner}.{name}", method


def arguments(thing):
    if inspect.isclass(thing) and (issubclass(thing, Exception) or thing is oddice.Move):
        return []
    return [name for name in inspect.signature(thing).parameters if name != "self"]


PUBLIC = dict(public())


@pytest.mark.parametrize("name", PUBLIC)
def test_a_docstring_explains_each_argument_and_has_an_example(name):
    prose, _, example = (PUBLIC[name].__doc__ or "").partition(">>>")
    assert prose.strip()
    assert [one for one in arguments(PUBLIC[name]) if f"`{one}`" not in prose] == []
    assert ">>>" in example, "There is no example beyond an import."


def test_every_widget_with_a_value_has_an_example():
    kinds = [getattr(widgets, name) for name in widgets.__all__]
    valued = [kind for kind in kinds if hasattr(kind, "value")]
    assert valued and [kind for kind in valued if ">>>" not in kind.__doc__] == []


# Names

SHOWN = "\n".join(code_in(*FOR_USERS))
DOTTED = set(re.findall(r"(?<![\w./-])(?:oddice|inverted|odicey)(?:\.\w+)+", SHOWN))
KEYS_OF_METADATA = {"oddice.title", "oddice.blurb"}
WORDS = set(re.findall(r"\w+", SHOWN))


def test_every_name_that_the_manual_shows_exists():
    for name in DOTTED - KEYS_OF_METADATA:
        pkgutil.resolve_name(name if name.startswith("oddice.") else f"oddice.{name}")


@pytest.mark.parametrize("package", [oddice, inverted, odicey, widgets, lessons])
def test_the_manual_shows_every_public_name(package):
    assert set(package.__all__) - WORDS == set()


@each(notebooks.notebooks(ROOT / "notebooks"))
def test_a_shipped_notebook_imports_only_what_the_manual_shows(path):
    cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    used = []
    for node in ast.walk(ast.parse("\n".join(cells))):
        if isinstance(node, ast.ImportFrom):
            used += [(node.module, alias.name) for alias in node.names]
        elif isinstance(node, ast.Import):
            used += [(alias.name, "oddice") for alias in node.names]
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            used.append((node.value.id, node.attr))
    packages = {"oddice", "inverted", "odicey"}
    ours = {(module, name) for module, name in used if module.split(".")[0] in packages}
    assert ours
    assert {module for module, _ in ours} - DOTTED - packages == set()
    assert {name for _, name in ours} - WORDS == set()


# Commands and addresses


def commands(page):
    """The words after `oddice`. In a table that a command heads, the first column continues it."""
    lines = [line for code in code_in(page) for line in code.splitlines()]
    for table in find(tokens(page), "table"):
        heading = text_of(next(find([table], "table_cell")))
        for row in find([table], "table_row"):
            if heading.startswith("oddice "):
                lines += [
                    f"{heading} {one['raw']}" for one in find(row["children"][:1], "codespan")
                ]
    found = (re.search(r"(?:^|\.venv/bin/)oddice( [^&]*)", line) for line in lines)
    return [shlex.split(one[1]) for one in found if one and one[1].strip()]


def accepted_flags():
    parser = cli._parser()
    (listed,) = (one for one in parser._actions if isinstance(one, argparse._SubParsersAction))
    return {
        (name, flag)
        for name, command in listed.choices.items()
        for action in command._actions
        for flag in action.option_strings
        if action.dest != "help"
    }


@each([page for page in PAGES if commands(page)])
def test_every_command_that_a_page_shows_is_accepted(path, capsys):
    for words in commands(path):
        try:
            cli._parser().parse_args(words)
        except SystemExit as stopped:
            assert (words, stopped.code) == (["--version"], 0), capsys.readouterr().err


def test_the_manual_shows_every_flag_and_no_other():
    shown = [words for page in FOR_USERS for words in commands(page)]
    flags = {(name, word) for name, *words in shown for word in words if word.startswith("--")}
    assert flags == accepted_flags()
    alone = re.findall(r"^--[\w-]+", SHOWN, re.MULTILINE)
    assert set(alone) - {flag for _, flag in flags} == set()


def test_the_manual_shows_every_pages_address_and_each_opens(server):
    shown = set(re.findall(r"^/(?!own/|api/|services/)([a-z][\w/-]*)$", SHOWN, re.MULTILINE))
    assert {page.route for page in notebooks.built_in()} - shown == set()
    course = [one for one in shown if re.fullmatch(r"lessons/\d+", one)]
    shown |= {one.replace("lessons/2", lesson) for one in shown for lesson in course}
    assert [one for one in shown if fetch(server.url + one)[0] != 200] == []
