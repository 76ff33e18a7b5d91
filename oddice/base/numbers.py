"""Numbers as students spell them. Text is matched against patterns and never evaluated.

An answer is marked again on other pages, so no reading depends on the page's language. Where a text
is two numbers, as `7,776` is, both are kept: it is right if either is, and a field asks for digits.
"""

import re
import unicodedata
from dataclasses import replace
from fractions import Fraction

from oddice.base.errors import InvalidInput, quote, whole
from oddice.base.messages import tr
from oddice.base.number_words import in_digits
from oddice.base.rounding import Reading

MAX_LENGTH = 60

_COUNTING = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_WORDS = {word: str(number) for number, word in enumerate(_COUNTING.split())} | {"none": "0"}
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ORDINALS = "half third quarter fifth sixth seventh eighth ninth tenth eleventh twelfth"
_PARTS = {word: parts for parts, word in enumerate(_ORDINALS.split(), 2)} | {"fourth": 4}
# The thirty of "thirty-sixth" is no number of its own.
_OVER_TWENTY = re.compile(
    rf"\b({'|'.join(_TENS)})(?:[ -]({'|'.join(_COUNTING.split()[1:10])}))?\b"
    rf"(?![ -](?:{'|'.join(_PARTS)}))"
)
_IN_PARTS = re.compile(r"(-?)(?:(\d+) and )?(?:(?:(\d+)|an?)[ -])?([a-z]+?)s?")
_LIKELIHOODS = {
    **dict.fromkeys(("impossible", "no chance"), "0/1"),
    **dict.fromkeys(("evens", "even chance", "evens chance"), "1/2"),
    **dict.fromkeys(("certain", "certainty"), "1/1"),
}
_FIFTY_FIFTY = re.compile(r"50(?: ?%)? ?(?:[-/: ]|to) ?50(?: ?%)?")
# Word and tablets put these in place of what was typed. The last dash is Word's own no-break one.
_TYPESET = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2043\u2212\x1e", "-")
    | dict.fromkeys("\u2044\u2215", "/")
    | dict.fromkeys("\u2018\u02bc", "’")
    | {"\u2236": ":"}
)
_ORDINAL_ENDING = re.compile(r"(?<=\d) ?(?:(?:th|st|nd|rd|(?:i?[èe]m)?e|av[oa])s?|\.?[oa°])$")
_ACCURACY = re.compile(
    r" ?\(?(?<![\d.,])(?:to )?\d ?(?:d\.? ?p|s\.? ?f|decimal places?|sig\.? figs?"
    r"|significant figures?)\.?\)?$"
)
_TWICE = re.compile(r"([^(]+?)(?: ?\((.+)\)| (?:or|ou|soit|o|ó) (.+))")
_LEAD_IN = re.compile(r"(?:(?:p ?(?:\(.*\))? ?=|[=≈~]|about|around|roughly|approx\w*\.?) ?)+")
_UNIT = re.compile(
    r" ?\b(?:times?|rolls?|ways?|points?|sets?|games?|dice|cells?|squares?|pairs?|paths?|faces?"
    r"|results?|class(?:es)?|tests?|chances?)\b"
)
_PERCENT = re.compile(r"(.+?) ?(?:%|per ?cent)")
_SIGN_FIRST = re.compile(r"% ?(.+)")
_STANDARD_FORM = re.compile(r"(\d) ?[×x*·] ?10 ?(?:\^|\*\*) ?\(?([-+]?\d{1,2})\)?(?!\d)")
_RECURRING = re.compile(r"(\d*)[.,·](\d+) ?r")
_TRAILING_OFF = re.compile(r"(\d*)(?:[.,·](\d+)|(?<=\d))…")
_BRACKETED = re.compile(r"(\d*)[.,·](\d*) ?\((\d+)\)")
_DOTS = "[\N{COMBINING DOT ABOVE}\N{COMBINING OVERLINE}\N{COMBINING MACRON}]"
_RATIO = re.compile(r"(.+?) ?(/|÷|out of|in every|in|of|over) ?(.+)")
_MIXED = re.compile(r"(\d+) (\d+) ?/ ?(\d+)")
_PLAIN = re.compile(r"(\d*)(?:[.,·](\d*))?(?:e([-+]?\d{1,2}))?")
_GROUPED = re.compile(r"([1-9]\d{0,2}([,. '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")


