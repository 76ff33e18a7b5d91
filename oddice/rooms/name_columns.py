"""Where the names are in a school's register: its headings, its columns and its captions."""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto

from oddice.sheets.headings import words

Row = list[str]

_TOP = 15
_FIRST = "first|firstname|forenames?|(given|christian) ?names?|prenoms?|de pila|vornamen?|rufname"
_LAST = (
    "last|lastname|surnames?|family|famille|usage|naissance|apellidos?|(nach|family|familien)name"
)
_WHOLE = "(full|nick)?names?|lastfirst|noms?|nombres?|pseudos?|apodos?"
_PERSON = (
    "students?|pupils?|learners?|child|classmates|players?|eleves?|etudiante?s?"
    "|alumn([oa]s?|ado)|estudiantes?|schuler(in)?"
)
_PREFERRED = "preferred|chosen|usuel|usage|rufname"
_OFFICIAL = "legal|naissance"
_FILLER = (
    "full|display|sortable|and|of|the|s|what|is|your|de|du|d|l|et|complet|ton|votre"
    "|del|y|a|as|o|er|tu|completo|primer|paterno|pila|und|des|in|given|christian"
)
_NAME_WORD = re.compile(f"{_FIRST}|{_LAST}|{_WHOLE}|{_PERSON}|{_PREFERRED}|{_OFFICIAL}|{_FILLER}")
_OTHER_HEADING = re.compile(
    r"gender|sexe?|sexo|geschlecht|dob|(date|fecha) (of|de) \w+|ne e le|class|classe|clase|klasse"
    r"|reg( group)?|year( group)?|grade( level)?|section|curso|grupo|id|upn|e ?mail( address)?"
)
_NO_NAME = re.compile(
    "[mfhgwx]|(fe)?male|boy|girl|other|non binary|masculino?|feminin|femenino|garcon|fille|homme"
    "|femme|hombre|mujer|chic[oa]|mannlich|weiblich|yes|no|oui|non|si|true|false|active|present"
    "|absent|mr|mrs|ms|miss|mme|mlle"
)
_ASIDE = re.compile(
    r"points( possible)?|student test|test student|(totals?|totaux|effectif|moyenne|promedio)\b.*"
    r"|(class )?average|date|\d+ (students?|pupils?|eleves?|alumn[oa]s|estudiantes|schuler)\b.*"
    r"|boys|girls|garcons|filles|chic[oa]s|nin[oa]s|jungen|madchen"
    r"|\d+ \d+ \d+|(page|pagina) \d.*|printed\b.*"
)
_TOPIC = (
    r"\b(class|classe|clase|klasse|maths?|mathe|math?ematic?(que|a|)s|register|roster|printed"
    r"|school|academy|college|lycee|ecole|ies|ceip|colegio|instituto|escuela|gymnasium|schule)\b"
)
"""One such word alone may be a surname."""
_TITLE = re.compile(
    rf"{_TOPIC}( \d| list|.*{_TOPIC})|\b(s|mr|mrs|ms|miss|mme) (\w+ )?{_TOPIC}|^\d\d? (eme|ere)\b"
    r"|\b(klassenliste|(student|pupil|name) list|list(e|a|ado)? (of|des?)"
    r"|(page|pagina|year|grade|period) \d+|(name|nom|nombre)\b.* (sexe?|sexo|gender|dob))\b"
)
_CLASS = re.compile(r"\d\d?([A-Za-zº]\b|°| [A-Za-z]$)")
_HUMP = re.compile(r"(?<=[a-z])(?<![Ss]ur)(?<![Ff]ore|[Nn]ick)(?=[A-Z])")


class _Part(Enum):
    FIRST = auto()
    LAST = auto()
    WHOLE = auto()


def heading_row(rows: Sequence[Row]) -> int | None:
    """The fullest line of headings near the top. A title may stand above it."""
    scores = [_headings_in(row) for row in rows[:-1][:_TOP]]
    best = max(scores, default=(0, 0))
    return scores.index(best) if best[0] or best[1] > 1 else None


