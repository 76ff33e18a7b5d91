"""A formula of several lines keeps its rows and columns."""

import pytest
from bs4 import BeautifulSoup

from oddice.drawing.formulas import formula, spelled
from oddice.drawing.prose import prose


def cells(source):
    rows = BeautifulSoup(formula(source, display=True), "html.parser").select("mtr")
    return [[cell.get_text() for cell in row.select("mtd")] for row in rows]


@pytest.mark.parametrize(
    "environment",
    ["{aligned}", "{align*}", "{split}", "{alignedat}{1}", "{eqnarray}", "{cases}", "{array}{rl}"],
)
def test_rows_and_columns_are_kept(environment):
    name = environment[: environment.index("}") + 1]
    source = rf"\begin{environment} a &= 1 \\[4pt] b &= 2 \\ \end{name}"
    assert cells(source) == [["a", "=1"], ["b", "=2"]]
    assert spelled(source).lstrip("{") == "a=1; b=2"


@pytest.mark.parametrize("source", [r"\begin{gathered} a \\ b \end{gathered}", r"a \\ b"])
def test_lines_are_not_run_together(source):
    assert cells(source) == [["a"], ["b"]]


def test_columns_that_cannot_be_laid_out_are_shown_as_typed():
    assert formula(r"\begin{other} a & b \end{other}").startswith("<code>")


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_an_environment_needs_no_dollar_signs(gap):
    source = gap.join([r"\begin{align*}", r"x &= 1 \\", "y &= 2", r"\end{align*}"])
    page = BeautifulSoup(prose(f"So{gap}{source}{gap}holds, as `{source}` says."), "html.parser")
    assert [row.get_text() for row in page.select("mtr")] == ["x=1", "y=2"]
    assert page.code.get_text().startswith(r"\begin")
