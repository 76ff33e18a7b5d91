"""The launcher for macOS and Linux. Its `curl` is ours, and gives an installer of our own."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys

import pytest
from uv import find_uv_bin

import oddice
from oddice.rooms.client import Room, request
from tests.helpers import serving
from tests.helpers.paths import ROOT

pytestmark = pytest.mark.posix

LAUNCHER = "Start oddice.command"
FOLDERS = "oddice", "widgets", "notebooks", "data"
FILES = LAUNCHER, "pyproject.toml", "README.md", "LICENSE"
TOOLS = "sh uname dirname find cksum sort cut ln readlink ps grep sleep rm mv cp chmod mkdir cat"

CURL = """
[ -f "$HOME/../offline" ] && echo 'curl: (6) Could not resolve host' >&2 && exit 6
until [ "$1" = -o ]; do shift; done
echo 'mkdir "$UV_UNMANAGED_INSTALL" && cp "$HOME/../uv" "$UV_UNMANAGED_INSTALL"' >"$2"
"""
# Its oddice prints the download's notebooks/edition. `meanwhile` happens half way through.
PRETEND_UV = """
[ -f "$HOME/../offline" ] && echo 'error: Failed to fetch' >&2 && exit 2
if [ "$1" = venv ]; then
  mkdir -p "$3/bin" && echo '#!/bin/sh' >"$3/bin/python" && chmod +x "$3/bin/python"
else
  [ -f "$HOME/../meanwhile" ] && . "$HOME/../meanwhile"
  echo "echo Running $(cat source/notebooks/edition)" >>"$5"
fi
"""
# The Python that runs the tests stands in for the one that uv would download.
REAL_UV = f"""
UV_PYTHON={shlex.quote(sys.executable)} UV_PYTHON_PREFERENCE=system
exec {shlex.quote(find_uv_bin())} "$@"
"""


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n", "utf-8")
    path.chmod(0o755)


class Laptop:
    """It has no Python and no git, and nothing on its PATH that the launcher doesn't need."""

    def __init__(self, folder):
        self.folder, self.home = folder, folder / "Zoë Łuk"
        self.download = self.home / "Téléchargements/oddice main (1)"
        self.download.mkdir(parents=True)
        for name in FILES:
            shutil.copy(ROOT / name, self.download)
        script(folder / "bin/curl", CURL)
        script(folder / "bin/browser", 'echo "$1" >>"$HOME/../opened"')
        for name in TOOLS.split():
            (folder / "bin" / name).symlink_to(shutil.which(name))
        self.command = [str(self.download / LAUNCHER)]
        self.env = dict.fromkeys(["ODDICE_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"], "")
        self.env |= {"DISPLAY": "", "WAYLAND_DISPLAY": ""}
        self.env |= {"HOME": str(self.home), "PATH": str(folder / "bin"), "BROWSER": "browser"}

    def double_click(self, **options):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE} | options
        return subprocess.Popen(
            self.command,
            env=os.environ | self.env,
            cwd=self.home,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
            **streams,
        )

    def start(self):
        return self.double_click().communicate()[0]

    def versions(self):
        return list(self.home.glob("**/oddice-program/version-*"))


@pytest.fixture
def laptop(tmp_path):
    made = Laptop(tmp_path)
    script(tmp_path / "uv", PRETEND_UV)
    for name in FOLDERS:
        (made.download / name).mkdir()
    (made.download / "notebooks/edition").write_text("the first")
    return made


