import re
import sys
from fractions import Fraction
from statistics import NormalDist

import nbformat
import pytest
from nbclient import NotebookClient

from oddice import inverted, odicey
from oddice.app.lab import copy_notebooks
from oddice.app.pages import notebooks
from oddice.app.publishing.client import WakefulClient
from oddice.app.site.lite import for_lite
from tests.helpers import notebook_runner
from tests.helpers.paths import ROOT
from tests.notebooks.claims import CLAIMS

NOTEBOOKS = notebooks.notebooks(ROOT / "notebooks")
LESSONS = [path for path in NOTEBOOKS if path.parent.name == "lessons"]
FIGURE = re.compile(r"\d+(?:[./]\d+)*%?")
NO_CLAIM = re.compile(
    # Code, formulas, links and styles.
    r"```.*?```|`.*?`|\$\$.*?\$\$|\$.*?\$|\[[^]]*\]\(.*?\)|<style>.*?</style>"
    # Numbered headings and lists, ages, years, and the names of a die and a face.
    r"|^(#+ )?\d+\. |Lesson \d+|For ages \d+(–\d+)?"
    r"|\b(1654|1693|1882|1889|1894|1900|1939|1959|1975|1990|2012|2024)\b"
    r"|20-sided|shows a 6",
    re.DOTALL | re.MULTILINE,
)

# For each lesson: a function of `interact`, where to move its controls, and what it then shows.
ANSWERS = {
    1: ("five_of_a_kind", {"face": 1}, "makes 20"),
    2: ("count", {"dice": 5}, "All 7,776 rolls"),
    3: ("shade", {"result": 10}, "2 of 36"),
    4: ("shade", {"event": "A ∪ B"}, "11 of 36"),
    5: ("second_hits", {"given": "first miss"}, "8 of 24 pairs: 1/3"),
    6: ("uncover", {"last_box": 13}, r"13 +0\.046 +0\.602"),
    7: ("p_value", {"sixes": 116}, r"Exact: 4\.\d%"),
    8: ("chart", {"games": 1000}, r"Greedy wins 3\d\d of 1,000"),
    9: ("fill", {"blue": 3}, "Red: 1/2"),
    10: ("exactly", {"doubles": 10}, r"Exactly 10: 13\.7%"),
    11: ("second_red", {"put_back": False}, "first red: 4/7"),
    12: ("one_six", {"fair": 4}, "given six: 3/7"),
}
# For each lesson's coding task: a right solution, and a likely wrong one.
SOLUTIONS = {
    1: ("21 - sum(set(dice))", "21 - sum(dice)"),
    2: ("(inverted.simulate(200_000, seed=1) == result).mean()", "1 / 20"),
    3: (
        "sum(inverted.score(roll) == result for roll in product(range(1, 7), repeat=dice))",
        "len({frozenset(roll) for roll in product(range(1, 7), repeat=dice)"
        " if inverted.score(roll) == result})",
    ),
    4: ("1 - Fraction(6 - values, 6) ** dice", "Fraction(values * dice, 6)"),
    5: (
        "Fraction(sum(6 + b >= total for b in range(1, 7)),"
        " sum(a + b >= total for a, b in product(range(1, 7), repeat=2)))",
        "Fraction(1, 6)",
    ),
    6: ("box * inverted.chance_to_hit({box})", "box * inverted.distribution()[box]"),
    7: (
        "sum((count - sum(counts) / 6) ** 2 / (sum(counts) / 6) for count in counts)",
        "sum((count - sum(counts) / 6) ** 2 / count for count in counts)",
    ),
    8: ("np.ceil((2 * sd / margin) ** 2)", "np.ceil(2 * sd / margin)"),
    9: ("Fraction(red, red + blue)", "Fraction(red, blue)"),
    10: ("spins * red / (red + blue)", "spins / 2"),
    11: (
        "Fraction(2 * red * blue, (red + blue) * (red + blue - 1))",
        "Fraction(red * blue, (red + blue) * (red + blue - 1))",
    ),
    12: ("base * hit / (base * hit + (1 - base) * false_alarm)", "hit / (hit + false_alarm)"),
}


