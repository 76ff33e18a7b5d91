"""Leaving steps out of a lesson, and adding questions."""

from oddice.drawing.markup import Child
from oddice.text.messages import tr

from .tab import Tab


class TailorTab(Tab):
    id, title = "tailor", tr("Tailor")

    def render(self) -> Child:
        return None