def read_number(text: str) -> Fraction:
    """The likeliest value of `text`, a number as a student might type it.

    It reads fractions, decimals with a point or a comma, percentages, standard form, recurring
    decimals and words such as "seven" or "evens", in English, French and Spanish. Anything else
    raises `InvalidInput`.

    >>> import oddice
    >>> oddice.read_number("0.1(6)")
    Fraction(1, 6)
    >>> [str(oddice.read_number(text)) for text in ("31,25 %", "5 in 16", "6/36 = 1/6", "evens")]
    ['5/16', '5/16', '1/6', '1/2']
    >>> [str(oddice.read_number(text)) for text in ("une chance sur six", "dos tercios")]
    ['1/6', '2/3']
    """
    return readings(text)[0].value


def read_within(text: str, least: float, most: float) -> Fraction:
    """For a field with no right answer to settle `8,444`. Its range does that, or else it asks."""
    values = [reading.value for reading in readings(text)]
    fitting = [value for value in values if least <= value <= most]
    # Readings that differ only in which digits recur are too close to ask about.
    if fitting and max(map(abs, fitting)) > 2 * min(map(abs, fitting)):
        raise _two_ways(text)
    return (fitting or values)[0]


def read_whole_number(text: str, what: str, least: int, most: int) -> int:
    """For a field that takes a count. A refusal begins with `what`, and asks for just that."""
    if text.isascii() and text.isdigit() and len(text) < 10:
        return whole(int(text), what, least, most)
    if not text.strip():
        raise InvalidInput(
            # Translators: {what} names a field, such as "The number of dice".
            tr(
                "{what} is missing. Type a whole number from {least} to {most}.",
                what=what,
                least=least,
                most=most,
            )
        )
    try:
        counts = [int(r.value) for r in readings(text) if r.value.denominator == 1]
    except InvalidInput:
        counts = []
    # 1.250 is a count in only one way. Nobody means one by 1,000, but a program may by 1.000.
    if len(set(counts)) > 1 and not re.search("[,'’]", text):
        raise _two_ways(text)
    return whole(counts[0] if counts and not is_share(text) else text, what, least, most)


def _two_ways(text: str) -> InvalidInput:
    return InvalidInput(
        tr(
            "{text} can be read in two ways. Use digits, with no mark between thousands.",
            text=quote(text),
        )
    )


def is_share(text: str) -> bool:
    """Whether a number is spelled as a share: `30%`, `3 in 10` or `evens`, but not `0.3`."""
    return any(
        re.search("%|per ?cent", tidy)
        or (_RATIO.fullmatch(tidy) and any(0 <= found.value <= 1 for found in _signed(tidy)))
        for tidy in _spellings(text)
    )


def without_percent(text: str) -> list[Reading]:
    """The 50 of `50%`. There is none if the text is no percentage."""
    percentages = (
        _PERCENT.fullmatch(tidy) or _SIGN_FIRST.fullmatch(tidy) for tidy in _spellings(text)
    )
    return [reading for found in percentages if found for reading in _signed(found[1])]


def readings(text: str) -> list[Reading]:
    """Every way to read the text, the likeliest first: `1,296` is two numbers across Europe."""
    if not isinstance(text, str):
        raise InvalidInput(f'Give the number as text, such as "1/4", not {quote(text)}.')
    if len(text) > MAX_LENGTH:
        raise InvalidInput(tr("That is too long for a number. Type just your answer."))
    if not text.strip():
        raise InvalidInput(tr("Type your answer first."))
    if found := _plain_readings(text):
        return found
    if sides := _said_twice(_normalised(text)):
        return _agreed([_plain_readings(side) for side in sides])
    # The last spelling is the one that keeps every reading of its digits.
    tidy = _spellings(text)[-1]
    if len(sides := re.split("[=≈]", tidy)) > 1 and sides[-1].strip():
        return _chain(sides)
    raise InvalidInput(_refusal(quote(text), tidy))


