"""The lessons' notebooks as oddice 0.1.0 copied them, and a copy of the work in each."""

import json

from tests.references import FIXTURES

RELEASED = FIXTURES / "lessons-v1"


def released_cells(number):
    """Each cell's code, with its tags."""
    notebook = json.loads((RELEASED / f"{number}-notebook.json").read_text("utf-8"))
    code = (cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    return [("".join(cell["source"]), cell["metadata"].get("tags", [])) for cell in code]


def released_dashboard(number):
    names = {}
    for source, tags in released_cells(number):
        if "notebook-only" not in tags:
            exec(source, names)
    return names["lesson"]
