"""The forms of plain pages, which their scripts send."""

from oddice.base.markup import Child, Html, h


def form(name: str, button: str, *fields: Child, look: str = "main") -> Html:
    submit = h("button", button, class_=["od-button", look and f"od-{look}"])
    problem = h("p", role="alert", class_="od-verdict od-wrong", hidden=True)
    return h("form", fields, submit, problem, id=name, class_="od-box od-narrow")


def field(label: str, entry: Html) -> Html:
    return h("label", h("span", label), entry, class_="od-field")
