"""A worker holds many pages in one process, so they must share nothing that changes."""

import json
import random
from functools import cached_property, partial
from types import FunctionType, MethodType

import numpy as np
import pytest

from oddice import inverted, widgets
from oddice.base.markup import join
from oddice.inverted.solver import solutions
from oddice.widgets import lessons
from oddice.widgets.runtime.screen import Screen
from tests.helpers.earlier import FIRST_LESSONS
from tests.helpers.learner import own
from tests.helpers.paths import FIXTURES
from tests.helpers.user import User
from tests.helpers.wandering import IN_A_ROOM, WAIT_FOR_A_TEACHER, wander


def state(thing, seen):
    """Everything that can be reached from a panel, to the state of its generators."""
    if isinstance(thing, str | bytes | int | float | None):
        return repr(thing)
    if id(thing) in seen:
        return "seen"
    seen[id(thing)] = thing
    if isinstance(thing, np.ndarray):
        return thing.tobytes()
    if isinstance(thing, np.random.Generator):
        return thing.bit_generator.state
    if isinstance(thing, dict):
        inside = [*thing, *thing.values()]
    elif isinstance(thing, list | tuple | set | frozenset):
        inside = thing
    elif isinstance(thing, partial):
        inside = [thing.func, *thing.args]
    elif isinstance(thing, MethodType):
        inside = [thing.__self__]
    elif isinstance(thing, FunctionType):
        inside = [cell.cell_contents for cell in thing.__closure__ or ()]
    elif type(thing).__module__.startswith("oddice") and not isinstance(thing, Screen):
        inside = attributes(thing)
    else:
        inside = []
    return [state(one, seen) for one in inside]


def attributes(thing):
    """Its own, but for what it has only cached, and the containers that its class holds."""
    kind = type(thing)
    own = getattr(thing, "__dict__", {}).items()
    shared = (item for base in kind.__mro__ for item in vars(base).items())
    return [
        *(value for name, value in own if not isinstance(getattr(kind, name, 0), cached_property)),
        *(
            value
            for name, value in shared
            if isinstance(value, list | dict | set) and name[1] != "_"
        ),
    ]


@pytest.fixture
def check_drawing(monkeypatch):
    monkeypatch.setattr(solutions, "building", lambda *_: 0.5)
    asked = []
    monkeypatch.setattr(solutions, "prepare", lambda *what: asked.append(what))

    def check(panel, render):
        before, kept = state(panel, {}), json.dumps(panel.snapshot())
        asked.clear()
        drawn = join(render())
        assert join(render()) == drawn
        assert state(panel, {}) == before and json.dumps(panel.snapshot()) == kept and not asked
        return drawn

    return check


def check_every_drawing(widget, check, monkeypatch):
    """The first after each change too, which is where a change that happens once would hide."""
    kind = type(widget._panel)
    render = kind.render
    monkeypatch.setattr(kind, "render", lambda panel: check(panel, partial(render, panel)))


@pytest.mark.parametrize("name", sorted(set(widgets.__all__) - {*IN_A_ROOM, *WAIT_FOR_A_TEACHER}))
def test_drawing_changes_nothing_and_two_widgets_share_nothing(name, check_drawing, monkeypatch):
    busy, idle = (User(getattr(widgets, name)()) for _ in range(2))
    before, start = state(idle.widget._panel, {}), state(busy.widget._panel, {})
    check_every_drawing(busy.widget, check_drawing, monkeypatch)
    rng, changed = random.Random(2), False
    for _ in range(12):
        wander(busy, rng, 1)
        changed |= state(busy.widget._panel, {}) != start
    assert changed and state(idle.widget._panel, {}) == before


@pytest.mark.parametrize("number", FIRST_LESSONS)
def test_drawing_changes_nothing_and_two_lessons_share_nothing(number, check_drawing, monkeypatch):
    idle = User(lessons.guided(number))
    before = state(idle.widget._panel, {})
    saved = json.loads((FIXTURES / f"lessons-v1/{number}-copy.json").read_text("utf-8"))["copy"]
    del saved["room"]
    busy = User(lessons.guided(number), {"copy a": {"tab": "a", "time": 1, "store": saved}})
    assert busy.widget._progress.log.of("try")
    for step in busy.widget._progress.steps:
        step.settle()
        check_drawing(busy.widget._panel, step.render)
    check_every_drawing(busy.widget, check_drawing, monkeypatch)
    wander(busy, random.Random(2), 4)
    assert state(idle.widget._panel, {}) == before


OPTIMAL = inverted.Game(["Me", "Bot"]).with_options(1, computer="optimal")


@pytest.mark.parametrize(
    "make",
    [
        widgets.Adviser,
        lambda: widgets.InvertedDice(OPTIMAL),
        lambda: own(lessons.Play(OPTIMAL)),
        lambda: own(lessons.Decision(inverted.Card(), [2, 3, 5, 5, 6], 2)),
        lambda: own(lessons.Duel("optimal", "greedy", inverted.Card())),
    ],
)
def test_a_page_sends_for_a_missing_table_and_does_not_wait(make, tmp_path, monkeypatch):
    monkeypatch.setenv("ODDICE_HOME", str(tmp_path))
    started = []
    monkeypatch.setattr(solutions.Builders, "start", lambda self, name: started.append(name))
    monkeypatch.setattr(solutions, "_wait_for", lambda name: pytest.fail("The page waited."))
    widget = make()
    widget.redraw()
    assert "getting ready" in User(widget).text and set(started) == {"points"}
