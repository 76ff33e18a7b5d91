"""The one script and the one stylesheet that every host gives to a browser."""

import re
from pathlib import Path

_HERE = Path(__file__).parent
_IMPORT = re.compile(r'^import .* from "\./(.+)";\n', re.MULTILINE)

# Of two rules that weigh the same, the later one wins.
_STYLES = """
    theme dice things adviser odicey lessons class-file prose working diagrams marking teacher host
    language opening motion games projector reading rooms tailor tournaments skills exams chance-lab
    experiment practice handling jupyter
"""


LOOK_SCRIPT = _HERE / "scripts/look.js"
"""A page with no widget loads it by itself."""


def view_script() -> str:
    """scripts/view.js after all that it imports, as anywidget takes only one module."""
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        source = (_HERE / "scripts" / name).read_text("utf-8")
        for imported in _IMPORT.findall(source):
            add(imported)
        sources[name] = _IMPORT.sub("", source)

    add("view.js")
    return "\n".join(sources.values())


def stylesheet() -> str:
    files = (_HERE / "styles" / f"{name}.css" for name in _STYLES.split())
    return "\n".join(file.read_text("utf-8") for file in files)
