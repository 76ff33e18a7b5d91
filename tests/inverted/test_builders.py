import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from oddice.base import terminal
from oddice.inverted.solver import builders, storage
from tests.helpers.serving import wait_until

PAGE = """
import psutil
from oddice.inverted.solver import solutions
solutions.prepare("master")
print(psutil.Process().children()[0].pid, flush=True)
"""
SERVER = """
import subprocess, sys
from oddice.inverted.solver import builders
builders.belong_to_this_process()
subprocess.run([sys.executable, "-c", sys.argv[1]])
print("The page has gone.", flush=True)
sys.stdin.read()
"""


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("ODDICE_HOME", str(tmp_path))


@pytest.fixture
def spawned(monkeypatch):
    """Stand-ins for builders. Each ends with the status that is written to it."""
    made = []

    def spawn(name):
        command = [sys.executable, "-S", "-c", "import sys; sys.exit(int(input()))"]
        made.append(subprocess.Popen(command, stdin=subprocess.PIPE))
        return made[-1]

    monkeypatch.setattr(builders, "_spawn", spawn)
    yield made
    for process in made:
        process.kill()
        process.stdin.close()


def end(process, status):
    os.write(process.stdin.fileno(), b"%d\n" % status)


def failure(supplier):
    try:
        supplier.progress("points")
    except storage.TableUnavailable as error:
        return str(error)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_many_threads_start_one_builder_which_is_reaped_unasked(spawned):
    supplier = builders.Builders()
    with ThreadPoolExecutor(16) as pool:
        list(pool.map(supplier.start, ["points"] * 64))
    (builder,) = spawned
    end(builder, 0)
    wait_until(lambda: not psutil.pid_exists(builder.pid))


def test_every_page_is_told_of_a_failure_which_is_tried_again_only_later(spawned, monkeypatch):
    supplier = builders.Builders()
    supplier.start("points")
    end(spawned[0], 1)
    wait_until(lambda: failure(supplier))
    supplier.start("points")
    assert "oddice tables points" in failure(supplier) and len(spawned) == 1
    monkeypatch.setattr(builders, "RETRY_AFTER", 0)
    supplier.start("points")
    assert failure(supplier) is None and len(spawned) == 2


def test_a_build_survives_its_page_but_not_a_killed_server():
    command = [sys.executable, "-c", SERVER, PAGE]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        builder = psutil.Process(int(server.stdout.readline()))
        assert b"gone" in server.stdout.readline()
        wait_until(lambda: storage.progress("master") > 0)
        assert not has_ended(builder)
        server.kill()
        wait_until(lambda: has_ended(builder))
    assert not storage.path("master").exists()


def test_a_teacher_who_double_clicked_is_never_asked_for_a_command(spawned, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    terminal.do_without_commands()
    supplier = builders.Builders()
    supplier.start("points")
    end(spawned[0], 1)
    assert "disk is not full" in wait_until(lambda: failure(supplier))
    assert "disk is not full" in str(storage.unwritable("points"))
    assert "oddice tables" not in str(storage.no_room("points"))
