"""Pyodide and the wheels that it loads: downloaded once, pinned, and listed in its lock file."""

import base64
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping
from email import message_from_bytes
from importlib.metadata import version
from pathlib import Path
from typing import Any

import oddice
from oddice.app.pages.notebooks import folder
from oddice.base.errors import OddiceError
from oddice.base.paths import cache_dir

PYODIDE = "pyodide@314.0.8"
_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
_PLATFORM = "pyemscripten_2026_0_wasm32"
CORE = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)
PAGE_WHEELS = (
    *("numpy", "openpyxl", "et-xmlfile", "defusedxml", "charset-normalizer"),
    *("mistune", "latex2mathml", "lazy-loader", "oddice"),
)
FURTHER_WHEELS = {"set-practice": ("segno",)}
"""By route, those that only one page fetches."""
_NEEDS = (
    *("anywidget", "charset-normalizer", "latex2mathml", "lazy-loader"),
    *("mistune", "numpy", "openpyxl", "segno"),
)
_LONG_AGO = (2020, 1, 1, 0, 0, 0)


def install(target: Path, made: Mapping[str, bytes]) -> None:
    """The files in `made` go into our own wheel, in place of any that have their names."""
    npm, node = shutil.which("npm"), shutil.which("node")
    if not npm or not node:
        raise OddiceError("Building the site needs Node.js and its npm, to prepare Pyodide.")
    shutil.copytree(_downloads(npm), target)
    _own_wheel(target, made)
    run(
        "Compiling for the browser", [node, str(Path(__file__).with_name("precompile.mjs"))], target
    )
    lock = json.loads((target / "pyodide-lock.json").read_text("utf-8"))
    packages = {entry["name"]: entry for entry in map(_entry, sorted(target.glob("*.whl")))}
    for entry in packages.values():
        entry["depends"] = [name for name in entry["depends"] if name in packages]
    (target / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": packages}), "utf-8")


def run(what: str, command: list[str], cwd: Path) -> None:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last = "\n".join((done.stderr or done.stdout).strip().splitlines()[-5:])
        raise OddiceError(f"{what} failed, so the site was left as it was.\n{last}")


def _downloads(npm: str) -> Path:
    lines = Path(__file__).with_name("wheels.txt").read_text("utf-8").splitlines()
    pins = [line for line in lines if not line.startswith("#")]
    pins += [f"{name}=={version(name)}" for name in ("anywidget", "ipywidgets")]
    kept = cache_dir() / f"site-{hashlib.sha256(repr([PYODIDE, pins]).encode()).hexdigest()[:12]}"
    if kept.is_dir():
        return kept
    kept.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=kept.parent) as name:
        scratch = Path(name)
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        # Only NumPy needs compiled code. Another's compiled wheel is just a bigger download.
        compiled = [pin for pin in pins if pin.startswith("numpy==")]
        pure = [pin for pin in pins if pin not in compiled]
        for platform, wanted in ((_PLATFORM, compiled), ("any", pure)):
            where = [f"--platform={platform}", "--python-version=3.14", "--dest=files"]
            run("Downloading the wheels", [*pip, *where, *wanted], scratch)
        run("Downloading Pyodide", [npm, "pack", PYODIDE], scratch)
        (package,) = scratch.glob("*.tgz")
        if base64.b64encode(hashlib.sha512(package.read_bytes()).digest()).decode() != _SHA512:
            raise OddiceError("The download of Pyodide is not the one that oddice was tested with.")
        with tarfile.open(package) as archive:
            for file in CORE:
                if content := archive.extractfile(f"package/{file}"):
                    (scratch / "files" / file).write_bytes(content.read())
        _trim(next(scratch.glob("files/numpy-*.whl")))
        (scratch / "files").rename(kept)
    return kept


def _trim(wheel: Path) -> None:
    """NumPy's own tests and type stubs are two fifths of its download."""
    with zipfile.ZipFile(wheel) as whole:
        names = (n for n in whole.namelist() if "/tests/" not in n and not n.endswith(".pyi"))
        files = {name: whole.read(name) for name in names}
    _write_wheel(wheel, files)


def _write_wheel(path: Path, files: dict[str, bytes]) -> None:
    """The same files always give the same bytes, so browsers keep what they have."""
    with zipfile.ZipFile(path, "w") as wheel:
        for name in sorted(files):
            wheel.writestr(zipfile.ZipInfo(name, _LONG_AGO), files[name], zipfile.ZIP_DEFLATED)


def _own_wheel(target: Path, made: Mapping[str, bytes]) -> None:
    """The installed package, so that the site runs exactly what the server does."""
    release = f"oddice-{oddice.__version__}"
    roots = {"oddice": Path(oddice.__file__).parent} | {
        f"oddice/{n}": folder(n) for n in ("widgets", "data")
    }
    files = {
        f"{prefix}/{path.relative_to(root).as_posix()}": path.read_bytes()
        for prefix, root in roots.items()
        for path in root.rglob("*")
        if path.suffix in (".py", ".pyi", ".js", ".css", ".json", ".csv")
    } | dict(made)
    needs = "".join(f"Requires-Dist: {name}\n" for name in _NEEDS)
    info = {
        "METADATA": f"Metadata-Version: 2.1\nName: oddice\nVersion: {oddice.__version__}\n{needs}",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "".join(f"{name},,\n" for name in files),
    }
    files |= {f"{release}.dist-info/{name}": text.encode() for name, text in info.items()}
    _write_wheel(target / f"{release}-py3-none-any.whl", files)


def _entry(wheel: Path) -> dict[str, Any]:
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        listing = min((name for name in names if name.endswith(".dist-info/METADATA")), key=len)
        metadata = message_from_bytes(archive.read(listing))
    needs = (need for need in metadata.get_all("Requires-Dist", []) if "extra" not in need)
    return {
        "name": _canonical(metadata["Name"]),
        "version": metadata["Version"],
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "imports": sorted(
            {
                top
                for name in names
                if (top := name.split("/")[0].removesuffix(".py")).isidentifier()
            }
        ),
        "depends": [_canonical(re.split(r"[^\w.-]", need)[0]) for need in needs],
        "install_dir": "site",
        "package_type": "package",
        "unvendored_tests": False,
    }


def _canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
