"""Counting the ways to get each result of independent rolls together.

Each function takes and gives a mapping from results to their numbers of ways. It works out what
the count will cost before it starts, so that what is too big is refused at once.
"""

import math
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple, TypeAlias

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.chance import exact
from oddice.chance.exact import LARGEST, Number

Ways: TypeAlias = Mapping[Any, int]

MAX_RESULTS = 100_000
MAX_DICE = 10_000
# Python prints no integer of more than 4,300 digits.
MAX_DIGITS = 4000
# Costs are rough nanoseconds.
_MAX_COST, _MAX_COST_IN_STEPS = 3e9, 7e8
_POWER_COST = 5000


class _Method(NamedTuple):
    cost: float
    run: Callable[[], Ways]


def combine(left: Ways, right: Ways, operation: Callable[[Any, Any], Any]) -> Ways:
    """Takes every pair of results."""
    bits = checked_bits(_bits(left) + _bits(right))
    _check_cost(len(left) * len(right) * _pair_cost(bits, left, right))
    return _by_pairs(left, right, operation)


def raise_to(bases: Ways, exponents: Ways) -> Ways:
    _check_cost(len(bases) * len(exponents) * _POWER_COST)
    return combine(bases, exponents, exact.power)


def add(left: Ways, right: Ways) -> Ways:
    return _adding(left, right).run()


def add_all(rolls: Sequence[tuple[Ways, int]]) -> Ways:
    """The sum of so many of each roll."""
    checked_bits(sum(n * _bits(ways) for ways, n in rolls))
    check_results(sum(n * (len(ways) - 1) for ways, n in rolls) + 1)
    sums = [_sum_of(n, ways) for ways, n in rolls]
    if len(sums) == 1:
        return sums[0].run()
    # Each cost is known only once the sums before it are, so a lower limit keeps a refusal quick.
    cost = sum(method.cost for method in sums)
    _check_cost(cost, _MAX_COST_IN_STEPS)
    total = sums[0].run()
    for method in sums[1:]:
        step = _adding(total, method.run())
        cost += step.cost + 500 * len(total)
        _check_cost(cost, _MAX_COST if method is sums[-1] else _MAX_COST_IN_STEPS)
        total = step.run()
    return total


def _adding(left: Ways, right: Ways) -> _Method:
    bits = checked_bits(_bits(left) + _bits(right))
    check_results(len(left) + len(right) - 1)
    cost = len(left) * len(right) * _pair_cost(bits, left, right)
    methods = [_Method(cost, lambda: _by_pairs(left, right, operator.add))]
    step = _step(left, right)
    shorter, longer = sorted(_length(ways, step) for ways in (left, right))
    if shorter + longer - 1 <= MAX_RESULTS:

        def packed() -> Ways:
            product = _pack(_row(left, step), bits) * _pack(_row(right, step), bits)
            return _ways(_unpack(product, bits), min(left) + min(right), step)

        cost = longer / shorter * _product_cost(shorter * bits) + 1000 * longer
        methods.append(_Method(cost, packed))
    return _cheapest(methods)


def repeat(times: Ways, ways: Ways) -> Ways:
    """The sum of so many rolls, where `times` is itself rolled. Fewer than none are subtracted."""
    if any(not isinstance(n, int) or abs(n) > MAX_DICE for n in times):
        raise InvalidInput(
            f"The number of dice before @ must be a whole number, up to the limit of {MAX_DICE:,}."
        )
    checked_bits(_bits(times) + max(map(abs, times)) * _bits(ways))
    methods, cost = {}, 0.0
    for n in sorted(times, key=abs, reverse=True):
        methods[n] = _sum_of(abs(n), ways)
        cost += methods[n].cost
        _check_cost(cost)
    sums = ((n, method.run()) for n, method in methods.items())
    return mix((negate(total) if n < 0 else total, times[n]) for n, total in sums)


def negate(ways: Ways) -> Ways:
    return {-result: count for result, count in ways.items()}