def number(lesson):
    return int(lesson.name.partition("-")[0])


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def read(path):
    return nbformat.read(path, 4)


def text_of(notebook, kind):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == kind)


def is_on_dashboard(cell):
    return "notebook-only" not in cell.metadata.get("tags", ())


@pytest.fixture
def session(tmp_path):
    with notebook_runner.session(tmp_path) as running:
        yield running


def run_and_check_claims(path, session):
    shown = session.run_all(read(path))
    assert "went wrong on our side" not in shown + session.drawings()
    names = {"Fraction": Fraction, "NormalDist": NormalDist, "inverted": inverted, "odicey": odicey}
    names |= session.names
    for claim, condition in CLAIMS.get(path.stem, {}).items():
        assert eval(condition, names), claim
    return shown


@each(NOTEBOOKS)
def test_a_notebook_is_committed_clean_and_its_links_lead_somewhere(path):
    notebook = read(path)
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    for target in re.findall(r"\]\((\S+\.ipynb)\)", text_of(notebook, "markdown")):
        assert (path.parent / target).exists()


def test_the_home_notebook_links_to_every_other():
    home = ROOT / "notebooks" / "home.ipynb"
    links = re.findall(r"\]\((\S+\.ipynb)\)", text_of(read(home), "markdown"))
    assert {home, *(home.parent / link for link in links)} == set(NOTEBOOKS)


def unchecked_figures(notebook, claims):
    """The figures that no claim covers, and that the next code cell doesn't have as a setting."""
    found, settings = [], set()
    for cell in reversed(notebook.cells):
        if cell.cell_type == "code":
            settings = set(re.findall(r"\b\d+(?:\.\d+)?\b", cell.source.replace("_", "")))
            continue
        prose = cell.source
        for claim in sorted(claims, key=len, reverse=True):
            prose = prose.replace(claim, "")
        figures = FIGURE.findall(NO_CLAIM.sub("", prose).replace(",", ""))
        found += [(figure, cell.source) for figure in figures if figure not in settings]
    return found


@each(NOTEBOOKS)
def test_every_figure_in_the_prose_is_checked_or_is_a_setting_in_the_code(path):
    notebook, claims = read(path), CLAIMS.get(path.stem, {})
    assert [claim for claim in claims if claim not in text_of(notebook, "markdown")] == []
    assert unchecked_figures(notebook, claims) == []


@each([path for path in NOTEBOOKS if path not in LESSONS])
def test_a_notebook_runs_and_its_prose_is_true(path, session):
    run_and_check_claims(path, session)
    session.move_every_control()


@each(LESSONS)
def test_a_lesson_runs_and_shows_the_answer_only_once_a_control_is_moved(path, session):
    function, values, answer = ANSWERS[number(path)]
    shown = run_and_check_claims(path, session)
    notebook = read(path)
    assert not re.search(answer, shown + text_of(notebook, "markdown") + text_of(notebook, "code"))
    assert re.search(answer, session.move(function, **values))
    session.move_every_control()


@each(LESSONS)
def test_a_lessons_dashboard_is_the_guided_lesson_alone(path):
    opening, guided, *rest = read(path).cells
    assert guided.source == (
        f"from oddice.widgets.lessons import guided\n\nlesson = guided({number(path)})\nlesson"
    )
    assert (opening.cell_type, is_on_dashboard(guided)) == ("markdown", True)
    assert not any(map(is_on_dashboard, [opening, *rest]))


@each(LESSONS[1:])
def test_a_lessons_notebook_is_like_the_first_which_a_browser_opens_in_voila(path):
    notebook, first = read(path), read(LESSONS[0])
    opening, model = (one.cells[0].source.splitlines() for one in (notebook, first))
    assert re.findall(r"(?m)^# .*", text_of(notebook, "markdown")) == opening[:1]
    assert opening[0].endswith(notebook.metadata.oddice.title) and opening[-1] == model[-1]
    assert notebook.metadata.kernelspec == first.metadata.kernelspec


