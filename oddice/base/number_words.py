"""Numbers in French and Spanish words, put into the digits and signs that `numbers` reads.

text2num can't do this. It reads no fraction, such as "deux tiers" or "one thirty-sixth", and since
version 3 it is written in Rust, with no wheel for the static site.
"""

import re
from itertools import product

_FRENCH = "zero un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze"
_SPANISH = (
    "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince "
    "dieciseis diecisiete dieciocho diecinueve veinte veintiuno veintidos veintitres veinticuatro "
    "veinticinco veintiseis veintisiete veintiocho veintinueve"
)
_HUNDREDS = "ciento doscient trescient cuatrocient quinient seiscient setecient ochocient novecient"


def _counting(words: str, start: int, step: int = 1) -> dict[str, int]:
    return {word: start + step * place for place, word in enumerate(words.split())}


_VALUES = {
    **_counting(f"{_FRENCH} seize", 0),
    **_counting("vingt trente quarante cinquante soixante septante huitante nonante", 20, 10),
    **_counting(_SPANISH, 0),
    **_counting("treinta cuarenta cincuenta sesenta setenta ochenta noventa", 30, 10),
    **{
        stem + ending: value
        for stem, value in _counting(_HUNDREDS, 100, 100).items()
        for ending in (("os", "as") if value > 100 else ("",))
    },
    "une": 1,
    "una": 1,
    "veintiun": 21,
    "veintiuna": 21,
    "octante": 80,
    "cien": 100,
    **dict.fromkeys(("aucun", "aucune", "ninguno", "ninguna", "ningun", "nada"), 0),
}
_SCALES = {
    **dict.fromkeys(("million", "millions", "millon", "millones"), 10**6),
    **dict.fromkeys(("mille", "mil"), 1000),
    **dict.fromkeys(("cent", "cents"), 100),
}
_PARTS = {
    "demie?|moitie|medi[oa]|mitad(?:e(?=s))?": "deux",
    "tiers|tercio|tercer[oa]": "trois",
    "quart|cuart[oa]": "quatre",
    "cinquieme|quint[oa]": "cinq",
    "sext[oa]": "six",
    "septim[oa]": "sept",
    "octav[oa]": "huit",
    "neuvieme|noven[oa]": "neuf",
    "decim[oa]": "dix",
    "centesim[oa]": "cent",
    "milesim[oa]": "mille",
}
"""Each word for a part, and how many of those make a whole. Others end in -ième or -avo."""
_PART = rf"(?:{'|'.join(_PARTS)}|[a-z]+ieme|(?:[a-z]+ ?)av[oa])s?"
_WORD = rf"(?:{'|'.join([*_VALUES, *_SCALES])})\b"
_WORDS = rf"{_WORD}(?: {_WORD})*"
_NUMBER = re.compile(rf"(?<![\w.,·])(?:\d+ )?(?:(?:{_WORDS} )?{_PART}\b|{_WORDS})")
_UNITS = (
    "fois|cas|lancers?|tirages?|facons?|manieres?|points?|ensembles?|parties?|des|cases?|paires?"
    "|couples?|chemins?|faces?|resultats?|issues?|classes?|tests?|chances?|possibilites?|tours?"
    "|vez|veces|tiradas?|lanzamientos?|formas?|maneras?|puntos?|conjuntos?|partidas?|dados?"
    "|casillas?|celdas?|parejas?|pares|caminos?|caras?|resultados?|casos?|clases?|pruebas?"
    "|partes?|turnos?|(?:posibili|probabili|oportuni)dad(?:es)?|posibles?|possibles?"
)
_ROUGHLY = (
    r"environ|env\.?|a peu pres|approximativement|aprox\w*\.?|mas o menos|alrededor del?"
    "|cerca del?|un[oa]s"
)
_LIKELIHOODS = {
    "0/1": "(?:evenement |suceso )?imposs?ible|aucune chance|ninguna (?:posi|proba)bilidad",
    "1/2": "moitie moitie|mitad y mitad|cinquante cinquante|cincuenta (?:y )?cincuenta",
    "1/1": "(?:evenement |suceso )?(?:certaine?|sure?|segur[oa])|certitude|certeza",
}
# In this order, before the words become digits.
_PHRASES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\b(?:pour ?cents?|por ?cien(?:to)?|(?:pour|por|p\.) 100|p\. cent)\b", "%"),
        (rf"\b(?:{_ROUGHLY})(?!\w)", ""),
        (rf"^ *(?:(?:l[ae]s?|el|los) |un (?=\d|{_WORD}.*%))", ""),
        (r"^ *(?:moins|menos) ", "-"),
        (r"\bquatre vingts?\b", "huitante"),
        (r"\b(\w+nta)[iy](?=[a-z])", r"\1 "),
        (r"(nte|nta|vingt) (?:et|y) (?!demi|medi)(?!una? (?:quart|cuarto|tiers|tercio))", r"\1 "),
    )
]
# And in this order, after.
_SIGNS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(\d) (?:virgule|coma|punto) (\d[\d ]*)", lambda m: f"{m[1]}·{m[2].replace(' ', '')} "),
        (r"(\d) (?:et|y) (?=\d+/)", r"\1 "),
        # Left out, the "fois" of 2 fois 300 would leave 2 300.
        (rf"\b(?:(?:{_UNITS})|por) (?=\d)", "× "),
        (rf"\b(?:{_UNITS})\b", ""),
        (r"\b(?:sobre|entre|divise par|(?:dividido|partido)(?: ×| entre)?)(?!\w)", "/"),
        (r"\b(?:sur|parmi|pour|(?:de |en |por )?cada|de|en)\b", "in"),
        (r"\b(?:contre|contra|a)\b", "to"),
        (r"\bperiod(?:ique|ico|o)\b", "recurring"),
        (r"(?<=[.,·]\d{3}) (?=\d)", ""),
    )
]
_PLAIN_LETTERS = str.maketrans("àáâèéêíîïóôúûç", "aaaeeeiiioouuc")
_SIGN_WORDS = {"in", "to", "recurring", "e", "r", "x"}
_THOUSANDS_BY_POINTS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?!\d)")


