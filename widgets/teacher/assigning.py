"""Setting practice in a room, for now or as homework."""

from oddice.base.markup import Child
from oddice.base.messages import tr

from ..controls.skill_picker import SkillPicker
from .tab import Desk, Tab


class AssigningPage(Tab):
    id, title = "assigning", tr("Set practice")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._picker = SkillPicker()

    def render(self) -> Child:
        return self._picker.render()
