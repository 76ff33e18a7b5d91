"""The one script and the one stylesheet that every host gives to a browser."""

from pathlib import Path

_HERE = Path(__file__).parent


def view_script() -> str:
    """view.js with its extensions, `view-*.js`. anywidget takes only one module."""
    parts = [_HERE / "view.js", *sorted(_HERE.glob("view-*.js"))]
    return "\n".join(part.read_text("utf-8") for part in parts)


def stylesheet() -> str:
    return "\n".join(file.read_text("utf-8") for file in sorted((_HERE / "styles").glob("*.css")))
