"""Fetching the pinned Python and wheels."""

import subprocess
import sys
from pathlib import Path

PYTHON = "3.11"


def pins(name: str) -> list[str]:
    lines = Path(__file__).with_name(name).read_text("utf-8").splitlines()
    return [line for line in lines if not line.startswith("#")]


def windows_python(target: Path) -> None:
    _conda(target, "--platform=win-64", "--no-deps", *pins("conda.txt"))


def compiler(target: Path) -> Path:
    """The same Python for this computer, since each version has its own bytecode."""
    _conda(target, pins("conda.txt")[0].rpartition("=")[0])
    return target / "bin/python"


def wheels(target: Path) -> None:
    command = [sys.executable, "-m", "uv", "pip", "install", "--quiet", f"--target={target}"]
    command += ["--python-platform=windows", f"--python-version={PYTHON}", "--link-mode=copy"]
    subprocess.run([*command, "--only-binary=:all:", "--no-deps", *pins("wheels.txt")], check=True)


def _conda(target: Path, *words: str) -> None:
    command = ["micromamba", "create", "--yes", "--quiet", "--no-pyc", f"--prefix={target}"]
    command += ["--override-channels", "--channel=conda-forge"]
    subprocess.run([*command, *words], check=True, stdin=subprocess.DEVNULL)
