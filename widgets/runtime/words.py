"""What the scripts say by themselves. They are told once for each language, never with a click."""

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


_NOTICES = {
    "clickWaits": tr("Reconnecting… Your last click has not got through yet."),
    "pageWaits": tr("Reconnecting… This page may be out of date."),
    "unkept": tr(
        "This browser can’t store your work, so closing or reloading the page may lose it."
    ),
    "safari": tr("Safari deletes the work that it keeps here after seven days without a visit."),
    "noGuests": tr("This widget can't be shown here. It needs JupyterLab or Voilà."),
}


def notices() -> dict[str, str]:
    return {name: local(words) for name, words in _NOTICES.items()}
