"""Folders and modules import one way, and no module uses another's private names."""

import ast
import graphlib
import re
from collections import defaultdict
from typing import NamedTuple

import pytest

from tests.helpers.paths import ROOT

GAMES = ("inverted", "odicey")

# A folder imports only those before it. `app` holds the commands, so it follows its own folders.
HOUSE = """
    base chance chance.trials chance.workings chance.spaces chance.lab
    drawing games games.tournaments
    inverted inverted.odds inverted.solver inverted.winning inverted.players
    odicey odicey.players
    sheets.files sheets
    course course.parts course.making course.skills course.tailoring course.lessons
    course.work course.migrations course.marks
    practice.work practice
    rooms.migrations rooms.migrations.versions
    rooms rooms.database rooms.tournaments rooms.requests
    widgets.runtime widgets.controls widgets.work widgets.games widgets.labs widgets.chance_lab
    widgets.inverted widgets.odicey widgets widgets.lessons widgets.lessons.views
    widgets.practice widgets.rooms widgets.projector widgets.teacher
    app.pages app.server app.room_pages app.host app.workers app.publishing app.voila
    app.explorations app.site app
"""
FLOORS = {f"oddice.{name}": floor for floor, name in enumerate(HOUSE.split())}

# Slow to import, or missing from a student's page or from some systems.
SPARED = {
    *("pandas", "matplotlib", "openpyxl", "xlrd", "defusedxml", "latex2mathml", "segno", "tqdm"),
    *("platformdirs", "filelock", "threadpoolctl", "subprocess", "concurrent", "urllib", "http"),
    *("js", "pyodide", "psutil", "resource", "IPython", "ipykernel", "ipywidgets", "anywidget"),
    *("jupyterlab", "jupyter_core", "voila", "tornado", "nbformat", "sqlalchemy", "babel"),
    "alembic",
    *("charset_normalizer", "cloudpickle", "loky"),
}
DOCUMENTED = {"_asdict", "_exit", "_fields", "_replace", "_repr_html_", "_repr_mimebundle_"}


def _modules():
    for folder, package in (("oddice", ["oddice"]), ("widgets", ["oddice", "widgets"])):
        for path in sorted((ROOT / folder).rglob("*.py")):
            *inside, last = path.relative_to(ROOT / folder).with_suffix("").parts
            name = [*package, *inside] if last == "__init__" else [*package, *inside, last]
            yield ".".join(name), [*package, *inside], ast.parse(path.read_text("utf-8"))


TREES, FOLDERS, IMPORTS = {}, {}, []


@pytest.fixture(scope="module", autouse=True)
def read_the_package():
    """Not on import, which every one of pytest's workers does."""
    found = list(_modules())
    for name, package, tree in found:
        TREES[name] = tree
        # A skill stands on the same floor whether it is a file or a package.
        FOLDERS[name] = ".".join(package[:3] if package[1:3] == ["course", "skills"] else package)
    IMPORTS[:] = [one for module in found for one in _imports(*module)]


class Import(NamedTuple):
    importer: str
    module: str
    name: str
    function: str
    """The function that holds the import, if it is late."""
    only_for_types: bool

    @property
    def is_a_picture(self):
        return self.function in ("svg", "plot") and (
            within(self.module, "oddice.drawing") or self.module.endswith(".pictures")
        )


def _imports(importer, package, node, function="", only_for_types=False):
    if isinstance(node, ast.Import):
        for alias in node.names:
            yield Import(importer, alias.name, "", function, only_for_types)
    elif isinstance(node, ast.ImportFrom):
        base = package[: len(package) + 1 - node.level] if node.level else []
        module = ".".join([*base, node.module] if node.module else base)
        for alias in node.names:
            source = f"{module}.{alias.name}" if f"{module}.{alias.name}" in TREES else module
            yield Import(importer, source, alias.name, function, only_for_types)
    elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
        function = node.name
    elif isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        only_for_types = True
    for child in ast.iter_child_nodes(node):
        yield from _imports(importer, package, child, function, only_for_types)


def within(module, *packages):
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def reached(module, imports):
    """The module, and all that it imports, however indirectly."""
    found = [module]
    for importer in found:
        found += sorted(imports[importer].difference(found))
    return found


def packages_of(game):
    return f"oddice.{game}", f"oddice.widgets.{game}"


