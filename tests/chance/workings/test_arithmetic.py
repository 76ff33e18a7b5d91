"""Every step, answer and diagram of random questions, against brute force.

`RUNS=4` asks four times as many.
"""

import ast
import math
import operator
import os
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from oddice import Space, die
from oddice.chance.diagrams import Grid, Listing, Table, Tree, Venn
from oddice.chance.workings.working import METHODS
from tests.helpers.questions import Questions

SIGNS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


def value_of(written):
    """Of a number, or of a formula in the documented grammar and no other."""

    def value(node):
        match node:
            case ast.Constant(int(n)):
                return Fraction(n)
            case ast.BinOp(left, sign, right):
                return SIGNS[type(sign)](value(left), value(right))
            case ast.Call(ast.Name("C"), [ast.Constant(n), ast.Constant(k)]):
                return Fraction(math.comb(n, k))
        raise AssertionError(written)

    if not isinstance(written, str):
        return written
    (only,) = {
        value(ast.parse(side.replace("^", "**"), mode="eval").body) for side in written.split(" = ")
    }
    return only


def check_cells(cells, chances, fits, allowed):
    """Each cell is an outcome, its written chance if any, and whether it is lit or ruled out."""
    found = Counter()
    for outcome, chance, is_lit, is_out in cells:
        assert (is_lit, is_out) == (allowed(outcome) and fits(outcome), not allowed(outcome))
        found[outcome] += Fraction(1, len(cells)) if chance is None else value_of(chance)
    assert found == chances


def leaves(branches, chance=1):
    assert sum(value_of(branch.weight) for branch in branches) == 1
    for branch in branches:
        reached = chance * value_of(branch.weight)
        if branch.bag:
            total = sum(branch.bag.values())
            assert {one.weight.split("/")[-1] for one in branch.then} == {str(total)}
        yield from leaves(branch.then, reached) if branch.then else [(branch, reached)]


def check_diagram(working, questions, fits, allowed):
    is_weighed = "not equally likely" in working.steps[0].text
    match working.diagram:
        case Listing(outcomes, lit, notes, out):
            assert bool(notes) == is_weighed
            cells = [
                (one, notes[at] if notes else None, at in lit, at in out)
                for at, one in enumerate(outcomes)
            ]
            check_cells(cells, questions.chances, fits, allowed)
        case Grid(rows, columns, lit, labels, out):
            is_bag = "drawn twice" in working.steps[0].text
            cells = [
                (
                    (rows[r], columns[c]),
                    labels[r, c] if is_weighed else None,
                    (r, c) in lit,
                    (r, c) in out,
                )
                for r, c in product(range(len(rows)), range(len(columns)))
                if not (is_bag and r == c)
            ]
            check_cells(cells, questions.chances, fits, allowed)
        case Tree(branches):
            ends = [(leaf, chance) for leaf, chance in leaves(branches) if leaf.end != "ruled out"]
            assert len(ends) <= 16
            assert all(value_of(leaf.end) == chance for leaf, chance in ends)
            known = sum(chance for _, chance in ends)
            assert known == questions.chance(allowed)
            assert sum(chance for leaf, chance in ends if leaf.lit) == working.answer * known
        case Venn(_, _, regions, lit):
            assert sum(regions[at] for at in lit) == working.answer * sum(regions)
        case Table(_, rows, lit, ringed) if ringed:
            (((r, c),), ((total, under),)) = lit, ringed
            assert rows[r][c] == working.answer * rows[total][under]
            assert all(a + b == both for a, b, both in list(zip(*rows, strict=True))[1:])
        case Table(_, [*cases, (_, *_, opposite), (_, *_, rest)]) if working.method == "complement":
            sizes = [value_of(case[-1]) for case in cases]
            assert opposite in (sum(sizes), math.prod(sizes))
            assert rest == working.answer * (opposite + rest)
        case Table(_, [*cases, (name, *_, last)]):
            assert len(cases) <= 12
            combined = sum if name == "Total" else math.prod
            assert combined(value_of(case[-1]) for case in cases) == last
            assert last in [step.value for step in working.steps]
        case other:
            raise AssertionError(other)


def check_claims(working, questions):
    """What the sentences say about the trial is true of it."""
    said, chances = " ".join(step.text for step in working.steps), questions.chances
    is_even = len(set(chances.values())) == 1
    if "Count all the outcomes. They are equally likely." in said:
        assert is_even
        assert working.steps[0].value == len(chances)
    if "not equally likely" in said:
        assert not is_even


def workings(seed):
    questions = Questions(seed)
    event, condition = questions.event(seed % 3), questions.event(seed % 2)
    asked = [(None, lambda outcome: True)]
    if questions.chance(condition.plain):
        asked.append(condition)
    for given, allowed in asked:
        both = questions.chance(lambda o: allowed(o) and event.plain(o))
        answer = Fraction(both) / questions.chance(allowed)
        for method in event.ours.working(given=given).methods:
            working = event.ours.working(method, given)
            assert (working.method, working.answer) == (method, answer), seed
            assert 1 <= len(working.steps) <= 8, seed
            for step in working.steps:
                assert step.formula is None or value_of(step.formula) == step.value, seed
            check_diagram(working, questions, event.plain, allowed)
            check_claims(working, questions)
            yield working


@pytest.mark.parametrize("first", range(0, 250 * int(os.environ.get("RUNS", 1)), 250))
def test_every_method_of_random_questions_is_true(first):
    used = Counter(one.method for seed in range(first, first + 250) for one in workings(seed))
    assert min(used[method] for method in METHODS) >= 5


def larger_events():
    """Too many outcomes for brute force, so the engine's own count is the check."""
    for n, sides in (5, 6), (7, 6), (5, 8), (8, 3):
        s = Space(die(sides), times=n)
        for quantity in s.inverted(), s.most_alike(), s.distinct(), s.highest(), s.lowest():
            yield from (quantity == value for value in quantity.distribution)
        yield from (s.sum() == n + 5, s.highest(3) == 3 * sides - 1, s.count({1, 2}) > 2)
    for s in Space({1: 5, 2: 4, 3: 6}, times=6), Space.draw({1: 5, 2: 4, 3: 6}, 6):
        for k in range(1, 5):
            yield from (s.count(1) >= k, (s.count(1) == k) & (s.count(2) == 1), s.sum() == 9 + k)


def test_counting_by_cases_agrees_with_the_engine():
    for event in larger_events():
        for method in event.methods:
            working = event.working(method)
            assert working.answer == event.chance, event
            assert len(working.steps) <= 8
            if isinstance(working.diagram, Table):
                check_diagram(working, None, None, None)
            for step in working.steps:
                assert step.formula is None or value_of(step.formula) == step.value, event
