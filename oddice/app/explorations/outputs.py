"""A cell's outputs as HTML that needs no script. A widget becomes a still picture."""

import re
from base64 import b64encode
from collections.abc import Iterable, Mapping
from typing import Any

from nbconvert.filters.ansi import strip_ansi

from oddice.app.explorations import prose
from oddice.base.errors import OddiceError
from oddice.base.markup import Child, Html, h, join
from oddice.widgets.runtime import still

Widgets = Mapping[str, Mapping[str, Any]]

_WIDGET = "application/vnd.jupyter.widget-view+json"
_OF_PANDAS = re.compile(r'(?s)<style scoped>.*?</style>| border="1"')


def drawn(outputs: Iterable[Mapping[str, Any]], widgets: Widgets) -> Html:
    return join(_output(one, widgets) for one in _printed_together(outputs))


def has_a_widget(outputs: Iterable[Mapping[str, Any]]) -> bool:
    return any(_WIDGET in one.get("data", ()) for one in outputs)


def _printed_together(outputs: Iterable[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """Without stderr, which has the progress bars and the warnings."""
    kept: list[Mapping[str, Any]] = []
    for output in (one for one in outputs if one.get("name") != "stderr"):
        if kept and "text" in output and "text" in kept[-1]:
            output = {"text": kept.pop()["text"] + output["text"]}
        kept.append(output)
    return kept


def _output(output: Mapping[str, Any], widgets: Widgets) -> Child:
    data = output.get("data") or {"text/plain": output.get("text", "")}
    words = strip_ansi(data.get("text/plain", "")).rstrip()  # type: ignore[no-untyped-call]
    if _WIDGET in data:
        return h("div", _widget(data[_WIDGET]["model_id"], widgets), class_="od-still od-stilled")
    if html := data.get("text/html"):
        # Our widgets send pictures of their own, but without the other widgets around them.
        is_twice = html.startswith('<div class="od-still">')
        return not is_twice and _scrolling(Html(_OF_PANDAS.sub("", html)))
    if "image/svg+xml" in data:
        source = b64encode(data["image/svg+xml"].encode()).decode()
        return _scrolling(h("img", src=f"data:image/svg+xml;base64,{source}", alt=words))
    if "image/png" in data:
        size = output["metadata"].get("image/png", {})
        source, width = f"data:image/png;base64,{data['image/png'].strip()}", size.get("width")
        # Shrunk any further, its labels could not be read.
        least = width and f"min-width: {width * 2 // 5}px"
        chart = h("img", src=source, alt=words, width=width, height=size.get("height"), style=least)
        return _scrolling(chart)
    if markdown := data.get("text/markdown") or data.get("text/latex"):
        return prose.drawn(markdown, lambda url: None)
    return words and h("pre", words, tabindex=0)


def _scrolling(content: Html) -> Html:
    return h("div", content, class_="od-output", tabindex=0)


def _widget(id: str, widgets: Widgets) -> Child:
    state = widgets[id.removeprefix("IPY_MODEL_")]
    kind = state["_model_name"].removesuffix("Model")
    if "_html" in state:
        return Html(still.picture(state["_html"], css=""))
    if "children" in state:
        inside = (_widget(child, widgets) for child in state["children"])
        return h("div", inside, class_="od-hbox" if kind == "HBox" else "od-stack")
    if kind == "Output":
        return drawn(state["outputs"], widgets)
    name = state.get("description", "")
    if kind in ("Button", "ToggleButton"):
        return h("p", h("span", name, class_="od-button"))
    return h("p", name and h("span", name), _control(kind, state), class_="od-control")


def _control(kind: str, state: Mapping[str, Any]) -> Child:
    if "_options_labels" in state:
        labels, at = state["_options_labels"], state["index"]
        if kind == "SelectionSlider":
            return _slider(at, 0, len(labels) - 1, labels[at])
        chosen = at if isinstance(at, list) else [] if at is None else [at]
        return h("span", ", ".join(labels[one] for one in chosen), " ▾", class_="od-chosen")
    if "value" not in state:
        raise OddiceError(f"The site can't draw a {kind} widget, so it was left as it was.")
    value = state["value"]
    if kind in ("IntSlider", "FloatSlider"):
        return _slider(value, state["min"], state["max"], format(value, state["readout_format"]))
    if kind == "Checkbox":
        return h("input", type="checkbox", checked=value, disabled=True, aria_label=str(value))
    if kind in ("HTML", "HTMLMath"):
        return Html(value)
    return h("span", str(value), class_=kind != "Label" and "od-chosen")


def _slider(value: float, low: float, high: float, readout: str) -> Child:
    place = f"--at: {(value - low) / (high - low or 1):.0%}"
    return h("span", class_="od-track", style=place), h("b", readout)
