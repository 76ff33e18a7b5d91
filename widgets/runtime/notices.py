"""What view.js says by itself. A widget is sent these in its language."""

from oddice.base.messages import local, tr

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
