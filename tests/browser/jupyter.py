"""A real JupyterLab or Voilà, and notebooks for it to open."""

import sys

import nbformat

from tests.helpers import serving

WAKEFUL = "--KernelManager.client_class=oddice.app.publishing.client.WakefulClient"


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
