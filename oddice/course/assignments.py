"""A lab's student version, made from its solution by nbgrader's conventions."""

import json
import re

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
