"""What a program can call: public names, their parameters, commands and flags.

`python tests/surface.py RELEASE > tests/fixtures/surface-VERSION.json` records a release, where
RELEASE is its source folder and that release is the oddice that Python imports.
"""

import argparse
import ast
import inspect
import json
import re
import sys
from importlib import import_module
from pathlib import Path
from typing import get_args
from unittest import mock

from oddice.app import cli, pages, papers

PLAIN_ADDRESSES = ["", "join", "join/ABCD", "room", "check", "check/device", "check/it-note"]


def is_ours(thing):
    return str(getattr(thing, "__module__", "")).startswith("oddice")


def parameters(function):
    """Each one's name, kind and default. A default that is no plain value is `...`."""
    try:
        found = inspect.signature(function).parameters.values()
    except ValueError:
        return []
    return [[one.name, one.kind.name, _default(one)] for one in found if one.name != "self"]


def _default(parameter):
    if parameter.default is parameter.empty:
        return None
    try:
        ast.literal_eval(text := repr(parameter.default))
    except (ValueError, SyntaxError):
        return "..."
    return text


def members(kind):
    ours = [base for base in kind.__mro__ if is_ours(base)]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    for name in sorted(names):
        member = getattr(kind, name, None)
        is_operator = name.endswith("__") and inspect.isfunction(member) and is_ours(member)
        if not name.startswith("_") or (is_operator and not re.search("init|new|attr", name)):
            yield name, member


def returned(thing):
    """Our classes that a function or a property is annotated to give, and those they hold."""
    function = inspect.unwrap(getattr(thing, "fget", thing))
    if not inspect.isroutine(function) or not is_ours(function):
        return []
    annotation = str(function.__annotations__.get("return", ""))
    scope = vars(sys.modules[function.__module__])
    found = (scope.get(word) for word in re.findall(r"\w+", annotation))
    kinds = [kind for kind in found if inspect.isclass(kind) and is_ours(kind)]
    bases = [base for kind in kinds for base in getattr(kind, "__orig_bases__", ())]
    held = [item for base in bases for item in get_args(base) if inspect.isclass(item)]
    return [*kinds, *filter(is_ours, held)]


def names(exports):
    """Each name's parameters, or None where it is not called. `exports` is names by module."""
    found, seen = {}, set()
    queue = [
        (f"{module}.{name}", getattr(import_module(module), name))
        for module, listed in exports.items()
        for name in listed
        if hasattr(import_module(module), name)
    ]
    for path, thing in queue:
        found[path] = parameters(thing) if callable(thing) and is_ours(thing) else None
        if inspect.isclass(thing):
            seen.add(thing)
            queue += [(f"{path}.{name}", member) for name, member in members(thing)]
        for kind in set(returned(thing)) - seen:
            # A class that is only given back has no public address, and is never called.
            seen.add(kind)
            package = kind.__module__.split(".")[1]
            queue += [(f"<{package} {kind.__name__}>.{n}", member) for n, member in members(kind)]
    return found


def commands():
    """Each command's arguments, with how many words each takes."""
    with mock.patch.object(argparse.ArgumentParser, "parse_args", autospec=True) as parse:
        cli.main(["serve"])
    parser = parse.call_args.args[0]
    (listed,) = (one for one in parser._actions if isinstance(one.choices, dict))
    return {
        f"{command} {word}".strip(): action.nargs
        for command, one in {"": parser, **listed.choices}.items()
        for action in one._actions
        for word in action.option_strings or [action.dest]
        if action is not listed
    }


def code_cells(path):
    cells = json.loads(path.read_text("utf-8"))["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def _exports(release):
    exports = {}
    for path in sorted([*release.glob("oddice/**/*.py"), *release.glob("widgets/**/*.py")]):
        if re.search("^__all__", path.read_text("utf-8"), re.MULTILINE):
            parts = path.relative_to(release).with_suffix("").parts
            module = ".".join(["oddice", *(p for p in parts if p not in ("oddice", "__init__"))])
            exports[module] = sorted(import_module(module).__all__)
    for path in sorted(release.glob("notebooks/lessons/*.ipynb")):
        code = "\n".join(code_cells(path))
        lesson = re.search(r"oddice.course.lessons import (\w+) as notes", code)[1]
        exports[f"oddice.course.lessons.{lesson}"] = sorted(set(re.findall(r"notes\.(\w+)", code)))
    return exports


def record(release):
    exports = _exports(release)
    notebooks = sorted(release.glob("notebooks/**/*.ipynb"))
    return {
        "exports": exports,
        "names": names(exports),
        "commands": commands(),
        "pages": {page.route: page.path.name for page in pages.built_in()},
        "addresses": dict.fromkeys([*PLAIN_ADDRESSES, *papers.pages()]),
        # The lessons' notebooks are kept whole, in lessons-v1/.
        "notebooks": {p.stem: code_cells(p) for p in notebooks if p.parent.name != "lessons"},
    }


if __name__ == "__main__":
    sections = (
        f"{json.dumps(title)}: {{\n"
        + ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in section.items())
        + "\n}"
        for title, section in record(Path(sys.argv[1])).items()
    )
    print("{" + ",\n".join(sections) + "}")