def mix(parts: Iterable[tuple[Ways, int]]) -> Ways:
    """One of several rolls, each chosen in so many ways."""
    rolls, outcomes, size = [], 1, 0
    for ways, weight in parts:
        total = sum(ways.values())
        rolls.append((ways, weight, total))
        outcomes, size = math.lcm(outcomes, total), size + len(ways)
        _check_cost(size * (200 + checked_bits(math.log2(outcomes)) / 10))
    mixed = defaultdict[Any, int](int)
    for ways, weight, total in rolls:
        scale = weight * (outcomes // total)
        for result, count in ways.items():
            mixed[result] += count * scale
        check_results(len(mixed))
    return mixed


def power(row: Sequence[int], n: int) -> list[int]:
    """The coefficients of a polynomial's nth power. Its first coefficient is not zero."""
    terms, first = _recurrence(row, n), row[0]
    counts = [first**n]
    for k in range(1, n * (len(row) - 1) + 1):
        total = 0
        for j, a, b in terms:
            if j > k:
                break
            total += (b - a * (k - j)) * counts[k - j]
        counts.append(total // (k * first))
    return counts


def check_results(count: float) -> None:
    if count > MAX_RESULTS:
        raise InvalidInput(
            tr(
                "That distribution is past the limit of {most} different results. "
                "Use fewer dice or sides.",
                most=MAX_RESULTS,
            )
        )


def _recurrence(row: Sequence[int], n: int) -> list[tuple[int, int, int]]:
    """J. C. P. Miller's: F = Pⁿ satisfies A·F' = B·F, where A = P and B = n·P'.

    Each term is j with the coefficients of xʲ in A and in x·B. Multiplying both by (1 − x)² leaves
    a fair die with three terms, however many sides it has.
    """

    def differences(values: Sequence[int]) -> list[int]:
        return list(map(operator.sub, [*values, 0], [0, *values]))

    plain = row, [n * j * count for j, count in enumerate(row)]
    flattened = [differences(differences(values)) for values in plain]
    choices = (
        [(j, a, b) for j, (a, b) in enumerate(zip(*pair, strict=True)) if j and (a or b)]
        for pair in (plain, flattened)
    )
    return min(choices, key=len)


def _sum_of(n: int, ways: Ways) -> _Method:
    if n <= 1:
        return _Method(0, lambda: ways if n else {0: 1})
    check_results(n * (len(ways) - 1) + 1)
    bits, step, lowest = n * _bits(ways), _step(ways), n * min(ways)
    length = n * (_length(ways, step) - 1) + 1
    results = min(length, math.comb(n + len(ways) - 1, n), MAX_RESULTS)

    def one_by_one() -> Ways:
        return reduce(lambda total, one: _by_pairs(total, one, operator.add), [ways] * n)

    methods = [_Method((n - 1) * results * len(ways) * _pair_cost(bits, ways), one_by_one)]
    if length <= MAX_RESULTS:
        row = _row(ways, step)
        term_cost = 150 + bits / 12 * (1 + _bits(ways) / 60)
        methods += [
            _Method(
                length * (4 + len(_recurrence(row, n))) * term_cost,
                lambda: _ways(power(row, n), lowest, step),
            ),
            _Method(
                _product_cost(length * bits / 2) + 1000 * length,
                lambda: _ways(_unpack(_pack(row, bits) ** n, bits), lowest, step),
            ),
        ]
    return _cheapest(methods)


def _by_pairs(left: Ways, right: Ways, operation: Callable[[Any, Any], Any]) -> Ways:
    ways = defaultdict[Any, int](int)
    for a, first in left.items():
        for b, second in right.items():
            ways[operation(a, b)] += first * second
        check_results(len(ways))
    return ways


def _step(*rolls: Ways) -> Number:
    """The longest stride that leads from each roll's lowest result to all of its others."""
    top, bottom = 0, 1
    for ways in rolls:
        lowest = min(ways)
        for result in ways:
            gap = result - lowest
            top, bottom = math.gcd(top, gap.numerator), math.lcm(bottom, gap.denominator)
            if bottom > LARGEST:
                return 0
    return (top or 1) if bottom == 1 else Fraction(top, bottom)


def _length(ways: Ways, step: Number) -> int:
    """How long a row of these counts would be."""
    return int((max(ways) - min(ways)) // step) + 1 if step else LARGEST


def _row(ways: Ways, step: Number) -> list[int]:
    lowest = min(ways)
    return [ways.get(lowest + i * step, 0) for i in range(_length(ways, step))]


def _ways(row: Iterable[int], lowest: Number, step: Number) -> Ways:
    return {lowest + i * step: count for i, count in enumerate(row) if count}


def _pack(row: Iterable[int], bits: float) -> int:
    """A row of counts as one integer, so that one multiplication adds two rolls."""
    size = _bytes(bits)
    return int.from_bytes(b"".join(count.to_bytes(size, "little") for count in row), "little")


def _unpack(packed: int, bits: float) -> list[int]:
    size, data = _bytes(bits), packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    return [int.from_bytes(data[i : i + size], "little") for i in range(0, len(data), size)]


def _bytes(bits: float) -> int:
    return int(bits + 1) // 8 + 1


def _bits(ways: Ways) -> float:
    return math.log2(sum(ways.values()))


def checked_bits(bits: float) -> float:
    if bits * math.log10(2) > MAX_DIGITS:
        raise InvalidInput(
            tr(
                "The number of outcomes is past the limit of {most} digits. Use fewer dice.",
                most=MAX_DIGITS,
            )
        )
    return bits + 1


def _pair_cost(bits: float, *rolls: Ways) -> float:
    is_whole = all(isinstance(result, int) for ways in rolls for result in ways)
    return (200 if is_whole else 4000) + math.prod(1 + _bits(w) / 30 for w in rolls) + bits / 10


def _product_cost(bits: float) -> float:
    """Python multiplies by Karatsuba's method, 30 bits to a digit."""
    return 10 * math.pow(1 + bits / 30, 1.585)


def _cheapest(methods: Iterable[_Method]) -> _Method:
    best = min(methods, key=lambda method: method.cost)
    _check_cost(best.cost)
    return best


def _check_cost(cost: float, most: float = _MAX_COST) -> None:
    if cost > most:
        raise InvalidInput(
            tr(
                "That distribution is past the limit of what can be counted exactly in a few "
                "seconds. Use fewer dice or sides."
            )
        )
