"""One text with the licence of everything in the zip."""

import json
import re
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path

from release.windows.fetching import pins

_NAME = re.compile(r"(licen[cs]e|copying|notice|authors)(?!.*\.(rtf|docx)$)", re.IGNORECASE)
RULE = "=" * 79


def text(ours: Path, python: Path, wheels: Path) -> str:
    parts = [("oddice", _read([ours])), *_of_conda(python), *_of_wheels(wheels)]
    opening = "oddice comes with other people's work. These are its licence and theirs.\n"
    listed = "".join(f"  {title}\n" for title, _ in parts)
    whole = (f"{RULE}\n{title}\n{RULE}\n\n{words}\n" for title, words in parts)
    return "\n".join([opening, listed, *whole])


def _of_conda(python: Path) -> Iterator[tuple[str, str]]:
    for pin in pins("conda.txt"):
        file = python / f"conda-meta/{pin.replace('=', '-')}.json"
        package = json.loads(file.read_text("utf-8"))
        words = _read(Path(package["extracted_package_dir"]).glob("info/licenses/**/*"))
        name = package["name"]
        yield f"{name} {package['version']}", words or _notice(name)


def _of_wheels(wheels: Path) -> Iterator[tuple[str, str]]:
    for one in sorted(distributions(path=[str(wheels)]), key=lambda one: one.name.lower()):
        words = _read(wheels / file for file in one.files or ())
        yield f"{one.name} {one.version}", words or _notice(one.name)


def _notice(name: str) -> str:
    """For a package that names its licence, but carries no copy."""
    file = Path(__file__).with_name("notices") / f"{name}.txt"
    if not file.exists():
        raise FileNotFoundError(f"{name} carries no licence. Put it in {file}.")
    return file.read_text("utf-8").strip()


def _read(files: Iterable[Path]) -> str:
    found = (file for file in sorted(files) if _NAME.match(file.name))
    return "\n\n".join(dict.fromkeys(file.read_text("utf-8-sig").strip() for file in found))
