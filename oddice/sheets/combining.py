"""Which of a file's tables count: a summary must not be added to the rolls that it sums up."""

import re
from collections import Counter
from dataclasses import replace
from itertools import combinations

from oddice.base.errors import quote
from oddice.base.messages import sentences, tr
from oddice.base.words import listed
from oddice.sheets.choices import Answer, Choices, Doubt, Role, letter
from oddice.sheets.columns import NUMBERS, Shape
from oddice.sheets.headings import is_summary, words
from oddice.sheets.parts import Part
from oddice.sheets.rolls import MAX_ROLLS, ClassRolls

_COMPARED = 60
_SUMMARIES = {
    *("summary", "all", "overview", "copy", "ubersicht"),
    *("bilan", "resume", "synthese", "copie", "resumen", "copia"),
}


def choose(parts: list[Part], choices: Choices) -> list[Part]:
    found = [part for part in parts if not part.has_no_rolls]
    if not found:
        raise next(part.doubt for part in parts if part.doubt)
    if choices.tables is not None:
        if not choices.tables or not set(choices.tables) <= set(range(1, len(found) + 1)):
            raise Doubt(tr("Choose among tables 1 to {last}.", last=len(found)))
        found = [found[number - 1] for number in choices.tables]
    for part in found:
        if part.doubt:
            raise _placed(part, part.doubt, found, choices)
    if choices.tables is not None:
        return found
    if choices.sheets is None:
        return _without_summaries(found, found, choices)
    sheets = [[part for part in found if part.layout.sheet == name] for name in choices.sheets]
    return [part for sheet in sheets for part in _without_summaries(sheet, found, choices)]


def _placed(part: Part, doubt: Doubt, found: list[Part], choices: Choices) -> Doubt:
    answers = list(doubt.answers)
    if choices.tables is None and (good := [other for other in found if not other.doubt]):
        # Translators: {place} is such as 'the sheet "9B"' or 'the table at A1'.
        label = tr("Leave out {place}", place=where(part, found))
        answers.append(Answer(label, _only(good, found, choices)))
    if not part.layout.sheet:
        return Doubt(doubt.words, answers)
    return Doubt(sentences(_on_sheet(part), doubt.words), answers)


def _on_sheet(part: Part) -> str:
    return tr("Sheet {name}.", name=quote(part.layout.sheet))


def _without_summaries(parts: list[Part], found: list[Part], choices: Choices) -> list[Part]:
    if len(parts) < 2:
        return parts
    counts = {part: _counts(part) for part in parts}
    lists = [part for part in parts if not part.is_tally]
    kept = list(parts)
    of_lists = [counts[part] for part in lists]
    of_lists += [sum(of_lists, Counter()), sum((_faces(part) for part in lists), Counter())]
    kept = [part for part in kept if not (part.is_tally and counts[part] in of_lists)]
    everything = sum((counts[part] for part in kept), Counter[int]())
    for part in sorted(kept, key=lambda part: (_detail(part), -kept.index(part))):
        others = [other for other in kept if other is not part]
        if counts[part] + counts[part] == everything and counts[part].total() > 5:
            kept = [part] if _detail(part) > max(map(_detail, others)) else others
            break
    if len(kept) > 1 and not _go_together(kept, counts):
        answers = [
            Answer(tr("Only {place}", place=where(p, found)), _only([p], found, choices))
            for p in kept[:6]
        ]
        raise Doubt(
            tr(
                "There are rolls in {places}, and some may repeat others. Which should be read?",
                places=listed(where(part, found) for part in kept[:6]),
            ),
            [*answers, Answer(tr("All of them, added up"), _only(kept, found, choices))],
        )
    return kept


def _counts(part: Part) -> Counter[int]:
    """By result. Single faces are kept apart, as negative numbers."""
    return part.rolls.counts() or _faces(part)


def _faces(part: Part) -> Counter[int]:
    return Counter({-face: times for face, times in part.rolls.counts("face").items()})


def _detail(part: Part) -> tuple[bool, bool, bool]:
    first = part.rolls.records[0]
    return bool(first.dice), bool(first.student), not part.is_tally