def is_aside(text: str) -> bool:
    """A total, a page's number or the like, which is surely nobody."""
    return bool(_ASIDE.fullmatch(_gist(text)))


def is_title(text: str) -> bool:
    return not is_aside(text) and bool(_CLASS.match(text) or _TITLE.search(_gist(text)))


def is_caption(text: str, is_at_the_top: bool = False) -> bool:
    """A title, a total or the like, where a name might stand."""
    has_topic = is_at_the_top and bool(re.search(_TOPIC, _gist(text)))
    return has_topic or ":" in text.partition(" (")[0] or is_aside(text) or is_title(text)


def without_details(rows: list[Row]) -> list[Row]:
    """Text from a PDF has only spaces between its columns, as in "Lane, Ada F 8"."""

    def name(row: Row) -> list[str]:
        parts = "".join(row[-1:]).split()
        while parts and (_NO_NAME.fullmatch(words(parts[-1])) or re.search(r"\d", parts[-1])):
            # "Ada F" and "Ada 8B" are how a class tells its Adas apart.
            is_plain = len(row) > 1 or (len(parts[-1]) > 3 and parts[-1].isalpha())
            if sum(any(map(str.isalpha, part)) for part in parts[:-1]) < (1 if is_plain else 2):
                break
            parts.pop()
        return parts

    cut = [[*row[:-1], " ".join(name(row))] if row else row for row in rows]
    ends = [new[-1].split()[-1] for new, row in zip(cut, rows, strict=True) if new != row]
    # The same word before each number, as in "Room 4", is no name.
    return cut if 2 * len(ends) > len(rows) and _variety(ends) > 1 / 2 else rows


def with_preferred_filled(headings: Row, rows: list[Row]) -> list[Row]:
    """Whoever has no preferred name goes by the other one."""
    columns = _columns(rows)
    parts = _parts(headings, columns)
    preferred = [n for n, part in enumerate(parts) if part and _has(_PREFERRED, headings[n])]
    for place in preferred:
        others = [n for n, part in enumerate(parts) if part is parts[place] and n not in preferred]
        if others:
            pairs = zip(columns[place], columns[others[0]], strict=True)
            columns[place] = [own or other for own, other in pairs]
    return [list(row) for row in zip(*columns, strict=True)] if preferred else rows


def name_columns(headings: Row, rows: Sequence[Row], is_inverted: bool) -> list[int]:
    """In the order in which a name is said. `is_inverted` is for lines such as "Lane, Ada"."""
    columns = _columns(rows)
    return _by_headings(headings, columns) or _by_cells(columns, is_inverted)


def _columns(rows: Sequence[Row]) -> list[Row]:
    width = max(map(len, rows), default=0)
    return [[row[place] if place < len(row) else "" for row in rows] for place in range(width)]


def _gist(text: str) -> str:
    return words(text.partition(" (")[0])


def _heading_words(heading: str) -> str:
    """A program's "givenName" is two."""
    return words(_HUMP.sub(" ", heading))


def _headings_in(row: Row) -> tuple[int, int]:
    others = sum(bool(_OTHER_HEADING.fullmatch(_heading_words(cell))) for cell in row)
    return sum(_part(cell) is not None for cell in row), others


def _has(pattern: str, heading: str) -> bool:
    return bool(re.search(rf"\b({pattern})\b", _heading_words(heading)))


def _part(heading: str) -> _Part | None:
    """Any word that we don't know, as in "Parent name", makes it some other column."""
    first, last = _has(_FIRST, heading), _has(_LAST, heading)
    # "Apellido 1" and "Alumno/a" are headings, but "Student 1" and "Student A" are students.
    known = (word for word in _heading_words(heading).split() if word != "1" or not (first or last))
    if not all(map(_NAME_WORD.fullmatch, known)) or re.search(r" [A-Za-z]\.?$", heading):
        return None
    if (first and (last or _has("noms?", heading))) or (last and _has("nombres?", heading)):
        return _Part.WHOLE
    if first or (last and _has(f"{_WHOLE}|(?!naissance|usage)({_LAST})", heading)):
        return _Part.FIRST if first else _Part.LAST
    return _Part.WHOLE if _has(f"{_WHOLE}|{_PERSON}", heading) else None


