"""The projector's remote control."""

from oddice.drawing.markup import Child
from oddice.text.messages import tr

from .tab import Tab


class ProjectorTab(Tab):
    id, title = "projector", tr("Projector")

    def render(self) -> Child:
        return None