def test_every_folder_has_its_floor():
    assert set(FOLDERS.values()) - {"oddice"} == set(FLOORS)


def test_a_folder_imports_only_those_before_it():
    """Imports for types count. A package may gather the public names of its own folders."""
    floors = FLOORS | {"oddice": FLOORS["oddice.widgets.runtime"]}
    strays = {
        (one.importer, one.module)
        for one in IMPORTS
        if one.module in TREES
        and one.importer != "oddice.__main__"
        and floors[FOLDERS[one.module]] > floors[FOLDERS[one.importer]]
        and not (one.is_a_picture or within(one.module, one.importer))
    }
    assert strays == set()


def test_no_imports_run_in_a_circle_but_from_a_value_to_its_picture():
    """Late imports count. So do those for types alone, in the core."""
    order = graphlib.TopologicalSorter()
    for one in IMPORTS:
        is_a_widgets_type = one.only_for_types and within(one.importer, "oddice.widgets")
        if not one.is_a_picture and not is_a_widgets_type:
            order.add(one.importer, one.module)
    try:
        order.prepare()
    except graphlib.CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))


@pytest.mark.parametrize(("game", "other"), [GAMES, GAMES[::-1]])
def test_a_game_never_imports_the_other(game, other):
    strays = [
        (one.importer, one.module)
        for one in IMPORTS
        if within(one.importer, *packages_of(game)) and within(one.module, *packages_of(other))
    ]
    assert strays == []


def test_what_serves_every_game_names_none():
    importers = (
        *("oddice.widgets.runtime", "oddice.widgets.controls", "oddice.widgets.games"),
        *("oddice.rooms.requests.games", "oddice.rooms.requests.projected"),
        *("oddice.games.tournaments", "oddice.rooms.tournaments", "oddice.widgets.projector"),
        *(name for name in TREES if re.match(r"oddice\.widgets\.\w+\.tournament", name)),
    )
    games = [package for game in GAMES for package in packages_of(game)]
    strays = [
        (one.importer, one.module)
        for one in IMPORTS
        if within(one.importer, *importers) and within(one.module, *games)
    ]
    assert strays == []
    serving = (name for name in TREES if within(name, *importers))
    named = {name for name in serving if re.search("|".join(GAMES), ast.unparse(TREES[name]), re.I)}
    # The bundle lists every stylesheet, and so each game's.
    assert named <= {"oddice.widgets.runtime.bundle"}


def test_the_core_imports_no_widget_library():
    strays = [
        (one.importer, one.module)
        for one in IMPORTS
        if not within(one.importer, "oddice.app", "oddice.widgets")
        and within(one.module, "ipywidgets", "anywidget")
    ]
    assert strays == []


def test_an_import_is_late_only_for_a_picture_or_to_spare_a_library():
    early = defaultdict(set)
    for one in IMPORTS:
        if not one.function and not one.only_for_types:
            early[one.importer].add(one.module)

    def spares_a_library(one):
        loaded = set(reached(one.module, early)) - set(reached(one.importer, early))
        return any(within(module, *SPARED) for module in loaded)

    late = [one for one in IMPORTS if one.function and not one.is_a_picture]
    assert [(one.importer, one.module) for one in late if not spares_a_library(one)] == []


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in DOCUMENTED


def borrowed_names(tree):
    """Private attributes of other objects that this module doesn't itself define."""
    own, used = set(), []
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            own.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            own.add(node.id)
        elif isinstance(node, ast.Attribute) and is_private(node.attr):
            if ast.unparse(node.value) not in ("self", "cls", "super()"):
                used.append(node)
            elif isinstance(node.ctx, ast.Store):
                own.add(node.attr)
    return [ast.unparse(node) for node in used if node.attr not in own]


def test_no_module_uses_anothers_private_names():
    borrowed = [(one.importer, one.name) for one in IMPORTS if is_private(one.name)]
    for module, tree in TREES.items():
        borrowed += [(module, name) for name in borrowed_names(tree)]
    assert borrowed == []


def test_no_test_module_imports_another():
    sharing = re.compile(r"^\s*from tests\S*(\.| import )test_", re.MULTILINE)
    files = (ROOT / "tests").rglob("*.py")
    assert [path.name for path in files if sharing.search(path.read_text("utf-8"))] == []
