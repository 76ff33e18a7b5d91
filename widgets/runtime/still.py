"""Still pictures of widgets, for a notebook that is read without a kernel."""

from collections.abc import Callable
from typing import Any

import ipywidgets
from IPython.display import publish_display_data

from oddice.base.markup import Html, h

from .context import is_dashboard, request, shell


def picture(html: str, css: str) -> str:
    body = h("div", Html(html), class_="od-stack od-body tex2jax_ignore mathjax_ignore")
    drawn = h("div", h("div", body, class_="od"), class_="od-widget", inert=True)
    return str(h("style", Html(css)) + drawn)


def added(bundle: dict[str, Any], pictures: list[str]) -> dict[str, Any]:
    """A widget's display data, with the pictures as what to show where it can't run."""
    if not pictures or is_dashboard():
        return bundle
    html = {"text/html": f'<div class="od-still">{"".join(pictures)}</div>'}
    if request().get("allow_stdin", True):
        return bundle | html
    # With no person at the keyboard, nbconvert will store the widget's state and then prefer
    # the widget, whose scripts are on the internet. So the pictures get an output of their own,
    # which a live widget hides.
    publish_display_data(html | {"text/plain": ""})  # type: ignore[no-untyped-call]
    return bundle


def add_to_boxes(pictures: Callable[[Any], list[str]]) -> None:
    """An `HBox` or the like shows the pictures of those of our widgets that it holds."""
    if formatters := getattr(shell(), "display_formatter", None):
        formatters.mimebundle_formatter.for_type(
            ipywidgets.Box,
            lambda box: box._repr_mimebundle_ and added(box._repr_mimebundle_(), pictures(box)),
        )