@each(LESSONS)
def test_a_coding_task_tells_right_from_wrong_with_only_jupyterlites_packages(
    path, session, monkeypatch
):
    for name in ("pandas", "matplotlib"):
        monkeypatch.setitem(sys.modules, name, None)
    notebook = read(path)
    cells = {cell.id: cell.source for cell in notebook.cells}
    kept = {cell["id"] for cell in for_lite(path)["cells"]} - {"task", "check"}
    notebook.cells = [cell for cell in notebook.cells if cell.id in kept]
    session.run_all(notebook)
    right, wrong = (f"return {body}" for body in SOLUTIONS[number(path)])
    for body, verdict in (("...", "Your turn"), (wrong, "but it should give"), (right, "✓")):
        session.run(cells["task"].replace(" ...", f"\n    {body}"))
        assert verdict in session.run(cells["check"])


@pytest.mark.parametrize(
    "source",
    [
        "1 / 0",
        "from ipywidgets import interact\ninteract(lambda n=0: 1 / n, n=(0, 3));",
        "from ipywidgets import interact\nf = interact(lambda n=0: 1 / (3 - n), n=(0, 3))",
        "class Picture:\n    def _repr_html_(self): return 1 / 0\nPicture()",
    ],
    ids=["cell", "callback", "moved slider", "picture"],
)
def test_no_error_in_a_notebook_goes_unseen(source, session):
    with pytest.raises(ZeroDivisionError):
        session.run(source)
        session.move_every_control()


def test_the_dashboards_parts_follow_each_other(session):
    session.run_all(read(ROOT / "notebooks/explore/6-build-a-dashboard.ipynb"))
    assert "930 of 7,776 rolls make 9" in session.run("explainer.faces = [1, 5, 6, 6, 6]")
    assert session.names["label"].value == "These dice make 9."
    assert "of 36 rolls" in session.run("number.value = 2")
    assert len(session.names["explainer"].faces) == 2


def test_the_dashboard_draws_its_plot_in_a_real_kernel_without_its_notebook_only_cells(monkeypatch):
    monkeypatch.delenv("MPLBACKEND")
    notebook = read(ROOT / "notebooks/explore/6-build-a-dashboard.ipynb")
    notebook.cells = list(filter(is_on_dashboard, notebook.cells))
    client = NotebookClient(notebook, timeout=300, shutdown_kernel="immediate")
    client.create_kernel_manager().client_factory = WakefulClient
    client.execute()
    (widgets,) = notebook.metadata.widgets.values()
    outputs = [out for model in widgets.state.values() for out in model.state.get("outputs", ())]
    assert ["image/png" in output.get("data", ()) for output in outputs] == [True]
    assert [cell for cell in notebook.cells if cell.get("outputs")] == notebook.cells[-1:]


@pytest.mark.parametrize(
    ("name", "action", "follower", "expected"),
    [
        ("explain", "widget.faces = [1] * 5", "bar.value", 20),
        ("adviser", "widget.faces = [1, 1, 2, 2, 2]", "label.value", "Best: score"),
        ("dice-lab", "slider.value = 1", "label.value", "Mean: 17.50"),
        ("inverted-dice", "button.click()", "'Ada' in label.value", True),
        ("odicey", "button.click()", "label.value[:9]", "r1r2b3w4."),
    ],
)
def test_a_play_notebooks_link_follows_its_widget(name, action, follower, expected, session):
    session.run_all(read(ROOT / "notebooks" / "play" / f"{name}.ipynb"))
    assert eval(follower, session.names) != expected
    session.run(action)
    assert eval(follower, session.names) == expected


def test_copies_never_replace_edits_and_assignments_hold_no_solution(tmp_path):
    copy_notebooks(tmp_path)
    (tmp_path / "home.ipynb").write_text("mine")
    assert copy_notebooks(tmp_path) == []
    assert (tmp_path / "home.ipynb").read_text() == "mine"
    labs = [path.read_text("utf-8") for path in sorted((tmp_path / "assignments").iterdir())]
    assert [
        (lab.count("YOUR CODE HERE"), "SOLUTION" in lab or "HIDDEN" in lab) for lab in labs
    ] == [(4, False), (3, False), (4, False), (4, False)]
