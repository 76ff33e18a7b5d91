"""The product as it is installed and hosted: from a wheel or from git, and behind nginx."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.browser.rooms import join, open_room
from tests.helpers import serving
from tests.helpers.paths import ROOT


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A repository of just what a release holds, so that no build touches the real one."""
    folder = tmp_path_factory.mktemp("checkout")
    for name in ("oddice", "widgets", "notebooks", "data"):
        shutil.copytree(
            ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", ".*")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder)
    for words in (
        "init",
        "add .",
        "-c user.name=Test -c user.email=test@example.org commit -m Test",
    ):
        subprocess.run(["git", *words.split()], cwd=folder, check=True, capture_output=True)
    return folder


def pip(*words):
    subprocess.run([sys.executable, "-m", "pip", *map(str, words), "--no-deps", "-q"], check=True)


def test_a_wheel_built_from_git_is_whole_and_works_from_any_folder(checkout, tmp_path, visitor):
    pip("wheel", f"git+{checkout.as_uri()}", "--wheel-dir", tmp_path)
    (package,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(package) as wheel:
        shipped = {name for name in wheel.namelist() if name.startswith("oddice/")}
    files = (p.relative_to(checkout) for p in checkout.glob("[!.]*/**/*") if p.is_file())
    assert shipped == {f"oddice/{p.as_posix().removeprefix('oddice/')}" for p in files}

    target, port = tmp_path / "installed", serving.free_port()
    pip("install", package, "--target", target)
    env, command = {"PYTHONPATH": str(target)}, str(target / "bin/oddice")
    with serving.Process(
        [command, "--no-browser", f"--port={port}"], f"http://127.0.0.1:{port}/", env, tmp_path
    ) as server:
        visitor().open(f"{server.url}odicey/puzzles").sees("Puzzle 1")
    subprocess.run([command, "lab", "--copy-only"], env=os.environ | env, cwd=tmp_path, check=True)
    assert (tmp_path / "oddice-notebooks/lessons/2-fair-twenty-sided-die.ipynb").exists()


def test_a_room_works_under_a_prefix_behind_nginx(tmp_path, visitor):
    port = serving.free_port()
    url = f"http://127.0.0.1:{port}/dice/"
    with serving.serve(f"--public-url={url}", prefix="dice/") as server:
        location = (
            (ROOT / "docs/deploy/nginx.conf")
            .read_text()
            .replace("http://127.0.0.1:8866", server.url.removesuffix("/dice/"))
        )
        with serving.nginx(tmp_path, url, location):
            teacher, student = visitor(), visitor()
            code = open_room(teacher, url, lesson="")
            teacher.sees(f"{url}join/{code}")
            join(student, url, code, "Ada").click("Roll 10")
            teacher.sees("10 rolls by the class")
            teacher.page.goto(f"{url}check")
            student.page.goto(f"{url}check/device")
            student.sees("This device can use oddice")
            assert '"devices": 1' in serving.fetch(f"{url}api/check")[1]
