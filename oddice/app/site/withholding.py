"""Keeps the teachers' notes and keys out of the Python and the catalogues that a site sends."""

import ast
from dataclasses import dataclass, field
from pathlib import Path

from oddice.base.extraction import sources
from oddice.base.language import key
from oddice.course import lessons

_BLANKS = {
    **dict.fromkeys(("aim", "prior", "materials", "projector", "pooled", "easier", "harder"), "''"),
    **dict.fromkeys(("timings", "ask", "worksheet"), "()"),
    "wrong": "{}",
}
"""The parts of a lesson's `Plan` that only its papers show. Worksheets are drawn beforehand."""


@dataclass(frozen=True)
class Withheld:
    modules: dict[str, bytes] = field(default_factory=dict)
    """What is left of the lessons' modules, by their names in the wheel."""
    messages: frozenset[str] = frozenset()


def notes_and_keys() -> Withheld:
    folder = Path(lessons.__file__).parent
    modules, before, after = {}, set(), set()
    for name, path in sources():
        tree = ast.parse(path.read_bytes())
        before |= (strings := _strings(tree))
        if path.parent == folder and _blank_the_plan(tree):
            modules[name] = ast.unparse(tree).encode()
            strings = _strings(tree)
        after |= strings
    return Withheld(modules, frozenset(before - after))


def with_keys(cell: str) -> str:
    """A page's cell, for a site that has keys. A paper's is made in the browser."""
    return cell.replace("Papers()", "Papers(keys=True)").replace("Tailor()", "Tailor(keys=True)")


def _blank_the_plan(tree: ast.Module) -> bool:
    """What only those parts used goes too, such as a function that makes a worksheet's question."""
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    plan = next((call for call in calls if ast.unparse(call.func) == "Plan"), None)
    if plan is None:
        return False
    used = _names_read(tree)
    for part in plan.keywords:
        if part.arg in _BLANKS:
            part.value = ast.parse(_BLANKS[part.arg], mode="eval").body
    while unused := used - _names_read(tree):
        used -= unused
        tree.body = [one for one in tree.body if not _defines_only(one, unused)]
    return True


def _defines_only(statement: ast.stmt, names: set[str]) -> bool:
    if isinstance(statement, ast.Assign):
        return all(ast.unparse(target) in names for target in statement.targets)
    return isinstance(statement, ast.FunctionDef) and statement.name in names


def _names_read(tree: ast.Module) -> set[str]:
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Load)}


def _strings(tree: ast.Module) -> set[str]:
    constants = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return {key(value) for value in constants if isinstance(value, str)}
