import numpy as np
import psutil
import pytest

from oddice.inverted import Rules
from oddice.inverted.solver import crew, goals, induction, storage

RULES = Rules(boxes=range(1, 16))


@pytest.fixture(scope="module")
def alone():
    return induction.solve(goals.points(RULES), RULES.boxes).table


@pytest.mark.parametrize("fate", ["lives", "is killed", "never starts"])
def test_a_crew_builds_the_table_that_one_process_does(alone, fate, monkeypatch):
    before, members, filled = set(psutil.Process().children()), set(), []
    fill = induction.Solution.fill

    def counting(solution, masks):
        filled.append(len(masks))
        fill(solution, masks)

    def progress(done):
        members.update(set(psutil.Process().children()) - before)
        for member in members if fate == "is killed" and done > 0.4 else ():
            member.kill()

    monkeypatch.setattr(induction.Solution, "fill", counting)
    monkeypatch.setattr(crew, "SHARED_FROM", 4)
    monkeypatch.setattr(crew.os, "cpu_count", lambda: 3)
    if fate == "never starts":
        monkeypatch.setattr(crew.sys, "executable", "/no/such/python")
    table = crew.solve_together(storage.name_of("points", RULES), progress)
    np.testing.assert_allclose(table, alone, rtol=1e-6)
    assert (sum(filled) == len(table) - 1) == (fate == "never starts")
    assert not any(member.is_running() for member in members)
