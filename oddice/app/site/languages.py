"""The site's catalogues. Python fetches one when it is wanted, as JSON, and so needs no Babel."""

import json
import zlib
from collections.abc import Sequence

from oddice.base import catalogues
from oddice.base.language import ENGLISH, Language


def offered() -> list[Language]:
    return [catalogues.named(code) for code in catalogues.offered()]


def route(language: Language) -> str:
    """Named after its contents, so that browsers may keep it for ever. English needs none."""
    if language is ENGLISH:
        return ""
    return f"languages/{language.code}-{zlib.crc32(language.to_json().encode()):08x}.json"


def files(sent: Sequence[Language]) -> dict[str, bytes]:
    return {route(one): one.to_json().encode() for one in sent if one is not ENGLISH}


def for_the_wheel(sent: Sequence[Language]) -> dict[str, bytes]:
    listing = {one.code: [one.name, route(one)] for one in sent if one is not ENGLISH}
    return {f"oddice/base/languages/{catalogues.ON_THE_SITE}": json.dumps(listing).encode()}
