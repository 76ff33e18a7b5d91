"""The menus for the look and the language, for our pages' header and for stock Voilà."""

from oddice.base import catalogues
from oddice.base.language import current
from oddice.base.markup import Html, h, join
from oddice.base.messages import tr, trc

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


_SIZES = {
    "normal": trc("text size", "Normal"),
    "large": trc("text size", "Large"),
    "larger": trc("text size", "Larger"),
}
_TINTS = {
    "none": trc("a background", "Plain"),
    "yellow": trc("a background", "Yellow"),
    "blue": trc("a background", "Blue"),
    "pink": trc("a background", "Pink"),
}


def switch() -> Html:
    return join(_look(), _languages())


def _look() -> Html:
    """scripts/look.js says which buttons are pressed."""

    def choices(title: str, name: str, options: dict[str, str]) -> Html:
        buttons = (
            h("button", words, type="button", class_="od-button", **{f"data_{name}": value})
            for value, words in options.items()
        )
        return h("div", h("b", title), buttons, role="group", aria_label=title)

    sign = h("span", h("small", "A"), "A", aria_hidden="true")
    return h(
        "details",
        h("summary", sign, aria_label=tr("Text size and background")),
        h(
            "div",
            choices(tr("Text size"), "text", _SIZES),
            choices(tr("Background"), "tint", _TINTS),
        ),
        class_="od-look",
    )


def _languages() -> Html:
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