def _plain_readings(text: str) -> list[Reading]:
    return list(dict.fromkeys(reading for tidy in _spellings(text) for reading in _signed(tidy)))


def _said_twice(text: str) -> list[str]:
    """The two numbers of `11/36 (30.6%)`. But `1/6(1/6)` is a product."""
    found = _TWICE.fullmatch(text)
    sides = [found[1], found[2] or found[3]] if found else []
    return sides if len(set(sides)) == 2 and all(map(_plain_readings, sides)) else []


def _refusal(quoted: str, tidy: str) -> str:
    if re.fullmatch(r"\d+ ?(:|to) ?\d+", tidy):
        return tr("{text} is a ratio. Write a chance as a fraction, like 1/4.", text=quoted)
    if re.fullmatch(r".*\d ?(/|in|out of) ?0+", tidy):
        return tr("A fraction can't have 0 at the bottom.")
    if re.search(r"[\d)] ?[-+*×x^] ?[\d(]", tidy):
        return tr("Work it out, then type just the answer.")
    return tr("{text} is not a number. Type one like 12, 0.25, 1/4 or 25%.", text=quoted)


def _spellings(text: str) -> list[str]:
    """French and Spanish are tried only on an answer that is no number in English."""
    tidy = _tidied(text)
    if _signed(tidy) or _signed(_tidied(re.split("[=≈]", tidy)[-1])):
        return [tidy]
    *working, answer = re.split("([=≈])", _normalised(text))
    return [_tidied("".join(working) + spelled) for spelled in in_digits(answer)] or [tidy]


def _chain(sides: list[str]) -> list[Reading]:
    """`11/36 = 0.306` is its most exact side. Working before the last side is passed over."""
    working = filter(None, (_signed(_tidied(side)) for side in sides[:-1]))
    return _agreed([*working, readings(sides[-1])])


def _agreed(numbers: list[list[Reading]]) -> list[Reading]:
    best = min(numbers, key=lambda side: side[0].step)
    agreed = [one for one in best if all(any(r.match(one.value) for r in side) for side in numbers)]
    if not agreed:
        raise InvalidInput(tr("Those numbers are not equal. Type just the one that you mean."))
    return agreed


def _normalised(text: str) -> str:
    # Normalising alone would turn 1½ into 11/2, and 6² into 62.
    marks = {"<fraction>": " ", "<super>": "^"}
    text = "".join(
        ("" if c.isalpha() else marks.get(unicodedata.decomposition(c).split(" ")[0], "")) + c
        for c in text
        if unicodedata.category(c) != "Cf"
    )
    text = unicodedata.normalize("NFKC", text).lower().translate(_TYPESET)
    text = re.sub(
        r"(\d[.,·]\d+|(?<![\d.])[.,·]\d+)( ?%)? ?(?:\.(?: ?\.)+)", r"\1…\2", " ".join(text.split())
    )
    text = re.sub(r"(?<=\d) ?\.{2,} ?%", "…%", text)
    text = _ACCURACY.sub("", text.rstrip(".!? "))
    text = re.sub(r"(?:\^[-+\d]){2,}", lambda power: "^" + power[0].replace("^", ""), text)
    text = _STANDARD_FORM.sub(r"\1e\2", text)
    return re.sub(rf"\d{_DOTS}(?:[\d{_DOTS[1:-1]}]*{_DOTS})?", _in_brackets, text)


def _tidied(text: str) -> str:
    text = re.sub(r"(%?) ?(?:recurring|repeating|repeated|rec)\b", r"r\1", _normalised(text))
    if lead_in := _LEAD_IN.match(text):
        text = text[lead_in.end() :]
    if likelihood := _LIKELIHOODS.get(re.sub("^an? ", "", text).replace("-", " ")):
        return likelihood
    text = _UNIT.sub("", text).strip().removeprefix("a ")
    text = re.sub("^(?:minus|negative) ", "-", text).replace("-in-", " in ")
    text = _OVER_TWENTY.sub(_tens_and_units, text)
    text = re.sub(r"[a-z]+", lambda word: _WORDS.get(word[0], word[0]), text)
    if _FIFTY_FIFTY.fullmatch(text):
        return "1/2"
    if "/" in text:
        text = _ORDINAL_ENDING.sub("", text)
    if (part := _IN_PARTS.fullmatch(text)) and part[4] in _PARTS:
        sign, wholes, count, name = part.groups("")
        return f"{sign}{int(wholes or 0) * _PARTS[name] + int(count or 1)}/{_PARTS[name]}"
    return text