def in_digits(text: str) -> list[str]:
    """Each way to spell a text in lower case, the likeliest first. None, if a word is unknown."""
    text = re.sub(r"\bdé\b", "des", text).translate(_PLAIN_LETTERS)
    text = re.sub("(?<=[a-z])-(?=[a-z])", " ", text).strip()
    if text == "once":
        return ["11", "1"]  # It is Spanish and English.
    for value, pattern in _LIKELIHOODS.items():
        if re.fullmatch(f"(?:c['’]est |es )?(?:{pattern})", text):
            return [value]
    if not _SIGN_WORDS.isdisjoint(re.findall("[a-z]{2,}", text)):
        return []
    for phrase, replacement in _PHRASES:
        text = phrase.sub(replacement, text)
    text = " ".join(text.split())
    between, numbers = _NUMBER.split(text), _NUMBER.findall(text)
    if re.search(r"\0 \d|\d \0", "\0".join(between)):
        return []  # Deux 300 is not 2 300.
    spellings = []
    for values in product(*map(_number, numbers)):
        spelled = "".join(a + b for a, b in zip(between, [*values, ""], strict=True))
        for sign, meaning in _SIGNS:
            spelled = sign.sub(meaning, spelled)
        if _SIGN_WORDS.issuperset(re.findall(r"[^\W\d]+", spelled)):
            spellings += [_with_decimal_comma(spelled), spelled]
    return spellings


def _with_decimal_comma(text: str) -> str:
    """Beside French or Spanish words, 7.776 is likelier to be thousands, and 7,776 a decimal."""
    return _THOUSANDS_BY_POINTS.sub(lambda found: found[0].replace(".", ""), text).replace(",", "·")


def _number(text: str) -> list[str]:
    """A whole number or a fraction. Trente-cinq centièmes could also be 30/500."""
    *words, last = re.sub(r" (?=av[oa]s?$)", "", text).split()
    if not re.fullmatch(_PART, last):
        # The decimals of 0,05 are said "zéro cinq".
        zeros = next((n for n, word in enumerate(words) if _VALUES.get(word) != 0), len(words))
        whole = _whole([*words[zeros:], last])
        return [] if whole is None else ["0" * zeros + str(whole)]
    parts = _parts_in_a_whole(last)
    cuts = [*range(len(words), 0, -1)]
    if not words or not last.endswith("s"):
        cuts.insert(0, 0)
    if not re.search("ieme|av[oa]", last) or last.startswith("octav"):
        cuts = [len(words)]
    ways = ((_whole(words[:cut]) if cut else 1, _whole([*words[cut:], parts])) for cut in cuts)
    return [f"{top}/{bottom}" for top, bottom in ways if top is not None and bottom]


def _parts_in_a_whole(part: str) -> str:
    for pattern, count in _PARTS.items():
        if re.fullmatch(f"(?:{pattern})s?", part):
            return count
    stem = re.sub("(?:ieme|av[oa])s?$", "", part)
    return next((word for word in (stem + "e", stem + "a") if re.fullmatch(_WORD, word)), stem)


def _whole(words: list[str]) -> int | None:
    """None unless the words make one number: deux trois is not 5."""
    if len(words) == 1 and words[0].isdecimal():
        return int(words[0])
    if scale := max((_SCALES.get(word, 0) for word in words), default=0):
        at = next(place for place, word in enumerate(words) if _SCALES.get(word) == scale)
        times, rest = _whole(words[:at]) if at else 1, _whole(words[at + 1 :])
        if times is None or rest is None or not 0 < times < scale or rest >= scale:
            return None
        return times * scale + rest
    total, room = 0, 1000
    for word in words:
        value = _VALUES.get(word)
        if value is None or value >= room or (not value and len(words) > 1):
            return None
        total += value
        # Soixante and quatre-vingt take up to dix-neuf.
        room = 100 if value >= 100 else 20 if value in (60, 80) else 0 if value % 10 else 10
    return total
