"""A widget inside a panel: one of ours, or any other ipywidget."""

from oddice.base.markup import Child, h


def is_widget(item: object) -> bool:
    return hasattr(item, "get_view_spec")


def embedded(widget: object) -> Child:
    """A place in which view.js has Jupyter's front end show the widget. A closed one has none."""
    model = getattr(widget, "model_id", None)
    return model and h("div", data_embed=model, data_key=model)
