"""What `help()` shows for everything public: its arguments, and an example that runs."""

import doctest
import inspect
import re

import pytest
from matplotlib import pyplot

import oddice
from oddice import inverted, odicey
from oddice.inverted.solver.totals import Totals
from oddice.rooms.client import request

# Public only because other modules call them, or the same on every value that draws itself.
NEED_NO_EXAMPLE = {"describe", "svg", "rows", "free_cells", "removals", "from_save"}


def public():
    for package in (oddice, inverted, odicey):
        for name in package.__all__:
            if callable(thing := getattr(package, name)):
                yield f"{package.__name__}.{name}", thing
            if inspect.isclass(thing):
                yield from methods(f"{package.__name__}.{name}", thing)
    yield from methods("Totals", Totals)


def methods(owner, kind):
    for name, method in inspect.getmembers(kind, inspect.isroutine):
        is_ours = (getattr(method, "__module__", None) or "").startswith("oddice")
        if is_ours and not name.startswith(("_", "check_")) and name not in NEED_NO_EXAMPLE:
            yield f"{owner}.{name}", method


def arguments(thing):
    if inspect.isclass(thing) and (issubclass(thing, Exception) or thing is oddice.Move):
        return []
    return [name for name in inspect.signature(thing).parameters if name != "self"]


def run(text, **names):
    test = doctest.DocTestParser().get_doctest(text, names, "example", None, 0)
    report = []
    result = doctest.DocTestRunner(verbose=False).run(test, out=report.append)
    pyplot.close("all")
    assert result.attempted > 1, "There is no example beyond an import."
    assert not result.failed, "".join(report)


PUBLIC = dict(public())


@pytest.mark.parametrize("name", PUBLIC)
def test_a_docstring_explains_each_argument_and_its_example_runs(name):
    prose, prompt, example = inspect.cleandoc(PUBLIC[name].__doc__ or "").partition(">>>")
    assert prose.strip()
    assert [one for one in arguments(PUBLIC[name]) if f"`{one}`" not in prose] == []
    run(prompt + example)


def test_the_example_that_needs_a_room_runs_in_one(server):
    code = request("POST", f"{server.url}api/rooms", {})["code"]
    text = re.sub(r"# doctest: \+SKIP", "", oddice.join_room.__doc__)
    run(text, link=f"{server.url}join/{code}")
