"""A program or a notebook written against oddice 0.1.0 keeps working."""

import json

import pytest

from oddice import inverted, odicey
from oddice.app import pages
from tests import notebook_runner, surface
from tests.references import FIXTURES
from tests.serving import fetch

RELEASED = json.loads((FIXTURES / "surface-0.1.0.json").read_text("utf-8"))
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD", "VAR_POSITIONAL")


def breaks(old, new):
    """The parameters that would make some call that worked fail, or mean something else."""
    if old is None:
        return []
    if new is None:
        return ["it can no longer be called"]
    by_name = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    broken = []
    for place, (name, kind, default) in enumerate(old):
        if kind.startswith("VAR_"):
            stays = kind in [new_kind for _, new_kind, _ in new]
        elif name in by_name:
            new_place, new_kind, new_default = by_name[name]
            stays = (
                new_kind in (kind, "POSITIONAL_OR_KEYWORD")
                and (kind not in POSITIONAL or new_place == place)
                and default in (None, new_default)
            )
        else:
            stays = False
        if not stays:
            broken.append(name)
    known = [name for name, _, _ in old]
    required = [name for name, kind, default in new if default is None and "VAR_" not in kind]
    return broken + [name for name in required if name not in known]


@pytest.mark.parametrize(
    ("new", "broken"),
    [
        (lambda a, b=1, d=0, *, c=2, e=0: 0, []),
        (lambda a=0, b=1, c=2: 0, []),
        (lambda a, b=1: 0, ["c"]),
        (lambda a, *, b=1, c=2: 0, ["b"]),
        (lambda a, d=0, b=1, c=2: 0, ["b"]),
        (lambda a, b=5, *, c: 0, ["b", "c"]),
        (lambda a, b=1, *, c=2, d: 0, ["d"]),
    ],
)
def test_only_additions_with_defaults_are_compatible(new, broken):
    old = surface.parameters(lambda a, b=1, *, c=2: 0)
    assert breaks(old, surface.parameters(new)) == broken


def test_every_released_name_takes_the_calls_that_it_took():
    today = surface.names(RELEASED["exports"])
    assert sorted(RELEASED["names"].keys() - today.keys()) == []
    broken = {name: breaks(old, today[name]) for name, old in RELEASED["names"].items()}
    # These defaults are now spelled None, and mean what they did.
    broken["oddice.odicey.Game"].remove("blue")
    assert odicey.Game().blue == ("Blue",)
    broken["oddice.inverted.advise"].remove("rerolls")
    card, dice = inverted.Card(scored=range(1, 19)), [1, 1, 1, 4, 6]
    assert inverted.advise(card, dice) == inverted.advise(card, dice, 2)
    assert {name: causes for name, causes in broken.items() if causes} == {}


def test_every_released_command_keeps_its_flags():
    assert RELEASED["commands"].items() - surface.commands().items() == set()


def test_every_released_address_opens(server):
    routes = {page.route: page.path.name for page in pages.built_in()}
    assert RELEASED["pages"].items() - routes.items() == set()
    addresses = [*RELEASED["pages"], *RELEASED["addresses"]]
    assert [one for one in addresses if fetch(server.url + one)[0] != 200] == []


def changed_notebooks():
    """The others' cells are all in today's notebooks, which test_notebooks.py runs."""
    today = {p.stem: surface.code_cells(p) for p in pages.notebooks(pages.folder("notebooks"))}
    released = RELEASED["notebooks"].items()
    return [name for name, cells in released if today.get(name, [])[: len(cells)] != cells]


@pytest.mark.parametrize("name", changed_notebooks())
def test_a_released_notebook_still_runs(name, tmp_path):
    with notebook_runner.session(tmp_path) as session:
        shown = "".join(map(session.run, RELEASED["notebooks"][name]))
        assert "went wrong on our side" not in shown + session.drawings()
