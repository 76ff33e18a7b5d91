"""Which of a file's tables count: a summary must not be added to the rolls that it sums up."""

import re
from collections import Counter
from itertools import combinations, permutations

from oddice.base.errors import quote
from oddice.base.messages import sentences, tr
from oddice.base.words import listed
from oddice.sheets.cells import letter
from oddice.sheets.choices import Choices, Doubt, NoRolls, Option, Role
from oddice.sheets.columns import NUMBERS
from oddice.sheets.headings import is_summary, words
from oddice.sheets.parts import Part

_COMPARED = 60
_SUMMARIES = {
    *("summary", "all", "overview", "copy", "ubersicht"),
    *("bilan", "resume", "synthese", "copie", "resumen", "copia"),
}


def choose(parts: list[Part], choices: Choices) -> tuple[list[Part], list[Doubt]]:
    if not (found := [part for part in parts if not part.no_rolls]):
        layout = parts[0].layout
        options = tuple(layout.option(result=[shape]) for shape in layout.open()[:3])
        raise NoRolls(parts[0].no_rolls, options)
    used = found
    if choices.tables is not None:
        if not set(choices.tables) <= set(range(1, len(found) + 1)):
            raise NoRolls(tr("Choose among tables 1 to {last}.", last=len(found)))
        used = [found[number - 1] for number in choices.tables]
    unsure = [part for part in used if part.doubt]
    doubts = [_placed(part, part.doubt, found, unsure) for part in unsure if part.doubt]
    if choices.tables is None:
        groups = [[p for p in found if p.layout.sheet == name] for name in choices.sheets or ()]
        groups = [_without_summaries(group) for group in groups or [found]]
        used = [part for part in found if any(part in group for group in groups)]
        doubts += [_which(g, found) for g in groups if len(g) > 1 and not _go_together(g)]
    alike = [part for part in used if _dice(part) == _dice(used[0])]
    if alike != used and not doubts:
        words = tr("These tables are of different dice, and can't be added up. Choose one.")
        doubts.append(Doubt(words, tuple(_only([part], found) for part in used[:6])))
    return alike, doubts or _halves_apart(used)


def _dice(part: Part) -> tuple[int, int, bool, bool]:
    rolled = part.layout.rolled
    return rolled.dice, rolled.sides, rolled.is_inverted, rolled.is_single


def _placed(part: Part, doubt: Doubt, found: list[Part], unsure: list[Part]) -> Doubt:
    # The other half of a tally is no answer by itself.
    sure = [other for other in found if other not in unsure and not _are_halves(part, other)]
    options = (*doubt.options, _only(sure, found)) if sure else doubt.options
    on = part.layout.sheet and tr("Sheet {name}.", name=quote(part.layout.sheet))
    return Doubt(sentences(on, doubt.words), options)


def _are_halves(one: Part, other: Part) -> bool:
    if not (one.is_tally and other.is_tally and one.sheet == other.sheet):
        return False
    first, second = ({r.result for r in part.counted.rolls.records} for part in (one, other))
    return first.isdisjoint(second)


def _halves_apart(parts: list[Part]) -> list[Doubt]:
    """What is counted in one half of a tally must be counted in the other."""
    for one, other in permutations(parts[:_COMPARED], 2):
        counts = {words(shape.heading) for shape in one.layout.having(Role.COUNT)} - {""}
        layout = other.layout
        for shape in layout.shapes if counts and _are_halves(one, other) else ():
            is_left_out = shape.texts and layout.roles.get(shape) is not Role.COUNT
            if is_left_out and words(shape.heading) in counts:
                twins = [s for s in one.layout.shapes if words(s.heading) == words(shape.heading)]
                place = layout.title(shape)
                said = tr(
                    "The numbers in {place} count in only one half of the tally.", place=place
                )
                options = one.layout.option(ignore=twins), layout.option(count=[shape])
                return [Doubt(said, options)]
    return []


def _which(parts: list[Part], found: list[Part]) -> Doubt:
    return Doubt(
        tr(
            "There are rolls in {places}, and some may repeat others. Which should be read?",
            places=listed(where(part, found) for part in parts[:6]),
        ),
        (*(_only([part], found) for part in parts[:6]), _only(parts, found)),
    )


