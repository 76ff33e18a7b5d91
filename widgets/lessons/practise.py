"""A way on from a lesson to practice in its skills."""

from collections.abc import Sequence

from oddice.base.markup import Child
from oddice.base.messages import trn

from ..controls.elements import link_button, row
from ..runtime.panel import Panel
from ..work.keeper import Keeper


class PractiseThese(Panel):
    """It takes ids and shows no titles, so that a lesson's page needn't load the skills."""

    def __init__(self, keeper: Keeper, skills: Sequence[str]) -> None:
        self._keeper, self._skills = keeper, skills

    def render(self) -> Child:
        """Nothing in a notebook, which has no practice page to go to."""
        if not (self._skills and (root := self._keeper.root)):
            return None
        words = trn("Practise this skill", "Practise these {n} skills", len(self._skills))
        return row(link_button(words, f"{root}practice?skills={'.'.join(self._skills)}"))
