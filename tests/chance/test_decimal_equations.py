from fractions import Fraction

import pytest

from oddice.chance.equations import decimal_equation


@pytest.mark.parametrize(
    ("formula", "value", "line"),
    [
        ("3/10 * 2/5", "3/25", "0.3 * 0.4 = 0.12"),
        ("1 - (9/10)^3", "271/1000", "1 - 0.9^3 = 0.271"),
        ("(3/25)/(7/20)", "12/35", "0.12/0.35 = 12/35"),
        ("(1/3)^2 * 1/2", "1/18", "(1/3)^2 * 0.5 = 1/18"),
        ("7/20 * 200", "70", "0.35 * 200 = 70"),
        ("7/20", "7/20", "0.35"),
        (None, "1/8", "0.125"),
    ],
)
def test_only_fractions_with_short_decimals_become_decimals(formula, value, line):
    assert decimal_equation(formula, Fraction(value)) == line