def _tens_and_units(words: re.Match[str]) -> str:
    return f"{_TENS.index(words[1]) + 2}{_WORDS[words[2] or 'zero']}"


def _in_brackets(dotted: re.Match[str]) -> str:
    return f"({re.sub(_DOTS, '', dotted[0])})"


def _signed(text: str) -> list[Reading]:
    if text.startswith("-"):
        return [found.times(-1) for found in _unsigned(text[1:].strip())]
    return _unsigned(text.removeprefix("+"))


def _unsigned(text: str) -> list[Reading]:
    if percent := _PERCENT.fullmatch(text) or _SIGN_FIRST.fullmatch(text):
        return [found.times(Fraction(1, 100)) for found in _fraction(percent[1])]
    return _fraction(text)


def _fraction(text: str) -> list[Reading]:
    if (mixed := _MIXED.fullmatch(text)) and len(mixed[2]) < 3 and int(mixed[3]):
        return [Reading(int(mixed[1]) + Fraction(int(mixed[2]), int(mixed[3])))]
    if not (ratio := _RATIO.fullmatch(text)):
        return _decimal(text)
    return [
        (
            Reading(1 / bottom.value, bottom.step, one_in=True)
            if top.value == 1 and ratio[2].startswith("in")
            else Reading(top.value / bottom.value)
        )
        for top in _decimal(ratio[1])
        for bottom in _decimal(ratio[3])
        if bottom.value
    ]


def _decimal(text: str) -> list[Reading]:
    if bracketed := _BRACKETED.fullmatch(text):
        return [_recurring(*bracketed.groups())]
    if spoken := _RECURRING.fullmatch(text):
        return _ways_to_recur(*spoken.groups())
    if trailing := _TRAILING_OFF.fullmatch(text):
        return [_trailing_off(*trailing.groups(""))]
    found = []
    if grouped := _GROUPED.fullmatch(text):
        found.append(_digits(grouped[1].replace(grouped[2], ""), grouped[3] or ""))
    # Many in Spain write 3'5 for 3,5.
    plain = _PLAIN.fullmatch(re.sub(r"(?<=\d)['’](?=\d)", "·", text))
    if plain and (plain[1] or plain[2]):
        reading = _digits(plain[1], plain[2] or "", int(plain[3] or 0))
        found.insert(0 if "." in text else len(found), reading)
    return found


def _ways_to_recur(units: str, digits: str) -> list[Reading]:
    """Words and dots don't say which digits recur. The simplest fraction is the likeliest."""
    ways = (_recurring(units, digits[:n], digits[n:]) for n in range(len(digits)))
    return sorted(ways, key=lambda way: way.value.denominator)


def _trailing_off(units: str, digits: str) -> Reading:
    """`0.16...` is a sixth and `0.1212...` plainly recurs, but `0.142...` is only cut off."""
    typed = _digits(units, digits)
    value = _ways_to_recur(units, digits)[0].value if digits else typed.value
    recurs = value.denominator <= 36 or re.search(r"(\d\d+)\1$|(\d)\2\2$", digits)
    return replace(typed, value=value if recurs else typed.value, before_dots=typed.value)


def _recurring(units: str, fixed: str, cycle: str) -> Reading:
    tail = Fraction(int(cycle), 10 ** len(cycle) - 1)
    return Reading((int(units + fixed or "0") + tail) / 10 ** len(fixed))


def _digits(units: str, decimals: str, exponent: int = 0) -> Reading:
    step = Fraction(10) ** (exponent - len(decimals))
    return Reading(int(units + decimals) * step, step)
