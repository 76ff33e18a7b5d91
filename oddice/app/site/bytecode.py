"""Inside Pyodide, at build time: adds bytecode to its archives for all that a page imports."""

import marshal
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path

_UNCHECKED = b"\x01\0\0\0" + bytes(8)
"""The header of bytecode that is trusted without a look at its source (PEP 552)."""


def add_to(runtime: str) -> None:
    import_module("oddice.widgets.runtime.runner")
    widgets = import_module("oddice.widgets")
    for name in widgets.__all__:
        getattr(widgets, name)
    for name in ("numpy.random", "oddice.widgets.lessons"):
        import_module(name)
    course = import_module("oddice.course.lessons")
    course.plans()
    list(import_module("oddice.practice").SKILLS.values())
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    packages = next(place for place in sys.path if place.endswith("site-packages"))
    library = next(place for place in sys.path if place.endswith(".zip"))
    homes = {"python_stdlib.zip": library}
    homes |= {f"{name}-*.whl": packages for name in ("mistune", "numpy", "oddice")}
    for pattern, home in homes.items():
        with zipfile.ZipFile(next(Path(runtime).glob(pattern)), "a") as archive:
            for name in archive.namelist():
                if name.endswith(".py") and f"{home}/{name}" in used:
                    code = compile(archive.read(name), f"{home}/{name}", "exec", dont_inherit=True)
                    target = f"{name}c" if home == library else cache_from_source(name)
                    data = MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
                    archive.writestr(zipfile.ZipInfo(target), data, zipfile.ZIP_DEFLATED)
