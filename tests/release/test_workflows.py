"""GitHub's workflows call only commands that a clone has. `.ci/run` gives them to actionlint."""

import re
import shlex
import tomllib
from importlib.util import find_spec

import pytest
import yaml

from oddice.app import cli
from tests.helpers.paths import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
WORKFLOWS = {
    path.stem: yaml.safe_load(path.read_bytes()) for path in ROOT.glob(".github/workflows/*")
}
JOBS = {
    f"{file}.{name}": job for file in WORKFLOWS for name, job in WORKFLOWS[file]["jobs"].items()
}


def commands(job):
    lines = (line for step in job["steps"] for line in step.get("run", "").splitlines())
    return [shlex.split(line) for line in lines]


def given_to(job, action):
    (step,) = (step for step in job["steps"] if f"/{action}@" in step.get("uses", ""))
    return step["with"]


@pytest.mark.parametrize("name", sorted(JOBS))
def test_a_job_calls_only_our_commands_and_installs_them_first(name):
    extras = None
    for words in commands(JOBS[name]):
        assert not re.search("[;&|<>`]", " ".join(words))
        match words:
            case [".ci/run"]:
                assert (ROOT / ".ci/run").is_file()
            case ["python", "-m", "pip", "install", "-e", project, *_]:
                extras = set(re.fullmatch(r"\.\[(.*)\]", project)[1].split(","))
                assert extras <= set(PROJECT["project"]["optional-dependencies"])
            case ["python", "-m", "pytest", *_]:
                assert "test" in extras
            case ["python", "-m", "pip" | "zipfile", *_]:
                pass
            case ["python", "-m", "release.windows", _]:
                assert extras and find_spec("release.windows.__main__")
                assert given_to(JOBS[name], "setup-micromamba")
            case ["oddice", "site", *_]:
                cli._parser().parse_args(words[1:])
                assert "site" in extras and given_to(JOBS[name], "setup-node")
                assert "--keys" not in words
            case _:
                pytest.fail(f"No clone is known to run {shlex.join(words)}")


def test_windows_and_macos_leave_tests_out_only_by_our_markers():
    """pytest takes a misspelt marker for one that no test has."""
    markers = PROJECT["tool"]["pytest"]["ini_options"]["markers"]
    systems = JOBS["tests.others"]["strategy"]["matrix"]["include"]
    named = {word for one in systems for word in one["tests"].split()} - {"not", "and"}
    assert named == {marker.split(":")[0] for marker in markers}


def test_what_is_uploaded_is_what_was_built():
    pages, release = JOBS["pages.build"], JOBS["release.build"]
    assert ["oddice", "site", given_to(pages, "upload-pages-artifact")["path"]] in commands(pages)
    uploaded = given_to(release, "upload-artifact")
    writers = [one[2] for one in commands(release) if uploaded["path"] in " ".join(one)]
    assert writers == ["pip", "release.windows", "zipfile"]
    downloaded = given_to(JOBS["release.attach"], "download-artifact")
    assert downloaded["name"] == uploaded["name"]
    attached = given_to(JOBS["release.attach"], "action-gh-release")["files"]
    assert attached == f"{downloaded['path']}/*"


def test_a_job_that_may_write_runs_none_of_the_repositorys_code():
    assert all(one["permissions"] == {"contents": "read"} for one in WORKFLOWS.values())
    writers = {name for name, job in JOBS.items() if "permissions" in job}
    assert writers == {"pages.publish", "release.attach"}
    assert [commands(JOBS[name]) for name in writers] == [[], []]