def _go_together(parts: list[Part], counts: dict[Part, Counter[int]]) -> bool:
    """Alike in kind, as classes' sheets or a tally's halves are, and none holds the others."""
    if len({(part.is_tally, bool(part.layout.having(Role.FACE))) for part in parts}) > 1:
        return False
    names = {part.layout.sheet for part in parts}
    if len(names) > 1 and any(is_summary(n) or _SUMMARIES & set(words(n).split()) for n in names):
        return False
    if any(_overlap(*pair) for pair in combinations(parts[:_COMPARED], 2)):
        return False
    everything = sum(counts.values(), Counter[int]())
    if len({frozenset(counts[part].items()) for part in parts}) < len(parts):
        return all(counts[part].total() <= 5 for part in parts)
    if len(parts) > 2 and any(counts[p] >= everything - counts[p] for p in parts):
        return False
    # A table with no heading that it shares is more likely a side calculation than more rolls.
    kinds = {tuple(shape.hint for shape in _read_columns(part)[:1]) for part in parts}
    return len(kinds) == 1 or len(names) == len(parts)


def _overlap(one: Part, other: Part) -> bool:
    """Whether one may be a copy of the other, which was then corrected or carried on."""
    names = [re.sub(r"\s*\(\d+\)$|_\d+$", "", part.layout.sheet) for part in (one, other)]
    if one.layout.sheet != other.layout.sheet and names[0] == names[1]:
        return True
    first, second = ([r[1:] for r in p.rolls.records[:_COMPARED] if r.times] for p in (one, other))
    fewest = min(len(first), len(second))
    in_place = sum(a == b for a, b in zip(first, second, strict=False))
    named = (Counter(r for r in first if r[0]) & Counter(second)).total()
    return fewest > 5 and (in_place > 0.7 * fewest or named > 0.9 * fewest)


def _read_columns(part: Part) -> list[Shape]:
    return part.layout.having(*NUMBERS)


def _only(parts: list[Part], found: list[Part], choices: Choices) -> Choices:
    names = tuple(dict.fromkeys(part.layout.sheet for part in parts))
    if len(names) == len(parts) == sum(part.layout.sheet in names for part in found):
        return replace(choices, sheets=names)
    return replace(choices, tables=tuple(found.index(part) + 1 for part in parts))


def where(part: Part, among: list[Part]) -> str:
    sheet, table = part.layout.sheet, part.layout.table
    if sheet and sum(other.layout.sheet == sheet for other in among) == 1:
        return tr("the sheet {name}", name=quote(sheet))
    line = table.header_row or table.rows[0][0]
    cell = (
        f"{letter(line - 1)}{table.places[0] + 1}" if table.turned else f"{table.letter(0)}{line}"
    )
    if sheet:
        return tr("the table at {cell} of {sheet}", cell=cell, sheet=quote(sheet))
    return tr("the table at {cell}", cell=cell)


def add_up(used: list[Part], parts: list[Part]) -> ClassRolls:
    rolls = ClassRolls(model=used[0].rolls.model)
    spellings: dict[str, str] = {}
    on_several = len({part.layout.sheet for part in used}) > 1
    for part in used:
        if part.rolls.exact != rolls.exact or part.rolls.of_faces != used[0].rolls.of_faces:
            raise Doubt(
                tr("These tables are of different dice, and can't be added up. Choose one.")
            )
        rolls.records += (
            part.rolls.records
            if len(used) == 1
            else [
                record._replace(
                    student=spellings.setdefault(record.student.casefold(), record.student)
                )
                for record in part.rolls.records
            ]
        )
        prefix = on_several and _on_sheet(part)
        rolls.notes += [sentences(prefix, note) for note in part.rolls.notes]
        rolls.warnings += [sentences(prefix, note) for note in part.rolls.warnings]
        rolls.mismatches += [sentences(prefix, note) for note in part.rolls.mismatches]
    for part in parts:
        if part.has_no_rolls:
            rolls.notes.append(
                tr("No rolls were found in {place}, which was left out.", place=where(part, parts))
            )
        elif part not in used and part.layout.choices.tables is None:
            rolls.notes.append(
                tr("The same rolls are in {place}, which was left out.", place=where(part, parts))
            )
    if rolls.total > MAX_ROLLS:
        raise Doubt(
            tr("This holds {total} rolls. It needs 1 to {most}.", total=rolls.total, most=MAX_ROLLS)
        )
    return rolls
