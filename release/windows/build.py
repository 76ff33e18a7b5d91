"""Putting the zip together.

Explorer unzips each file slowly, so whatever is only Python goes into one archive, which stays
closed. All code is bytecode without its source: it needs no time stamps, and nothing is written.
"""

import shutil
import subprocess
import tempfile
import tomllib
import zipfile
from collections.abc import Iterable
from pathlib import Path

import oddice
from oddice.base.terminal import progress_bar
from oddice.inverted.solver import precompute, storage
from oddice.inverted.solver.goals import GOALS
from release.windows import fetching, licences, pruning

ROOT = Path(__file__).parents[2]
LAUNCHER, READ_ME, LICENCES, PROGRAM = "Start oddice.cmd", "Read me.txt", "Licences.txt", "program"
ARCHIVE = "library.zip"
_MIGRATIONS = "oddice/rooms/migrations/versions"


def build(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        python, wheels, top = (Path(scratch, name) for name in ("python", "wheels", "top"))
        program = top / PROGRAM
        fetching.windows_python(python)
        fetching.wheels(wheels)
        compiler = fetching.compiler(Path(scratch, "compiler"))

        _add_python(python, program)
        _write(top / LICENCES, licences.text(ROOT / "LICENSE", python, wheels), "utf-8-sig")
        _write(top / READ_ME, _template("read-me.txt"), "utf-8-sig")
        _write(top / LAUNCHER, _template("launcher.cmd"), "ascii")
        _add_oddice(program / "oddice")
        _add_libraries(python / "Lib", wheels, program, compiler)
        _add_tables(program / "oddice/inverted/solver" / storage.SHIPPED.name)

        # The launcher comes last, so that it isn't there to be clicked until all else is.
        names = [*_files(program), top / LICENCES, top / READ_ME, top / LAUNCHER]
        draft = Path(scratch, f"oddice-{oddice.__version__}-windows.zip")
        _zip(draft, top, names, zipfile.ZIP_DEFLATED)
        return Path(shutil.move(draft, folder / draft.name))


def _template(name: str) -> str:
    text = Path(__file__).with_name(name).read_text("utf-8")
    return text.replace("{version}", oddice.__version__)


def _write(file: Path, text: str, encoding: str) -> None:
    file.write_text(text, encoding, newline="\r\n")


def _add_python(python: Path, program: Path) -> None:
    """Windows always looks for a DLL beside the program."""
    program.mkdir(parents=True)
    for pattern in pruning.PYTHON.split():
        for file in python.glob(pattern):
            shutil.copy(file, program)
    pruning.remove(program, pruning.UNUSED_EXTENSIONS)
    # With this file, Python imports from nowhere else, whatever PYTHONPATH and PYTHONHOME say.
    _write(program / "python._pth", f"{ARCHIVE}\n.\n", "ascii")


def _add_oddice(target: Path) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    litter = shutil.ignore_patterns("__pycache__", ".*")
    for package, source in project["tool"]["setuptools"]["package-dir"].items():
        shutil.copytree(ROOT / source, target.parent / package.replace(".", "/"), ignore=litter)
    pruning.remove(target, pruning.UNUSED_OF_OURS)


def _add_libraries(standard: Path, wheels: Path, program: Path, compiler: Path) -> None:
    pruning.remove(standard, pruning.UNUSED_STANDARD)
    pruning.remove(wheels, pruning.UNUSED_IN_WHEELS)
    for folder in (standard, wheels, program):
        _compile(compiler, folder, folder, "-b")
    # Alembic finds a migration by its source file.
    pruning.remove(program / _MIGRATIONS, "*.pyc")
    _compile(compiler, program, program / _MIGRATIONS)
    for folder in (standard, wheels, program):
        for source in list(folder.rglob("*.py")):
            if source.parent != program / _MIGRATIONS:
                source.unlink()
    for dll in list(wheels.glob("*.libs/*.dll")):
        shutil.move(dll, program)
    pruning.remove(wheels, "*.libs")
    for package in list(wheels.iterdir()):
        only_python = all(file.suffix == ".pyc" for file in _files(package))
        shutil.move(package, standard if only_python or package.suffix == ".dist-info" else program)
    _zip(program / ARCHIVE, standard, _files(standard), zipfile.ZIP_STORED)


def _compile(compiler: Path, root: Path, folder: Path, *options: str) -> None:
    command = [compiler, "-I", "-m", "compileall", "-q", "--invalidation-mode=unchecked-hash"]
    subprocess.run([*map(str, command), *options, f"-s{root}", str(folder)], check=True)


def _add_tables(target: Path) -> None:
    target.mkdir()
    for name in GOALS:
        with progress_bar(name) as show:
            precompute.build(name, show)
        shutil.copy(storage.path(name), target)


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _zip(target: Path, root: Path, files: Iterable[Path], compression: int) -> None:
    """With no dates in it, the same files give the same zip."""
    with zipfile.ZipFile(target, "w") as archive:
        for file in files:
            entry = zipfile.ZipInfo(file.relative_to(root).as_posix())
            entry.external_attr = 0o100755 << 16
            archive.writestr(entry, file.read_bytes(), compression)