def _without_summaries(parts: list[Part]) -> list[Part]:
    if len(parts) < 2 or not all(part.counted.rolls.records for part in parts):
        return parts
    counts = {part: _counts(part) for part in parts}
    lists = [part for part in parts if not part.is_tally]
    of_lists = [counts[part] for part in lists]
    of_lists += [sum(of_lists, Counter()), sum((_faces(part) for part in lists), Counter())]
    kept = [part for part in parts if not (part.is_tally and counts[part] in of_lists)]
    everything = sum((counts[part] for part in kept), Counter[int]())
    for part in sorted(kept, key=lambda part: (_detail(part), -kept.index(part))):
        others = [other for other in kept if other is not part]
        if counts[part] + counts[part] == everything and counts[part].total() > 5:
            kept = [part] if _detail(part) > max(map(_detail, others)) else others
            break
    return kept


def _counts(part: Part) -> Counter[int]:
    """By result. Single faces are kept apart, as negative numbers."""
    return part.counted.rolls.counts() or _faces(part)


def _faces(part: Part) -> Counter[int]:
    return Counter({-face: times for face, times in part.counted.rolls.counts("face").items()})


def _detail(part: Part) -> tuple[bool, bool, bool]:
    first = part.counted.rolls.records[0]
    return bool(first.dice), bool(first.student), not part.is_tally


def _go_together(parts: list[Part]) -> bool:
    """Alike in kind, as classes' sheets or a tally's halves are, and none holds the others."""
    if len({(part.is_tally, bool(part.layout.having(Role.FACE))) for part in parts}) > 1:
        return False
    names = {part.layout.sheet for part in parts}
    if len(names) > 1 and any(is_summary(n) or _SUMMARIES & set(words(n).split()) for n in names):
        return False
    if any(_overlap(*pair) for pair in combinations(parts[:_COMPARED], 2)):
        return False
    counts = {part: _counts(part) for part in parts}
    everything = sum(counts.values(), Counter[int]())
    if len({frozenset(counts[part].items()) for part in parts}) < len(parts):
        return all(counts[part].total() <= 5 for part in parts)
    if len(parts) > 2 and any(counts[p] >= everything - counts[p] for p in parts):
        return False
    # A table with no heading that it shares is more likely a side calculation than more rolls.
    kinds = {tuple(shape.hint for shape in part.layout.having(*NUMBERS)[:1]) for part in parts}
    return len(kinds) == 1 or len(names) == len(parts)


def _overlap(one: Part, other: Part) -> bool:
    """Whether one may be a copy of the other, which was then corrected or carried on."""
    names = [re.sub(r"\s*\(\d+\)$|_\d+$", "", part.layout.sheet) for part in (one, other)]
    if one.layout.sheet != other.layout.sheet and names[0] == names[1]:
        return True
    first, second = (
        [r[1:] for r in p.counted.rolls.records[:_COMPARED] if r.times] for p in (one, other)
    )
    fewest = min(len(first), len(second))
    in_place = sum(a == b for a, b in zip(first, second, strict=False))
    named = (Counter(r for r in first if r[0]) & Counter(second)).total()
    return fewest > 5 and (in_place > 0.7 * fewest or named > 0.9 * fewest)


def _only(parts: list[Part], found: list[Part]) -> Option:
    names = list(dict.fromkeys(part.layout.sheet for part in parts))
    if len(names) == len(parts) == sum(part.layout.sheet in names for part in found):
        return {"sheets": names}
    return {"tables": [found.index(part) + 1 for part in parts]}


def where(part: Part, among: list[Part]) -> str:
    sheet, table = part.layout.sheet, part.layout.table
    if sheet and sum(other.layout.sheet == sheet for other in among) == 1:
        return tr("the sheet {name}", name=quote(sheet))
    line, field = part.first_line - 1, table.places[0]
    cell = f"{letter(line)}{field + 1}" if table.turned else f"{letter(field)}{line + 1}"
    if sheet:
        return tr("the table at {cell} of {sheet}", cell=cell, sheet=quote(sheet))
    return tr("the table at {cell}", cell=cell)
