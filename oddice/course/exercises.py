"""Coding tasks in notebooks: their checks, and a lab's student version."""

import json
import math
import re
from collections.abc import Callable, Mapping
from numbers import Real
from typing import Any


def check(function: Callable[..., Any], expected: Mapping[Any, Any], within: float = 1e-9) -> None:
    """Print whether the function gives each value. A key is one argument, or a tuple of them."""
    print(_verdict(function, expected, within))


def _verdict(function: Callable[..., Any], expected: Mapping[Any, Any], within: float) -> str:
    for given, wanted in expected.items():
        arguments = given if isinstance(given, tuple) else (given,)
        call = f"{function.__name__}({', '.join(map(repr, arguments))})"
        try:
            value = function(*arguments)
        except Exception as error:
            return f"✗ {call} stopped with {type(error).__name__}: {error}"
        if value is None or value is ...:
            return f"Your turn: write {function.__name__} above, then run the cell again."
        numbers = isinstance(value, Real) and isinstance(wanted, Real)
        if not (math.isclose(value, wanted, abs_tol=within) if numbers else value == wanted):
            return f"✗ {call} gives {value}, but it should give {wanted}."
    return f"✓ {function.__name__} passes all {len(expected)} checks."


_SOLUTION = re.compile(r"^( *)### BEGIN SOLUTION\n.*?### END SOLUTION", re.DOTALL | re.MULTILINE)
_HIDDEN = re.compile(r"\n? *### BEGIN HIDDEN TESTS\n.*?### END HIDDEN TESTS", re.DOTALL)


def has_solutions(notebook: bytes) -> bool:
    return b"### BEGIN SOLUTION" in notebook


def student_version(notebook: bytes) -> bytes | None:
    """Without solutions and hidden tests; None if it has no solution to remove."""
    if not has_solutions(notebook):
        return None
    content = json.loads(notebook)
    for cell in content["cells"]:
        stub = r"\1# YOUR CODE HERE\n\1raise NotImplementedError()"
        source = _HIDDEN.sub("", _SOLUTION.sub(stub, "".join(cell["source"])))
        cell["source"] = source.splitlines(keepends=True)
    return json.dumps(content, indent=1, ensure_ascii=False).encode()
