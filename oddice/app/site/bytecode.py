"""Inside Pyodide, at build time: compiles all that a page imports, so that no visit has to.

JupyterLite's archives gain the bytecode beside its source, for `help()` and tracebacks. A page
shows neither, so its copies in `pages/` have the bytecode alone, and no docstrings.
"""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_UNCHECKED = b"\x01\0\0\0" + bytes(8)
"""The header of bytecode that is trusted without a look at its source (PEP 552)."""
_ON_NO_PAGE = ("oddice/app/", "oddice/data/first-player/", "numpy/f2py/", "numpy/_core/include/")


def add_to(runtime: str) -> None:
    used = _used_by_pages()
    packages = next(place for place in sys.path if place.endswith("site-packages"))
    library = next(place for place in sys.path if place.endswith(".zip"))
    homes = {"python_stdlib.zip": library}
    homes |= {f"{name}-*.whl": packages for name in ("mistune", "numpy", "oddice")}
    Path(runtime, "pages").mkdir()
    for pattern, home in homes.items():
        file = next(Path(runtime).glob(pattern))
        with ZipFile(file, "a") as whole, ZipFile(file.parent / "pages" / file.name, "w") as lean:
            for name in whole.namelist():
                if name.startswith(_ON_NO_PAGE):
                    continue
                content, path = whole.read(name), f"{home}/{name}"
                if name.endswith(".py") and path in used:
                    beside = f"{name}c" if home == library else cache_from_source(name)
                    _add(whole, beside, _compiled(content, path, optimize=0))
                    _add(lean, f"{name}c", _compiled(content, path, optimize=2))
                else:
                    _add(lean, name, content)


def _used_by_pages() -> set[str | None]:
    import_module("oddice.widgets.runtime.runner")
    widgets = import_module("oddice.widgets")
    for name in widgets.__all__:
        getattr(widgets, name)
    for name in ("numpy.random", "oddice.widgets.lessons"):
        import_module(name)
    course = import_module("oddice.course.lessons")
    course.plans()
    list(import_module("oddice.practice").SKILLS.values())
    return {getattr(module, "__file__", None) for module in list(sys.modules.values())}


def _compiled(source: bytes, path: str, optimize: int) -> bytes:
    code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)


def _add(archive: ZipFile, name: str, content: bytes) -> None:
    archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