def test_it_sets_oddice_up_once_and_then_finds_its_rooms_with_no_internet(tmp_path):
    laptop, port = Laptop(tmp_path), serving.free_port()
    script(tmp_path / "uv", REAL_UV)
    for name in FOLDERS:
        shutil.copytree(ROOT / name, laptop.download / name)
    downloaded = set(laptop.download.rglob("*"))
    subprocess.run(["chmod", "-R", "a-w", laptop.download], check=True)
    laptop.command.append(f"--port={port}")
    url = f"http://127.0.0.1:{port}/"

    def lesson(teach):
        with laptop.double_click() as window:
            try:
                said = ""
                while "Keep this window open" not in said:
                    said += (line := window.stdout.readline())
                    assert line, said
                return said, teach()
            finally:
                os.killpg(window.pid, signal.SIGHUP)
                window.communicate()

    def first_lesson():
        assert f"already running at {url}" in laptop.start()
        assert serving.fetch(f"{url}lessons/2")[0] == 200
        serving.wait_until(lambda: (tmp_path / "opened").read_text().split() == [url, url])
        return Room(url, *request("POST", f"{url}api/rooms", {}).values())

    said, room = lesson(first_lesson)
    assert "uv, a program" in said
    assert [path.parent.name for path in laptop.home.rglob("rooms.sqlite")] == ["oddice"]

    script(next(laptop.home.glob("**/oddice-program/uv")), "exit 2")
    said, _ = lesson(lambda: oddice.join_room(f"{url}join/{room.code}", "Ada"))
    assert "Setting oddice up" not in said
    assert set(laptop.download.rglob("*")) == downloaded
    subprocess.run(["chmod", "-R", "u+w", laptop.home], check=True)
    shutil.rmtree(laptop.home)


def test_it_takes_a_uv_that_is_not_on_finders_path(laptop):
    script(laptop.home / ".local/bin/uv", PRETEND_UV)
    (laptop.folder / "bin/curl").unlink()
    said = laptop.start()
    assert "Running the first" in said and "uv, a program" not in said


def test_with_no_internet_it_says_so_and_waits_and_can_be_tried_again(laptop):
    (laptop.folder / "offline").touch()
    keyboard, terminal = os.openpty()
    with laptop.double_click(stdin=terminal) as window:
        said = ""
        while "another network" not in said:
            said += (line := window.stdout.readline())
            assert line, said
        assert re.search("astral.sh.*Could not resolve.*on the internet", said, re.DOTALL)
        (laptop.folder / "offline").unlink()
        assert "Running the first" in laptop.start()
        assert window.poll() is None
        os.write(keyboard, b"\n")
        assert "Press Return" in window.stdout.read() and window.wait() == 1
    os.close(keyboard)
    os.close(terminal)


def test_a_set_up_that_was_cut_short_begins_again(laptop):
    (laptop.folder / "meanwhile").write_text("kill -KILL 0")
    assert "Running" not in laptop.start()
    (laptop.folder / "meanwhile").unlink()
    assert "Running the first" in laptop.start()


def test_a_second_double_click_waits_for_the_firsts_set_up(laptop):
    os.mkfifo(pause := laptop.folder / "pause")
    (laptop.folder / "meanwhile").write_text('read -r _ <"$HOME/../pause"')
    with laptop.double_click() as first, pause.open("w") as go_on, laptop.double_click() as second:
        waiting = second.stdout.readline()
        (laptop.folder / "meanwhile").unlink()
        print(file=go_on, flush=True)
        assert "Waiting" in waiting and second.stdout.read() == "Running the first\n"
        assert "Running the first" in first.stdout.read()


def test_a_newer_download_replaces_the_older_only_once_it_is_whole(laptop):
    laptop.start()
    older = laptop.versions()
    (laptop.download / "notebooks/.DS_Store").touch()
    assert laptop.start() == "Running the first\n"

    (laptop.download / "notebooks/edition").write_text("the newer")
    (laptop.folder / "offline").touch()
    assert "could not be set up" in laptop.start() and laptop.versions() == older
    (laptop.folder / "offline").unlink()
    assert "Running the newer" in laptop.start()
    assert len(laptop.versions()) == 1 and laptop.versions() != older


def test_a_version_that_is_serving_a_class_is_not_removed(laptop):
    laptop.start()
    (older,) = laptop.versions()
    script(older / "bin/python", "echo Serving; read -r _")
    with laptop.double_click(stdin=subprocess.PIPE) as window:
        assert window.stdout.readline() == "Serving\n"
        (laptop.download / "notebooks/edition").write_text("the newer")
        assert "Running the newer" in laptop.start() and older.exists()
        window.communicate("\n")


def test_with_no_window_it_opens_one(laptop):
    script(laptop.folder / "bin/konsole", 'echo In a window; shift; DISPLAY= "$@"')
    laptop.env["DISPLAY"] = "made-up"
    assert re.fullmatch("In a window.*Running the first\n", laptop.start(), re.DOTALL)


def test_away_from_its_folder_it_says_where_it_belongs(laptop):
    laptop.command = [shutil.copy(ROOT / LAUNCHER, laptop.home)]
    assert "Unpack the whole download" in laptop.start()
