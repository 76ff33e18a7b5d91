"""What one cell's text can stand for."""

import re
import unicodedata
from decimal import Decimal
from enum import Enum, auto
from functools import lru_cache

from oddice.sheets.files.grids import UNCALCULATED

_WHOLE = re.compile(r"['+]?(\d{1,9})(?:[.,]0*)?(?:[eE]\+?0+)?")
_NUMBER = re.compile(r"'?[-+−]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?\s*%?|'?\d+/\d+")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,\s'’]\d{3}")
_DICE = re.compile(r"[\[(']?\d([\s,;/|+-]*\d){3,5}[\])]?(\.0)?")
_PAIR = re.compile(r"[\[(]?\d\d?(\s*\+\s*|,?\s+)\d\d?[\])]?")
_PACKED = re.compile(r"'?(\d+|\d\d[,.\s]\d{3})(?:[.,]0+)?")
_SEVERAL = re.compile(r"\d\d?([\s,;]+\d\d?){2,}")
_STROKES = re.compile(r"'?[|/\\Il│丨卌正𝍸𝍷\s\u0335\u0336\u0338]+")
_CROSSES = re.compile(r"[xX×✓✔✗✘•●*\s]*")
_PIPS = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456")
_FIVE_STROKES = "卌正𝍸"
_DASH = re.compile(r"'?[-–—]+")
_NO_ROLL = re.compile(
    r"'?[-–—]+|abs\.?|absente?|away|ill|sick|n/a|krank|fehlt|abwesend|ausente|falta", re.IGNORECASE
)


class Kind(Enum):
    EMPTY = auto()
    WHOLE = auto()
    NUMBER = auto()
    DICE = auto()
    SEVERAL = auto()
    MARKS = auto()
    FORMULA = auto()
    TEXT = auto()


@lru_cache(maxsize=4096)
def kind(text: str) -> Kind:
    """A dash, or a word such as "absent", is as good as empty."""
    if not text or _NO_ROLL.fullmatch(text):
        return Kind.EMPTY
    if text == UNCALCULATED:
        return Kind.FORMULA
    if re.fullmatch(r"'?([1-6]{5}(\.0)?|[1-6]{2}[,.\s][1-6]{3})", text):
        return Kind.DICE
    if whole(text) is not None:
        return Kind.WHOLE
    if _NUMBER.fullmatch(text) or _THOUSANDS.fullmatch(text):
        return Kind.NUMBER
    if _DICE.fullmatch(text) and all(len(face) == 1 and face < "8" for face in faces(text)):
        return Kind.DICE
    if _PAIR.fullmatch(text):
        return Kind.DICE
    if _SEVERAL.fullmatch(text):
        return Kind.SEVERAL
    return Kind.TEXT if marks(text) is None else Kind.MARKS


@lru_cache(maxsize=4096)
def is_data(text: str) -> bool:
    return kind(text) not in (Kind.EMPTY, Kind.TEXT)


@lru_cache(maxsize=4096)
def whole(text: str) -> int | None:
    if re.fullmatch(r"\d([.,]\d{1,15})?[eE]\+?0?\d", text):
        number = Decimal(text.replace(",", "."))
        return int(number) if number % 1 == 0 else None
    found = _WHOLE.fullmatch(unicodedata.normalize("NFKC", text).translate(_PIPS))
    return int(found[1]) if found else None


def decimal(text: str) -> float | None:
    return float(text.replace(",", ".")) if re.fullmatch(r"\d{1,9}([.,]\d+)?", text) else None


def marks(text: str) -> int | None:
    """Tally marks. The stroke across four is the fifth, as in ||||/ or a struck-out ||||."""
    if not _STROKES.fullmatch(text) or text in ("Il", "Ill"):
        return None
    total = 0
    for group in text.lstrip("'").split():
        strokes = re.sub("[\u0335\u0336\u0338]", "", group)
        if strokes != group and len(strokes) == 4:
            total += 5
        else:
            total += sum(5 if stroke in _FIVE_STROKES else 1 for stroke in strokes)
    return total


@lru_cache(maxsize=4096)
def count(text: str) -> int | None:
    """A count in digits or marks. An empty cell is 0, and "1,000" is in doubt."""
    if not text or _DASH.fullmatch(text):
        return 0
    if may_be_thousands(text):
        return None
    if _THOUSANDS.fullmatch(text):
        return int(re.sub(r"\D", "", text))
    return marks(text) if whole(text) is None else whole(text)


def may_be_thousands(text: str) -> bool:
    return bool(re.fullmatch(r"[1-9]\d{0,2}[.,]000", text))


def crosses(text: str) -> int | None:
    """A dot plot has one for each roll."""
    return len("".join(text.split())) if _CROSSES.fullmatch(text) else None


def faces(text: str, sides: int = 6) -> list[str]:
    """The dice written in one cell."""
    if sides < 10 and (packed := _PACKED.fullmatch(text)):
        return re.findall(r"\d", packed[1])
    return re.findall(r"[⚀-⚅]|[^\s,;/|+\[\]()'-]+", text)


def several(text: str) -> list[str]:
    """The results written in one cell."""
    return re.findall(r"\d+", text) if _SEVERAL.fullmatch(text) else [text]
