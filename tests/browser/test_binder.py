"""Binder's links, on a Jupyter server that our postBuild has set up, under a base URL."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.helpers import serving
from tests.helpers.paths import ROOT

MANUAL = (ROOT / "docs/host/github.md").read_text("utf-8")
LAB, DASHBOARD = re.findall(r"OWNER/REPOSITORY/HEAD\?urlpath=([\w/.-]+)", MANUAL)


@pytest.fixture(scope="module")
def binder(tmp_path_factory):
    """The repository is the home folder. `oddice tables` has tests of its own, and is slow."""
    home, port = tmp_path_factory.mktemp("jovyan"), serving.free_port()
    shutil.copytree(ROOT / ".binder", home / ".binder")
    (home / "oddice").write_text(f'#!/bin/sh\n[ $1 = tables ] || "{sys.executable}" -m oddice "$@"')
    (home / "oddice").chmod(0o755)
    env = {"HOME": str(home), "PATH": f"{home}:{os.environ['PATH']}", "MPLBACKEND": ""}
    subprocess.run([".binder/postBuild"], cwd=home, env=os.environ | env, check=True)
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root", f"--port={port}"]
    command += ["--ServerApp.base_url=/user/ada/", "--IdentityProvider.token=test"]
    command += ["--LabApp.news_url=None"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    with serving.Process(command, f"http://127.0.0.1:{port}/user/ada/", env, home) as server:
        yield server
        assert "not recognized" not in server.log


def play(explorer):
    explorer.click("Start the game", "Roll", "a1", "b2", "c3").sees("Blue, roll two dice")


def test_the_first_link_opens_jupyterlab_and_leads_to_a_game(binder, visitor):
    explorer = visitor(viewport={"width": 1400, "height": 1300})
    page = explorer.page
    page.goto(f"{binder.url}{LAB}?token=test")
    page.get_by_text("| Idle").wait_for()
    page.get_by_role("link", name="Odicey", exact=True).click()
    # For a moment, the status bar still speaks of the home notebook's kernel.
    game = page.get_by_role("tabpanel", name="odicey.ipynb")
    game.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]").wait_for()
    game.get_by_text("Python 3 (ipykernel)").wait_for()
    page.get_by_text("| Idle").wait_for()
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.get_by_text("Run All Cells", exact=True).click()
    play(explorer.settle())
    explorer.inspect("binder-lab", within=".od")


def test_the_second_link_opens_a_dashboard_and_leads_to_a_game(binder, reader):
    reader.open(f"{binder.url}{DASHBOARD}?token=test")
    reader.click("Die 1", "Set to 6")
    expect(reader.page.get_by_role("button", name="Die 1 shows 6")).to_be_visible()
    expect(reader.page.locator(".jp-RenderedHTML img")).to_be_visible()
    reader.inspect("binder-home", within=".od")
    reader.page.get_by_role("link", name="Odicey", exact=True).click()
    reader.page.wait_for_url("**/voila/render/**/play/odicey.ipynb*")
    play(reader.settle())
    reader.inspect("binder-voila", within=".od")
