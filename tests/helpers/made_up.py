"""A made-up language. It doubles the vowels and accents every letter, so English stands out."""

import re
import string
from functools import cache

from oddice.base import extraction

CODE = "qps"
_ACCENTED = str.maketrans(
    string.ascii_letters, "áƀçðéƒĝĥíĵķļɱñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĻṀÑÓÞɊŔŠŢÚṼŴẊÝŽ"
)
_KEPT = re.compile(r"(\{[a-z][a-z0-9_]*\}|\$[^$]+\$|`[^`]+`|\[missing[1-6 ]*\])")


def marked(english):
    pieces = _KEPT.split(english)
    for place, piece in enumerate(pieces):
        if place % 2 == 0:
            pieces[place] = _lengthened(piece)
        elif piece.startswith("$"):
            pieces[place] = re.sub(r'"[^"{]*"', lambda words: _lengthened(words[0]), piece)
    return "".join(pieces)


def _lengthened(words):
    return re.sub("[aeiou]", lambda vowel: vowel[0] * 2, words).translate(_ACCENTED)


def unmarked(text):
    """The words of two letters or more that no catalogue has touched."""
    return re.findall(r"[A-Za-z]{2,}", text)


@cache
def catalogue():
    """The bytes of its .po file."""
    messages = extraction.template()
    for message in messages:
        if message.id:
            several = message.pluralizable
            message.string = tuple(map(marked, message.id)) if several else marked(message.id)
    return extraction.written(messages).replace(
        b'"MIME-Version', f'"Language: {CODE}\\n"\n"MIME-Version'.encode(), 1
    )
