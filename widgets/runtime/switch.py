"""The switch between languages, for our pages' header and for stock Voilà."""

from oddice.base import catalogues
from oddice.base.language import current
from oddice.base.markup import Html, h
from oddice.base.messages import tr

_MODEL_MADE = tr(
    "The translations that come with oddice are model-made. No teacher has reviewed them."
)
_GLOBE = h(
    "svg",
    h("circle", cx=10, cy=10, r=9),
    h("path", d="M1 10h18M10 1q-8 9 0 18q8-9 0-18"),
    viewBox="0 0 20 20",
    aria_hidden="true",
)


def switch() -> Html:
    language = current()
    choices = (
        h(
            "button",
            name,
            type="button",
            lang=code,
            data_language=code,
            aria_pressed=str(code == language.code).lower(),
            class_="od-button",
        )
        for code, name in catalogues.offered().items()
    )
    label = tr("Language: {name}", name=language.name)
    return h(
        "details",
        h("summary", _GLOBE, language.code.partition("-")[0].upper(), aria_label=label),
        h("div", choices, h("small", _MODEL_MADE)),
        class_="od-language",
    )
