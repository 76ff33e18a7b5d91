"""The dice lab's files, whose results may come from other dice than five with six sides."""

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.chance.distribution import Distribution
from oddice.inverted.odds.one_roll import distribution, sum_distribution
from oddice.sheets.choices import Doubt, Role
from oddice.sheets.columns import Layout
from oddice.sheets.evidence import chances
from oddice.sheets.headings import Hint, words

_MOST_DICE, _MOST_SIDES = 30, 100
_HEADINGS = {
    "sum": ("somme", "suma"),
    "result": ("resultat", "resultado"),
    "exact chance": ("probabilite exacte", "probabilidad exacta"),
    "number of dice": ("nombre de des", "numero de dados"),
    "sides": ("faces", "caras"),
    "weights": ("poids", "pesos"),
}
_IN_ENGLISH = {other: english for english, others in _HEADINGS.items() for other in others}


def find_settings(layout: Layout) -> None:
    headings = {words(shape.heading): shape for shape in layout.shapes}
    columns = {_IN_ENGLISH.get(heading, heading): shape for heading, shape in headings.items()}
    settings = [columns[name].wholes for name in ("number of dice", "sides") if name in columns]
    key = columns.get("sum") or columns.get("result")
    if key is None:
        return
    if len(settings) == 2 and all(len(set(numbers)) == 1 for numbers in settings):
        (dice, *_), (sides, *_) = settings
        if not (1 <= dice <= _MOST_DICE and 2 <= sides <= _MOST_SIDES):
            raise Doubt(
                tr(
                    "The dice lab has no roll of {dice} dice with {sides} sides.",
                    dice=dice,
                    sides=sides,
                )
            )
        layout.exact = _fair(dice, sides, is_sum="sum" in columns)
        key.hint = Hint.RESULT
        # In any other table, "faces" and "nombre de dés" head the rolls themselves.
        columns["number of dice"].hint = columns["sides"].hint = Hint.SETTING
        layout.roles.setdefault(key, Role.RESULT)
    elif "exact chance" in columns and "weights" not in columns and not layout.choices.values:
        fractions = all("/" in text for text in columns["exact chance"].texts)
        if fractions and key.is_index and set(key.wholes) != set(chances()):
            raise Doubt(
                tr(
                    "The exact chances here are not those of five ordinary dice. Add the columns"
                    ' "number of dice" and "sides", with their values in the first row.'
                ),
                layout.values_answers()[1:],
            )


def _fair(dice: int, sides: int, is_sum: bool) -> Distribution:
    try:
        return (sum_distribution if is_sum else distribution)(dice, sides)
    except InvalidInput as error:
        raise Doubt(str(error)) from None