def _parts(headings: Row, columns: list[Row]) -> list[_Part | None]:
    """Beside a first name, a "Preferred name" of one word is another."""
    pairs = list(zip(headings, columns, strict=False))
    parts = [_part(heading) if _has_letters(cells) else None for heading, cells in pairs]
    for place, (heading, cells) in enumerate(pairs):
        is_short = _has(_PREFERRED, heading) and _mostly(" " not in cell for cell in cells if cell)
        if is_short and parts[place] is _Part.WHOLE and _Part.FIRST in parts:
            parts[place] = _Part.FIRST
    return parts


def _by_headings(headings: Row, columns: list[Row]) -> list[int]:
    parts = _parts(headings, columns)

    def merit(place: int) -> tuple[int, int]:
        filled, heading = sum(map(bool, columns[place])), headings[place]
        return filled, _has(_PREFERRED, heading) - _has(_OFFICIAL, heading)

    def best(part: _Part) -> int | None:
        return max((n for n, one in enumerate(parts) if one is part), key=merit, default=None)

    first, last, whole = best(_Part.FIRST), best(_Part.LAST), best(_Part.WHOLE)
    if whole is None or (first is not None and last is not None):
        return [place for place in (first, last) if place is not None]
    # "Nom" beside "Prénom" is a surname, and "Nombre" beside "Apellidos" a first name.
    if first is not None and not _overlap(columns[first], columns[whole]):
        return [first, whole]
    if last is not None and not _overlap(columns[last], columns[whole]):
        return [whole, last]
    return [whole]


def _by_cells(columns: list[Row], is_inverted: bool) -> list[int]:
    named = [place for place, cells in enumerate(columns) if _holds_names(cells)]
    if not is_inverted:
        named = [place for place in named if _variety(columns[place]) > 1 / 3] or named
    if len(named) < 2:
        return named or [place for place, cells in enumerate(columns) if _has_letters(cells)][:1]
    one, other = (columns[place] for place in named[:2])
    if _overlap(one, other):
        return named[:1]
    if is_inverted:
        return [named[1], named[0]]
    # After a whole name comes a parent's, or a house. After two surnames comes a first name.
    is_more = _mostly(" " not in cell and len(cell) > 1 for cell in other if cell)
    is_whole = _mostly(" " in cell for cell in one if cell)
    has_comma = _mostly("," in cell for cell in one if cell)
    is_alone = has_comma or (is_whole and not (is_more and _variety(other) > 2 / 3))
    return named[: 1 if is_alone else 2]


def _mostly(truths: Iterable[bool]) -> bool:
    found = list(truths)
    return 2 * sum(found) > len(found)


def _has_letters(cells: Row) -> bool:
    return _mostly(any(map(str.isalpha, cell)) for cell in cells if cell)


def _holds_names(cells: Row) -> bool:
    filled = [cell for cell in cells if cell]
    return (
        _has_letters(filled)
        and not _mostly(any(map(str.isdigit, cell)) for cell in filled)
        and not all(_NO_NAME.fullmatch(words(cell)) for cell in filled)
    )


def _variety(cells: Row) -> float:
    filled = [cell for cell in cells if cell]
    return len(set(filled)) / len(filled)


def _overlap(one: Row, other: Row) -> bool:
    """As a first name does with the whole name, or a child's name with a parent's."""
    pairs = (map(words, pair) for pair in zip(one, other, strict=True) if all(pair))
    return _mostly(not set(a.split()).isdisjoint(b.split()) for a, b in pairs)
