"""What was rolled, where a cell holds one number. Other dice must not pass for the game's five."""

from collections import Counter

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.sheets.choices import NoRolls, Option, Role
from oddice.sheets.columns import Layout, Shape
from oddice.sheets.headings import KEYS, Hint, sides_named, words
from oddice.sheets.rolls import ClassRolls
from oddice.sheets.selection import MAX_DICE, Rolled

_FEWEST_FACES, _TELLING = 8, 50
_LABS_HEADINGS = {
    "sums": ("sum", "somme", "suma"),
    "results": ("result", "resultat", "resultado"),
    "dice": ("number of dice", "nombre de des", "numero de dados"),
    "sides": ("sides", "faces", "caras"),
    "exact": ("exact chance", "probabilite exacte", "probabilidad exacta"),
    "weights": ("weights", "poids", "pesos"),
}


def find_settings(layout: Layout) -> Rolled | None:
    """The dice lab's files say which dice they are of."""
    headings = {words(shape.heading): shape for shape in layout.shapes}
    columns = {
        k: headings[h] for k, names in _LABS_HEADINGS.items() for h in names if h in headings
    }
    values = "sums" if "sums" in columns else "results"
    settings = [columns[name] for name in ("dice", "sides") if name in columns]
    if (key := columns.get(values)) is None:
        return None
    if len(settings) == 2 and all(len(set(shape.wholes)) == 1 for shape in settings):
        # In any other table, "faces" and "nombre de dés" head the rolls themselves.
        key.hint, settings[0].hint, settings[1].hint = Hint.RESULT, Hint.SETTING, Hint.SETTING
        layout.roles.setdefault(key, Role.RESULT)
        try:
            return Rolled(settings[0].wholes[0], settings[1].wholes[0], values)
        except InvalidInput as error:
            raise NoRolls(*error.args) from None
    if "exact" in columns and "weights" not in columns and not _is_said(layout):
        fractions = all("/" in text for text in columns["exact"].texts)
        if fractions and key.is_index and set(key.wholes) != set(Rolled().exact):
            ask_which_dice(layout, [key], {"values": values, "dice": 2, "sides": 6})
    return None


def settle_rolled(layout: Layout) -> None:
    choices, shapes = layout.choices, layout.having(Role.RESULT, Role.FACE)
    names_a_die = all(sides_named(shape.heading) for shape in shapes)
    is_given, is_tally = layout.given.issuperset(shapes), bool(layout.having(Role.COUNT))
    says_faces = not layout.given.intersection(shapes) and all(s.hint is Hint.FACE for s in shapes)
    are_faces = (says_faces or names_a_die) and choices.values not in ("results", "sums")
    numbers = [number for shape in shapes for number in shape.wholes]
    layout.rolled = rolled = choices.rolled
    if layout.having(Role.FACE) or are_faces:
        layout.rolled = Rolled(choices.dice or 1, sides_of(layout, shapes), "faces")
    elif not choices.dice and (choices.values == "sums" or _are_totals(shapes, layout)):
        _ask_about_sums(layout, shapes, min(numbers, default=2))
    elif choices.dice and not choices.values and rolled.values == "sums":
        if shapes[0].hint is not Hint.TOTAL:
            ask_which_dice(layout, shapes, {"values": "sums"}, {"values": "faces"})
    elif not _is_said(layout) and numbers and (is_tally or not is_given):
        if max(numbers) <= 6 and (is_tally or len(numbers) >= _FEWEST_FACES):
            each_a_die = [{"dice": len(shapes)}] if 1 < len(shapes) <= MAX_DICE else []
            ask_which_dice(layout, shapes, {"values": "faces"}, {"values": "results"}, *each_a_die)
            layout.rolled = Rolled(1, 6, "faces")
        elif not is_given and sorted(numbers) in ([*range(2, 13)], [*range(3, 19)]):
            _ask_about_sums(layout, shapes, min(numbers))
    if layout.rolled.values == "faces":
        layout.assign(shapes, Role.FACE)


def sides_of(layout: Layout, shapes: list[Shape]) -> int:
    """ "D4" among "D1" to "D5" only numbers a die."""
    sides = {sides_named(shape.heading) for shape in shapes}
    if all(sides) and len(sides) > 1:
        layout.doubt(tr("The dice in {places} are not alike.", places=layout.places(shapes)))
    return layout.choices.sides or (max(sides) if all(sides) else 6)


def check_the_dice(layout: Layout, rolls: ClassRolls) -> None:
    """Over all the tables, since half a tally looks like nothing. `layout` is the first one's."""
    shapes = layout.having(Role.DIE, Role.DICE) or layout.having(Role.RESULT, Role.FACE)
    rolled, choices = rolls.rolled, layout.choices
    if rolled.values == "faces":
        is_assumed = rolled.sides == 6 and not (choices.sides or rolled.is_inverted)
        faces = rolls.counts("face") if is_assumed else Counter()
        has_no_five = all(max(shape.wholes, default=0) < 5 for shape in shapes)
        if faces.total() >= _TELLING and max(faces) == 4 and has_no_five:
            ask_which_dice(layout, shapes, {"sides": 4}, {"sides": 6})
    elif rolled == Rolled() and not (_is_said(layout) or layout.given.issuperset(shapes)):
        seen = rolls.counts()
        # Five dice give over 12 once in 7 rolls, and over 18 once in 1,300.
        is_low = seen.total() >= _TELLING and len(seen) > 6 and max(seen) <= 12
        is_high = len(seen) > 8 and seen[19] + seen[20] > max(2, 0.04 * seen.total())
        if is_low and not seen[1]:
            ask_which_dice(layout, shapes, {"values": "sums", "dice": 2}, {"values": "results"})
        elif (is_low or is_high) and shapes[0].hint in KEYS:
            places = layout.places(shapes)
            rolls.warn(tr("The numbers in {places} look like one die's faces.", places=places))
        elif is_low or is_high:
            as_faces = {"values": "faces", "sides": max(seen)}
            ask_which_dice(layout, shapes, as_faces, {"values": "results"})


def _is_said(layout: Layout) -> bool:
    return bool(layout.choices.values or layout.choices.names_the_dice)


def _are_totals(shapes: list[Shape], layout: Layout) -> bool:
    is_headed = shapes[0].hint is Hint.TOTAL and shapes[0] not in layout.given
    is_whole_tally = 1 in shapes[0].wholes and layout.having(Role.COUNT)
    return is_headed and not layout.choices.values and not is_whole_tally


def _ask_about_sums(layout: Layout, shapes: list[Shape], least: int) -> None:
    """The best try is the fewest dice that reach the greatest sum."""
    sides, most = layout.choices.rolled.sides, max(max(s.wholes, default=0) for s in shapes)
    dice = min(max(2, -(-most // sides)), max(2, least), MAX_DICE)
    layout.rolled = Rolled(dice, sides, "sums")
    ask_which_dice(layout, shapes, {"values": "sums", "dice": dice}, {"values": "results"})


def ask_which_dice(layout: Layout, shapes: list[Shape], *options: Option) -> None:
    words = tr("Which dice gave the numbers in {places}?", places=layout.places(shapes))
    layout.doubt(words, *options)
