import nbformat

from oddice.app.voila import cells


def test_a_lesson_with_no_heading_gives_its_own_title(tmp_path):
    cell = nbformat.v4.new_code_cell("lesson = parts.Lesson('bets', \"Is Sam's bet fair?\")")
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "lesson.ipynb")
    assert cells.read(tmp_path / "lesson.ipynb").title == "Is Sam's bet fair?"
