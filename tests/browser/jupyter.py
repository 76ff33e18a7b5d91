"""A real JupyterLab or Voilà, and notebooks for it to open."""

import sys
import uuid

import nbformat

from oddice.app.pages import notebooks
from tests.helpers import serving

WAKEFUL = "--KernelManager.client_class=oddice.app.publishing.client.WakefulClient"


def pages_that_differ():
    """Each page needs a new kernel, and the lessons' notebooks are tested to be alike."""
    pages = notebooks.built_in()
    lessons = [page for page in pages if page.route.startswith("lessons/")]
    return [page for page in pages if page not in lessons[1:]]


def notebook(path, *cells):
    kernel = {"name": "python3", "display_name": "Python", "language": "python"}
    listed = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=listed, metadata={"kernelspec": kernel}), path)
    return path


def jupyter(folder, *words):
    port = serving.free_port()
    env = {"JUPYTER_TOKEN": "test", "JUPYTER_CONFIG_DIR": str(folder), "MPLBACKEND": ""}
    command = [sys.executable, "-m", *map(str, words), "--no-browser", f"--port={port}"]
    env |= {"JUPYTER_RUNTIME_DIR": str(folder)}
    return serving.Process(command, f"http://127.0.0.1:{port}", env, folder)


class Lab:
    """`oddice lab`, with the shipped notebooks in its `folder`."""

    def __init__(self, url, folder):
        self.url, self.folder = url, folder

    def write(self, *cells):
        """Gives the new notebook's name."""
        return notebook(self.folder / f"{uuid.uuid4()}.ipynb", *cells).name

    def open(self, explorer, name):
        explorer.page.goto(f"{self.url}/lab/tree/{name}?token=test&reset")
        explorer.page.get_by_text("| Idle").wait_for()
        return explorer.page

    def run_all(self, explorer, name):
        page = self.open(explorer, name)
        page.get_by_role("menuitem", name="Run", exact=True).click()
        page.get_by_text("Run All Cells", exact=True).click()
        return explorer.settle().page
