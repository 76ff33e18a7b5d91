"""What view-voice.js and view-terms.js are told: once for each language, never with a click."""

from typing import Any

from oddice.base.language import cached_by_language
from oddice.base.messages import local, tr
from oddice.course.glossary import TERMS
from oddice.drawing.speech import spoken_words


@cached_by_language(16)
def reading_aids() -> dict[str, Any]:
    terms = [[name, term.topic, local(term.forms)] for name, term in TERMS.items()]
    return {"terms": terms, "close": local(tr("Close")), **spoken_words()}


def meaning(name: object) -> list[str] | None:
    """A meaning and its picture travel only when the term is opened."""
    return [name, _explained(name)] if isinstance(name, str) and name in TERMS else None


@cached_by_language(256)
def _explained(name: str) -> str:
    return str(TERMS[name].explained())
